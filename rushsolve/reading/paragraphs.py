"""Gathers lines into paragraphs: settings, and the lines that stand with them."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from rushsolve.errors import PuzzleError
from rushsolve.reading.block import Block
from rushsolve.reading.cells import cut, unquoted
from rushsolve.reading.gaps import is_complete, starts_another
from rushsolve.reading.grids import width_of
from rushsolve.reading.limits import MAX_PUZZLE_LINES, MAX_PUZZLE_TEXT, MAX_SIDE, TOO_LONG
from rushsolve.reading.lines import (
    Line,
    has_small_word,
    is_fence,
    is_rule,
    is_separator_hint,
    is_words,
    plain,
    without_remark,
)
from rushsolve.reading.oneline import USUAL, is_shuffle, is_whole_puzzle
from rushsolve.reading.settings import Settings, read_fields, twice
from rushsolve.reading.titles import sort_lines

_BARE_ROW = re.compile(
    r"(?!GOAL|START|INITIAL)[A-Z.ox](?:[A-Z.ox#]{1,13}|(?:[ ,;\t][A-Z.ox#]){2,6})"
)
_SIZE = re.compile(r"([0-9]{1,3})(?:[xX*, ]+([0-9]{1,3}))?")
_PLAIN_CELLS = re.compile(r"[\w#.% ]++")
_LONG = 400  # Lines without a break, at which a stack is passed on in part.
_FEWEST_TABS = 3  # That make a spreadsheet's empty row, rather than an indented empty line.


@dataclass
class Paragraph:
    lines: list[Line] = field(default_factory=list)
    """All but the settings. Empty lines may come first and last."""
    fields: dict[str, str] = field(default_factory=dict)
    key_line: int | None = None
    """Of the first setting."""
    labelled: bool = False
    """Whether the rows stand under `start:`."""
    fault: str | None = None

    def joined(self, other: "Paragraph") -> "Paragraph":
        return Paragraph(
            self.lines + other.lines,
            self.fields | other.fields,
            self.key_line or other.key_line,
            self.labelled or other.labelled,
            self.fault or other.fault,
        )

    def height(self) -> int | None:
        """As `size:` gives it."""
        size = _SIZE.fullmatch(self.fields.get("size", ""))
        return int(size[1]) if size else None

    def cells_of(self, text: str) -> list[str] | None:
        """Under `size:` and `start:`, the lines that have the right width are rows, and no more."""
        size = _SIZE.fullmatch(self.fields.get("size", ""))
        if not size or len(self.lines) >= int(size[1]) or not _PLAIN_CELLS.fullmatch(text):
            return None
        width = int(size[2] or size[1])
        cells = text.split() if " " in text or width == 1 else list(text)
        return cells if len(cells) == width else None


def paragraphs(
    items: Iterable[Line | Block | None], kind: str | None, listed_kinds: Collection[str]
) -> Iterator[Paragraph | Block | None]:
    """Blocks and pauses pass through. Under `listed_kinds`, a short row can be a whole puzzle."""
    gatherer = _Gatherer(kind, listed_kinds)
    done = gatherer.done
    try:
        for item in items:
            if isinstance(item, Line):
                gatherer.add(item)
            else:
                gatherer.add_block(item)
            yield from done
            done.clear()
    except PuzzleError as error:
        gatherer.end()
        done.append(Block(error.line, fault=error.reason))
    gatherer.end()
    yield from done


class _Gatherer:
    def __init__(self, kind: str | None, listed_kinds: Collection[str]) -> None:
        self.kind, self.listed_kinds = kind, listed_kinds
        self.done: list[Paragraph | Block | None] = []
        self.shuffles = 0  # In a row. Two may be a start and its goal, but three are a list.
        self._begin()

    def _begin(self) -> None:
        self.paragraph = Paragraph()
        self.last = ""  # The last line, if it may be a row.
        self.has_rows = False
        self.open_key: str | None = None  # A key whose rows are still to come.
        self.in_goal = False
        self.comments = 0  # In a row.

    def end(self) -> None:
        paragraph = self.paragraph
        if paragraph.lines or paragraph.key_line:
            self.done.append(paragraph)
            self._begin()

    def add(self, line: Line) -> None:
        text = line.text
        if self.paragraph.labelled and not self.in_goal and line.cells is None:
            line = line._replace(cells=self.paragraph.cells_of(text))
        if line.cells is not None or _BARE_ROW.fullmatch(text):
            self._add_row(line)
        elif USUAL.fullmatch(text) and not self.open_key:
            self._add_single(line)
        elif len(text) > MAX_PUZZLE_TEXT:
            self.end()
            self.done.append(Block(line.number, fault=TOO_LONG))
        elif not text or is_fence(text):
            self._add_empty(Line(line.number, ""))
        elif not text.lstrip().startswith("//") and not is_separator_hint(text):
            self._add_text(Line(line.number, without_remark(_out_of_its_cell(plain(text)))))

    def add_block(self, block: Block | None) -> None:
        lines = self.paragraph.lines
        if block and block.fault and lines and lines[-1].cells is not None:
            self.paragraph.fault = block.fault  # A broken list among rows that are lists.
            return
        if block:
            self.end()
        self.done.append(block)

    def _add_text(self, line: Line) -> None:
        text = line.text
        if not text.strip() and text.count("\t") < _FEWEST_TABS:
            self._add_empty(Line(line.number, text.replace("\t", "")))
        elif fields := read_fields(text):
            self._add_fields(line.number, fields)
        elif not self._expects_row(text) and is_whole_puzzle(text):
            self._add_single(line)
        elif text.lstrip().startswith("#") and not self.in_goal:
            self._add_hashed(line)
        elif len(text) > 8 and "8" in text and not self.in_goal and is_shuffle(cut([text])[0]):
            self._add_shuffle(line)
        else:
            self._add_row(line)

    def _expects_row(self, text: str) -> bool:
        """After `start:`, or after a row that is as long, a slip makes no one-line puzzle."""
        follows_row = self.has_rows and not self.paragraph.labelled and "/" not in self.last
        return bool(self.open_key) or (follows_row and abs(len(text) - len(self.last)) <= 1)

    def _add_empty(self, line: Line) -> None:
        lines = self.paragraph.lines
        begun = self.paragraph.key_line or any(text.strip() for _, text, _ in lines[-1:])
        if len(lines) < MAX_SIDE or begun or self.has_rows:
            lines.append(line)
        # Spaces as many as the cells of a row may be a row of empty cells.
        is_row = line.text and len(line.text) == len(self.last) and len(lines) <= MAX_SIDE
        if (begun or self.has_rows) and not self.open_key and not is_row:
            self.end()

    def _add_single(self, line: Line) -> None:
        self.end()
        self.done.append(Block(line.number, [line], is_single=True))

    def _add_shuffle(self, line: Line) -> None:
        count, lines = self.shuffles + 1, self.paragraph.lines
        if count == 3 and len(lines) >= 2 and not self.paragraph.labelled:
            self.paragraph.lines, earlier = lines[:-2], lines[-2:]
            for each in earlier:
                self._add_single(each)
        if (count >= 3 or self.kind in self.listed_kinds) and not self.paragraph.labelled:
            self._add_single(line)
        else:
            self._add_row(line)
        self.shuffles = count if self.paragraph.lines[-1:] == [line] or count >= 3 else 0

    def _add_hashed(self, line: Line) -> None:
        """Of a long run of these, only the first and the last few can be rows of a grid."""
        lines = self.paragraph.lines
        self.comments += 1
        if self.comments > 2 * MAX_SIDE + 4:
            del lines[-MAX_SIDE - 2]
        lines.append(line)
        self.open_key = None

    def _add_row(self, line: Line) -> None:
        text, paragraph = line.text, self.paragraph
        if self.in_goal:
            if not (text.lstrip().startswith("#") and is_words(text)):
                paragraph.fields["goal"] = f"{paragraph.fields['goal']}\n{text}".lstrip("\n")
                self.open_key = None
            if len(paragraph.fields["goal"]) > MAX_PUZZLE_TEXT:
                raise _endless(line.number)
            return
        if (
            self.has_rows
            and line.cells is None
            and starts_another(line, self.last, paragraph.lines)
        ):
            self.end()
            paragraph = self.paragraph
        elif self.has_rows and self.comments and abs(len(text) - len(self.last)) > 1:
            paragraph = self._end_at_comments()
        paragraph.lines.append(line)
        self.has_rows = self.has_rows or line.cells is not None or not is_words(text)
        self.last, self.open_key, self.comments, self.shuffles = text, None, 0, 0
        if text.strip() == "." and sort_lines(paragraph.lines).is_table:
            self.end()
        elif len(paragraph.lines) % _LONG == 0:
            self._pass_on_part()

    def _end_at_comments(self) -> Paragraph:
        """Comments part a complete grid from one of another width."""
        lines = self.paragraph.lines
        block = sort_lines(lines)
        if is_complete(block) and lines[-1] not in block.lines and has_small_word(lines[-1].text):
            self.paragraph.lines = [line for line in lines if line.number <= block.lines[-1].number]
            self.end()
            self.paragraph.lines = [line for line in lines if line.number > block.lines[-1].number]
        return self.paragraph

    def _add_fields(self, number: int, fields: list[tuple[str, str]]) -> None:
        keys = dict(fields)
        whole = "start" in keys and len(keys) > 1 and all(keys.values())
        has_start = self.paragraph.labelled or (
            self.has_rows and "start" in keys and bool(sort_lines(self.paragraph.lines).rows)
        )
        if whole or ("start" in keys and has_start) or keys.keys() & self.paragraph.fields.keys():
            self.end()
        paragraph = self.paragraph
        paragraph.key_line = paragraph.key_line or number
        for key, value in fields:
            self.open_key = None if value else key
            if key == "start":
                paragraph.labelled, self.in_goal = True, False
                if value:
                    paragraph.lines.append(Line(number, value))
                    self.last, self.has_rows = value, True
                continue
            if paragraph.fields.setdefault(key, unquoted(value)) != unquoted(value):
                paragraph.fault = twice(key)
            goes_on = not value or (self.has_rows and not value[0].isalpha())
            self.in_goal = key == "goal" and goes_on
        self.kind = keys.get("kind", self.kind) if not paragraph.labelled else self.kind
        self.comments = self.shuffles = 0
        if whole:
            settings, fault = Settings(own=paragraph.fields), paragraph.fault
            self.done.append(Block(number, paragraph.lines, settings, is_single=True, fault=fault))
            self._begin()

    def _pass_on_part(self) -> None:
        """Keeps memory bounded. The cut falls between grids of 2, 3 or 6 rows, or squares."""
        lines = self.paragraph.lines
        block = sort_lines(lines)
        if not block.rows:
            self.end()
        elif not block.is_table and is_complete(block):
            rows = [line for line in block.lines if line.text.strip() and not is_rule(line.text)]
            step = 6 * width_of(block.grid)
            if kept := max(len(rows) // step - 1, 0) * step:
                at = lines.index(rows[kept])
                self.paragraph.lines = lines[:at]
                self.end()
                self.paragraph.lines, self.has_rows, self.last = lines[at:], True, lines[-1].text
        if len(self.paragraph.lines) > MAX_PUZZLE_LINES:
            self._begin()
            raise _endless(lines[0].number)


def _endless(line: int) -> PuzzleError:
    return PuzzleError(
        f"no puzzle ends within {MAX_PUZZLE_LINES:,} lines or {MAX_PUZZLE_TEXT:,} characters "
        "of here, so reading stops; put an empty line between puzzles",
        line=line,
    )


def _out_of_its_cell(text: str) -> str:
    """A sheet of one column quotes an empty line, a comment, and settings."""
    inner = unquoted(text, keep_spaces=True)
    return inner if not inner or inner[0] == "#" or read_fields(inner) else text
