"""Cut a view out of a scene, and say what a network should answer for it.

A scene is used many times. Each view of it is turned, mirrored, shifted and recoloured anew.
"""

import math
from collections.abc import Sequence
from io import BytesIO
from random import choice, gauss, randrange, uniform
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rushsolve.screenshots.geometry import (
    Homography,
    Points,
    corners,
    fit_homography,
    project,
    straighten,
)
from rushsolve.screenshots.network import (
    CELL_PIXELS,
    FINDER_STEP,
    NEAR_MARGIN,
    VIEW_PIXELS,
    Array,
    CellLabel,
    as_input,
    vehicle_labels,
)
from rushsolve.screenshots.reading import RowCol
from training.pen import chance, weighted
from training.scenes import Grid, Scene

Example = tuple[Array, NDArray[Any]]  # A view, and the answers for it.

UNKNOWN = -1  # An answer that the picture doesn't show, and that adds nothing to the loss.


def _centres(side: int) -> Points:
    return np.stack(np.meshgrid(np.arange(side) + 0.5, np.arange(side) + 0.5), axis=-1)


def _shaken(quad: Points, spread: float) -> Points:
    return quad + [[gauss(0, spread), gauss(0, spread)] for _ in quad]


def _turned(quad: Points) -> Points:
    """One of the eight ways to turn and mirror a view."""
    return np.roll(quad, randrange(4), axis=0)[:: choice([1, -1])]


def _view(image: Image.Image, quad: Points, pixels: int) -> tuple[Array, bool]:
    """The network's input, and whether it has kept its colours."""
    view = as_input(straighten(image.convert("RGBX"), quad, (pixels, pixels)))
    is_grey = chance(0.025)
    saturation = 0 if is_grey else uniform(0.7, 1.25)
    colours = np.eye(4, dtype=np.float32)
    colours[:3, :3] = saturation * np.eye(3) + (1 - saturation) * np.array([[0.3], [0.59], [0.11]])
    colours[:3, :3] *= uniform(0.8, 1.25)
    if not is_grey:
        colours[:, :3] += [[gauss(0, 0.04) for _ in range(3)] for _ in range(4)]
    if chance(0.2):  # Swap green and blue. Red stays red.
        colours = colours[:, [0, 2, 1, 3]]
    return (view.reshape(-1, 4) @ colours).reshape(view.shape), not is_grey


def _to_picture(grid: Grid) -> Homography:
    return fit_homography(corners(grid.board.cols, grid.board.rows), grid.quad)


def finder_example(scene: Scene) -> Example:
    """A view of the whole picture, or a closer look at a grid that was roughly found."""
    image = Image.open(BytesIO(scene.jpeg))
    is_near = scene.grids and chance(0.55)
    if is_near:
        grid = choice(scene.grids)
        error = choice([0.015, 0.04, 0.07])
        left, top, right, bottom = (gauss(0, error) - NEAR_MARGIN for _ in range(4))
        box = np.array([(left, top), (1 - right, top), (1 - right, 1 - bottom), (left, 1 - bottom)])
        quad = project(fit_homography(corners(1, 1), grid.quad), _shaken(box, error * 0.6))
    else:
        side = max(image.size) * (uniform(0.6, 1) if chance(0.3) else uniform(1, 1.15))
        angle = gauss(0, 0.05) * chance(0.2)
        turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        centre = [length / 2 + uniform(-0.3, 0.3) * (side - length) for length in image.size]
        quad = (corners(side, side) - side / 2) @ turn + centre
    quad = _turned(quad)
    side = VIEW_PIXELS // FINDER_STEP
    to_picture = fit_homography(corners(side, side), quad)
    answers = np.zeros((side, side, 6), np.float32)  # The last channel says where phases count.
    for each in scene.grids:
        to_board = np.linalg.inv(_to_picture(each)) @ to_picture
        places = project(to_board, _centres(side))
        steps = places[side // 2 + 1, side // 2 + 1] - places[side // 2, side // 2]
        depth = np.minimum(places, (each.board.cols, each.board.rows) - places).min(axis=-1)
        inside = np.clip(depth / (np.hypot(*steps) * 0.7) + 0.5, 0, 1)
        answers[..., 0] = np.maximum(answers[..., 0], inside)
        if is_near and each is grid:
            across = places[side // 2, -1] - places[side // 2, 0]
            angles = (places * np.sign(steps) * math.tau)[
                ..., :: 1 if abs(across[0]) > abs(across[1]) else -1
            ]
            answers[..., 1:5:2], answers[..., 2:5:2] = np.cos(angles), np.sin(angles)
            answers[..., 5] = depth > -0.2
    if not is_near and (factor := round(math.dist(quad[0], quad[1]) / VIEW_PIXELS)) > 1:
        image, quad = image.reduce(factor), quad / factor
    return _view(image, quad, VIEW_PIXELS)[0], answers


def labeller_example(scene: Scene, side: int) -> Example:
    """A view of `side` cells each way. Most fit the board, and some are off by a row or worse."""
    image = Image.open(BytesIO(scene.jpeg))
    if not scene.grids:
        quad = _shaken(corners(*image.size), image.width / 12)
        answers = np.full((side, side, 3), (CellLabel.OUTSIDE, UNKNOWN, 0))
        return _view(image, _turned(quad), side * CELL_PIXELS)[0], answers
    grid = choice(scene.grids)
    board, fit = grid.board, weighted(right=80, shifted=15, wrong=5)
    spare = side - board.cols - 2, side - board.rows - 2
    origin = np.array([-1 - randrange(room + 1) if room > 0 else -1 for room in spare])
    if fit == "shifted":
        origin += choice([(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)])
    window = corners(side, side) + origin
    if fit == "wrong":
        scales = [choice([uniform(0.6, 0.86), uniform(1.16, 1.4)]), choice([1, uniform(0.7, 1.3)])]
        window = np.add(window, (choice([0, 0.5]), 0)) * scales[:: choice([1, -1])]
    window = _turned(window)
    error = choice([0.02, 0.04, 0.08])
    shaken = np.add(_shaken(window, error), (gauss(0, error * 0.7), gauss(0, error * 0.7)))
    to_picture = _to_picture(grid)
    view, has_colour = _view(image, project(to_picture, shaken), side * CELL_PIXELS)

    to_board = fit_homography(corners(side, side), window)
    places = project(to_board, _centres(side))
    inside = ((places > 0) & (places < (board.cols, board.rows))).all(axis=-1)
    answers = np.full((side, side, 3), UNKNOWN)
    answers[..., 0] = np.where(inside, CellLabel.FOREIGN, CellLabel.OUTSIDE)
    if fit == "wrong" or not grid.is_rush_hour:
        return view, answers

    to_view = np.linalg.inv(to_board)

    def seen_at(cells: list[RowCol]) -> list[RowCol]:
        """Where cells of the board are in the view, in reading order. Some may lie beyond it."""
        spots = np.floor(project(to_view, [(col + 0.5, row + 0.5) for row, col in cells]))
        return sorted((int(row), int(col)) for col, row in spots)

    def mark(cells: list[RowCol], channel: int, values: Sequence[int]) -> None:
        for (row, col), value in zip(cells, values, strict=False):
            if 0 <= row < side and 0 <= col < side:
                answers[row, col, channel] = value

    answers[inside, 0] = CellLabel.EMPTY
    for wall in board.walls:
        mark(seen_at([wall]), 0, [CellLabel.WALL])
    for number, piece in enumerate(board.pieces):
        cells = seen_at(piece.cells)
        mark(cells, 0, vehicle_labels(piece.length, cells[0][0] == cells[1][0]))
        if has_colour:
            mark(cells, 1, [number == 0 and board.shows_target] * piece.length)
    answers[~inside, 2] = 0
    mark(seen_at([(board.lane, board.cols)]), 2, [board.shows_exit])
    return view, answers
