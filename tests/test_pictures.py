"""PNG, GIF and SVG files, and how they are written."""

import errno
import os
import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageColor, ImageSequence, ImageStat
from test_scenes import GAMES, SIDES, jam, leaving_by, scenes_of

from rushsolve.atomic import replacing
from rushsolve.drawing.colours import RED
from rushsolve.drawing.layout import PictureLayout
from rushsolve.drawing.motion import animation_frames
from rushsolve.drawing.pictures import check_path, save_animation, save_picture
from rushsolve.drawing.raster import Painter
from rushsolve.drawing.themes import PRINT
from rushsolve.errors import OptionError


def frames(path):
    with Image.open(path) as gif:
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]


def box_of(colour, image):
    """Where a colour is to be seen, give or take what a palette does to it."""
    wanted = Image.new("RGB", image.size, ImageColor.getrgb(colour.rgb))
    distance = ImageChops.difference(image, wanted).convert("L")
    return distance.point(lambda value: 255 * (value < 4)).getbbox()


def elements(path, tag):
    return ElementTree.parse(path).findall(f".//{{http://www.w3.org/2000/svg}}{tag}")


def test_a_png_has_the_target_in_its_cells(tmp_path):
    scene = scenes_of(*jam())[0]
    save_picture(scene, tmp_path / "jam.PNG")
    sheet = PictureLayout(scene, captioned=False)
    with Image.open(tmp_path / "jam.PNG") as image:
        left, top, right, bottom = box_of(RED, image)
    cells = [(x - sheet.left) / sheet.cell for x in (left, right)]
    cells += [(y - sheet.top) / sheet.cell for y in (top, bottom)]
    assert cells == pytest.approx([0, 2, 1, 2], abs=0.2)


@pytest.mark.parametrize("kind", GAMES)
def test_the_print_theme_has_no_colour_and_spares_ink(tmp_path, kind):
    save_picture(scenes_of(*GAMES[kind])[-1], tmp_path / "a.png", PRINT)
    with Image.open(tmp_path / "a.png") as image:
        red, green, blue = image.split()
    assert red.tobytes() == green.tobytes() == blue.tobytes()
    assert 220 < ImageStat.Stat(red).mean[0] < 252


def test_in_print_the_target_a_vehicle_a_wall_and_the_floor_differ():
    scene = scenes_of(*jam())[0]
    sheet = PictureLayout(scene, captioned=False, theme=PRINT)
    image = Painter(sheet).paint(scene).convert("L")

    def mostly(row, col):
        """The commonest shade of a cell, and whether much of it is black."""
        x, y = sheet.left + col * sheet.cell, sheet.top + row * sheet.cell
        shades = image.crop((x + 2, y + 2, x + sheet.cell - 2, y + sheet.cell - 2)).histogram()
        return shades.index(max(shades)), round(sum(shades[:128]) / sum(shades), 1)

    target, vehicle, wall, floor = mostly(1, 0), mostly(3, 0), mostly(0, 3), mostly(2, 2)
    assert target[0] < vehicle[0] == wall[0] == floor[0] == 255
    assert wall[1] > vehicle[1] > floor[1] == 0


def test_a_gif_in_print_has_no_holes(tmp_path):
    save_animation(scenes_of(*jam()), tmp_path / "a.gif", 9, PRINT)
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.convert("RGBA").getchannel("A").getextrema() == (255, 255)


def test_a_theme_is_for_saving(cli, tmp_path):
    board = "puzzles/rushhour/01.txt"
    for command in "show", "animate":
        assert cli(command, board, "--theme", "print", "--save", tmp_path / "a.svg").code == 0
        assert elements(tmp_path / "a.svg", "rect")[0].get("fill") == "#ffffff"
        assert "only works with --save" in cli(command, board, "--theme", "print").err
        assert "print" in cli(command, board, "--theme", "prnt", "--save", tmp_path / "a.svg").err


@pytest.mark.parametrize("kind", GAMES)
def test_a_gif_adds_up_to_its_last_scene(tmp_path, kind):
    scenes = scenes_of(*GAMES[kind])
    save_animation(scenes, tmp_path / "a.gif", 2)
    *_, last = animation_frames(scenes, 2)
    sheet = PictureLayout(scenes[0], captioned=True)
    wanted = Painter(sheet).paint(last.scene, sheet.caption(last, len(scenes) - 1))
    difference = ImageChops.difference(frames(tmp_path / "a.gif")[-1], wanted)
    assert max(ImageStat.Stat(difference).mean) < 3
    assert difference.convert("L").getextrema()[1] < 64


@pytest.mark.parametrize("side", SIDES)
def test_in_a_gif_the_target_drives_out_of_sight(tmp_path, side):
    save_animation(scenes_of(*leaving_by(side)), tmp_path / "a.gif", 1)
    boxes = [box_of(RED, frame) for frame in frames(tmp_path / "a.gif")]
    tail = {"right": 0, "bottom": 1, "left": 2, "top": 3}[side]
    places = [box[tail] for box in boxes if box]
    assert places == sorted(places, reverse=tail > 1)
    assert len(set(places)) > 8
    assert boxes[-1] is None


@pytest.mark.parametrize("speed", [0.001, 1e9])
def test_any_speed_gives_delays_that_browsers_keep(tmp_path, speed):
    save_animation(scenes_of(*GAMES["tiles"]), tmp_path / "a.gif", speed)
    delays = [frame.info["duration"] for frame in frames(tmp_path / "a.gif")]
    assert min(delays) >= 20
    assert 3 <= len(delays) < 100


@pytest.mark.parametrize("speed", [0, -1, float("nan"), float("inf")])
def test_a_senseless_speed_is_refused(tmp_path, speed):
    with pytest.raises(OptionError, match="speed"):
        save_animation(scenes_of(*jam()), tmp_path / "a.svg", speed)


@pytest.mark.parametrize("kind", GAMES)
def test_an_svg_names_each_move_and_keeps_the_rules_of_smil(tmp_path, kind):
    puzzle, moves = GAMES[kind]
    save_animation(scenes_of(puzzle, moves), path := tmp_path / "a.svg", 1)
    texts = [text.text or "" for text in elements(path, "text")]
    for number, move in enumerate(moves, 1):
        assert move in texts[texts.index(f"Move {number}/{len(moves)}") + 1]
    glides = elements(path, "animateTransform")
    assert glides
    for glide in glides:
        times = [float(time) for time in glide.get("keyTimes").split(";")]
        assert (times[0], times[-1]) == (0, 1)
        assert all(a <= b for a, b in pairwise(times))
        assert len(times) == len(glide.get("values").split(";"))


def test_an_svg_slide_ends_where_the_move_does(tmp_path):
    scenes = scenes_of(*jam())[:2]
    save_animation(scenes, tmp_path / "a.svg", 1)
    (glide,) = elements(tmp_path / "a.svg", "animateTransform")
    first, *_, last = (float(point.split(",")[1]) for point in glide.get("values").split(";"))
    assert last - first == 2 * PictureLayout(scenes[0], captioned=True).cell


@pytest.mark.parametrize(
    ("label", "shown"),
    [("<b>&\"'", "<b>&\"'"), ("車", "車"), ("\x00", r"\x00"), ("\udcff", r"\udcff")],
)
def test_labels_stay_text(tmp_path, label, shown):
    scenes = scenes_of(*jam(label))
    save_picture(scenes[0], tmp_path / "a.png")
    save_animation(scenes, tmp_path / "a.svg", 1)
    assert {shown, f"car {shown} down 2 ({shown}+2)"} <= {
        text.text for text in elements(tmp_path / "a.svg", "text")
    }


@pytest.mark.parametrize("suffix", [".gif", ".svg"])
def test_a_puzzle_that_needs_no_move_can_be_saved(tmp_path, suffix):
    puzzle, _ = GAMES["tiles"]
    save_animation(scenes_of(puzzle.at(puzzle.rules.goal), []), tmp_path / f"a{suffix}", 1)
    assert (tmp_path / f"a{suffix}").read_bytes().endswith((b";", b"</svg>\n"))


@pytest.mark.parametrize(
    ("name", "animated", "message"),
    [
        ("a.png", True, "must end in .gif or .svg"),
        ("a.gif", False, "must end in .png or .svg"),
        ("nowhere/a.svg", True, "no folder .*nowhere"),
        ("folder.svg", False, "is a folder"),
    ],
)
def test_a_hopeless_path_is_refused(tmp_path, name, animated, message):
    (tmp_path / "folder.svg").mkdir()
    with pytest.raises(OptionError, match=message):
        check_path(tmp_path / name, animated)


@pytest.mark.parametrize(
    ("error", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), OptionError), (KeyboardInterrupt,) * 2],
)
def test_a_failed_write_spares_the_old_file(tmp_path, monkeypatch, error, raised):
    def fail(_):
        raise error

    monkeypatch.setattr(os, "fsync", fail)
    (tmp_path / "a.svg").write_text("old")
    with pytest.raises(raised):
        save_picture(scenes_of(*jam())[0], tmp_path / "a.svg")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_two_writers_do_not_mix(tmp_path):
    with replacing(tmp_path / "a") as slow:
        slow.write(b"slow")
        with replacing(tmp_path / "a") as quick:
            quick.write(b"the quick one")
        assert (tmp_path / "a").read_bytes() == b"the quick one"
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"slow"]


@pytest.mark.skipif(os.name != "posix", reason="needs permissions and links")
def test_permissions_and_links_are_as_after_a_plain_write(tmp_path):
    plain, new, link = tmp_path / "plain", tmp_path / "new", tmp_path / "link"
    plain.touch()
    with replacing(new):
        pass
    assert new.stat().st_mode == plain.stat().st_mode
    new.chmod(0o600)
    link.symlink_to(new)
    with replacing(link) as file:
        file.write(b"through the link")
    assert (new.read_bytes(), new.stat().st_mode & 0o777) == (b"through the link", 0o600)


def test_pillow_is_loaded_only_for_pixels():
    script = "import sys, rushsolve.drawing.pictures; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"False"
