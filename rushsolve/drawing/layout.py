"""Where the board, the goal and the caption lie in a picture, in pixels."""

from rushsolve.drawing.artwork import board_shapes, piece_shapes
from rushsolve.drawing.motion import Frame, move_counter
from rushsolve.drawing.scene import Piece, Scene
from rushsolve.drawing.shapes import Box, Label, Shape, placed
from rushsolve.drawing.text import ems, printable
from rushsolve.drawing.themes import DARK, Theme

MARGIN = 0.55  # In cells.
WIDE_MARGIN = 0.9  # For an exit, or the bulging corners of a triangle.
CAPTION_HEIGHT = 44  # In pixels.
MIN_CAPTION_WIDTH = 340
MAX_CAPTION = 48  # In characters.


class PictureLayout:
    def __init__(self, scene: Scene, captioned: bool, theme: Theme = DARK) -> None:
        self.theme, board = theme, scene.board
        self.cell = cell = max(40, min(72, 500 // max(board.height, board.width)))
        exit_side = (board.exit.down, board.exit.right) if board.exit else None
        left, top, right, bottom = (
            WIDE_MARGIN if side == exit_side or board.holes else MARGIN
            for side in ((0, -1), (-1, 0), (0, 1), (1, 0))
        )
        width, height = board.width + right, board.height + bottom
        shapes = board_shapes(board, theme)

        if scene.goal and scene.goal.board.height == 1:  # A one-row goal goes below the board.
            shapes.append(Label(0, height + 0.1, 0.3, "Goal", theme.faint, "start"))
            shapes += placed(_scene_shapes(scene.goal, theme), 0, height + 0.65, 1)
            height += 1.65 + MARGIN
        elif scene.goal:  # Any other goal goes beside it, at half the size.
            shapes.append(Label(width + 0.1, 0, 0.3, "Goal", theme.faint, "start"))
            shapes += placed(_scene_shapes(scene.goal, theme), width + 0.1, 0.45, 0.5)
            width += scene.goal.board.width / 2 + MARGIN

        needed = round((left + width) * cell)
        self.width = max(needed, MIN_CAPTION_WIDTH if captioned else 0)
        # Keep a side exit at the picture's edge, so that the target drives out of sight.
        share = (1 + exit_side[1]) / 2 if exit_side else 1 / 2
        self.left = round(left * cell + (self.width - needed) * share)
        self.top = round(top * cell) + (CAPTION_HEIGHT if captioned else 0)
        self.height = self.top + round(height * cell)
        self.backdrop = [
            Box(0, 0, self.width, self.height, 0, theme.background),
            *placed(shapes, self.left, self.top, cell),
        ]

    def centre(self, piece: Piece) -> tuple[float, float]:
        x, y = _centre(piece)
        return self.left + x * self.cell, self.top + y * self.cell

    def piece_shapes(self, piece: Piece) -> list[Shape]:
        """A piece in pixels, with the origin at its centre."""
        return placed(piece_shapes(piece, self.theme), 0, 0, self.cell * piece.scale)

    def caption(self, frame: Frame, total: int) -> tuple[Label, Label]:
        """The move counter, and the move in words, followed by "Solved" after the last."""
        scene, margin, y = frame.scene, 26, CAPTION_HEIGHT * 0.7
        name, colour = printable(scene.caption[-MAX_CAPTION:])[-MAX_CAPTION:], self.theme.text
        if scene.solved:
            name, colour = f"{name}  Solved".strip(), self.theme.solved
        count = move_counter(frame.number, total)
        room = self.width - 3 * margin - 20 * ems(count)
        size = min(20, 1.1 * room / max(ems(name), 1))
        return (
            Label(margin, y, 20, count, self.theme.faint, "start"),
            Label(self.width - margin, y, size, name, colour, "end", max_width=room),
        )


def _centre(piece: Piece) -> tuple[float, float]:
    return piece.col + piece.width / 2, piece.row + piece.height / 2


def _scene_shapes(scene: Scene, theme: Theme) -> list[Shape]:
    shapes = board_shapes(scene.board, theme)
    for piece in scene.pieces.values():
        shapes += placed(piece_shapes(piece, theme), *_centre(piece), 1)
    return shapes
