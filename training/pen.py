"""Drawing in units of cells, and random colours, fonts and textures."""

import colorsys
import math
from collections.abc import Sequence
from functools import cache, lru_cache
from io import BytesIO
from random import choice, choices, gauss, randbytes, randint, random, uniform
from string import ascii_lowercase, digits

import pymupdf_fonts
from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, ...]  # Red, green and blue, and perhaps an opacity.
Point = tuple[float, float]
Box = tuple[float, float, float, float]  # Left, top, right and bottom.

FONTS = "notos", "notosbo", "figbo", "figo", "fimo", "spacembo", "ubuntu", "ubuntubo", "cascadiab"
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def chance(probability: float) -> bool:
    return random() < probability


def weighted(**weights: float) -> str:
    return choices(list(weights), list(weights.values()))[0]


def line_width() -> float:
    """In cells. Most programs draw lines of one pixel, on cells of 30 to 120."""
    return math.exp(uniform(math.log(0.008), math.log(choice([0.03, 0.09]))))


def hsv(degrees: float, saturation: float, value: float) -> Colour:
    return tuple(round(255 * x) for x in colorsys.hsv_to_rgb(degrees / 360 % 1, saturation, value))


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(colour[:3], other[:3], strict=True))


def shade(colour: Colour, amount: float) -> Colour:
    """Lighter if the amount is positive, and darker if it is negative."""
    return mix(colour, WHITE if amount > 0 else BLACK, min(abs(amount), 1))


def offset(colour: Colour, amount: float) -> Colour:
    """Lighter if the colour is dark, and darker if it is light."""
    return shade(colour, amount if sum(colour[:3]) < 380 else -amount)


def faded(colour: Colour, opacity: float) -> Colour:
    return *colour[:3], round(255 * opacity)


def vary(colour: Colour, spread: float) -> Colour:
    return tuple(min(max(round(gauss(part, spread)), 0), 255) for part in colour)


def difference(colour: Colour, other: Colour) -> int:
    return max(abs(a - b) for a, b in zip(colour, other, strict=True))


def any_colour() -> Colour:
    saturation = 1 if chance(0.15) else random() ** 0.7
    return hsv(uniform(0, 360), saturation, 1 - 0.85 * random() ** 2)


def wood_colour(value: float) -> Colour:
    return hsv(uniform(20, 42), uniform(0.35, 0.9), value)


def quiet_colour() -> Colour:
    """A colour for a floor or a page."""
    return {
        "white": WHITE,
        "black": hsv(0, 0, uniform(0, 0.1)),
        "light": hsv(uniform(0, 360), uniform(0, 0.16), uniform(0.82, 1)),
        "grey": hsv(uniform(0, 360), uniform(0, 0.08), uniform(0.25, 0.88)),
        "dark": hsv(uniform(190, 270), uniform(0, 0.6), uniform(0.1, 0.35)),
        "wood": wood_colour(uniform(0.25, 0.9)),
        "any": any_colour(),
    }[weighted(white=3, black=1, light=4, grey=5, dark=3, wood=1.5, any=2.5)]


def word() -> str:
    letters = "".join(choices(choice([ascii_lowercase] * 3 + [digits]), k=randint(1, 9)))
    return choice([letters, letters.upper(), letters.title()])


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(pymupdf_fonts.myfont(name)), size)


@lru_cache(maxsize=50_000)
def _glyph(char: str, name: str, size: int) -> Image.Image:
    font = _font(name, size)
    mask = Image.new("L", (max(round(font.getlength(char)), 1), round(size * 1.4)))
    ImageDraw.Draw(mask).text((0, size * 0.7), char, 255, font, "lm")
    return mask


class Pen:
    """Draws on an image. A point (x, y) lands at origin + x * right + y * down."""

    def __init__(
        self,
        image: Image.Image,
        origin: Point,
        right: Point,
        down: Point,
        draw: ImageDraw.ImageDraw | None = None,
    ) -> None:
        self.image, self.origin, self.right, self.down = image, origin, right, down
        self.draw = draw or ImageDraw.Draw(image, "RGBA")
        self.scale = math.hypot(*right)

    def at(self, x: float, y: float) -> Point:
        (x0, y0), (a, b), (c, d) = self.origin, self.right, self.down
        return x0 + x * a + y * c, y0 + x * b + y * d

    def moved(
        self,
        x: float,
        y: float,
        x_scale: float = 1,
        y_scale: float | None = None,
        transposed: bool = False,
    ) -> "Pen":
        """A pen whose origin is at (x, y). A negative scale mirrors what it draws."""
        right, down = (self.down, self.right) if transposed else (self.right, self.down)
        y_scale = x_scale if y_scale is None else y_scale
        right, down = [part * x_scale for part in right], [part * y_scale for part in down]
        return Pen(self.image, self.at(x, y), right, down, self.draw)

    def _pixels(self, x0: float, y0: float, x1: float, y1: float) -> tuple[int, int, int, int]:
        (a, b), (c, d) = self.at(x0, y0), self.at(x1, y1)
        left, top = round(min(a, c)), round(min(b, d))
        return left, top, max(round(max(a, c)) - 1, left), max(round(max(b, d)) - 1, top)

    def _stroke(self, colour: Colour | None, width: float) -> tuple[Colour | None, int]:
        """A line's colour, and its width in pixels. One that is thinner than a pixel is fainter."""
        pixels = width * self.scale
        if colour and pixels < 1:
            colour = faded(colour, pixels * (*colour, 255)[3] / 255)
        return colour, max(round(pixels), 1)

    def box(
        self,
        x0: float,
        y0: float,
        x1: float,
        y1: float,
        fill: Colour | None = None,
        radius: float = 0,
        outline: Colour | None = None,
        width: float = 0.03,
    ) -> None:
        left, top, right, bottom = box = self._pixels(x0, y0, x1, y1)
        radius = int(min(radius * self.scale, (right - left) / 2 - 1, (bottom - top) / 2 - 1))
        if radius > 1:
            self.draw.rounded_rectangle(box, radius, fill, *self._stroke(outline, width))
        else:
            self.draw.rectangle(box, fill, *self._stroke(outline, width))

    def oval(
        self,
        x: float,
        y: float,
        x_radius: float,
        y_radius: float,
        fill: Colour | None = None,
        outline: Colour | None = None,
        width: float = 0.03,
    ) -> None:
        box = self._pixels(x - x_radius, y - y_radius, x + x_radius, y + y_radius)
        self.draw.ellipse(box, fill, *self._stroke(outline, width))

    def polygon(self, points: Sequence[Point], fill: Colour) -> None:
        self.draw.polygon([self.at(*point) for point in points], fill)

    def line(self, points: Sequence[Point], fill: Colour, width: float = 0.03) -> None:
        self.draw.line([self.at(*point) for point in points], *self._stroke(fill, width))

    def paste(self, x0: float, y0: float, x1: float, y1: float, picture: Image.Image) -> None:
        """Stretch a picture, which may be partly transparent, over a box. It is not turned."""
        left, top, right, bottom = self._pixels(x0, y0, x1, y1)
        picture = picture.resize((right - left + 1, bottom - top + 1), Image.Resampling.NEAREST)
        self.image.paste(picture, (left, top), picture)

    def glow(
        self,
        x0: float,
        y0: float,
        x1: float,
        y1: float,
        colour: Colour,
        strength: float,
        reach: float,
    ) -> None:
        """A soft shadow or halo round a box."""
        for gap in reach, reach * 0.65, reach * 0.3:
            self.box(x0 - gap, y0 - gap, x1 + gap, y1 + gap, faded(colour, strength / 3), 0.2 + gap)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        fill: Colour,
        font: str = "notos",
        centred: bool = True,
    ) -> None:
        """Text stays upright, however the pen is turned."""
        glyphs = [_glyph(char, font, max(round(size * self.scale / 2) * 2, 4)) for char in text]
        left, middle = self.at(x, y)
        left -= sum(glyph.width for glyph in glyphs) / 2 * centred
        for glyph in glyphs:
            self.image.paste(fill[:3], (round(left), round(middle - glyph.height / 2)), glyph)
            left += glyph.width

    def stain(
        self,
        x0: float,
        y0: float,
        x1: float,
        y1: float,
        colour: Colour,
        strength: float,
        grain: Point,
    ) -> None:
        """Lay noise of this colour over a box. `grain` is the width and height of its specks."""
        left, top, right, bottom = self._pixels(x0, y0, x1, y1)
        size = right - left + 1, bottom - top + 1
        specks = [
            max(round(side / self.scale / speck), 2)
            for side, speck in zip(size, grain, strict=True)
        ]
        noise = Image.frombytes("L", specks, randbytes(specks[0] * specks[1]))
        noise = noise.point([round(level * strength) for level in range(256)])
        self.image.paste(colour, (left, top), noise.resize(size, Image.Resampling.BILINEAR))

    def texture(self, x0: float, y0: float, x1: float, y1: float, strength: float) -> None:
        """Wood grain, asphalt or a slow change of shade."""
        fine, long = uniform(0.04, 0.3), uniform(2, 12)
        grain = choice([(fine, long), (long, fine), (fine, fine), (long, long), (0.7, 0.7)])
        self.stain(x0, y0, x1, y1, choice([BLACK, BLACK, WHITE]), strength, grain)

    def bevel(
        self, x0: float, y0: float, x1: float, y1: float, width: float, strength: float
    ) -> None:
        """Light on the top and left edges, and shadow on the others."""
        a, b, c, d = x0 + width, y0 + width, x1 - width, y1 - width
        light = [(x0, y1), (x0, y0), (x1, y0), (c, b), (a, b), (a, d)]
        dark = [(x0, y1), (x1, y1), (x1, y0), (c, b), (c, d), (a, d)]
        self.polygon(light, faded(WHITE, strength))
        self.polygon(dark, faded(BLACK, strength))

    def arrow(self, x: float, y: float, size: float, fill: Colour) -> None:
        """An arrow, a triangle or chevrons that point along the x axis."""
        pen, kind = self.moved(x, y, size), weighted(arrow=1, triangle=1, chevrons=1)
        if kind == "chevrons":
            for at in -0.7, 0.1:
                pen.line([(at, -0.8), (at + 0.6, 0), (at, 0.8)], fill, 0.3)
        elif kind == "triangle":
            pen.polygon([(-0.7, -1), (0.8, 0), (-0.7, 1)], fill)
        else:
            pen.box(-1, -0.25, 0.2, 0.25, fill)
            pen.polygon([(0.1, -0.8), (1, 0), (0.1, 0.8)], fill)

    def icon(self, x: float, y: float, size: float) -> None:
        """A few coloured shapes, in place of an emoji or a small picture."""
        pen = self.moved(x, y, size)
        for colour in [any_colour()] * 2 + [choice([BLACK, WHITE, any_colour()])] * randint(1, 3):
            x, y, width, height = (
                gauss(0, 0.3),
                gauss(0, 0.3),
                uniform(0.15, 0.8),
                uniform(0.15, 0.6),
            )
            pen.box(x - width, y - height, x + width, y + height, colour, uniform(0, 0.5))
