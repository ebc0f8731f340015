"""Scenes as pixels, drawn with Pillow."""

import math
from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from typing import BinaryIO

from PIL import Image, ImageDraw, ImageFont

from rushsolve.drawing.scene import Piece, Scene
from rushsolve.drawing.shapes import Box, Label, Polygon, Shape, placed
from rushsolve.drawing.sheet import Sheet
from rushsolve.drawing.themes import Theme

OVERSAMPLING = 4  # Pillow doesn't anti-alias shapes, so they are drawn large and shrunk.
ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}

_font = lru_cache(maxsize=64)(ImageFont.load_default)


class Painter:
    """Draws the backdrop and each piece once, and pastes scenes together from them."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.backdrop = _render(sheet.backdrop, sheet.width, sheet.height).convert("RGB")
        self.sprite = lru_cache(maxsize=512)(self._sprite)
        self.strip = lru_cache(maxsize=1)(self._strip)

    def paint(self, scene: Scene, caption: tuple[Label, ...] = ()) -> Image.Image:
        image = self.backdrop.copy()
        if caption:
            image.paste(strip := self.strip(caption), (0, 0), strip)
        for piece in scene.pieces.values():
            if piece.scale > 0.1:
                sprite = self.sprite(piece._replace(row=0, col=0))
                x, y = self.sheet.centre(piece)
                corner = round(x) - sprite.width // 2, round(y) - sprite.height // 2
                image.paste(sprite, corner, sprite)
        return image

    def _sprite(self, piece: Piece) -> Image.Image:
        x, y = (
            math.ceil(side * piece.scale * self.sheet.cell / 2)
            for side in (piece.width, piece.height)
        )
        return _render(placed(self.sheet.figure(piece), x, y, 1), 2 * x, 2 * y)

    def _strip(self, caption: tuple[Label, ...]) -> Image.Image:
        return _render(caption, self.sheet.width, math.ceil(caption[0].y + caption[0].size))


def write_picture(file: BinaryIO, scene: Scene, theme: Theme) -> None:
    Painter(Sheet(scene, captioned=False, theme=theme)).paint(scene).save(file, "PNG")


def _render(shapes: Iterable[Shape], width: int, height: int) -> Image.Image:
    image = Image.new("RGBA", (width * OVERSAMPLING, height * OVERSAMPLING))
    draw = ImageDraw.Draw(image)
    for shape in placed(shapes, 0, 0, OVERSAMPLING):
        match shape:
            case Box(x, y, across, down, radius, fill):
                corners = [round(each) for each in (x, y, x + across - 1, y + down - 1)]
                draw.rounded_rectangle(corners, int(radius), fill)
            case Polygon(points, fill):
                draw.polygon(points, fill)
            case Label(text=text) if not text.isascii():
                _write_any_script(draw, shape)
            case Label(x, _, size, text, fill, anchor):
                font = _font(max(1, round(size)))
                bold = round(size / 45)  # The bundled font has one weight; a stroke thickens it.
                at = x, shape.baseline
                draw.text(at, text, fill, font, ANCHORS[anchor], stroke_width=bold)
    return image.reduce(OVERSAMPLING)


def _write_any_script(draw: ImageDraw.ImageDraw, label: Label) -> None:
    from rushsolve.drawing import fonts  # Pillow's own font, which has ASCII, loads far sooner.

    label = label.fitted(fonts.width(label.text, label.bold))
    x = label.x
    for font, run in fonts.runs(label.text, label.bold):
        sized = _sized(font.data, max(1, round(label.size)))
        draw.text((x, label.baseline), run, label.fill, sized, "ls")
        x += sized.getlength(run)


@lru_cache(maxsize=8)
def _sized(font: bytes, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(font), size)
