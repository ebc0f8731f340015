"""The functions that `rushsolve` exports."""

import os
from collections.abc import Callable
from typing import Any

from rushsolve.engine.settings import make_settings
from rushsolve.errors import OptionError, unknown
from rushsolve.families import FAMILIES
from rushsolve.inputs import file_entries, text_entries
from rushsolve.position import Position
from rushsolve.puzzle import Puzzle
from rushsolve.reading.options import ReadOptions
from rushsolve.scorer_files import read_scorer
from rushsolve.searching import Score
from rushsolve.solving import Result, check_metric, solve_puzzle


def load(
    path: str | os.PathLike[str],
    *,
    kind: str | None = None,
    target: str | None = None,
    size: int | str | None = None,
    goal: str | None = None,
) -> list[Puzzle[Any]]:
    """Every puzzle in a file. Raises PuzzleError at the first that is bad."""
    options = read_options(kind, target, size, goal)
    return [entry.puzzle() for entry in file_entries(os.fspath(path), options)]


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


def solve(
    puzzle: Puzzle[Any],
    *,
    algorithm: str | None = None,
    scorer: str | Callable[[Position, int], Score] | None = None,
    metric: str = "moves",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> Result:
    """Solve a puzzle from `load` or `parse`. The options are those of the command line."""
    if not isinstance(puzzle, Puzzle):
        raise TypeError("solve takes one puzzle of those that load or parse return")
    check_metric(metric)
    settings = make_settings(algorithm, read_scorer(scorer), time_limit, memory_limit)
    return solve_puzzle(puzzle, settings, metric)


def read_options(
    kind: str | None, target: str | None, size: int | str | None, goal: str | None
) -> ReadOptions:
    if kind is not None and kind not in FAMILIES:
        raise OptionError(unknown("kind", kind, FAMILIES))
    return ReadOptions(kind, target, size, goal)
