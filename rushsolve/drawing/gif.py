"""Scenes as a GIF, written a frame at a time: Pillow's own `save` would hold them all."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

from rushsolve.drawing.motion import Frame, film
from rushsolve.drawing.raster import Painter
from rushsolve.drawing.scene import Scene
from rushsolve.drawing.sheet import Sheet
from rushsolve.drawing.themes import Theme

COLOURS = 127
UNCHANGED = COLOURS  # The transparent colour, through which the frame before shows.
NOWHERE = "#ff00ff"  # In no picture, so that the first frame is written whole.
SHORTEST, LONGEST = 0.02, 600  # Seconds. Browsers slow down a shorter frame; GIF has no longer.


def write_animation(file: BinaryIO, scenes: Sequence[Scene], speed: float, theme: Theme) -> None:
    sheet = Sheet(scenes[0], captioned=True, theme=theme)
    painter = Painter(sheet)
    total = len(scenes) - 1

    def paint(frame: Frame) -> Image.Image:
        return painter.paint(frame.scene, sheet.caption(frame, total))

    palette = _palette([paint(Frame(scenes[at], at, 0)) for at in (0, total // 2, total)])
    screen = Image.new("P", (sheet.width, sheet.height))
    screen.putpalette([*(palette.getpalette() or ())[: 3 * COLOURS], 0, 0, 0])
    file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0})[0])

    shown = Image.new("RGB", screen.size, NOWHERE)
    for frame in _stills(film(scenes, speed)):
        image = paint(frame)
        difference = ImageChops.difference(image, shown)
        box = difference.getbbox() or (0, 0, 1, 1)
        patch = image.crop(box).quantize(palette=palette, dither=Image.Dither.NONE)
        same = difference.crop(box).point(([0] + [255] * 255) * 3).convert("L")
        patch.paste(UNCHANGED, mask=same.point([255] + [0] * 255))
        milliseconds = 1000 * round(min(max(frame.seconds, SHORTEST), LONGEST), 2)
        options = {"duration": round(milliseconds), "transparency": UNCHANGED, "disposal": 1}
        file.writelines(GifImagePlugin.getdata(patch, box[:2], **options))
        shown = image
    file.write(b";")


def _stills(frames: Iterator[Frame]) -> Iterator[Frame]:
    """Frames that follow each other with no change, as one."""
    for (scene, number), run in groupby(frames, key=lambda frame: (frame.scene, frame.number)):
        yield Frame(scene, number, sum(frame.seconds for frame in run))


def _palette(samples: list[Image.Image]) -> Image.Image:
    """One palette for the whole film, so that no colour flickers."""
    width, height = samples[0].size
    strip = Image.new("RGB", (width, len(samples) * height))
    for at, sample in enumerate(samples):
        strip.paste(sample, (0, at * height))
    return strip.quantize(COLOURS, Image.Quantize.FASTOCTREE)
