"""Cuts a stream of lines into entries, each as soon as it is known to be complete."""

from collections.abc import Iterable, Iterator

from rushsolve.errors import PuzzleError
from rushsolve.reading.cells import delimiter_of, unquoted
from rushsolve.reading.context import TOO_LONG, Block, Context
from rushsolve.reading.entry import Entry
from rushsolve.reading.fields import read_fields, with_arrow_as_fields
from rushsolve.reading.format import Fit
from rushsolve.reading.limits import MAX_PUZZLE_TEXT
from rushsolve.reading.lines import (
    Line,
    is_decoration,
    is_fence,
    is_prose,
    is_separator_hint,
    plain,
    without_remark,
)
from rushsolve.reading.options import ReadOptions
from rushsolve.reading.paragraphs import Paragraphs, check_length
from rushsolve.reading.records import Record
from rushsolve.reading.telling import FORMATS
from rushsolve.reading.unwrapping import unwrap

_USUAL_LINES = [format.line.fullmatch for _, format in FORMATS if format.line]
_HEADERS = [format.is_header for _, format in FORMATS if format.is_header]
_FEWEST_TABS = 3  # That make a spreadsheet's empty row, rather than an indented empty line.
_SHORTEST = 15  # Characters of a one-line puzzle that shows what it is without a `/` or --kind.


def split(texts: Iterable[str], options: ReadOptions, source: str | None) -> Iterator[Entry]:
    context = Context(options, source)
    splitter, ready = Splitter(context), context.ready
    try:
        for item in unwrap(texts):
            if isinstance(item, Record):
                splitter.add_record(item)
            else:
                splitter.add(item)
            if ready:
                yield from ready
                ready.clear()
        splitter.flush()
        context.emit_unclaimed()
    except PuzzleError as error:
        splitter.flush()
        context.emit_fault(error.line, error.reason)
    yield from ready


def _out_of_its_cell(text: str) -> str:
    """A sheet of one column quotes an empty line, and settings that hold its separator."""
    inner = unquoted(text, keep_spaces=True)
    return inner if not inner or read_fields(inner) else text


class Splitter:
    """Sorts lines into puzzles of one line, tables under a header, and paragraphs."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.paragraphs = Paragraphs(context)
        self.table: Block = []
        self.header = ""

    def add(self, line: Line) -> None:
        number, text = line
        for is_usual in _USUAL_LINES:
            if is_usual(text) and not (self.paragraphs.block and self.paragraphs.expects_rows()):
                self._add_puzzle(line)
                return
        if len(text) > MAX_PUZZLE_TEXT:
            self.add_record(Record(number, [], TOO_LONG))
        elif is_fence(text):
            self._add_text((number, ""))
        elif not text.lstrip().startswith("//") and not is_separator_hint(text):
            text = _out_of_its_cell(plain(text))
            self._add_text((number, with_arrow_as_fields(without_remark(text))))

    def add_record(self, record: Record) -> None:
        if record.under_header:
            self.paragraphs.take_titles()
        self.flush()
        if record.fault:
            self.context.emit_fault(record.line, record.fault)
        else:
            self.context.emit_record(record.line, [(record.line, text) for text in record.texts])

    def flush(self) -> None:
        if self.table:
            self.context.emit(self.table)
            self.table = []
        if self.paragraphs.block or self.paragraphs.waiting:
            self.paragraphs.flush()

    def _add_text(self, line: Line) -> None:
        number, text = line
        paragraphs = self.paragraphs
        if any(is_header(text) for is_header in _HEADERS):
            titles = paragraphs.take_titles()
            self.flush()
            self.table, self.header = [*titles, line], text
            return
        if self.table and self._continues_table(text):
            self.table.append(line)
            check_length(self.table)
            return
        if self.table:
            self.flush()
        fields = dict(read_fields(text))
        if not text.strip() and text.count("\t") < _FEWEST_TABS:
            paragraphs.add_empty((number, text.replace("\t", "")))
        elif "start" in fields and len(fields) > 1 and all(fields.values()):
            self._end_before_list()
            self.context.emit_record(number, [line])
        elif fields:
            paragraphs.add_fields(line, fields)
        elif self._is_puzzle(line):
            self._add_puzzle(line)
        else:
            paragraphs.add_row(line)

    def _continues_table(self, text: str) -> bool:
        """After an empty line a table goes on only with a row of as many cells."""
        fields = read_fields(text)
        if fields:
            return len(fields) == 1 and fields[0][0] != "start" and bool(self.table[-1][1].strip())
        if not text.strip() or self.table[-1][1].strip():
            return True
        mark = delimiter_of(self.header)
        row, header = text.rstrip(mark), self.header.rstrip(mark)
        return not row or row.count(mark) == header.count(mark)

    def _is_puzzle(self, line: Line) -> bool:
        """Whether a line is a whole puzzle by itself, or was meant as one."""
        context, text = self.context, line[1]
        if is_decoration(text) or text.isspace() or self.paragraphs.expects_rows():
            return False
        if text.lstrip()[0] == "#":
            return len(text) >= _SHORTEST and self._begins_with_wall(line)
        in_list = context.listing and not self.paragraphs.block
        if in_list and context.reads([line], cleanly=True, bare=True):
            return True
        may_be = len(text) >= _SHORTEST or "/" in text or context.options.kind or context.standing
        return bool(may_be) and context.fit([line], bare=True) is Fit.WHOLE

    def _begins_with_wall(self, line: Line) -> bool:
        """Whether a line that begins with `#` is a board, and not one that was commented out."""
        context, text = self.context, line[1].lstrip()
        if context.fit([line], bare=True) is not Fit.WHOLE:
            return False
        if context.reads([line], cleanly=True, bare=True):
            return True
        if context.reads([(line[0], text[1:])], cleanly=True, bare=True):
            return False
        return text[1] not in " #" and not is_prose(text) and len(text.split()[0]) >= _SHORTEST

    def _add_puzzle(self, line: Line) -> None:
        if self.table or self.paragraphs.block or self.paragraphs.waiting:
            self._end_before_list()
        self.context.emit_line(line)

    def _end_before_list(self) -> None:
        self.context.listing = True
        self.flush()
        self.context.listing = True
