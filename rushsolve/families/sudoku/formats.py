"""A sudoku is written as 81 cells on one line, or as nine rows with or without borders."""

from math import isqrt

from rushsolve.errors import PuzzleError, quoted
from rushsolve.families.sudoku.rules import SIDE, SudokuRules
from rushsolve.reading.account import Account
from rushsolve.reading.block import Block
from rushsolve.reading.cells import split_cells, squared
from rushsolve.reading.grids import NO_LABEL, TextGrid, flat, fold, touching_fraction, width_of
from rushsolve.regex import regex
from rushsolve.wording import cell_name

_EMPTY = frozenset("0._-*?xX ")
_DIGITS = frozenset("123456789")
_RULE = regex(r"(?=.*[-=])[-=+*|!: ]*+")
_LINE = regex(r"(?<![0-9.])[0-9.]{81}(?![0-9.])")


def read(block: Block, notes: Account) -> SudokuRules | list[Block] | None:
    # Collections put a name, a rating or the solution beside the puzzle.
    lines = _LINE.findall(block.rows[0]) if len(block.rows) == 1 else []
    if not (lines or block.kind or block.is_numeric):
        return None
    lines = [line for line in lines if "0" in line or "." in line] or lines[:1]
    rows = [list(lines[0])] if lines else _rows(block)
    if width_of(rows) == 1:  # A cell on each line.
        rows = [flat(rows)]
    cells = flat(rows)
    invalid = [at for at, cell in enumerate(cells) if cell not in _DIGITS and cell not in _EMPTY]
    stack = block.split_every(SIDE) if width_of(rows) == SIDE else []
    if block.kind is None:
        if len(invalid) > 3 or not (stack or abs(len(cells) - SIDE * SIDE) <= 2 * SIDE):
            return None
        if len(rows) > 1 and width_of(rows) != SIDE:
            return None
        # Equal digits side by side are vehicles, but one or two such pairs are more likely a clash.
        grid = block.grid if width_of(block.grid) == SIDE else fold(cells, SIDE)
        touching = touching_fraction([[cell * cell.isdigit() for cell in row] for row in grid])
        is_named = block.settings.name_target_or_exit()
        if touching > 0.6 and (len(_DIGITS.intersection(cells)) > 2 or is_named):
            return None
    if stack and len(rows) > SIDE:
        return stack
    if len(lines) > 1:
        raise PuzzleError("the line has more than one sudoku; put each on a line of its own")
    for number, row in enumerate(rows, 1):
        if len(rows) > 1 and len(row) != SIDE:
            advice = f"it needs {SIDE}, with . for each empty one"
            raise PuzzleError(f"row {number} of the sudoku has {len(row)} cells; {advice}")
    if invalid:
        cell, where = quoted(cells[invalid[0]]), cell_name(invalid[0], SIDE)
        raise PuzzleError(f"{cell} at {where} is not a digit; write . for an empty cell")
    solutions = [line for line in _LINE.findall(block.rows[0]) if line not in lines]
    notes.use([*lines, *solutions[:1]] if lines else flat(block.grid))
    return SudokuRules([int(cell) if cell in _DIGITS else 0 for cell in cells])


def side_of_other_sudoku(grid: TextGrid) -> int | None:
    """The side of a sudoku that is not 9x9, which we recognise only to give a clear error."""
    cells = flat(grid)
    side, labels = isqrt(len(cells)), set(cells) - NO_LABEL
    if side not in (4, 6, 12, 16, 25) or side * side != len(cells) or len(grid) not in (1, side):
        return None
    digits = {*map(str, range(1, side + 1)), *"ABCDEFG"[: max(side - 9, 0)]}
    fits = len(labels) > 2 and labels <= digits and touching_fraction(fold(cells, side)) < 0.2
    return side if fits else None


def _rows(block: Block) -> TextGrid:
    texts = [row for row in block.rows if not _RULE.fullmatch(row)]
    grid = split_cells(texts) if len(texts) == SIDE < len(block.grid) else block.grid
    return [_signs(row) for row in squared(grid)]


def _signs(row: list[str]) -> list[str]:
    """Splits a row into single characters, as bars or spaces may separate only the boxes."""
    row = ["." if cell in ("", "-1") else cell for cell in row]
    signs = [sign for cell in row for sign in cell if sign not in "|!"]
    return signs if len(signs) <= SIDE else [sign for sign in signs if sign != " "]
