"""Finds where a grid ends. It may continue after an empty line, or end without one."""

from collections.abc import Sequence
from itertools import pairwise

from rushsolve.reading.block import Block
from rushsolve.reading.cells import MAYBE_EMPTY
from rushsolve.reading.grids import TextGrid, flat, is_triangle, touching_fraction, width_of
from rushsolve.reading.limits import MAX_SIDE
from rushsolve.reading.lines import PACKED, TOKEN, Line, is_frame_line, is_words, lists_a_piece
from rushsolve.reading.margins import SIZE_LINE, make_block
from rushsolve.reading.paragraph import Paragraph
from rushsolve.reading.row_pattern import CAPITALISED, RowPattern

USUAL_SIDE = 6  # Assumed for a board whose trailing spaces and blank rows were stripped.


def is_complete(block: Block) -> bool:
    """Whether the block can have no more rows, usually because it is as tall as it is wide."""
    if block.signs:
        return True
    if block.is_table:
        return block.rows[-1].strip() == "."
    if not block.rows or _is_only_size(block):
        return False
    grid = block.grid
    if block.stated_size:
        return len(grid) >= block.stated_size[0]
    if _is_double_spaced(block):  # Nothing marks the end, so cut a long run between two grids.
        return len(grid) > 2 * MAX_SIDE and len(grid) % (2 * _width(grid)) == 0
    if block.has_stripped_spaces(grid):
        return _span(block.lines) >= max(USUAL_SIDE, *map(len, grid))
    return len(grid) >= (4 if is_triangle(grid) else _width(grid))


def continues(block: Block, after: Block, lines: Sequence[Line]) -> bool:
    """Whether the next paragraph, made of `lines`, holds more rows of an incomplete block."""
    texts = [line.text for line in lines if line.text.strip(" ,;\t")]
    if after.signs:
        return False
    if block.is_table:
        is_end_mark = texts[0].strip() == "." and block.rows[0].strip().isdigit()
        return is_end_mark or lists_a_piece(texts[0])
    if _is_only_size(block):
        return not after.titles and not after.stated_size
    if after.stated_size or after.is_table:
        return False
    shape, more = RowPattern(block.rows), RowPattern(texts if after.titles else after.rows or texts)
    if after.titles and not shape.is_row(texts[0], block.rows[-1], len(shape.grid)):
        return False
    if _has_no_marks(block.rows + texts) and not more.separator == shape.separator == " ":
        return _span([*block.lines, *lines]) <= max(USUAL_SIDE, *map(len, block.rows + texts))
    if is_triangle(shape.grid + more.grid) and len(shape.grid) < 4:
        return True
    if _is_double_spaced(block) and len(more.grid) == 1:
        return abs(more.width - RowPattern(block.rows[-1:]).width) <= 1
    is_similar = more.width == shape.width and more.separator == shape.separator
    return is_similar and len(more.grid) < _width(shape.grid)


def starts_another(text: str, above: Paragraph) -> bool:
    """Whether a line, with no empty line before it, is the title or the size of another grid."""
    last = above.last_row
    is_size = len(text.rstrip()) < len(last.rstrip()) and SIZE_LINE.fullmatch(text)
    if not is_size and (not is_words(text) or lists_a_piece(text)):
        return False
    block = make_block(above.lines)
    if block.is_table:  # A table ends only at the header of the next table.
        return len(TOKEN.findall(text)) > 3 and not any(map(str.isdigit, text))
    if len(block.grid) < 2 or _is_only_size(block):
        return False
    if is_size:
        is_side = len(text.strip()) < 3 <= len(block.grid) == width_of(block.grid)
        expects_size = bool(block.stated_size) or (is_side and not _has_no_marks(block.rows))
        return expects_size and is_complete(block)
    # Words within a short board are a mistyped row. A few rows of numbers may be a whole puzzle.
    few_numbers = block.is_numeric and (len(block.grid) == 2 or touching_fraction(block.grid) < 0.6)
    if len(text) == len(last) and PACKED.fullmatch(last) and not CAPITALISED.match(text):
        if MAYBE_EMPTY.isdisjoint(flat(block.grid)) and not MAYBE_EMPTY.isdisjoint(text):
            return False  # The grid can't end before it has an empty cell.
        few_numbers = False
    return (is_complete(block) or few_numbers) and not RowPattern(block.rows).fits(text)


def _width(grid: TextGrid) -> int:
    """The width in cells, where three groups of three characters count as a row of nine."""
    in_threes = width_of(grid) == 3 and {len(cell.replace(" ", "")) for cell in flat(grid)} == {3}
    return 9 if in_threes else width_of(grid)


def _is_only_size(block: Block) -> bool:
    """Whether the block is just a size, and perhaps a count, with the grid still to come."""
    lone = [row.strip().isdigit() for row in block.rows]
    is_short = len(lone) == 1 or lone == [False, True]
    return is_short and not block.stated_size and all(map(SIZE_LINE.fullmatch, block.rows))


def _is_double_spaced(block: Block) -> bool:
    numbers = [at for at, text, _ in block.lines if text.strip() and not is_frame_line(text)]
    apart = all(later > number + 1 for number, later in pairwise(numbers))
    return apart and (sum(not is_frame_line(row) for row in block.rows) > 1 or len(block.grid) == 1)


def _has_no_marks(rows: list[str]) -> bool:
    """Whether the rows have no mark for an empty cell, so that spaces must be the empty cells."""
    text = "".join(rows).replace(" ", "").replace("#", "")
    return text.isalnum() and set(text).isdisjoint("o0O")


def _span(lines: Sequence[Line]) -> int:
    numbers = [line.number for line in lines if line.text.strip()]
    return numbers[-1] - numbers[0] + 1
