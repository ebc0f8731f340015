"""The picture reader's parts, and a case for each of its rules for refusing.

The pictures come from tests/apps.py, which shares no code with what the networks were trained on.
"""

import itertools
from pathlib import Path
from random import Random

import numpy as np
import pytest
from apps import Yard, bare, random_board
from PIL import Image, ImageDraw, ImageFilter

import rushsolve
from rushsolve.screenshots import decoding, reader
from rushsolve.screenshots.finding import SeenGrid
from rushsolve.screenshots.geometry import corners, fit_homography, project
from rushsolve.screenshots.labelling import Cells
from rushsolve.screenshots.load import Picture
from rushsolve.screenshots.network import CELL_PIXELS, CellLabel, vehicle_labels
from rushsolve.screenshots.reading import NoReading

pytestmark = pytest.mark.compiled  # Nothing here is compiled, so one run is enough.

TEXT = "BB.C.D/...C.D/AAEF../G.EFHH/G..II./G.JJJ."
(BOARD,) = rushsolve.parse(TEXT)


def read(image, size=None):
    return reader.read_board(Picture(image), size)


def codes(reading):
    return [doubt.code for doubt in reading.doubts]


def assert_is(reading, board):
    rules = board.rules
    assert not isinstance(reading, NoReading) and not reading.doubts
    assert {car[:4] for car in reading.vehicles} == {car[1:] for car in rules.vehicles}
    target = reading.vehicles[reading.targets[0]]
    assert (target[:4], target.exit) == (rules.vehicles[rules.target][1:], rules.exit)


def yard(board=BOARD, look="cars"):
    return Yard(board).ground().vehicles(look)


def photograph(page, quad):
    """The page on a table with things on it, in light that fades from left to right."""
    random, table = Random(1), Image.new("RGB", (640, 560), "#9a7a55")
    for _ in range(25):
        x, y, colour = random.randrange(640), random.randrange(560), tuple(random.randbytes(3))
        ImageDraw.Draw(table).ellipse((x, y, x + random.randrange(150), y + 40), colour)
    entries = fit_homography(np.array(quad, float), corners(*page.size)).ravel()[:8].tolist()
    seen = page.convert("RGBA").transform(table.size, Image.PERSPECTIVE, entries, Image.BICUBIC)
    table.paste(seen, mask=seen)
    pixels = np.asarray(table.filter(ImageFilter.GaussianBlur(1)))
    return Image.fromarray((pixels * np.linspace(1, 0.55, 640)[:, None]).astype(np.uint8))


@pytest.mark.parametrize(
    "quad",
    [
        [(170, 90), (480, 100), (580, 470), (70, 460)],
        [(240, 40), (580, 200), (430, 530), (60, 350)],
        [(90, 160), (500, 30), (560, 500), (150, 450)],
    ],
    ids=["tilted", "turned", "both"],
)
def test_a_photograph_is_read(quad):
    assert_is(read(photograph(yard(), quad)), BOARD)


def test_a_board_on_its_side_is_read_as_it_lies():
    (turned,) = rushsolve.parse(
        "GGGA.B/...A.B/J.EE../JIFFCC/JIH.../..H.DD", target="A", exit="bottom"
    )
    assert_is(read(yard().rotate(-90)), turned)


def test_a_small_board_on_a_large_screen_is_found():
    screen = Image.new("RGB", (1920, 1080), "#f0f0f0")
    screen.paste(yard(look="blocks"), (1200, 300))
    assert_is(read(screen), BOARD)


def side_by_side(*images):
    page = Image.new("RGB", (sum(image.width for image in images), images[0].height), "#6888a8")
    for image, left in zip(
        images, itertools.accumulate([0, *(each.width for each in images)]), strict=False
    ):
        page.paste(image, (left, 0))
    return page


def test_two_boards_are_several():
    assert read(side_by_side(yard(), yard(random_board(Random(1))))) is NoReading.SEVERAL_BOARDS


def test_a_preview_beside_the_board_is_ignored():
    preview = yard(random_board(Random(1))).resize((150, 150))
    assert_is(read(side_by_side(yard(), preview)), BOARD)


def test_a_board_that_the_edge_cuts_into_is_doubted():
    page = yard(look="blocks")
    reading = read(page.crop((0, 0, page.width, round(36 * 7.08))))
    assert codes(reading)[0] == "cut-off"
    assert set(reading.doubts[0].cells) == {(5, col) for col in range(6)}


def test_a_board_that_lost_whole_rows_is_doubted_unless_the_size_is_given():
    (board,) = rushsolve.parse("BB.C../...C.D/AAE..D/G.EHH./G...../..JJJ.")
    assert "cut-off" in codes(read(bare(board, "tiles").crop((0, 0, 240, 200))))
    corner = yard(board, "blocks").crop((0, 0, 234, 234))
    assert "cut-off" in codes(read(corner))
    assert "cut-off" not in codes(read(corner, (5, 5)))


def test_a_sudoku_is_no_board():
    random, page = Random(1), Image.new("RGB", (280, 280), "white")
    draw = ImageDraw.Draw(page)
    for row, col in itertools.product(range(6), repeat=2):
        x, y = 20 + 40 * col, 20 + 40 * row
        draw.rectangle((x, y, x + 40, y + 40), None, "black")
        draw.text((x + 20, y + 20), random.choice("123456   "), "black", anchor="mm", font_size=24)
    assert read(page) is NoReading.NO_BOARD


def test_the_weights_are_small():
    files = list(Path(reader.__file__).parent.glob("*.npz"))
    assert len(files) == 2 and sum(file.stat().st_size for file in files) < 3_000_000


def test_a_homography_maps_four_points_and_the_lines_between_them():
    quad = np.array([(10, 20), (90, 5), (120, 80), (0, 60)], float)
    homography = fit_homography(corners(2, 2), quad)
    assert np.allclose(project(homography, corners(2, 2)), quad)
    for start, end in quad[[0, 2]], quad[[1, 3]]:  # The middle stays on both diagonals.
        assert np.linalg.det([end - start, project(homography, (1, 1)) - start]) == pytest.approx(
            0, abs=1e-6
        )


def legal_labellings(rows, cols):
    """By brute force over each row, and then over the columns."""
    across = {CellLabel.LEFT_END: "<", CellLabel.ACROSS: "-", CellLabel.RIGHT_END: ">"}
    down = {CellLabel.TOP_END: "<", CellLabel.DOWN: "-", CellLabel.BOTTOM_END: ">"}

    def is_whole(line, signs):
        text = "".join(signs.get(label, ".") for label in line)
        return set(text.replace("<->", ".").replace("<>", ".")) == {"."}

    lines = [line for line in itertools.product(range(8), repeat=cols) if is_whole(line, across)]
    for board in itertools.product(lines, repeat=rows):
        if all(is_whole(column, down) for column in zip(*board, strict=True)):
            yield sum(board, ())


@pytest.mark.parametrize("shape", [(2, 3), (3, 2)])
def test_the_two_likeliest_layouts_are_those_of_brute_force(shape):
    legal = np.array(list(legal_labellings(*shape)))
    for seed in range(20):
        probabilities = np.random.default_rng(seed).dirichlet([0.5] * len(CellLabel), shape)
        chances = probabilities.reshape(6, -1)[np.arange(6), legal].prod(axis=1)
        best, second = decoding.likeliest_layouts(probabilities)
        order = np.argsort(-chances)
        assert [best.labels(), second.labels()] == legal[order[:2]].tolist()
        margin = np.log(chances[order[0]] / chances[order[1]])
        assert second.cost - best.cost == pytest.approx(margin, abs=1e-3)


class Imagined:
    """Stands in for the networks, so that a test can say just how sure they are of each cell."""

    def __init__(self, monkeypatch, text=TEXT):
        rules = rushsolve.parse(text, kind="rushhour", target="A")[0].rules
        rows, cols = rules.height, rules.width
        self.grid = SeenGrid(corners(cols, rows) * 20 + 50, rows, cols)
        self.labels = np.zeros((rows + 2, cols + 2, len(CellLabel)), np.float32)
        self.target, self.exit = np.zeros((2, rows + 2, cols + 2), np.float32)
        self.labels[..., CellLabel.OUTSIDE] = 1
        self.say(itertools.product(range(rows), range(cols)), EMPTY=1)
        self.cells = {}
        for name, row, col, length, horizontal in rules.vehicles:
            self.cells[name] = [
                (row, col + at) if horizontal else (row + at, col) for at in range(length)
            ]
            for cell, label in zip(
                self.cells[name], vehicle_labels(length, horizontal), strict=True
            ):
                self.say([cell], **{label.name: 1})
        self.mark("A", 0.99)
        self.pixels = pixels = np.full(
            ((rows + 2) * CELL_PIXELS, (cols + 2) * CELL_PIXELS, 4), 90, np.uint8
        )
        seen = Cells(self.grid, self.labels, self.target, self.exit, pixels)
        monkeypatch.setattr(reader, "likely_grids", lambda *_: [self.grid])
        monkeypatch.setattr(reader, "rough_quads", lambda _: [self.grid.quad])
        monkeypatch.setattr(reader, "label_cells", lambda *_: seen)

    def say(self, cells, **probabilities):
        for row, col in cells:
            self.labels[row + 1, col + 1] = [
                probabilities.get(label.name, 0) for label in CellLabel
            ]

    def mark(self, name, probability):
        for row, col in self.cells[name]:
            self.target[row + 1, col + 1] = probability

    def read(self, size=None):
        return read(Image.new("RGB", (300, 300)), size)

    def targets(self):
        reading = self.read()
        names = {tuple(cells): name for name, cells in self.cells.items()}
        return "".join(names[reading.vehicles[at].cells] for at in reading.targets)


@pytest.fixture
def seen(monkeypatch):
    return Imagined(monkeypatch)


def test_sure_cells_leave_no_doubt(seen):
    assert (codes(seen.read()), seen.targets()) == ([], "A")


@pytest.mark.parametrize(
    "text",
    [
        "BB../AAC./..C./DD../..EE",
        "AA......../" + "BB.CC.DD../" + "........../" * 7 + "EE........",
        "....../....../AA..../....../....../......",
    ],
    ids=["too small", "too large", "one vehicle"],
)
def test_what_no_one_plays_is_no_board(monkeypatch, text):
    assert Imagined(monkeypatch, text).read() is NoReading.NO_BOARD


def test_cells_of_another_game_are_no_board(seen):
    seen.labels[1:-1, 1:-1] *= 0.4
    seen.labels[1:-1, 1:-1, CellLabel.FOREIGN] = 0.6
    assert seen.read() is NoReading.NO_BOARD


def test_a_search_that_gives_up_is_no_board(seen, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_STEPS", 5)
    assert seen.read() is NoReading.NO_BOARD


def test_a_close_second_is_a_doubt(seen):
    seen.say([(1, 1)], EMPTY=0.7, WALL=0.3)
    assert [(doubt.code, doubt.cells) for doubt in seen.read().doubts] == [("cells", ((1, 1),))]


def test_the_rules_of_the_game_settle_an_unclear_cell(seen):
    seen.say([(0, 1)], RIGHT_END=0.4, EMPTY=0.6)
    reading = seen.read()
    assert not reading.doubts and reading.vehicles[0].cells == ((0, 0), (0, 1))


def test_a_cell_that_fits_no_legal_board_is_a_doubt(seen):
    seen.say([(1, 1)], EMPTY=0.02, FOREIGN=0.98)
    assert [(doubt.code, doubt.cells) for doubt in seen.read().doubts] == [("cells", ((1, 1),))]


def test_a_row_that_may_be_board_is_a_doubt_unless_the_size_is_given(seen):
    seen.say([(6, col) for col in range(6)], OUTSIDE=0.55, EMPTY=0.45)
    assert codes(seen.read()) == ["extent"]
    assert codes(seen.read((6, 6))) == []


def test_a_row_that_may_not_be_board_is_a_doubt(seen):
    seen.labels[1, 1:-1] *= 0.55
    seen.labels[1, 1:-1, CellLabel.OUTSIDE] = 0.45
    assert codes(seen.read()) == ["extent"]


def test_two_that_look_like_the_target_are_a_doubt(monkeypatch):
    seen = Imagined(monkeypatch, "BB.C.D/...C.D/..EF../AAEF../G..II./G.JJJ.")
    seen.mark("B", 0.8)
    assert (codes(seen.read()), seen.targets()) == (["target"], "AB")
    seen.exit[4, -1] = 0.9
    assert (codes(seen.read()), seen.targets()) == ([], "A")


def test_a_target_away_from_the_exit_is_a_doubt(seen):
    seen.exit[4, -1] = 0.9
    assert (codes(seen.read()), seen.targets()) == (["target"], "AH")


def test_an_unmarked_target_is_known_only_by_its_place(monkeypatch, seen):
    seen.mark("A", 0.1)
    assert (seen.read().target_reason, seen.targets()) == ("is in the third row", "A")
    seen = Imagined(monkeypatch, "BB.C.D/...C.D/..EF../AAEF../G..II./G.JJJ.")
    seen.mark("A", 0.1)
    assert codes(seen.read()) == ["target"]


def test_a_lane_that_is_open_at_the_top_and_the_bottom_has_no_known_exit(seen):
    seen.exit[[0, -1], 1] = 0.9
    (truck,) = (car for car in seen.read().vehicles if car.cells[0] == (3, 0))
    assert truck.exit is None


def test_two_unmarked_cars_in_the_third_row_are_a_doubt(monkeypatch):
    seen = Imagined(monkeypatch, "BB.C.D/...C.D/AAE.FF/G.EHH./G..II./G.JJJ.")
    seen.mark("A", 0.1)
    assert (codes(seen.read()), seen.targets()) == (["target"], "AF")


def test_a_grid_that_fits_badly_is_no_board(seen, monkeypatch):
    """Here the board seems to go on at every side, as a pattern on a wall does."""
    monkeypatch.setattr(reader, "MAX_RESIZES", 0)
    seen.labels[seen.labels[..., CellLabel.OUTSIDE] == 1] = np.eye(len(CellLabel))[CellLabel.EMPTY]
    assert seen.read() is NoReading.NO_BOARD


def test_a_second_red_vehicle_is_a_doubt(monkeypatch):
    seen = Imagined(monkeypatch, "BB.C.D/...C.D/..EF../AAEF../G..II./G.JJJ.")
    for name in "A", "C":
        for row, col in seen.cells[name]:
            top, left = (row + 1) * CELL_PIXELS, (col + 1) * CELL_PIXELS
            seen.pixels[top : top + CELL_PIXELS, left : left + CELL_PIXELS, :3] = 220, 30, 30
    assert (codes(seen.read()), seen.targets()) == (["target"], "AC")


def test_faint_cells_are_a_board_only_with_a_clear_target(monkeypatch):
    seen = Imagined(monkeypatch, "BB.C.D/...C.D/..EF../AAEF../G..II./G.JJJ.")
    seen.labels[1:-1, 1:-1] *= 0.75
    seen.labels[1:-1, 1:-1, CellLabel.FOREIGN] = 0.25
    assert seen.targets() == "A"
    seen.mark("A", 0.1)
    assert seen.read() is NoReading.NO_BOARD


def test_a_wall_in_a_warm_colour_is_a_doubt(seen):
    seen.say([(1, 1)], WALL=1)
    wall = seen.pixels[2 * CELL_PIXELS : 3 * CELL_PIXELS, 2 * CELL_PIXELS : 3 * CELL_PIXELS, :3]
    wall[:] = 20, 180, 60
    assert (seen.read().walls, codes(seen.read())) == (((1, 1),), [])
    wall[:] = 255, 200, 0
    assert codes(seen.read()) == ["cells"]


def test_a_board_that_is_not_square_must_end_more_clearly(monkeypatch):
    for text, doubts in (TEXT, []), (f"{TEXT}/......", ["extent"]):
        seen = Imagined(monkeypatch, text)
        seen.say([(-1, col) for col in range(6)], OUTSIDE=0.85, EMPTY=0.15)
        assert codes(seen.read()) == doubts


def test_a_red_truck_is_no_rival_to_a_red_car(monkeypatch):
    seen = Imagined(monkeypatch, "BB.C.D/...C.D/..EF../AAEF../G..II./G.JJJ.")
    seen.mark("J", 0.99)
    assert (codes(seen.read()), seen.targets()) == ([], "A")
    seen.exit[6, -1] = 0.9
    assert (codes(seen.read()), seen.targets()) == ([], "J")


def test_the_third_row_settles_nothing_if_the_board_may_be_turned(seen):
    seen.mark("B", 0.8)
    assert (codes(seen.read()), seen.targets()) == ([], "A")
    seen.mark("C", 0.8)
    assert codes(seen.read()) == ["target"]
