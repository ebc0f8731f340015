"""Runs a Python file of the user's own, and reports what goes wrong in it with the line."""

import os
import sys
from collections.abc import Callable
from functools import update_wrapper
from types import ModuleType
from typing import Any

from rushsolve.engine.budget import LimitReachedError
from rushsolve.errors import OptionError, PuzzleError, PythonFileError
from rushsolve.notes import Note
from rushsolve.parallel.threads import this_thread

received: dict[str, bytes] = {}
"""On a worker: the files that came from another machine, by the paths that they have there."""


class StopUserCode(BaseException):
    """The watchdog raises this at a limit. A user's `except Exception` lets it through."""


def run_file(path: str, what: str) -> dict[str, Any]:
    """The names that the file of a scorer or a model defines."""
    import runpy

    if path not in received:
        if not os.path.isfile(path):
            raise PythonFileError(path, "no such file")
        if (folder := os.path.dirname(os.path.abspath(path))) not in sys.path:
            sys.path.append(folder)  # So that it can import the files beside it.
    run = guarded(_run_received if path in received else runpy.run_path, f"loading {path}", path)
    names: dict[str, Any] = run(path, None, f"rushsolve_{what}")
    return names


def source_code(path: str) -> bytes:
    if path in received:
        return received[path]
    with open(path, "rb") as file:
        return file.read()


def _run_received(path: str, _: None, name: str) -> dict[str, Any]:
    """Like `runpy.run_path`, which can only read from the disk."""
    module = sys.modules[name] = ModuleType(name)  # A dataclass looks for its module there.
    module.__file__ = path
    try:
        exec(compile(received[path], path, "exec"), vars(module))
    finally:
        del sys.modules[name]
    return vars(module).copy()


def guarded(function: Callable[..., Any], name: str, path: str) -> Callable[..., Any]:
    """Wraps a user's function, so that it prints to standard error and its errors name a line."""

    def guarded_call(*arguments: Any) -> Any:
        results = sys.stdout
        # Otherwise the caller's own output would be redirected too.
        if may_redirect := not this_thread.shares_process:
            sys.stdout = sys.stderr
        try:
            return function(*arguments)
        except (MemoryError, PuzzleError):
            raise
        except OptionError as error:
            raise OptionError(f"{name}: {error}") from error
        except (StopUserCode, KeyboardInterrupt) as stop:
            line = Note("line", f"{name} was stopped{_where(stop, path)}")
            if isinstance(stop, KeyboardInterrupt):
                raise KeyboardInterrupt(line) from stop
            limit = LimitReachedError(f"{stop}; {line}")
            limit.line = line
            raise limit from None
        except BaseException as error:  # Such as SystemExit, or asyncio's CancelledError.
            reason = error.msg if isinstance(error, SyntaxError) else error
            kind = type(error).__name__
            raise OptionError(f"{name} raised {kind}{_where(error, path)}: {reason}") from error
        finally:
            if may_redirect:
                sys.stdout = results

    return update_wrapper(guarded_call, function, updated=())  # So that its signature can be seen.


def _where(error: BaseException, path: str) -> str:
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == path]
    if isinstance(error, SyntaxError) and error.filename == path:
        lines = [error.lineno]
    return f" at {path}:{lines[-1]}" if lines else ""
