"""`show --save FILE.html`: prepares the puzzles on all cores, and saves them as a page to play."""

from collections import Counter
from typing import Any

from rushsolve.cli import exits
from rushsolve.cli.batch import print_notes
from rushsolve.cli.collection import prepare_all, tell_saved, workers_for
from rushsolve.cli.inputs import Source
from rushsolve.cli.output import complain
from rushsolve.cli.records import Record
from rushsolve.cli.task import Task
from rushsolve.engine.settings import SearchSettings
from rushsolve.page.document import check_page, save_puzzles
from rushsolve.page.puzzles import list_for_page, page_puzzle
from rushsolve.parallel.stages import Send
from rushsolve.parsing import Entry
from rushsolve.puzzle import Puzzle


class PageTask(Task):
    keys = ("status", "page")

    def facts(self, puzzle: Puzzle[Any], item: Entry, send: Send) -> Record:
        page = page_puzzle(puzzle, self.settings, title=item.name, watcher=send)
        return {"status": page.status, "page": page}


def make_page(
    source: Source,
    path: str,
    theme: str | None,
    title: str,
    settings: SearchSettings,
    jobs: int | None,
) -> int:
    check_page(path, theme)
    items = list_for_page(source)
    workers, settings = workers_for(items, settings, jobs)
    task = PageTask("text", settings)
    findings, code = prepare_all(task.examine_in_worker, task.failure, items, workers)
    if code == exits.INTERRUPTED:
        return code
    found = [finding.record for finding in findings]
    for record in found:
        if record["error"]:
            complain(f"{record['error']}; it is left out")
        elif record["page"].warning:
            complain(f"{task.where(record)}: {record['page'].warning}")
    print_notes(Counter(note for record in found for note in record["notes"]))
    puzzles = [record["page"] for record in found if not record["error"]]
    if puzzles:
        save_puzzles(puzzles, path, theme, title)
    tell_saved(len(puzzles), path, source)
    return code
