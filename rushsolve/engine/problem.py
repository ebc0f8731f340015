"""A puzzle as the searches see it: its state spaces, and what is known about them."""

from collections.abc import Callable, Generator, Hashable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget
from rushsolve.engine.space import INFINITE, Space


class Plan(NamedTuple):
    """Which searches `auto` runs for a problem, and how they share the time.

    A search's *pace* is the work, as `Algorithm.work` counts it, that it may do per round of turns.
    """

    prover: str  # The algorithm that is to find a shortest solution.
    opening: str | None = None  # An algorithm that is quicker on easy puzzles, and is tried first.
    opening_states: int = 0  # How many states the opening may expand before the others begin.
    weights: tuple[float, ...] = ()  # One weighted A* search runs for each of these weights.
    pace: int = 0  # The prover's pace. If it is 0, the prover runs alone.
    weighted_pace: int = 1000
    opening_pace: int = 0  # If above 0, the opening continues as a second prover.
    beam_pace: int = 0  # If above 0, beam searches run too.
    path_along: Callable[[list[Any]], list[int]] | None = None
    """Gives a solution's states in the reduced space. If set, shortcuts are sought near them."""
    shortcut_pace: int = 0
    guided: tuple[str, ...] = ()  # Scorers for best-first searches that run at `weighted_pace`.
    begin_prover: Callable[..., Any] | None = None
    """Makes the prover from the problem and the budget, if `auto` needs a special version."""
    more: Callable[..., list[Generator[float, None, None]]] | None = None
    """Makes, from the `Run`, the searches that only this family has. See `turns.py`."""
    proof_growth: float = 0
    """If it is known: the factor by which each further move of the bound multiplies the prover's
    work. See `forecast.py`."""


class Problem:
    """A family's fast path is a subclass of this. All other puzzles are a `PlainProblem`."""

    plan = Plan("bfs")
    default_comparison: Sequence[
        str
    ] = ()  # The algorithms and scorers that `compare` runs by default.
    terms: Mapping[str, bool] = MappingProxyType({})
    """The scorer terms besides `depth` and `estimate`, and whether each is a lower bound."""
    estimate_names: tuple[str, ...] = ()  # What scorers call the estimate. Empty if there is none.
    reversible = False  # Whether every move can be undone.
    lists_goals = False
    equally_long = False  # Whether all solutions have the same length, so any is a shortest.
    merges_pieces = False
    """Whether a state leaves out the labels of pieces that look alike. The name of a move then
    depends on all the moves before it."""
    can_count_skipped = True  # Whether its reduced space can count the moves that it skips.
    is_plain = False  # Whether states are ordinary Python values, for the searches in `plain/`.
    has_costs = False  # Whether moves have costs. Only the plain searches support them.
    all_moves = True  # False if it tries only enough of the legal moves to reach every goal.
    infinity: float = INFINITE  # Greater than the length of any solution.
    arguments: tuple[Any, ...] = ()  # The constructor's arguments, so that it can be pickled.

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.arguments

    def space(self, budget: Budget, reduced: bool, scored: bool) -> Space:
        """A `reduced` space may skip redundant moves and merge symmetric states, as long as no
        state gets farther from the start. Only a `scored` one is asked for terms and estimates."""
        raise NotImplementedError

    def strong_space(self, budget: Budget, reduced: bool) -> Space:
        """The space with the best estimate, which may take a while to prepare."""
        return self.space(budget, reduced, scored=True)

    def own_algorithm(self, name: str, budget: Budget) -> Algorithm | None:
        """A faster version of an algorithm for this puzzle. It must obey `Budget.watched`."""
        return None

    def counting_space(self, budget: Budget) -> Space:
        """The space for counting states: packed like the unreduced one, with no states merged."""
        return self.space(budget, reduced=False, scored=False)

    def without_labels(self, state: Any) -> Hashable:
        """If it `merges_pieces`: a key that is equal for states that the search does not tell
        apart."""
        raise NotImplementedError

    def obstacle(self) -> str | None:
        """The reason why there is no solution, if that can be seen without a search."""
        return None

    def any_solution(self) -> list[Any] | None:
        """A solution that takes no search to find, however long it is."""
        return None

    def length(self, solution: list[Any]) -> Any:
        """What the search minimises: the moves as the metric counts them, or their cost."""
        return len(solution)

    def present(self, solution: list[Any]) -> list[Any]:
        """Tidies a solution for the user, without changing its length."""
        return solution

    def explain(self, states: Iterable[Any]) -> list[str]:
        """Notes on why there is no solution, given every state that can be reached."""
        return []

    def diagnose(self, budget: Budget) -> list[str]:
        """Notes on what may be wrong with the puzzle, once a search has found it unsolvable."""
        return []

    def other_solution(self, solution: list[Any]) -> "Problem | None":
        """For a puzzle that should have just one answer: the problem of finding another."""
        return None

    def max_states(self) -> int | None:
        """A simple upper bound on the number of states."""
        return None
