"""The functions that `rushsolve` exports."""

import os
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Generic, TypeVar

from rushsolve.engine.outcome import Outcome
from rushsolve.engine.problem import FiveParameters
from rushsolve.engine.settings import make_settings
from rushsolve.engine.solver import solve_problem
from rushsolve.errors import OptionError, unknown
from rushsolve.families import FAMILIES
from rushsolve.inputs import file_entries, text_entries
from rushsolve.position import Position
from rushsolve.puzzle import Puzzle
from rushsolve.reading.options import ReadOptions
from rushsolve.scorer_files import read_scorer
from rushsolve.solving import Result, check_metric, solve_puzzle

State = TypeVar("State")
Move = TypeVar("Move")
Score = float | tuple[float, ...]


@dataclass
class SearchResult(Outcome[Move], Generic[State, Move]):
    path: list[State] | None
    """The states from the start to the goal."""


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


def search(
    initial: State,
    moves: Callable[[State], Iterable[Move]],
    apply: Callable[[State, Move], State],
    key: Callable[[State], Hashable],
    is_goal: Callable[[State], bool],
    *,
    algorithm: str | None = None,
    scorer: str | Callable[[State, int], Score] | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    equally_long: bool = False,
) -> SearchResult[State, Move]:
    """Solve any puzzle.

    `moves(state)` yields the possible moves, `apply(state, move)` returns the next state and
    leaves the old one as it is, `key(state)` is a hashable identity, and `is_goal(state)` a bool.
    `equally_long` promises that all solutions have one length, so that any is a shortest.
    """
    problem = FiveParameters(initial, moves, apply, key, is_goal, equally_long)
    settings = make_settings(algorithm, read_scorer(scorer), time_limit, memory_limit)
    outcome = solve_problem(problem, settings)
    solution = outcome.solution
    path = None if solution is None else list(accumulate(solution, apply, initial=initial))
    return SearchResult(**vars(outcome), path=path)


def read_options(
    kind: str | None, target: str | None, size: int | str | None, goal: str | None
) -> ReadOptions:
    if kind is not None and kind not in FAMILIES:
        raise OptionError(unknown("kind", kind, FAMILIES))
    return ReadOptions(kind, target, size, goal)
