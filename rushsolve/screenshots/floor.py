"""Which cells may be empty. They look alike, but so may vehicles, so there are several guesses."""

from collections.abc import Iterable
from itertools import combinations, pairwise
from math import dist
from statistics import median
from typing import NamedTuple

import numpy as np

from rushsolve.screenshots.cells import FAINT, FLANK, Cell, Cells, Run, Seam
from rushsolve.screenshots.colour import TINT, Array, chroma, distance
from rushsolve.screenshots.outlines import INK, RIPPLE, line_drawing, outlined_runs

FLOORS_TRIED = 4
ALIKE = 9  # Colours that are nearer differ by noise alone.
MOST_SHADING = 30  # How far the floor's colour may drift across the board.
SHADED_STEP = 10  # How far it may drift between cells that lie near each other.
SHADED_REACH = 3  # In cells.
CLEAR_STEP = 1.5  # The nearest vehicle is this many times as far from it as the farthest floor.


class Floor(NamedTuple):
    cells: frozenset[Cell]
    colours: Array  # One, or the two of a chequered floor.
    tolerance: float
    covered: frozenset[Seam] = frozenset()  # Inside vehicles that have its colour.

    def lines(self, cells: Cells) -> dict[Seam, float]:
        """Between empty cells there is a line everywhere or nowhere."""
        return {seam: line for seam, line in cells.seams.items() if self.cells.issuperset(seam)}

    def usual_line(self, cells: Cells) -> float:
        # Where outlines are all that shows, most lines may belong to vehicles that were missed.
        lines = list(self.lines(cells).values()) or [0]
        return min(lines) if self.covered else median(lines)

    def clearest_line(self, cells: Cells) -> float:
        return 2.5 * self.usual_line(cells) + 18

    def has_drawn_cars(self, cells: Cells) -> bool:
        """Among them, lines and tints on a blank floor are paint, and no vehicles."""
        empty = [cells.detail(cell) for cell in self.cells]
        taken = [cells.detail(cell) for cell in cells.all if cell not in self.cells]
        return median(taken or [0]) > 2 * (median(empty or [0]) + FLANK)

    def may_be_lined(self, cells: Cells) -> bool:
        """With parking bays. But beside an empty row at the rim, a line may be the frame."""
        is_blank = self.cells <= self.blank(cells)
        is_inside = not any(map(self.cells.issuperset, cells.edges))
        return is_blank and is_inside and self.has_drawn_cars(cells)

    def blank(self, cells: Cells) -> set[Cell]:
        """The cells, empty or not, that have no more in them than the floor's own grain."""
        grain = min(map(cells.detail, self.cells), default=0)
        return {cell for cell in cells.all if cells.detail(cell) < 2 * grain + FAINT - 1}

    def shows_in(self, pixels: Array) -> bool:
        return bool(_unlikeness(pixels, self.colours).min() < self.tolerance)


def possible_floors(cells: Cells) -> list[Floor]:
    middles = cells.middles[1:-1, 1:-1].reshape(len(cells.all), -1, 3)
    seeds = _plain_colours(middles, cells.colours[1:-1, 1:-1].reshape(-1, 3))
    found = []
    for seed in seeds:
        far = _unlikeness(middles, seed[None])[0]
        for near, next_ in pairwise([*np.sort(far).tolist(), 255]):
            if next_ > ALIKE and next_ + 5 > (near + 5) * CLEAR_STEP:
                empty = frozenset(cells.all[at] for at in np.flatnonzero(far <= near))
                tolerance = min((near + next_) / 2, near + 20)
                found.append(Floor(empty, seed[None], tolerance))
            if next_ > min(MOST_SHADING, near + 2 * ALIKE):  # Shading is gradual.
                break
    floors = _distinct([_with_shaded(cells, floor) for floor in _distinct(found)])
    floors = [_without_outlined(cells, floor) for floor in floors + _chequered(floors)]
    floors = _distinct([_without_flanked(cells, _with_lane(cells, floor)) for floor in floors])
    paper = np.median(cells.colours[1:-1, 1:-1], axis=(0, 1))
    if drawing := line_drawing(cells, paper):
        blank, runs = drawing
        floors.append(Floor(blank, paper[None], INK, joins_of(runs)))
    floors = [floor for floor in floors if len(floor.cells) > 1 and _is_even(cells, floor)]
    return sorted(floors, key=_unlikeliness)[:FLOORS_TRIED]


def _distinct(floors: list[Floor]) -> list[Floor]:
    return list({floor.cells: floor for floor in reversed(floors)}.values())


def _with_shaded(cells: Cells, floor: Floor) -> Floor:
    """A floor may darken from cell to cell, until its far end is nothing like the near one."""
    empty, colours = sorted(floor.cells), list(floor.colours)
    others = [cell for cell in cells.all if cell not in floor.cells and cells.detail(cell) < FLANK]
    for cell in empty:  # It grows meanwhile.
        for other in others[:]:
            if dist(cell, other) <= SHADED_REACH and cells.contrast(cell, other) <= SHADED_STEP:
                others.remove(other)
                empty.append(other)
                if all(distance(cells.colour(other), known) > ALIKE for known in colours):
                    colours.append(cells.colour(other))
    return Floor(frozenset(empty), np.array(colours), floor.tolerance)


def _with_lane(cells: Cells, floor: Floor) -> Floor:
    """The way to the exit may be tinted."""
    if not floor.cells or not floor.has_drawn_cars(cells):
        return floor
    tinted = [
        cell
        for cell in floor.blank(cells) - floor.cells
        if distance(floor.colours, cells.colour(cell)).min() < TINT
    ]
    rows, cols = {row for row, _ in tinted}, {col for _, col in tinted}
    is_lane = len(tinted) > 1 and 1 in (len(rows), len(cols))
    return floor._replace(cells=floor.cells.union(tinted)) if is_lane else floor


def _without_flanked(cells: Cells, floor: Floor) -> Floor:
    """A roof may have the floor's colour, but the vehicle's sides run on into the next cell."""
    within = floor.lines(cells)
    flank = _above_grain([cells.flanks[seam] for seam in within])
    crossing = _above_grain([cells.crossings[seam] for seam in within]) + FLANK / 2
    detail = _above_grain([cells.detail(cell) for cell in floor.cells]) + FAINT
    taken: set[Cell] = set()
    for seam in cells.paints:
        drawn = [cell for cell in seam if cells.detail(cell) > detail]
        is_suspect = drawn and (seam in within or cells.seams[seam] < 2 * FAINT)
        limit = flank + FAINT if is_suspect else max(flank + FLANK, RIPPLE)
        is_crossed = len(drawn) == 2 and seam in within and cells.crossings[seam] > crossing - FAINT
        if cells.flanks[seam] > limit or is_crossed:
            taken.update(seam)
        elif seam not in within and cells.crossings[seam] > crossing:
            taken.update(drawn)  # A bumper may reach into a cell that is blank.
    return floor._replace(cells=floor.cells - taken)


def _above_grain(measures: list[float]) -> float:
    return 2 * (sorted(measures)[len(measures) // 4] if len(measures) > 2 else 5)


def _without_outlined(cells: Cells, floor: Floor) -> Floor:
    runs = outlined_runs(cells, floor.cells)
    return floor._replace(cells=floor.cells.difference(*runs), covered=joins_of(runs))


def joins_of(runs: Iterable[Run]) -> frozenset[Seam]:
    return frozenset(seam for run in runs for seam in pairwise(run))


def _unlikeliness(floor: Floor) -> float:
    """The floor is mostly larger and duller than the vehicles of one colour."""
    return float(chroma(floor.colours).max()) / 16 - len(floor.cells)


def _is_even(cells: Cells, floor: Floor) -> bool:
    """A line or two may be a blemish. More are the outlines of vehicles."""
    if floor.may_be_lined(cells):
        return True
    limit, lines = floor.clearest_line(cells), floor.lines(cells).values()
    if sum(line < FAINT for line in lines) > len(lines) / 4:
        limit = min(limit, RIPPLE)  # Among vehicles of one colour, most seams may be outlines.
    return sum(line > limit for line in lines) <= 2


def _plain_colours(middles: Array, colours: Array) -> list[Array]:
    """Of cells that have little in them, each once."""
    busy = np.median(distance(middles, colours[:, None]), axis=1)
    seeds: list[Array] = []
    for at in np.argsort(busy, kind="stable"):
        if busy[at] < 20 and all(distance(colours[at], seed) > ALIKE for seed in seeds):
            seeds.append(colours[at])
    return seeds


def _unlikeness(pixels: Array, colours: Array) -> Array:
    """For each colour, how far most of a cell's pixels are from it at most."""
    far = np.sort([distance(pixels, colour) for colour in colours])
    return np.asarray(far[..., far.shape[-1] * 2 // 3])


def _chequered(floors: list[Floor]) -> list[Floor]:
    def squares(floor: Floor) -> set[int]:
        return {(row + col) % 2 for row, col in floor.cells}

    halves = [floor for floor in floors if len(floor.cells) > 1 and len(squares(floor)) == 1]
    return [
        Floor(a.cells | b.cells, np.vstack([a.colours, b.colours]), min(a.tolerance, b.tolerance))
        for a, b in combinations(halves, 2)
        if squares(a) != squares(b) and distance(a.colours, b.colours)[0] < 90
    ]
