"""What a command does with each of its puzzles. A task is sent to the workers as it is."""

from operator import attrgetter
from typing import Any, ClassVar, NamedTuple

from rushsolve.cli import exits
from rushsolve.cli.records import COMMON_KEYS, LAST_KEYS, Record, as_csv, as_json, csv_row
from rushsolve.drawing.text import printable
from rushsolve.engine.budget import Watcher
from rushsolve.engine.outcome import Interrupted
from rushsolve.engine.settings import Settings
from rushsolve.errors import NO_MEMORY, PuzzleError, RushsolveError, place
from rushsolve.inputs import is_picture
from rushsolve.parallel.stages import Stages, finished
from rushsolve.puzzle import Puzzle
from rushsolve.reading.writing import as_grid

NO_BUG = (0, -9, -15)  # Exit codes of a worker that ran out of memory, or was ended from outside.


class Answer(NamedTuple):
    text: str
    status: str
    code: int
    remarks: list[str]
    """For standard error."""
    notes: list[str]
    """Those that the text has no place for."""


class Finding(NamedTuple):
    record: Record
    code: int
    puzzle: Puzzle[Any] | None = None


def grid_if_picture(puzzle: Puzzle[Any]) -> str:
    """What was read, for the user to check."""
    return as_grid(puzzle.rows(puzzle.start)) + "\n" if is_picture(puzzle.source) else ""


class Task:
    """An *item* is an entry, or anything else that has its `source`, `line` and `puzzle()`."""

    keys: ClassVar[tuple[str, ...]] = ()
    later_keys: ClassVar[tuple[str, ...]] = ()
    """Those that came after release 1.0, and so stand last."""
    noun = "puzzle"
    status_key: ClassVar[str] = "status"
    formats_with_notes: ClassVar[tuple[str, ...]] = ("text", "json", "csv")
    gave_up: ClassVar[str] = "limit"  # The status where a worker died.
    read_ahead: ClassVar[int | None] = None  # Items, where they may be large.

    def __init__(self, format: str, settings: Settings) -> None:
        self.format = format
        self.settings = settings
        self.blank = dict.fromkeys((*COMMON_KEYS, *self.keys, *LAST_KEYS, *self.later_keys))
        self._own_keys = (*self.keys, "notes", *self.later_keys)
        self._read_keys = attrgetter(*self._own_keys)

    def facts(self, puzzle: Puzzle[Any], item: Any, watcher: Watcher | None) -> Record:
        """The command's own keys, and `notes` if there are more than the puzzle's."""
        raise NotImplementedError

    def facts_in_stages(
        self, puzzle: Puzzle[Any], item: Any, watcher: Watcher | None
    ) -> Stages[Record]:
        """The answer is written in the last stage, with no other item between."""
        yield
        return self.facts(puzzle, item, watcher)

    def facts_of(self, result: Any) -> Record:
        """A result of the Python API has the keys as attributes."""
        return dict(zip(self._own_keys, self._read_keys(result), strict=True))

    def sentence(self, record: Record) -> str:
        """A good record in a line of text."""
        raise NotImplementedError

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        """Print a good record at length, where it is the only one."""
        raise NotImplementedError

    def header(self) -> str:
        return csv_row(self.blank) if self.format == "csv" else ""

    def __call__(self, item: Any, watcher: Watcher | None) -> Stages[Answer]:
        return self.answer((yield from self._examine(item, watcher)))

    def examine(self, item: Any, watcher: Watcher | None) -> Finding:
        return finished(self._examine(item, watcher))

    def _examine(self, item: Any, watcher: Watcher | None) -> Stages[Finding]:
        record = self.new_record(item)
        try:
            puzzle = item.puzzle()
            yield
            record["kind"], record["notes"] = puzzle.kind, list(puzzle.notes)
            record["puzzle"] = puzzle.write_line(puzzle.start)
            record |= yield from self.facts_in_stages(puzzle, item, watcher)
        except Interrupted as interrupt:
            record |= self.so_far(puzzle, interrupt.outcome)
            return Finding(record, exits.INTERRUPTED, puzzle)
        except PuzzleError as error:
            record["kind"] = record["kind"] or error.kind
            return self._failed(record, error.reason, error.line, exits.BAD_INPUT)
        except RushsolveError as error:
            return self._failed(record, str(error), None, exits.BAD_INPUT)
        except MemoryError:
            return self._failed(record, NO_MEMORY, None, exits.LIMIT)
        except Exception as error:
            return self._failed(record, f"this is a bug of ours: {error!r}", None, exits.BUG)
        return Finding(record, self.exit_code(record), puzzle)

    def so_far(self, puzzle: Puzzle[Any], result: Any) -> Record:
        """The facts at Ctrl-C, for a command that has some to give."""
        raise KeyboardInterrupt

    def lost(self, item: Any, exit_code: int) -> Answer:
        return self.answer(self.failure(item, exit_code))

    def failure(self, item: Any, exit_code: int) -> Finding:
        how = f"by signal {-exit_code}" if exit_code < 0 else f"with code {exit_code}"
        code = exits.LIMIT if exit_code in NO_BUG else exits.BUG
        return self._failed(self.new_record(item), f"its worker ended {how}", None, code)

    def status(self, record: Record) -> str:
        return str(record[self.status_key])

    def exit_code(self, record: Record) -> int:
        return exits.BY_STATUS[self.status(record)]

    def answer(self, finding: Finding) -> Answer:
        record = finding.record
        notes = [] if self.format in self.formats_with_notes else record["notes"]
        return Answer(
            self.render(finding), self.status(record), finding.code, self.remarks(finding), notes
        )

    def render(self, finding: Finding) -> str:
        record = finding.record
        if self.format == "json":
            return as_json(record)
        if self.format == "csv":
            return as_csv(record)
        if finding.puzzle is None:
            return printable(record["error"]) + "\n"
        notes = "".join(f"; {note}" for note in record["notes"])
        line = printable(f"{self.where(record)}: {self.sentence(record)}{notes}")
        return f"{line}\n{grid_if_picture(finding.puzzle)}"

    def where(self, record: Record) -> str:
        return place(record["source"], record["line"])

    def remarks(self, finding: Finding) -> list[str]:
        return [finding.record["error"]] if finding.puzzle is None and self.format != "text" else []

    def new_record(self, item: Any) -> Record:
        return self.blank | {"source": item.source, "line": item.line, "notes": []}

    def _failed(self, record: Record, reason: str, line: int | None, code: int) -> Finding:
        where = f"{place(record['source'], line or record['line'])}: "
        record["error"] = where + reason.removeprefix(where)  # A model's fault names its file.
        if self.status_key in record:
            record[self.status_key] = "invalid" if code == exits.BAD_INPUT else self.gave_up
        if "optimal" in record and code != exits.BAD_INPUT:
            record["optimal"] = False
        return Finding(record, code)
