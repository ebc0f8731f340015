"""Limits on time and memory. Searches run in slices, and are checked and watched between them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import NamedTuple

from rushsolve.engine.memory import default_memory_limit, memory_in_use

SLICE = 0.005  # Seconds.
MOST_EFFORT = 1 << 16  # However quick the last slice was, the next may be slower.


class LimitReachedError(Exception):
    """Says which limit struck."""


class Progress(NamedTuple):
    seconds: float
    states: int
    bound: int | None = None
    best: int | None = None
    task: str = "searching"
    done: float | None = None  # From 0 to 1, where the end is known.


Watcher = Callable[[Progress], None]


class Budget:
    """`seconds` of 0 is no limit. `memory` is in bytes, on top of what the process holds now."""

    def __init__(
        self, seconds: float = 0, memory: int | None = None, watcher: Watcher | None = None
    ) -> None:
        self.seconds = seconds
        self.memory = default_memory_limit() if memory is None else memory
        self.watcher = watcher
        self.notes: list[str] = []  # What the user should be told of the search.
        self._began = perf_counter()
        self._held: int | None = None  # Measured late: most searches end within a slice.

    def elapsed(self) -> float:
        return perf_counter() - self._began

    @contextmanager
    def clock_stopped(self) -> Iterator[None]:
        """For work that is not to count against the time limit."""
        seconds, self.seconds, before = self.seconds, 0, self.elapsed()
        yield
        self.seconds = seconds
        self._began += self.elapsed() - before

    def claim(self, size: int) -> None:
        """Make sure that `size` more bytes are within the limit."""
        in_use = memory_in_use()
        if self._held is None:
            self._held = in_use
        if in_use - self._held + size > self.memory:
            raise LimitReachedError("the memory limit was reached (see --memory-limit)")

    def spend(
        self, work: Callable[[int], bool], progress: Callable[[float], Progress], effort: int = 1
    ) -> None:
        """Call `work(effort)` until it says that it is done, or raise LimitReachedError."""
        before = self.elapsed()
        while not work(effort):
            now = self.elapsed()
            if self.seconds and now >= self.seconds:
                raise LimitReachedError(
                    f"the time limit of {self.seconds:g} s was reached (see --time-limit)"
                )
            if now > SLICE:
                self.claim(0)
                if self.watcher:
                    self.watcher(progress(now))
            took, before = now - before, now
            effort = min(int(effort * min(SLICE / (took + 1e-9), 32)) + 1, MOST_EFFORT)
