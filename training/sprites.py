"""Vehicles in no particular style, as the artists of games draw them.

A sprite is a few sections in a row, covered with random details. Few of them look like real cars,
so the labeller has to learn what they all share: an outline, and two sides that are alike.
"""

from itertools import pairwise
from random import choice, randint, uniform

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from training.blocks import draw_labels
from training.boards import Board
from training.palettes import choose_colours
from training.pen import (
    BLACK,
    FONTS,
    WHITE,
    Colour,
    Pen,
    any_colour,
    chance,
    faded,
    hsv,
    shade,
    weighted,
    word,
)

PIXELS = 40  # The side of a cell.
TYRE = 25, 25, 28


def draw_sprites(pen: Pen, board: Board, floor: Colour) -> None:
    scheme = weighted(toy=1, any=3, hues=1, few=2, named=1.5, one=1, by_shape=1.5)
    colours = choose_colours(board, floor, scheme)
    artist, shadow = Artist(), uniform(0.2, 0.6) * chance(0.35)
    drop = uniform(-0.08, 0.08), uniform(0.02, 0.1)
    sprites: dict[object, Image.Image] = {}
    is_each_new, may_reverse = chance(0.4), chance(0.7)
    for number, (piece, colour) in enumerate(zip(board.pieces, colours, strict=True)):
        key = number if is_each_new else (colour, piece.length)
        if key not in sprites:
            sprites[key] = artist.sprite(piece.length, colour, is_plain=number == 0)
        sprite = ImageOps.mirror(sprites[key]) if may_reverse and chance(0.5) else sprites[key]
        if not piece.horizontal:
            sprite = sprite.transpose(Image.Transpose.TRANSPOSE)
        if shadow:
            pen.moved(*drop).paste(*piece.box, ImageChops.multiply(sprite, _shadow(sprite, shadow)))
        pen.paste(*piece.box, sprite)
    if chance(0.12):
        draw_labels(pen, board, colours)


def _shadow(sprite: Image.Image, strength: float) -> Image.Image:
    return Image.new("RGBA", sprite.size, faded(BLACK, strength))


class Artist:
    """The habits that all the sprites of one game share."""

    def __init__(self) -> None:
        self.side = choice([uniform(0.02, 0.12), uniform(0.05, 0.28)])
        self.end = choice([0, uniform(0, 0.12), uniform(0, 0.12), uniform(0.1, 0.35)])
        self.ink = choice([None, BLACK, BLACK, (60, 60, 60), WHITE])
        self.details, self.shading = choice([2, 5, 10, 22]), uniform(0.1, 0.7) * chance(0.65)
        self.coarseness = choice([1] * 7 + [2, 3, 4])  # Pixel art.
        self.glass = choice(
            [hsv(205, uniform(0, 0.7), uniform(0.05, 1)), hsv(0, 0, uniform(0, 0.3))]
        )

    def sprite(self, length: int, colour: Colour, is_plain: bool) -> Image.Image:
        """Its front is on the right. A plain one is mostly of its own colour, as a target is."""
        image = Image.new("RGBA", (length * PIXELS, PIXELS))
        pen = Pen(image, (0, 0), (PIXELS, 0), (0, PIXELS), ImageDraw.Draw(image))
        side = max(self.side + uniform(-0.04, 0.04), 0.01)
        back, front = self.end + uniform(0, 0.06), length - self.end - uniform(0, 0.06)
        if not is_plain and chance(0.15):
            colour = hsv(0, 0, choice([uniform(0.85, 1), uniform(0.1, 1)]))
        cuts = [front - uniform(0.5, 1.5)] * (not is_plain and chance(0.75 if length > 2 else 0.2))
        if cuts and length > 2 and chance(0.25):
            cuts.insert(0, uniform(back + 0.4, cuts[0] - 0.3))
        if chance(0.6):
            for x in back + 0.15, front - 0.6, *[back + 0.55] * (length > 2):
                pen.box(x, side - uniform(0.02, 0.08), x + 0.33, 0.5, TYRE, 0.05)
        pen.box(back + 0.1, uniform(0.3, 0.45), front - 0.1, 0.6, choice([TYRE, colour]))
        for start, stop in pairwise([back, *cuts, front]):
            is_cab = stop == front
            load = choice([colour, any_colour(), hsv(0, 0, uniform(0.1, 1)), (235, 235, 235)])
            gap = 0 if is_cab else uniform(0, 0.15)
            self._section(pen, start, stop - gap, side, colour if is_cab else load, is_cab)
        return self._finished(image, pen, side)

    def _section(
        self, pen: Pen, start: float, stop: float, side: float, colour: Colour, is_cab: bool
    ) -> None:
        """Only the upper half matters, since the lower half will be its mirror image."""
        side += choice([0, 0, uniform(0, 0.1), uniform(0, 0.3 - side / 2) * chance(0.4)])
        span = stop - start
        if is_cab and chance(0.5):
            nose, tail, waist = uniform(0.02, 0.25), uniform(0.02, 0.2), uniform(-0.02, 0.08)
            widths = (0, 0.5), (0, tail + 0.1), (0.04, tail / 2), (0.2, 0), (0.5, waist), (0.75, 0)
            widths += (0.93, nose / 2), (1, nose + 0.1), (1, 0.5)
            pen.polygon([(start + x * span, min(side + y, 0.52)) for x, y in widths], colour)
        else:
            radius = uniform(0.1, 0.4) if is_cab else uniform(0, 0.4) * chance(0.4)
            pen.box(start, side, stop, 1 - side, colour, radius, self.ink, 0.025)
        body = pen.image.getchannel("A")
        if is_cab and chance(0.85):
            self._windows(pen, start, stop, side, colour)
        paints = [shade(colour, uniform(-0.7, 0.7)) for _ in range(3)] + [hsv(0, 0, uniform(0, 1))]
        paints += [any_colour()] * choice([0, 0, 2])
        for _ in range(round(self.details * span * uniform(0.2, 0.8))):
            self._detail(pen, uniform(start, stop), uniform(side, 0.5), stop, choice(paints))
        if not is_cab and chance(0.5):
            step = uniform(0.1, 0.5)
            for at in range(1, int(span / step)):
                pen.line([(start + at * step, side), (start + at * step, 0.5)], paints[0], 0.04)
        pen.image.putalpha(body)

    def _windows(self, pen: Pen, start: float, stop: float, side: float, colour: Colour) -> None:
        span, top = stop - start, side + uniform(0.04, 0.12)
        rear, screen = start + span * uniform(0.05, 0.3), stop - span * uniform(0.1, 0.35)
        pen.box(rear, top, screen, 1 - top, self.glass, uniform(0.1, 0.35), self.ink, 0.025)
        if chance(0.85):  # Otherwise the car is open.
            top += choice([0, uniform(0.04, 0.1)])
            rear += choice([0, uniform(0.1, 0.3), uniform(0.1, 0.3)]) * (span > 1.2)
            roof = shade(colour, uniform(-0.2, 0.3)) if chance(0.85) else choice([WHITE, TYRE])
            pen.box(rear, top, screen - uniform(0.12, 0.35), 1 - top, roof, uniform(0, 0.2))

    def _detail(self, pen: Pen, x: float, y: float, stop: float, paint: Colour) -> None:
        kind, end = weighted(box=3, oval=1.5, line=3, stripe=0.7), min(x + uniform(0, 0.5), stop)
        if kind == "box":
            pen.box(x, y, end, y + uniform(0.04, 0.25), paint, uniform(0, 0.1), self.ink, 0.025)
        elif kind == "oval":
            pen.oval(x, y, uniform(0.04, 0.15), uniform(0.03, 0.12), paint, self.ink, 0.025)
        elif kind == "line":
            pen.line([(x, y), (end, y + uniform(-0.2, 0.2))], self.ink or paint, 0.025)
        else:
            pen.line([(x, y), (stop, y)], paint, uniform(0.03, 0.1))

    def _finished(self, image: Image.Image, pen: Pen, side: float) -> Image.Image:
        half = image.crop((0, 0, image.width, PIXELS // 2))
        image.paste(ImageOps.flip(half), (0, PIXELS // 2))
        body = image.getchannel("A")
        if chance(0.15):
            x, ink = image.width / PIXELS * uniform(0.3, 0.6), choice([BLACK, WHITE, any_colour()])
            text = word()[: randint(1, 4)]
            pen.text(x, 0.5, text, uniform(0.25, 0.45), ink, choice(FONTS))
        if self.shading:  # It gets darker towards its outline, as a rounded thing does.
            depth = body.filter(ImageFilter.BoxBlur(PIXELS * (0.5 - side) / 2))
            image.paste(
                BLACK, mask=depth.point([int((255 - x) * self.shading) for x in range(256)])
            )
            pen.stain(0, 0, image.width / PIXELS, 1, WHITE, self.shading / 2, (0.6, 0.25))
        image.putalpha(body)
        if self.coarseness > 1:
            coarse = [side // self.coarseness for side in image.size]
            image = image.resize(coarse, Image.Resampling.NEAREST)
        return image
