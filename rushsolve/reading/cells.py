"""Cuts rows of text into cells, however they are separated, quoted or framed."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from rushsolve.errors import PuzzleError, quoted
from rushsolve.reading.grids import (
    EMPTY_MARKS,
    TextGrid,
    flat,
    is_rectangle,
    touching_fraction,
    width_of,
)
from rushsolve.reading.limits import MAX_NUMBER
from rushsolve.reading.lines import is_frame_line
from rushsolve.reading.writing import unguarded
from rushsolve.regex import regex

DELIMITERS = "\t;,"

MAYBE_EMPTY = EMPTY_MARKS | set("o0O")  # Everything that may stand for an empty cell.
_NUMBER = regex(r"\+?([0-9]{1,20})(?:[.,]0{1,20})?(?:[eE]\+?0+)?")
_DASHED = regex(r" *+\|?-++\|? *+")
_QUOTE_OR_DECIMAL = regex(r"""["'`]|\.0""")
_NO_SEPARATOR = regex(r"[\w.#]*+")
_BULLET_ITEM = regex(r"\s*+([-*•]) ++(.+)")
_STRING_JOIN = regex(r"""(?<=["']) ?\+$| \\$|\\n(?=["']$)|\\n\\?$""")
_QUOTED = regex(r"""\s*+(["'])(.*?)(?:\\n)?\1""")


def split_cells(rows: Sequence[str]) -> TextGrid:
    """The cells of some rows, or of one line that holds all the rows."""
    if _NO_SEPARATOR.fullmatch("".join(rows)):
        return list(map(list, rows))
    if "-1" in rows:  # A cell on each line, and this one is empty.
        return [row.split() for row in rows]
    rows = _without_quotes(_without_bullets(rows))
    rows = _unframed(unfold(rows[0]) if len(rows) == 1 else rows)
    separator = separator_of(rows)
    if separator.strip(" "):
        return _without_padding(_without_coordinates([_split(row, separator) for row in rows]))
    rows = [_unwrapped(row) for row in rows if row.strip(DELIMITERS)]
    if separator:
        return _without_coordinates([_split(row, separator) for row in rows])
    inner = [row.strip() for row in rows]
    if " " not in "".join(inner) and (len(rows) == 1 or not MAYBE_EMPTY.isdisjoint("".join(rows))):
        rows = inner  # The spaces around them are not cells.
    return [list(row) for row in rows]


def cells_of_row(text: str) -> list[str]:
    """The cells of a line's first row. A line that is only part of a frame has none."""
    return next(iter(split_cells([text])), [])


def separator_of(rows: Sequence[str]) -> str:
    """What separates the cells of most rows. Empty if nothing does."""
    if _NO_SEPARATOR.fullmatch("".join(rows)):
        return ""
    rows = list(map(_without_bars, rows))
    for delimiter in DELIMITERS + "/|":
        if sum(delimiter in row for row in rows) * 2 > len(rows):
            grid = [_split(row, delimiter) for row in rows]
            # If each row is one long field, the delimiters are only a spreadsheet's padding.
            if any(sum(map(bool, row)) > 1 for row in grid) or max(map(len, flat(grid))) < 3:
                return delimiter
    return " " * _separated_by_spaces([_unwrapped(row) for row in rows if row.strip(DELIMITERS)])


def cells_of(row: str, separator: str) -> list[str]:
    """The cells of one row, given the separator of its grid."""
    row = _without_bars(row)
    return _split(row if separator.strip(" ") else _unwrapped(row).strip(), separator)


def csv_cells(text: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([text.strip(" ")], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise PuzzleError(f"this is not a valid CSV row: {error}") from None
    return [unguarded(cell.strip()) for cell in cells]


def split_setting(text: str) -> TextGrid:
    """The cells of a setting such as a goal, which may be a list in brackets."""
    rows = re.split(r"\n|\][\s,]*+\[", text)
    return split_cells([row.strip(" [](),") for row in rows if row.strip(" [](),")])


def unfold(line: str) -> list[str]:
    """The rows of a grid that is written on one line, such as `123/456/780`."""
    text = unquoted(line, keep_spaces=True)
    for mark in "/|;, ":
        rows = [row for row in text.split(mark) if row]
        if len(rows) > 1 and _are_rows(rows, mark):
            return rows
    return [line]


def unquoted(cell: str, keep_spaces: bool = False) -> str:
    inner = cell.strip()
    if len(inner) > 1 and inner[0] in "\"'`" and inner.find(inner[0], 1) == len(inner) - 1:
        cell = inner[1:-1]
    return cell if keep_spaces else cell.strip()


def delimiter_of(header: str) -> str:
    """What separates the columns of a table."""
    delimiter = max(DELIMITERS, key=header.count)
    return delimiter if delimiter in header else " "


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def number(cell: str, what: str) -> int:
    """The whole number in a cell, which a spreadsheet may have turned into `2.0`."""
    match = _NUMBER.fullmatch(cell)
    if not match or int(match[1]) > MAX_NUMBER:
        advice = f"write a whole number from 0 to {MAX_NUMBER:,}"
        raise PuzzleError(f"{what} is {quoted(cell)}; {advice}")
    return int(match[1])


def whole_number(cell: str) -> str:
    """Removes the `.0` that a spreadsheet or NumPy adds to a whole number."""
    digits = cell.removesuffix(".0")
    return digits if digits.isdigit() else cell


def squared(grid: TextGrid) -> TextGrid:
    """Trims a spreadsheet's rectangle to a square, if only empty rows or edge columns must go."""
    if not is_rectangle(grid) or "" not in flat(grid):
        return grid
    height, width = len(grid), width_of(grid)
    if height > width:
        empty = [r for r in reversed(range(height)) if not any(grid[r])]
        dropped = set(empty[: height - width])
        kept = [row for r, row in enumerate(grid) if r not in dropped]
    else:
        used = [c for row in grid for c, cell in enumerate(row) if cell] or [0]
        first = min(min(used), max(0, max(used) + 1 - height))
        kept = [row[first : max(first + height, max(used) + 1)] for row in grid]
    return kept if len(kept) == width_of(kept) else grid


def _split(row: str, separator: str) -> list[str]:
    if not separator:
        return list(row)
    cells = row.split(None if separator == " " else separator)
    if _QUOTE_OR_DECIMAL.search(row):
        return [whole_number(unquoted(cell)) for cell in cells]
    return list(map(str.strip, cells))


def _unwrapped(row: str) -> str:
    """Unwraps a whole row that a spreadsheet holds in one cell."""
    return unquoted(row.strip(DELIMITERS), keep_spaces=True)


def _without_bars(row: str) -> str:
    inner = row.strip()
    return inner[1:-1] if len(inner) > 1 and inner[0] == inner[-1] == "|" else row


def _are_rows(parts: list[str], mark: str) -> bool:
    """Whether the parts of a line are its rows, rather than its cells."""
    sizes = [len(unquoted(part)) for part in parts]
    if mark == "/":
        return max(sizes) > 2 or (min(sizes) == 2 and not any(map(str.isalpha, "".join(parts))))
    if len(parts) > 2 and Counter(sizes)[len(parts)] * 4 > len(parts) * 3:
        return True
    separated = all("," in part or " " in part.strip() for part in parts)
    # Bars may also divide a single sudoku row into groups of three.
    return separated and (mark == ";" or (mark == "|" and sum(sizes) > 20))


def _unframed(rows: Sequence[str]) -> list[str]:
    dashes_are_cells = any("-" in row and not is_frame_line(row) for row in rows)
    rows = [r for r in rows if not is_frame_line(r) or (dashes_are_cells and _DASHED.fullmatch(r))]
    inner = [row.strip() for row in rows]
    if sum(len(row) > 1 and row[0] == row[-1] == "|" for row in inner) * 2 > len(rows):
        return [row.removeprefix("|").removesuffix("|") for row in inner]
    return rows


def _separated_by_spaces(rows: Sequence[str]) -> bool:
    """Whether spaces separate the cells, rather than being empty cells themselves."""
    words = [row.split() for row in rows]
    if all(len(row) <= 1 for row in words):
        return False
    count = width_of(words)
    regular = sum(len(row) == count for row in words) * 4 >= len(rows) * 3
    if (regular and count >= 4) or all(len(word) == 1 for word in flat(words)):
        return True
    return count > 1 and touching_fraction([list(row) for row in rows]) < 0.7


def _without_coordinates(grid: TextGrid) -> TextGrid:
    """The grid without the numbers or letters of its columns and rows, if it has both."""
    top, *rows = grid
    top = top[1:] if top[:1] == [""] else top
    if len(rows) < 3 or any(len(row) != len(top) + 1 for row in rows):
        return grid
    has_both = _counts_up(top) and _counts_up([row[0] for row in rows])
    return [row[1:] for row in rows] if has_both else grid


def _counts_up(cells: list[str]) -> bool:
    steps = range(len(cells))
    numbers = [[str(first + n) for n in steps] for first in (0, 1)]
    return cells in numbers + [[chr(ord(first) + n) for n in steps] for first in "aA"]


def _without_padding(grid: TextGrid) -> TextGrid:
    """Drops the empty fields that pad a spreadsheet, but keeps those that are empty cells."""
    if (EMPTY_MARKS | {"0"}).isdisjoint(flat(grid)) and flat(grid).count("o") <= 3:
        filled = [row for row in grid if any(row)]
        # If no row ends in an empty field, trailing empty fields were probably stripped.
        stripped = "" in flat(filled) and all(row[-1] for row in filled)
        width = max(map(len, filled)) if stripped else width_of(filled)
        return [(row + [""] * width)[:width] if stripped or not any(row) else row for row in grid]
    columns = [c for row in grid for c, cell in enumerate(row) if cell]
    first, last = min(columns), max(columns)
    return [row[first : last + 1] for row in grid if any(row)]


def _without_bullets(rows: Sequence[str]) -> Sequence[str]:
    """The rows without the bullets of a YAML or Markdown list."""
    if not (first := _BULLET_ITEM.fullmatch(rows[0])):
        return rows
    bullet, indent = first[1], first.start(2)
    items = [item[2].strip("[]") for item in map(_BULLET_ITEM.fullmatch, rows) if item]
    if len(items) < len(rows):  # One item may hold all the rows.
        is_aligned = all(len(row) == len(rows[0]) and not row[:indent].strip() for row in rows[1:])
        return [row[indent:] for row in rows] if is_aligned and "." in "".join(rows) else rows
    # A leading dash may be an empty cell, unless another character marks those.
    text = " ".join(items)
    has_empty = not set(".0_o" if rows[1:] else ".0").isdisjoint(re.split("""[ ,"']""", text))
    is_packed = all(" " not in item and len(item) > 2 for item in items)
    return items if bullet not in text and (has_empty or is_packed) else rows


def _without_quotes(rows: Sequence[str]) -> Sequence[str]:
    """The rows of a string literal, which may be written in several parts."""
    if rows[1:] and rows[0][:1] == rows[-1][-1:] == '"' and "".join(rows).count('"') == 2:
        return [row.strip('"') for row in rows]
    if not (rows[1:] and all(map(_STRING_JOIN.search, rows[:-1]))):
        return rows
    parts = [_STRING_JOIN.sub("", row) for row in rows]
    return [match[2] if (match := _QUOTED.fullmatch(part)) else part for part in parts]
