"""Runs a task on a cluster, whose workers can see neither our files nor our terminal."""

from collections import Counter
from functools import partial
from itertools import chain
from typing import Any

from rushsolve.cli import supervision
from rushsolve.cli.batch import emit, peek, print_notes, run_jobs, run_many, skipped_files
from rushsolve.cli.inputs import ModelSource, Source
from rushsolve.cli.output import OutputCapture, tell, write_with_results
from rushsolve.cli.task import Finding, Printout, Task
from rushsolve.custom.sending import SentFile, file_behind
from rushsolve.parallel.cluster import Cluster
from rushsolve.parallel.stages import Send, finished
from rushsolve.parsing import Entry


def run_task_on(cluster: Cluster, task: Task, source: Source) -> int:
    has_model = isinstance(source, ModelSource)
    paths = [file_behind(task.settings.scorer), file_behind(task.settings.tuning.heuristic)]
    paths += [source.path] if isinstance(source, ModelSource) else []
    files = [SentFile(path) for path in paths if path]
    supervision.supervise_cluster(cluster)

    firsts, items, ended = peek(source, 1)
    entries = (each if has_model else _with_picture_read(each) for each in chain(firsts, items))
    write_with_results(task.header())
    if not (ended and len(firsts) == 1):
        job, sent = (
            partial(_answer, files, task),
            map(partial(_printout_if_unreadable, task), entries),
        )
        return run_many(task, source, sent, 1, None, job, cluster)
    code = _run_one(cluster, files, task, next(entries))
    if source.skipped:
        tell(skipped_files(source))
    return code


def _with_picture_read(entry: Entry) -> Entry:
    """The entry of a picture holds only the name of its file."""
    try:
        return entry._replace(content=entry.content()) if callable(entry.content) else entry
    except Exception as error:
        return entry._replace(content=error)


def _printout_if_unreadable(task: Task, entry: Entry) -> Entry | Printout:
    """What is done about a file that can't be read depends on our disk, so it is decided here."""
    return finished(task(entry, _ignore)) if isinstance(entry.content, Exception) else entry


def _answer(files: list[SentFile], task: Task, item: Entry | Printout, send: Send) -> Any:
    """The files were installed when this job was unpickled."""
    return item if isinstance(item, Printout) else task(item, send)


def _run_one(cluster: Cluster, files: list[SentFile], task: Task, entry: Entry) -> int:
    """The worker only searches. The solution is drawn here, to suit our terminal."""

    def take(findings: list[Finding]) -> None:
        for finding in findings:
            printout = supervision.run_supervised(_draw, task, entry, finding)
            emit([printout])
            print_notes(Counter(printout.notes))

    task.capture = OutputCapture() if task.format == "text" else None
    job = partial(_search, files, task)
    executor = None if isinstance(entry.content, Exception) else cluster
    return run_jobs(job, task.failure, [entry], 1, take, _ignore, executor=executor)


def _search(files: list[SentFile], task: Task, entry: Entry, send: Send) -> Finding:
    return task.examine_in_worker(entry, send)


def _draw(task: Task, entry: Entry, finding: Finding) -> Printout:
    is_error = finding.record["error"] is not None
    return task.printout_or_error(finding if is_error else finding._replace(puzzle=entry.puzzle()))


def _ignore(message: object) -> None:
    pass
