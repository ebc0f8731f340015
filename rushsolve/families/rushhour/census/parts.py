"""A census as a series of small parts, each of which any process can do by itself."""

from itertools import pairwise
from math import comb, gcd, isqrt, prod
from string import ascii_uppercase
from typing import Any, NamedTuple

from rushsolve.engine.budget import Budget
from rushsolve.families.rushhour.census.finder import ClusterPuzzle, PuzzleFinder
from rushsolve.families.rushhour.census.layouts import groups_of
from rushsolve.families.rushhour.family import RUSH_HOUR
from rushsolve.families.rushhour.rules import RushHourRules, Vehicle
from rushsolve.puzzle import Puzzle


class MinimalPuzzle(NamedTuple):
    """A puzzle of a census. It is the hardest of the `states` positions that it can reach."""

    puzzle: Puzzle[Any]
    moves: int
    solution: list[str]
    states: int


class Census(NamedTuple):
    """A part fixes the walls, and the groups of all lines but the last few columns."""

    height: int
    width: int
    walls: int = 0
    shard: int = 1
    shards: int = 1

    def parts(self) -> range:
        """The numbers of the parts that are in this shard. There may be too many for `len`."""
        return range(self.shard - 1, self._all_parts(), self.shards)

    def count_parts(self) -> int:
        return -((self.shard - 1 - self._all_parts()) // self.shards)

    def puzzles(self, part: int, finder: PuzzleFinder, budget: Budget) -> list[MinimalPuzzle]:
        rest, groups = self._shuffled(part), []
        for choices in self._choices():
            rest, group = divmod(rest, choices)
            groups.append(group)
        walls = self._walls(rest)
        cells = sum(1 << 8 * (wall // self.width) + wall % self.width for wall in walls)
        return [self._as_puzzle(found, walls) for found in finder.find(groups, cells, budget)]

    def _choices(self) -> list[int]:
        """How many groups each line that a part fixes can have."""
        free_columns = 5 if self.height * self.width <= 36 else 2  # Large fleets take far longer.
        rows = [len(groups_of(self.width))] * (self.height - 1)
        return rows + [len(groups_of(self.height))] * (self.width - free_columns)

    def _all_parts(self) -> int:
        return prod(self._choices()) * comb(self.height * self.width - 2, self.walls)

    def _shuffled(self, part: int) -> int:
        """Steps of the golden ratio spread evenly, so the first parts are a fair sample of all."""
        count = self._all_parts()
        step = (isqrt(5 * count * count) - count) // 2
        while gcd(step, count) != 1:
            step += 1
        return part * step % count

    def _walls(self, number: int) -> list[int]:
        """The set of walls with this number. The two cells before the exit must stay free."""
        after_exit, walls = ((self.height - 1) // 2 + 1) * self.width, []
        for left in range(self.walls, 0, -1):
            cell = max(at for at in range(self.height * self.width) if comb(at, left) <= number)
            number -= comb(cell, left)
            walls.append(cell if cell < after_exit - 2 else cell + 2)
        return sorted(walls)

    def _as_puzzle(self, found: ClusterPuzzle, walls: list[int]) -> MinimalPuzzle:
        """The target is A. As in Fogleman's database, the rows come next, and then the columns."""
        target_row = (self.height - 1) // 2
        target = sum(horizontal and row < target_row for row, _, _, horizontal in found.vehicles)
        labels = list(ascii_uppercase[1:])
        labels.insert(target, "A")
        vehicles = [Vehicle(labels[at], *spot) for at, spot in enumerate(found.vehicles)]
        rules = RushHourRules(self.height, self.width, sorted(vehicles), 0, "right", walls)
        solution = []
        for before, after in pairwise(found.path):
            left, reached = before & ~after, after & ~before
            label = labels[(before & left - 1).bit_count()]
            solution.append(f"{label}{reached.bit_length() - left.bit_length():+}")
        return MinimalPuzzle(Puzzle(rules, RUSH_HOUR), len(solution), solution, found.states)
