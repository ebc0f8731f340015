"""Loads a model from a Python file, as `--model FILE.py` does: one puzzle, or a reader of many."""

import os
import re
from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache, partial
from hashlib import sha256
from itertools import islice, pairwise
from typing import Any, NamedTuple

from rushsolve.custom.python_file import guarded, run_file, source_code
from rushsolve.engine.budget import LimitReachedError
from rushsolve.errors import OptionError, PuzzleError, PythonFileError, shown
from rushsolve.families import FAMILIES
from rushsolve.look import checked_show
from rushsolve.parsing import Entry
from rushsolve.puzzle import Puzzle
from rushsolve.rules import FUNCTIONS, MEMBERS, make_rules, replace

MAX_MOVES = 1_000_000  # From one state.
MAX_PUZZLES = 1_000_000  # From one call of `read`.
MAX_BYTES = 4_000_000  # Python may take 350 times a file's size to compile it.
REQUIRED = ("initial", "moves", "apply", "is_goal")


class ModelAbilities(NamedTuple):
    has_puzzle: bool
    has_read: bool
    surely_reads: bool
    """A function called `read` may be a mere helper, unless the file imports what makes puzzles."""


class FilePuzzle(Puzzle[Any]):
    """Its functions can't be pickled. So it is sent to a worker as the call that makes it."""

    def __init__(self, puzzle: Puzzle[Any], path: str, remake: Callable[[], Puzzle[Any]]) -> None:
        super().__init__(puzzle.rules, puzzle._family)
        self.source, self.line, self.notes = puzzle.source, puzzle.line, puzzle.notes
        self.look.show = _guarded("show", puzzle.look.show, path)
        self.forms.rules_name = f"model: {_load(path)['__digest__']}"
        self._path, self._remake, self._first_start = path, remake, puzzle.rules.start

    def __reduce__(self) -> tuple[Any, ...]:
        start = self.rules.start
        return _remade, (self._remake, *([] if start is self._first_start else [start]))


def _remade(remake: Callable[[], Puzzle[Any]], *start: Any) -> Puzzle[Any]:
    return remake().at(*start) if start else remake()


def load_model(path: str | os.PathLike[str]) -> Puzzle[Any]:
    """Run a Python file that defines `initial`, `moves`, `apply` and `is_goal`.

    It may define `key` and the keywords of `define` too. What it prints goes to standard error,
    and an exception in it becomes an OptionError that names the line.
    """
    forget_models()
    return own_puzzle(os.fspath(path))


def forget_models() -> None:
    """Clears the cache, because a file may have been edited since it was last used."""
    for function in _load, own_puzzle, _read:
        function.cache_clear()


@cache
def own_puzzle(path: str) -> Puzzle[Any]:
    """The puzzle that the file defines by `initial` and the three functions."""
    names = _load(path)
    if "read" in names and "initial" not in names:
        raise PythonFileError(
            path, "this model reads its puzzles from files; use load(INPUT, model=...)"
        )
    if missing := [name for name in REQUIRED if name not in names]:
        raise PythonFileError(
            path,
            f"it does not define {', '.join(f'`{name}`' for name in missing)}; a model needs "
            "`initial`, `moves(state)`, `apply(state, move)` and `is_goal(state)`, or `read(text)`",
        )
    if callable(start := names["initial"]):
        raise PythonFileError(path, "`initial` must be the start state, not a function")
    members = names | _guarded_functions(names.get, start, path) | {"start": start}
    try:
        rules = make_rules(*map(members.get, MEMBERS))
        if names.get("key") is None:
            rules = replace(rules, key=_guarded("key", rules.key, path))
        puzzle = Puzzle(rules)
        puzzle.source, puzzle.look.show = path, checked_show(names.get("show"))
    except OptionError as error:
        raise PythonFileError(path, str(error)) from error
    return FilePuzzle(puzzle, path, partial(own_puzzle, path))


def abilities(path: str) -> ModelAbilities:
    names = _load(path)
    has_read = callable(names.get("read"))
    imports_us = re.search(rb"(?m)^\s*(import|from) .*rushsolve", source_code(path))
    return ModelAbilities(
        "initial" in names or not has_read, has_read, has_read and bool(imports_us)
    )


def no_reader_error(path: str) -> OptionError:
    return OptionError(
        f"{path} has no `read(text)`, so it can't read puzzles from an INPUT; give --model "
        "without an INPUT"
    )


def read_entries(path: str, source: str, text: str) -> list[Entry]:
    """What the model's `read` makes of a text. Unlike the puzzles, the entries can be pickled."""
    entries = []
    for index, found in enumerate(_read(path, source, text)):
        line = found.line if isinstance(found, Puzzle) else None
        content = partial(_read_one, path, source, text, index)
        entries.append(Entry(source, line, content if isinstance(found, FilePuzzle) else found))
    return entries


@cache
def _load(path: str) -> dict[str, Any]:
    if os.path.isfile(path) and os.path.getsize(path) > MAX_BYTES:
        raise PythonFileError(
            path, f"it is larger than {MAX_BYTES:,} bytes; move its data into a separate file"
        )
    names = run_file(path, "model")
    return names | {"__digest__": sha256(source_code(path)).hexdigest()[:16]}


def _read_one(path: str, source: str, text: str, index: int) -> Puzzle[Any]:
    for found in _read(path, source, text)[index : index + 1]:
        if isinstance(found, Exception):
            raise found
        return found
    raise OptionError("the model's `read` must give the same puzzles each time that it is called")


@lru_cache(maxsize=4)
def _read(path: str, source: str, text: str) -> list[Puzzle[Any] | Exception]:
    """The puzzles in a text and then, if `read` fails part of the way through, the error."""
    found: list[Any] = []
    try:
        guarded(_collect, "the model's `read`", path)(_load(path)["read"], text, found)
    except (ValueError, LimitReachedError) as error:
        found.append(error)
    # A line number from `parse` is one of the file's only if the whole text was parsed at once.
    lines = [each.line or 0 for each in found if isinstance(each, Puzzle)]
    has_lines = all(line < later for line, later in pairwise(lines))
    for index, each in enumerate(found):
        if isinstance(each, ValueError):
            reason = each.reason if isinstance(each, PuzzleError) else str(each)
            found[index] = PuzzleError(reason or "the model's `read` rejected this input", source)
        elif isinstance(each, Puzzle):
            puzzle = found[index] = each.at(each.rules.start)  # `read` may yield one twice.
            puzzle.source, puzzle.line = source, each.line if has_lines else None
            if puzzle.kind not in FAMILIES:
                rules = puzzle.rules
                functions = _guarded_functions(partial(getattr, rules), rules.start, path)
                puzzle.rules = replace(rules, **functions)
                remake = partial(_read_one, path, source, text, index)
                found[index] = FilePuzzle(puzzle, path, remake)
    return found or [PuzzleError("the model's `read` found no puzzle in this input", source)]


def _collect(read: Callable[[str], Any], text: str, found: list[Any]) -> None:
    try:
        result = read(text)
        for each in [result] if isinstance(result, (Puzzle, str)) else _returned(result):
            if not isinstance(each, (Puzzle, ValueError)):
                raise OptionError(
                    f"it returned {shown(each)}, which is not a puzzle; make each puzzle with "
                    "rushsolve.define"
                )
            if len(found) == MAX_PUZZLES:
                raise OptionError(f"it returns more than {MAX_PUZZLES:,} puzzles from one file")
            found.append(each)
    except OptionError:
        raise
    except ValueError as error:  # It is about the file, so the model's line is of no interest.
        found.append(error)


def _guarded_functions(get: Callable[[str], Any], start: Any, path: str) -> dict[str, Any]:
    return {name: _guarded(name, get(name), path, start is None) for name in FUNCTIONS}


def _guarded(name: str, function: Any, path: str, may_be_none: bool = False) -> Any:
    """A value that is not a function is left as it is, so that `make_rules` can refuse it."""
    if not callable(function):
        return function
    checks: dict[str, Callable[[Any], Any]] = {"moves": _listed, "key": _hashable}
    check = checks.get(name, _returned if name in ("apply", "show") and not may_be_none else None)
    checked = function if check is None else lambda *arguments: check(function(*arguments))
    return guarded(checked, f"the model's `{name}`", path)


def _returned(value: Any) -> Any:
    if value is None:
        raise OptionError("it returned None; is a `return` missing?")
    return value


def _listed(moves: Iterable[Any]) -> list[Any]:
    """Lists the moves here, so that errors in a generator are caught too. The list has a limit,
    because an endless generator would fill the memory."""
    listed = list(islice(_returned(moves), MAX_MOVES + 1))
    if len(listed) > MAX_MOVES:
        raise OptionError(f"it returns more than {MAX_MOVES:,} moves from one state")
    return listed


def _hashable(key: Hashable) -> Hashable:
    hash(key)  # Here an error is still the user's, and is reported as that.
    return key
