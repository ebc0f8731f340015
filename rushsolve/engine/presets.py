"""Makes the algorithms, by name or from their parameters."""

from collections.abc import Callable

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.beam import Beam
from rushsolve.engine.best_first import BestFirst, CountingBestFirst
from rushsolve.engine.bfs import BreadthFirst
from rushsolve.engine.bidirectional import Bidirectional
from rushsolve.engine.budget import Budget
from rushsolve.engine.expressions import SCALE
from rushsolve.engine.idastar import IterativeDeepening
from rushsolve.engine.problem import Problem
from rushsolve.engine.scorers import DEPTH, ESTIMATE, Expression, Scorer, Sum
from rushsolve.engine.shortcut import Shortcut
from rushsolve.engine.space import INFINITE, Space
from rushsolve.engine.watched import WatchedSpace, watched
from rushsolve.errors import OptionError

ALGORITHMS = (
    *("auto", "bfs", "ucs", "dfs", "iddfs", "bidirectional"),
    *("astar", "idastar", "greedy", "beam", "best-first", "random"),
)
INFORMED = "astar", "idastar", "greedy", "beam"  # The algorithms that use the estimate.
FASTEST_FORMS: dict[str, Callable[[Space, Budget], Algorithm]] = {
    "bfs": BreadthFirst,
    "astar": lambda space, budget: BestFirst(space, budget, _astar_order(1)),
    "bidirectional": Bidirectional,
    "idastar": IterativeDeepening,
    "dfs": lambda space, budget: BestFirst(space, budget, Scorer(newest_first=True)),
}


def check_applicable(name: str, problem: Problem) -> None:
    if name == "bidirectional" and not (problem.lists_goals and problem.reversible):
        raise OptionError(
            f"{name} search runs backward from the goal states, but this puzzle's goal states "
            "can't be listed; use another algorithm, such as auto or bfs, or give a model its "
            "`goal`"
        )


def begin(name: str, problem: Problem, budget: Budget, strong: bool = True) -> Algorithm:
    """Starts an algorithm with all its shortcuts. Only if `strong` may it build costly tables."""
    make, informed = FASTEST_FORMS[name], name in INFORMED
    if strong and (own := problem.own_algorithm(name, budget)):
        return own
    if informed and strong:
        space = problem.strong_space(budget, reduced=True)
    else:
        space = problem.space(budget, reduced=name != "dfs", scored=informed)
    traced = [] if name == "dfs" else [_traced_score(1 if informed else 0)]
    return make(watched(space, budget, traced), budget)


def beam(problem: Problem, budget: Budget, width: int, max_depth: int = INFINITE) -> Algorithm:
    space = problem.space(budget, reduced=True, scored=True)
    return Beam(watched(space, budget), budget, width, max_depth)


def shortcut(problem: Problem, budget: Budget, path: list[int], size: int) -> Algorithm:
    space = problem.space(budget, reduced=True, scored=False)
    return Shortcut(watched(space, budget), budget, path, size)


def best_first(problem: Problem, budget: Budget, scorer: Scorer) -> Algorithm:
    # A reduced space skips moves, which is safe only in an order that proves optimality.
    space = problem.space(budget, reduced=scorer.proves, scored=True)
    search = CountingBestFirst(space, budget, scorer)
    if isinstance(search.space, WatchedSpace):  # A term may count how often it is called.
        search.space.frontier = search.frontier
    return search


def weighted_astar(problem: Problem, budget: Budget, weight: float) -> Algorithm:
    space = problem.space(budget, reduced=True, scored=True)
    return BestFirst(watched(space, budget, [_traced_score(weight)]), budget, _astar_order(weight))


def _astar_order(weight: float) -> Scorer:
    """The order of weighted A*. Ties go to the node that seems nearest to a goal."""
    return Expression([[(10, DEPTH), (round(10 * weight), ESTIMATE)], [(1, ESTIMATE)]], [ESTIMATE])


def _traced_score(weight: float) -> Sum:
    return [(SCALE, DEPTH), (round(SCALE * weight), ESTIMATE)] if weight else [(SCALE, DEPTH)]
