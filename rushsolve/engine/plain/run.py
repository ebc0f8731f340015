"""One attempt at a problem by a plain search, and what may be claimed of it."""

from math import ceil, inf
from typing import Any

from rushsolve.engine.budget import Budget, Progress
from rushsolve.engine.expressions import compile_expression, parse_expression
from rushsolve.engine.functions import ScoreFunction, checked
from rushsolve.engine.plain.best_first import BestFirst
from rushsolve.engine.plain.bfs import BreadthFirst
from rushsolve.engine.plain.idastar import IterativeDeepening
from rushsolve.engine.plain.problem import PlainProblem, as_plain
from rushsolve.engine.plain.rules import ROUNDING, Rules, exceeds
from rushsolve.engine.plain.search import PlainSearch
from rushsolve.engine.problem import Problem

BY_NAME: dict[str, type[PlainSearch]] = {
    "bfs": BreadthFirst,
    "astar": BestFirst,
    "idastar": IterativeDeepening,
}
NOT_ADMISSIBLE = (
    "a shorter solution may exist, as the heuristic is not declared admissible; "
    "if it never overestimates, set admissible=True"
)


class PlainRun:
    """Reads as a `Run` does, but lengths and bounds are costs."""

    def __init__(self, problem: Problem, budget: Budget, algorithm: str) -> None:
        self.problem = problem
        self.budget = budget
        self.algorithm = algorithm
        self.solution: list[Any] | None = None
        self.length = inf
        self.bound: float = 0
        self.expanded = 0
        self.stored = 0

    @property
    def settled(self) -> bool:
        return self.bound >= self.length

    def search(self, scorer: str | ScoreFunction | None) -> None:
        plain = as_plain(self.problem, self.budget)
        rules = plain.rules
        search = self._begin(plain, scorer)
        informed = rules.heuristic is not None and self._uses_estimate(scorer)
        proves = self._has_proving_order(scorer)
        trusted = rules.admissible or not informed
        counts_moves = self.algorithm == "bfs" and plain.has_costs
        if trusted and (informed or not self.problem.is_plain):
            self._raise_bound(rules.estimate(rules.initial))

        def take_stock(seconds: float = 0) -> Progress:
            self.expanded, self.stored = search.expanded, search.stored()
            if trusted and not counts_moves:
                self._raise_bound(search.bound)
            return Progress(seconds, self.expanded, self.bound)

        try:
            self.budget.spend(search.run_if_room, take_stock)
        finally:
            take_stock()
        if search.solution is None:
            self.bound = inf
            return
        self.solution = plain.unpack_moves(search.solution)
        self.length = self.problem.cost(self.solution)
        if self.problem.equally_long or (proves and trusted):
            self.bound = self.length
        if informed and trusted and (fault := _overestimate(rules, search.solution, self.length)):
            self.bound = 0
            self.budget.notes.append(fault)
        elif proves and not self.settled:
            self.budget.notes.append(NOT_ADMISSIBLE)

    def _begin(self, plain: PlainProblem, scorer: str | ScoreFunction | None) -> PlainSearch:
        rules, budget = plain.rules, self.budget
        if scorer == "depth":  # Uniform-cost search is A* with no heuristic.
            return BestFirst(rules._replace(heuristic=None), budget)
        if isinstance(scorer, str):
            return BestFirst(rules, budget, plain.scorer(parse_expression(scorer)))
        if scorer:
            score, unpack = checked(scorer), plain.unpack
            return BestFirst(rules, budget, lambda state, depth: score(unpack(state), depth))
        return BY_NAME[self.algorithm](rules, budget)

    def _uses_estimate(self, scorer: str | ScoreFunction | None) -> bool:
        if isinstance(scorer, str):
            return any(w and name != "depth" for w, name in parse_expression(scorer)[0])
        return self.algorithm in ("astar", "idastar")

    def _has_proving_order(self, scorer: str | ScoreFunction | None) -> bool:
        """Whether the first goal is a nearest one, given an admissible heuristic."""
        if isinstance(scorer, str):
            return compile_expression(scorer, self.problem).proves
        return scorer is None

    def _raise_bound(self, bound: float) -> None:
        if self.bound < bound < inf:
            self.bound = bound if self.problem.has_costs else ceil(bound * (1 - ROUNDING))


def _overestimate(rules: Rules, solution: list[Any], length: float) -> str | None:
    """A note if the solution itself shows that the heuristic is not admissible."""
    state = rules.initial
    spent: float = 0
    for index in range(len(solution) + 1):
        if exceeds(spent + (estimate := rules.estimate(state)), length):
            return (
                f"the heuristic is not admissible: after {index} of these moves it gives "
                f"{estimate}, but the rest costs {length - spent}; a shorter solution may exist"
            )
        if index < len(solution):
            spent += rules.cost_of(state, solution[index])
            state = rules.apply(state, solution[index])
    return None
