"""The three shapes that pictures are made of. SVG and Pillow can each draw them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    radius: float
    fill: str

    def inset(self, by: float, fill: str) -> "Box":
        x, y, width, height, radius, _ = self
        return Box(x + by, y + by, width - 2 * by, height - 2 * by, max(0, radius - by), fill)


class Polygon(NamedTuple):
    points: tuple[tuple[float, float], ...]
    fill: str


class Label(NamedTuple):
    x: float
    y: float
    """Half-way up a capital letter."""
    size: float
    text: str
    fill: str
    anchor: Literal["start", "middle", "end"] = "middle"

    @property
    def baseline(self) -> float:
        return self.y + 0.36 * self.size


Shape = Box | Polygon | Label


def centred(x: float, y: float, width: float, height: float, radius: float, fill: str) -> Box:
    return Box(x - width / 2, y - height / 2, width, height, radius, fill)


def disc(x: float, y: float, radius: float, fill: str) -> Box:
    return centred(x, y, 2 * radius, 2 * radius, radius, fill)


def placed(shapes: Iterable[Shape], x: float, y: float, scale: float) -> list[Shape]:
    """The shapes magnified, with their origin moved to (x, y)."""

    def point(across: float, down: float) -> tuple[float, float]:
        return x + across * scale, y + down * scale

    def place(shape: Shape) -> Shape:
        match shape:
            case Box(left, top, width, height, radius, fill):
                return Box(*point(left, top), width * scale, height * scale, radius * scale, fill)
            case Polygon(points, fill):
                return Polygon(tuple(point(*each) for each in points), fill)
            case Label(left, middle, size, text, fill, anchor):
                return Label(*point(left, middle), size * scale, text, fill, anchor)

    return [place(shape) for shape in shapes]
