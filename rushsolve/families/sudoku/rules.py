"""Sudoku: fill the grid so that no digit stands twice in a row, a column or a box."""

import re
from collections.abc import Sequence

from rushsolve.errors import IllegalMoveError, PuzzleError, quoted
from rushsolve.puzzle import Puzzle, Rows, cell_name, cut_into_rows

SIDE = 9

Cells = tuple[int, ...]  # In reading order; 0 is empty.

UNITS = [
    *([row * SIDE + col for col in range(SIDE)] for row in range(SIDE)),
    *([row * SIDE + col for row in range(SIDE)] for col in range(SIDE)),
    *(
        [(top + row) * SIDE + left + col for row in range(3) for col in range(3)]
        for top in (0, 3, 6)
        for left in (0, 3, 6)
    ),
]

_MOVE = re.compile(r"r([1-9]) ?c([1-9]) ?= ?([1-9])", re.I | re.A)


class Sudoku(Puzzle[Cells]):
    kind = "sudoku"

    def __init__(self, cells: Sequence[int]) -> None:
        self.start = tuple(cells)
        if len(cells) != SIDE * SIDE:
            raise PuzzleError(f"a sudoku has {SIDE * SIDE} cells, and this has {len(cells)}")
        for cell, digit in enumerate(cells):
            if not 0 <= digit <= SIDE:
                raise PuzzleError(f"{digit} at {cell_name(cell, SIDE)} is no digit from 1 to 9")
            if digit and (other := _clash(self.start, cell, digit)) is not None:
                raise PuzzleError(
                    f"the {digit} at {cell_name(cell, SIDE)} clashes with the one at "
                    f"{cell_name(other, SIDE)}; change one of them"
                )

    def read_move(self, move: str) -> tuple[int, int]:
        """The cell, and the digit for it."""
        match = _MOVE.fullmatch(move)
        if not match:
            raise IllegalMoveError(f"can't read {quoted(move)}; write a move like r1c2=5")
        return (int(match[1]) - 1) * SIDE + int(match[2]) - 1, int(match[3])

    def apply(self, state: Cells, move: str) -> Cells:
        cell, digit = self.read_move(move)
        if state[cell]:
            raise IllegalMoveError(f"{cell_name(cell, SIDE)} already holds {state[cell]}")
        if (other := _clash(state, cell, digit)) is not None:
            raise IllegalMoveError(f"it clashes with the {digit} at {cell_name(other, SIDE)}")
        return (*state[:cell], digit, *state[cell + 1 :])

    def is_solved(self, state: Cells) -> bool:
        return all(state)

    def rows(self, state: Cells) -> Rows:
        return cut_into_rows([str(digit or ".") for digit in state], SIDE)

    def describe(self) -> str:
        return f"sudoku with {sum(map(bool, self.start))} digits given"


def _clash(cells: Cells, cell: int, digit: int) -> int | None:
    """Another cell of the same row, column or box that holds the digit."""
    row, col = divmod(cell, SIDE)
    peers = UNITS[row] + UNITS[SIDE + col] + UNITS[2 * SIDE + row // 3 * 3 + col // 3]
    return next((peer for peer in peers if cells[peer] == digit and peer != cell), None)
