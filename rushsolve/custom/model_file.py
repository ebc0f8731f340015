"""Loads a model from a Python file, as `--model FILE.py` does."""

import os
from collections.abc import Hashable
from functools import cache
from typing import Any, Self

from rushsolve.custom.model import Model
from rushsolve.custom.python_file import guarded, run_file
from rushsolve.engine.plain.rules import Rules
from rushsolve.errors import OptionError, shown
from rushsolve.puzzle import Puzzle

REQUIRED = ("initial", "moves", "apply", "is_goal")
FUNCTIONS = ("moves", "apply", "key", "is_goal", "heuristic", "cost", "show")


class FileModel(Model):
    """Is sent to a worker as its path, and the worker loads the file for itself."""

    def __init__(self, path: str) -> None:
        super().__init__(*_load(path))
        self.source = path

    def __reduce__(self) -> tuple[Any, ...]:
        moved = None if self.start is self.rules.initial else {"start": self.start}
        return FileModel, (self.source,), moved

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin


def load_model(path: str | os.PathLike[str]) -> Puzzle[Any]:
    """Run a Python file that defines `initial`, `moves`, `apply` and `is_goal`.

    It may define `key` and the keywords of `define` too. What it prints goes to standard error,
    and an exception in it becomes an OptionError that names the line.
    """
    _load.cache_clear()  # The file may have been edited since it was last used.
    return FileModel(os.fspath(path))


@cache
def _load(path: str) -> tuple[Rules, Any]:
    names = run_file(path, "model")
    if missing := [name for name in REQUIRED if name not in names]:
        raise OptionError(
            f"{path} does not define {', '.join(f'`{name}`' for name in missing)}; a model needs "
            "`initial`, `moves(state)`, `apply(state, move)` and `is_goal(state)`"
        )
    given = {name: names[name] for name in (*Rules._fields, "show") if name in names}
    if callable(given["initial"]):
        raise OptionError(f"{path}: `initial` must be the start state, not a function")
    if callable(key := given.get("key")):
        given["key"] = lambda state: _hashable(key(state))
    elif key is None:
        given["key"] = _frozen
    if callable(apply := given["apply"]) and given["initial"] is not None:
        given["apply"] = lambda state, move: _not_none(apply(state, move))
    for name in FUNCTIONS:
        if callable(given.get(name)):
            given[name] = guarded(given[name], f"the model's `{name}`", path, name == "moves")
    show = given.pop("show", None) or guarded(str, "writing a state", path)
    rules = Rules(**given)
    try:
        rules.validate()
    except OptionError as error:
        raise OptionError(f"{path}: {error}") from error
    return rules, show


def _not_none(state: Any) -> Any:
    if state is None:
        raise TypeError("it returned None; it must return the next state")
    return state


def _hashable(identity: Hashable) -> Hashable:
    hash(identity)  # Here a fault is still the user's, and is reported as that.
    return identity


def _frozen(state: Any) -> Hashable:
    """The key where a model defines none: lists, sets and dicts by what they hold."""
    try:
        return _hashable(state)
    except TypeError:
        if isinstance(state, (list, tuple, bytearray)):
            return tuple(map(_frozen, state))
        if isinstance(state, (set, dict)):
            return frozenset(map(_frozen, state.items() if isinstance(state, dict) else state))
        raise TypeError(f"{shown(state)} can't be hashed; define `key(state)`") from None
