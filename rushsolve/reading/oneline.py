"""Whether a line holds a whole puzzle, or is a row of a grid."""

import re
from math import isqrt

from rushsolve.reading.cells import cut, unquoted
from rushsolve.reading.grids import EMPTY_MARKS, flat, fold, is_number, touching_share, width_of
from rushsolve.reading.limits import MAX_SIDE
from rushsolve.reading.lines import (
    TOKEN,
    has_small_word,
    is_caption,
    is_decoration,
    is_long_token,
    is_rule,
    is_walls,
)

WIDEST_ROW = MAX_SIDE + 3  # With its frame or its exit.

USUAL = re.compile(r"(?:[0-9]{1,9}+ )?(?:[A-Z.ox]{36}|[0-9.]{81})(?: [0-9]{1,9}+)? ?")

# A line of a Rush Hour database, at any size. A small board may otherwise pass for a word.
NUMBERED = re.compile(r"[0-9]{1,9}+ (?=\S*AA)(?=\S*o)[A-Zox]{16,256}+ [0-9]{1,9}+ ?")

_SPACED = re.compile(r"[\w #]++")


def is_whole_puzzle(text: str, row_above: str = "") -> bool:
    """Whether the line has rows within it, or more cells than a row can have."""
    if (len(text) < MAX_SIDE - 1 and "/" not in text) or is_decoration(text) or is_rule(text):
        return False
    if is_walls(text := unquoted(text, keep_spaces=True)):
        return False
    if NUMBERED.fullmatch(text):
        return True
    # After a row about as long, a stray separator is a typo, and does not make rows of its own.
    is_next_row = "/" not in row_above and abs(len(text) - len(row_above)) * 3 < len(text)
    if text.lstrip().startswith("#"):
        return not is_next_row and _begins_with_wall(text.lstrip())
    tokens = TOKEN.findall(text)
    longest = max(tokens, key=len, default="")
    if is_long_token(longest) and "/" not in longest:
        return len(longest) > WIDEST_ROW or any(map(is_number, tokens))
    if _has_spaces_for_cells(text):
        return True
    grid = cut([text])
    cells = flat(grid)
    if is_caption(text) or len(cells) < 4 or _is_prose(text, cells):
        return False
    is_barred = text.lstrip().startswith("|") or (
        "|" in text and len(cells) - cells.count(" ") == 9
    )
    if len(grid) > 1 and not (is_next_row or is_barred):
        if has_small_word(text) and "/" not in text and EMPTY_MARKS.isdisjoint(text):
            return False  # Labels that are words, all of one length.
        lengths = list(map(len, grid))
        return lengths.count(width_of(grid)) * 2 > len(grid) or lengths[:3] == [1, 2, 3]
    return sum(map(bool, cells)) > WIDEST_ROW or len(set(filter(is_number, cells))) >= MAX_SIDE - 2


def is_shuffle(cells: list[str]) -> bool:
    """Whether the cells of a row are 1 to 8 or 1 to 15 and a blank, in some order."""
    numbers = set(cells) - {"0", "_"}
    return len(cells) in (9, 16) and numbers == set(map(str, range(1, len(cells))))


def _is_prose(text: str, cells: list[str]) -> bool:
    signs = sum(cell in EMPTY_MARKS or cells.count(cell) > 1 for cell in cells)
    doubled = sum(map(str.__eq__, cells, cells[1:]))
    return (has_small_word(text) or signs * 2 < len(cells)) and (
        doubled < 4 and sum(map(str.isalpha, text)) > 2
    )


def _has_spaces_for_cells(text: str) -> bool:
    if not (_SPACED.fullmatch(text) and " " in text and len(text.strip()) > 8):
        return False
    if len(text.rstrip()) <= WIDEST_ROW or not re.search(r"\S{4}|\S\S {4}| {4}\S\S", text):
        return False
    words = text.split()
    if any(len(word) > 1 and words.count(word) > 1 for word in words):
        return False
    side = 6 if len(text) < 40 else isqrt(len(text) - 1) + 1
    return touching_share(fold(text, side)) > 0.6


def _begins_with_wall(text: str) -> bool:
    """Whether a line that begins with `#` is a puzzle, and not one that was commented out."""
    first = text.split()[0]
    if is_long_token(first) and "/" not in first and "," not in first:
        return len(first) > WIDEST_ROW and isqrt(len(first) - 1) ** 2 != len(first) - 1
    if has_small_word(text) or not is_whole_puzzle("." + text[1:]):
        return len(text.rstrip()) <= 36 <= len(text) and _has_spaces_for_cells(text)
    grid = cut([text])
    return (
        len(grid[0]) == len(grid[-1])
        if len(grid) > 1
        else isqrt(len(grid[0])) ** 2 == len(grid[0]) > 1
    )
