"""`load` and `parse`: the puzzles in a file, a directory or a string."""

import os
from typing import Any

from rushsolve.errors import OptionError, unknown
from rushsolve.families import FAMILIES
from rushsolve.families.rushhour.target import SIDES
from rushsolve.inputs import entries, file_entries, text_entries
from rushsolve.puzzle import Puzzle
from rushsolve.reading.options import ReadOptions


def load(
    path: str | os.PathLike[str],
    *,
    kind: str | None = None,
    target: str | None = None,
    size: int | str | None = None,
    goal: str | None = None,
    exit: str | None = None,
) -> list[Puzzle[Any]]:
    """Every puzzle in a file, a picture or a directory. Raises PuzzleError at the first bad one."""
    name, options = os.fspath(path), read_options(kind, target, size, goal, exit)
    found = entries([name], options, []) if os.path.isdir(name) else file_entries(name, options)
    return [entry.puzzle() for entry in found]


def parse(
    text: str,
    *,
    kind: str | None = None,
    target: str | None = None,
    size: int | str | None = None,
    goal: str | None = None,
    exit: str | None = None,
) -> list[Puzzle[Any]]:
    """Every puzzle in a string. Raises PuzzleError at the first that is bad."""
    return [
        entry.puzzle() for entry in text_entries(text, read_options(kind, target, size, goal, exit))
    ]


def read_options(
    kind: str | None, target: str | None, size: int | str | None, goal: str | None, exit: str | None
) -> ReadOptions:
    if kind is not None and kind not in FAMILIES:
        raise OptionError(unknown("kind", kind, FAMILIES))
    if exit is not None and exit.lower() not in SIDES:
        raise OptionError(unknown("exit", exit, SIDES))
    return ReadOptions(kind, target, size, goal, exit)
