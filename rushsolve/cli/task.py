"""What a command does with each of its puzzles. A task is sent to the workers as it is."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple

from rushsolve.cli import exits, supervision
from rushsolve.cli.output import OutputCapture, can_open
from rushsolve.cli.records import COMMON_KEYS, LAST_KEYS, Record, as_csv, as_json, csv_row
from rushsolve.drawing.text import printable
from rushsolve.engine.budget import LimitReachedError
from rushsolve.engine.outcome import Interrupted
from rushsolve.engine.settings import SearchSettings
from rushsolve.errors import (
    ARGUMENT,
    NO_MEMORY,
    PuzzleError,
    PythonFileError,
    RushsolveError,
    WorkerDiedError,
    place,
)
from rushsolve.inputs import is_from_picture
from rushsolve.notes import Note, assumed, code_of
from rushsolve.parallel.stages import Send, Stages, finished
from rushsolve.puzzle import Puzzle
from rushsolve.solving import check_metric

# Exit codes of a worker that ran out of memory, or was ended from outside.
KILLED_EXIT_CODES = 0, -9, -15


class Printout(NamedTuple):
    """All that is printed for one puzzle."""

    text: str
    status: str
    code: int
    remarks: list[str]  # For standard error.
    notes: list[str]  # The notes that the text has no place for.
    stopped_at: str | None = None  # Where Ctrl-C found a user's code.
    unopened: str | None = None  # The error, if this says only that an input could not be opened.


class Finding(NamedTuple):
    record: Record
    code: int
    puzzle: Puzzle[Any] | None = None  # None if the record is that of an error.


def grid_if_picture(puzzle: Puzzle[Any]) -> str:
    """What was read from a picture, for the user to check."""
    return puzzle.look.text(puzzle.rules.start) + "\n" if is_from_picture(puzzle) else ""


def _is_unopened(error: Exception, record: Record) -> bool:
    """Whether the error is that of a mistyped name, or of an input with nothing in it."""
    if isinstance(error, PythonFileError):
        return not can_open(error.path)
    if not isinstance(error, PuzzleError) or record["kind"]:
        return False
    if error.code == "empty":
        return True
    source = record["source"] or ARGUMENT
    return source == ARGUMENT or not (error.line or record["line"] or can_open(source))


class Task:
    """An *item* is an entry, or anything else that has a `source`, a `line` and a `puzzle()`."""

    keys: ClassVar[tuple[str, ...]] = ()
    later_keys: ClassVar[tuple[str, ...]] = ()  # Added after release 1.0, and so written last.
    noun = "puzzle"
    status_key: ClassVar[str] = "status"
    formats_with_notes: ClassVar[tuple[str, ...]] = ("text", "json", "csv")
    stopped_status: ClassVar[str] = "limit"  # For work that could not be finished.
    read_ahead: ClassVar[int | None] = None  # How many items, where they may be large.
    capture: OutputCapture | None = None  # Set where the only puzzle is to be presented at length.

    def __init__(self, format: str, settings: SearchSettings, metric: str = "moves") -> None:
        check_metric(metric)
        self.format, self.settings, self.metric = format, settings, metric
        self.blank = dict.fromkeys((*COMMON_KEYS, *self.keys, *LAST_KEYS, *self.later_keys))
        self._own_keys = (*self.keys, "notes", *self.later_keys)
        self._read_keys = attrgetter(*self._own_keys)

    def facts(self, puzzle: Puzzle[Any], item: Any, send: Send) -> Record:
        """The command's own keys, and `notes` if there are more than the puzzle's."""
        raise NotImplementedError

    def facts_in_stages(self, puzzle: Puzzle[Any], item: Any, send: Send) -> Stages[Record]:
        """The last stage also renders the record, with no other item in between."""
        yield
        return self.facts(puzzle, item, send)

    def facts_of(self, puzzle: Puzzle[Any], result: Any) -> Record:
        """A result of the Python API has the keys as attributes."""
        return dict(zip(self._own_keys, self._read_keys(result), strict=True))

    def facts_at_interrupt(self, puzzle: Puzzle[Any], result: Any) -> Record | None:
        """For a command that has something to tell at Ctrl-C."""
        return None

    def sentence(self, record: Record) -> str:
        """A good record in one line of text."""
        raise NotImplementedError

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        """Print a good record at length."""
        raise NotImplementedError

    def header(self) -> str:
        return csv_row([*self.blank, "assumed"]) if self.format == "csv" else ""

    def __call__(self, item: Any, send: Send) -> Stages[Printout]:
        return self.printout_or_error((yield from self._examine(item, send)))

    def printout_or_error(self, finding: Finding) -> Printout:
        try:
            return self.printout(finding)
        except (RushsolveError, LimitReachedError) as error:  # Drawing calls a model's code too.
            return self.printout(self._failed(finding.record, error))

    def examine(self, item: Any, send: Send) -> Finding:
        return finished(self._examine(item, send))

    def examine_in_worker(self, item: Any, send: Send) -> Finding:
        """Leaves out the puzzle, since one from a model can't be sent back."""
        return self.examine(item, send)._replace(puzzle=None)

    def _examine(self, item: Any, send: Send) -> Stages[Finding]:
        record = self.new_record(item)
        try:
            supervision.limit_calls(None)
            puzzle = item.puzzle()
            yield
            supervision.limit_calls(self.settings.seconds)
            record["kind"], record["notes"] = puzzle.kind, list(puzzle.notes)
            record["puzzle"] = puzzle.forms.line(puzzle.rules.start)
            record |= yield from self.facts_in_stages(puzzle, item, send)
        except Interrupted as interrupt:
            if facts := self.facts_at_interrupt(puzzle, interrupt.outcome):
                return Finding(record | facts, exits.INTERRUPTED, puzzle)
            lines = [note for note in interrupt.outcome.notes if code_of(note) == "line"]
            return self._interrupted(record, lines)
        except KeyboardInterrupt as interrupt:
            return self._interrupted(record, interrupt.args)
        except BrokenPipeError:  # Whoever reads the trace has had enough.
            raise
        except Exception as error:
            return self._failed(record, error)
        return Finding(record, self.exit_code(record), puzzle)

    def lost(self, item: Any, error: WorkerDiedError) -> Printout:
        return self.printout(self.failure(item, error))

    def failure(self, item: Any, error: WorkerDiedError) -> Finding:
        return self._failed(self.new_record(item), supervision.explain_death(error))

    def status(self, record: Record) -> str:
        return str(record[self.status_key])

    def exit_code(self, record: Record) -> int:
        return exits.BY_STATUS[self.status(record)]

    def printout(self, finding: Finding) -> Printout:
        record, code, _ = finding
        record["assumed"] = assumed(record["notes"])  # The last key, after any of an option's.
        notes = [] if self.format in self.formats_with_notes else record["notes"]
        text, remarks = self.render(finding), self.remarks(finding)
        stopped_at = self._stopped_at(record) if code == exits.INTERRUPTED else None
        error = record["error"]
        unopened = error if isinstance(error, Note) and error.values.get("unopened") else None
        return Printout(text, self.status(record), code, remarks, notes, stopped_at, unopened)

    def _stopped_at(self, record: Record) -> str | None:
        lines = (f"{self.where(record)}: {n}" for n in record["notes"] if code_of(n) == "line")
        return next(lines, record["error"])

    def render(self, finding: Finding) -> str:
        record, _, puzzle = finding
        if self.format == "json":
            return as_json(record)
        if self.format == "csv":
            return as_csv(record)
        if puzzle is None:
            return "" if self.capture else printable(record["error"]) + "\n"
        if self.capture:
            return self.capture.text_of(self.present, puzzle, record)
        notes = "".join(f"; {note}" for note in record["notes"])
        line = printable(f"{self.where(record)}: {self.sentence(record)}{notes}")
        return f"{line}\n{grid_if_picture(puzzle)}"

    def where(self, record: Record) -> str:
        return place(record["source"], record["line"])

    def remarks(self, finding: Finding) -> list[str]:
        is_in_the_text = self.format == "text" and not self.capture
        return [finding.record["error"]] if finding.puzzle is None and not is_in_the_text else []

    def new_record(self, item: Any) -> Record:
        return self.blank | {"source": item.source, "line": item.line, "notes": []}

    def _interrupted(self, record: Record, lines: Sequence[str]) -> Finding:
        """Ctrl-C leaves a record only if it can tell where a user's code was."""
        if not lines:
            raise KeyboardInterrupt
        finding = self._failed(record, LimitReachedError(f"interrupted; {lines[0]}"))
        return finding._replace(code=exits.INTERRUPTED)

    def _failed(self, record: Record, error: Exception) -> Finding:
        reason, line, code = str(error), record["line"], exits.LIMIT
        if isinstance(error, PuzzleError):
            record["kind"] = record["kind"] or error.kind
            reason, line, code = error.reason, error.line or line, exits.BAD_INPUT
        elif isinstance(error, PythonFileError) and error.path == record["source"]:
            reason, code = error.reason, exits.BAD_INPUT
        elif isinstance(error, RushsolveError):
            code = exits.BAD_INPUT
        elif isinstance(error, MemoryError):
            reason = NO_MEMORY
        elif isinstance(error, WorkerDiedError):
            code = exits.LIMIT if error.exit_code in KILLED_EXIT_CODES else exits.BUG
        elif not isinstance(error, LimitReachedError):
            reason, code = f"this is a bug in rushsolve: {error!r}", exits.BUG
        sentence = f"{place(record['source'], line)}: {reason}"
        unopened = _is_unopened(error, record)
        record["error"] = Note("error", sentence, reason=reason, line=line, unopened=unopened)
        if self.status_key in record:
            record[self.status_key] = "invalid" if code == exits.BAD_INPUT else self.stopped_status
        if "optimal" in record and code != exits.BAD_INPUT:
            record["optimal"] = False
        return Finding(record, code)
