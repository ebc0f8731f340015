"""A problem that is given by plain functions, and any other problem seen in that way."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rushsolve.engine.budget import Budget
from rushsolve.engine.expressions import DECIMALS, Sums
from rushsolve.engine.numbered import NumberedSpace
from rushsolve.engine.plain.rules import Rules
from rushsolve.engine.plan import Plan
from rushsolve.engine.problem import Problem
from rushsolve.engine.space import Space
from rushsolve.engine.stepper import Stepper, same, second


class PlainProblem(Problem):
    """`write` gives a move as it is shown in a solution."""

    is_plain = True

    def __init__(self, rules: Rules, write: Callable[[Any], Any] = same) -> None:
        self.rules = rules
        self.write = write
        self.has_costs = rules.cost is not None
        self.equally_long = rules.equally_long and not self.has_costs
        self.reversible = self.lists_goals = rules.goal is not None
        self.estimate_names = ("estimate",) if rules.heuristic else ()
        self.plan = Plan(self._best_algorithm())
        self.contenders = (
            "dfs",
            "bfs",
            *(["bidirectional"] if self.reversible else []),
            *(["depth"] if self.has_costs else []),
            *(["estimate", "astar"] if rules.heuristic else []),
            "idastar",
        )

    def _best_algorithm(self) -> str:
        """Never bidirectional: a file may define `goal` without meaning the promise in it."""
        if self.rules.heuristic or self.has_costs:
            return "astar"
        return "dfs" if self.equally_long else "bfs"

    def space(self, budget: Budget, reduced: bool, scored: bool) -> Space:
        rules = self.rules
        space = NumberedSpace(
            rules.initial, rules.moves, rules.apply, rules.key, rules.is_goal, same
        )
        if rules.goal is not None:
            space.add_goal(rules.goal)
        return space

    def cost(self, solution: list[Any]) -> float:
        if not self.has_costs:
            return len(solution)
        state = self.rules.initial
        total: float = 0
        for move in solution:
            total += self.rules.cost_of(state, move)
            state = self.rules.apply(state, move)
        return total

    def present(self, solution: list[Any]) -> list[Any]:
        return [self.write(move) for move in solution]

    def unpack(self, state: Any) -> Any:
        """A state of `rules` as the puzzle holds it."""
        return state

    def unpack_moves(self, moves: list[Any]) -> list[Any]:
        """Moves of `rules`, from the start, as the puzzle's searches give them."""
        return moves

    def goals(self) -> list[Any]:
        """All goal states, where they can be listed."""
        return [self.rules.goal] if self.lists_goals else []

    def term(self, name: str) -> Callable[[Any], float]:
        return self.rules.estimate

    def heuristic(self, sums: Sums) -> Callable[[Any], float]:
        """The first sum of an expression, at depth 0."""
        terms = [(_unscaled(w), self.term(name)) for w, name in sums[0] if w and name != "depth"]
        if len(terms) == 1 and terms[0][0] == 1:
            return terms[0][1]
        return lambda state: sum([weight * term(state) for weight, term in terms])

    def scorer(self, sums: Sums) -> Callable[[Any, float], tuple[float, ...]]:
        """An expression as a function of a state and its depth."""
        levels = [
            (_unscaled(sum(w for w, name in pairs if name == "depth")), self.heuristic((pairs,)))
            for pairs in sums
        ]
        return lambda state, depth: tuple([w * depth + rest(state) for w, rest in levels])


class PackedProblem(PlainProblem):
    """Another problem's packed states, with no move skipped. A move is the state it leads to."""

    def __init__(self, problem: Problem, space: Space, budget: Budget) -> None:
        self.stepper = stepper = Stepper(space, budget)
        self.packed = space
        self.names: dict[tuple[int, int, int], Any] = {}
        heuristic = stepper.estimate if problem.estimate_names else None
        rules = Rules(space.start, stepper.children, second, same, stepper.is_goal, heuristic, True)
        super().__init__(rules._replace(equally_long=problem.equally_long))
        self.terms, self.estimate_names = problem.terms, problem.estimate_names
        self.reversible, self.lists_goals = problem.reversible, problem.lists_goals
        self.plan, self.merges_pieces = problem.plan, problem.merges_pieces

    def unpack(self, state: int) -> Any:
        return self.packed.unpack(state)

    def unpack_moves(self, moves: list[int]) -> list[Any]:
        """Naming moves can be slow, and the solutions in a list share most of theirs. A name is
        kept with the state before the last, since a space may join two moves into one."""
        path = [self.packed.start, *moves]
        turns = list(zip([-1, *path], path, moves, strict=False))
        if all(turn in self.names for turn in turns):
            return [self.names[turn] for turn in turns]
        names = self.packed.moves_along(path)
        if len(names) == len(turns) and not self.merges_pieces:
            self.names.update(zip(turns, names, strict=True))
        return names

    def goals(self) -> list[int]:
        return self.packed.goals

    def term(self, name: str) -> Callable[[int], float]:
        if name not in self.terms:
            return self.stepper.estimate
        return partial(self.stepper.term, list(self.terms).index(name))


def as_plain(problem: Problem, budget: Budget) -> PlainProblem:
    """The problem as plain functions. The budget's trace goes on seeing the puzzle's own states."""
    if isinstance(problem, PlainProblem):
        return problem
    packed = PackedProblem(problem, problem.space(budget, reduced=False, scored=True), budget)
    if (trace := budget.trace) is not None:
        budget.trace = lambda state, depth, score: trace(packed.unpack(state), depth, score)
    return packed


def _unscaled(weight: int) -> float:
    scale: int = 10**DECIMALS
    return weight / scale if weight % scale else weight // scale
