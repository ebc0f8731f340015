"""Sudoku: fill the grid so that no digit stands twice in a row, a column or a box."""

import re
from collections.abc import Sequence

from rushsolve.drawing.colours import BLUE, WHITE
from rushsolve.drawing.scene import Piece, Scene, grid
from rushsolve.engine.problem import Problem
from rushsolve.errors import IllegalMoveError, PuzzleError, UnreadableMoveError, quoted
from rushsolve.families.sudoku.notation import last_grid, moves_to_grid
from rushsolve.families.sudoku.units import SIDE, Cells, clash
from rushsolve.puzzle import Puzzle, cell_name, cut_into_rows
from rushsolve.reading.mentions import Mention
from rushsolve.reading.writing import Rows

_MOVE = re.compile(r"r([1-9]) ?c([1-9]) ?= ?([1-9])", re.I | re.A)


class Sudoku(Puzzle[Cells]):
    kind = "sudoku"
    move_pattern = r"(?i:r[0-9] ?c[0-9] ?= ?[0-9])"

    def __init__(self, cells: Sequence[int]) -> None:
        self.start = tuple(cells)
        if len(cells) != SIDE * SIDE:
            raise PuzzleError(f"a sudoku has {SIDE * SIDE} cells, and this has {len(cells)}")
        for cell, digit in enumerate(cells):
            if not 0 <= digit <= SIDE:
                raise PuzzleError(f"{digit} at {cell_name(cell, SIDE)} is not a digit from 1 to 9")
            if digit and (other := clash(self.start, cell, digit)) is not None:
                raise PuzzleError(
                    f"the {digit} at {cell_name(cell, SIDE)} clashes with the one at "
                    f"{cell_name(other, SIDE)}; change one of them"
                )

    def read_move(self, move: str) -> tuple[int, int]:
        """The cell, and the digit for it."""
        match = _MOVE.fullmatch(move)
        if not match:
            raise UnreadableMoveError(
                f"can't read {quoted(move)}; write moves like r1c2=5, or a grid of 81 cells"
            )
        return (int(match[1]) - 1) * SIDE + int(match[2]) - 1, int(match[3])

    def moves(self, state: Cells) -> list[str]:
        return [
            f"r{cell // SIDE + 1}c{cell % SIDE + 1}={digit}"
            for cell in range(SIDE * SIDE)
            for digit in range(1, SIDE + 1)
            if not state[cell] and clash(state, cell, digit) is None
        ]

    def apply(self, state: Cells, move: str) -> Cells:
        cell, digit = self.read_move(move)
        if state[cell]:
            raise IllegalMoveError(f"{cell_name(cell, SIDE)} already holds {state[cell]}")
        if (other := clash(state, cell, digit)) is not None:
            raise IllegalMoveError(f"it clashes with the {digit} at {cell_name(other, SIDE)}")
        return (*state[:cell], digit, *state[cell + 1 :])

    play = apply  # It checks as it goes.

    def read_answer(self, text: str) -> list[str] | None:
        return moves_to_grid(self.start, text)

    def find_moves(self, text: str) -> list[Mention]:
        return last_grid(self.start, text) or list(super().find_moves(text))

    def in_words(self, state: Cells, move: str) -> str:
        cell, digit = self.read_move(move)
        return f"{digit} in row {cell // SIDE + 1} column {cell % SIDE + 1}"

    def is_goal(self, state: Cells) -> bool:
        return all(state)

    def rows(self, state: Cells) -> Rows:
        return cut_into_rows([str(digit or ".") for digit in state], SIDE)

    def describe(self) -> str:
        return f"sudoku with {sum(map(bool, self.start))} digits given"

    def problem(self, metric: str) -> Problem:
        from rushsolve.families.sudoku.problem import SudokuProblem  # Other puzzles start sooner.

        return SudokuProblem(self.start)

    def scene(self, state: Cells) -> Scene:
        digits = {
            cell: Piece("clue", str(digit), WHITE, *divmod(cell, SIDE))
            if self.start[cell]
            else Piece("digit", str(digit), BLUE, *divmod(cell, SIDE))
            for cell, digit in enumerate(state)
            if digit
        }
        return Scene(grid(SIDE, SIDE)._replace(box=3), digits)

    def write_line(self, state: Cells) -> str:
        return "".join(map("".join, self.rows(state)))

    def needs_keys(self) -> bool:
        return False
