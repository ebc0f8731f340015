"""The base class of the searches. Each can be paused, inspected and resumed."""

from typing import Any

from rushsolve.engine.space import INFINITE, Space


class Algorithm:
    """Once it has `finished`, `path` is a solution, or None if none is shorter than `ceiling`."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.finished = False
        self.exhaustive = True  # If False, finishing without a path proves nothing.
        self.path: list[int] | None = None
        self.expanded = 0
        self.generated = 0
        self.bound = 0  # Proved so far. An algorithm that proves nothing leaves it at 0.
        self.ceiling = INFINITE  # May be lowered from outside, between runs.
        self.uses_ceiling = False  # Whether the ceiling prunes the search, not just ends it.

    def run(self, effort: int) -> bool:
        """Expands about `effort` more nodes. Where a search pauses never changes its outcome."""
        stop = self.expanded + effort
        while not self.finished and self.expanded < stop:
            self.step()
        return self.finished

    def step(self) -> None:
        raise NotImplementedError

    def work(self) -> int:
        """A measure of the time taken that, unlike the clock, is the same in every run."""
        return self.expanded + self.space.work

    def stored(self) -> int:
        raise NotImplementedError

    def solution(self) -> list[Any]:
        return self.space.moves_along(self.path or [])

    def first_effort(self) -> int:
        return self.space.batch

    def state_bytes(self) -> int:
        return 8 * self.space.width + 24
