"""From a puzzle of any family to a result that has been replayed."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Any, TypeVar

from rushsolve.engine.budget import Budget, Watcher
from rushsolve.engine.outcome import Interrupted, Outcome
from rushsolve.engine.settings import SearchSettings
from rushsolve.engine.solver import solve_problem
from rushsolve.errors import OptionError, ScorerArgumentsError, shown, unknown
from rushsolve.notes import assumed
from rushsolve.position import Position
from rushsolve.puzzle import Puzzle
from rushsolve.replay import confirm

METRICS = ("moves", "slides", "steps")
MAX_ESTIMATE = 1e300  # Above this a value counts as infinite, so that sums can't overflow.


@dataclass(kw_only=True)
class Report:
    """What every result says about its puzzle, like every record of the command line."""

    # The puzzle itself is kept for a notebook to draw. In a slot, it stays out of `vars`.
    __slots__ = "__dict__", "__weakref__", "_subject"

    source: str | None = None
    line: int | None = None
    kind: str | None = None
    puzzle: str | None = None  # As a line that `parse` reads.
    error: str | None = None

    @property
    def assumed(self) -> list[str]:
        """What was guessed about the puzzle. Each guess has a note."""
        return assumed(vars(self)["notes"])

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)  # Without the slot, as a model can't be pickled.


AnyReport = TypeVar("AnyReport", bound=Report)


def fill_report(puzzle: Puzzle[Any], report: AnyReport) -> AnyReport:
    report.source, report.line, report.kind = puzzle.source, puzzle.line, puzzle.kind
    report.puzzle = puzzle.forms.line(puzzle.rules.start)
    object.__setattr__(report, "_subject", puzzle)
    return report


@dataclass
class Result(Outcome[str], Report):
    """The answer to a puzzle. `optimal` and `lower_bound` are in terms of `metric`."""

    metric: str
    steps: int | None
    final: str | None  # The last position, as a line that `parse` reads.

    def _repr_html_(self) -> str:
        from rushsolve.notebook import outcome_html

        puzzle = getattr(self, "_subject", None)
        return outcome_html(self, puzzle, self.metric)


def check_metric(metric: str) -> None:
    if metric not in METRICS:
        raise OptionError(unknown("metric", metric, METRICS))


def check_puzzle(puzzle: object, function: str) -> None:
    if not isinstance(puzzle, Puzzle):
        raise TypeError(
            f"{function} takes a single puzzle: one item of what load or parse returns, or what "
            "define returns"
        )


def measure(puzzle: Puzzle[Any], metric: str) -> str:
    """What is minimised: the metric, or `cost` where moves have costs."""
    return "cost" if puzzle.rules.cost else metric


def count_steps(puzzle: Puzzle[Any], moves: list[str]) -> int:
    return len(moves) if puzzle.rules.cost else int(puzzle.notation.length(moves, "steps"))


def solve_puzzle(
    puzzle: Puzzle[Any], settings: SearchSettings, metric: str, watcher: Watcher | None = None
) -> Result:
    try:
        return result_of(puzzle, search_puzzle(puzzle, settings, metric, watcher), metric)
    except Interrupted as interrupt:
        raise Interrupted(result_of(puzzle, interrupt.outcome, metric)) from None


def search_puzzle(
    puzzle: Puzzle[Any],
    settings: SearchSettings,
    metric: str,
    watcher: Watcher | None = None,
    budget: Budget | None = None,
) -> Outcome[str]:
    """The solution has not been replayed yet; `result_of` does that."""
    if callable(settings.scorer):
        settings = settings._replace(scorer=_on_positions(settings.scorer, puzzle))
    if callable(heuristic := settings.tuning.heuristic):
        estimate = heuristic_of_states(heuristic, puzzle.look.position, puzzle.forms.line)
        settings = settings._replace(tuning=settings.tuning._replace(heuristic=estimate))
    return solve_problem(puzzle.problem(metric), settings, watcher, budget)


def result_of(puzzle: Puzzle[Any], outcome: Outcome[str], metric: str) -> Result:
    steps = final = None
    if outcome.solution is not None:
        final = puzzle.forms.line(confirm(puzzle, outcome.solution))
        steps = count_steps(puzzle, outcome.solution)
    outcome.notes[:0] = puzzle.notes
    return Result(**vars(outcome), metric=metric, steps=steps, final=final)


def _on_positions(
    scorer: Callable[[Position, int], Any], puzzle: Puzzle[Any]
) -> Callable[[Any, int], Any]:
    def score(state: Any, depth: int) -> Any:
        try:
            return scorer(puzzle.look.position(state), depth)
        except (TypeError, OptionError):  # A file's guard turns the first into the second.
            if _accepts(scorer, 2):
                raise
        advice = "; if it is a heuristic, give it with --heuristic" if _accepts(scorer, 1) else ""
        raise ScorerArgumentsError(
            f"the scorer {score.__name__} must take two arguments, a position and its depth{advice}"
        )

    score.__name__ = getattr(scorer, "__name__", "function")
    return score


def heuristic_of_states(
    function: Callable[..., Any], position: Callable[[Any], Any], line: Callable[[Any], str]
) -> Callable[[Any], float]:
    """A user's heuristic, made to take one of the puzzle's own states and to give a plain number.

    It may also be a scorer: that is given the depth 0, and its tie-breakers are left out.
    """
    from numbers import Integral, Real

    more = () if _accepts(function, 1) else (0,)

    def estimate(state: Any) -> float:
        value = function(position(state), *more)
        if type(value) is int and 0 <= value < MAX_ESTIMATE:
            return value
        value = value[0] if isinstance(value, tuple) and value else value
        if not (isinstance(value, Real) and value >= 0):  # type: ignore[operator]
            raise OptionError(
                f"the heuristic {estimate.__name__} returned {shown(value)} for `{line(state)}`; "
                "it must return a number that is 0 or more"
            )
        number = int(value) if isinstance(value, Integral) else float(value)  # As JSON holds them.
        return inf if number > MAX_ESTIMATE else number

    estimate.__name__ = getattr(function, "__name__", "function")
    return estimate


def _accepts(function: Callable[..., Any], count: int) -> bool:
    """Whether it can be called with so many arguments. `h(position, goal=GOAL)` accepts 1 or 2."""
    from inspect import signature

    try:
        signature(function).bind(*[None] * count)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions don't tell.
        pass
    return True
