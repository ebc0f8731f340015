"""What a sudoku looks like."""

from collections.abc import Sequence

from rushsolve.drawing.colours import BLUE, WHITE
from rushsolve.drawing.scene import Piece, Pieces, Scene, grid, storyboard
from rushsolve.families.sudoku.rules import SIDE, Cells, Sudoku


def scenes(puzzle: Sudoku, moves: Sequence[str]) -> list[Scene]:
    def digits(cells: Cells) -> Pieces:
        return {
            cell: Piece("clue", str(digit), WHITE, *divmod(cell, SIDE))
            if puzzle.start[cell]
            else Piece("digit", str(digit), BLUE, *divmod(cell, SIDE))
            for cell, digit in enumerate(cells)
            if digit
        }

    start = Scene(grid(SIDE, SIDE)._replace(box=3), digits(puzzle.start))
    return storyboard(puzzle, moves, start, lambda _, __, state: digits(state))
