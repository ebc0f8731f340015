"""A sudoku is written as 81 cells on one line, or as nine rows, ruled or not."""

import re

from rushsolve.errors import PuzzleError, quoted
from rushsolve.families.sudoku.rules import SIDE, Sudoku
from rushsolve.puzzle import cell_name
from rushsolve.reading.cells import Grid, flat, fold, twinned
from rushsolve.reading.format import Fit, Format
from rushsolve.reading.sheet import Sheet

CELLS = SIDE * SIDE

_EMPTY = frozenset("0._-*?xX ")
_DIGITS = frozenset("123456789")
_LINE = re.compile(r"(?<![0-9.])[0-9.]{81}(?![0-9.])")


def fit(sheet: Sheet) -> Fit:
    rows = _rows(sheet)
    cells = flat(rows)
    strangers = sum(cell not in _DIGITS and cell not in _EMPTY for cell in cells)
    if abs(len(cells) - CELLS) > 2 * SIDE or strangers > 3:
        return Fit.NO
    if twinned(fold(cells, SIDE)) > 0.6:
        return Fit.FAINT
    return Fit.WHOLE if len(rows) in (1, SIDE) else Fit.LIKELY


def read(sheet: Sheet) -> Sudoku:
    rows = _rows(sheet)
    for number, row in enumerate(rows, 1):
        if len(rows) > 1 and len(row) != SIDE:
            raise PuzzleError(
                f"row {number} of the sudoku has {len(row)} cells; it needs {SIDE}, "
                "with . for each empty one"
            )
    cells = flat(rows)
    for at, cell in enumerate(cells):
        if cell not in _DIGITS and cell not in _EMPTY:
            raise PuzzleError(
                f"{quoted(cell)} at {cell_name(at, SIDE)} is no digit; write . for an empty cell"
            )
    sheet.check_size(SIDE, SIDE)
    return Sudoku([int(cell) if cell in _DIGITS else 0 for cell in cells])


def _rows(sheet: Sheet) -> Grid:
    # Collections put a name, a rating or the solution beside the puzzle.
    if len(sheet.rows) == 1 and (line := _LINE.search(sheet.rows[0])):
        return [list(line[0])]
    # Bars and spaces may part the boxes rather than the cells, which leaves three in one.
    rows = [
        [
            sign
            for cell in row
            for sign in (cell.replace(" ", "").replace("|", "") or "." * (cell != "|"))
        ]
        for row in sheet.grid
    ]
    if any(len(row) > SIDE and " " in cells for row, cells in zip(rows, sheet.grid, strict=True)):
        rows = [[cell for cell in row if cell not in " |"] for row in sheet.grid]
    while len(rows) > SIDE and not any(sheet.grid[len(rows) - 1]):
        rows.pop()
    spare = all(row[SIDE:] == [""] for row in sheet.grid)
    return [row[:SIDE] for row in rows] if spare else rows


FORMATS = (Format(fit, read),)
