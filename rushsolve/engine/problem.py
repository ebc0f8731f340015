"""A puzzle as it is handed to the search: its spaces, and what is known about them."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget
from rushsolve.engine.numbered import NumberedSpace
from rushsolve.engine.plan import Plan
from rushsolve.engine.space import Space


class Problem:
    plan = Plan("bfs")
    contenders: Sequence[str] = ("dfs", "bfs", "idastar")
    """The algorithms and scorers that are worth comparing."""
    terms: Mapping[str, bool] = MappingProxyType({})
    """The scorer terms besides `depth` and `estimate`, and whether each is a lower bound."""
    estimate_names: tuple[str, ...] = ()
    """What scorers call the space's estimate. Empty if it has none."""
    reversible = False
    """Whether every move can be undone."""
    lists_goals = False
    equally_long = False
    """Whether all solutions have the same length, so that any is a shortest."""
    merges_pieces = False
    """Whether like pieces have labels that a state omits, so that the name of a move depends on
    all the moves before it."""
    is_plain = False
    """Whether it is a user's own functions, for the searches in `plain/`."""
    has_costs = False
    """Whether moves have costs of their own. Only the plain searches heed those."""
    all_moves = True
    """False if the space tries only enough of the legal moves to reach every goal."""
    arguments: tuple[Any, ...] = ()
    """Those that it was made with, so that another process can make it again."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.arguments

    def space(self, budget: Budget, reduced: bool, scored: bool) -> Space:
        """A `reduced` space may skip redundant moves and merge symmetric states, as long as no
        state gets farther from the start. Only a `scored` one is asked for terms and estimates."""
        raise NotImplementedError

    def strong_space(self, budget: Budget) -> Space:
        """The reduced space with the best estimate, which may take a while to prepare."""
        return self.space(budget, reduced=True, scored=True)

    def own_algorithm(self, name: str, budget: Budget) -> Algorithm | None:
        """A faster form of an algorithm, made for the strong space. It must heed `watched`."""
        return None

    def census_space(self, budget: Budget) -> Space:
        """For counting states: packed as the unreduced space is, and with no states merged."""
        return self.space(budget, reduced=False, scored=False)

    def obstacle(self) -> str | None:
        """Why there is no solution, where that is plain without a search."""
        return None

    def any_solution(self) -> list[Any] | None:
        """A solution that takes no search, however long."""
        return None

    def length(self, solution: list[Any]) -> int:
        return len(solution)

    def cost(self, solution: list[Any]) -> float:
        return self.length(solution)

    def present(self, solution: list[Any]) -> list[Any]:
        """The solution of a search as it is to be shown, at the same cost."""
        return solution

    def explain(self, states: Iterable[Any]) -> list[str]:
        """What can be said of why there is no solution, given every plain state in reach."""
        return []

    def other_solution(self, solution: list[Any]) -> "Problem | None":
        """Where a puzzle should have just one answer: the problem of finding another."""
        return None

    def most_states(self) -> int | None:
        """A simple upper bound on the number of states."""
        return None


class FiveParameters(Problem):
    """A puzzle in plain Python. `plain` gives a state as the family's rules hold it."""

    def __init__(
        self,
        initial: Any,
        moves: Callable[[Any], Iterable[Any]],
        apply: Callable[[Any, Any], Any],
        key: Callable[[Any], Hashable],
        is_goal: Callable[[Any], bool],
        equally_long: bool = False,
        plain: Callable[[Any], Any] = lambda state: state,
    ) -> None:
        self.parameters = initial, moves, apply, key, is_goal, plain
        self.equally_long = equally_long
        self.plan = Plan("dfs" if equally_long else "bfs")

    def space(self, budget: Budget, reduced: bool, scored: bool) -> Space:
        return NumberedSpace(*self.parameters)
