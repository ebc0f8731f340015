"""Tells the rows of a puzzle from the titles, comments and underlines round about them."""

import re

from rushsolve.reading.cells import DELIMITERS, cut, width_of
from rushsolve.reading.lines import Line, is_decoration, is_prose

_CAPTION = re.compile(r"(?:[A-Z][a-z]+\.? ?#?[0-9]+|[0-9]+[.):]|sep=.|[-0-9/.]{8,10} [0-9:]+):?")


def is_title(text: str, neighbour: str = "") -> bool:
    """Whether a line is words about a puzzle, judged beside the nearest row."""
    for delimiter in DELIMITERS:
        cells = text.rstrip(delimiter).split(delimiter)
        if len(cells) > 2 and len(cells) == len(neighbour.rstrip(delimiter).split(delimiter)):
            return False
    caption = _CAPTION.fullmatch(text.strip()) and not {"o", "x"} >= set(text.strip()[1:2])
    return bool(caption) or is_prose(text, neighbour)


def without_comments(lines: list[Line]) -> list[Line]:
    """Drops the lines that begin with `#` or are all dashes, unless they are rows of the grid."""
    texts = [text for _, text in lines if text.strip()]
    doubtful = {text for text in texts if text.lstrip()[0] == "#" or is_decoration(text)}
    if not doubtful:
        return lines
    certain = [text for text in texts if text not in doubtful]
    rows = [text for text in certain if not is_title(text, certain[-1])]
    if rows:
        kept = {text for text in doubtful if _is_row(text, rows, texts)}
    else:  # A grid with a wall all down its left, unless it is one that was commented out.
        walled = [text for text in texts if text in doubtful and not is_prose(text)]
        grid = cut(walled) if len(walled) > 3 else []
        kept = set(walled) if grid and len(grid) == width_of(grid) else set()
    return [line for line in lines if line[1] in kept or line[1] not in doubtful]


def _is_row(text: str, rows: list[str], texts: list[str]) -> bool:
    grid = cut([*rows, text, text])
    if not grid:
        return False
    width, inside = width_of(grid[:-2]), "".join(rows)
    spaces_are_cells = any(" " in row for row in grid[:-2])
    if spaces_are_cells:
        width = max(map(len, grid[:-2]))
    if not is_decoration(text):
        narrow = len(grid[-1]) <= width and spaces_are_cells and not text[1:].strip().isdigit()
        near = abs(len(grid[-1]) - width) <= 1 and len(rows) < width and text.strip()[1:2] != " "
        return (len(grid[-1]) == width or narrow or near) and not is_title(text, inside)
    if len(grid[-1]) != width:
        return False
    sign = text.strip()[0]
    if sign == "#":
        return sum(not is_decoration(row) and not is_title(row, inside) for row in texts) < width
    return sign in "-_" and sign in inside


def count_titles(lines: list[Line]) -> int:
    """How many of the lines stand above the puzzle's first row as titles, or empty among those."""
    filled = [at for at, (_, text) in enumerate(lines) if text.strip(DELIMITERS + " ")]
    count = 0
    for at, below in zip(filled, [*filled[1:], None], strict=False):
        neighbour = lines[below][1] if below == at + 1 else ""
        if not is_title(lines[at][1], neighbour) or _completes_square(lines[at:]):
            break
        count = at + 1
    if 0 < count < len(lines) and not lines[count][1].strip(DELIMITERS + " "):
        delimiters = sum(map(lines[count][1].count, DELIMITERS))
        count += not delimiters or len(lines) - count > delimiters + 1
    return count


def _completes_square(lines: list[Line]) -> bool:
    """Whether the first line, for all its looks, is just the row that the grid lacks."""
    rows = [text.strip() for _, text in lines if text.strip()]
    return all(len(row) == len(rows) for row in rows)
