"""What `verify` grades: puzzles, each with an answer that someone has handed in."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from rushsolve.answers.records import json_error, read_record, split_records, table_error
from rushsolve.cli.inputs import (
    Source,
    check_readable,
    file_text,
    is_typed,
    only,
    read_once,
    solution_text,
)
from rushsolve.cli.output import can_open
from rushsolve.cli.records import GRADES
from rushsolve.errors import ARGUMENT, OptionError, PuzzleError, place
from rushsolve.inputs import is_pipe_or_device, text_entries
from rushsolve.pack import is_pack_name
from rushsolve.parsing import Entry
from rushsolve.puzzle import Family, Puzzle
from rushsolve.reading.decoding import read_lines, source_of
from rushsolve.reading.options import ReadOptions
from rushsolve.reading.solution import useful_lines
from rushsolve.wording import counted

STDIN = source_of("-")
HIDDEN = ("desktop.ini", "thumbs.db")  # What Windows leaves in a directory.
MAX_PUZZLES = 100_000  # For each of several answers. A lone answer is bounded by its length.
NEEDS_A_LINE_EACH = (
    "there are several puzzles, so the solution needs a line for each, "
    "as `solve --format moves` writes them"
)


class AnswerSheet(NamedTuple):
    """An answer as it was handed in."""

    source: str
    text: str = ""
    error: str | None = None  # Why it could not be read.
    is_unopened: bool = False


class Submission(NamedTuple):
    source: str | None
    line: int | None
    item: Entry
    sheet: AnswerSheet
    puzzle_record: str = ""  # The JSON line that the puzzle came from, if not the answer's own.
    same_puzzle: bool = False  # Whether all the submissions are for this puzzle.

    def puzzle(self) -> Puzzle[Any]:
        return self.item.puzzle()


class Graded(Source):
    """Records that each hold a puzzle and its solution."""

    def __init__(self, name: str | None, options: ReadOptions, model: str | None) -> None:
        super().__init__(name, options)
        self.model = model
        self._begun: Iterator[Submission] | None = None  # A pipe whose first record has been read.

    def __iter__(self) -> Iterator[Submission]:
        return self._begun or self._read([])

    def record_keys(self) -> Iterator[str]:
        """The keys of all the records. Of a pipe, only the first record can be read in advance."""
        headings: list[str] = []
        rest = self._read(headings)
        first = list(islice(rest, 1))
        if self.is_stream:
            self._begun, rest = chain(first, rest), iter(())
        yield from headings
        yield from _keys_of(each.sheet.text for each in chain(first, rest))

    def _read(self, headings: list[str]) -> Iterator[Submission]:
        (name,) = self.names
        if is_pack_name(name):
            raise OptionError(f"no solution was given; type one after {name}, or name a file")
        source = _source_of(name)
        lines = name.splitlines() if is_typed(name) else read_lines(name, self.options.encoding)
        empty = True
        try:
            for line, text in split_records(lines, headings):
                empty = False
                read = partial(_puzzle_in_record, source, line, text, self.options, self.model)
                yield Submission(source, line, Entry(source, line, read), AnswerSheet(source, text))
            if empty:
                raise PuzzleError("there is nothing to grade in it", code="empty")
        except PuzzleError as error:
            yield Submission(source, error.line, Entry(source, None, error), AnswerSheet(source))


def _puzzle_in_record(
    source: str, line: int, text: str, options: ReadOptions, model: str | None
) -> Puzzle[Any]:
    record = read_record(text) or {}
    if not {"puzzle", "solution"} <= record.keys():
        raise PuzzleError(
            json_error(text)
            or 'this line is not a JSON object with "puzzle" and "solution", or a row under '
            "such a header; to grade one puzzle, give its solution as a second argument"
        )
    try:
        if record.get("kind") == Family().kind:  # No family of ours can read it.
            puzzle = _read_by_model(model, source, str(record["puzzle"]))
        else:
            puzzle = only(text_entries(text, options, source), "a record").puzzle()
    except PuzzleError as error:
        error.line = line
        raise
    puzzle.line = line
    return puzzle


def _read_by_model(model: str | None, source: str, text: str) -> Puzzle[Any]:
    from rushsolve.custom.model_file import read_entries

    if model is None:
        raise PuzzleError(
            "this record is for a puzzle from a model, and doesn't hold its rules; "
            "add --model FILE.py"
        )
    puzzle = only(read_entries(model, source, text), "a record").puzzle()
    if puzzle.forms.line(puzzle.rules.start) != text:
        raise PuzzleError(
            "the model reads this record as a different puzzle; "
            "name the puzzle's own file as INPUT, before the solutions"
        )
    return puzzle


class Paired(Source):
    """Answers to one puzzle, or to several. With several, each answer has a line for each."""

    def __init__(self, puzzles: Source, solutions: list[str]) -> None:
        super().__init__(puzzles.names, puzzles.options)
        self.puzzles, self.solutions, self.skipped = puzzles, solutions, puzzles.skipped
        self.is_class = len(solutions) > 1 or os.path.isdir(solutions[0])
        if solutions[1:] and all(is_typed(name) and len(name.split()) == 1 for name in solutions):
            raise OptionError(
                f"{solutions[0]} and the words after it are not files; put typed moves in quotes"
            )
        # A pipe can be read only once. And a lone answer that can't be read is a usage error.
        self.read = {
            name: solution_text(name, self.names[0])
            for name in solutions
            if not self.is_class or name == "-" or is_typed(name) or is_pipe_or_device(name)
        }

    def __iter__(self) -> Iterator[Submission]:
        items = self._items()
        records = _json_lines(self.names[0], max(item.line or 0 for item in items))
        if self.is_class:
            items = [read_once(item) for item in items]
            if len(items) == 1:
                check_readable(items[0])  # A bad puzzle is reported once, not for each answer.
        for sheet in self._sheets():
            for item, part in self._pairs(items, sheet):
                record = records.get(item.line, "")
                yield Submission(item.source, item.line, item, part, record, len(items) == 1)

    def record_keys(self) -> Iterator[str]:
        """The keys of all the records, among the answers and among the puzzles."""
        for sheet in self._sheets():
            parts = _records_in(sheet, headings := list[str]())
            yield from headings
            yield from _keys_of(part.text for part in parts or [sheet])
        yield from _keys_of(_json_lines(self.names[0], MAX_PUZZLES).values())

    def _items(self) -> list[Entry]:
        """All the puzzles are held at once, so reading stops as soon as there are too many."""
        if not self.is_class:
            (text,) = self.read.values()
            limit = text.count("\n") + text.count("{") + 1  # It has a line or a record for each.
            return list(islice(self.puzzles, limit + 1))
        items = list(islice(self.puzzles, MAX_PUZZLES + 1))
        if len(items) > MAX_PUZZLES:
            raise OptionError(
                f"there are over {MAX_PUZZLES:,} puzzles for each answer; "
                "for so many, use a file of records that each hold a puzzle and its solution"
            )
        return items

    def _pairs(self, items: list[Entry], sheet: AnswerSheet) -> list[tuple[Entry, AnswerSheet]]:
        parts = _records_in(sheet)
        if len(items) == 1:
            return [(items[0], part) for part in parts or [sheet]]
        lines = [part.text for part in parts] if len(parts) == len(items) else _lines(sheet, items)
        if not sheet.error and len(lines) != len(items):
            reason = table_error(sheet.text) or (
                f"{NEEDS_A_LINE_EACH}; it has {counted(len(lines), 'line')}"
            )
            if parts and "puzzle" in (read_record(parts[0].text) or ()):
                name = sheet.source if os.path.isfile(sheet.source) else "-"
                reason = (
                    "the answers don't pair up with the puzzles, but they hold their own puzzles; "
                    f"to grade them, run `rushsolve verify {name}` alone"
                )
            if not self.is_class:
                raise OptionError(reason)
            sheet = sheet._replace(error=reason)
        if sheet.error:
            return [(item, sheet) for item in items]
        return [(item, sheet._replace(text=line)) for item, line in zip(items, lines, strict=False)]

    def _sheets(self) -> Iterator[AnswerSheet]:
        for name in self.solutions:
            if name in self.read:
                yield AnswerSheet(_source_of(name), self.read[name])
            elif not os.path.isdir(name):
                yield _sheet_in(name)
            elif paths := list(_files_under(name, _own_files(self.names[0]))):
                yield from (each for each in map(_sheet_in, paths) if not GRADES.match(each.text))
            else:
                yield AnswerSheet(name, error="the directory holds no files", is_unopened=True)


def _keys_of(records: Iterable[str]) -> Iterator[str]:
    return (key for text in records for key in read_record(text) or ())


def _lines(sheet: AnswerSheet, items: list[Entry]) -> list[str]:
    """An empty line stands for a missing answer, unless there are enough lines without it."""
    lines = sheet.text.split("\n")
    plain = [line for line in lines if useful_lines(line) or not line.strip()]
    filled = [line for line in plain if line.strip()]
    if len(filled) == len(items):
        return filled
    for each in plain, lines:
        if len(each) >= len(items) and not any(each[len(items) :]):
            return each[: len(items)]
    return filled


def _source_of(name: str) -> str:
    return STDIN if name == "-" else ARGUMENT if is_typed(name) else name


def _sheet_in(path: str) -> AnswerSheet:
    try:
        return AnswerSheet(path, file_text(path))
    except PuzzleError as error:
        return AnswerSheet(path, error=error.reason, is_unopened=not can_open(path))


def _records_in(sheet: AnswerSheet, headings: list[str] | None = None) -> list[AnswerSheet]:
    """A sheet for each record, if the first is one with a solution."""
    parts: list[AnswerSheet] = []
    try:
        for line, text in split_records(sheet.text.split("\n"), headings):
            if not (parts or "solution" in (read_record(text) or ())):
                return []
            parts.append(AnswerSheet(place(sheet.source, line), text))
    except PuzzleError as error:
        return parts and [*parts, AnswerSheet(place(sheet.source, error.line), error=error.reason)]
    return [sheet._replace(text=parts[0].text)] if len(parts) == 1 else parts


def _json_lines(name: str, last: int) -> dict[int | None, str]:
    """The lines of a file of records, by number. Their own keys are handed on as `extra`."""
    with suppress(PuzzleError):
        if os.path.isfile(name) and "".join(islice(read_lines(name), 1)).startswith("{"):
            return dict(enumerate(islice(read_lines(name), last), 1))
    return {}


def _own_files(puzzle_file: str) -> list[os.stat_result]:
    """The puzzle and the run's output may lie among the answers."""
    found = []
    with suppress(OSError, ValueError):
        found.append(os.stat(puzzle_file))
    with suppress(OSError, ValueError):
        found.append(os.fstat(sys.stdout.fileno()))
    return found


def _files_under(folder: str, other_than: list[os.stat_result]) -> Iterator[str]:
    """Files of any name, since a student whose file can't be read must still get a row."""
    unlisted: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=unlisted.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        links = [name for name in folders if os.path.islink(os.path.join(parent, name))]
        for name in sorted(names + links):
            path = os.path.join(parent, name)
            own = os.path.exists(path) and any(
                os.path.samestat(os.stat(path), other) for other in other_than
            )
            is_hidden = name.startswith(".") or name.lower() in HIDDEN
            if not (is_hidden or own or is_pipe_or_device(path)):
                yield path
    yield from (error.filename for error in unlisted)
