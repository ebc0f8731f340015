"""Writes a sudoku."""

from collections.abc import Callable

from rushsolve.families.sudoku.rules import Cells, Sudoku
from rushsolve.reading.writing import as_csv, as_grid


def write_line(puzzle: Sudoku, state: Cells) -> str:
    return "".join(map("".join, puzzle.rows(state)))


WRITERS: dict[str, Callable[[Sudoku], str]] = {
    "grid": lambda puzzle: as_grid(puzzle.rows(puzzle.start)),
    "csv": lambda puzzle: as_csv(puzzle.rows(puzzle.start)),
}
