"""Runs a task over its input: at length for one puzzle, streamed and on all cores for many."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from time import perf_counter
from typing import TYPE_CHECKING, Any, TextIO

from rushsolve.cli import exits, supervision
from rushsolve.cli.inputs import Source, stdin_is_terminal
from rushsolve.cli.output import (
    OutputCapture,
    complain,
    tell,
    would_replace_a_file,
    write_each,
    write_trace,
    write_with_results,
)
from rushsolve.cli.progress import StatusLine
from rushsolve.cli.task import Printout, Task
from rushsolve.engine.workers import divide_resources, usable_cores, workers_that_fit
from rushsolve.errors import WorkerDiedError
from rushsolve.parallel import start_batch
from rushsolve.parallel.stages import Job, Send
from rushsolve.wording import counted, duration

if TYPE_CHECKING:
    from concurrent.futures import Executor

PIPE_WAIT = 0.3  # Seconds to wait on a pipe, to learn whether its first puzzle is the only one.
MAX_NOTES = 1000  # Different ones. Memory must not grow with the input.
OTHER_NOTES = "there are more notes than can be listed here; use --json to see them all"
CUT_SHORT = exits.INTERRUPTED, "limit"  # An answer that says no more than its absence would.


def run_jobs(
    job: Job,
    lost: Callable[[Any, WorkerDiedError], Any],
    items: Iterable[Any],
    jobs: int,
    take: Callable[[list[Any]], object],
    watcher: Send,
    every_message: bool = False,
    read_ahead: int | None = None,
    executor: "Executor | None" = None,
) -> int:
    """Gives `take` the answers in order, as they come, and returns the worst of their `code`s.

    After Ctrl-C, the last answers tell what the searches under way had come to.
    """
    codes, count = set[int](), 0
    with start_batch(
        job, lost, jobs, executor or supervision.pool, watcher, every_message
    ) as batch:
        try:
            for answers in batch.answers(iter(items), read_ahead):
                codes.update(answer.code for answer in answers)
                take(list(answers))
                count += len(answers)
                if exits.INTERRUPTED in codes:
                    break
        except KeyboardInterrupt:
            codes.add(exits.INTERRUPTED)
            take(batch.last_answers(count))
    return exits.worst(codes)


def run_task(task: Task, source: Source, jobs: int | None, trace: TextIO | None = None) -> int:
    jobs = workers_that_fit(jobs or usable_cores(), task.settings)
    firsts, items, ended = peek(source, jobs)
    write_with_results(task.header())
    if not (ended and len(firsts) == 1):
        workers = min(len(firsts), jobs) if ended else jobs
        task.settings = divide_resources(task.settings, workers, jobs)
        return run_many(task, source, chain(firsts, items), workers, trace)
    code = run_one(task, firsts[0], jobs, trace)
    if source.skipped:
        tell(skipped_files(source))
    return code


def run_one(task: Task, item: Any, cores: int = 1, trace: TextIO | None = None) -> int:
    def take(answers: list[Printout]) -> None:
        emit(answers)
        print_notes(Counter(note for answer in answers for note in answer.notes))

    task.settings = divide_resources(task.settings, 1, cores)
    task.capture = OutputCapture() if task.format == "text" else None
    with StatusLine() as status:
        watcher = receiver(status.searching, trace)
        return run_jobs(task, task.lost, [item], 1, take, watcher, trace is not None)


def receiver(show_progress: Send, trace: TextIO | None) -> Send:
    """A task may be in another process, so it sends its trace, and its calls to print, to here."""

    def receive(message: Any) -> None:
        if isinstance(message, str):
            assert trace
            write_trace(trace, message)
        elif callable(message):
            message()
        else:
            show_progress(message)

    return receive


def peek(source: Source, jobs: int) -> tuple[list[Any], Iterator[Any], bool]:
    """Enough of the first items for all workers, the others, and whether there are none."""
    items = iter(source)
    if source.is_stream and not ("-" in source.names and stdin_is_terminal()):
        return _peek_at_stream(items)
    firsts = list(islice(items, jobs + 1))
    return firsts, items, len(firsts) <= jobs


def _peek_at_stream(items: Iterator[Any]) -> tuple[list[Any], Iterator[Any], bool]:
    """The first item, the others, and whether it has turned out that there are no others."""
    from rushsolve.parallel.feed import Feed

    firsts = [next(items)]
    second = Feed(islice(items, 1))
    second.thread.join(PIPE_WAIT)  # With the thread gone, the workers can be forked.
    return firsts, chain(second, items), second.ended


def run_many(
    task: Task,
    source: Source,
    items: Iterator[Any],
    jobs: int,
    trace: TextIO | None,
    job: Job | None = None,
    executor: "Executor | None" = None,
) -> int:
    statuses: Counter[str] = Counter()
    notes: Counter[str] = Counter()
    began = perf_counter()

    def take(answers: list[Printout]) -> None:
        stopped_at = None
        while answers and (answers[-1].code, answers[-1].status) == CUT_SHORT:
            stopped_at = answers.pop().stopped_at or stopped_at
        emit(answers)
        if stopped_at:
            complain(stopped_at)
        statuses.update(answer.status for answer in answers)
        for note in (note for answer in answers for note in answer.notes):
            notes[note if note in notes or len(notes) < MAX_NOTES else OTHER_NOTES] += 1
        status.advance(len(answers))

    with StatusLine(source.count if source.can_be_counted else None) as status:
        watcher, is_traced = receiver(status.tick, trace), trace is not None
        code = run_jobs(
            job or task, task.lost, items, jobs, take, watcher, is_traced, task.read_ahead, executor
        )

    print_notes(notes)
    counts = ", ".join(f"{count:,} {name}" for name, count in statuses.items())
    summary = f"{counted(statuses.total(), task.noun)} in {duration(perf_counter() - began)}"
    parts = [f"{summary}: {counts}" if counts else summary]
    if source.skipped:
        parts.append(skipped_files(source))
    if code == exits.INTERRUPTED:
        parts.append("interrupted")
    tell("; ".join(parts))
    return code


def emit(answers: list[Printout]) -> None:
    while answers and answers[0].unopened and would_replace_a_file():
        write_with_results(answers[0].text)
        complain(answers[0].unopened)
        answers = answers[1:]
    write_each(answer.text for answer in answers)
    for answer in answers:
        for remark in answer.remarks:
            complain(remark)


def print_notes(notes: Counter[str]) -> None:
    for note, count in notes.items():
        tell(f"Note on {counted(count, 'puzzle')}: {note}")


def skipped_files(source: Source) -> str:
    return f"{counted(len(source.skipped), 'other file')} skipped"
