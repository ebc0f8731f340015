"""Find the vehicles that have the floor's own colour, and show by their outlines alone."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

import numpy as np

from rushsolve.screenshots.cells import FAINT, Cell, Cells, Run
from rushsolve.screenshots.colour import Array, distance, strongest

STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)
INK = 30  # A stroke is this far from the paper's colour at least.
RIPPLE = 45  # Compression leaves fainter lines than this beside any sharp edge.


def outlined_runs(cells: Cells, alike: frozenset[Cell]) -> list[Run]:
    """Among cells of one colour, the runs whose outline lies inside their own cells.

    Vehicles may close in two empty cells, and shade them, but no more than they do the others.
    """
    runs = list(_closed_runs(cells, alike))
    others = alike.difference(*runs)
    if not runs or not others:
        return []
    rims = _rims(cells)
    limits: list[float] = [
        1.5 * median([rim[c] for c in others if cells.line_beside(c, step) > 2 * FAINT] or [0]) + 12
        for step, rim in zip(STEPS, rims, strict=True)
    ]

    def is_drawn(run: Run) -> bool:
        sides = [
            min(float(rim[r, c]) for r, c in run if (r + down, c + across) not in run)
            for (down, across), rim in zip(STEPS, rims, strict=True)
        ]
        top, bottom, left, right = (side > limit for side, limit in zip(sides, limits, strict=True))
        # A grid that is a little off lets a neighbour in on one side, but not on both.
        return max(sides) > RIPPLE and ((top and bottom) or (left and right))

    return list(filter(is_drawn, runs))


def line_drawing(cells: Cells, paper: Array) -> tuple[frozenset[Cell], list[Run]] | None:
    """The blank cells and the vehicles, if all else is outlines with ink in them, or hatching."""
    far = np.sort(distance(cells.middles[1:-1, 1:-1], paper))
    inked = frozenset(cell for cell in cells.all if far[cell][far.shape[-1] * 9 // 10] > INK)
    if not inked or np.median([distance(cells.colour(c), paper) for c in inked]) > INK:
        return None  # These are painted.
    runs = list(_closed_runs(cells, inked))
    if runs and all(is_hatched(cells, cell) for cell in inked.difference(*runs)):
        return frozenset(cells.all) - inked, runs
    return None


def is_hatched(cells: Cells, cell: Cell) -> bool:
    """Whether strokes cross every part of a cell. A letter or an arrow leaves the corners blank."""
    part = cells.side // 4
    inner = slice(part // 2, part // 2 + 3 * part)
    parts = cells.squares[cell[0] + 1, cell[1] + 1, inner, inner].reshape(3, part, 3, part, 3)
    return bool(strongest(parts.std(axis=(1, 3))).min() > INK)


def _closed_runs(cells: Cells, alike: frozenset[Cell]) -> Iterator[Run]:
    """With a line all round them, and none across."""
    for row, col in sorted(alike):
        for down, right, length in (0, 1, 2), (0, 1, 3), (1, 0, 2), (1, 0, 3):
            run = tuple((row + down * at, col + right * at) for at in range(length))
            if alike.issuperset(run):
                across = max(cells.seams[seam] for seam in pairwise(run))
                if all(
                    cells.line_beside((r, c), step) > 2 * across + FAINT
                    for r, c in run
                    for step in STEPS
                    if (r + step[0], c + step[1]) not in run
                ):
                    yield run


def _rims(cells: Cells) -> list[Array]:
    """For each of STEPS, how clear a line runs just inside that side of each cell."""
    side = cells.side
    squares = cells.squares[1:-1, 1:-1]
    ink = distance(squares, cells.colours[1:-1, 1:-1, None, None])
    turned = ink.swapaxes(2, 3)
    return [
        np.median(each[:, :, side // 13 : side // 3, side // 3 : -side // 3].max(axis=2), axis=2)
        for each in (ink, ink[:, :, ::-1], turned, turned[:, :, ::-1])
    ]
