"""From a file to an upright RGB picture."""

import os
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from rushsolve.errors import PuzzleError

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")  # Whatever the file's name says.
MOST_PIXELS = 50_000_000
MOST_BYTES = 200_000_000
SHORTEST_SIDE = 60
LONGEST_SIDE = 20_000

Pixels = NDArray[np.uint8]

_TOO_LARGE = f"the picture has over {MOST_PIXELS // 10**6} megapixels; crop it or scale it down"


class Picture:
    """With smaller copies, each half the last, from which a part is quicker to cut."""

    def __init__(self, image: Image.Image) -> None:
        self.width, self.height = image.size
        self._copies = [image]

    def cut(self, box: tuple[float, float, float, float], size: tuple[int, int]) -> Pixels:
        """A part of it, from left, top, right and bottom, scaled to a width and a height."""
        left, top, right, bottom = box
        shrunk = min((right - left) / size[0], (bottom - top) / size[1])
        halvings = max(int(np.log2(shrunk)), 0)
        while len(self._copies) <= halvings:
            self._copies.append(self._copies[-1].reduce(2))
        scale = 2**halvings
        box = left / scale, top / scale, right / scale, bottom / scale
        return np.asarray(self._copies[halvings].resize(size, Image.Resampling.HAMMING, box))


def load_picture(path: str) -> Picture:
    """Of an animation, the first frame."""
    try:
        if os.path.getsize(path) > MOST_BYTES:
            raise PuzzleError(f"the file has over {MOST_BYTES // 10**6} MB; scale it down")
        # Pillow warns of large pictures and odd metadata, and neither matters here.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as file:
            _check_size(*file.size)
            picture = _as_rgb(ImageOps.exif_transpose(file))
    except PuzzleError:
        raise
    except Image.DecompressionBombError:
        raise PuzzleError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise PuzzleError("it is not a PNG, JPEG or WebP picture, or it is damaged") from None
    except (OSError, SyntaxError, ValueError) as error:
        if cause := getattr(error, "strerror", None):
            raise PuzzleError(f"can't read it: {cause.lower()}") from None
        raise PuzzleError("the picture is cut off or damaged; save it again") from None
    return Picture(picture)


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise PuzzleError(_TOO_LARGE)
    if max(width, height) > LONGEST_SIDE:
        raise PuzzleError(f"the picture is over {LONGEST_SIDE:,} pixels long; crop it")
    if min(width, height) < SHORTEST_SIDE:
        raise PuzzleError(f"the picture is too small to hold a board: {width}x{height} pixels")


def _as_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it.
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        paper, picture = Image.new("RGB", picture.size, "white"), picture.convert("RGBA")
        paper.paste(picture, mask=picture)
        return paper
    return picture.convert("RGB")
