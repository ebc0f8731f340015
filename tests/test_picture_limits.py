"""Pictures of any length and any label, and saving that is cut short."""

import re
import signal
import subprocess
import sys

import pytest
from PIL import Image, ImageChops
from running import EASY, ROOT, posix
from test_scenes import GAMES, crowd, jam

import rushsolve
from rushsolve.atomic import replacing
from rushsolve.drawing import fonts
from rushsolve.drawing.layout import PictureLayout
from rushsolve.drawing.motion import MAX_ANIMATION_MOVES, Frame, animation_frames
from rushsolve.drawing.raster import Painter

# The command line, which is sent a signal when its file is written and not yet renamed.
SIGNALLED = """
import os, signal, sys
from rushsolve.cli import main
number = int(sys.argv.pop(1))
signal.signal(number, signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL)
def fsync(_):
    print(*os.listdir(os.path.dirname(sys.argv[-1])), flush=True)
    signal.raise_signal(number)
os.fsync = fsync
main()
"""
PAINTER = Painter(PictureLayout(jam()[0].look.scenes()[0], captioned=True))


def painted(label):
    return PAINTER.paint(jam(label)[0].look.scenes()[0])


def test_every_script_has_its_own_glyphs():
    labels = [*"éłőΩάЖї曹操张張关關한あ♞"]
    assert [fonts.drawable(label) for label in labels] == labels
    assert len({painted(label).tobytes() for label in labels}) == len(labels)
    assert painted("e\u0301") == painted("é")


def test_a_sign_that_no_font_has_gets_a_stand_in_and_a_note(cli, tmp_path):
    assert fonts.drawable("a🚗\ufe0f") == "aU+1F697"
    assert painted("🚗") != painted("🚕")
    board = "kind: blocks; start: 🚗 A ./. . .; goal: . . 🚗/. . ."
    for command, name in ("show", "a.png"), ("animate", "a.gif"), ("show", "a.svg"):
        ran = cli(command, board, "--save", tmp_path / name)
        assert ran.code == 0 and ("U+1F697 for 🚗" in ran.err) == (name != "a.svg")


def test_words_that_need_shaping_get_a_note():
    assert "left to right" in fonts.notes_on(["שלום"])[0]
    assert fonts.notes_on(["א+1", "曹操"]) == []


@pytest.mark.parametrize("label", ["W" * 5000, "曹" * 5000, "🚗" * 50], ids=["W", "han", "emoji"])
def test_a_long_label_stays_on_its_piece_and_off_the_counter(label):
    puzzle, moves = jam(label)
    scene = puzzle.look.scenes(moves)[1]
    layout = PAINTER.layout
    left, _, right, _ = ImageChops.difference(painted(label), painted("Z")).getbbox()
    assert layout.left + 2 * layout.cell < left < right < layout.left + 3 * layout.cell
    bare = PAINTER.paint(scene)
    counter, name = (
        ImageChops.difference(PAINTER.paint(scene, (part,)), bare).getbbox()
        for part in layout.caption(Frame(scene, 1, 0), 2)
    )
    assert counter[2] < name[0] < name[2] < layout.width


def test_a_long_film_has_fewer_frames_to_a_move():
    puzzle, _ = GAMES["tiles"]
    short, long = (list(animation_frames(puzzle.look.scenes(["4"] * n), 0.1)) for n in (10, 1000))
    assert len(short) > 300 and len(long) < 1.3 * MAX_ANIMATION_MOVES
    assert {frame.number for frame in long} == set(range(1001))


@pytest.mark.parametrize("name", ["a.gif", "a.svg"])
def test_a_film_past_the_limit_is_refused(cli, tmp_path, name):
    moves = "B+1 B-1 " * 2500 + "B+3 A+4"
    ran = cli("animate", EASY, "--solution", moves, "--save", tmp_path / name)
    assert ran.code == 2 and "at most 5,000 moves, but this one has 5,002" in ran.err
    with pytest.raises(rushsolve.OptionError, match="at most 1,953 moves"):
        rushsolve.render(crowd()[0], tmp_path / name, solution=["Pg+1", "Pg-1"] * 1000)
    assert list(tmp_path.iterdir()) == []


def test_a_long_solution_is_listed_between_its_start_and_its_end(cli, tmp_path):
    (tmp_path / "count.py").write_text(
        "initial = 0\ndef moves(n): return ['up']\ndef apply(n, move): return n + 1\n"
        "def is_goal(n): return n == 3456\n"
    )
    for command in "solve", "animate":
        ran = cli(command, "--model", tmp_path / "count.py")
        told, moves = re.split(r"after all [\d,]+:", ran.out)
        assert "up to 1,000 moves" in told and moves.split().count("up") == 3456
        assert ran.code == 0 and "3456" in moves and len(ran.out) < 12_000


@posix
@pytest.mark.parametrize(
    ("command", "name", "sent", "code"),
    [
        ("show", "a.svg", "SIGINT", 130),
        ("show", "a.png", "SIGTERM", -15),
        ("animate", "a.svg", "SIGHUP", -1),
    ],
)
def test_a_signal_leaves_the_old_file_and_no_other(tmp_path, command, name, sent, code):
    (tmp_path / name).write_text("old")
    arguments = str(signal.Signals[sent].value), command, EASY, "--save", tmp_path / name
    ran = subprocess.run(
        [sys.executable, "-c", SIGNALLED, *arguments], capture_output=True, text=True, cwd=ROOT
    )
    assert (ran.returncode, ran.stderr) == (code, "") and ".tmp" in ran.stdout
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("handler", [signal.SIG_DFL, signal.SIG_IGN, print])
def test_saving_leaves_a_program_its_own_handler(tmp_path, handler):
    before = signal.signal(signal.SIGTERM, handler)
    try:
        with replacing(tmp_path / "a"):
            assert (signal.getsignal(signal.SIGTERM) == handler) == (handler != signal.SIG_DFL)
        assert signal.getsignal(signal.SIGTERM) == handler
    finally:
        signal.signal(signal.SIGTERM, before)


def test_an_ascii_picture_loads_no_fonts_and_no_pdf_library(tmp_path):
    script = f"""
import sys, rushsolve, rushsolve.cli.commands.show
rushsolve.render(*rushsolve.parse({EASY!r}), sys.argv[1])
print({{"fontTools", "reportlab", "pymupdf_fonts"}} & set(sys.modules))"""
    ran = subprocess.check_output([sys.executable, "-c", script, tmp_path / "a.png"], cwd=ROOT)
    with Image.open(tmp_path / "a.png") as image:
        assert (ran.strip(), image.format) == (b"set()", "PNG")
