"""Where a grid ends: an empty line need not be its end, and there need not be one."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rushsolve.reading.block import Block
from rushsolve.reading.cells import cells_of, separator_of
from rushsolve.reading.grids import Grid, flat, is_triangle, touching_share, width_of
from rushsolve.reading.limits import MAX_SIDE
from rushsolve.reading.lines import TOKEN, Line, is_listed, is_rule, is_words
from rushsolve.reading.titles import SIZE, Shape, sort_lines

USUAL_SIDE = 6  # Of a board whose last rows and columns were spaces, and have been stripped.


def is_complete(block: Block) -> bool:
    """Whether nothing after an empty line can be a further row: it is as tall as it is wide."""
    if block.is_table:
        return block.rows[-1].strip() == "."
    if not block.rows or _is_only_size(block):
        return False
    height, width = len(block.grid), _width(block.grid)
    if block.stated:
        return height >= block.stated[0]
    if _is_double_spaced(block):
        return height > 2 * MAX_SIDE and height % (2 * width) == 0
    if block.has_stripped_spaces(block.grid):
        return _span(block.lines) >= max(USUAL_SIDE, *map(len, block.grid))
    return height >= (4 if is_triangle(block.grid) else width)


def continues(block: Block, after: Block, lines: Sequence[Line]) -> bool:
    """Whether the next paragraph, made of `lines`, holds more rows of an incomplete block."""
    texts = [line.text for line in lines if line.text.strip(" ,;\t")]
    if block.is_table:
        ends_list = texts[0].strip() == "." and block.rows[0].strip().isdigit()
        return is_listed(texts[0]) or ends_list
    if _is_only_size(block):
        return not after.titles and not after.stated
    shape = Shape(block.rows)
    if shape.is_title(texts[0], block.rows[-1], len(block.grid)) or after.stated or after.is_table:
        return False
    more = Shape(after.rows if after.rows and not after.titles else texts)
    if _has_no_marks(block) and (len(block.rows) > 1 or not block.is_numeric):
        span = _span([*block.lines, *lines])
        fits = span <= max(USUAL_SIDE, *map(len, block.rows + texts))
        parted = more.separator == shape.separator == " "
        if fits and not parted and _has_no_marks(Block(None, lines)):
            return True
    if _is_double_spaced(block) and len(more.grid) == 1:
        return abs(more.width - len(Shape(block.rows[-1:]).grid[0])) <= 1
    if is_triangle(shape.grid + more.grid) and len(shape.grid) < 4:
        return True
    alike = more.width == shape.width and more.separator == shape.separator
    return alike and len(more.grid) < _width(shape.grid)


def starts_another(line: Line, last: str, above: Sequence[Line]) -> bool:
    """Whether a line, with no empty line before it, is the title or the size of another grid."""
    text = line.text
    if len(text) == len(last) and text.count(" ") == last.count(" ") and text == text.upper():
        return False
    is_size = len(text.rstrip()) < len(last.rstrip()) and SIZE.fullmatch(text)
    if not is_size and (is_listed(text) or not is_words(text)):
        return False
    block = sort_lines(above)
    if not block.rows or block.is_table:  # A table ends only at the next one's header.
        return bool(block.rows) and len(TOKEN.findall(text)) > 3 and not re.search("[0-9]", text)
    if is_size:
        marked = separator_of(block.rows) or "." in "".join(block.rows)
        is_side = marked and len(text.strip()) < 3 <= len(block.grid) == width_of(block.grid)
        return is_complete(block) and bool(block.stated or is_side)
    shape = Shape(block.rows)
    # Words within a short board are a mistyped row. A few rows of numbers may be a whole puzzle.
    is_short = len(shape.grid) == 2 or touching_share(shape.grid) < 0.6
    ended = is_complete(block) or (not shape.lettered and is_short and not _is_only_size(block))
    near = abs(len(cells_of(text, shape.separator)) - shape.width) <= 1
    unlike = not near or shape.separator or " " in text or re.match("[A-Z][a-z]{2}", text)
    return bool(ended and unlike and shape.grid[1:]) and shape.is_title(text, last, len(shape.grid))


def _width(grid: Grid) -> int:
    """Three groups of three signs are a row of nine."""
    in_threes = width_of(grid) == 3 and {len(cell.replace(" ", "")) for cell in flat(grid)} == {3}
    return 9 if in_threes else width_of(grid)


def _is_only_size(block: Block) -> bool:
    """Whether it is a size, and perhaps a count, with the grid still to come."""
    rows = block.rows
    if len(rows) == 2 and not (rows[1].strip().isdigit() and not rows[0].strip().isdigit()):
        return False
    return len(rows) <= 2 and not block.stated and all(map(SIZE.fullmatch, rows))


def _is_double_spaced(block: Block) -> bool:
    numbers = [line.number for line in block.lines if line.text.strip() and not is_rule(line.text)]
    apart = all(later > number + 1 for number, later in pairwise(numbers))
    return apart and (len(numbers) > 1 or len(block.grid) == 1)


def _has_no_marks(block: Block) -> bool:
    text = "".join(block.rows).replace(" ", "").replace("#", "")
    return text.isalnum() and set(text).isdisjoint("o0O")


def _span(lines: Sequence[Line]) -> int:
    numbers = [line.number for line in lines if line.text.strip()]
    return numbers[-1] - numbers[0] + 1
