"""Loads a model from a Python file, as `--model FILE.py` does."""

import os
from collections.abc import Callable, Hashable, Iterable
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import islice
from typing import Any, Self

from rushsolve.custom.model import Model
from rushsolve.custom.python_file import guarded, run_file
from rushsolve.engine.plain.rules import Rules
from rushsolve.errors import OptionError, shown
from rushsolve.puzzle import Puzzle

MOST_MOVES = 1_000_000
MOST_BYTES = 4_000_000  # Python may take 350 times a file's size to compile it.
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
        copy = object.__new__(type(self))
        vars(copy).update(vars(self))
        return copy


def load_model(path: str | os.PathLike[str]) -> Puzzle[Any]:
    """Run a Python file that defines `initial`, `moves`, `apply` and `is_goal`.

    It may define `key` and the keywords of `define` too. What it prints goes to standard error,
    and an exception in it becomes an OptionError that names the line.
    """
    _load.cache_clear()  # The file may have been edited since it was last used.
    return FileModel(os.fspath(path))


@cache
def _load(path: str) -> tuple[Rules, Any]:
    if os.path.isfile(path) and os.path.getsize(path) > MOST_BYTES:
        raise OptionError(
            f"{path}: it is larger than {MOST_BYTES:,} bytes; let it read its data from a file"
        )
    names = run_file(path, "model")
    if missing := [name for name in REQUIRED if name not in names]:
        raise OptionError(
            f"{path} does not define {', '.join(f'`{name}`' for name in missing)}; a model needs "
            "`initial`, `moves(state)`, `apply(state, move)` and `is_goal(state)`"
        )
    given = {name: names[name] for name in (*Rules._fields, "show") if name in names}
    if callable(given["initial"]):
        raise OptionError(f"{path}: `initial` must be the start state, not a function")
    keyless = given.get("key") is None
    if keyless:
        given["key"] = _frozen
    checks: dict[str, Callable[[Any], Any]] = {
        "moves": _listed,
        "key": _hashable,
        "show": _returned,
    }
    if given["initial"] is not None:
        checks["apply"] = _returned
    for name in FUNCTIONS:
        if callable(function := given.get(name)):
            function = _then(function, checks[name]) if name in checks else function
            given[name] = guarded(function, f"the model's `{name}`", path)
    show = given.pop("show", None) or guarded(str, "writing a state", path)
    rules = Rules(**given)
    try:
        rules.validate()
        if keyless:
            _check_states_compare(rules)
    except OptionError as error:
        raise OptionError(f"{path}: {error}") from error
    return rules, show


def _then(function: Callable[..., Any], check: Callable[[Any], Any]) -> Callable[..., Any]:
    return lambda *arguments: check(function(*arguments))


def _returned(value: Any) -> Any:
    if value is None:
        raise OptionError("it returned None; is a `return` missing?")
    return value


def _listed(moves: Iterable[Any]) -> list[Any]:
    """So that a generator runs under guard too. One without end would fill the memory."""
    listed = list(islice(_returned(moves), MOST_MOVES + 1))
    if len(listed) > MOST_MOVES:
        raise OptionError(f"it gives over {MOST_MOVES:,} moves from one state")
    return listed


def _hashable(identity: Hashable) -> Hashable:
    hash(identity)  # Here a fault is still the user's, and is reported as that.
    return identity


def _frozen(state: Any) -> Hashable:
    """The key where a model defines none: lists, sets, dicts and dataclasses by what they hold."""
    try:
        return _hashable(state)
    except TypeError:
        if isinstance(state, (list, tuple, bytearray)):
            return tuple(map(_frozen, state))
        if isinstance(state, (set, dict)):
            return frozenset(map(_frozen, state.items() if isinstance(state, dict) else state))
        if is_dataclass(state):
            return _frozen([getattr(state, each.name) for each in fields(state) if each.compare])
        raise OptionError(f"{shown(state)} can't be hashed; define `key(state)`") from None


def _check_states_compare(rules: Rules) -> None:
    """Objects with no `__eq__` are all different, so no state would ever be known again."""
    if not any("__eq__" in vars(each) for each in type(rules.initial).__mro__[:-1]):
        for move in islice(rules.moves(rules.initial), 1):
            if rules.apply(rules.initial, move) != rules.apply(rules.initial, move):
                raise OptionError(
                    f"no two states of the class {type(rules.initial).__name__} are equal; "
                    "define `key(state)`, or make the class a dataclass"
                )
