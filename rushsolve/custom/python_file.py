"""Runs a Python file of the user's own, and reports a fault in it by its line."""

import os
import sys
from collections.abc import Callable
from functools import update_wrapper
from typing import Any

from rushsolve.errors import OptionError


def run_file(path: str, what: str) -> dict[str, Any]:
    """The names that the file of a scorer or a model defines."""
    import runpy

    if not os.path.isfile(path):
        raise OptionError(f"{path}: no such file, for the {what}")
    if (folder := os.path.dirname(os.path.abspath(path))) not in sys.path:
        sys.path.append(folder)  # So that it can import the files beside it.
    run = guarded(runpy.run_path, f"loading the {what}'s file {path}", path)
    names: dict[str, Any] = run(path, None, f"rushsolve_{what}")
    return names


def guarded(function: Callable[..., Any], name: str, path: str) -> Callable[..., Any]:
    """The function, made to print to standard error and to fail with the line of the fault."""

    def call(*arguments: Any) -> Any:
        results, sys.stdout = sys.stdout, sys.stderr
        try:
            return function(*arguments)
        except MemoryError:
            raise
        except OptionError as error:
            raise OptionError(f"{name}: {error}") from error
        except (Exception, SystemExit) as error:
            raise OptionError(f"{name} {_failure(error, path)}") from error
        finally:
            sys.stdout = results

    return update_wrapper(call, function, updated=())  # So that its signature can be seen.


def _failure(error: BaseException, path: str) -> str:
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == path]
    reason = str(error)
    if isinstance(error, SyntaxError) and error.filename == path:
        lines, reason = [error.lineno], error.msg
    where = f" at {path}:{lines[-1]}" if lines else ""
    return f"raised {type(error).__name__}{where}: {reason}"
