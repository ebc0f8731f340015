"""One attempt at a problem: what its searches have found, proved and cost."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget, LimitReachedError, Progress
from rushsolve.engine.problem import Problem
from rushsolve.engine.space import FAR
from rushsolve.errors import NO_MEMORY


class Run:
    def __init__(self, problem: Problem, budget: Budget, algorithm: str) -> None:
        self.problem = problem
        self.budget = budget
        self.algorithm = algorithm
        self.solution: list[Any] | None = None
        self.length = FAR  # Of the solution. When the bound reaches it, nothing is left to do.
        self.bound = 0
        self.expanded = 0
        self.stored = 0  # The most that any one search held.
        self._last_path: list[int] | None = None

    @property
    def settled(self) -> bool:
        return self.bound >= self.length

    @property
    def is_near_proof(self) -> bool:
        """If not, a shorter solution is more to be hoped for than a proof."""
        return 3 * self.bound >= 2 * self.length

    def offer(self, solution: list[Any] | None) -> None:
        if solution is not None and (length := self.problem.length(solution)) < self.length:
            self.solution, self.length = solution, length
            if self.problem.equally_long:
                self.bound = length

    def progress(self, seconds: float, more: int = 0, bound: int = 0) -> Progress:
        """With the expansions and the bound of a search that has not been taken in yet."""
        best = None if self.solution is None else self.length
        return Progress(seconds, self.expanded + more, max(self.bound, bound), best)

    def advance(self, search: Algorithm, effort: int | None = None) -> None:
        """Let a search for a solution go on, and take in what it finds and proves."""
        search.ceiling = min(search.ceiling, self.length)
        try:
            self.spend(search, effort)
        finally:
            self.bound = max(self.bound, search.bound)
            if search.path is not None and search.path is not self._last_path:
                self._last_path = search.path
                self.offer(search.space.moves_along(search.path))
        if search.finished and search.exhaustive and self.solution is None:
            self.bound = FAR

    def spend(self, search: Algorithm, effort: int | None = None) -> None:
        """Let a search expand so many more nodes, or run it to its end."""
        before = search.expanded
        stop = None if effort is None else before + effort

        def work(size: int) -> bool:
            if stop is None:
                return search.run(size)
            return search.run(min(size, stop - search.expanded)) or search.expanded >= stop

        def progress(seconds: float) -> Progress:
            bound = search.bound if search.exhaustive else 0
            return self.progress(seconds, search.expanded - before, bound)

        try:
            self.budget.spend(work, progress, search.space.batch)
        finally:
            self.expanded += search.expanded - before
            self.stored = max(self.stored, search.stored())


@contextmanager
def limits_noted(budget: Budget) -> Iterator[None]:
    """A limit ends the block early, and leaves a note."""
    try:
        yield
    except LimitReachedError as limit:
        budget.notes.append(str(limit))
    except MemoryError:
        budget.notes.append(NO_MEMORY)
