"""The plastic toy, in three dimensions. A challenge card shows it from straight above."""

import math
from collections.abc import Callable, Iterator, Sequence
from random import choice, gauss, uniform

from PIL import ImageDraw

from training.boards import Board, Piece
from training.palettes import choose_colours
from training.pen import (
    BLACK,
    WHITE,
    Colour,
    Point,
    any_colour,
    chance,
    faded,
    hsv,
    offset,
    shade,
    vary,
    weighted,
)


def outline(x0: float, y0: float, x1: float, y1: float, cut: float = 0.0) -> list[Point]:
    """A rectangle with its corners cut off, clockwise."""
    top = [(x0, y0 + cut), (x0 + cut, y0), (x1 - cut, y0), (x1, y0 + cut)]
    return [*top, (x1, y1 - cut), (x1 - cut, y1), (x0 + cut, y1), (x0, y1 - cut)]


class Sculptor:
    """Draws lit solids. `project` maps a point (x, y, height), in cells, to a pixel."""

    def __init__(
        self,
        draw: ImageDraw.ImageDraw,
        project: Callable[[float, float, float], Point],
        eye: Sequence[float],
        is_print: bool,
    ) -> None:
        self.draw, self.project, self.eye = draw, project, eye
        angle = uniform(0, math.tau)
        self.light = math.cos(angle), math.sin(angle)
        self.contrast, self.dimming = uniform(0.03, 0.3), uniform(0.02, 0.25)
        self.gleam = uniform(0, 0.5)
        if is_print:
            self.contrast, self.dimming = uniform(0.3, 0.8), uniform(-0.1, 0.2)

    def face(self, points: Sequence[Point], height: float, fill: Colour) -> None:
        self.draw.polygon([self.project(x, y, height) for x, y in points], fill)

    def line(
        self, points: Sequence[tuple[float, float, float]], fill: Colour, width: int = 1
    ) -> None:
        self.draw.line([self.project(*point) for point in points], fill, width)

    def solid(
        self, base: list[Point], low: float, top: list[Point], high: float, colour: Colour
    ) -> None:
        below = [self.project(x, y, low) for x, y in base]
        above = [self.project(x, y, high) for x, y in top]
        for at in range(len(base)):
            a, b, c, d = below[at - 1], below[at], above[at], above[at - 1]
            if (c[0] - a[0]) * (d[1] - b[1]) <= (c[1] - a[1]) * (d[0] - b[0]):
                continue  # This side faces away.
            dx, dy = base[at][0] - base[at - 1][0], base[at][1] - base[at - 1][1]
            lit = (dy * self.light[0] - dx * self.light[1]) / (math.hypot(dx, dy) or 1)
            self.draw.polygon([a, b, c, d], shade(colour, lit * self.contrast - self.dimming))
        self.draw.polygon(above, shade(colour, gauss(0.03, 0.04)))
        start = int(uniform(0, 5))
        self.draw.line(above[start : start + 4], faded(WHITE, self.gleam), choice([1, 2]))

    def distance(self, x: float, y: float) -> float:
        return math.hypot(x - self.eye[0], y - self.eye[1])


def draw_toy(
    sculptor: Sculptor, board: Board, is_print: bool, floor: Colour | None = None
) -> list[Colour]:
    """Return the vehicles' colours. Given the colour of a floor, leave out the tray."""
    dark = hsv(uniform(190, 260), uniform(0, 0.35), uniform(0.1, 0.35))
    grey = hsv(uniform(0, 360), uniform(0, 0.07), uniform(0.6 if is_print else 0.4, 0.9))
    colours = {"dark": dark, "grey": grey, "white": vary((232, 232, 228), 5), "any": any_colour()}
    colour = colours[weighted(dark=2 if is_print else 4, grey=5, white=1.7, any=0.8)]
    if board.is_tricky and chance(0.25):
        colour = hsv(uniform(0, 360), uniform(0, 0.05), uniform(0.7, 0.95))
    if floor is None:
        _draw_tray(sculptor, board, colour, is_print)
    colour = floor or colour
    colours = choose_colours(board, colour, weighted(toy=6, bright=3.2, any=0.8))
    mould = Mould(is_print)
    if board.is_tricky and not is_print and chance(0.5):  # Plump cars, which touch each other.
        mould.end, mould.side, mould.rounding = (
            uniform(-0.02, 0.03),
            uniform(0, 0.05),
            uniform(0.08, 0.22),
        )
    for row, col in board.walls if floor is None else ():
        block = outline(col + 0.08, row + 0.08, col + 0.92, row + 0.92, 0.05)
        sculptor.solid(block, 0, block, 0.4, offset(colour, 0.5))
    reach, darkness = uniform(0, 0.12 if is_print else 0.4), uniform(0.05, 0.25)
    for piece in board.pieces:
        left, top, right, bottom = piece.box
        for share in 0.4, 1:
            dx, dy = (-part * reach * share for part in sculptor.light)
            shadow = outline(left + dx, top + dy, right + dx, bottom + dy, 0.2)
            sculptor.face(shadow, 0, faded(BLACK, darkness))
    parts = [
        part
        for piece, colour in zip(board.pieces, colours, strict=True)
        for part in mould.parts(sculptor, piece, colour)
    ]
    for _, draw in sorted(parts, key=lambda part: part[0]):
        draw()
    return colours


def _draw_tray(sculptor: Sculptor, board: Board, colour: Colour, is_print: bool) -> None:
    rows, cols, lane = board.rows, board.cols, board.lane
    side, gap, rim = uniform(0.25, 0.7), uniform(0.02, 0.16), uniform(0.1, 0.35)
    head, foot = (uniform(0.7, 1.2), uniform(0.7, 1.2)) if chance(0.65) else (side, side)
    body = -side, -head, cols + side, rows + foot
    base = outline(body[0] - 0.08, body[1] - 0.08, body[2] + 0.08, body[3] + 0.08, 0.15)
    dx, dy = (-part * uniform(0, 0.4) for part in sculptor.light)
    sculptor.face([(x + dx, y + dy) for x, y in base], -0.4, faded(BLACK, uniform(0.1, 0.5)))
    sculptor.solid(base, -0.4, outline(*body, 0.12), rim, colour)
    depth = uniform(0.2, 1)
    floor = shade(colour, uniform(-0.35, 0.15) * depth)
    wall = shade(colour, uniform(-0.7, -0.2) * depth)
    for well in (-gap, -gap, cols + gap, rows + gap), (cols, lane, cols + side + 0.08, lane + 1):
        sculptor.face(outline(*well), rim, wall)
    sculptor.face(outline(-gap / 2, -gap / 2, cols + gap / 2, rows + gap / 2), 0, floor)
    sculptor.face(outline(cols, lane + 0.06, cols + side + 0.1, lane + 0.94), 0.05, floor)
    inset, cut = uniform(0.05, 0.2), uniform(0, 0.1)
    stud, has_grooves, has_links = shade(colour, uniform(-0.1, 0.1)), chance(0.3), chance(0.3)
    glints = choice([0, 0, 0.3])
    for row, col in board.cells:
        low, high = inset + 0.04, 1 - inset - 0.04
        base = outline(col + inset, row + inset, col + 1 - inset, row + 1 - inset, cut)
        if has_grooves:
            sculptor.line([(col, row + 1, 0), (col, row, 0), (col + 1, row, 0)], wall)
        if has_links:
            sculptor.line([(col + 0.5, row, 0), (col + 0.5, row + 1, 0)], wall, 2)
            sculptor.line([(col, row + 0.5, 0), (col + 1, row + 0.5, 0)], wall, 2)
        top = outline(col + low, row + low, col + high, row + high, cut)
        sculptor.solid(base, 0, top, 0.08, stud)
        if chance(glints):
            glint = [(col + uniform(0, 1), row + uniform(0, 1)) for _ in range(3)]
            sculptor.face(glint, 0.08, faded(WHITE, uniform(0.1, 0.6)))
    if head > side:
        slot = outline(1, -head * 0.85, cols - 1, -head * 0.3, 0.15)
        sculptor.solid(slot, rim, outline(1.1, -head * 0.8, cols - 1.1, -head * 0.35), rim, colour)
        sculptor.face(outline(1.4, -head * 0.65, cols - 1.4, -head * 0.5), rim, shade(colour, -0.8))
        logo = [(2.2 + at / 14, rows + foot * uniform(0.35, 0.75), rim) for at in range(22)]
        sculptor.line(logo, offset(colour, uniform(0, 0.7)), 2)
        if not is_print and chance(0.25):  # A card stands in the slot.
            for low, high, fill in (0, 3, (235, 235, 235)), (2.3, 2.9, any_colour()):
                ends = (1.4, low), (cols - 1.4, low), (cols - 1.4, high), (1.4, high)
                card = [sculptor.project(x, -head * 0.6 - z / 3, rim + z) for x, z in ends]
                sculptor.draw.polygon(card, fill)


class Mould:
    """The shapes of one set of cars and trucks."""

    def __init__(self, is_print: bool) -> None:
        self.is_print = is_print
        self.end, self.side = uniform(0.01, 0.08), uniform(0.02, 0.13)
        self.height = uniform(0.5, 1.1)
        # The best-known toy has boxy cars on plinths, and tall trucks. Others are smooth and low.
        self.rounding, self.has_loads = choice([0, 0, uniform(0.05, 0.2)]), chance(0.75)
        self.load_height, self.load_width = uniform(0.9, 1.4), uniform(0.08, 0.22)
        self.glass = choice([None, None, None, None, (40, 50, 60), (190, 215, 230)])
        self.cabin = uniform(0.3, 0.6), uniform(1.25, 1.5)
        self.ribs, self.has_hatches = choice([4, 5, 6, 8]), chance(0.5 if is_print else 0.2)
        self.play = 0 if is_print else uniform(0, 0.07)

    def parts(
        self, sculptor: Sculptor, piece: Piece, colour: Colour
    ) -> Iterator[tuple[tuple[int, float], Callable[[], None]]]:
        """Pairs of a place in the order of drawing, and a function that draws a part."""
        length, slip, is_reversed = piece.length, gauss(0, self.play), chance(0.5)

        def place(x: float, y: float) -> Point:
            x = slip + (length - x if is_reversed else x)
            return (
                (piece.col + x, piece.row + y)
                if piece.horizontal
                else (piece.col + y, piece.row + x)
            )

        def shape(back: float, front: float, side: float, cut: float) -> list[Point]:
            (x0, y0), (x1, y1) = place(back, side), place(front, 1 - side)
            return outline(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1), cut)

        def block(
            back: float,
            front: float,
            side: float,
            low: float,
            high: float,
            slope: float,
            cut: float = 0.06,
            sides: Colour | None = None,
        ) -> None:
            top = shape(back + slope * 1.5, front - slope * 1.5, side + slope, cut)
            low, high = low * self.height, high * self.height
            sculptor.solid(shape(back, front, side, cut), low, top, high, sides or colour)
            if sides:
                sculptor.face(top, high, colour)

        def draw_body() -> None:
            block(self.end, length - self.end, self.side, 0, 0.15, 0.02, 0.04 + self.rounding)
            block(
                self.end + 0.05,
                length - self.end - 0.05,
                self.side + 0.04,
                0.15,
                0.35,
                0.04,
                0.13 + self.rounding / 2,
            )
            for x in () if self.rounding else (0.45, length - 0.45):
                for y in self.side + 0.03, 0.97 - self.side:
                    arch = [(-0.17, 0.08), (-0.1, 0.25), (0.1, 0.25), (0.17, 0.08)]
                    sculptor.line(
                        [(*place(x + dx, y), z) for dx, z in arch], shade(colour, -0.4), 2
                    )
            block(0.18, length - 0.14, self.side + 0.14, 0.35, 0.5, 0.04, 0.1)
            for _ in range(
                8 if self.is_print else 1 if self.rounding else 4
            ):  # Highlights and creases.
                x, y = uniform(0.15, length - 0.45), uniform(0.15, 0.85)
                ends = [(*place(x + dx, y + gauss(0, 0.04)), 0.35) for dx in (0, uniform(0, 0.3))]
                sculptor.line(ends, shade(colour, uniform(-0.5, 0.8)), 2)

        def draw_cabin() -> None:
            back, front = self.cabin if length == 2 else (length - 0.95, length - 0.3)
            if length > 2 and not self.has_loads:
                back, front = self.cabin[0] * 2, length - 0.8
            block(back, front, self.side + 0.09, 0.48, 0.95, 0.08, 0.07, self.glass)

        def draw_load() -> None:
            front, side, high = length - 1.05, self.load_width, self.load_height
            block(0.08, front, side, 0.3, high, 0.02, 0.02)
            shown = min(side, 1 - side, key=lambda y: sculptor.distance(*place(1, y)))
            step = (front - 0.1) / self.ribs
            for rib in range(self.ribs):
                x = 0.1 + rib * step
                if self.has_hatches:
                    block(x + 0.03, x + step - 0.03, side + 0.1, high, high + 0.02, 0.03, 0)
                else:
                    path = (side, high), (1 - side, high), (shown, high), (shown, 0.35)
                    path = [(*place(x, y), z * self.height) for y, z in path]
                    sculptor.line(path, shade(colour, -0.25))

        def order(layer: int, x: float) -> tuple[int, float]:
            return layer, -sculptor.distance(*place(x, 0.5))

        yield order(0, length / 2), draw_body
        yield order(1, length - 0.8), draw_cabin
        if length > 2 and self.has_loads:
            yield order(1, 1), draw_load
