"""What a booklet and a page share: all their puzzles are prepared first, and then saved as one."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from rushsolve.cli.batch import run_jobs, skipped_files
from rushsolve.cli.inputs import Source
from rushsolve.cli.output import tell
from rushsolve.cli.progress import StatusLine
from rushsolve.engine.settings import SearchSettings
from rushsolve.engine.workers import divide_resources, usable_cores, workers_that_fit
from rushsolve.errors import WorkerDiedError
from rushsolve.parallel.stages import Send
from rushsolve.wording import counted

Prepared = TypeVar("Prepared")


def workers_for(
    items: Sequence[Any], settings: SearchSettings, jobs: int | None
) -> tuple[int, SearchSettings]:
    """How many workers to use, and the settings for each."""
    cores = jobs or usable_cores()
    workers = min(workers_that_fit(cores, settings), len(items))
    return workers, divide_resources(settings, workers, cores)


def prepare_all(
    prepare: Callable[[Any, Send], Prepared],
    lost: Callable[[Any, WorkerDiedError], Prepared],
    items: Sequence[Any],
    workers: int,
) -> tuple[list[Prepared], int]:
    """What was prepared, in order, and the exit code."""
    found: list[Prepared] = []

    def take(ready: list[Prepared]) -> None:
        found.extend(ready)
        status.advance(len(ready))

    with StatusLine(lambda: len(items)) as status:
        code = run_jobs(prepare, lost, items, workers, take, status.tick)
    return found, code


def tell_saved(puzzles: int, path: str, source: Source) -> None:
    parts = [counted(puzzles, "puzzle"), f"saved as {path}" if puzzles else "nothing was saved"]
    if source.skipped:
        parts.insert(1, skipped_files(source))
    tell("; ".join(parts))
