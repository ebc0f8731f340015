"""`analyze`: facts about everything that a puzzle can reach."""

from dataclasses import dataclass
from typing import Any

from rushsolve.engine.analysis import analyze_problem
from rushsolve.engine.budget import Watcher
from rushsolve.engine.outcome import Facts, Interrupted
from rushsolve.engine.settings import SearchSettings, make_settings
from rushsolve.puzzle import Puzzle
from rushsolve.solving import Report, check_metric, check_puzzle, fill_report


@dataclass
class Analysis(Facts, Report):
    """Whatever could not be found out is None, and a note says why.

    Under the metric `steps`, `moves` and `distances` count steps. Where moves have costs, the
    shortest solutions are the cheapest, and there is a `hardest` position but no `distances`.
    """

    hardest_position: Puzzle[Any] | None = None  # The puzzle, started from the hardest position.

    def _repr_html_(self) -> str:
        from rushsolve.notebook import analysis_html

        return analysis_html(self, self.hardest_position)


def analyze(
    puzzle: Puzzle[Any],
    *,
    metric: str = "moves",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    max_states: int | None = None,
    progress: Watcher | None = None,
) -> Analysis:
    """Count all that a puzzle can reach, and find its hardest position."""
    check_puzzle(puzzle, "analyze")
    settings = make_settings(None, None, time_limit, memory_limit, max_states)
    return fill_report(puzzle, analyze_puzzle(puzzle, settings, metric, progress))


def analyze_puzzle(
    puzzle: Puzzle[Any], settings: SearchSettings, metric: str, watcher: Watcher | None = None
) -> Analysis:
    """Uses only the limits in `settings`. Ctrl-C raises Interrupted with the Analysis so far."""
    check_metric(metric)
    problem, budget = puzzle.problem(metric), settings.budget(watcher)
    result = Analysis(metric=metric)
    if hardest := analyze_problem(problem, budget, result):
        state, moves, cost = hardest
        result.hardest_position = puzzle.at(state)
        result.hardest = {"puzzle": puzzle.forms.line(state), "moves": moves}
        if problem.has_costs:
            result.hardest["cost"] = cost
    result.notes[:0] = puzzle.notes
    if result.cost is None:
        result.cost = result.moves
    if budget.interrupted:
        raise Interrupted(result)
    return result
