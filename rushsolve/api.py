"""`load`, `parse` and `solve`: where most uses of the package begin."""

import os
from collections.abc import Callable
from typing import Any

from rushsolve.engine.budget import Watcher
from rushsolve.engine.settings import make_settings
from rushsolve.errors import OptionError, unknown
from rushsolve.families import FAMILIES
from rushsolve.inputs import entries, file_entries, text_entries
from rushsolve.puzzle import Puzzle
from rushsolve.reading.options import ReadOptions
from rushsolve.reports import about
from rushsolve.scorer_files import read_scorer
from rushsolve.solving import Result, check_metric, check_puzzle, solve_puzzle

Scorer = Callable[[Any, Any], float | tuple[float, ...]]
"""Of a `Position`, or a model's own state, and its depth."""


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


def solve(
    puzzle: Puzzle[Any],
    *,
    algorithm: str | None = None,
    scorer: str | Scorer | None = None,
    metric: str = "moves",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    max_states: int | None = None,
    progress: Watcher | None = None,
) -> Result:
    """Solve a puzzle. The options are those of the command line.

    `progress` is called now and then with the counts.
    """
    check_puzzle(puzzle, "solve")
    check_metric(metric)
    if progress is not None and not callable(progress):
        raise OptionError("`progress` must be a function, such as print")
    settings = make_settings(algorithm, read_scorer(scorer), time_limit, memory_limit, max_states)
    return about(puzzle, solve_puzzle(puzzle, settings, metric, progress))


def read_options(
    kind: str | None, target: str | None, size: int | str | None, goal: str | None
) -> ReadOptions:
    if kind is not None and kind not in FAMILIES:
        raise OptionError(unknown("kind", kind, FAMILIES))
    return ReadOptions(kind, target, size, goal)
