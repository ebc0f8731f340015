"""The algorithms by name."""

from rushsolve.errors import OptionError
from rushsolve.search.algorithm import Algorithm
from rushsolve.search.best_first import BestFirst
from rushsolve.search.bfs import BreadthFirst
from rushsolve.search.bidirectional import Bidirectional
from rushsolve.search.budget import Budget
from rushsolve.search.idastar import IterativeDeepening
from rushsolve.search.problem import Problem
from rushsolve.search.scorers import DEPTH, ESTIMATE, Expression, Scorer

ALGORITHMS = ("auto", "bfs", "best-first", "astar", "bidirectional", "idastar", "dfs")


def check_suits(name: str, problem: Problem) -> None:
    if name == "bidirectional" and not (problem.lists_goals and problem.reversible):
        raise OptionError(
            "bidirectional search runs backward from the goal states, and this puzzle's can't "
            "be listed; use another algorithm, such as auto or bfs"
        )


def begin(name: str, problem: Problem, budget: Budget, strong: bool = True) -> Algorithm:
    """An algorithm that needs no scorer. Unless `strong`, it does without costly estimates."""
    if name == "bfs":
        return BreadthFirst(problem.space(budget, reduced=True, scored=False), budget)
    if name == "bidirectional":
        return Bidirectional(problem.space(budget, reduced=True, scored=False), budget)
    if name == "dfs":
        return BestFirst(problem.space(budget, reduced=False, scored=False), budget, Scorer(True))
    space = problem.strong_space(budget) if strong else problem.space(budget, True, True)
    if name == "idastar":
        return IterativeDeepening(space, budget)
    return BestFirst(space, budget, _weighted(1))


def best_first(problem: Problem, budget: Budget, scorer: Scorer) -> Algorithm:
    # The user's order holds among all moves; only where it proves can none be missed.
    return BestFirst(problem.space(budget, reduced=scorer.proves, scored=True), budget, scorer)


def weighted_astar(problem: Problem, budget: Budget, weight: float) -> Algorithm:
    return BestFirst(problem.space(budget, reduced=True, scored=True), budget, _weighted(weight))


def _weighted(weight: float) -> Scorer:
    """`depth+weight*estimate,estimate`: ties go to the node nearest a goal."""
    return Expression([[(10, DEPTH), (round(10 * weight), ESTIMATE)], [(1, ESTIMATE)]], [ESTIMATE])
