"""Loads a scorer or a heuristic of the user's own, named as `FILE.py:FUNCTION`."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any

from rushsolve.custom.python_file import guarded, run_file
from rushsolve.engine.run import AnyScorer
from rushsolve.errors import OptionError, unknown


class FileScorer:
    """Holds only the name, so it can be sent to a worker, which loads the file for itself."""

    def __init__(self, name: str) -> None:
        self.__name__ = name
        forget_scorers()
        _load(name)

    @property
    def __wrapped__(self) -> Callable[..., Any]:
        """For `inspect.signature`."""
        return _load(self.__name__)

    def __call__(self, *arguments: Any) -> Any:
        return _load(self.__name__)(*arguments)


def read_scorer(scorer: AnyScorer | None) -> AnyScorer | None:
    """A scorer with its file loaded, if it names one."""
    return FileScorer(str(scorer)) if names_a_file(scorer) else scorer


def forget_scorers() -> None:
    """Clears the cache, because a file may have been edited since it was last used."""
    _load.cache_clear()


def names_a_file(scorer: object) -> bool:
    return isinstance(scorer, str) and (":" in scorer or scorer.endswith(".py"))


@cache
def _load(name: str) -> Callable[..., Any]:
    path, _, function = name.rpartition(":")
    if not path or not function or name.endswith(".py"):
        raise OptionError(f"name the file and its function, as in my.py:score, not {name}")
    if os.path.isdir(path):
        raise OptionError(
            f"{path} is a directory, and only `audit` and `compare` accept one; name a single file"
        )
    functions = {k: v for k, v in run_file(path, "scorer").items() if callable(v)}
    if function not in functions:
        reason = unknown("function", function, functions) if functions else "it has no functions"
        raise OptionError(f"{path}: {reason}")
    return guarded(functions[function], name, path)
