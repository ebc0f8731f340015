"""A sudoku is written as 81 cells on one line, or as nine rows, ruled or not."""

import re

from rushsolve.errors import PuzzleError, quoted
from rushsolve.families.sudoku.puzzle import Sudoku
from rushsolve.families.sudoku.units import SIDE
from rushsolve.puzzle import cell_name
from rushsolve.reading.format import Fit, Format
from rushsolve.reading.grids import Grid, flat, fold, squared, twinned
from rushsolve.reading.sheet import Sheet

CELLS = SIDE * SIDE

_EMPTY = frozenset("0._-*?xX ")
_DIGITS = frozenset("123456789")
_USUAL = re.compile(r"(?!.*([1-9])\1)[0-9.]{81}")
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
    grid = sheet.grid
    if len(set(map(len, grid))) == 1 and "" in flat(grid):
        grid = squared(grid)
    return [_signs(row) for row in grid]


def _signs(row: list[str]) -> list[str]:
    """Bars and spaces may part the boxes rather than the cells, which leaves three in one."""
    signs = [sign for cell in row for sign in cell or "." if sign != "|"]
    return signs if len(signs) <= SIDE else [sign for sign in signs if sign != " "]


FORMATS = (Format(fit, read, line=_USUAL),)
