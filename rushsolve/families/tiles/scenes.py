"""What a sliding-tile puzzle looks like."""

from collections.abc import Sequence

from rushsolve.drawing.colours import PALETTE
from rushsolve.drawing.scene import Piece, Pieces, Scene, grid, storyboard
from rushsolve.families.tiles.rules import BLANK, Cells, Tiles


def scenes(puzzle: Tiles, moves: Sequence[str]) -> list[Scene]:
    width = puzzle.width
    # A colour for each row of the goal, so that one sees order come out of the muddle.
    colours = {tile: PALETTE[cell // width % len(PALETTE)] for cell, tile in enumerate(puzzle.goal)}

    def tiles(cells: Cells) -> Pieces:
        return {
            tile: Piece("tile", str(tile), colours[tile], *divmod(cell, width))
            for cell, tile in enumerate(cells)
            if tile != BLANK
        }

    board = grid(puzzle.height, width)
    start = Scene(board, tiles(puzzle.start), goal=Scene(board, tiles(puzzle.goal)))
    return storyboard(puzzle, moves, start, lambda _, __, state: tiles(state))
