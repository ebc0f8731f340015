"""From a puzzle of any family to a result that has been replayed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rushsolve.engine.budget import Watcher
from rushsolve.engine.outcome import Interrupted, Outcome
from rushsolve.engine.settings import Settings
from rushsolve.engine.solver import solve_problem
from rushsolve.errors import OptionError, unknown
from rushsolve.position import Position
from rushsolve.puzzle import Puzzle
from rushsolve.replay import confirm

METRICS = ("moves", "steps")


@dataclass
class Result(Outcome[str]):
    """The answer to a puzzle. `optimal` and `lower_bound` are in terms of `metric`."""

    metric: str
    steps: int | None
    final: str | None
    """The last position, as a line that `parse` reads."""


def check_metric(metric: str) -> None:
    if metric not in METRICS:
        raise OptionError(unknown("metric", metric, METRICS))


def solve_puzzle(
    puzzle: Puzzle[Any], settings: Settings, metric: str, watcher: Watcher | None = None
) -> Result:
    if callable(settings.scorer):
        settings = settings._replace(scorer=_on_positions(settings.scorer, puzzle))
    try:
        outcome = solve_problem(puzzle.problem(metric), settings, watcher)
    except Interrupted as interrupt:
        raise Interrupted(_result(puzzle, interrupt.outcome, metric)) from None
    return _result(puzzle, outcome, metric)


def _result(puzzle: Puzzle[Any], outcome: Outcome[str], metric: str) -> Result:
    steps = final = None
    if outcome.solution is not None:
        final = puzzle.write_line(confirm(puzzle, outcome.solution))
        steps = puzzle.length(outcome.solution, "steps")
    outcome.notes[:0] = puzzle.notes
    return Result(**vars(outcome), metric=metric, steps=steps, final=final)


def _on_positions(
    scorer: Callable[[Position, int], Any], puzzle: Puzzle[Any]
) -> Callable[[Any, int], Any]:
    def score(state: Any, depth: int) -> Any:
        return scorer(puzzle.position_of(state), depth)

    score.__name__ = getattr(scorer, "__name__", "function")
    return score
