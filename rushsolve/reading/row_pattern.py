"""Decides whether a line that looks like a title or a comment is really a row of a grid."""

from collections.abc import Sequence

from rushsolve.reading.cells import cells_of, separator_of
from rushsolve.reading.grids import EMPTY_MARKS, NO_LABEL, flat, is_triangle, width_of
from rushsolve.reading.lines import PACKED, has_lowercase_word, is_frame_line
from rushsolve.regex import regex

CAPITALISED = regex(r"#?[A-Z][a-zà-ÿ]{2}")


class RowPattern:
    """What the rows of a grid have in common. `height` comes from `size:`, if it is given."""

    def __init__(self, rows: Sequence[str], height: int | None = None) -> None:
        rows = [row for row in rows if not is_frame_line(row)]
        self.separator = separator_of(rows)
        self.grid = [cells_of(row, self.separator) for row in rows]
        self.signs = set(flat(self.grid))
        self.classes = set(map(_class_of, self.signs)) | {"#", ".", "x"}
        if self.signs in ({"."}, {"o"}):  # Any labels must be in the lines under test.
            self.classes.add("A")
        self.empty = self.signs & EMPTY_MARKS or self.signs & set("o0")
        self.is_ragged = is_triangle(self.grid) or (" " in self.signs and not self.empty)
        self.width = max(map(len, self.grid)) if self.is_ragged else width_of(self.grid)
        self.height = height or self.width or 1
        cells = list(filter(None, flat(self.grid)))
        is_numeric = all(cell.isdigit() or cell in EMPTY_MARKS for cell in cells)
        self.is_tiles = is_numeric and len(set(cells)) == len(cells)

    def has_signs_of(self, text: str) -> bool:
        """Whether the line has an empty cell, and otherwise only walls and the grid's signs."""
        cells = cells_of(text, self.separator)
        known = set("".join(self.signs).lower() + "#")
        return not self.empty.isdisjoint(cells) and known.issuperset("".join(cells).lower())

    def fits(self, text: str) -> bool:
        """Whether the line has about the width and the signs of a row, allowing a typo or two."""
        cells = cells_of(text, self.separator)
        has_empty, is_name = not self.empty.isdisjoint(cells), CAPITALISED.match(text)
        if text[0] == "#" and self.is_tiles and not self.signs.isdisjoint(cells):
            return False
        allows_names = not self.classes.isdisjoint(("A", "Aa", "aa"))
        if is_name and not allows_names and not (has_empty and len(cells) == self.width):
            return False
        # A line with an empty cell is probably a row, so allow more error in its width and case.
        excess = len(cells) - self.width
        is_phrase = excess > 0 and (has_lowercase_word(text) or " " in set(cells) - self.signs)
        lenient = has_empty and not (is_name or is_phrase)
        if abs(excess) > 1 + lenient and not (self.is_ragged and excess < 0 and len(cells) > 2):
            return False
        classes = self.classes | set("Aa") if lenient and self.classes & set("Aa") else self.classes
        foreign = [_class_of(cell) not in classes for cell in cells if cell]
        return len(foreign) > 1 and sum(foreign) <= min(len(foreign) // 3, 2)

    def is_sure_row(self, text: str, neighbour: str) -> bool:
        """Whether the line fits, and has an empty cell or labels that form long pieces."""
        if not self.fits(text):
            return False
        cells, others = cells_of(text, self.separator), cells_of(neighbour, self.separator)
        repeats = _label_repeats(cells, others)
        has_empty = self.empty.intersection(cells) and not (text.isalpha() and text[1:].islower())
        if is_triangle(self.grid):
            return len(cells) > self.width
        return bool(has_empty) or sum(repeats) * 2 >= len(repeats) > 0

    def is_row(self, text: str, neighbour: str, rows: int) -> bool:
        """Whether the line is surely a row, or fits and the grid is too short without it."""
        return self.is_sure_row(text, neighbour) or (rows % self.height > 0 and self.fits(text))

    def row_within(self, text: str) -> str | None:
        """The part of a title that looks exactly like a first row, as in `Level 1: AAB...`."""
        # In a spreadsheet, the title may have a column of its own.
        width = self.width - all(row[:1] == [""] for row in self.grid)
        words, below = PACKED.findall(text), flat(self.grid[:1])[-width:]
        for cells in [words[:width], words[-width:]] if self.separator else map(list, words):
            if len(cells) != width or not self.classes.issuperset(map(_class_of, cells)):
                continue
            if self.is_tiles:
                numbers = set(map(str, range(len(self.signs) + width + 1))) | EMPTY_MARKS
                is_row = len((numbers - self.signs).intersection(cells)) == width
            else:
                has_empty = not self.empty.isdisjoint(cells)
                is_row = width > 2 and (has_empty or all(_label_repeats(cells, below)))
            if is_row:
                return self.separator.join(cells)
        return None


def _label_repeats(cells: list[str], others: list[str]) -> list[bool]:
    """For each label, whether it repeats in the next cell sideways or in the other row."""
    return [
        cells[max(at - 1, 0) : at + 2].count(cell) > 1 or cell in others[at : at + 1]
        for at, cell in enumerate(cells)
        if cell not in NO_LABEL
    ]


def _class_of(cell: str) -> str:
    """Classifies a cell as `1`, `A`, `a`, or a word such as `Aa`. Punctuation is its own class."""
    if cell.isdigit():
        return "1"
    if cell.isalnum() and cell not in NO_LABEL:
        return "Aa"[cell[0].islower()] + "Aa"[cell[-1].islower()] * (len(cell) > 1)
    return cell
