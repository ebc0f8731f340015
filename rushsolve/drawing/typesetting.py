"""Text and boards as strips, which are stacked into a booklet's pages. Lengths are in points."""

from collections.abc import Iterable
from typing import NamedTuple

from rushsolve.drawing.fonts import width
from rushsolve.drawing.layout import PictureLayout
from rushsolve.drawing.scene import Scene
from rushsolve.drawing.shapes import Label, Shape, placed
from rushsolve.drawing.themes import DARK, Theme

INK = "#000000"
LINE_HEIGHT = 1.35  # Times the font size.
MAX_TEXT_LENGTH = 2000


class Strip(NamedTuple):
    """A horizontal slice of a page. The origin of its shapes is at its top left."""

    height: float
    shapes: list[Shape]


def stack(strips: Iterable[Strip]) -> Strip:
    height, shapes = 0.0, []
    for strip in strips:
        shapes += placed(strip.shapes, 0, height, 1)
        height += strip.height
    return Strip(height, shapes)


def paragraph(text: str, size: float, room: float, fill: str = INK, label: str = "") -> list[Strip]:
    """A strip for each line. The first begins with `label`, in bold."""
    height, indent = size * LINE_HEIGHT, width(label, True) * size
    strips = []
    for line in _wrap(text, room / size, indent / size):
        shapes: list[Shape] = [Label(0, height / 2, size, label, fill, "start")] if label else []
        shapes.append(Label(indent, height / 2, size, line, fill, "start", bold=False))
        strips.append(Strip(height, shapes))
        label, indent = "", 0
    return strips


def shorten(text: str, room: float, bold: bool = False) -> str:
    """The text cut to one line of `room` ems, with an ellipsis if there was more."""
    first, *more = _wrap(text, room - 1, bold=bold) or [""]
    return f"{first}…" if more else first


def _wrap(text: str, room: float, indent: float = 0, bold: bool = False) -> list[str]:
    """Lines of at most `room` ems. A word is broken only if no line could hold it."""
    lines, used = [""], indent
    for word in text[:MAX_TEXT_LENGTH].split():
        parts = [*word[:-1], f"{word[-1]} "] if width(word, bold) > room else [f"{word} "]
        for part in parts:
            if used + width(part.strip(), bold) > room and lines[-1]:
                lines.append("")
                used = 0
            lines[-1] += part
            used += width(part, bold)
    return [line.strip() for line in lines if line]


class Figure:
    """A board with its pieces and its goal, as large as fits."""

    MAX_CELL_SIZE = 72

    def __init__(self, scene: Scene, theme: Theme, across: float, down: float) -> None:
        self.scene, self.layout = scene, PictureLayout(scene, captioned=False, theme=theme)
        layout = self.layout
        self.scale = min(
            across / layout.width, down / layout.height, self.MAX_CELL_SIZE / layout.cell
        )
        self.width, self.height = layout.width * self.scale, layout.height * self.scale
        self.left = layout.left * self.scale  # Where the cells begin.

    def shapes(self) -> list[Shape]:
        layout, board = self.layout, self.scene.board
        shapes = layout.backdrop[0 if layout.theme == DARK else 1 :]  # Paper is white already.
        for piece in self.scene.pieces.values():
            shapes += placed(layout.piece_shapes(piece), *layout.centre(piece), 1)
        if board.numbered:
            out = -0.28 if layout.theme.outlined else -0.42  # Clear of the rim.
            rows = [(out, row + 0.5, row + 1) for row in range(board.height)]
            cols = [(col + 0.5, out, col + 1) for col in range(board.width)]
            numbers = [Label(x, y, 0.27, str(n), layout.theme.faint) for x, y, n in rows + cols]
            shapes += placed(numbers, layout.left, layout.top, layout.cell)
        return placed(shapes, 0, 0, self.scale)
