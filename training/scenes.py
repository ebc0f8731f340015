"""Whole pictures, each made from a seed: screenshots, scans of cards, and photographs."""

import math
import random
from collections.abc import Sequence
from io import BytesIO
from random import choice, randint, uniform
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from rushsolve.drawing.raster import Painter, PictureLayout
from rushsolve.drawing.themes import theme_named
from rushsolve.families.rushhour.family import RUSH_HOUR
from rushsolve.families.rushhour.rules import RushHourRules, Vehicle
from rushsolve.puzzle import Puzzle
from rushsolve.screenshots.geometry import Points, corners, fit_homography, project, straighten
from training import blocks, cars, grounds, markings, sprites, surroundings
from training.boards import Board
from training.camera import Camera, lit
from training.other_games import DrawGame, other_game
from training.palettes import red
from training.pen import (
    BLACK,
    WHITE,
    Box,
    Colour,
    Pen,
    Point,
    any_colour,
    chance,
    faded,
    hsv,
    offset,
    quiet_colour,
    shade,
    weighted,
    wood_colour,
    word,
)
from training.toy import Sculptor, draw_toy

OVERSAMPLING = 2  # Pillow draws jagged edges, so draw large and scale down.


class Grid(NamedTuple):
    quad: Points  # Its corners in the picture.
    board: Board
    is_rush_hour: bool = True


Drawing = tuple[Image.Image, list[Grid]]


class Scene(NamedTuple):
    jpeg: bytes
    grids: list[Grid]


def make_scene(seed: str) -> Scene:
    random.seed(seed)
    kind = weighted(app=70, other=9, card=4, own=3, toy=11, menu=1, nothing=2)
    is_tricky = chance(0.65)
    pitch = uniform(15, 23) * OVERSAMPLING
    if kind == "toy":
        image, grids = _toy(pitch, is_tricky)
    elif kind == "menu":
        image, grids = _menu(pitch, is_tricky)
    else:
        draw = {"card": _card, "own": _own_picture}.get(kind)
        image, grids = draw(pitch) if draw else _app(pitch, kind, is_tricky)
    stretch = math.exp(uniform(-0.45, 0.45)) if kind != "toy" and chance(0.12) else 1
    image, grids = _scaled(image, grids, stretch)
    is_photograph = kind == "toy" or (bool(grids) and chance(0.5 if kind == "card" else 0.1))
    if is_photograph and kind != "toy":
        image, grids = _on_a_table(image, grids)
    if is_photograph or chance(0.04):
        image = lit(image)
    if chance(0.35 if is_photograph else 0.12):
        image = image.filter(ImageFilter.GaussianBlur(uniform(0.3, 1.1)))
    file = BytesIO()
    quality, subsampling = (randint(45, 90), 2) if chance(0.3) else (96, 0)
    image.save(file, "JPEG", quality=quality, subsampling=subsampling)
    return Scene(file.getvalue(), grids)


def _scaled(image: Image.Image, grids: list[Grid], stretch: float) -> Drawing:
    width, height = image.width // OVERSAMPLING, image.height // OVERSAMPLING
    image = image.reduce(OVERSAMPLING, (0, 0, width * OVERSAMPLING, height * OVERSAMPLING))
    size = round(width * max(stretch, 1)), round(height / min(stretch, 1))
    factors = np.divide(size, (width, height)) / OVERSAMPLING
    grids = [grid._replace(quad=grid.quad * factors) for grid in grids]
    return image.resize(size, Image.Resampling.BILINEAR), grids


def _page(pitch: float, board: Board, margins: Sequence[float], colour: Colour) -> tuple[Pen, Box]:
    """A pen whose origin is the board's corner, and the box of the whole page in cells."""
    left, top, right, bottom = margins
    box = -left, -top, board.cols + right, board.rows + bottom
    size = round((box[2] + left) * pitch), round((box[3] + top) * pitch)
    image = Image.new("RGB", size, colour)
    return Pen(image, (left * pitch, top * pitch), (pitch, 0), (0, pitch)), box


def _grid(pen: Pen, board: Board, is_rush_hour: bool = True) -> Grid:
    quad = np.array([pen.at(*corner) for corner in corners(board.cols, board.rows)])
    return Grid(quad, board, is_rush_hour)


def _margins() -> Sequence[float]:
    kind = weighted(bare=1.2, close=2.5, window=2.5, phone=2, desktop=2.5, cut=0.4)
    if kind == "phone":
        side = uniform(0, 0.8)
        return side, uniform(1, 5), side, uniform(1, 5)
    if kind == "desktop":
        return uniform(0.5, 10), uniform(0.5, 4), uniform(0.5, 10), uniform(0.5, 5)
    low, high = {"bare": (0, 0), "close": (0, 0.7), "window": (0, 2.5), "cut": (-0.5, 0.6)}[kind]
    return [uniform(low, high) for _ in range(4)]


def _app(pitch: float, kind: str, is_tricky: bool) -> Drawing:
    draw_other, size = other_game(is_tricky) if kind == "other" else (None, None)
    board, page = Board(size, False if size else None, is_tricky), quiet_colour()
    margins = [uniform(1, 4)] * 4 if kind == "nothing" else _margins()
    if is_tricky and kind == "app" and chance(0.09):
        return _themed_app(pitch, board)
    pen, box = _page(pitch, board, margins, page)
    if chance(0.2):
        pen.texture(*box, uniform(0.1, 0.6))
    if chance(0.15) or kind == "nothing":
        surroundings.draw_clutter(pen, box, randint(3, 50))
    if max(margins) > 1 and chance(0.75):
        surroundings.draw_interface(pen, box, page)
    if kind == "nothing":
        return pen.image, []
    if chance(0.7):
        gap = uniform(0.2, 1.5)
        page = choice([page, quiet_colour()])
        pen.box(-gap, -gap, board.cols + gap, board.rows + gap, page, uniform(0, 0.3))
    reach = _draw_board(pen, board, page, draw_other)
    surroundings.draw_captions(pen, board, reach, page)
    if is_tricky and chance(0.25):
        surroundings.draw_panels(pen, board, reach, choice([any_colour(), offset(page, 0.3)]))
    board.shows_exit &= margins[2] > 0.04
    if chance(0.06):  # A pointer, or a line that someone drew.
        x, y = uniform(0, board.cols), uniform(0, board.rows)
        pen.polygon([(x, y), (x, y + 0.4), (x + 0.28, y + 0.28)], choice([BLACK, WHITE]))
        if chance(0.4):
            pen.line([(x, y), (x + uniform(-2, 2), y + uniform(-2, 2))], any_colour(), 0.04)
    return pen.image, [_grid(pen, board, draw_other is None)]


def _themed_app(pitch: float, board: Board) -> Drawing:
    """A phone's screen on which the page, the panels and the pieces are all of one material."""
    is_wood, side = chance(0.65), uniform(0.05, 0.6)
    page = wood_colour(uniform(0.45, 0.85)) if is_wood else any_colour()
    pen, box = _page(pitch, board, (side, uniform(1.5, 4), side, uniform(1.5, 3.5)), page)
    pen.texture(*box, uniform(0, 0.3))
    if is_wood:
        floor, reach = shade(page, uniform(-0.6, -0.25)), uniform(0, 0.08)
        pen.box(-reach, -reach, board.cols + reach, board.rows + reach, floor)
        pen.box(board.cols, board.lane, box[2], board.lane + 1, floor)
        grounds.draw_walls(pen, board, floor)
        blocks.draw_blocks(pen, board, floor, is_wood=True)
    else:
        reach = _draw_board(pen, board, page)
    surroundings.draw_panels(pen, board, reach, shade(page, uniform(-0.55, 0.15)))
    for top, bottom in (box[1], box[1] + uniform(0, 0.7)), (box[3] - uniform(0, 0.8), box[3]):
        pen.box(box[0], top, box[2], bottom, choice([BLACK, WHITE, page]))
    return pen.image, [_grid(pen, board)]


def _draw_board(pen: Pen, board: Board, page: Colour, draw_other: DrawGame | None = None) -> float:
    look = weighted(blocks=33, wood=3, tiles=22, cars=17, sprites=22, solid=3)
    floor = page if chance(0.15) else quiet_colour()
    if board.is_tricky and chance(0.12):
        floor = any_colour()
    if look == "wood":
        floor = wood_colour(uniform(0.2, 0.55))
    reach = grounds.draw_frame(pen, board, floor, page)
    if look != "wood" or chance(0.3):
        floor = grounds.draw_floor(pen, board, floor)
    if draw_other:
        draw_other(pen, board, floor)
        return reach
    grounds.draw_exit_sign(pen, board, reach, floor)
    if board.is_tricky and chance(0.38):
        markings.draw_decoys(pen, board, floor)
    grounds.draw_walls(pen, board, floor)
    if look == "cars":
        cars.draw_cars(pen, board, floor, is_card=chance(0.15))
    elif look == "sprites":
        sprites.draw_sprites(pen, board, floor)
    elif look == "tiles":
        blocks.draw_tiles(pen, board, floor)
    elif look == "solid":
        lean = uniform(-0.1, 0.1), uniform(-0.35, 0)
        draw_toy(_flat_sculptor(pen, lean), board, is_print=True, floor=floor)
    else:
        blocks.draw_blocks(pen, board, floor, is_wood=look == "wood")
    if board.is_tricky and chance(0.2):
        markings.draw_overlay(pen, board)
    return reach


def _flat_sculptor(pen: Pen, lean: Point) -> Sculptor:
    def place(x: float, y: float, height: float) -> Point:
        return pen.at(x + lean[0] * height, y + lean[1] * height)

    return Sculptor(pen.draw, place, (3 - lean[0] * 500, 3 - lean[1] * 500), is_print=True)


def _card(pitch: float) -> Drawing:
    board = Board((6, 6), has_walls=chance(0.03))
    side = uniform(0.5, 1.3)
    margins = (side, uniform(1, 3.5), side, uniform(1, 3.5)) if chance(0.8) else _margins()
    pen, box = _page(pitch, board, margins, WHITE if chance(0.6) else quiet_colour())
    pen.box(box[0], uniform(7.2, 8), box[2], box[3], faded(any_colour(), chance(0.5)))
    pen.text(3, -2, word().upper(), 1.4, choice([red(), any_colour()]), "figbo")
    pen.text(uniform(0, 6), 8, str(randint(1, 80)), 1, any_colour(), "figbo")
    colours = draw_toy(_flat_sculptor(pen, (0, uniform(-0.1, 0))), board, is_print=True)
    if chance(0.35):
        blocks.draw_labels(pen, board, colours)
    board.shows_exit &= margins[2] > 0.15
    return pen.image, [_grid(pen, board)]


def _own_picture(pitch: float) -> Drawing:
    """As `rushsolve show --save` draws it."""
    board = Board(choice([None, (randint(5, 8), randint(5, 8))]), has_walls=chance(0.6))
    names = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmn"
    cars = [Vehicle(name, *piece) for name, piece in zip(names, board.pieces, strict=False)]
    walls = [row * board.cols + col for row, col in board.walls]
    rules = RushHourRules(board.rows, board.cols, cars, 0, "right", walls)
    (scene,) = Puzzle(rules, RUSH_HOUR).look.scenes()
    layout = PictureLayout(scene, False, theme_named(choice(["dark", "light", "print"])))
    image, factor = Painter(layout).paint(scene), pitch / layout.cell
    quad = corners(board.cols, board.rows) * layout.cell + (layout.left, layout.top)
    size = round(image.width * factor), round(image.height * factor)
    return image.resize(size, Image.Resampling.BILINEAR), [Grid(quad * factor, board)]


def _menu(pitch: float, is_tricky: bool) -> Drawing:
    """Several boards in one look."""
    rows, cols, page = randint(1, 2), randint(2, 3), quiet_colour()
    across, down = uniform(7.2, 9.5), uniform(7.2, 10)
    if is_tricky:
        across, down = uniform(6.5, 7.5), uniform(6.5, 8)
    boards = [Board((6, 6)) for _ in range(rows * cols)]
    margins = 1, 1, across * (cols - 1) + 1, down * (rows - 1) + 1
    pen, _ = _page(pitch * 0.8, boards[0], margins, page)
    grids, look = [], random.getstate()
    for number, board in enumerate(boards):
        random.setstate(look)
        moved = pen.moved(number % cols * across, number // cols * down)
        _draw_board(moved, board, page)
        board.shows_exit = False
        grids.append(_grid(moved, board))
    return pen.image, grids


def _table(size: tuple[int, int], pitch: float) -> Image.Image:
    colour = choice(
        [
            wood_colour(uniform(0.3, 0.9)),
            hsv(35, uniform(0, 0.3), 0.8),
            quiet_colour(),
            quiet_colour(),
        ]
    )
    pen = Pen(Image.new("RGB", size, colour), (0, 0), (pitch, 0), (0, pitch))
    box = 0, 0, size[0] / pitch, size[1] / pitch
    if chance(0.75):
        pen.texture(*box, uniform(0.1, 0.6))
    surroundings.draw_clutter(pen, box, choice([0, 2, 6, 20]))
    return pen.image


def _toy(pitch: float, is_tricky: bool) -> Drawing:
    board = Board((6, 6), False, is_tricky)
    camera = Camera(board, pitch)
    small = [side // OVERSAMPLING for side in camera.size]
    image = _table(small, pitch / OVERSAMPLING).resize(camera.size, Image.Resampling.NEAREST)
    draw = ImageDraw.Draw(image, "RGBA")
    draw_toy(Sculptor(draw, camera.project, camera.eye, is_print=False), board, is_print=False)
    return image, [Grid(camera.quad(board), board)]


def _on_a_table(image: Image.Image, grids: list[Grid]) -> Drawing:
    """A photograph of a card or a screen."""
    quad, board, _ = grids[0]
    pitch = (quad[1, 0] - quad[0, 0]) / board.cols
    camera = Camera(board, pitch)
    to_photo = fit_homography(quad, camera.quad(board))
    table = _table(camera.size, pitch)
    if chance(0.5):  # A screen's bezel.
        bezel = project(to_photo, corners(*image.size, uniform(0.1, 1) * pitch))
        ImageDraw.Draw(table).polygon(bezel.ravel().tolist(), hsv(0, 0, uniform(0, 0.25)))
    view = project(np.linalg.inv(to_photo), corners(*camera.size))
    seen = straighten(image.convert("RGBX"), view, tuple(camera.size))
    table.paste(seen.convert("RGB"), mask=seen.getchannel(3))
    return table, [grid._replace(quad=project(to_photo, grid.quad)) for grid in grids]
