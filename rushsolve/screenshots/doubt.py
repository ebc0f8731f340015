"""The rules for refusing: when a grid is no board at all, and when its reading is not certain."""

from collections.abc import Iterator

import numpy as np

from rushsolve.reading.grids import Size
from rushsolve.screenshots.decoding import LikelyBoard
from rushsolve.screenshots.finding import USUAL_SIZE, SeenGrid
from rushsolve.screenshots.labelling import Cells
from rushsolve.screenshots.load import Picture
from rushsolve.screenshots.network import CellLabel
from rushsolve.screenshots.reading import Doubt, RowCol

SIDES = range(5, 10)
MIN_VEHICLES = 2
MIN_MEAN_SUPPORT = 0.7  # The mean probability of the labels, below which no guess is offered.
MIN_MARGIN = 2.5  # The logarithm of how much likelier the best board must be than the second.
MIN_SUPPORT = 0.25  # The least probability of any one label.
MAX_WALL_WARMTH = 130  # Red less blue. A warmer wall may be a coin, a star or a scribble.
MAX_EDGE_DOUBT = 0.25  # The probability that the board ends a row sooner or later.
MAX_EDGE_DOUBT_IF_NOT_SQUARE = 0.08  # Such boards are rare, so the reader must be surer.
MAX_CUT = 0.25  # How much of a cell's width may be beyond the picture's edge.
MIN_ROOM = 0.08  # With less room than this beyond a side, in cells, the board may go on there.


def is_board(cells: Cells, layout: LikelyBoard) -> bool:
    if cells.grid.rows not in SIDES or cells.grid.cols not in SIDES:
        return False
    if sum(len(piece) > 1 for piece in layout.pieces) < MIN_VEHICLES:
        return False
    return bool(cells.support(layout.labels()).mean() >= MIN_MEAN_SUPPORT)


def find_doubts(
    picture: Picture, cells: Cells, layouts: list[LikelyBoard], size: Size | None
) -> Iterator[Doubt]:
    """A size that the user has given settles where the board ends, if the grid has that size."""
    shape = cells.grid.rows, cells.grid.cols
    yield from _doubts_on_crop(picture, cells.grid, shape in (USUAL_SIZE, size))
    errors = [max(beyond, 1 - within) for beyond, within in cells.edges()]
    limit = MAX_EDGE_DOUBT if shape[0] == shape[1] else MAX_EDGE_DOUBT_IF_NOT_SQUARE
    if shape != size and max(errors) > limit:
        edge = _edges(cells.grid)[np.argmax(errors)]
        yield Doubt("extent", "it is not clear where the board ends", edge)
    yield from _doubts_on_cells(cells, *layouts)


def _doubts_on_crop(picture: Picture, grid: SeenGrid, has_expected_size: bool) -> Iterator[Doubt]:
    room = _room(picture, grid)

    def cells_with_less_room(limit: float) -> tuple[RowCol, ...]:
        edges = [edge for edge, gap in zip(_edges(grid), room, strict=True) if gap < limit]
        return tuple(sorted(set().union(*edges)))

    if min(room) < -MAX_CUT:
        sentence = "the picture's edge cuts into the board"
        yield Doubt("cut-off", sentence, cells_with_less_room(-MAX_CUT))
    elif not has_expected_size and _may_go_on(room, grid.rows == grid.cols):
        sentence = f"only {grid.rows}x{grid.cols} cells show, and there may be more beyond the edge"
        yield Doubt("cut-off", sentence, cells_with_less_room(MIN_ROOM))


def _doubts_on_cells(cells: Cells, best: LikelyBoard, second: LikelyBoard) -> Iterator[Doubt]:
    unsure = cells.support(best.labels()) < MIN_SUPPORT
    if second.cost - best.cost < MIN_MARGIN:
        unsure |= np.not_equal(best.labels(), second.labels()).reshape(unsure.shape)
    for cell, label in enumerate(best.labels()):
        if label == CellLabel.WALL:
            red, _, blue = cells.colour([place := divmod(cell, cells.grid.cols)])
            unsure[place] |= red - blue > MAX_WALL_WARMTH
    if places := tuple((row, col) for row, col in np.argwhere(unsure).tolist()):
        row, col = places[0]
        where = f"{'at' if len(places) == 1 else 'around'} row {row + 1}, column {col + 1}"
        yield Doubt("cells", f"it is not clear what stands {where}", places)


def _may_go_on(room: list[float], is_square: bool) -> bool:
    """A square board that is cropped close on all sides was most likely cropped on purpose."""
    return min(room) < MIN_ROOM and not (is_square and max(room) < 3 * MIN_ROOM)


def _edges(grid: SeenGrid) -> list[tuple[RowCol, ...]]:
    """The cells along the left, top, right and bottom."""
    _, rows, cols = grid
    left, right = (tuple((row, col) for row in range(rows)) for col in (0, cols - 1))
    top, bottom = (tuple((row, col) for col in range(cols)) for row in (0, rows - 1))
    return [left, top, right, bottom]


def _room(picture: Picture, grid: SeenGrid) -> list[float]:
    """How far the picture reaches beyond the grid's left, top, right and bottom, in cells."""
    room = []
    for edge, outward in zip(_edges(grid), [(-1, 0), (0, -1), (1, 0), (0, 1)], strict=True):
        middles = np.array(edge)[:, ::-1] + 0.5
        inner, outer = (grid.to_picture(middles + np.multiply(outward, step)) for step in (0, 0.5))
        depth = np.minimum(outer, (picture.width, picture.height) - outer).min(axis=1)
        room.append(float((depth / np.linalg.norm(outer - inner, axis=1)).min()) / 2)
    return room
