"""Measure the cells of a grid, and the seams between them."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from rushsolve.families.rushhour.rules import Side
from rushsolve.screenshots.colour import Array, distance, strongest
from rushsolve.screenshots.lattice import Grid
from rushsolve.screenshots.load import Picture
from rushsolve.screenshots.seams import bands, border, crossings, flanks, notches, parting, strokes

FINE = 40  # Pixels to a cell, to read a board: a hairline between two blocks must survive.
COARSE = 20  # To find one.
FLANK = 24  # The side of a vehicle is mostly clearer.
FAINT = 7  # A line that is fainter is none.

Cell = tuple[int, int]  # Its row and column.
Seam = tuple[Cell, Cell]
Run = tuple[Cell, ...]  # A vehicle, or with one cell a wall.


class Cells:
    """A grid cut out of the picture, with a margin of one cell all round."""

    def __init__(self, picture: Picture, grid: Grid, side: int = FINE) -> None:
        self.height, self.width, self.side = grid.rows.cells, grid.cols.cells, side
        rows, cols = grid.rows.part(-1, self.height + 2), grid.cols.part(-1, self.width + 2)
        self.aspect = cols.pitch / rows.pitch
        self.pixels = _cut_out(picture, Grid(rows, cols), side)
        self.grid, self._picture_size = grid, (picture.width, picture.height)

    @cached_property
    def squares(self) -> Array:
        """The pixels of each cell, margin included: [row, column, y, x]."""
        shape = self.height + 2, self.side, self.width + 2, self.side, 3
        return self.pixels.reshape(shape).swapaxes(1, 2)

    @cached_property
    def middles(self) -> Array:
        """Spots in the middle of each cell: [row, column, spot]. Each averages out some noise."""
        middle = slice(self.side // 5, -self.side // 5)
        inner = self.squares[:, :, middle, middle]
        spots = np.mean([inner[:, :, y::3, x::3] for y in range(3) for x in range(3)], axis=0)
        return np.asarray(spots.reshape(self.height + 2, self.width + 2, -1, 3))

    @cached_property
    def colours(self) -> Array:
        """Of each cell, margin included. The median overlooks a letter."""
        return np.asarray(np.median(self.middles, axis=2))

    @cached_property
    def upright(self) -> Array:
        """How clear a line is on the left of each cell, and on the right of the last."""
        return strokes(self.pixels, self.side)

    @cached_property
    def level(self) -> Array:
        """The same above each cell, and below the last."""
        return strokes(self.pixels.swapaxes(0, 1), self.side).T

    @cached_property
    def seams(self) -> dict[Seam, float]:
        """How clear the line is between each two neighbours. The margin begins at -1."""
        return _by_seam(self.upright, self.level)

    @cached_property
    def notches(self) -> dict[Seam, float]:
        return self._measured(notches)

    @cached_property
    def crossings(self) -> dict[Seam, float]:
        return self._measured(crossings)

    @cached_property
    def flanks(self) -> dict[Seam, float]:
        return self._measured(flanks)

    def _measured(self, measure: Callable[[Array, int], Array]) -> dict[Seam, float]:
        turned = self.pixels.swapaxes(0, 1)
        return _by_seam(measure(self.pixels, self.side), measure(turned, self.side).T)

    @cached_property
    def changes(self) -> dict[Seam, float]:
        """How far apart in colour each two neighbours are, where they are most alike."""
        return self._compared(lambda a, b: _lower_third(distance(a, b)))

    @cached_property
    def paints(self) -> dict[Seam, float]:
        """The same, wherever in the cells the colours lie: a car's halves differ in all else."""

        def unshared(a: Array, b: Array) -> Array:
            far = distance(a[:, :, ::3, None], b[:, :, None, ::3])
            return np.maximum(_lower_third(far.min(axis=2)), _lower_third(far.min(axis=3)))

        return self._compared(unshared)

    def _compared(self, measure: Callable[[Array, Array], Array]) -> dict[Seam, float]:
        inner = self.middles[1:-1, 1:-1]
        return {
            ((row, col), (row + down, col + right)): float(value)
            for down, right in ((0, 1), (1, 0))
            for (row, col), value in np.ndenumerate(
                measure(inner[down:, right:], inner[: -down or None, : -right or None])
            )
        }

    def gaps(self, floor: Array, tolerance: float) -> set[Seam]:
        """The seams along which the floor shows from end to end."""
        found = set()
        for down, right in (0, 1), (1, 0):
            pixels = bands(self.pixels.swapaxes(0, 1) if down else self.pixels, self.side)[
                :, :, ::3
            ]
            shows = np.any([distance(pixels, colour) < tolerance for colour in floor], axis=0)
            is_gap = shows.all(axis=2).any(axis=2)
            for row, col in np.argwhere(is_gap.T if down else is_gap).tolist():
                found.add(((row - down, col - right), (row, col)))
        # A windscreen may have the floor's colour.
        return {seam for seam in found if self.flanks[seam] < FLANK}

    @cached_property
    def all(self) -> list[Cell]:
        return [(row, col) for row in range(self.height) for col in range(self.width)]

    @cached_property
    def edges(self) -> list[set[Cell]]:
        """The first and last rows and columns."""
        ends = (0, 0), (0, self.height - 1), (1, 0), (1, self.width - 1)
        return [{cell for cell in self.all if cell[axis] == end} for axis, end in ends]

    def middle(self, cell: Cell) -> Array:
        return np.asarray(self.middles[cell[0] + 1, cell[1] + 1])

    def colour(self, cell: Cell) -> Array:
        return np.asarray(self.colours[cell[0] + 1, cell[1] + 1])

    def detail(self, cell: Cell) -> float:
        """How far a good part of a cell is from its main colour."""
        return float(self._details[cell[0] + 1, cell[1] + 1])

    @cached_property
    def _details(self) -> Array:
        far = np.sort(distance(self.middles, self.colours[:, :, None]))
        return far[..., far.shape[-1] * 5 // 6]

    def room(self, side: Side) -> float:
        """From the grid to the picture's edge, in cells."""
        (rows, cols), (width, height) = self.grid, self._picture_size
        lines, length = (cols, width) if side in ("left", "right") else (rows, height)
        return max(lines.start if side in ("left", "top") else length - lines.end, 0) / lines.pitch

    def line_between(self, a: Cell, b: Cell, reach: float = 0.2) -> float:
        """Like `seams`, for any two neighbours, in the margin or just past it too."""
        (row, col), pixels = max(a, b), self.pixels
        if a[0] != b[0]:
            row, col, pixels = col, row, pixels.swapaxes(0, 1)
        top, middle, half = (row + 1) * self.side, (col + 1) * self.side, int(self.side * reach)
        band = pixels[
            top + self.side // 5 : top + self.side * 4 // 5, max(middle - half, 0) : middle + half
        ]
        return float(np.quantile(strongest(np.ptp(band, axis=1)), 0.25))

    def border(self, seam: Seam) -> float:
        return border(self.seams[seam], (self.changes[seam] * self.paints[seam]) ** 0.5)

    def parting(self, seam: Seam) -> float:
        paint = self.paints[seam] if seam in self.paints else self.contrast(*seam)
        crossing = max(self.crossings[seam], self.flanks[seam])
        return parting(self.seams[seam], self.notches[seam], crossing, paint)

    def line_beside(self, cell: Cell, step: tuple[int, int]) -> float:
        other = cell[0] + step[0], cell[1] + step[1]
        return self.seams[min(cell, other), max(cell, other)]

    def contrast(self, a: Cell, b: Cell) -> float:
        return float(np.abs(self.colour(a) - self.colour(b)).max())


def _by_seam(upright: Array, level: Array) -> dict[Seam, float]:
    return {
        ((row - down, col - right), (row, col)): float(value)
        for down, right, values in ((0, 1, upright), (1, 0, level))
        for (row, col), value in np.ndenumerate(values)
    }


def _lower_third(values: Array) -> Array:
    return np.sort(values)[..., values.shape[-1] // 3]


def _cut_out(picture: Picture, grid: Grid, side: int) -> Array:
    """With `side` pixels to a cell. Past the picture's edge, its outermost pixels repeat."""
    pads, box, size = [], [], []
    for lines, length in (grid.cols, picture.width), (grid.rows, picture.height):
        step, total = lines.pitch / side, lines.cells * side
        before = max(int(np.ceil(-lines.start / step)), 0)
        after = max(int(np.ceil((lines.end - length) / step)), 0)
        box.append((max(lines.start + before * step, 0), min(lines.end - after * step, length)))
        size.append(total - before - after)
        pads.append((before, after))
    (left, right), (top, bottom) = box
    part = picture.cut((left, top, right, bottom), (size[0], size[1]))
    return np.pad(part, (pads[1], pads[0], (0, 0)), "edge").astype(np.float32)
