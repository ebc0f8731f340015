"""`show --save FILE.pdf`: solves the puzzles on all cores, and prints them as a booklet."""

import os
from collections import Counter
from typing import Any, NamedTuple

from rushsolve.cli import exits
from rushsolve.cli.batch import print_notes
from rushsolve.cli.collection import prepare_all, tell_saved, workers_for
from rushsolve.cli.inputs import Source
from rushsolve.cli.output import complain, tell
from rushsolve.cli.records import Record
from rushsolve.cli.solve_task import Solve, verdict
from rushsolve.cli.task import Finding
from rushsolve.drawing.exercise import BookletOptions, Exercise, Guide
from rushsolve.drawing.pictures import check_booklet, save_booklet
from rushsolve.engine.settings import SearchSettings
from rushsolve.errors import WorkerDiedError, place
from rushsolve.exercises import exercise_of, list_for_booklet
from rushsolve.parallel.stages import Send
from rushsolve.parsing import Entry
from rushsolve.puzzle import Puzzle
from rushsolve.solving import Result


class PreparedExercise(NamedTuple):
    exercise: Exercise
    code: int
    warning: str  # What the user should know before handing the booklet out.
    notes: list[str]


class BookletTask(Solve):
    def facts_of(self, puzzle: Puzzle[Any], result: Result) -> Record:
        return super().facts_of(puzzle, result) | {"exercise": exercise_of(puzzle, result)}

    def facts_at_interrupt(self, puzzle: Puzzle[Any], result: Any) -> Record:
        return {}  # Half a booklet is of no use.

    def prepare(self, item: Entry, send: Send) -> PreparedExercise:
        return self._prepared(self.examine(item, send))

    def lost_exercise(self, item: Entry, error: WorkerDiedError) -> PreparedExercise:
        return self._prepared(self.failure(item, error))

    def _prepared(self, finding: Finding) -> PreparedExercise:
        record = finding.record
        if finding.puzzle is None:
            file, error = os.path.basename(record["source"] or ""), record["error"].values
            guide = Guide("Not a puzzle" if finding.code == exits.BAD_INPUT else "Left out")
            exercise = Exercise(guide, None, f"{place(file, error['line'])}: {error['reason']}")
            return PreparedExercise(exercise, finding.code, record["error"], [])
        warning = "" if record["optimal"] else f"{self.where(record)}: {verdict(record)}"
        return PreparedExercise(record["exercise"], finding.code, warning, record["notes"])


def make_booklet(
    source: Source, path: str, design: BookletOptions, settings: SearchSettings, jobs: int | None
) -> int:
    check_booklet(path, design)
    items = list_for_booklet(source)
    workers, settings = workers_for(items, settings, jobs)
    task = BookletTask("text", settings, "moves")
    found, code = prepare_all(task.prepare, task.lost_exercise, items, workers)
    if code == exits.INTERRUPTED:
        return code
    for number, each in enumerate(found, 1):
        if each.warning:
            complain(f"puzzle {number}, {each.warning}")
    print_notes(Counter(note for each in found for note in each.notes))
    puzzles = sum(each.exercise.scene is not None for each in found)
    if puzzles:
        for note in save_booklet([each.exercise for each in found], path, design):
            tell(f"Note: {note}")
    tell_saved(puzzles, path, source)
    return code
