"""Runs a task over its input: at length for one puzzle, streamed and on all cores for many."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, islice
from time import perf_counter
from typing import Any

from rushsolve.cli import exits
from rushsolve.cli.inputs import Source, stdin_is_terminal
from rushsolve.cli.output import complain, tell, write, write_each
from rushsolve.cli.progress import StatusLine
from rushsolve.cli.task import Answer, Finding, Task
from rushsolve.engine.shares import affordable, share_out, usable_cores
from rushsolve.parallel.stages import finished
from rushsolve.wording import counted, duration

PATIENCE = 0.3  # Seconds to wait on a pipe, to learn whether its first puzzle is the only one.
MOST_NOTES = 1000  # Different ones. Memory must not grow with the input.
OTHER_NOTES = "there are further notes, which --json shows"
CUT_SHORT = exits.INTERRUPTED, "limit"  # An answer that says no more than its absence would.


def run_task(task: Task, source: Source, jobs: int | None) -> int:
    items = iter(source)
    jobs = affordable(jobs or usable_cores(), task.settings) if source.can_share else 1
    if source.is_stream and not ("-" in source.names and stdin_is_terminal()):
        firsts, items, ended = _peek_at_stream(items)
    else:
        firsts = list(islice(items, jobs + 1))
        ended = len(firsts) <= jobs
    write(task.header())
    if ended and len(firsts) == 1:
        code = run_one(task, firsts[0], jobs)
        if source.skipped:
            tell(_skipped(source))
        return code
    return _run_many(task, source, chain(firsts, items), len(firsts) if ended else jobs, jobs)


def run_one(task: Task, item: Any, cores: int = 1) -> int:
    finding = examine_alone(task, item, cores)
    if task.format != "text":
        answer = task.answer(finding)
        emit([answer])
        _print_notes(Counter(answer.notes))
    elif finding.puzzle is None:
        complain(finding.record["error"])
    else:
        task.present(finding.puzzle, finding.record)
    return finding.code


def examine_alone(task: Task, item: Any, cores: int) -> Finding:
    task.settings = share_out(task.settings, 1, cores)
    with StatusLine() as status:
        return task.examine(item, status.searching)


def _peek_at_stream(items: Iterator[Any]) -> tuple[list[Any], Iterator[Any], bool]:
    """The first item, the others, and whether it has turned out that there are none."""
    from rushsolve.parallel.feed import Feed

    firsts = [next(items)]
    second = Feed(islice(items, 1))
    second.thread.join(PATIENCE)  # With the thread gone, the workers can be forked.
    return firsts, chain(second, items), second.ended


def _run_many(task: Task, source: Source, items: Iterator[Any], jobs: int, cores: int) -> int:
    task.settings = share_out(task.settings, jobs, cores)
    statuses: Counter[str] = Counter()
    notes: Counter[str] = Counter()
    codes: set[int] = set()
    began = perf_counter()

    def take(answers: list[Answer]) -> None:
        codes.update(answer.code for answer in answers)
        while answers and (answers[-1].code, answers[-1].status) == CUT_SHORT:
            answers.pop()
        emit(answers)
        statuses.update(answer.status for answer in answers)
        for note in (note for answer in answers for note in answer.notes):
            notes[note if note in notes or len(notes) < MOST_NOTES else OTHER_NOTES] += 1
        status.done += len(answers)

    with StatusLine(None if source.is_stream else source.count) as status, ExitStack() as stack:
        pool = None
        if jobs > 1:
            from rushsolve.parallel.pool import Pool

            pool = stack.enter_context(Pool(task, task.lost, jobs))
        try:
            alone = ([finished(task(item, status.tick))] for item in items)
            for answers in pool.map(items, task.read_ahead) if pool else alone:
                take(answers)
                if exits.INTERRUPTED in codes:
                    break
                status.tick()
        except KeyboardInterrupt:
            codes.add(exits.INTERRUPTED)
            take(pool.last_answers(status.done) if pool else [])

    _print_notes(notes)
    counts = ", ".join(f"{count:,} {name}" for name, count in statuses.items())
    summary = f"{counted(statuses.total(), task.noun)} in {duration(perf_counter() - began)}"
    parts = [f"{summary}: {counts}" if counts else summary]
    if source.skipped:
        parts.append(_skipped(source))
    if exits.INTERRUPTED in codes:
        parts.append("interrupted")
    tell("; ".join(parts))
    return exits.worst(codes)


def emit(answers: list[Answer]) -> None:
    write_each(answer.text for answer in answers)
    for answer in answers:
        for remark in answer.remarks:
            complain(remark)


def _print_notes(notes: Counter[str]) -> None:
    for note, count in notes.items():
        tell(f"Note on {counted(count, 'puzzle')}: {note}")


def _skipped(source: Source) -> str:
    return f"{counted(len(source.skipped), 'other file')} skipped"
