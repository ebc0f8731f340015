"""Vehicles that are drawn as cars and trucks."""

from random import choice, randint, uniform

from training.blocks import along, draw_labels
from training.boards import Board
from training.palettes import choose_colours
from training.pen import (
    BLACK,
    WHITE,
    Box,
    Colour,
    Pen,
    any_colour,
    chance,
    faded,
    hsv,
    offset,
    shade,
    vary,
    weighted,
)


def draw_cars(pen: Pen, board: Board, floor: Colour, is_card: bool = False) -> None:
    scheme = (
        "toy" if is_card else weighted(toy=2, any=3, hues=2, few=2, named=1, one=1.5, by_shape=2)
    )
    colours = choose_colours(board, floor, scheme)
    models = [CarModel(is_card) for _ in range(1 if is_card else choice([1, 1, 2, 5, 12]))]
    is_side_view, halo = not is_card and chance(0.09), uniform(0.2, 0.7) * chance(0.2)
    shadow, may_reverse = uniform(0.15, 0.5) * chance(0.4), chance(0.7)
    drop = uniform(-0.08, 0.08), uniform(0.02, 0.1)
    has_plinths = chance(0.06)
    for number, (piece, colour) in enumerate(zip(board.pieces, colours, strict=True)):
        if has_plinths:
            along(pen, piece).box(0.03, 0.03, piece.length - 0.03, 0.97, vary(colour, 40), 0.08)
        if number and not is_card and chance(0.08):
            colour = choice([(235, 235, 235), (45, 45, 50), (170, 172, 178)])
        model, is_reversed = choice(models), may_reverse and chance(0.5)
        if shadow:
            body = model.body(piece.length)
            along(pen.moved(*drop), piece).box(*body, faded(BLACK, shadow), model.radius)
        if halo:
            along(pen, piece).glow(*model.body(piece.length), BLACK, halo, 0.22)
        if is_side_view:
            model.draw_from_side(along(pen, piece, is_reversed), piece.length, colour)
            continue
        model.draw(along(pen, piece, is_reversed), piece.length, colour)
        if board.is_tricky and models[0].roof > 0:
            model.decorate(along(pen, piece), piece.length, colour)
    if chance(0.75 if is_card else 0.15):
        draw_labels(pen, board, colours)


class CarModel:
    """The proportions of a car or truck seen from above. Its front is at the high end of x."""

    def __init__(self, is_card: bool = False) -> None:
        self.side = uniform(0.04, 0.14 if is_card else 0.24)
        self.end = uniform(0, 0.14) if is_card or chance(0.85) else uniform(0.15, 0.3)
        self.radius, self.nose = uniform(0.08, 0.36), uniform(0, 0.12)
        self.glass = choice(
            [hsv(210, uniform(0, 0.6), uniform(0.05, 0.35))] * 2
            + [hsv(200, uniform(0, 0.5), uniform(0.6, 1)), None]
        )
        self.edge = choice([None, -0.4, -0.6, -1])
        self.cabin = uniform(0.1, 0.25), uniform(0.62, 0.78)
        self.screens = uniform(0.1, 0.25), uniform(0.18, 0.36)
        self.roof, self.curve = uniform(-0.2, 0.35), uniform(0.05, 0.35)
        self.cab, self.ribs = uniform(0.55, 1.05), choice([0, 0, 3, 5, 9])
        self.load = weighted(same=4, white=0 if is_card else 3, other=0 if is_card else 1, bus=2)
        self.has = {
            part
            for part in ("wheels", "mirrors", "lamps", "sides", "sheen", "shading")
            if chance(0.55)
        } | {
            part
            for part in ("stripes", "sunroof", "wedge", "dirt", "paints", "busy", "cargo")
            if chance(0.25)
        }

    def body(self, length: int) -> Box:
        return self.end, self.side, length - self.end, 1 - self.side

    def draw(self, pen: Pen, length: int, colour: Colour) -> None:
        back, near, front, far = self.body(length)
        edge = self.edge and shade(colour, self.edge)
        glass = self.glass or shade(colour, -0.5)
        if "wheels" in self.has:
            for x in back + 0.22, front - 0.55:
                pen.box(x, near - 0.05, x + 0.32, far + 0.05, (25, 25, 25), 0.05)
        is_truck = length > 2 and self.load != "bus"
        start = front - self.cab if is_truck else back
        pen.box(start, near + self.nose / 2, front, far - self.nose / 2, colour, self.radius, edge)
        if not is_truck:
            pen.box(back, near, front - self.nose * 2, far, colour, self.radius, edge)
            pen.box(front - 0.6, near + 0.08, front - 0.06, far - 0.08, colour, self.radius)
        if "sheen" in self.has:
            for inset in 0.1, 0.18, 0.26:
                shine = start + inset, near + inset, front - inset, far - inset
                pen.box(*shine, faded(WHITE, 0.09), self.radius)
        if "stripes" in self.has:
            for y in 0.43, 0.57:
                pen.line([(start + 0.04, y), (front - 0.04, y)], offset(colour, 0.8), 0.07)
        if "lamps" in self.has:
            for y in near + 0.14, far - 0.14:
                pen.oval(front - 0.1, y, 0.05, 0.08, (255, 250, 200))
                pen.oval(back + 0.05, y, 0.03, 0.08, (200, 30, 20))
        if is_truck:
            pen.box(front - self.cab * 0.55, near + 0.1, front - self.cab * 0.25, far - 0.1, glass)
            self._draw_load(pen, start, colour)
        else:
            self._draw_cabin(pen, length, colour, glass)
        if "shading" in self.has:  # The sides curve away from the light.
            for width in 0.07, 0.15:
                pen.box(back, near, front, far, None, self.radius, faded(BLACK, 0.22), width)
        if "dirt" in self.has:
            pen.stain(back + 0.1, near + 0.05, front - 0.1, far - 0.05, BLACK, 0.3, (0.15, 0.15))

    def draw_from_side(self, pen: Pen, length: int, colour: Colour) -> None:
        back, top, front, bottom = self.body(length)
        waist, edge = uniform(0.4, 0.5), self.edge and shade(colour, self.edge)
        start, stop = (back, front) if length > 2 else (self.cabin[0] * 2.5, self.cabin[1] * 2)
        pen.box(start, top, stop, waist + 0.1, colour, self.curve, edge)
        pen.box(back, waist, front, bottom - 0.08, colour, self.radius / 2, edge)
        if length > 2 and self.load != "bus":
            load = colour if self.load == "same" else choice([(228, 228, 228), any_colour()])
            pen.box(back, top, start := front - self.cab, bottom - 0.15, load, 0, shade(load, -0.5))
        panes = max(round((stop - start) / 0.5), 1)
        for x in (start + (stop - start) * at / panes for at in range(panes)):
            pane = x + 0.08, top + 0.07, x + (stop - start) / panes - 0.05, waist
            pen.box(*pane, self.glass or shade(colour, 0.7), 0.04)
        for x in back + 0.4, front - 0.4:
            pen.oval(x, bottom - 0.12, 0.15, 0.15, (170, 170, 170), (25, 25, 25), 0.08)

    def decorate(self, pen: Pen, length: int, colour: Colour) -> None:
        """Random details, the same on both sides, so that no two vehicles are alike."""
        back, near, front, _ = self.body(length)
        paints = [any_colour() for _ in range(2)] if "paints" in self.has else []
        for _ in range(randint(2, 4 * length) * (1 + 2 * ("busy" in self.has))):
            x, y = uniform(back + 0.05, front - 0.2), uniform(near, 0.45)
            end, far = min(x + uniform(0.2, 1) ** 2, front - 0.05), uniform(y + 0.04, 0.52)
            fill = choice(
                [shade(colour, uniform(-0.8, 0.7))] * 2 + [hsv(0, 0, uniform(0, 1)), *paints]
            )
            if "busy" in self.has:
                end, far = min(end, x + 0.4), min(far, y + 0.15)
            radius, outline = uniform(0, 0.2), choice([None, None, shade(colour, -0.8)])
            pen.box(x, y, end, far, fill, radius, outline, 0.02)
            pen.box(x, 1 - far, end, 1 - y, fill, radius, outline, 0.02)

    def _draw_load(self, pen: Pen, end: float, colour: Colour) -> None:
        back, near, _, far = self.body(3)
        load = {"same": shade(colour, self.roof), "white": vary((228, 228, 228), 6)}
        load = load.get(self.load) or any_colour()
        pen.box(end - 0.2, 0.35, end + 0.05, 0.65, shade(colour, -0.7))
        pen.box(back, near - 0.02, end - self.nose * 0.7, far + 0.02, load, 0.05, shade(load, -0.5))
        if "cargo" in self.has:
            cargo = any_colour()
            pen.box(back + 0.08, near + 0.08, end - 0.15, far - 0.08, shade(load, uniform(-0.9, 0)))
            for _ in range(randint(0, 12)):
                x, y = uniform(back + 0.2, end - 0.3), uniform(near + 0.15, far - 0.15)
                pen.oval(x, y, uniform(0.08, 0.2), 0.1, vary(cargo, 30), BLACK)
        for rib in range(1, self.ribs):
            if self.ribs == 3:
                y = near + (far - near) * rib / 3
                pen.line([(back + 0.1, y), (end - 0.2, y)], shade(load, -0.25))
            else:
                x = back + (end - back) * rib / self.ribs
                pen.line([(x, near + 0.05), (x, far - 0.05)], shade(load, -0.25))

    def _draw_cabin(self, pen: Pen, length: int, colour: Colour, glass: Colour) -> None:
        _, near, _, far = self.body(length)
        start, stop = self.cabin[0] * 2 + self.end / 2, length - (1 - self.cabin[1]) * 2
        if length > 2:
            start, stop = self.end + 0.08, length - self.end - 0.1
        roof_start, roof_stop = start + self.screens[0], stop - self.screens[1]
        if "mirrors" in self.has:
            pen.box(stop - 0.25, near - 0.07, stop - 0.16, near + 0.05, shade(colour, -0.2))
            pen.box(stop - 0.25, far - 0.05, stop - 0.16, far + 0.07, shade(colour, -0.2))
        near, far = near + 0.08, far - 0.08
        if "wedge" in self.has:
            for outer, inner in (start, roof_start), (stop, roof_stop):
                corners = (outer, near), (inner, near + 0.07), (inner, far - 0.07), (outer, far)
                pen.polygon(corners, glass)
        else:
            pen.box(start, near, stop, far, glass, self.curve)
        sides = 0.07 * ("sides" in self.has)
        pen.box(roof_start, near + sides, roof_stop, far - sides, shade(colour, self.roof), 0.08)
        if sides:
            for x in roof_start, (roof_start + roof_stop) / 2, roof_stop:
                pen.line([(x, near), (x, far)], shade(colour, self.roof), 0.05)
        if "sunroof" in self.has:
            for x in range(length - 1):
                pen.box(roof_start + 0.15 + x, 0.38, roof_start + 0.4 + x, 0.62, glass)
