"""Cuts a stream of lines into entries, each as soon as it is known to be complete."""

from collections.abc import Iterable, Iterator, Sequence

from rushsolve.errors import PuzzleError
from rushsolve.reading.cells import DELIMITERS
from rushsolve.reading.entry import TOO_LONG, Entry
from rushsolve.reading.fields import read_fields, with_arrow_as_fields
from rushsolve.reading.format import Fit
from rushsolve.reading.grouping import Block, Grouper, joined
from rushsolve.reading.limits import MAX_PUZZLE_LINES, MAX_PUZZLE_TEXT
from rushsolve.reading.lines import Line, is_decoration, is_fence, is_prose, plain, without_remark
from rushsolve.reading.margins import is_title
from rushsolve.reading.options import ReadOptions
from rushsolve.reading.records import Record, unwrap
from rushsolve.reading.sheet import Sheet
from rushsolve.reading.telling import FORMATS, USUAL_LINES

_HEADERS = [format.is_header for _, format in FORMATS if format.is_header]
_MOST_PARAGRAPHS = 17  # A grid may have an empty line after every row.
_STACK = 64  # Lines without a break are searched for whole puzzles this often.


def split(texts: Iterable[str], options: ReadOptions, source: str | None) -> Iterator[Entry]:
    splitter = Splitter(options, source)
    ready = splitter.ready
    try:
        for item in unwrap(texts):
            if isinstance(item, Record):
                splitter.add_record(item)
            else:
                splitter.add(item)
            if ready:
                yield from ready
                ready.clear()
        splitter.finish()
    except PuzzleError as error:
        splitter.flush()
        ready.append(Entry(source, error.line, fault=error.reason))
    yield from ready


class Splitter:
    def __init__(self, options: ReadOptions, source: str | None) -> None:
        self.options = options
        self.source = source
        self.ready: list[Entry] = []
        self.grouper = Grouper(self.sheet)
        self.waiting: list[Block] = []  # Paragraphs with rows that the next may continue.
        self.block: Block = []  # The paragraph being read, after any titles and settings.
        self.keys: set[str] = set()  # Of the fields in all those lines.
        self.header: str | None = None  # Of the table being read.
        self.listing = False  # Whether the last puzzle was a single line.
        self.standing: dict[str, str] | None = None  # Settings for the puzzles to come.
        self.unclaimed: Block = []  # Their lines, until a puzzle has come.

    def sheet(self, lines: Sequence[Line]) -> Sheet:
        return Sheet(lines, self.options, self.standing, self.source)

    def add(self, line: Line) -> None:
        for usual in USUAL_LINES:
            if usual(line[1]) and not self.keys:
                return self._add_puzzle(line, bare=True)
        number, text = line
        if len(text) > MAX_PUZZLE_TEXT:
            return self.add_record(Record(number, [], TOO_LONG))
        text = "" if is_fence(text) else with_arrow_as_fields(without_remark(plain(text)))
        if line[1].strip() and not is_fence(line[1]) and not text.strip():
            return None
        if text.lstrip().startswith("//") and "/" not in text.lstrip()[2:3]:
            return None
        line = number, text
        if not text.strip(" ") or (text.isspace() and "\t" not in self._last()):
            self._end_paragraph((number, text.replace("\t", "")))
        elif any(is_header(text) for is_header in _HEADERS):
            self._add_header(line)
        elif fields := read_fields(text):
            self._add_fields(line, dict(fields))
        elif self.header and self._continues_table(text):
            self.block.append(line)
        elif self._is_puzzle(line):
            self._add_puzzle(line)
        elif not (text.lstrip()[0] == "#" and is_prose(text) and len(text) > 16):
            self._add_row(line)
        return self._check_length()

    def add_record(self, record: Record) -> None:
        self.flush()
        lines = tuple((record.line, text) for text in record.texts)
        fault = TOO_LONG if sum(map(len, record.texts)) > MAX_PUZZLE_TEXT else record.fault
        entry = Entry(self.source, record.line, () if fault else lines, self.options, fault=fault)
        self.ready.append(entry)

    def finish(self) -> None:
        self.flush()
        if self.unclaimed:
            self.ready.append(
                Entry(self.source, self.unclaimed[0][0], tuple(self.unclaimed), late=True)
            )

    def flush(self, listing: bool = False) -> None:
        """Gives up what is held: nothing that follows can belong to it."""
        block, waiting, header = self.block, self.waiting, self.header
        self.block, self.waiting, self.header, self.keys = [], [], None, set()
        if header:
            return self._emit(block)
        has_rows = bool(self.sheet(block).rows)
        if waiting and not has_rows and self.sheet(block).fields:
            waiting[-1], block = waiting[-1] + block, []
        for part in self.grouper.group(waiting + [block] * has_rows):
            self._emit(part, listing or self.listing)
        return None if has_rows else self._emit(block, listing or self.listing)

    def _last(self) -> str:
        return self.block[-1][1] if self.block else ""

    def _is_puzzle(self, line: Line) -> bool:
        """Whether a line is a whole puzzle by itself, or was meant as one."""
        number, text = line
        if is_decoration(text) or [value for _, value in read_fields(self._last())] == [""]:
            return False
        if self.keys >= {"start"} and self._last().strip() and not read_fields(self._last()):
            return False
        if text.lstrip()[0] == "#":
            return len(text) > 18 and self._begins_with_wall(number, text.lstrip())
        if self.listing and not self.block and self.grouper.reads([line], cleanly=True):
            return True
        return (len(text) > 14 or "/" in text or bool(self.options.kind)) and self.grouper.is_whole(
            [line]
        )

    def _begins_with_wall(self, number: int, text: str) -> bool:
        from rushsolve.reading import telling

        sheet = Sheet([(number, text)], self.options, self.standing, bare=True)
        if is_prose(text) or telling.fit(sheet) is not Fit.WHOLE:
            return False
        try:
            telling.read(sheet)
        except PuzzleError:
            return text[1] not in " #" and not self.grouper.reads([(number, text[1:])])
        return not sheet.notes or not self.grouper.reads([(number, text[1:])])

    def _add_puzzle(self, line: Line, bare: bool = False) -> None:
        if self.block or self.waiting:
            self.flush(listing=True)
        bare = bare or line[1].lstrip()[0] == "#"
        self.ready.append(Entry(self.source, line[0], (line,), self.options, self.standing, bare))
        self.listing, self.unclaimed = True, []

    def _add_fields(self, line: Line, fields: dict[str, str]) -> None:
        alone = "start" in fields and len(fields) > 1 and all(fields.values())
        if alone:
            self.flush(listing=True)
            self.ready.append(Entry(self.source, line[0], (line,), self.options))
            self.listing = True
            return
        has_rows = bool(self.sheet(self.block).rows)
        typed_goal = "goal" in fields and not fields["goal"][:1].isalpha()
        after_break = (self.waiting and not has_rows) or (self.header and not self._last().strip())
        if (
            self.keys & fields.keys()
            or ("start" in fields and (has_rows or self.waiting))
            or (after_break and not typed_goal)
        ):
            self.flush()
        elif self.waiting and not has_rows:
            self.block = self.waiting.pop() + self.block
        self.keys |= fields.keys()
        self.block.append(line)

    def _add_header(self, line: Line) -> None:
        """Starts a table. What stands above it is its title, unless that is a puzzle."""
        if self.header:
            rows = [at for at, (_, text) in enumerate(self.block) if self._is_table_row(text)]
            self.block, above = self.block[: rows[-1] + 1], self.block[rows[-1] + 1 :]
            self.flush()
            self.block = above
        elif any(self.grouper.fit(block) > Fit.FAINT for block in [*self.waiting, self.block]):
            self.flush()
        self.block, self.waiting = [*joined(self.waiting), *self.block, line], []
        self.header = line[1]

    def _is_table_row(self, text: str) -> bool:
        assert self.header
        delimiter = max(DELIMITERS + " ", key=lambda mark: self.header.count(mark))
        return text.count(delimiter) * 2 >= self.header.count(delimiter)

    def _continues_table(self, text: str) -> bool:
        return self._is_table_row(text) or bool(self._last().strip()) or self.flush() or False

    def _add_row(self, line: Line) -> None:
        text, last = line[1], self._last()
        if len(text) != len(last) and last.strip() and is_title(text, last):
            self._end_if_whole()
        self.block.append(line)
        if text.strip() == "." or (is_decoration(text) and text.strip()[0] not in "#" + last):
            self._end_if_whole()
        elif len(self.block) == 3 and all(self.grouper.reads([row], True) for row in self.block):
            self.flush()
            self.listing = True

    def _end_if_whole(self) -> None:
        if self.grouper.is_whole(self.block):
            self._settle()

    def _end_paragraph(self, blank: Line) -> None:
        if self.header:
            return self.block.append(blank)
        sheet = self.sheet(self.block)
        if sheet.rows:
            self.block.append(blank)
            return self._settle()
        if sheet.fields and all(sheet.fields.values()) and not (sheet.labelled or sheet.titles):
            return self.flush()
        if not sheet.titles and not self.keys:  # Comments end here, and can't be rows any more.
            self.block = [line for line in self.block[-16:] if not line[1].strip()]
        return self.block.append(blank)

    def _settle(self) -> None:
        """Takes the paragraph just read, and gives up the puzzles that it completes."""
        grouper, waiting = self.grouper, [*self.waiting, self.block]
        self.block = []
        for at in range(len(waiting)):
            rest = waiting[at:]
            if grouper.is_whole(joined(rest)) and (
                len(rest) == 1 or not grouper.better_apart(rest)
            ):
                self.waiting = waiting[:at]
                self.flush()
                for block in grouper.divide(rest[0]) if len(rest) == 1 else [joined(rest)]:
                    self._emit(block)
                return
        if len(waiting) > _MOST_PARAGRAPHS or (
            len(waiting) > 1 and grouper.better_apart(waiting[:2])
        ):
            for block in grouper.divide(waiting.pop(0)):
                self._emit(block, self.listing)
        self.waiting = waiting
        self.keys = {key for _, text in waiting[-1] for key, _ in read_fields(text)}

    def _check_length(self) -> None:
        if not self.block or len(self.block) % _STACK:
            return
        if not self.header:
            sheet = self.sheet(self.block)
            if not sheet.rows and not self.keys and (self.listing or not sheet.titles):
                return self.flush()
            *done, rest = self.grouper.divide(self.block)
            if done:
                self.block = []
                self.flush()
                self.block = rest
            for block in done:
                self._emit(block)
        if len(self.block) > MAX_PUZZLE_LINES:
            line, self.block = self.block[0][0], []
            raise PuzzleError(
                f"no puzzle ends within {MAX_PUZZLE_LINES:,} lines of here, so reading stops; "
                "put an empty line between puzzles",
                line=line,
            )
        return None

    def _emit(self, block: Block, listing: bool = False) -> None:
        sheet = self.sheet(block)
        rows = [line for line in sheet.lines if line[1].strip()]
        fields = [line for line in block if read_fields(line[1])]
        if not sheet.labelled and (not rows or (listing and self.grouper.fit(block) is Fit.NO)):
            strays = sheet.titles + rows
            for line in strays if listing else strays[:1]:
                self.ready.append(Entry(self.source, line[0], (line,), self.options))
            if fields:
                self.standing, self.unclaimed = sheet.fields, block
            return
        first = min(rows[:1] + fields[:1])[0]
        if sum(len(text) for _, text in block) > MAX_PUZZLE_TEXT:
            return self.ready.append(Entry(self.source, first, fault=TOO_LONG))
        self.ready.append(Entry(self.source, first, tuple(block), self.options, self.standing))
        if not sheet.labelled and (above := [line for line in fields if line < rows[0]]):
            self.standing = self.sheet(above).fields
        self.listing, self.unclaimed = len(rows) == 1, []
