"""`census`: every minimal Rush Hour puzzle of a size."""

import re
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from time import perf_counter
from typing import TYPE_CHECKING, Any

from rushsolve.engine.budget import Budget, LimitReachedError
from rushsolve.engine.settings import SearchSettings, make_settings
from rushsolve.engine.workers import check_jobs, divide_resources
from rushsolve.errors import OptionError, quoted, shown
from rushsolve.families.rushhour.census.finder import PuzzleFinder
from rushsolve.families.rushhour.census.layouts import MAX_SIDE
from rushsolve.families.rushhour.census.parts import Census, MinimalPuzzle
from rushsolve.parallel import start_batch
from rushsolve.parallel.stages import Send
from rushsolve.reading.grids import Size
from rushsolve.reading.settings import size_option
from rushsolve.replay import confirm

if TYPE_CHECKING:
    from concurrent.futures import Executor

MIN_SIDE = 3


def census(
    size: int | str | Size,
    *,
    walls: int = 0,
    shard: str | tuple[int, int] | None = None,
    memory_limit: int | str | None = None,
    jobs: int = 1,
    executor: "Executor | None" = None,
) -> Iterator[MinimalPuzzle]:
    """Yields every minimal Rush Hour puzzle of this size that has exactly so many walls.

    The order is always the same. `shard=(2, 5)` gives the second of five shares. The work runs in
    `jobs` processes, or on `executor`.
    """
    check_jobs(jobs)
    job = PartJob(plan_census(size, walls, shard), _unchanged)
    answers = run_parts(job, 0, make_settings(memory_limit=memory_limit), jobs, executor)
    return (puzzle for parts in answers for part in parts for puzzle in part)


def plan_census(size: int | str | Size, walls: int, shard: str | tuple[int, int] | None) -> Census:
    height, width = size_option(size)
    if not MIN_SIDE <= min(height, width) <= max(height, width) <= MAX_SIDE:
        raise OptionError(
            f"--size is {height}x{width}; for a census, give sides of {MIN_SIDE} to {MAX_SIDE}"
        )
    if not isinstance(walls, int) or not 0 <= walls <= height * width - 3:
        raise OptionError(
            f"--walls is {shown(walls)}; "
            f"on this board, give a number from 0 to {height * width - 3}"
        )
    text = "/".join(map(str, shard)) if isinstance(shard, (tuple, list)) else str(shard)
    match = re.fullmatch(r"([0-9]{1,18})/([0-9]{1,18})", "1/1" if shard is None else text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise OptionError(
            f"--shard is {quoted(text)}; give K/N with K from 1 to N, as in 2/5 for the second of "
            "five shares"
        )
    return Census(height, width, walls, int(match[1]), int(match[2]))


class PartJob:
    """Does one part. It gives each puzzle to `finish`, so that workers share that work too."""

    def __init__(self, census: Census, finish: Callable[[MinimalPuzzle], Any]) -> None:
        self.census, self.finish = census, finish
        self.memory: int | None = None
        self.idle_finders: list[PuzzleFinder] = []  # Several threads may share one job.

    def do(self, part: int, send: Send) -> list[Any]:
        try:
            finder = self.idle_finders.pop()
        except IndexError:
            finder = PuzzleFinder(self.census.height, self.census.width)
        puzzles = self.census.puzzles(part, finder, Budget(0, self.memory, send))
        self.idle_finders.append(finder)
        for found in puzzles:
            confirm(found.puzzle, found.solution)
        return list(map(self.finish, puzzles))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"idle_finders": []}


def _unchanged(puzzle: MinimalPuzzle) -> MinimalPuzzle:
    return puzzle


def run_parts(
    job: PartJob,
    done: int,
    settings: SearchSettings,
    jobs: int,
    executor: "Executor | None",
    watcher: Send = lambda message: None,
) -> Generator[list[list[Any]], None, None]:
    """The answers of the parts after the first `done`, in order, as many as are ready at a time."""
    job.memory = settings.memory if executor else divide_resources(settings, jobs).memory

    def run_locally(part: int, _: Exception) -> list[Any]:  # After its worker was lost.
        return job.do(part, watcher)

    with start_batch(job.do, run_locally, jobs, executor, watcher) as batch:
        yield from batch.answers(iter(job.census.parts()[done:]))


def estimate_seconds(census: Census, sample_seconds: float, memory: int | None) -> float:
    """How long one core would take over the whole census, judging by its first parts."""
    finder = PuzzleFinder(census.height, census.width)
    budget, began, begun = Budget(sample_seconds, memory), perf_counter(), 0
    with suppress(LimitReachedError):
        for part in census.parts():
            begun += 1
            census.puzzles(part, finder, budget)
            if budget.seconds_left() < 0:
                break
    return (perf_counter() - began) * census.count_parts() / max(begun, 1)
