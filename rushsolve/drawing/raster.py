"""Scenes as PNG and GIF, drawn with Pillow."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import BinaryIO

from PIL import Image, ImageChops, ImageDraw, ImageFont

from rushsolve.drawing import gif
from rushsolve.drawing.font_files import FileFont
from rushsolve.drawing.layout import PictureLayout
from rushsolve.drawing.motion import Frame, animation_frames
from rushsolve.drawing.scene import Piece, Scene
from rushsolve.drawing.shapes import Box, Label, Polygon, Shape, placed
from rushsolve.drawing.themes import Theme

OVERSAMPLING = 4  # Pillow doesn't anti-alias shapes, so they are drawn large and shrunk.
ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}

UNUSED_COLOUR = "#ff00ff"  # It is in no picture, so the whole first frame counts as changed.

_font = lru_cache(maxsize=64)(ImageFont.load_default)


class Painter:
    """Draws the backdrop and each piece once, and pastes scenes together from them."""

    def __init__(self, layout: PictureLayout) -> None:
        self.layout = layout
        self.backdrop = _render(layout.backdrop, layout.width, layout.height).convert("RGB")
        self.sprite = lru_cache(maxsize=512)(self._sprite)
        self.caption = lru_cache(maxsize=1)(self._caption)

    def paint(self, scene: Scene, caption: tuple[Label, ...] = ()) -> Image.Image:
        image = self.backdrop.copy()
        if caption:
            image.paste(text := self.caption(caption), (0, 0), text)
        for piece in scene.pieces.values():
            if piece.scale > 0.1:
                sprite = self.sprite(piece._replace(row=0, col=0))
                x, y = self.layout.centre(piece)
                corner = round(x) - sprite.width // 2, round(y) - sprite.height // 2
                image.paste(sprite, corner, sprite)
        return image

    def _sprite(self, piece: Piece) -> Image.Image:
        half_cell = piece.scale * self.layout.cell / 2
        x, y = math.ceil(piece.width * half_cell), math.ceil(piece.height * half_cell)
        return _render(placed(self.layout.piece_shapes(piece), x, y, 1), 2 * x, 2 * y)

    def _caption(self, caption: tuple[Label, ...]) -> Image.Image:
        return _render(caption, self.layout.width, math.ceil(caption[0].y + caption[0].size))


def write_picture(file: BinaryIO, scene: Scene, theme: Theme) -> None:
    Painter(PictureLayout(scene, captioned=False, theme=theme)).paint(scene).save(file, "PNG")


def write_animation(file: BinaryIO, scenes: Sequence[Scene], speed: float, theme: Theme) -> None:
    """Each frame of the GIF holds only the pixels that have changed."""
    layout = PictureLayout(scenes[0], captioned=True, theme=theme)
    painter = Painter(layout)
    total = len(scenes) - 1

    def paint(frame: Frame) -> Image.Image:
        return painter.paint(frame.scene, layout.caption(frame, total))

    palette = _palette([paint(Frame(scenes[at], at, 0)) for at in (0, total // 2, total)])
    gif.write_header(file, (layout.width, layout.height), palette.getpalette() or [])

    shown = Image.new("RGB", (layout.width, layout.height), UNUSED_COLOUR)
    frames = animation_frames(scenes, speed)
    for (scene, number), repeats in groupby(frames, lambda frame: (frame.scene, frame.number)):
        frame = Frame(scene, number, sum(each.seconds for each in repeats))
        image = paint(frame)
        difference = ImageChops.difference(image, shown)
        box = difference.getbbox() or (0, 0, 1, 1)
        patch = image.crop(box).quantize(palette=palette, dither=Image.Dither.NONE)
        same = difference.crop(box).point(([0] + [255] * 255) * 3).convert("L")
        patch.paste(gif.TRANSPARENT, mask=same.point([255] + [0] * 255))
        gif.write_frame(file, patch, box[:2], frame.seconds)
        shown = image
    file.write(gif.END)


def _palette(samples: list[Image.Image]) -> Image.Image:
    """One palette for the whole animation, so that no colour flickers."""
    width, height = samples[0].size
    strip = Image.new("RGB", (width, len(samples) * height))
    for at, sample in enumerate(samples):
        strip.paste(sample, (0, at * height))
    return strip.quantize(gif.COLOURS, Image.Quantize.FASTOCTREE)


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
                _draw_unicode(draw, shape)
            case Label(x, _, size, text, fill, anchor):
                font = _font(max(1, round(size)))
                bold = round(size / 45)  # The bundled font has one weight; a stroke thickens it.
                at = x, shape.baseline
                draw.text(at, text, fill, font, ANCHORS[anchor], stroke_width=bold)
    return image.reduce(OVERSAMPLING)


def _draw_unicode(draw: ImageDraw.ImageDraw, label: Label) -> None:
    from rushsolve.drawing import fonts  # Slow to import, and Pillow's own font covers ASCII.

    label = label.fitted(fonts.width(label.text, label.bold, in_pdf=False))
    x = label.x
    for font, run in fonts.runs(label.text, label.bold, in_pdf=False):
        sized = _sized_font(font, max(1, round(label.size)))
        draw.text((x, label.baseline), run, label.fill, sized, "ls")
        x += sized.getlength(run)


@lru_cache(maxsize=8)
def _sized_font(font: FileFont, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font.open(), size)
