"""Which digits to check, in a grid that has no solution."""

from collections.abc import Callable

from rushsolve.families.sudoku.rules import SudokuCells, SudokuRules, candidates, cell_in_words
from rushsolve.notes import Note
from rushsolve.wording import listed

MAX_SUSPECTS = 3  # More suspects than this are narrowed down to the likeliest.

Count = Callable[[SudokuCells, int], int]
"""The number of solutions of a grid, counted up to a limit of 1 or 2."""


def digits_to_check(rules: SudokuRules, count: Count) -> Note:
    """The note's value `cells` has the cells that it names."""
    grid = rules.start
    if grid != rules.givens and count(rules.givens, 1):
        cells = _wrong_entries(rules.givens, grid, count)
        sentence = "erase {}; the other digits that you entered are part of a solution"
        return _note("wrong-entries", sentence, grid, cells)
    grid = rules.givens
    filled = [cell for cell, digit in enumerate(grid) if digit]
    suspects = [cell for cell in filled if count(_with(grid, cell, 0), 1)]
    if not suspects:
        sentence = "more than one digit is wrong; first check {}, which can't all be right"
        return _note("conflict", sentence, grid, _conflict(grid, filled, count))
    if len(suspects) > MAX_SUSPECTS and (
        typos := [c for c in suspects if _may_be_typo(grid, c, count)]
    ):
        sentence = "check {}: with a different digit {}, the grid has exactly one solution"
        return _note("typos", sentence, grid, typos, "in one of them" if typos[1:] else "there")
    sentence = "check {}: without {}, the grid has a solution"
    return _note("suspects", sentence, grid, suspects, "any one of them" if suspects[1:] else "it")


def _wrong_entries(givens: SudokuCells, grid: SudokuCells, count: Count) -> list[int]:
    """Enters the player's digits one by one, and leaves out each that spoils the grid."""
    wrong = []
    for cell, digit in enumerate(grid):
        if digit != givens[cell]:
            if count(_with(givens, cell, digit), 1):
                givens = _with(givens, cell, digit)
            else:
                wrong.append(cell)
    return wrong


def _conflict(grid: SudokuCells, filled: list[int], count: Count) -> list[int]:
    """Erases every digit without which there is still no solution."""
    for cell in filled:
        if not count(_with(grid, cell, 0), 1):
            grid = _with(grid, cell, 0)
    return [cell for cell in filled if grid[cell]]


def _may_be_typo(grid: SudokuCells, cell: int, count: Count) -> bool:
    """A published sudoku has just one solution, so mending the right digit must give just one."""
    others = candidates(grid, cell) - {grid[cell]}
    return any(count(_with(grid, cell, digit), 2) == 1 for digit in others)


def _with(grid: SudokuCells, cell: int, digit: int) -> SudokuCells:
    return (*grid[:cell], digit, *grid[cell + 1 :])


def _note(code: str, sentence: str, grid: SudokuCells, cells: list[int], *more: str) -> Note:
    names = [f"the {grid[cell]} in {cell_in_words(cell)}" for cell in cells]
    return Note(code, sentence.format(listed(names), *more), cells=cells)
