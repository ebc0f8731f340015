"""Load a file as an RGB picture, turned the right way up."""

import io
import os
import warnings
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from rushsolve.errors import PuzzleError
from rushsolve.extras import install_extra
from rushsolve.reading.memory import check_memory
from rushsolve.screenshots.formats import HEAD_BYTES, NAMES, check_file_size, picture_format

MAX_PIXELS = 50_000_000
MIN_SIDE = 60
MAX_SIDE = 20_000
ENOUGH_SIDE = 1200  # A picture is scaled down, as long as its shorter side keeps this many pixels.

# The memory that decoding takes for each pixel, with the copies that are made on the way.
BYTES_PER_PIXEL = {"JPEG": 9, "PNG": 13, "GIF": 10, "BMP": 10, "WEBP": 18, "AVIF": 15, "HEIF": 15}
PROGRESSIVE_BYTES = 2  # For each channel of each pixel, however small the JPEG is decoded.

EXIF_MARK, MAX_EXIF_BYTES = b"Exif\0\0", 1 << 16
# What each EXIF orientation asks for. Pillow's `exif_transpose` fails on faults in unrelated tags.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

_TOO_LARGE = f"the picture has over {MAX_PIXELS // 10**6} megapixels; scale it down"


class Picture:
    """An image with copies at a half, a quarter... of its size, which make scaling down faster."""

    def __init__(self, image: Image.Image) -> None:
        self.width, self.height = image.size
        self._copies = [image]

    def crop(self, box: tuple[float, ...], size: tuple[int, int]) -> NDArray[np.uint8]:
        """The box (left, top, right, bottom), scaled to the size (width, height)."""
        left, top, right, bottom = box
        reduction = min((right - left) / size[0], (bottom - top) / size[1])
        halvings = max(int(np.log2(reduction)), 0)
        while len(self._copies) <= halvings:
            self._copies.append(self._copies[-1].reduce(2))
        scale = 2**halvings
        box = left / scale, top / scale, right / scale, bottom / scale
        return np.asarray(self._copies[halvings].resize(size, Image.Resampling.HAMMING, box))


def load_picture(source: str | bytes) -> Picture:
    """`source` is a file's path, or its contents. An animation gives its first frame."""
    try:
        with (
            open(source, "rb") if isinstance(source, str) else io.BytesIO(source) as file,
            warnings.catch_warnings(action="ignore"),  # Of large pictures and odd metadata.
        ):
            return Picture(_decoded(file))
    except (PuzzleError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise PuzzleError(_TOO_LARGE) from None
    except Exception as error:  # Each decoder has errors of its own for a damaged file.
        if cause := getattr(error, "strerror", None):
            raise PuzzleError(f"can't read it: {cause.lower()}") from None
        raise PuzzleError("the picture is cut off or damaged; save it again") from None


def _decoded(file: BinaryIO) -> Image.Image:
    format = picture_format(file.read(HEAD_BYTES))
    if format is None:
        raise PuzzleError(f"it is not a {NAMES} picture, or it is damaged")
    check_file_size(file.seek(0, os.SEEK_END))
    image = _opened(file, format)
    width, height = image.size
    _check_size(width, height)

    image.draft(None, (ENOUGH_SIDE, ENOUGH_SIDE))  # A JPEG can be decoded at a half or a quarter.
    needed = image.width * image.height * BYTES_PER_PIXEL[format]
    if image.info.get("progressive"):
        needed += width * height * len(image.getbands()) * PROGRESSIVE_BYTES
    check_memory(needed, f"the picture, of {width:,}x{height:,} pixels,", "scale it down")

    image.load()
    turn, picture = _turn_of(image), _as_rgb(image)
    if (reduction := min(picture.size) // ENOUGH_SIDE) > 1:
        picture = picture.reduce(reduction)
    return picture if turn is None else picture.transpose(turn)


def _opened(file: BinaryIO, format: str) -> Image.Image:
    if format == "HEIF":
        _add_heif_decoder()
        return Image.open(file, formats=["AVIF", "HEIF"])  # An AVIF file may call itself HEIF.
    try:
        return Image.open(file, formats=[format])
    except UnidentifiedImageError:
        if format != "JPEG":
            raise
    # Pillow gives up on a JPEG whose tag for the resolution is faulty, so open it without its tags.
    file.seek(0)
    before, _, after = file.read().partition(EXIF_MARK)
    image = Image.open(io.BytesIO(before + bytes(len(EXIF_MARK)) + after), formats=[format])
    image.info["exif"] = after[:MAX_EXIF_BYTES]
    return image


def _add_heif_decoder() -> None:
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        raise PuzzleError(
            f"a HEIC picture needs the extra `heic`; {install_extra('heic')}, "
            "or save the picture as a JPEG"
        ) from None
    register_heif_opener()


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise PuzzleError(_TOO_LARGE)
    if max(width, height) > MAX_SIDE:
        raise PuzzleError(f"the picture is over {MAX_SIDE:,} pixels long; scale it down")
    if min(width, height) < MIN_SIDE:
        raise PuzzleError(f"the picture is too small to hold a board: {width}x{height} pixels")


def _turn_of(image: Image.Image) -> Image.Transpose | None:
    try:
        return TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # The pixels are sound, however damaged the tags are.
        return None


def _as_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it.
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        picture = picture if picture.mode == "RGBA" else picture.convert("RGBA")
        paper = Image.new("RGB", picture.size, "white")
        paper.paste(picture, mask=picture)
        return paper
    return picture if picture.mode == "RGB" else picture.convert("RGB")
