"""A board drawn as a grid, perhaps under its size and with its exit marked."""

from typing import NamedTuple

from rushsolve.errors import PuzzleError
from rushsolve.families.rushhour.formats.board import read_board
from rushsolve.families.rushhour.formats.exits import take_exit
from rushsolve.families.rushhour.formats.spaces import restored, spaces_are_cells
from rushsolve.families.rushhour.formats.target import Exit
from rushsolve.families.rushhour.puzzle import RushHour
from rushsolve.reading.cells import cut, stated_size, unfold
from rushsolve.reading.format import Fit, Format
from rushsolve.reading.grids import (
    EMPTY_MARKS,
    Grid,
    Size,
    check_rectangle,
    flat,
    is_number,
    squared,
    twinned,
    width_of,
)
from rushsolve.reading.sheet import Sheet

_UNLABELLED = EMPTY_MARKS | {"", " ", "0"}


class Drawing(NamedTuple):
    grid: Grid
    exit: Exit | None = None
    stated: Size | None = None  # By the first line.


def fit(sheet: Sheet) -> Fit:
    try:
        grid, exit, stated = _drawing(sheet)
    except PuzzleError:
        return Fit.LIKELY
    width, cells = width_of(grid), flat(grid)
    if len(grid) < 2 or width < 2:
        return Fit.NO
    # Numbers in only a row or two, or one sign all over, are more likely another puzzle.
    filled = sum(not set(row) <= _UNLABELLED for row in grid)
    labels = [cell for cell in cells if cell not in _UNLABELLED]
    if (filled <= 2 and all(map(is_number, labels))) or (
        len(set(labels)) == 1 and len(labels) > 2 * width
    ):
        return Fit.FAINT if len(grid) > 3 else Fit.NO
    if twinned(grid) < 0.6:
        regular = sum(len(row) == width for row in grid) * 2 > len(grid)
        return Fit.FAINT if regular and any(map(str.isalpha, labels)) else Fit.NO
    if stated:
        return Fit.WHOLE if exit and len(grid) == stated[0] else Fit.LIKELY
    if spaces_are_cells(sheet, grid):
        width = max(6, *(len("".join(row).rstrip()) for row in grid))
    return Fit.WHOLE if len(sheet.rows) == 1 or len(grid) == width else Fit.LIKELY


def read(sheet: Sheet) -> RushHour:
    grid, exit, stated = _drawing(sheet)
    if spaces_are_cells(sheet, grid):
        grid = restored(sheet, grid, stated)
    elif "\n\n" in "\n".join(text.strip(" ") for _, text in sheet.lines).strip("\n"):
        sheet.notes.append("empty lines within the board were skipped")
    check_rectangle(grid)
    sized = stated or "size" in sheet.fields
    if not sized and (square := squared(grid)) != grid:
        sheet.notes.append("empty rows or columns were dropped, to leave a square board")
        grid = square
    height, width = len(grid), len(grid[0])
    if stated and height == width and sheet.rows[0].strip().isdigit() and stated[0] != height:
        sheet.notes.append(f"{stated[0]} above the board was taken as its number, not its side")
        stated = None
    sheet.check_size(height, width, stated)
    if height != width and not sized:
        sheet.notes.append(f"the board is not square: it has {height} rows and {width} columns")
    return read_board(sheet, flat(grid), width, exit)


def _drawing(sheet: Sheet) -> Drawing:
    rows = sheet.rows
    size = sheet.fields.get("size", "")
    if size.endswith("x1"):  # Nothing parts the cells of a single column, however long a label.
        return Drawing([[cell.strip()] for row in rows for cell in row.split("/")])
    if len(rows) == 1:
        rows = unfold(rows[0])
    stated = stated_size(rows) if len(sheet.rows) > 1 and not _begins_with_vehicles(rows) else None
    if stated:
        # The number of vehicles may follow. It is often wrong, and nothing depends on it.
        rows = rows[2:] if stated_size(rows[1:]) or rows[1].strip() in ("0", "1") else rows[1:]
    if size and all("#" in row for row in rows):  # Walls all round, and no frame.
        return Drawing(cut(rows), None, stated)
    rows, exit = take_exit(rows)
    return Drawing(cut(rows), exit, stated)


def _begins_with_vehicles(rows: list[str]) -> bool:
    """Whether a first line such as `11` is numbered vehicles among spaces, rather than a size."""
    top = [list(row) for row in rows[:2]]
    unmarked = (EMPTY_MARKS | set("o0")).isdisjoint("".join(rows))
    return unmarked and twinned([top[0], [c if c in top[0] else " " for c in top[-1]]]) > 0.7


FORMAT = Format(fit, read)
