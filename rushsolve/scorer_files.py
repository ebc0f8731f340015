"""Loads a scorer of the user's own, named as `FILE.py:FUNCTION`."""

import os
import sys
from contextlib import redirect_stdout
from functools import cache
from typing import Any

from rushsolve.engine.functions import ScoreFunction
from rushsolve.errors import OptionError, unknown


class FileScorer:
    """Holds only the name, so it can be sent to a worker, which loads the file for itself."""

    def __init__(self, name: str) -> None:
        self.__name__ = name
        _load.cache_clear()  # The file may have been edited since it was last used.
        _load(name)

    def __call__(self, position: Any, depth: int) -> Any:
        function = _load(self.__name__)
        try:
            with redirect_stdout(sys.stderr):  # Standard output is for results.
                return function(position, depth)
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            raise OptionError(f"the scorer {self.__name__} {_failure(error)}") from error


def read_scorer(scorer: str | ScoreFunction | None) -> str | ScoreFunction | None:
    """A scorer with its file loaded, if it names one."""
    if isinstance(scorer, str) and (":" in scorer or scorer.endswith(".py")):
        return FileScorer(scorer)
    return scorer


@cache
def _load(name: str) -> ScoreFunction:
    import runpy

    path, _, function = name.rpartition(":")
    if not path or not function or name.endswith(".py"):
        raise OptionError(f"name the scorer's file and its function, as in my.py:score, not {name}")
    if not os.path.isfile(path):
        raise OptionError(f"{path}: no such file, for the scorer {name}")
    if (folder := os.path.dirname(os.path.abspath(path))) not in sys.path:
        sys.path.append(folder)  # So that it can import the files beside it.
    try:
        with redirect_stdout(sys.stderr):
            names = runpy.run_path(path, run_name="rushsolve_scorer")
    except (Exception, SystemExit) as error:
        raise OptionError(f"loading the scorer's file {path} {_failure(error)}") from error
    functions: dict[str, ScoreFunction] = {k: v for k, v in names.items() if callable(v)}
    if function not in functions:
        fault = unknown("function", function, functions) if functions else "it has no functions"
        raise OptionError(f"{path}: {fault}")
    return functions[function]


def _failure(error: BaseException) -> str:
    import traceback

    frames = traceback.extract_tb(error.__traceback__)[1:]
    theirs = [frame for frame in frames if "runpy" not in frame.filename]
    where = f" at {theirs[0].filename}:{theirs[0].lineno}" if theirs else ""
    return f"raised {type(error).__name__}{where}: {error}"
