"""Sorts the lines of a block into titles, comments, a line with the size, and rows."""

import re
from collections.abc import Sequence

from rushsolve.reading.block import Block
from rushsolve.reading.cells import DELIMITERS, cells_of, cut, separator_of
from rushsolve.reading.grids import (
    EMPTY_MARKS,
    Size,
    flat,
    is_number,
    is_triangle,
    touching_share,
    width_of,
)
from rushsolve.reading.limits import MAX_SIDE
from rushsolve.reading.lines import (
    TOKEN,
    Line,
    has_small_word,
    is_caption,
    is_decoration,
    is_listed,
    is_rule,
    is_words,
    repeated_share,
)

SIZE = re.compile(r" *+([0-9]{1,3})(?:(?: ?[x,;\t] ?| ++)([0-9]{1,3}))?[\s,;]*+")

_PACKED = re.compile(r"[\w.#]*+")
_SENTENCE = re.compile(r"(?:# )?[A-Za-z](?![ox]{2})[a-z]{3,} \w")
_PADDING = DELIMITERS + ' "'


class Shape:
    """What the rows of a grid have in common, to hold a doubtful line against."""

    def __init__(self, rows: Sequence[str], height: int | None = None) -> None:
        rows = [row for row in rows if not is_rule(row)]
        self.separator = separator_of(rows)
        self.grid = [cells_of(row, self.separator) for row in rows]
        self.signs = set(flat(self.grid))
        self.spaced = " " in self.signs and EMPTY_MARKS.isdisjoint(self.signs)
        self.width = max(map(len, rows)) if self.spaced else width_of(self.grid)
        self.has_words = any(map(has_small_word, self.signs))
        self.is_small = self.has_words or (
            not self.separator and any(map(str.islower, self.signs - set("ox")))
        )
        self.is_triangle = is_triangle(self.grid)
        self.height = height or self.width  # A grid is taken to be square, unless it says not.
        self.lettered = any(sign[:1].isalpha() and sign not in "oxX" for sign in self.signs)

    def is_title(self, text: str, neighbour: str, rows: int) -> bool:
        """Whether a line is words about the grid, rather than a row beside so many others."""
        if not is_words(text):
            return False
        if not self.grid:
            return has_small_word(text) or repeated_share(text, neighbour) <= 0.5
        cells = cells_of(text, self.separator)
        if self.separator:
            cells = [cell for cell in cells if cell]
            alike = [
                len(c) == 1 or is_number(c) or c in self.signs or cells.count(c) > 1 for c in cells
            ]
            complete = self.separator == " " and rows == self.height and not all(alike)
            complete = complete and not any(map(has_small_word, self.signs.intersection(cells)))
            same_case = text[:1].islower() == "".join(self.signs).islower()
            if abs(len(cells) - self.width) <= 1 and self.has_words and not complete and same_case:
                return False  # The labels are words too.
            return is_caption(text) or complete or sum(alike) * 2 <= len(cells)
        return not self._is_mistyped_row("".join(cells), neighbour, rows)

    def _is_mistyped_row(self, text: str, neighbour: str, rows: int) -> bool:
        off = abs(len(text) - self.width)
        if not off and rows == self.height - 1 and (self.lettered or " " not in text):
            return True  # It is just the row that the grid lacks.
        if " " in text and not self.spaced:
            return False
        marks = (self.signs & EMPTY_MARKS or self.signs & set("o0")).intersection(text)
        if marks and set(text.lower()) <= {sign.lower() for sign in self.signs}:
            return True
        if is_caption(text):
            return text[0].isdigit() and off <= 1 and any(map(str.isdigit, self.signs - {"0"}))
        only_labels = marks and text.replace(min(marks), "").isalpha() and not text.istitle()
        if only_labels and off <= 2 and (marks & EMPTY_MARKS or rows < self.height):
            return True
        repeats = repeated_share(text, neighbour) > 0.5
        if has_small_word(text):
            return repeats and self.is_small and text.islower()
        if repeats or (marks & EMPTY_MARKS and off <= 2):
            return True
        if rows % self.height:
            return self.lettered and off <= 1 and text.isalpha()
        return self.lettered and not off and len(set(text)) < 4

    def fits(self, text: str, neighbour: str, rows: int) -> bool:
        """Whether a line that begins with `#`, or is all one sign, is one more row."""
        cells = cells_of(text, self.separator)
        if self.is_triangle:
            return len(cells) == rows + 1 and set(cells[1:]) <= self.signs
        if len(cells) != self.width or (" " in cells and " " not in self.signs):
            return False
        if is_decoration(text) and "#" not in text:
            return text.strip()[0] in self.signs
        # Where no two cells are alike there are no vehicles, and so no walls.
        if rows == self.height and not self.lettered and not touching_share([cells, *self.grid]):
            return False
        return not self._is_remark(text, neighbour, rows)

    def nearly_fits(self, text: str, neighbour: str, rows: int) -> bool:
        """Whether such a line is a mistyped row, which a grid that is not square may lack."""
        cells = cells_of(text, self.separator)
        if not rows % self.height or (is_decoration(text) and abs(len(cells) - self.width) != 1):
            return False
        near = abs(len(cells) - self.width) <= 1 and len(cells) > 2
        near = near and not (
            self.has_words and self.separator == " " and self.signs.isdisjoint(cells[1:])
        )
        has_walls = self.lettered or touching_share(self.grid) > 0.5
        if (
            self.is_triangle
            or not has_walls
            or not (near or (self.spaced and len(cells) < self.width))
        ):
            return False
        return text.lstrip()[0] == "#" and not self._is_remark(text, neighbour, rows)

    def _is_remark(self, text: str, neighbour: str, rows: int) -> bool:
        words = text.lstrip("# ")
        if is_caption(words) and len(words) > 8:  # A date.
            return True
        if not is_words(text):
            return False
        if self.is_small and rows != self.height and words.islower():
            return not self.separator and " " in text
        if has_small_word(text):
            return self.is_title(text.replace("#", "", 1), neighbour, 0)
        return rows == self.height and self.is_title(text, neighbour, rows)


def sort_lines(lines: Sequence[Line], height: int | None = None) -> Block:
    """The block of some lines, with no settings yet. `height` is that which a setting gives."""
    filled = [line for line in lines if line.text.strip(_PADDING)]
    if not filled:
        return Block(None)
    if block := _plain_square(lines, filled) or _table(lines, filled):
        return block

    doubtful = [line for line in filled if line.cells is None and _may_be_comment(line.text)]
    others = (
        [line for line in filled if line.cells is not None or not _may_be_comment(line.text)]
        if doubtful
        else filled
    )
    sure = [line.text for line in others if line.cells is not None or not is_words(line.text)]
    shape = Shape([text for text in sure if len(sure) < 3 or not _is_size(text, sure)], height)
    walled = sum(shape.fits(line.text, "", 0) for line in doubtful)
    titles = _titles(others, walled, shape)
    if doubtful:
        comments = _comments(
            doubtful, [line for line in others if line not in titles], shape, height
        )
        titles = [
            line
            for line in titles
            if not any(k.number < line.number for k in doubtful if k not in comments)
        ]
        lines = [line for line in lines if line.cells is not None or line not in comments]
    if titles:
        lines = _below(titles[-1], lines)
    first = next((line.number for line in lines if line.text.strip(_PADDING)), None)
    if first is None:
        return Block(None, titles=titles)
    return _with_stated_size(Block(first, lines, titles=titles))


def _plain_square(lines: Sequence[Line], filled: list[Line]) -> Block | None:
    """The usual case, which leaves no doubt: a square of single signs, under sentences at most."""
    last = filled[-1].text
    side = len(last) if _PACKED.fullmatch(last) else (len(last) + 1) // 2
    head, rows = filled[:-side], [line.text for line in filled[-side:]]
    if (
        len(rows) != side
        or side < 3
        or set(map(len, rows)) != {len(last)}
        or has_small_word(rows[0])
    ):
        return None
    if side < len(last) and not any(
        {row[1::2] for row in rows} == {mark * (side - 1)} for mark in " ,;\t"
    ):
        return None
    signs = "".join(rows if side == len(last) else [row[::2] for row in rows])
    if not _PACKED.fullmatch(signs) or not all(_SENTENCE.match(line.text) for line in head):
        return None
    titles = [line for line in head if line.text[0] != "#"]
    return Block(filled[-side].number, _below(head[-1], lines) if head else lines, titles=titles)


def _may_be_comment(text: str) -> bool:
    return text.lstrip()[0] == "#" or is_decoration(text)


def _is_size(text: str, rows: list[str]) -> bool:
    return text in rows[:2] and len(text) < len(rows[-1]) and bool(SIZE.fullmatch(text))


def _titles(lines: list[Line], more_rows: int, shape: Shape) -> list[Line]:
    """The lines of words at the top."""
    rows = [line for line in lines if not is_rule(line.text)]
    for at, line in enumerate(rows):
        below = len(rows) - at - 1
        below += min(more_rows, max(shape.height - below, 0))  # Rows may begin with a wall.
        neighbour = rows[at + 1].text if at + 1 < len(rows) else ""
        if line.cells is not None or not shape.is_title(line.text, neighbour, below):
            return rows[:at]
    return rows


def _comments(
    doubtful: list[Line], rows: list[Line], shape: Shape, height: int | None
) -> list[Line]:
    if not shape.grid:
        return _comments_among_walls(doubtful, height)

    def beside(line: Line) -> str:
        return min(rows, key=lambda row: abs(row.number - line.number)).text if rows else ""

    count = len(shape.grid)
    kept = [line for line in doubtful if shape.fits(line.text, beside(line), count)]
    # A line of `#` above or below a grid that is complete without it is only for show.
    inner = [line.number for line in (*rows, *kept) if not is_decoration(line.text)]
    banners = [k for k in kept if "###" in k.text and not min(inner) <= k.number <= max(inner)]
    if (count := count + len(kept) - len(banners)) % shape.height == 0:
        kept = [line for line in kept if line not in banners]
    kept += [line for line in doubtful if shape.nearly_fits(line.text, beside(line), count)]
    return [line for line in doubtful if line not in kept]


def _comments_among_walls(lines: list[Line], height: int | None) -> list[Line]:
    """Where every line begins with `#`: a grid with a wall down its left, or no grid."""
    rows = [line for line in lines if not has_small_word(line.text) or not is_words(line.text)]
    rows = [line for line in rows if line.text.strip() != "#"]
    grid = cut([line.text for line in rows]) if rows[1:] or (rows and height) else []
    framed = len(rows) > 2 and not (rows[0].text + rows[-1].text).strip("# ")
    # One that was commented out is wider than tall, by just the `#` or the `# `.
    hidden = len(grid) != height and width_of(grid) - len(grid) in (1, 2)
    drawn = len(set(map(len, grid))) <= 2 and touching_share(grid) > 0.6 and not hidden
    drawn = drawn and len(grid) <= MAX_SIDE and " " not in flat(grid)
    kept = rows if drawn or (framed and set(flat(grid)) - set("# ")) else []
    return [line for line in lines if line not in kept]


def _below(title: Line, lines: Sequence[Line]) -> Sequence[Line]:
    """An empty line goes with the title, unless a spreadsheet's grid needs it to be square."""
    lines = [line for line in lines if line.number > title.number]
    if lines and not lines[0].text.strip(_PADDING):
        delimiters = sum(map(lines[0].text.count, DELIMITERS))
        if not delimiters or sum(bool(line.text) for line in lines) > delimiters + 1:
            return lines[1:]
    return lines


def _table(lines: Sequence[Line], filled: list[Line]) -> Block | None:
    """Lines that list pieces, under a header or a side."""
    if not any(is_listed(line.text) for line in filled):
        return None
    rows = [line for line in filled if not re.match(r"\s*#(?![,;\t])", line.text)]
    rows = [line for line in rows if not is_decoration(line.text) and not is_rule(line.text)]
    listed = [at for at, line in enumerate(rows) if is_listed(line.text)]
    long = [line for line in rows if len(TOKEN.findall(line.text)) > 3 and not is_words(line.text)]
    if len(listed) * 2 <= len(long) or any("." in TOKEN.findall(line.text) for line in long):
        return None
    top = listed[0] if listed else 0
    while top and not is_words(rows[top - 1].text):
        top -= 1
    header = (
        top > 0
        and len(TOKEN.findall(rows[top - 1].text)) >= len(TOKEN.findall(rows[top].text)) - 1 > 1
    )
    top -= header
    if not all(is_words(line.text) for line in rows[:top]):
        return None
    return Block(rows[top].number, rows[top:], titles=rows[:top], is_table=True) if listed else None


def _with_stated_size(block: Block) -> Block:
    """Takes off a line such as `3` or `6 7`, and the count of pieces that may follow it."""
    rows = block.rows
    size = _stated_size(rows)
    if not size or any(line.cells is not None for line in block.lines[:1]):
        return block
    counted = len(rows) > 2 and rows[1].strip().isdigit() and _stated_size(rows[1:])
    head = [line for line in block.lines if line.text.strip(" ")][: 1 + bool(counted)]
    lines = [line for line in block.lines if line.number > head[-1].number]
    rest = Block(
        block.line, lines[bool(lines) and not lines[0].text :], titles=block.titles, stated=size
    )
    side = len(rest.grid)
    # Above a square of another side a lone number numbers it. Tiles have had their side there.
    numbers_it = rows[0].strip().isdigit() and size[0] != side == width_of(rest.grid)
    if numbers_it and not counted and (touching_share(rest.grid) or side == 9):
        return Block(block.line, rest.lines, titles=[*block.titles, *head])
    return rest if min(size) > 1 else block


def _stated_size(rows: Sequence[str]) -> Size | None:
    size = SIZE.fullmatch(rows[0]) if len(rows) > 1 else None
    if not size:
        return None
    # Where spaces are the empty cells, `11` is a vehicle.
    top = [list(rows[0]), [sign if sign in rows[0] else " " for sign in rows[1]]]
    if (EMPTY_MARKS | set("o0")).isdisjoint("".join(rows)) and touching_share(top) > 0.7:
        return None
    is_row = "x" not in rows[0] and len(cut(rows[:1])[0]) >= width_of(cut(rows[1:]))
    return None if is_row else (int(size[1]), int(size[2] or size[1]))
