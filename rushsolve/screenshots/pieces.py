"""Find the pieces: cover the cells that are not empty with runs of two or three, and walls.

Each seam inside a vehicle costs by how much it looks like a border. The cheapest cover is the
reading, and the second cheapest tells how sure it is.
"""

from collections import defaultdict
from itertools import pairwise
from math import inf

import numpy as np

from rushsolve.screenshots.cells import Cell, Cells, Run, Seam
from rushsolve.screenshots.colour import chroma, distance
from rushsolve.screenshots.floor import Floor

Cover = tuple[float, tuple[Run, ...]]

GREY = 60  # A wall has less colour than this.
GAP_WEIGHT = 2  # Of floor that shows along a seam.
WALL_COST = 0.25
STRAY_COST = 2.5  # Of a lone cell that doesn't look like a wall.
DEAREST_JOIN = 2.5
OUTLINED_JOIN = -0.5  # One outline runs round both cells.
COVERS_KEPT = 16


class Layout:
    """The pieces on a grid, given its floor."""

    def __init__(self, cells: Cells, floor: Floor) -> None:
        self.cells, self.floor = cells, floor
        self.taken = [cell for cell in cells.all if cell not in floor.cells]
        taken = set(self.taken)
        self.gaps = cells.gaps(floor.colours, floor.tolerance) - floor.covered
        self.borders: dict[Seam, float] = {
            seam: cells.border(seam) + GAP_WEIGHT * (seam in self.gaps)
            for seam in cells.seams
            if taken.issuperset(seam)
        }
        self.usual, self.limit = self._joins()
        (self.cost, runs), (second_cost, second) = [*self._covers(), (inf, ())][:2]
        self.vehicles = [run for run in runs if len(run) > 1]
        self.walls = [run[0] for run in runs if len(run) == 1 and not self._is_shade(run[0])]
        self.lead = second_cost - self.cost
        self.disputed = min(set(runs) - set(second), default=((0, 0),))[0]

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
        cost = self.borders.get(seam, inf) - self.limit
        return min(cost, OUTLINED_JOIN) if seam in self.floor.covered else cost


def is_horizontal(run: Run) -> bool:
    return run[0][0] == run[1][0]
