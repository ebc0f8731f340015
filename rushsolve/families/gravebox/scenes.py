"""What a grave box looks like."""

from collections.abc import Sequence
from itertools import cycle

from rushsolve.drawing.colours import PALETTE
from rushsolve.drawing.scene import Piece, Pieces, Scene, grid, storyboard
from rushsolve.families.gravebox.rules import HEIGHT, Cells, GraveBox


def scenes(puzzle: GraveBox, moves: Sequence[str]) -> list[Scene]:
    width = puzzle.width
    colours = dict(zip(sorted(set(puzzle.start) - {0}), cycle(PALETTE)))

    def tiles(cells: Cells) -> Pieces:
        return {
            cell: Piece("tile", str(tile), colours[tile], *divmod(cell, width))
            for cell, tile in enumerate(cells)
            if tile
        }

    def slide(pieces: Pieces, move: str, _: Cells) -> Pieces:
        # Equal tiles are alike in a state, so only the move can tell which of them went.
        old, new = puzzle.read_move(move)
        keys = {(piece.row, piece.col): key for key, piece in pieces.items()}
        after = dict(pieces)
        for half in (0, 1):
            key = keys[divmod(old + half, width)]
            row, col = divmod(new + half, width)
            after[key] = pieces[key]._replace(row=row, col=col)
        return after

    goal = Scene(grid(1, width), tiles(puzzle.goal[width : 2 * width]))
    return storyboard(puzzle, moves, Scene(grid(HEIGHT, width), tiles(puzzle.start), goal), slide)
