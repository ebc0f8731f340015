"""Find the pieces: cover the cells that are not empty with runs of two or three, and walls.

Each seam inside a vehicle costs by how much it looks like a border. The cheapest cover is the
reading, and the second cheapest tells how sure it is.
"""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from math import inf
from statistics import median

import numpy as np

from rushsolve.screenshots.cells import FAINT, FLANK, Cell, Cells, Run, Seam
from rushsolve.screenshots.colour import chroma, distance
from rushsolve.screenshots.floor import Floor, joins_of
from rushsolve.screenshots.seams import repainting

Cover = tuple[float, tuple[Run, ...]]

GREY = 60  # A wall has less colour than this.
GAP_WEIGHT = 1.3  # Of floor that shows along a seam.
WALL_COST = 0.25
STRAY_COST = 2.5  # Of a lone cell that doesn't look like a wall.
DEAREST_JOIN = 2.5
OUTLINED_JOIN = -0.5  # One outline runs round both cells.
SHAPED = 1.2
WALLS_JOIN = 1.5
COVERS_KEPT = 16


class Layout:
    """The pieces on a grid, given its floor."""

    def __init__(self, cells: Cells, floor: Floor) -> None:
        self.cells, self.floor = cells, floor
        self.taken = [cell for cell in cells.all if cell not in floor.cells]
        taken = set(self.taken)
        partings = {seam: cells.parting(seam) for seam in cells.paints if taken.issuperset(seam)}
        self.gaps = cells.gaps(floor.colours, floor.tolerance) - floor.covered
        if _is_tiled(cells, sorted(partings, key=partings.__getitem__)[: len(taken) * 2 // 5]):
            self.gaps = set()
        self.borders = {
            seam: parting + GAP_WEIGHT * (seam in self.gaps) for seam, parting in partings.items()
        }
        self.usual, self.limit = self._joins()
        covers = self._covers()
        if (limit := self._limit_below_borders(covers[0][1])) > self.limit:
            if limit > self.limit + SHAPED:  # Then shapes say more than a cab's colour.
                for seam in self.borders:
                    self.borders[seam] -= repainting(cells.paints[seam]) / 2
            self.limit = limit
            covers = self._covers()
        (self.cost, runs), (second_cost, second) = [*covers, (inf, ())][:2]
        self.vehicles = [run for run in runs if len(run) > 1]
        self.walls = [run[0] for run in runs if len(run) == 1 and not self._is_shade(run[0])]
        self.lead = second_cost - self.cost
        self.disputed = min(set(runs) - set(second), default=((0, 0),))[0]

    @cached_property
    def clarity(self) -> float:
        """How far the faintest border is from the clearest seam inside a vehicle."""
        joins = joins_of(self.vehicles)
        parted = [value for seam, value in self.borders.items() if seam not in joins]
        return min(parted, default=self.limit) - max(self.borders[seam] for seam in joins)

    def is_grey(self, cell: Cell) -> bool:
        return bool(chroma(self.cells.colour(cell)) < GREY)

    def _is_shade(self, cell: Cell) -> bool:
        """Whether a lone cell is just floor on which a shadow falls."""
        is_near = min(self.cells.contrast(cell, empty) for empty in self.floor.cells) < 16
        far = distance(self.cells.middle(cell), self.cells.colour(cell))
        return is_near and bool(np.quantile(far, 0.9) < 80)

    def _joins(self) -> tuple[float, float]:
        """How a seam inside a vehicle usually looks in this picture, and where borders begin."""
        # At least half as many seams lie inside vehicles as there are cells, and they are faintest.
        faintest = sorted(self.borders.values())[: max(len(self.taken) * 2 // 5, 1)] or [0.0]
        usual = float(np.median(faintest))
        return usual, usual + 0.6 + (faintest[-1] - usual)

    def _limit_below_borders(self, runs: tuple[Run, ...]) -> float:
        """Where pieces end in clear shapes, a mere line is just where a lorry's cab begins."""
        joins = joins_of(runs)
        parted = [
            value - repainting(self.cells.paints[seam])
            for seam, value in self.borders.items()
            if seam not in joins
        ]
        return self.usual + 0.78 * (median(parted or [0]) - self.usual)

    def _covers(self) -> list[Cover]:
        """The two cheapest. Cell by cell, partial covers are grouped by what they cover ahead."""
        bits = {cell: 1 << at for at, cell in enumerate(self.taken)}
        partial: dict[int, list[Cover]] = {0: [(0, ())]}
        for first, bit in bits.items():
            choices = [
                (sum(bits[c] for c in run), cost, run) for cost, run in self._runs_from(first)
            ]
            longer: dict[int, list[Cover]] = defaultdict(list)
            for ahead, covers in partial.items():
                if ahead & bit:
                    longer[ahead ^ bit] += covers
                    continue
                for mask, cost, run in choices:
                    if not mask & ahead:
                        longer[ahead | mask ^ bit] += [
                            (c + cost, (*runs, run)) for c, runs in covers
                        ]
            ranked = sorted((sorted(covers)[:2], ahead) for ahead, covers in longer.items())
            partial = {ahead: covers for covers, ahead in ranked[:COVERS_KEPT]}
        return partial[0]

    def _runs_from(self, first: Cell) -> list[tuple[float, Run]]:
        tint = max(float(chroma(self.cells.colour(first))) - GREY / 3, 0) / GREY
        runs: list[tuple[float, Run]] = [(min(WALL_COST + 3 * tint, STRAY_COST), (first,))]
        row, col = first
        for down, right in (0, 1), (1, 0):
            for length in 2, 3:
                run = tuple((row + down * at, col + right * at) for at in range(length))
                costs = [self._join_cost(seam) for seam in pairwise(run)]
                if max(costs) < DEAREST_JOIN:
                    runs.append((sum(costs), run))
        return runs

    def _join_cost(self, seam: Seam) -> float:
        if seam not in self.borders:
            return inf
        cost = self.borders[seam] - self.limit + self._parts_walls(seam) * WALLS_JOIN
        return min(cost, OUTLINED_JOIN) if seam in self.floor.covered else cost

    def _parts_walls(self, seam: Seam) -> bool:
        """Two like grey cells with a notch between them are no car, whatever a cab looks like."""
        cells = self.cells
        is_cut = seam in self.gaps or cells.notches[seam] > FLANK
        is_clear = is_cut and self.borders[seam] > self.usual + 1.5
        is_pair = cells.changes[seam] < FAINT or max(map(cells.detail, seam)) < FLANK
        return is_clear and is_pair and all(map(self.is_grey, seam))


def _is_tiled(cells: Cells, faintest: list[Seam]) -> bool:
    """Whether each cell is drawn by itself. The floor then shows inside vehicles too."""
    cut = [s for s in faintest if cells.notches[s] > FLANK and cells.crossings[s] < FLANK]
    return 4 * len(cut) > 3 * len(faintest)


def is_horizontal(run: Run) -> bool:
    return run[0][0] == run[1][0]
