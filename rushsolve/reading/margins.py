"""Tells the rows of a puzzle from the titles, comments and underlines round about them."""

import re

from rushsolve.reading.cells import DELIMITERS, cut
from rushsolve.reading.grids import Grid, flat, twinned, width_of
from rushsolve.reading.lines import Line, is_decoration, is_prose

_CAPTION = re.compile(r"N[or]\.? ?#?[0-9]+|[0-9]+[.):]|[0-9]{4}-[0-9]{2}-[0-9]{2}[ T0-9:]*")


def is_title(text: str, neighbour: str = "") -> bool:
    """Whether a line is words about a puzzle, judged beside the nearest row."""
    for delimiter in DELIMITERS:
        count = text.rstrip(delimiter).count(delimiter)
        if count > 1 and count == neighbour.rstrip(delimiter).count(delimiter):
            return False
    is_caption = len(text) != len(neighbour) and _CAPTION.fullmatch(text.strip())
    return bool(is_caption) or is_prose(text, neighbour)


def count_titles(lines: list[Line]) -> int:
    """How many of the lines are titles above the first row, or empty lines among those."""
    filled = [at for at, (_, text) in enumerate(lines) if text.strip(DELIMITERS + " ")]
    texts = [lines[at][1] for at in filled]
    count = 0
    for index, (at, below) in enumerate(zip(filled, [*texts[1:], ""], strict=False)):
        if not is_title(texts[index], below) or _is_square(texts[index:]):
            break
        count = at + 1
    if 0 < count < len(lines) and not lines[count][1].strip(DELIMITERS + " "):
        # A spreadsheet's empty row goes with the title, unless the grid needs it to be square.
        delimiters = sum(map(lines[count][1].count, DELIMITERS))
        count += not delimiters or len(lines) - count > delimiters + 1
    return count


def without_comments(lines: list[Line]) -> list[Line]:
    """Drops the lines that begin with `#` or are all one sign, unless they are rows."""
    texts = [text for _, text in lines if text.strip()]
    doubtful = {text for text in texts if text.lstrip()[0] == "#" or is_decoration(text)}
    if not doubtful:
        return lines
    padded = ["", *texts, ""]
    wordless = [
        text
        for above, text, below in zip(padded, texts, padded[2:], strict=False)
        if not (is_title(text, above) and is_title(text, below))
    ]
    if rows := [text for text in wordless if text not in doubtful]:
        others = [text for text in wordless if text in doubtful]
        kept = {text for text in set(others) if _is_row(text, rows, others)}
    else:  # A grid with a wall all down its left, unless it is one that was commented out.
        grid = cut(wordless) if len(wordless) > 3 else []
        kept = set(wordless) if len(grid) == width_of(grid) and twinned(grid) > 0.6 else set()
    return [line for line in lines if line[1] in kept or line[1] not in doubtful]


def _is_square(texts: list[str]) -> bool:
    """Whether the first line, for all its looks, is just the row that the grid lacks."""
    return all(len(text.strip()) == len(texts) for text in texts)


def _is_row(text: str, rows: list[str], others: list[str]) -> bool:
    """Whether a line that might be a comment belongs among the rows that are certain."""
    if len(others) > 40:
        return False
    grid: Grid = cut([*rows, *rows, text]) or [[]]
    cells, signs = grid.pop(), set(flat(grid))
    width = max(map(len, grid)) if " " in signs else width_of(grid)
    if is_decoration(text):
        if "#" in text:
            height = len(rows) + sum(not is_decoration(other) for other in others)
            return len(cells) == width > height
        return len(cells) == width and text.strip()[0] in signs
    if cells[1:2] == [" "] and " " not in signs:
        return False
    has_digits = any(map(str.isdigit, cells)) and not any(map(str.isalpha, text))
    if has_digits and twinned([cells, *cut(rows)]) < 0.8:  # Such as `# 1 2`, above tiles.
        return False
    if len(rows) >= width:
        return len(cells) == width
    return abs(len(cells) - width) <= 1 or (len(cells) < width and " " in signs)
