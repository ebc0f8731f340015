"""Boards read from pictures: made-up apps, our own drawings, bad files, and the commands."""

import json
import os
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from apps import LOOKS, Yard, bare, hue, layout_of, random_board, screenshot, tiled
from PIL import Image, ImageDraw, ImageFont
from running import ROOT, shell

import rushsolve
from rushsolve import PuzzleError
from rushsolve.errors import UnclearPictureError

pytestmark = pytest.mark.compiled  # Nothing here is compiled, so one run is enough.

LINE = "BB.C.D...C.DAAEF..G.EFHHG..II.G.JJJ."
(BOARD,) = rushsolve.parse(LINE)
EXITS = "right", "left", "top", "bottom"


@pytest.fixture
def saved(tmp_path):
    def save(picture, name="shot.png", *args, **options):
        picture.save(tmp_path / name, *args, **options)
        return tmp_path / name

    return save


def shot(look="flat", board=BOARD):
    return screenshot(board, look, Random(1), (260, 380))


def read(path, **options):
    (board,) = rushsolve.load(path, **options)
    return board


def refusal(path, **options):
    with pytest.raises(PuzzleError) as raised:
        rushsolve.load(path, **options)
    assert raised.value.source == str(path)
    return raised.value.reason


def recoloured(picture, is_chosen, colour):
    pixels = np.array(picture)
    pixels[is_chosen(*pixels.astype(int).transpose(2, 0, 1))] = colour
    return Image.fromarray(pixels)


def without_red():
    """With two vehicles in the third row, and none that stands out."""
    (board,) = rushsolve.parse("BB.C.D...C.DAAE.FFG.EHH.G..II.G.JJJ.", target="A")
    return recoloured(shot("flat", board), lambda r, g, b: (r > 2 * g) & (r > 2 * b), (40, 90, 40))


@pytest.mark.parametrize("look", LOOKS)
def test_made_up_apps_are_read(saved, look):
    """A grey wall beside a grey frame may be doubted. Even then, none may be misread."""
    refused = []
    for seed in range(LOOKS.index(look) % 2, 4, 2):
        random = Random(f"{look} {seed}")
        board = random_board(random, 5 + seed, random.choice(EXITS), walls=seed % 2)
        path = saved(screenshot(board, look, random), random.choice(["a.png", "a.JPG", "a.webp"]))
        try:
            assert layout_of(read(path)) == layout_of(board), seed
        except UnclearPictureError as error:
            assert layout_of(error.guess) == layout_of(board), seed
            refused.append(error.reason)
    assert len(refused) <= (look == "flat"), refused


def test_a_phone_s_whole_screen_is_read(saved):
    path = saved(screenshot(BOARD, "wood", Random(2), (1170, 2532)), "phone.jpeg")
    assert layout_of(read(path)) == layout_of(BOARD)


@pytest.mark.parametrize(("side", "exit"), list(zip(range(5, 9), EXITS, strict=True)))
def test_our_own_pictures_read_back(tmp_path, saved, side, exit):
    board = random_board(Random(side), side, exit, walls=4)
    rushsolve.render(board, tmp_path / "own.png")
    with Image.open(tmp_path / "own.png") as picture:
        halved = saved(picture.convert("RGB").reduce(2), "halved.jpg")
    assert layout_of(read(halved if side % 2 else tmp_path / "own.png")) == layout_of(board)


def test_many_small_walls_are_not_taken_for_the_floor(tmp_path, saved):
    (board,) = rushsolve.parse("EF#GG/EFA.#/.CA.#/BC.../BDD##", target="A", exit="top")
    rushsolve.render(board, tmp_path / "own.png")
    halved = saved(Image.open(tmp_path / "own.png").convert("RGB").reduce(2), "halved.jpg")
    assert layout_of(read(halved)) == layout_of(board)


@pytest.mark.parametrize(
    ("theme", "text"),
    [
        ("dark", "..DD..J/.II...J/..xHBx./AA.HB.x/F..GGxx/FEEEK../....KCC"),
        ("light", "x.FFGG/BBEE../..xAAC/HIx..C/HIDJx./xIDJ.."),
    ],
)
def test_bricks_are_neither_floor_nor_a_car(tmp_path, saved, theme, text):
    (board,) = rushsolve.parse(text, target="A")
    rushsolve.render(board, tmp_path / "own.png", theme=theme)
    halved = saved(Image.open(tmp_path / "own.png").convert("RGB").reduce(2), "halved.jpg")
    assert layout_of(read(halved)) == layout_of(board)


def test_the_target_is_a_and_the_others_follow_in_reading_order(saved):
    board = read(saved(shot()))
    assert board.forms.line(board.rules.start) == LINE
    assert board.notes == ("the board was read from a picture",)


@pytest.mark.parametrize("mode", ["P", "RGBA", "L", "I;16", "CMYK", "turned", "animated", "named"])
def test_other_kinds_of_file(saved, mode):
    picture = shot("wood")
    if mode == "turned":
        exif = Image.Exif()
        exif[0x0112] = 6
        path = saved(picture.rotate(90, expand=True), "a.jpg", exif=exif)
    elif mode == "animated":
        path = saved(picture, save_all=True, append_images=[picture.rotate(180)])
    elif mode == "named":
        path = saved(picture, "a.png", "JPEG")
    elif mode == "I;16":
        path = saved(Image.fromarray(np.asarray(picture.getchannel("R")).astype(np.uint16) * 257))
    elif mode == "L":
        path = saved(picture.convert("L"))
    elif mode == "RGBA":  # A transparent floor, with noise hidden in it.
        pixels = np.array(picture.convert("RGBA"))
        floor = (pixels[..., :3] == (102, 66, 31)).all(axis=2)
        assert floor.mean() > 0.05
        pixels[floor] = np.random.default_rng(1).integers(256, size=(floor.sum(), 4)) * [1, 1, 1, 0]
        path = saved(Image.fromarray(pixels))
    else:
        path = saved(picture.convert(mode), "a.jpg" if mode == "CMYK" else "a.png")
    assert layout_of(read(path)) == layout_of(BOARD)


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
def test_a_file_that_is_cut_off(saved, name):
    path = saved(shot(), name)
    path.write_bytes(path.read_bytes()[:2000])
    assert "damaged" in refusal(path)


def test_other_bad_files(tmp_path, saved):
    (tmp_path / "text.png").write_text(LINE)
    assert "not a PNG, JPEG" in refusal(tmp_path / "text.png")
    assert "no such file" in refusal(tmp_path / "gone.png")
    assert "megapixels" in refusal(saved(Image.new("1", (10_000, 10_000))))
    assert "too small" in refusal(saved(Image.new("RGB", (9000, 3))))
    assert "no Rush Hour board" in refusal(saved(Image.new("RGB", (2000, 60))))
    assert "only as Rush Hour" in refusal(saved(shot()), kind="tiles")


@pytest.mark.parametrize("name", ["tiles/fifteen", "blocks/huarong-dao"])
def test_boards_of_other_games_are_refused(tmp_path, saved, name):
    rushsolve.render(*rushsolve.load(ROOT / f"puzzles/{name}.txt"), tmp_path / "other.png")
    assert "picture" in refusal(saved(Image.open(tmp_path / "other.png").reduce(2)))


def test_what_is_no_board_is_refused(saved):
    noise = np.random.default_rng(1).integers(256, size=(6, 6, 3), dtype=np.uint8)
    chess = np.indices((8, 8)).sum(axis=0) % 2 == 0
    for pixels in noise, chess:
        picture = Image.fromarray(pixels).resize((150, 150), Image.Resampling.NEAREST)
        assert "no Rush Hour board" in refusal(saved(picture))


def test_a_logo_is_refused(saved):
    picture, font = Image.new("RGB", (256, 256), "white"), ImageFont.load_default(64)
    ImageDraw.Draw(picture).text((10, 95), "ab", "black", font, stroke_width=4)
    ImageDraw.Draw(picture).text((95, 95), "CDE", "red", font, stroke_width=4)
    assert "picture" in refusal(saved(picture))


def test_a_blot_is_named_and_the_guess_can_be_read(tmp_path, saved):
    rushsolve.render(BOARD, tmp_path / "own.png")
    picture = Image.open(tmp_path / "own.png").convert("RGB")
    x, y = picture.width * 0.13, picture.height * 0.28
    ImageDraw.Draw(picture).ellipse((x - 30, y - 30, x + 30, y + 30), "orange")
    reason = refusal(saved(picture.reduce(2)))
    assert "not clear what stands at row 2, column 1" in reason
    (guess,) = rushsolve.parse(reason.rpartition("picture: ")[2])
    assert (guess.rules.walls, sorted(guess.rules.vehicles)) == ((6,), sorted(BOARD.rules.vehicles))


def test_a_lone_wall_before_the_exit_may_be_its_sign(saved):
    (board,) = rushsolve.parse(LINE.replace("AAEF..", "AAEF.x"))
    with pytest.raises(UnclearPictureError) as raised:
        read(saved(shot("flat", board)))
    assert [doubt.values["cells"] for doubt in raised.value.doubts] == [((2, 5),)]


def test_options_settle_doubt(saved):
    path = saved(without_red())
    assert "both --target and --exit" in refusal(path, size=6)
    board = read(path, target="F", exit="left")
    assert (board.rules.vehicles[board.rules.target][1:], board.rules.exit) == (
        (2, 4, 2, True),
        "left",
    )
    assert "no vehicle 'Z'" in refusal(path, target="Z")


@pytest.mark.parametrize("size", [5, 7])
def test_a_wrong_size_is_not_believed(saved, size):
    assert f"has 6x6 cells, not {size}x{size}" in refusal(saved(shot()), size=size)


@pytest.mark.parametrize("look", ["outlines", "tiles", "shade"])
def test_vehicles_are_told_from_a_floor_that_looks_like_them(saved, look):
    assert layout_of(read(saved(bare(BOARD, look)))) == layout_of(BOARD)


def test_a_frame_that_is_cropped_off_is_no_exit(saved):
    (board,) = rushsolve.parse("B...CC/B...../....AA/DDEF.G/HHEF.G/IIEF.G")
    path = saved(bare(board, "edged"))
    found = read(path)
    assert layout_of(found) == layout_of(board)
    assert "at the exit already" in found.notes[1]
    assert "no exit is marked" in found.notes[0]
    assert read(path, exit="left").rules.exit == "left"


def test_a_board_that_lost_a_row_is_refused(saved):
    assert "unclear" in refusal(saved(bare(BOARD, "tiles").crop((0, 0, 240, 200))))


def test_no_solution_is_a_warning_or_with_a_guess_a_doubt(saved):
    (board,) = rushsolve.parse("BB.C.D/...C.D/AA.EE./G...../G..II./G.JJJ.")
    assert "no solution" in read(saved(shot("flat", board))).notes[-1]
    assert "no solution" in refusal(saved(bare(board, "tiles")))


@pytest.mark.parametrize(
    ("text", "exit"),
    [
        ("BB.C../...C.D/AAE..D/G.E.HH/G#..../G.JJJ#", "right"),
        ("EE..#/B.CC./B.A.#/..A../DDD.#", "top"),
    ],
)
def test_a_picture_for_print_reads_back(tmp_path, saved, text, exit):
    (board,) = rushsolve.parse(text, target="A", exit=exit)
    rushsolve.render(board, tmp_path / "print.png", theme="print")
    halved = saved(Image.open(tmp_path / "print.png").convert("RGB").reduce(2), "halved.jpg")
    assert layout_of(read(halved if exit == "top" else tmp_path / "print.png")) == layout_of(board)


def test_tiles_end_where_the_page_has_the_floor_s_colour(saved):
    assert layout_of(read(saved(tiled(BOARD, "#f4f4f4", "#f0f0f0")))) == layout_of(BOARD)


@pytest.mark.parametrize(("tint", "dot"), [("#fffce8", 0), ("#e4e4e4", 6)])
def test_a_sign_on_the_cell_before_the_exit_is_no_wall(saved, tint, dot):
    picture = tiled(BOARD, "#505880", "#e4e4e4")
    ImageDraw.Draw(picture).rectangle((212, 122, 238, 148), tint)
    ImageDraw.Draw(picture).ellipse((225 - dot, 135 - dot, 225 + dot, 135 + dot), "green")
    try:
        found = read(saved(picture))
    except UnclearPictureError as error:  # Some apps draw a wall as a small picture.
        assert dot
        found = error.guess
    assert layout_of(found) == layout_of(BOARD)


def test_ripples_in_a_gap_between_vehicles_are_no_outline(saved):
    (board,) = rushsolve.parse("B..C.D/BEEC.D/AA.F../G..FHH/G..II./G.JJJ.")
    picture = bare(board, "edged")
    for y in 5, 33:
        ImageDraw.Draw(picture).line((40, y, 120, y), "#e4e4e4", 2)
    ImageDraw.Draw(picture).rectangle((0, 0, 239, 239), None, "black", 2)
    assert layout_of(read(saved(picture))) == layout_of(board)


def test_a_panel_beside_a_framed_board_is_no_part_of_it(saved):
    picture = Image.new("RGB", (360, 440), "#40c0f0")
    draw = ImageDraw.Draw(picture)
    for at, y in enumerate(range(20, 340, 80)):
        for x in 20, 300:
            draw.rectangle((x + 2, y + 2, x + 38, y + 78), hue(100 + at * 50, 0.6, 0.7))
    for at, x in enumerate(range(60, 300, 40)):
        draw.rectangle((x + 2, 22, x + 38, 98), hue(60 + at * 40, 0.6, 0.7))
    draw.rectangle((20, 20, 60, 60), "yellow")
    draw.rectangle((54, 94, 305, 345), "#402810")
    draw.rectangle((300, 180, 305, 219), "white")
    picture.paste(bare(BOARD, "edged"), (60, 100))
    assert layout_of(read(saved(picture))) == layout_of(BOARD)


def test_a_frame_shows_the_board_on_a_grained_page(saved):
    yard, random = Yard(BOARD, margin=3), Random(1)
    for x in range(0, yard.picture.width, 3):
        yard.draw.line((x, 0, x, yard.picture.height), hue(30, 0.6, random.uniform(0.4, 0.9)), 3)
    assert layout_of(read(saved(yard.ground().vehicles()))) == layout_of(BOARD)


def test_a_ring_of_walls_is_no_part_of_the_board(saved):
    (board,) = rushsolve.parse("BB.CC/....D/AA..D/..EEE/FF...")
    yard = Yard(board, floor="#d4d4d4", margin=1.1).ground("#303030", rim=1)
    assert layout_of(read(saved(yard.vehicles()))) == layout_of(board)


@pytest.mark.parametrize(
    ("look", "floor"), [("gloss", "#484848"), ("cars", "#484848"), ("cars", "#f0f0f0")]
)
def test_a_shine_or_a_cab_is_no_border_and_a_white_load_no_floor(saved, look, floor):
    (board,) = rushsolve.parse("BCDDD./BC.E.F/AA.E.F/GHHH.F/G.I..J/..I..J")
    assert layout_of(read(saved(Yard(board, floor=floor).ground().vehicles(look)))) == layout_of(
        board
    )


def test_a_floor_may_darken_from_end_to_end(saved):
    (board,) = rushsolve.parse("...BCC/...B../AA.D../EE.DFF/G...../G.HH..")
    yard = Yard(board).ground()
    for step in range(60):
        yard.draw.rectangle(yard.box(step / 10, 0, 0.13, 6), (230 - step,) * 3)
    assert layout_of(read(saved(yard.vehicles()))) == layout_of(board)


@pytest.mark.parametrize("paint", ["lane", "bays"])
def test_paint_on_the_floor_is_no_vehicle(saved, paint):
    (board,) = rushsolve.parse("B....C/B.DD.C/AA...E/.FF..E/G...HH/G.II..")
    yard = Yard(board).ground()
    if paint == "lane":
        yard.draw.rectangle(yard.box(2, 0, 1, 6), "#646040")
    for col in range(1, 6) if paint == "bays" else ():
        for row in 0, 4:
            yard.draw.rectangle(yard.box(row, col - 0.03, 2, 0.08), "white")
    try:
        found = read(saved(yard.vehicles("cars")))
    except UnclearPictureError as error:  # A painted cell on its own may be a wall.
        assert paint == "lane"
        found = error.guess
    assert layout_of(found) == layout_of(board)


def test_a_manhole_is_not_taken_for_a_wall(saved):
    yard = Yard(BOARD).ground()
    yard.draw.ellipse(yard.box(1, 1, inset=0.22), "#181818")
    assert "not clear what stands at row 2, column 2" in refusal(saved(yard.vehicles("cars")))


def test_two_walls_side_by_side_are_no_car(saved):
    (board,) = rushsolve.parse(LINE.replace("...C.D", "xx.C.D"))
    yard = Yard(board).ground()
    for col in 0, 1:
        yard.draw.rectangle(yard.box(1, col, inset=0.05), "#909090")
    try:
        found = read(saved(yard.vehicles()))
    except UnclearPictureError as error:  # Some apps do draw a car as two squares.
        found = error.guess
    assert layout_of(found) == layout_of(board)


def test_empty_tiles_that_pair_up_are_no_vehicles(saved):
    (board,) = rushsolve.parse("BBCDE./..CDE./F...AA/FGHHHI/FGJ..I/KKJLLI")
    picture = tiled(board, "#505880", "#484848")
    assert layout_of(read(saved(picture, "a.jpg"), exit="right")) == layout_of(board)


def test_the_page_round_a_board_is_not_more_floor(saved):
    yard = Yard(BOARD, page="white", floor="white", margin=1.05).ground("black", rim=0.04)
    yard.draw.rectangle(yard.box(-1, -1, 8, 8), None, "black", 2)
    assert layout_of(read(saved(yard.vehicles()))) == layout_of(BOARD)


def test_a_picture_past_a_limit_is_refused_in_little_memory(saved):
    heavy = saved(shot(), "heavy.webp")
    os.truncate(heavy, 200_000_001)
    for path, cause in [
        (saved(Image.new("1", (7072, 7072)), "large.png"), "50 megapixels"),
        (saved(Image.new("1", (60, 20_001)), "long.png"), "20,000 pixels"),
        (heavy, "200 MB"),
    ]:
        ran = shell(f"ulimit -v 2000000; OPENBLAS_NUM_THREADS=1 rushsolve solve {path} --json")
        assert cause in ran.out


def test_a_missing_numpy_is_named(saved, monkeypatch):
    path = saved(shot())
    for name in [name for name in sys.modules if name.startswith("rushsolve.screenshots.")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert "pip install numpy" in refusal(path)


def test_commands_draw_what_was_read(cli, saved):
    path = saved(shot())
    assert cli("show", path, "--as", "line").out == LINE + "\n"
    record = json.loads(cli("solve", path, "--json").out)
    assert (record["puzzle"], record["moves"]) == (LINE, rushsolve.solve(BOARD).moves)
    for command in ["solve"], ["verify", " ".join(record["solution"])], ["compare", "-a", "bfs"]:
        assert f"What was read\n{LINE}\n╭" in cli(command[0], path, *command[1:]).out
    assert "A A E F . ." in cli("solve", path, LINE, "-j", "1").out
    assert cli("solve", path.parent).code == 2


def test_text_is_solved_without_numpy():
    code = f"import rushsolve, sys; rushsolve.parse({LINE!r}); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_the_exit_option_serves_text_too(cli):
    board = "exit: right\n...AA.\n" + "......\n" * 5
    record = json.loads(cli("solve", board, "--exit", "left", "--json").out)
    assert record["solution"] == ["A-3"]
    assert record["notes"] == ["--exit overrides the file's `exit:`"]
    assert rushsolve.parse(board, exit="left")[0].rules.exit == "left"
    assert "did you mean 'left'" in cli("solve", board, "--exit", "lefty").err
