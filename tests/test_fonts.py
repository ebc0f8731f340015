"""Booklets and pictures on computers that lack a font, or a library."""

import sys

import pytest
from PIL import GifImagePlugin, Image, ImageChops
from pypdf import PdfReader
from running import EASY, run

import rushsolve
from rushsolve.drawing import font_files, fonts
from rushsolve.drawing.layout import PictureLayout
from rushsolve.drawing.motion import Frame
from rushsolve.drawing.raster import Painter
from rushsolve.graphs.figures import text_and_fonts

CHINESE = "kind: blocks; start: 曹操 A ./. . .; goal: . . 曹操/. . ."
WITHOUT = """
import sys
sys.modules.update(dict.fromkeys(sys.argv.pop(1).split()))
from rushsolve.cli import main
main()
"""


@pytest.fixture
def no_cjk_font(monkeypatch):
    def forget():
        for function in fonts._font_for, fonts.runs, fonts.width:
            function.cache_clear()

    monkeypatch.setitem(sys.modules, "noto_cjk_sans_jp_bold", None)
    monkeypatch.setattr(font_files, "SYSTEM_CJK", ())
    forget()
    yield
    forget()


def first_page(path):
    return PdfReader(path).pages[0]


@pytest.mark.parametrize("modules", ["fontTools noto_cjk_sans_jp_bold", "lzma _lzma"])
def test_a_booklet_needs_no_font_tools_and_no_lzma(tmp_path, modules):
    command = [sys.executable, "-c", WITHOUT, modules]
    ran = run("show", EASY, "--title", "José", "--save", tmp_path / "a.pdf", command=command)
    assert ran.code == 0 and "Note" not in ran.err
    assert first_page(tmp_path / "a.pdf").extract_text().startswith("José")


def test_a_font_that_reportlab_cannot_embed_is_drawn_and_stays_searchable(cli, tmp_path):
    ran = cli("show", CHINESE, "--title", "♞ 한", "--save", tmp_path / "a.pdf")
    page = first_page(tmp_path / "a.pdf")
    assert "Note" not in ran.err and {"♞", "한", "曹操"} <= set(page.extract_text().split())
    assert len(page["/Resources"]["/XObject"]) == 4
    assert all("/FontFile2" in f["/FontDescriptor"] for f in page["/Resources"]["/Font"].values())


def test_with_no_cjk_font_a_pdf_names_the_standard_ones_and_says_so(cli, tmp_path, no_cjk_font):
    ran = cli("show", CHINESE, "--title", "あ 한", "--save", tmp_path / "a.pdf")
    page = first_page(tmp_path / "a.pdf")
    assert ran.code == 0 and "empty boxes" in ran.err and ".[fonts]" in ran.err
    assert {"あ", "한", "曹操"} <= set(page.extract_text().split())
    named = {font["/BaseFont"] for font in page["/Resources"]["/Font"].values()}
    assert {"/STSong-Light", "/HeiseiKakuGo-W5", "/HYGothic-Medium"} <= named


def test_with_no_cjk_font_a_picture_has_codes_and_says_so(cli, tmp_path, no_cjk_font):
    for command, name in ("show", "a.png"), ("animate", "a.gif"):
        ran = cli(command, CHINESE, "--save", tmp_path / name)
        assert ran.code == 0 and "U+66F9 for 曹" in ran.err and ".[fonts]" in ran.err
        assert "ideograph" not in ran.err  # That name would only repeat the code.


def test_a_figure_needs_no_cjk_font(no_cjk_font):
    assert text_and_fonts("é曹.txt", 20) == ("éU+66F9.txt", ["sans-serif"])


def test_a_gif_needs_none_of_pillows_legacy_calls(tmp_path, monkeypatch):
    for name in "getheader", "getdata":
        monkeypatch.delattr(GifImagePlugin, name, raising=False)
    (puzzle,) = rushsolve.parse(EASY)
    rushsolve.render(puzzle, tmp_path / "a.gif", solution="B+3")
    scene = puzzle.look.scenes(["B+3"])[-1]
    sheet = PictureLayout(scene, captioned=True)
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.info["loop"], gif.info["duration"]) == (0, 1000)
        gif.seek(gif.n_frames - 1)
        painted = Painter(sheet).paint(scene, sheet.caption(Frame(scene, 1, 0), 1))
        difference = ImageChops.difference(gif.convert("RGB"), painted).convert("L")
    assert difference.getextrema()[1] < 40  # The palette has only 127 colours.
