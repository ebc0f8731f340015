"""`show --save FILE.pdf`: solves the puzzles on all cores, and prints them as a booklet."""

import os
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from rushsolve.cli import exits
from rushsolve.cli.inputs import Item, Source
from rushsolve.cli.output import complain, tell
from rushsolve.cli.progress import StatusLine
from rushsolve.cli.records import Record
from rushsolve.cli.solve_task import Solve, verdict
from rushsolve.cli.task import Finding
from rushsolve.drawing.exercise import Design, Exercise, Guide
from rushsolve.drawing.pictures import check_booklet, save_booklet
from rushsolve.engine.budget import Watcher
from rushsolve.engine.settings import Settings
from rushsolve.engine.shares import affordable, share_out, usable_cores
from rushsolve.exercises import all_of, exercise_of
from rushsolve.parallel.pool import Pool
from rushsolve.puzzle import Puzzle
from rushsolve.solving import Result
from rushsolve.wording import counted


class Prepared(NamedTuple):
    exercise: Exercise
    code: int
    fault: str
    """What the user should know before handing it out."""
    notes: list[str]


class Prepare(Solve):
    def facts_with_words(self, puzzle: Puzzle[Any], result: Result) -> Record:
        return super().facts_with_words(puzzle, result) | {"exercise": exercise_of(puzzle, result)}

    def so_far(self, puzzle: Puzzle[Any], result: Any) -> Record:
        raise KeyboardInterrupt  # Half a booklet is of no use.

    def prepare(self, item: Item, watcher: Watcher | None) -> Prepared:
        return self._prepared(self.examine(item, watcher))

    def give_up(self, item: Item, exit_code: int) -> Prepared:
        return self._prepared(self.failure(item, exit_code))

    def _prepared(self, finding: Finding) -> Prepared:
        record = finding.record
        if finding.puzzle is None:
            folder = os.path.join(os.path.dirname(record["source"] or ""), "")
            guide = Guide("Not a puzzle" if finding.code == exits.BAD_INPUT else "Left out")
            exercise = Exercise(guide, None, record["error"].removeprefix(folder))
            return Prepared(exercise, finding.code, record["error"], [])
        fault = "" if record["optimal"] else f"{self.where(record)}: {verdict(record)}"
        return Prepared(record["exercise"], finding.code, fault, record["notes"])


def make_booklet(
    source: Source, path: str, design: Design, settings: Settings, jobs: int | None
) -> int:
    check_booklet(path, design)
    found = list(_prepare_all(all_of(source), settings, jobs or usable_cores()))
    for number, each in enumerate(found, 1):
        if each.fault:
            complain(f"number {number}, {each.fault}")
    for note, count in Counter(note for each in found for note in each.notes).items():
        tell(f"Note on {counted(count, 'puzzle')}: {note}")
    puzzles = sum(each.exercise.scene is not None for each in found)
    if puzzles:
        for note in save_booklet([each.exercise for each in found], path, design):
            tell(f"Note: {note}")
    parts = [counted(puzzles, "puzzle"), f"saved as {path}" if puzzles else "nothing was saved"]
    if source.skipped:
        parts.insert(1, f"{counted(len(source.skipped), 'other file')} skipped")
    tell("; ".join(parts))
    return exits.worst(each.code for each in found)


def _prepare_all(items: list[Item], settings: Settings, cores: int) -> Iterator[Prepared]:
    jobs = min(affordable(cores, settings), len(items))
    task = Prepare("text", share_out(settings, jobs, cores), "moves")
    with StatusLine(lambda: len(items)) as status, Pool(task.prepare, task.give_up, jobs) as pool:
        alone = ([task.prepare(item, status.tick)] for item in items)
        for ready in pool.map(iter(items)) if jobs > 1 else alone:
            yield from ready
            status.done += len(ready)
            status.tick()
