"""A picture is known by its content and loaded, whatever its format, its name and its tags."""

import io
import json
import struct
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageOps

import rushsolve
from rushsolve import PuzzleError
from rushsolve.reading.memory import limit_reading_memory
from rushsolve.screenshots.load import load_picture

pytestmark = pytest.mark.compiled  # Nothing here is compiled, so one run is enough.

LINE = "BB.C.D...C.DAAEF..G.EFHHG..II.G.JJJ."
(BOARD,) = rushsolve.parse(LINE)
ORIENTATION = 0x0112


@pytest.fixture(scope="module")
def drawing(tmp_path_factory):
    path = tmp_path_factory.mktemp("drawing") / "board.png"
    rushsolve.render(BOARD, path)
    return Image.open(path).convert("RGB").reduce(2)


@cache
def quarters():
    """No turn or mirror image of it looks the same."""
    colours = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 255)]], np.uint8)
    return Image.fromarray(colours).resize((96, 64), Image.Resampling.NEAREST)


def encoded(picture, format, **options):
    if format == "HEIF":
        pytest.importorskip("pillow_heif").register_heif_opener()
    picture.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def looks_like(picture, expected):
    pixels = picture.crop((0, 0, picture.width, picture.height), expected.size).astype(int)
    is_alike = np.abs(pixels - np.asarray(expected)).mean() < 12
    return is_alike and (picture.width, picture.height) == expected.size


def refusal(path, contents):
    path.write_bytes(contents)
    with pytest.raises(PuzzleError) as raised:
        rushsolve.load(path)
    return raised.value.reason


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF", "HEIF"])
def test_each_format_is_loaded_and_is_a_picture_under_any_name(tmp_path, format):
    contents = encoded(quarters(), format)
    assert looks_like(load_picture(contents), quarters())
    assert "cut off or damaged" in refusal(tmp_path / "board.txt", contents[: len(contents) // 2])


def test_a_board_is_read_from_a_picture_with_no_suffix_and_is_drawn(cli, tmp_path, drawing):
    drawing.save(tmp_path / "download", "BMP")
    assert f"What was read\n{LINE}\n" in cli("solve", tmp_path / "download").out


def piped(contents, *arguments):
    command = [sys.executable, "-m", "rushsolve", *map(str, arguments)]
    return subprocess.run(command, input=contents, capture_output=True)


def test_a_picture_on_standard_input(tmp_path, drawing):
    contents = encoded(drawing, "BMP")
    assert len(contents) > 1 << 16  # It comes in several reads.
    record = json.loads(piped(contents, "solve", "--json").stdout)
    assert (record["source"], record["puzzle"], record["assumed"]) == ("<stdin>", LINE, ["picture"])
    animated = piped(contents, "animate", "--save", tmp_path / "moves.svg")
    assert (animated.returncode, b"read from a picture" in animated.stderr) == (0, True)


def test_text_that_begins_like_a_picture_is_text(tmp_path):
    (tmp_path / "board").write_text("BM....\nBM....\nAA....\n" + "......\n" * 3)
    assert rushsolve.load(tmp_path / "board")[0].kind == "rushhour"


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_turned_as_its_tag_says(orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    contents = encoded(quarters(), "JPEG", exif=exif)
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(contents)))
    assert looks_like(load_picture(contents), expected)


@pytest.mark.parametrize("format", ["AVIF", "HEIF"])
def test_a_newer_format_is_turned_once(format):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    contents = encoded(quarters(), format, exif=exif.tobytes())
    assert looks_like(load_picture(contents), quarters().rotate(-90, expand=True))


@pytest.mark.parametrize("tag", [0x0100, 0x011A], ids=["width", "resolution"])
def test_a_faulty_tag_does_not_spoil_the_others(tag):
    turned = struct.pack("<HHIHH", ORIENTATION, 3, 1, 6, 0)
    text_for_a_number = struct.pack("<HHI4s", tag, 2, 2, b"7")
    inches = struct.pack("<HHIHH", 0x0128, 3, 1, 2, 0)
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 3) + text_for_a_number + turned + inches
    contents = encoded(quarters(), "JPEG", exif=exif + bytes(4))
    assert looks_like(load_picture(contents), quarters().rotate(-90, expand=True))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_tags_that_cannot_be_read_are_ignored(format):
    contents = encoded(quarters(), format, exif=b"Exif\0\0no tags at all")
    assert looks_like(load_picture(contents), quarters())


def test_the_extra_for_heic_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    assert '".[heic]"' in refusal(tmp_path / "IMG_1.HEIC", b"\0\0\0\x18ftypheic" + bytes(40))


def test_a_large_jpeg_is_decoded_small_unless_it_is_progressive():
    photograph = Image.new("RGB", (4000, 3000))
    with limit_reading_memory(lambda: 40 << 20):
        assert load_picture(encoded(photograph, "JPEG")).width == 2000
        with pytest.raises(PuzzleError, match=r"4,000x3,000 pixels.*--memory-limit"):
            load_picture(encoded(photograph, "JPEG", progressive=True))


def test_a_tiny_file_of_many_pixels_is_held_to_the_memory_limit(tmp_path):
    tiny = bytearray(encoded(Image.new("RGB", (64, 64)), "WEBP", lossless=True))
    tiny[21:25] = struct.pack("<I", 6999 | 6999 << 14)  # The width and the height, less one.
    assert len(tiny) < 50
    with limit_reading_memory(lambda: 500 << 20):
        reason = refusal(tmp_path / "huge.webp", tiny)
    assert "7,000x7,000 pixels, is too large for the memory limit" in reason
