"""A problem given by its rules, and an adapter that makes a packed problem look like one."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, Self

from rushsolve.engine.budget import Budget
from rushsolve.engine.expressions import NamedSums, compile_heuristic, parse_expression, unscaled
from rushsolve.engine.plain.checks import cost_of, estimate_of
from rushsolve.engine.problem import Problem
from rushsolve.engine.run import AnyHeuristic
from rushsolve.engine.stepper import Stepper, same, second
from rushsolve.rules import Rules, make_rules, replace


class PlainProblem(Problem):
    """`write` turns a move into the form that a solution shows."""

    is_plain = True
    infinity = inf
    trusts_estimate = False  # Whether any search may take the start's estimate as a bound.

    def __init__(self, rules: Rules[Any], write: Callable[[Any], Any] = same) -> None:
        self.rules = rules
        self.write = write
        self.has_costs = rules.cost is not None
        self.equally_long = rules.equally_long and not self.has_costs
        self.reversible = self.lists_goals = rules.goal is not None
        self.estimate_names = ("estimate",) if rules.heuristic else ()
        self.default_comparison = (
            "dfs",
            "bfs",
            *(["bidirectional"] if self.reversible else []),
            *(["depth"] if self.has_costs else []),
            *(["estimate", "astar"] if rules.heuristic else []),
            "idastar",
        )

    def length(self, solution: list[Any]) -> float:
        if not self.has_costs:
            return len(solution)
        state = self.rules.start
        total: float = 0
        for move in solution:
            total += cost_of(self.rules, state, move)
            state = self.rules.apply(state, move)
        return total

    def present(self, solution: list[Any]) -> list[Any]:
        return self.written(solution)

    def written(self, moves: list[Any]) -> list[Any]:
        """Spells out moves from the start, without reordering them as `present` may."""
        return [self.write(move) for move in moves]

    def unpack(self, state: Any) -> Any:
        """Converts a search state to the puzzle's own state, where the two differ."""
        return state

    def goals(self) -> list[Any]:
        """All goal states, where they can be listed."""
        return [self.rules.goal] if self.lists_goals else []

    def term(self, name: str) -> Callable[[Any], float]:
        return partial(estimate_of, self.rules)

    def heuristic(self, sums: NamedSums) -> Callable[[Any], float]:
        """The first sum of an expression, at depth 0."""
        terms = [(unscaled(w), self.term(name)) for w, name in sums[0] if w and name != "depth"]
        if len(terms) == 1 and terms[0][0] == 1:
            return terms[0][1]
        return lambda state: sum([weight * term(state) for weight, term in terms])

    def guided_by(self, heuristic: AnyHeuristic) -> Self:
        """The same problem, with a sum of its terms or a function of a state as its `estimate`."""
        if isinstance(heuristic, str):
            admissible = compile_heuristic(heuristic, self)[1] and self.rules.admissible
            function = self.heuristic(parse_expression(heuristic))
        else:
            unpack, given, admissible = self.unpack, heuristic, False

            def function(state: Any, /) -> Any:
                return given(unpack(state))

        rules = replace(self.rules, heuristic=function, admissible=admissible)
        return replace(self, rules=rules, estimate_names=(*self.estimate_names, "estimate"))

    def scorer(self, sums: NamedSums) -> Callable[[Any, float], tuple[float, ...]]:
        """An expression as a function of a state and its depth."""
        levels = [
            (unscaled(sum(w for w, name in pairs if name == "depth")), self.heuristic((pairs,)))
            for pairs in sums
        ]
        return lambda state, depth: tuple([w * depth + rest(state) for w, rest in levels])


class PackedProblem(PlainProblem):
    """Another problem's packed states, with no move skipped. A move is the state it leads to."""

    trusts_estimate = True

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.original = problem
        self.packed = problem.space(budget, reduced=False, scored=True)
        self.stepper = stepper = Stepper(self.packed, budget)
        self.names: dict[tuple[int, int, int], Any] = {}
        functions = stepper.children, second, same, stepper.is_goal
        heuristic = stepper.estimate if problem.estimate_names else None
        super().__init__(make_rules(self.packed.start, *functions, heuristic, True))
        self.terms, self.estimate_names = problem.terms, problem.estimate_names
        self.reversible, self.lists_goals = problem.reversible, problem.lists_goals
        self.plan, self.all_moves = problem.plan, problem.all_moves
        self.equally_long = self.rules.equally_long = problem.equally_long

    def unpack(self, state: int) -> Any:
        return self.packed.unpack(state)

    def present(self, solution: list[int]) -> list[Any]:
        return self.original.present(self.written(solution))

    def written(self, moves: list[int]) -> list[Any]:
        """Naming moves can be slow, and listed solutions share most of theirs, so names are cached.
        The key includes the state two moves back, since a space may join two moves."""
        path = [self.packed.start, *moves]
        edges = list(zip([-1, *path], path, moves, strict=False))
        if all(edge in self.names for edge in edges):
            return [self.names[edge] for edge in edges]
        names = self.packed.moves_along(path)
        if len(names) == len(edges) and not self.original.merges_pieces:
            self.names.update(zip(edges, names, strict=True))
        return names

    def goals(self) -> list[int]:
        return self.packed.goals

    def term(self, name: str) -> Callable[[int], float]:
        if name == "estimate" and self.rules.heuristic:
            return self.rules.heuristic
        if name not in self.terms:
            return self.stepper.estimate
        return partial(self.stepper.term, list(self.terms).index(name))


def as_plain(problem: Problem, budget: Budget) -> PlainProblem:
    """The problem as plain functions. The budget's trace is told whose states it gets."""
    plain = problem if isinstance(problem, PlainProblem) else PackedProblem(problem, budget)
    if (trace := budget.trace) is not None:
        source = plain.packed if isinstance(plain, PackedProblem) else plain
        budget.trace = lambda _, *expansion: trace(source, *expansion)
    return plain
