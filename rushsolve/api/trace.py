"""`trace`: the expansions of a search, one at a time."""

from collections.abc import Generator
from typing import Any, Self

from rushsolve.api.solve import PositionHeuristic, PositionScorer, read_settings
from rushsolve.engine.settings import SearchSettings
from rushsolve.expansion import Expansion, traced
from rushsolve.puzzle import Puzzle
from rushsolve.solving import (
    Result,
    check_metric,
    check_puzzle,
    fill_report,
    result_of,
    search_puzzle,
)

MAX_AHEAD = 1024  # How many expansions the search may be ahead of the loop that reads them.


class Trace:
    """An iterator over the expansions of a search. Once it has ended, `result` is the answer."""

    def __init__(self, puzzle: Puzzle[Any], settings: SearchSettings, metric: str) -> None:
        self._expansions = _expansions(puzzle, settings, metric)
        self.result: Result | None = None

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Expansion:
        try:
            return next(self._expansions)
        except StopIteration as end:
            self.result = self.result or end.value
            raise

    def close(self) -> None:
        """Ends the search and frees its memory. Dropping the trace does the same."""
        self._expansions.close()


def trace(
    puzzle: Puzzle[Any],
    algorithm: str | None = None,
    *,
    scorer: str | PositionScorer | None = None,
    heuristic: str | PositionHeuristic | None = None,
    beam_width: int | None = None,
    seed: int | None = None,
    metric: str = "moves",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    max_states: int | None = None,
) -> Trace:
    """Step through a search: each expansion in order, lazily. The options are those of `solve`.

    The search waits while you look at an expansion, and that does not count against its time.
    """
    check_puzzle(puzzle, "trace")
    check_metric(metric)
    limits = time_limit, memory_limit, max_states
    settings = read_settings(
        algorithm, scorer, *limits, heuristic=heuristic, beam_width=beam_width, seed=seed
    )
    return Trace(puzzle, settings, metric)


def _expansions(
    puzzle: Puzzle[Any], settings: SearchSettings, metric: str
) -> Generator[Expansion, None, Result]:
    """Each pause costs some microseconds, so the search runs ever further between two."""
    from rushsolve.parallel.pausable import Pausable  # Only this needs threads.

    waiting: list[Expansion] = []

    def take(expansion: Expansion) -> None:
        waiting.append(expansion)
        if len(waiting) > min(expansion.id // 8, MAX_AHEAD):
            with budget.clock_stopped():
                search.pause()

    settings = traced(settings, puzzle, take)
    budget = settings.budget(watcher=lambda _: search.check())
    search = Pausable(lambda: search_puzzle(puzzle, settings, metric, budget=budget))
    try:
        while not search.has_ended:
            search.resume()
            yield from waiting
            waiting.clear()
        return fill_report(puzzle, result_of(puzzle, search.result(), metric))
    finally:
        search.close()
