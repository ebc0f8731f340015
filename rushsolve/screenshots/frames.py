"""Find square frames, and the grids that fill them.

A frame shows a board whose lattice is hard to see: on a grained page, or under a few cars.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rushsolve.reading.grids import Size
from rushsolve.screenshots.colour import Array
from rushsolve.screenshots.lattice import SMALLEST_CELL, Axis, Finder, Grid, Lines, distinct

SIDES = range(5, 10)
LINES_TRIED = 24
FRAMES_TRIED = 16
GRIDS_TRIED = 3
EDGE = 8  # A step in colour that draws a frame.
DRAWN = 0.72  # Of each side, at least. An exit takes up to a fifth.


class Square(NamedTuple):
    """In pixels of the picture that is searched."""

    score: float
    top: int
    left: int
    side: int


def framed_grids(frames: list[Square], finder: Finder, size: Size | None) -> list[Grid]:
    """The likeliest first."""
    fits = []
    for frame, cells in product(frames, SIDES):
        if frame.side >= cells * SMALLEST_CELL and size in (None, (cells, cells)):
            rows = _lines(finder.y, frame.top, frame.side, cells)
            cols = _lines(finder.x, frame.left, frame.side, cells)
            fit = finder.y.fit(rows, cols) + finder.x.fit(cols, rows)
            fits.append((fit * frame.score / frame.side, Grid(rows, cols)))
    return distinct(grid for fit, grid in sorted(fits, reverse=True) if fit > 0)[:GRIDS_TRIED]


def _lines(axis: Axis, start: int, length: int, cells: int) -> Lines:
    return Lines((start + 0.5) * axis.scale, length * axis.scale / cells, cells)


def find_frames(edges: Finder) -> list[Square]:
    upright, level = _drawn(edges.x.marks), _drawn(edges.y.marks)
    # Grain hides the lines that run with it, so each direction gets its turn to lead.
    turned = [Square(score, top, left, side) for score, left, top, side in _squares(level, upright)]
    kept: list[Square] = []
    for new in sorted([*_squares(upright, level), *turned], reverse=True):
        if not any(_is_near(new, old) for old in kept):
            kept.append(new)
            if len(kept) == FRAMES_TRIED:
                break
    return kept


def _is_near(a: Square, b: Square) -> bool:
    return max(abs(a.top - b.top), abs(a.left - b.left), abs(a.side - b.side)) < a.side / 40


def _drawn(marks: Array) -> Array:
    """How much of each line is drawn, up to each point."""
    is_edge = np.pad(marks > EDGE, ((0, 0), (1, 1)))
    is_near = is_edge[:, :-2] | is_edge[:, 1:-1] | is_edge[:, 2:]
    return is_near.cumsum(axis=0, dtype=np.float32)


def _squares(upright: Array, level: Array) -> Iterator[Square]:
    """For each two long level lines, the square between them that is most fully drawn."""
    lines = _longest(level[-1])
    first, second = np.triu_indices(len(lines), 1)
    top, bottom = lines[first, None], lines[second, None]
    left, last = np.arange(len(level)), len(level) - 1
    right = np.minimum(left + bottom - top, last)
    sides = [upright[bottom, at] - upright[top, at] for at in (left, right)]
    sides += [level[right, at] - level[left, at] for at in (top, bottom)]
    shares = np.array(sides) / (bottom - top)
    is_frame = (shares.min(axis=0) > DRAWN) & (right - left > 0.98 * (bottom - top))
    scores = (bottom - top) * shares.mean(axis=0) ** 4 * is_frame
    for at in np.flatnonzero(scores.any(axis=1)):
        begin, end, best = top[at].item(), bottom[at].item(), int(scores[at].argmax())
        yield Square(float(scores[at, best]), begin, best, end - begin)


def _longest(lengths: Array) -> NDArray[np.intp]:
    """Where the longest lines are, in order, and each line once."""
    left = np.convolve(lengths, [1, 2, 3, 2, 1], "same")
    found: list[int] = []
    while len(found) < LINES_TRIED and left.any():
        found.append(at := int(left.argmax()))
        left[max(at - 3, 0) : at + 4] = 0
    return np.array(sorted(found), np.intp)
