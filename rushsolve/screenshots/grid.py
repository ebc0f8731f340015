"""Find the grid: where on a lattice the board begins and ends."""

from collections.abc import Iterator
from itertools import chain, product

import numpy as np

from rushsolve.reading.grids import Size
from rushsolve.screenshots.cells import COARSE, Cells
from rushsolve.screenshots.colour import Array
from rushsolve.screenshots.frames import find_frames, framed_grids
from rushsolve.screenshots.lattice import (
    USUAL_CELLS,
    Finder,
    Grid,
    Lines,
    centred,
    distinct,
    finders,
)
from rushsolve.screenshots.load import Picture

SIDES = range(5, 13)  # Wider than we promise, so that part of a large board is not taken for one.
OVERHANG = 0.25  # How much of a cell the picture's edge may cut off.
GRIDS_TRIED = 8
SAME_GRID = 0.12  # Of a cell.


def find_grids(picture: Picture, size: Size | None) -> Iterator[Grid]:
    """The likeliest first, and each once."""
    edges, gaps = finders(picture)
    tried: list[Grid] = []
    for rough in _rough_grids(picture, edges, gaps, size):
        # Drawn cars may lead the centring astray, so a grid that it moved far is tried both ways.
        for grid in centred(rough, edges, gaps), rough:
            if not any(grid.matches(other, SAME_GRID) for other in tried):
                tried.append(grid)
                yield grid


def _rough_grids(
    picture: Picture, edges: Finder, gaps: Finder, size: Size | None
) -> Iterator[Grid]:
    frames = find_frames(edges)
    framed = framed_grids(frames, edges, size)
    for rows, cols in framed[:1]:
        yield Grid(rows, cols)
        if rows.cells - 2 in SIDES:  # The outermost cells may be a ring of walls.
            yield Grid(rows.part(1, rows.cells - 2), cols.part(1, cols.cells - 2))
    others = chain(
        _on_lattices(picture, edges, size),
        framed[1:],
        framed_grids(frames, gaps, size),
        _on_lattices(picture, gaps, size),
    )
    yield from (grid for grid in others if not (framed and _is_part(grid, framed[0])))


def _is_part(grid: Grid, whole: Grid) -> bool:
    """A corner of a crowded board may look like a board."""
    return all(
        part.cells < lines.cells - 1
        and abs(part.pitch / lines.pitch - 1) < 0.05
        and lines.start - lines.pitch / 2 < part.start < part.end < lines.end + lines.pitch / 2
        for part, lines in zip(grid, whole, strict=True)
    )


def _on_lattices(picture: Picture, finder: Finder, size: Size | None) -> Iterator[Grid]:
    scored = [found for patch in finder.lattices() for found in _extents(picture, patch, size)]
    rough = distinct(grid for _, grid in sorted(scored, reverse=True))
    yield from map(finder.refit, rough[:GRIDS_TRIED])


def _extents(picture: Picture, patch: Grid, size: Size | None) -> list[tuple[float, Grid]]:
    """The best few rectangles of cells round a patch, with their scores."""
    rows, cols = _widened(patch.rows, picture.height), _widened(patch.cols, picture.width)
    if min(rows.cells, cols.cells) < 2:
        return []
    cells = Cells(picture, Grid(rows, cols), COARSE)
    upright = _evidence(cells.upright, cols, picture.width)
    level = _evidence(cells.level.T, rows, picture.height)
    found = []
    for height, width in [size] if size else _sizes():
        if height <= rows.cells and width <= cols.cells:
            scores = _score(upright, height, width) + _score(level, width, height).T
            for at in np.argsort(-scores, axis=None)[: 2 if size or height == width else 1]:
                top, left = divmod(int(at), scores.shape[1])
                grid = Grid(rows.part(top, height), cols.part(left, width))
                found.append((float(scores[top, left]), grid))
    found.sort(reverse=True)
    # What stands round a board has lines too, so the usual shapes get a hearing in any case.
    square = [each for each in found if each[1].rows.cells == each[1].cols.cells]
    usual = [each for each in square if each[1].rows.cells == USUAL_CELLS]
    chosen = list(dict.fromkeys(found[:1] + square[:2] + usual[:1]))
    # Lattices compare by the length of their lines, or a fine one would always win.
    scale = (rows.pitch * cols.pitch) ** 0.5
    return [(scale * _weighted(score, grid), grid) for score, grid in chosen]


def _weighted(score: float, grid: Grid) -> float:
    height, width = grid.rows.cells, grid.cols.cells
    return (score + 10 * (height == width == USUAL_CELLS)) * min(64 / (height * width), 1) ** 2


def _sizes() -> Iterator[Size]:
    return (size for size in product(SIDES, SIDES) if abs(size[0] - size[1]) <= 2)


def _widened(lines: Lines, length: int) -> Lines:
    """With up to five more cells at each end, as far as the picture goes."""
    first = max(int(np.ceil(-lines.start / lines.pitch - OVERHANG)), -5)
    last = min(int((length - lines.start) / lines.pitch + OVERHANG), lines.cells + 5)
    return lines.part(first, last - first)


def _evidence(strengths: Array, lines: Lines, length: int) -> Array:
    """From 0 to 1 for each seam. The picture's own edge may be the board's."""
    evidence = np.clip((strengths - 4) / 16, 0, 1)
    for at, room in (0, lines.start), (-1, length - lines.end):
        if room < lines.pitch / 3:
            evidence[:, at] = np.maximum(evidence[:, at], 0.8)
    return np.asarray(evidence, np.float32)


def _score(evidence: Array, height: int, width: int) -> Array:
    """For each place of a rectangle: lines are expected at its sides, and are common within."""
    down = np.vstack([0 * evidence[0], evidence.cumsum(axis=0)])
    lines = down[height:] - down[:-height]
    across = lines.cumsum(axis=1)
    within = across[:, width - 1 : -1] - across[:, :-width] - 0.3 * height * (width - 1)
    sides = lines[:, :-width] + lines[:, width:] - 0.6 * height * 2
    return np.asarray(within + 2 * sides)
