"""Runs searches within limits on expansions, so that they end the same way on every machine."""

import sys
from collections.abc import Callable
from math import inf
from time import perf_counter

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget, LimitReachedError

CHECK_INTERVAL = 20_000  # Expansions between two checks of the clock.
SETUP_WORK = 1000  # Starting a search takes about as long as this many expansions.
UNLIMITED = 1 << 40
WATCH_SECONDS = 0.1


def deadline_after(seconds: float) -> float:
    """A time of `perf_counter`. `seconds` of 0 is no limit."""
    return perf_counter() + (seconds or inf)


class Effort:
    """Counts the work of a series of searches, and calls `watch` regularly while they run. Reaching
    the `deadline` ends the whole run, so the clock never affects which puzzles are made."""

    def __init__(self, deadline: float = inf, watch: Callable[[None], None] | None = None) -> None:
        self.deadline = deadline
        self.watch, self.last_watched = watch, perf_counter()
        self.work = 0
        self.budget = Budget(memory=sys.maxsize)  # Results must not depend on the free memory.

    def run(self, search: Algorithm, max_expanded: int = UNLIMITED) -> bool:
        """Runs a search for about `max_expanded` more expansions. Returns whether it finished."""
        before, stop = search.expanded, search.expanded + max_expanded
        while (
            not search.run(min(CHECK_INTERVAL, stop - search.expanded)) and search.expanded < stop
        ):
            self.check_time()
        self.work += search.expanded - before
        self.check_time()
        return search.finished

    def solve(self, search: Algorithm, max_expanded: int = UNLIMITED) -> list[str] | None:
        """Returns the solution, if the search finds one within `max_expanded` expansions."""
        self.work += SETUP_WORK
        self.run(search, max_expanded)
        return None if search.path is None else search.space.moves_along(search.path)

    def check_time(self) -> None:
        now = perf_counter()
        if now >= self.deadline:
            raise LimitReachedError("the time limit was reached")
        if self.watch and now > self.last_watched + WATCH_SECONDS:
            self.last_watched = now
            self.watch(None)
