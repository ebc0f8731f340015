"""Whether a line that looks like a title or a comment is in truth a row of the grid beside it."""

import re
from collections.abc import Sequence

from rushsolve.reading.cells import cells_of, separator_of
from rushsolve.reading.grids import EMPTY_MARKS, NO_LABEL, flat, is_triangle, width_of
from rushsolve.reading.lines import has_small_word, is_caption, is_rule

NAME = re.compile(r"#?[A-Z][a-zà-ÿ]{2}")

_WORD = re.compile(r"[\w.#-]++")


class Shape:
    """What the rows of a grid have in common. `height` is that which a setting gives."""

    def __init__(self, rows: Sequence[str], height: int | None = None) -> None:
        rows = [row for row in rows if not is_rule(row)]
        self.separator = separator_of(rows)
        self.grid = [cells_of(row, self.separator) for row in rows]
        self.signs = set(flat(self.grid))
        self.sorts = set(map(_sort, self.signs)) | {"#", ".", "x"}
        if self.signs in ({"."}, {"o"}):  # The labels are all in the lines that are in doubt.
            self.sorts.add("A")
        self.empty = self.signs & EMPTY_MARKS or self.signs & set("o0")
        self.is_ragged = is_triangle(self.grid) or (" " in self.signs and not self.empty)
        self.width = max(map(len, self.grid)) if self.is_ragged else width_of(self.grid)
        self.height = height or self.width or 1
        cells = list(filter(None, flat(self.grid)))
        is_numeric = all(cell.isdigit() or cell in EMPTY_MARKS for cell in cells)
        self.is_tiles = is_numeric and len(set(cells)) == len(cells)

    def has_signs_of(self, text: str) -> bool:
        """Whether the line holds an empty cell, and else only walls and signs of the grid."""
        cells = cells_of(text, self.separator)
        known = set("".join(self.signs).lower() + "#")
        return not self.empty.isdisjoint(cells) and known.issuperset("".join(cells).lower())

    def fits(self, text: str) -> bool:
        """Whether the line has about the width and the signs of a row, but for a typo or two."""
        cells = cells_of(text, self.separator)
        marked, is_name = not self.empty.isdisjoint(cells), NAME.match(text)
        if text[0] == "#" and self.is_tiles and not self.signs.isdisjoint(cells):
            return False
        if text[0] != "#" and not is_caption(text) and self.has_signs_of(text):
            return True
        if (
            is_name
            and not (marked and len(cells) == self.width)
            and self.sorts.isdisjoint(("A", "Aa", "aa"))
        ):
            return False
        # Where an empty cell shows that a row is meant, it may be further off, and in either case.
        off = len(cells) - self.width
        is_phrase = off > 0 and (has_small_word(text) or " " in set(cells) - self.signs)
        lenient = marked and not (is_name or is_phrase)
        if abs(off) > 1 + lenient and not (self.is_ragged and off < 0 and len(cells) > 2):
            return False
        sorts = self.sorts | set("Aa") if lenient and self.sorts & set("Aa") else self.sorts
        strange = [_sort(cell) not in sorts for cell in cells if cell]
        return len(strange) > 1 and sum(strange) <= min(len(strange) // 3, 2)

    def is_sure_row(self, text: str, neighbour: str) -> bool:
        """Whether it fits, and holds an empty cell, or labels that go on beside or beneath."""
        if not self.fits(text):
            return False
        cells, others = cells_of(text, self.separator), cells_of(neighbour, self.separator)
        going_on = _going_on(cells, others)
        marked = self.empty.intersection(cells) and not (text.isalpha() and text[1:].islower())
        if is_triangle(self.grid):
            return len(cells) > self.width
        return bool(marked) or sum(going_on) * 2 >= len(going_on) > 0

    def is_row(self, text: str, neighbour: str, rows: int) -> bool:
        """A line that only fits is a row where the grid, of so many rows, is short without it."""
        return self.is_sure_row(text, neighbour) or (rows % self.height > 0 and self.fits(text))

    def row_within(self, text: str) -> str | None:
        """A part of the line above the grid that is just like a row, as in `Level 1: AAB...`."""
        # In a spreadsheet, the title may have a column of its own.
        width = self.width - all(row[:1] == [""] for row in self.grid)
        words, below = _WORD.findall(text), flat(self.grid[:1])[-width:]
        for cells in [words[:width], words[-width:]] if self.separator else map(list, words):
            if len(cells) != width or not self.sorts.issuperset(map(_sort, cells)):
                continue
            if self.is_tiles:
                numbers = set(map(str, range(len(self.signs) + width + 1))) | EMPTY_MARKS
                is_row = len((numbers - self.signs).intersection(cells)) == width
            else:
                is_marked = not self.empty.isdisjoint(cells)
                is_row = width > 2 and (is_marked or all(_going_on(cells, below)))
            if is_row:
                return self.separator.join(cells)
        return None


def _going_on(cells: list[str], others: list[str]) -> list[bool]:
    """For each label, whether it is also in the cell beside it, or in that of the other row."""
    return [
        cells[max(at - 1, 0) : at + 2].count(cell) > 1 or cell in others[at : at + 1]
        for at, cell in enumerate(cells)
        if cell not in NO_LABEL
    ]


def _sort(cell: str) -> str:
    """A capital, a small letter, a number or a word of either case. Any other sign is itself."""
    if cell.isdigit():
        return "1"
    if cell.isalnum() and cell not in NO_LABEL:
        return "Aa"[cell[0].islower()] + "Aa"[cell[-1].islower()] * (len(cell) > 1)
    return cell
