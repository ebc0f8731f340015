"""Groups lines into one-line puzzles and paragraphs."""

from collections.abc import Collection, Iterable, Iterator

from rushsolve.errors import PuzzleError
from rushsolve.reading.block import Block
from rushsolve.reading.cells import DELIMITERS, cells_of_row, unquoted
from rushsolve.reading.gaps import is_complete, starts_another
from rushsolve.reading.grids import width_of
from rushsolve.reading.limits import MAX_PUZZLE_LINES, MAX_PUZZLE_TEXT, MAX_SIDE, TOO_LONG
from rushsolve.reading.lines import (
    SIMPLE_ROW,
    Line,
    has_lowercase_word,
    is_fence,
    is_frame_line,
    plain,
    without_comment,
)
from rushsolve.reading.margins import make_block
from rushsolve.reading.oneline import STANDARD_LINE, is_shuffle, is_whole_puzzle
from rushsolve.reading.paragraph import Paragraph
from rushsolve.reading.settings import read_fields
from rushsolve.reading.signs import Signs, is_comment, is_made_of, is_title

_CHECK_EVERY = 400  # After this many lines with no break, part of a stack is passed on.
_MIN_TABS = 3  # With fewer tabs, a blank line is not a spreadsheet's empty row.
_HEADINGS_ARE_COMMENTS = (
    "`# goal` and `# start` are only comments, so the first grid was read as the start; to mark "
    "the grids, use `goal:` and `start:`"
)


class Gatherer:
    """Groups lines. For the `listed_kinds`, even one short row of tiles is a whole puzzle."""

    def __init__(self, signs: Signs, listed_kinds: Collection[str] = ()) -> None:
        self.signs, self.kind, self.listed_kinds = signs, signs.kind_option, listed_kinds
        self.inherited_signs = signs.current = signs.of(None)
        self.done: list[Paragraph | Block | None] = []
        self.paragraph = Paragraph()
        self.tile_rows: list[Line] = []  # Up to three consecutive lines of shuffled tiles.

    def gather(self, items: Iterable[Line | Block | None]) -> Iterator[Paragraph | Block | None]:
        """Yields paragraphs and one-line puzzles. Blocks and pauses are passed through."""
        try:
            for item in items:
                self.add(item) if isinstance(item, Line) else self.add_block(item)
                yield from self.done
                self.done.clear()
        except PuzzleError as error:
            self.add_block(Block(error.line, error=error.reason))
        self.end()
        yield from self.done

    def end(self) -> None:
        if self.paragraph.lines or self.paragraph.key_line:
            self.done.append(self._take_paragraph())

    def _take_paragraph(self) -> Paragraph:
        paragraph, self.paragraph = self.paragraph, Paragraph()
        paragraph.signs = "" if self.signs.may_go_on(paragraph.lines) else self.signs.current
        if paragraph.start_line:  # A `kind:` that goes with `start:` is for that puzzle alone.
            self.signs.current = self.inherited_signs
        self.inherited_signs = self.signs.current
        return paragraph

    def add_block(self, block: Block | None) -> None:
        if block and block.error and any(line.cells for line in self.paragraph.lines[-1:]):
            self.paragraph.error = block.error  # The broken list is one row of this grid.
            return
        if block:
            self.end()
        self.done.append(block)

    def add(self, line: Line) -> None:
        number, text, cells = line
        if (self.signs.current or ":" in text) and self._add_by_signs(line):
            return
        if cells and self._has_complete_grid():
            self.end()
        if cells or (self.paragraph.start_line and (cells := self.paragraph.cells_of(text))):
            self._add_row(Line(number, text, cells))
        elif SIMPLE_ROW.fullmatch(text):
            above = self.paragraph.last_row
            self._add_row(line, len(above) == len(text) and bool(SIMPLE_ROW.fullmatch(above)))
        elif STANDARD_LINE.fullmatch(text) and not self.paragraph.awaits_rows:
            self.add_block(Block.of_line(line))
        elif len(text) > MAX_PUZZLE_TEXT:
            self.add_block(Block(number, error=TOO_LONG))
        elif not text or is_fence(text):
            self._add_empty(Line(number, ""))
        elif not text.lstrip().startswith("//") and text[:-1] != "sep=":  # Excel writes `sep=;`.
            text = without_comment(_without_cell_quotes(plain(text)))
            if self.paragraph.start_line and text.count('"') == 3:
                text = text.removesuffix('"""')  # The end of a string in Python.
            self._add_text(Line(number, text))

    def _add_by_signs(self, line: Line) -> bool:
        """Adds the line if the signs of its kind settle what it is, and says whether they did."""
        text, signs, paragraph = line.text, self.signs.current, self.paragraph
        if is_made_of(text, signs):
            if "/" in text and not (paragraph.awaits_rows or paragraph.in_goal):
                self.add_block(Block(line.number, [line], is_single=True, signs=signs))
            else:
                self._add_sign_row(line)
        elif fields := self.signs.fields(text):
            self._add_fields(line.number, fields)
        elif not paragraph.has_sign_rows or read_fields(text):
            return False
        elif not text.strip(DELIMITERS + " ") or is_fence(text):
            self.end()
        elif not (is_comment(text, signs) or text.lstrip().startswith("//")):
            text = without_comment(text)
            is_unlike = len(text) != len(paragraph.last_row) or has_lowercase_word(text)
            if is_unlike and (is_title(text, signs) or is_whole_puzzle(text, paragraph.last_row)):
                self.end()
                return False
            self._add_sign_row(Line(line.number, text))  # A mistyped row stays in its grid.
        return True

    def _add_sign_row(self, line: Line) -> None:
        self.paragraph.add_row(line, is_exact=True)
        self._check_length()

    def _has_complete_grid(self) -> bool:
        """Whether the paragraph has a complete grid as text, so that a list starts a new one."""
        above = self.paragraph
        is_drawn = above.last_row and not above.start_line and not above.lines[-1].cells
        return bool(is_drawn) and not above.in_goal and is_complete(make_block(above.lines))

    def _add_text(self, line: Line) -> None:
        text, paragraph = line.text, self.paragraph
        if not text.strip() and text.count("\t") < _MIN_TABS:
            self._add_empty(Line(line.number, text.replace("\t", "")))
        elif fields := read_fields(text):
            self._add_fields(line.number, fields)
        elif paragraph.awaits_rows and text.lstrip()[:1] != "#":
            self._add_row(line)
        elif is_whole_puzzle(text, paragraph.last_row):
            self.add_block(Block.of_line(line))
        elif text.lstrip().startswith("#") and not paragraph.in_goal:
            self._add_hash_line(line)
        elif "8" in text and not paragraph.start_line and is_shuffle(cells_of_row(text)):
            self._add_tile_row(line)
        else:
            self._add_row(line)

    def _add_empty(self, line: Line) -> None:
        paragraph, lines = self.paragraph, self.paragraph.lines
        text_above = lines[-1].text.strip() if lines else ""
        has_content = paragraph.key_line or paragraph.last_row or text_above
        if len(lines) < MAX_SIDE or (has_content and not paragraph.awaits_rows):
            lines.append(line)
        # A line of spaces as long as the row above may be a row of empty cells.
        is_row = line.text and len(line.text) == len(paragraph.last_row) and len(lines) <= MAX_SIDE
        if has_content and not paragraph.awaits_rows and not is_row:
            self.end()

    def _add_tile_row(self, line: Line) -> None:
        """Two such lines may be a start and its goal. Three are a list, so pass them on now."""
        earlier = [each for each in self.tile_rows if each.number >= line.number - 2]
        self.tile_rows = [*earlier, line]
        if len(earlier) < 2 and self.kind not in self.listed_kinds:
            self._add_row(line)
            return
        if earlier and self.paragraph.lines[-2:] == earlier:
            del self.paragraph.lines[-2:]
            for each in earlier:
                self.add_block(Block.of_line(each))
        self.add_block(Block.of_line(line))

    def _add_hash_line(self, line: Line) -> None:
        """Adds a comment or a walled row. The middle of a long run is comments, and is dropped."""
        lines = self.paragraph.lines
        if _comment_in(line) == "start" and "goal" in map(_comment_in, lines[-4:]):
            self.paragraph.error = _HEADINGS_ARE_COMMENTS
        lines.append(line)
        if self.paragraph.awaits_rows and not has_lowercase_word(line.text):
            self.paragraph.last_row = line.text
        self.paragraph.awaits_rows = False
        run = lines[-2 * MAX_SIDE - 5 :]
        if len(run) > 2 * MAX_SIDE + 4 and all("#" in each.text[:9] for each in run):
            del lines[-MAX_SIDE - 3]
        elif len(lines) % _CHECK_EVERY == 0:
            self._pass_on_part()

    def _add_row(self, line: Line, is_sure: bool = False) -> None:
        paragraph, text = self.paragraph, line.text
        may_end = paragraph.last_row and not (is_sure or line.cells or paragraph.in_goal)
        if may_end and not paragraph.fits(text) and starts_another(text, paragraph):
            self.end()
            paragraph = self.paragraph
        paragraph.add_row(line)
        if text.strip() == "." and make_block(paragraph.lines).is_table:
            self.end()
        elif paragraph.in_goal or len(paragraph.lines) % _CHECK_EVERY == 0:
            self._pass_on_part()

    def _add_fields(self, number: int, fields: list[tuple[str, str]]) -> None:
        keys, paragraph = dict(fields), self.paragraph
        is_whole = "start" in keys and len(keys) > 1 and all(keys.values())
        is_second_start = "start" in keys and paragraph.has_start()
        if is_whole or is_second_start or keys.keys() & paragraph.fields.keys():
            self.end()
            paragraph = self.paragraph
        paragraph.signs = self.signs.current = self.signs.of(keys.get("kind"))
        for key, value in fields:
            paragraph.add_field(number, key, value)
        if is_whole:
            self.add_block(self._take_paragraph().one_line_block())
        else:
            self.kind = keys.get("kind", self.kind)

    def _pass_on_part(self) -> None:
        """Passes on part of a long stack, to bound memory. It cuts between two grids."""
        paragraph, lines = self.paragraph, self.paragraph.lines
        if not paragraph.in_goal:
            block = make_block(lines)
            rows = [row for row in block.lines if row.text.strip() and not is_frame_line(row.text)]
            if not rows:
                self.end()
            elif not block.is_table and is_complete(block):
                step = 6 * width_of(block.grid)  # Suits squares, and grids of 2, 3 or 6 rows.
                if at := lines.index(rows[max(len(rows) // step - 1, 0) * step]):
                    paragraph.lines = lines[:at]
                    self.end()
                    self.paragraph = Paragraph(lines[at:], last_row=paragraph.last_row)
        self._check_length()

    def _check_length(self) -> None:
        paragraph, lines = self.paragraph, self.paragraph.lines
        if len(lines) > MAX_PUZZLE_LINES or len(paragraph.fields.get("goal", "")) > MAX_PUZZLE_TEXT:
            self.paragraph = Paragraph()
            raise PuzzleError(
                f"the puzzle that begins here does not end within {MAX_PUZZLE_LINES:,} lines or "
                f"{MAX_PUZZLE_TEXT:,} characters, so reading stops; put an empty line between "
                "puzzles",
                line=lines[0].number if lines else paragraph.key_line,
            )


def _without_cell_quotes(text: str) -> str:
    """Removes the quotes that a one-column sheet puts on empty lines, comments and settings."""
    inner = unquoted(text, keep_spaces=True)
    return inner if not inner or inner[0] == "#" or read_fields(inner) else text


def _comment_in(line: Line) -> str:
    return line.text.strip("#: ").lower() if line.text.startswith("#") else ""
