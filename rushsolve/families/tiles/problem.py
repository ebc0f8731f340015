"""Sliding tiles as a search problem."""

from types import MappingProxyType

from rushsolve.families.parity import is_odd
from rushsolve.families.tiles.by_hand import ByHand
from rushsolve.families.tiles.pattern_space import PatternSpace
from rushsolve.families.tiles.rules import BLANK, Tiles
from rushsolve.families.tiles.space import TileSpace
from rushsolve.search.budget import Budget
from rushsolve.search.problem import Plan, Problem
from rushsolve.search.space import Space
from rushsolve.search.store import Store

TABLED = range(10, 17)  # Numbers of cells: fewer need no tables, and more don't fit a word.
LOOKS_EASY = 28  # Up to this estimate, a search without tables gets a longer try...
IS_EASY = 18  # ...and up to this one, all the time that it needs.

SMALL = (
    "manhattan",
    "depth+misplaced",
    "depth+manhattan",
    "astar",
    "idastar",
    "bidirectional",
    "bfs",
)
TABLES = ("manhattan", "depth+3*manhattan", "depth+2*manhattan", "depth+1.5*estimate", "idastar")
LARGE = ("estimate", "depth+5*estimate", "depth+3*estimate", "auto")


class TilesProblem(Problem):
    terms = MappingProxyType({"misplaced": True, "manhattan": True})
    estimate_names = ("estimate",)
    reversible = True
    lists_goals = True

    def __init__(self, puzzle: Tiles, metric: str) -> None:
        self.puzzle = puzzle
        space = TileSpace(puzzle, True)
        self.estimate = space.start_estimate(Store(space.width, Budget()))
        easy = self.estimate <= LOOKS_EASY
        cells = len(puzzle.start)
        self.contenders = LARGE if cells > TABLED[-1] else TABLES if cells in TABLED else SMALL
        weights, pace = ((10, 5, 3, 2, 1.5), 500) if cells > TABLED[-1] else ((3,), 200_000)
        self.plan = Plan("idastar", "idastar", 300_000 if easy else 5000, weights, pace)

    def space(self, budget: Budget, reduced: bool, scored: bool) -> Space:
        return TileSpace(self.puzzle, reduced)

    def strong_space(self, budget: Budget) -> Space:
        if len(self.puzzle.start) in TABLED and self.estimate > IS_EASY:
            return PatternSpace(self.puzzle, budget)
        return TileSpace(self.puzzle, True)

    def obstacle(self) -> str | None:
        # A move is one swap, and takes the blank to a cell of the other chessboard colour.
        start, goal, width = self.puzzle.start, self.puzzle.goal, self.puzzle.width
        colours = sum(divmod(start.index(BLANK), width)) + sum(divmod(goal.index(BLANK), width))
        if is_odd(start, goal) != colours % 2:
            return "the parity is wrong: with any two tiles swapped it would be solvable"
        return None

    def any_solution(self) -> list[str]:
        return ByHand(self.puzzle).moves
