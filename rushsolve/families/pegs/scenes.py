"""What a peg triangle looks like."""

from collections.abc import Sequence

from rushsolve.drawing.colours import AMBER
from rushsolve.drawing.scene import Board, Cell, Piece, Pieces, Scene, storyboard
from rushsolve.families.pegs.rules import Holes, Pegs, hole


def scenes(puzzle: Pegs, moves: Sequence[str]) -> list[Scene]:
    side = puzzle.side
    cells = {
        hole(row, col): Cell(row, col + (side - 1 - row) / 2, str(hole(row, col)))
        for row in range(side)
        for col in range(row + 1)
    }
    peg_in = {number: Piece("peg", "", AMBER, cell.row, cell.col) for number, cell in cells.items()}

    def jump(pieces: Pieces, move: str, _: Holes) -> Pieces:
        origin, over, to = (peg_in[number] for number in puzzle.read_move(move))
        return {key: to if peg == origin else peg for key, peg in pieces.items() if peg != over}

    board = Board(side, side, tuple(cells.values()), holes=True)
    start = Scene(board, {number: peg_in[number] for number in sorted(puzzle.start)})
    return storyboard(puzzle, moves, start, jump)
