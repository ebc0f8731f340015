"""A board drawn as a grid, perhaps under its size and with its exit marked."""

import re
from itertools import takewhile
from typing import NamedTuple

from rushsolve.errors import PuzzleError
from rushsolve.families.rushhour.formats.board import read_board
from rushsolve.families.rushhour.formats.exits import take_exit
from rushsolve.families.rushhour.formats.target import Exit
from rushsolve.families.rushhour.rules import MAX_SIDE, RushHour
from rushsolve.reading.cells import (
    EMPTY_MARKS,
    Grid,
    check_rectangle,
    cut,
    flat,
    is_number,
    squared,
    twinned,
    unfold,
    width_of,
)
from rushsolve.reading.format import Fit, Format
from rushsolve.reading.sheet import Sheet

_SIZE = re.compile(r"\s*+([0-9]{1,2})(?:(?: ?[x,;\t] ?| ++)([0-9]{1,2}))?[\s,;]*+")


class Drawing(NamedTuple):
    grid: Grid
    exit: Exit | None
    stated: tuple[int, int] | None  # The size that the first line gives.


def fit(sheet: Sheet) -> Fit:
    try:
        grid, exit, stated = _drawing(sheet)
    except PuzzleError:
        return Fit.LIKELY
    width = width_of(grid)
    if len(grid) < 2 or width < 2:
        return Fit.NO
    # Numbers in a row or two are some other puzzle's tiles.
    filled = sum(not set(row) <= {"0", ""} for row in grid)
    if twinned(grid) < 0.6 or (filled <= 2 and all(map(is_number, filter(None, flat(grid))))):
        regular = sum(len(row) == width for row in grid) * 2 > len(grid)
        return (
            Fit.FAINT
            if regular and any(map(str.isalpha, flat(grid))) or filled <= 2 < len(grid)
            else Fit.NO
        )
    if " " in flat(grid):
        width = max(len("".join(row).rstrip()) for row in grid)
    one_line = len(sheet.rows) == 1
    if stated:
        return Fit.WHOLE if len(grid) == stated[0] and exit else Fit.LIKELY
    return Fit.WHOLE if one_line or len(grid) == width else Fit.LIKELY


def read(sheet: Sheet) -> RushHour:
    grid, exit, stated = _drawing(sheet)
    if not any(grid):
        raise PuzzleError("the board has no cells")
    signs = set(flat(grid))
    if (" " in signs or len(set(map(len, grid))) > 1) and _lacks_marks(signs, sheet):
        grid = _with_spaces_restored(sheet, grid, stated)
    elif any(not text.strip() for _, text in _between_rows(sheet)):
        sheet.notes.append("empty lines within the board were skipped")
    check_rectangle(grid)
    if "" in signs and not stated and "size" not in sheet.fields:
        grid, whole = squared(grid), grid
        if grid != whole:
            sheet.notes.append("empty rows or columns were dropped, to leave a square board")
    height, width = len(grid), len(grid[0])
    if stated and stated != (height, width):
        raise PuzzleError(
            f"the first line says {stated[0]} rows and {stated[1]} columns, "
            f"but the board has {height} and {width}; mend one of them"
        )
    sheet.check_size(height, width)
    if height != width and not stated and "size" not in sheet.fields:
        sheet.notes.append(f"the board is not square: it has {height} rows and {width} columns")
    return read_board(sheet, flat(grid), width, exit)


def _drawing(sheet: Sheet) -> Drawing:
    rows, stated = sheet.rows, None
    if re.fullmatch(r"[0-9]+x1", sheet.fields.get("size", "")):
        cells = rows[0].split("/") if len(rows) == 1 else rows
        return Drawing([[cell.strip()] for cell in cells], None, None)
    if len(rows) == 1:
        rows = unfold(rows[0])
    elif (size := _SIZE.fullmatch(rows[0])) and width_of(cut(rows[1:])) > 2 and int(size[1]) > 1:
        if size[2] or int(size[1]) == len(rows) - 1 or len(size[0].strip()) == 1:
            stated = int(size[1]), int(size[2] or size[1])
            # A count of the vehicles may follow. It is often wrong, and nothing depends on it.
            rows = rows[2:] if size[2] and _SIZE.fullmatch(rows[1]) else rows[1:]
    if "size" in sheet.fields and all("#" in row for row in rows):
        return Drawing(cut(rows), None, stated)
    rows, exit = take_exit(rows)
    return Drawing(cut(rows), exit, stated)


def _lacks_marks(signs: set[str], sheet: Sheet) -> bool:
    """Whether nothing but spaces can be the empty cells."""
    if " " in signs:
        return EMPTY_MARKS.isdisjoint(signs)
    packed = all(len(row.split()) == 1 and row.strip().isalnum() for row in sheet.rows)
    return packed and signs.isdisjoint("o0O")


def _between_rows(sheet: Sheet) -> list[tuple[int, str]]:
    filled = [at for at, (_, text) in enumerate(sheet.lines) if text.strip(" ")]
    return sheet.lines[filled[0] : filled[-1] + 1]


def _with_spaces_restored(sheet: Sheet, grid: Grid, stated: tuple[int, int] | None) -> Grid:
    """Editors strip the spaces that end a row, and leave nothing of a row that is all spaces."""
    rows = ["".join(row) for row in grid]
    reach = max(len(row.rstrip()) for row in rows)
    indent = min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)
    intact = len(set(map(len, rows))) == 1
    inner = [text for _, text in _between_rows(sheet)]
    if len(rows) == len(sheet.rows) and len(inner) <= max(reach, len(rows[0])):
        rows = [rows.pop(0) if text.strip() else "" for text in inner]
    if len(rows) == reach - indent and indent:
        rows, reach = [row[indent:] for row in rows], reach - indent

    size = stated or (sheet.size() if sheet.peek("size") else None)
    side = max(len(rows), reach)
    if (
        not size
        and intact
        and len(sheet.lines) == len(rows)
        and len(rows[0]) not in (side, side + 1)
    ):
        size = len(rows), len(rows[0])
    height, width = size or (side, side)
    if len(rows) > height or reach > width or max(height, width) > MAX_SIDE:
        raise PuzzleError(
            f"can't fit {len(rows)} rows of up to {reach} cells on a board of {height}x{width}; "
            "write . for each empty cell"
        )
    above = len(list(takewhile(lambda line: not line[1].strip(), sheet.lines)))
    rows = [""] * min(above, height - len(rows)) + rows
    rows += [""] * (height - len(rows))
    if any(len(row) < width for row in rows):
        sheet.notes.append(
            f"the board was padded with spaces to {height}x{width}; --size gives another side"
        )
    return [list(row.ljust(width)[:width]) for row in rows]


FORMAT = Format(fit, read)
