"""What the plain searches have in common."""

from typing import Any

from rushsolve.engine.budget import Budget, Progress
from rushsolve.engine.plain.rules import Rules

Way = tuple[Any, ...]
"""The moves to a state as a linked list: a tuple that ends in the last move and the way before it.
That of the start ends in two Nones."""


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

    def complete(self) -> None:
        """Run to the end, or raise LimitReachedError."""
        self.budget.spend(self.run, self.progress)

    def progress(self, seconds: float) -> Progress:
        return Progress(seconds, self.expanded)

    def finish(self, way: Way | None) -> bool:
        self.finished, self.solution = True, None
        if way is not None:
            moves = []
            while way[-1] is not None:
                moves.append(way[-2])
                way = way[-1]
            self.solution = moves[::-1]
        return True
