"""Find evenly spaced lines along which the picture's straight edges lie.

The edges are summed along each axis. A board makes that sum rise and fall once a cell, so the
wave that matches it best gives the size of the cells and where they begin. Drawn cars have few
straight edges; they give themselves away by the calm gaps between them.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from rushsolve.screenshots.colour import Array, distance
from rushsolve.screenshots.load import Picture

SEARCHED_PIXELS = 400_000
SMALLEST_CELL = 11  # Pixels, in the picture that is searched.
USUAL_CELLS = 6
STRETCH = 1.45  # How much wider than high a cell may be, or higher than wide.
FULL_EDGE = 48  # A step in colour that counts as much as any greater one.
NUDGES = np.linspace(-0.2, 0.2, 21)  # In cells.
STRAIGHT = 7  # An edge that is shorter, in pixels, is text or texture.


class Lines(NamedTuple):
    """The lines round a run of cells along one axis, in pixels."""

    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.cells

    def part(self, first: int, cells: int) -> "Lines":
        """It may reach past either end."""
        return Lines(self.start + first * self.pitch, self.pitch, cells)

    def matches(self, other: "Lines", within: float = 0.2) -> bool:
        return max(abs(self.start - other.start), abs(self.end - other.end)) < self.pitch * within


class Grid(NamedTuple):
    rows: Lines
    cols: Lines

    def matches(self, other: "Grid", within: float = 0.2) -> bool:
        return self.rows.matches(other.rows, within) and self.cols.matches(other.cols, within)


Shape = TypeVar("Shape", Lines, Grid)


class Axis:
    """What marks the lines that cross one axis: the upright ones for x."""

    def __init__(self, marks: Array, length: int, sign: int) -> None:
        """`marks` has this axis second. With a `sign` of -1, lines run where marks are few."""
        self.sums, self.length, self.sign = marks.cumsum(axis=0), length, sign
        self.marks, self.scale = marks, length / marks.shape[1]

    def best(self, band: tuple[float, float], low: float, high: float, cells: int) -> Lines:
        """So many cells, with a pitch from `low` to `high`, by the edges in a band."""
        profile = self._profile(*band)
        low = max(low / self.scale, SMALLEST_CELL)
        high = max(min(high / self.scale, len(profile) / 4.8), low * 1.01)
        pitches = np.exp(np.arange(np.log(low), np.log(high), 0.012))[:, None]
        start, pitch = _best_wave(profile, pitches, cells, (0, np.inf), rim=0.5)
        return Lines(start * self.scale, pitch * self.scale, cells)

    def refit(self, lines: Lines, across: Lines) -> Lines:
        start, pitch = lines.start / self.scale, lines.pitch / self.scale
        pitches = pitch * np.linspace(0.94, 1.06, 41)[:, None]
        profile = self._profile(across.start, across.end)
        starts = start - pitch / 3, start + pitch / 3
        start, pitch = _best_wave(profile, pitches, lines.cells, starts, rim=0.25)
        return Lines(start * self.scale, pitch * self.scale, lines.cells)

    def fit(self, lines: Lines, across: Lines) -> float:
        """How well the edges gather at the inner lines."""
        profile = self._profile(across.start, across.end)
        places = ((np.arange(len(profile)) + 0.5) * self.scale - lines.start) / lines.pitch
        inner = (places > 0.5) & (places < lines.cells - 0.5)
        return float(profile[inner] @ np.cos(2 * np.pi * places[inner]))

    def symmetry(self, lines: Lines, across: Lines) -> Array:
        """How well the two sides of the inner lines mirror each other, by NUDGES of either end."""
        profile = self._profile(across.start, across.end)
        first, last = NUDGES[:, None, None, None], NUDGES[:, None, None]
        inner, beside = np.arange(1, lines.cells)[:, None], np.linspace(-0.35, 0.35, 29)
        places = inner + beside + first + (last - first) * inner / lines.cells
        pixels = (lines.start + places * lines.pitch) / self.scale - 0.5
        folded = np.interp(pixels, np.arange(len(profile)), profile).sum(axis=2)
        folded -= folded.mean(axis=2, keepdims=True)
        return np.asarray((folded * folded[..., ::-1]).sum(axis=2), np.float32)

    def _profile(self, begin: float, end: float) -> Array:
        first, last = np.clip([begin / self.scale, end / self.scale], 0, len(self.sums) - 1)
        # The root keeps one long edge from outweighing several short ones.
        profile = np.sqrt(self.sums[int(last)] - self.sums[int(first)])
        return np.asarray(profile if self.sign > 0 else np.median(profile) - profile)


def _best_wave(
    profile: Array, pitches: Array, cells: int, starts: tuple[float, float], rim: float
) -> tuple[float, float]:
    """The start and the pitch of the cosine, so many cells long, that matches best.

    The outermost lines count only `rim` times as much, for a frame may stand off from the cells.
    """
    places = np.arange(len(profile), dtype=np.float32) + 0.5
    angles = places * (2 * np.pi / pitches).astype(np.float32)
    cos, sin = np.cos(angles), np.sin(angles)
    pixels = np.arange(len(profile), dtype=np.int32)
    rows = np.arange(len(pitches), dtype=np.int32)[:, None] * len(profile)
    outer_first, first, last, outer_last = (
        np.clip(pixels + np.rint(pitches * at + 0.25).astype(np.int32), 0, len(profile) - 1) + rows
        for at in (-0.25, 0.5, cells - 0.5, cells + 0.25)
    )
    scores = np.zeros_like(angles)
    for wave in cos, sin:
        sums = (wave * profile).cumsum(axis=1).ravel()
        inner, whole = sums[last] - sums[first], sums[outer_last] - sums[outer_first]
        scores += wave * (inner + rim * (whole - inner))
    scores[:, (places < starts[0]) | (places > max(starts[1], 1))] = -np.inf
    which, start = np.unravel_index(scores.argmax(), scores.shape)
    return float(places[start]), float(pitches[which, 0])


class Finder(NamedTuple):
    x: Axis
    y: Axis

    def lattices(self) -> list[Grid]:
        """Patches of cells that may lie on a board. Narrow bands find a small board."""
        found: list[Grid] = []
        for cols in distinct(self._columns()):
            rows = _across(self.y, cols, STRETCH)
            square = _across(self.y, cols, 1.02)
            found += [Grid(each, _across(self.x, each, 1.02)) for each in distinct([square, rows])]
            if not rows.matches(square):
                found.append(Grid(rows, _across(self.x, rows, STRETCH)))
        return distinct(found)

    def _columns(self) -> Iterator[Lines]:
        whole, widest = (0, self.y.length), min(self.x.length, self.y.length) * STRETCH / 5
        # Narrow cars suggest cells of half the size, so large cells get a search of their own.
        for cells in USUAL_CELLS, USUAL_CELLS - 1:
            yield self.x.best(whole, widest / 2.5, widest, cells)
        yield self.x.best(whole, 0, widest * 0.6, USUAL_CELLS + 2)
        for parts in 1, 2, 4:
            height = self.y.length / parts
            for top in np.arange(2 * parts - 1) * height / 2:
                yield self.x.best((top, top + height), 0, min(widest, height / 2.5), USUAL_CELLS)

    def refit(self, grid: Grid) -> Grid:
        return Grid(self.y.refit(grid.rows, grid.cols), self.x.refit(grid.cols, grid.rows))


def centred(grid: Grid, edges: Finder, gaps: Finder) -> Grid:
    """A wave is drawn aside by a frame or a few long edges, but vehicles stand mid-lane."""
    rows, cols = grid
    return Grid(_centred(rows, cols, edges.y, gaps.y), _centred(cols, rows, edges.x, gaps.x))


def _centred(lines: Lines, across: Lines, edges: Axis, gaps: Axis) -> Lines:
    scores = edges.symmetry(lines, across) + 3 * gaps.symmetry(lines, across)
    start, end = (float(NUDGES[at]) for at in np.unravel_index(scores.argmax(), scores.shape))
    pitch = lines.pitch * (1 + (end - start) / lines.cells)
    return Lines(lines.start + start * lines.pitch, pitch, lines.cells)


def distinct(found: Iterable[Shape]) -> list[Shape]:
    kept: list[Shape] = []
    for each in found:
        if not any(map(each.matches, kept)):
            kept.append(each)
    return kept


def _across(axis: Axis, known: Lines, stretch: float) -> Lines:
    return axis.best(
        (known.start, known.end), known.pitch / stretch, known.pitch * stretch, known.cells
    )


def finders(picture: Picture) -> tuple[Finder, Finder]:
    """One that follows straight edges, and one that follows gaps."""
    width, height = picture.width, picture.height
    scale = max((width * height / SEARCHED_PIXELS) ** 0.5, 1)
    size = max(round(width / scale), 20), max(round(height / scale), 20)
    pixels = picture.cut((0, 0, width, height), size).astype(np.float32)
    upright, level = _edges(pixels), _edges(pixels.swapaxes(0, 1))
    return (
        Finder(Axis(_straight(upright), width, 1), Axis(_straight(level), height, 1)),
        Finder(Axis(level.T, width, -1), Axis(upright.T, height, -1)),
    )


def _edges(pixels: Array) -> Array:
    steps = np.minimum(distance(pixels[:, 2:], pixels[:, :-2]), FULL_EDGE)
    return np.pad(steps, ((0, 0), (1, 1)))


def _straight(edges: Array) -> Array:
    length = len(edges) - STRAIGHT + 1
    straight = np.minimum.reduce([edges[at : at + length] for at in range(STRAIGHT)])
    return np.pad(straight, ((STRAIGHT // 2, STRAIGHT // 2), (0, 0)))
