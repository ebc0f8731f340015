"""`load` and `parse`: the puzzles in a file, a directory or a string."""

import os
from typing import Any

from rushsolve.errors import OptionError, unknown
from rushsolve.families import FAMILIES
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
) -> list[Puzzle[Any]]:
    """Every puzzle in a file or a directory. Raises PuzzleError at the first that is bad."""
    name, options = os.fspath(path), read_options(kind, target, size, goal)
    found = entries([name], options, []) if os.path.isdir(name) else file_entries(name, options)
    return [entry.puzzle() for entry in found]


def parse(
    text: str,
    *,
    kind: str | None = None,
    target: str | None = None,
    size: int | str | None = None,
    goal: str | None = None,
) -> list[Puzzle[Any]]:
    """Every puzzle in a string. Raises PuzzleError at the first that is bad."""
    return [entry.puzzle() for entry in text_entries(text, read_options(kind, target, size, goal))]


def read_options(
    kind: str | None, target: str | None, size: int | str | None, goal: str | None
) -> ReadOptions:
    if kind is not None and kind not in FAMILIES:
        raise OptionError(unknown("kind", kind, FAMILIES))
    return ReadOptions(kind, target, size, goal)
