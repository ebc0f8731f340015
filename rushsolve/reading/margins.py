"""Separates the rows of a block from its titles, its comments and a line that gives its size."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from rushsolve.reading.block import Block
from rushsolve.reading.cells import DELIMITERS, cells_of, cells_of_row, split_cells
from rushsolve.reading.grids import EMPTY_MARKS, NO_LABEL, Size, flat, touching_fraction, width_of
from rushsolve.reading.limits import MAX_SIDE
from rushsolve.reading.lines import (
    PACKED,
    SIMPLE_ROW,
    TOKEN,
    Line,
    is_frame_line,
    is_maze,
    is_underline,
    is_words,
    lists_a_piece,
)
from rushsolve.reading.row_pattern import CAPITALISED, RowPattern
from rushsolve.reading.signs import is_comment, is_made_of, is_title
from rushsolve.regex import regex

SIZE_LINE = regex(r" *+([0-9]{1,3})(?:(?: ?[x,;\t] ?| ++)([0-9]{1,3}))?[\s,;]*+")

_WALL = regex(r"#(| +|[,;\t] ?)#(?:\1#){2,}+ *+")  # Group 1 separates its cells.
_WITHIN_WALLS = regex(r"[█@&]|#[^#]++#++[^#]++#")
_NUMBERED = regex(r"#[0-9]++ ++(?=.*[.o])[A-Z.o]{4,16}")  # Perhaps a first row: `#1 AAB...`
_TABLE_COMMENT = regex(r"\s*#(?![,;\t])")
_PADDING = DELIMITERS + ' "'


def make_block(
    lines: Sequence[Line], height: int | None = None, sure: Sequence[Line] = ()
) -> Block:
    """A block without settings. `height` comes from `size:`, and `sure` lines are known rows."""
    filled = [line for line in lines if line.text.strip(_PADDING)]
    if whole := _table_block(filled) or _maze_block(filled):
        return whole
    if height is None and _is_simple_square([line.text for line in filled]):
        return Block(filled[0].number, lines)
    if sure := sure or _walled_rows(filled):
        above = [
            line
            for line in filled
            if line.number < sure[0].number and not _is_comment_or_underline(line)
        ]
        below = [
            line for line in lines[lines.index(sure[0]) :] if line in sure or line not in filled
        ]
        return Block(sure[0].number, below, titles=above)
    titles: list[Line] = []
    inner = [line for line in filled if not is_frame_line(line.text) or is_underline(line.text)]
    if others := _not_rows(inner, height):
        rows = [line.number for line in inner if line not in others]
        words = [
            line
            for line in others
            if not _is_comment_or_underline(line) or _NUMBERED.fullmatch(line.text)
        ]
        # Words below the first row stay in the block, so that the family refuses them.
        titles = [line for line in words if not rows or line.number < rows[0]]
        lines = [line for line in lines if line not in others or line in words]
        lines = _below(titles[-1], lines) if titles else lines
    first = next((line.number for line in lines if line.text.strip(_PADDING)), None)
    return _with_stated_size(Block(first, lines if first else (), titles=titles))


def block_of_signs(lines: Sequence[Line], signs: str) -> Block | None:
    """The block of some lines, if at least half of its rows are made of the signs."""
    titles: list[Line] = []
    rows: list[Line] = []
    mistyped, size = 0, None
    for line in lines if signs else ():
        text = line.text
        if is_made_of(text, signs):
            rows.append(line)
        elif not text.strip(_PADDING) or is_comment(text, signs) or is_underline(text):
            continue
        elif not (rows or size) and stated_size(text):
            size = stated_size(text)
        elif not rows and is_title(text, signs):
            titles.append(line)
        elif not is_frame_line(text):
            rows.append(line)  # The family will refuse it, and say why.
            mistyped += 1
    if not rows or mistyped * 2 > len(rows):
        return None
    return Block(rows[0].number, rows, titles=titles, stated_size=size, is_single=True, signs=signs)


def _is_simple_square(texts: list[str]) -> bool:
    """The usual case, in which every line is a row."""
    is_square = set(map(len, texts)) in ({len(texts)}, {2 * len(texts) - 1})
    return is_square and len(texts) > 3 and all(map(SIMPLE_ROW.fullmatch, texts))


def _is_comment_or_underline(line: Line) -> bool:
    """Whether the line looks like a comment or an underline."""
    return line.text.lstrip()[0] == "#" or is_underline(line.text)


def _not_rows(lines: list[Line], height: int | None) -> list[Line]:
    """The lines that look like words or comments, and don't fit the grid as rows."""
    doubtful = [
        row
        for row in lines
        if not row.cells and (_is_comment_or_underline(row) or is_words(row.text))
    ]
    square = _final_square(lines) if doubtful and height is None else []
    if not (doubtful := [line for line in doubtful if line not in square]):
        return []
    rows = [line for line in lines if line not in doubtful]
    while _size_above([line.text for line in rows]):
        del rows[0]
    if not rows:
        return [line for line in doubtful if line not in _grid_of_words(doubtful, height)]
    shape = RowPattern([line.text for line in rows], height)

    def nearest_row(line: Line) -> str:
        return min(rows, key=lambda row: abs(row.number - line.number)).text

    sure = [line for line in doubtful if shape.is_sure_row(line.text, nearest_row(line))]
    numbers = [line.number for line in rows + sure]
    is_short = len(numbers) % shape.height
    return [
        line
        for line in doubtful
        if line not in sure
        and not (shape.fits(line.text) and (is_short or min(numbers) < line.number < max(numbers)))
        and not (is_short and shape.has_signs_of(line.text))
    ]


def _final_square(lines: list[Line]) -> list[Line]:
    """The last lines, if they form a square with empty cells, even if they look like words."""
    side = len(lines[-1].text)
    texts = [text for _, text, _ in lines if len(text) == side and not CAPITALISED.match(text)]
    if not len(texts) == side > 3 or texts != [line.text for line in lines[-side:]]:
        return []
    is_commented = all(text[0] == "#" for text in texts)
    has_empty = not set("._-o0").isdisjoint("".join(texts))
    is_packed = all(map(PACKED.fullmatch, texts))
    return lines[-side:] if is_packed and has_empty and not is_commented else []


def _walled_rows(lines: list[Line]) -> list[Line]:
    """The lines from a top wall on, unless there are rows above it."""
    for top, line in enumerate(lines[:-2]):
        if (wall := _WALL.fullmatch(line.text)) and (
            rows := _rows_below_wall(lines[top:], wall[1][:1])
        ):
            return rows
        if not (_is_comment_or_underline(line) or is_words(line.text) or stated_size(line.text)):
            break
    return []


def _rows_below_wall(lines: list[Line], separator: str) -> list[Line]:
    """The lines, if rows as wide as the first follow it, and not the words of a banner."""

    def excess(line: Line) -> int:
        return abs(len(cells_of(line.text, separator)) - lines[0].text.count("#"))

    run = takewhile(lambda line: line.text[0] == "#" and not line.cells, lines[1 : 2 * MAX_SIDE])
    inner = [line.text for line in run if line.text.strip(_PADDING + "#") and not excess(line)]
    rows = [text for text in inner if separator or text[1] != " " or not is_words(text)]
    is_drawn = "." in "".join(rows) or touching_fraction([list(text) for text in rows]) > 0.6
    while _is_comment_or_underline(lines[-1]) and excess(lines[-1]) > 1:
        lines = lines[:-1]  # A comment under the level.
    return lines if len(rows) * 2 > len(inner) and len(rows) > (1 if is_drawn else 2) else []


def _grid_of_words(lines: list[Line], height: int | None) -> list[Line]:
    """The rows of a grid in which every line looks like words, or begins with a wall."""
    rows = [row for row in lines if row.text[1:] and not (is_words(row.text) and " " in row.text)]
    grid = split_cells([line.text for line in rows]) if rows[1:] else []
    # A square grid that was commented out is one or two characters wider than it is tall.
    is_comment_block = len(grid) != height and width_of(grid) - len(grid) in (1, 2)
    regular = len(set(map(len, grid))) <= 2 and len(grid) <= MAX_SIDE and " " not in flat(grid)
    return rows if regular and not is_comment_block and touching_fraction(grid) > 0.6 else []


def _below(title: Line, lines: Sequence[Line]) -> Sequence[Line]:
    """The lines below a title. An empty one is dropped, unless a square sheet needs it as a row."""
    lines = [line for line in lines if line.number > title.number]
    if lines and not lines[0].text.strip(_PADDING):
        delimiters = sum(map(lines[0].text.count, DELIMITERS))
        if not delimiters or sum(bool(line.text) for line in lines) > delimiters + 1:
            return lines[1:]
    return lines


def _table_block(lines: list[Line]) -> Block | None:
    """The block for a table of pieces, if most lines list one. It may have a header and titles."""
    if not any(lists_a_piece(line.text) for line in lines):
        return None
    rows = [row for row in lines if not (_TABLE_COMMENT.match(row.text) or is_underline(row.text))]
    counts = [len(TOKEN.findall(line.text)) for line in rows]
    listed = [lists_a_piece(line.text) for line in rows]
    words = [is_words(line.text) and not listed[at] for at, line in enumerate(rows)]
    long_rows = sum(count > 3 and not is_text for count, is_text in zip(counts, words, strict=True))
    if sum(listed) * 2 <= long_rows or not any(listed):
        return None
    top = words.index(False)
    if top and counts[top - 1] >= counts[top] - 1 > 1:  # A header is a row, and holds no number.
        top -= not any(map(str.isdigit, TOKEN.findall(rows[top - 1].text)))
    return Block(rows[top].number, rows[top:], titles=rows[:top], is_table=True)


def _maze_block(lines: list[Line]) -> Block | None:
    """Keeps a maze whole, though its rows look like comments, so an error can say what it is."""
    if not any(_WITHIN_WALLS.search(line.text) for line in lines[1:-1]):
        return None
    rows = [line for line in lines if not SIZE_LINE.fullmatch(line.text)]
    rows = [line for line in rows if not re.search("^;|[a-z]{2}", line.text)]
    if len(rows) > 3 and is_maze("".join(line.text for line in rows)):
        return Block(rows[0].number, rows, is_single=True)
    return None


def stated_size(text: str) -> Size | None:
    """The rows and columns that a line such as `3` or `6 7` gives."""
    size = SIZE_LINE.fullmatch(text)
    return (int(size[1]), int(size[2] or size[1])) if size else None


def _with_stated_size(block: Block) -> Block:
    """Takes off a line that gives the size, and a count of pieces, which is a title if wrong."""
    rows = block.rows
    size = _size_above(rows)
    if not size or any(line.cells for line in block.lines):
        return block
    has_count = rows[1].strip().isdigit() and bool(_size_above(rows[1:]))
    *_, last = [line for line in block.lines if line.text.strip(" ")][: 1 + has_count]
    rest = Block(block.line, _below(last, block.lines), titles=block.titles, stated_size=size)
    number, height, width = last.text.strip(), len(rest.grid), width_of(rest.grid)
    # A count may leave out the target, and a sign for the exit is not a piece.
    labels = set("".join(rest.rows) if has_count else flat(rest.grid)) - NO_LABEL
    is_count = number.isdigit() and len(labels) - int(number) in range(3 if has_count else 2)
    if has_count and min(size) > 1:
        return rest if is_count else replace(rest, titles=[*block.titles, last])
    # A lone number that is not the side of the grid below is no size, except above tiles.
    is_other = number.isdigit() and not has_count and size[0] != height
    if is_other and (touching_fraction(rest.grid) or height == 9):
        if is_count and size[0] > max(height, width) + 1:  # A closer number may be a mistyped side.
            return Block(block.line, rest.lines, titles=block.titles)
        if height == width:
            return Block(block.line, rest.lines, titles=[*block.titles, last])
    return rest if min(size) > 1 else block


def _size_above(rows: Sequence[str]) -> Size | None:
    """The size that the first line gives, unless it is a row like the others."""
    if not (rows[1:] and (size := stated_size(rows[0]))):
        return None
    # Where spaces are the empty cells, `11` is a vehicle.
    top = [list(rows[0]), [sign if sign in rows[0] else " " for sign in rows[1]]]
    if (EMPTY_MARKS | set("o0")).isdisjoint("".join(rows)) and touching_fraction(top) > 0.7:
        return None
    is_row = "x" not in rows[0] and len(cells_of_row(rows[0])) >= width_of(split_cells(rows[1:]))
    return None if is_row else size
