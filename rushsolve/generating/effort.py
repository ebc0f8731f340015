"""Searches that are bounded by counts of states, so that they end alike on every machine."""

import sys
from collections.abc import Callable
from math import inf
from time import perf_counter

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget, LimitReachedError

SLICE = 20_000  # Expansions between two looks at the clock.
SETUP = 1000  # To begin a search takes about as long as so many expansions.
ALL = 1 << 40
WATCH_SECONDS = 0.1


class Effort:
    """Counts the work of some searches. The `deadline` can only end the whole run.

    `watch` is called now and then, if they are slow.
    """

    def __init__(self, deadline: float = inf, watch: Callable[[None], None] | None = None) -> None:
        self.deadline = deadline
        self.watch, self.watched = watch, perf_counter()
        self.work = 0
        self.budget = Budget(memory=sys.maxsize)  # What memory is free must decide nothing.

    def run(self, search: Algorithm, most: int = ALL) -> bool:
        """Whether it finishes within about so many more expansions."""
        before, stop = search.expanded, search.expanded + most
        while not search.run(min(SLICE, stop - search.expanded)) and search.expanded < stop:
            self.check_time()
        self.work += search.expanded - before
        self.check_time()
        return search.finished

    def solve(self, search: Algorithm, most: int = ALL) -> list[str] | None:
        """The moves that a search finds within so many expansions."""
        self.work += SETUP
        self.run(search, most)
        return None if search.path is None else search.space.moves_along(search.path)

    def check_time(self) -> None:
        now = perf_counter()
        if now >= self.deadline:
            raise LimitReachedError("the time limit was reached")
        if self.watch and now > self.watched + WATCH_SECONDS:
            self.watched = now
            self.watch(None)
