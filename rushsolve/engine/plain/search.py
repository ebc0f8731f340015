"""What the plain searches have in common."""

from collections.abc import Sized
from typing import Any

from rushsolve.engine.budget import Budget, Progress
from rushsolve.engine.plain.rules import Rules


class PlainSearch:
    """Once `finished`, `solution` is a list of moves, or None if there is no solution."""

    def __init__(self, rules: Rules, budget: Budget) -> None:
        self.rules = rules
        self.budget = budget
        self.finished = False
        self.solution: list[Any] | None = None
        self.expanded = 0
        self.bound: float = 0  # What no solution is cheaper than, if the heuristic is admissible.

    def run(self, effort: int) -> bool:
        """Expand so many more states, and tell whether the search is finished."""
        raise NotImplementedError

    def stored(self) -> int:
        raise NotImplementedError

    def table(self) -> Sized:
        """Its largest set or dict."""
        return ()

    def complete(self) -> None:
        """Run to the end, or raise LimitReachedError."""
        self.budget.spend(self.run_if_room, self.progress)

    def run_if_room(self, effort: int) -> bool:
        self.budget.claim_growth(self.table())
        return self.run(effort)

    def progress(self, seconds: float) -> Progress:
        return Progress(seconds, self.expanded)

    def finish(self, solution: list[Any] | None) -> bool:
        self.finished, self.solution = True, solution
        return True


class TreeSearch(PlainSearch):
    """A node is an index into a few lists, and node 0 is the start. With an object for each node,
    the garbage collector would take a third of the time."""

    def __init__(self, rules: Rules, budget: Budget) -> None:
        super().__init__(rules, budget)
        self.states = [rules.initial]  # Dropped once expanded.
        self.parents = [0]
        self.last_moves: list[Any] = [None]

    def moves_to(self, node: int) -> list[Any]:
        moves = []
        while node:
            moves.append(self.last_moves[node])
            node = self.parents[node]
        return moves[::-1]
