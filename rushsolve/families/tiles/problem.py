"""Sliding tiles as a search problem."""

from types import MappingProxyType

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget
from rushsolve.engine.problem import Plan, Problem
from rushsolve.engine.run import Run
from rushsolve.engine.space import Space
from rushsolve.engine.store import Store
from rushsolve.engine.turns import Turns
from rushsolve.families.tiles.goals import GOALS, can_reach, named_goal
from rushsolve.families.tiles.line_by_line import LineByLine
from rushsolve.families.tiles.pattern_search import PatternSearch
from rushsolve.families.tiles.pattern_space import PatternSpace
from rushsolve.families.tiles.rules import TileRules
from rushsolve.families.tiles.space import TileSpace

CELLS_WITH_TABLES = range(
    10, 17
)  # Boards with fewer cells need no tables, and larger ones don't fit a word.
EASY_ESTIMATE = 28  # Up to this estimate, `auto` tries for longer without the pattern tables.
TRIVIAL_ESTIMATE = 18  # Up to this one, longer still, and `astar` and `idastar` never use them.

HEURISTICS = "manhattan", "depth+misplaced", "depth+manhattan"
SMALL = (*HEURISTICS, "astar", "idastar", "bidirectional", "bfs")
TABLES = ("manhattan", "depth+3*manhattan", "depth+2*manhattan", "depth+1.5*estimate", "idastar")
LARGE = ("estimate", "depth+5*estimate", "depth+3*estimate", "auto")


class TilesProblem(Problem):
    terms = MappingProxyType({"misplaced": True, "manhattan": True})
    estimate_names = ("estimate",)
    reversible = True
    lists_goals = True

    def __init__(self, puzzle: TileRules) -> None:
        self.arguments = (puzzle,)
        self.puzzle = puzzle
        space = TileSpace(puzzle, True)
        self.estimate = space.start_estimate(Store(space.width, Budget()))
        cells = len(puzzle.start)
        self.tabled = cells in CELLS_WITH_TABLES and self.estimate > TRIVIAL_ESTIMATE
        self.default_comparison = (
            LARGE
            if cells > CELLS_WITH_TABLES[-1]
            else TABLES
            if cells in CELLS_WITH_TABLES
            else SMALL
        )
        self.plan = Plan("idastar", "idastar", self._opening_states(), (3,), 200_000)
        if cells in CELLS_WITH_TABLES:
            self.plan = self.plan._replace(begin_prover=_on_tables)
        elif cells > CELLS_WITH_TABLES[-1]:
            # A narrow board has fewer moves to try, so each round of IDA* grows by less.
            growth = min(1.5 + 0.3 * min(puzzle.height, puzzle.width), 3)
            self.plan = self.plan._replace(
                weights=(), pace=100_000, more=self._finders, proof_growth=growth
            )

    def _opening_states(self) -> int:
        """On an easy board, searching without tables is likely to be quicker than building them."""
        if self.estimate > EASY_ESTIMATE:
            return 5000
        if len(self.puzzle.start) in CELLS_WITH_TABLES[:3]:  # Their tables are built in a moment.
            return 20_000
        return 300_000 if self.estimate > TRIVIAL_ESTIMATE else 500_000

    def _finders(self, run: Run) -> list[Turns]:
        # Imported late, as most boards never need it.
        from rushsolve.families.tiles.finders import beam_series

        return beam_series(self.puzzle, run)

    def space(self, budget: Budget, reduced: bool, scored: bool) -> Space:
        return TileSpace(self.puzzle, reduced)

    def strong_space(self, budget: Budget, reduced: bool) -> Space:
        return PatternSpace(self.puzzle, budget) if self.tabled else TileSpace(self.puzzle, reduced)

    def own_algorithm(self, name: str, budget: Budget) -> Algorithm | None:
        return _on_tables(self, budget) if name == "idastar" and self.tabled else None

    def obstacle(self) -> str | None:
        start, goal, width = self.puzzle.start, self.puzzle.goal, self.puzzle.width
        if can_reach(start, goal, width):
            return None
        goals = {name: named_goal(name, start, width) for name in GOALS}
        assumed = next((f"the goal {name}" for name in GOALS if goals[name] == goal), "its goal")
        others = " or ".join(name for name in GOALS if can_reach(start, goals[name], width))
        reachable = f"--goal {others}" if others else "no standard goal"
        return (
            f"no series of slides can swap just two tiles, and {assumed} needs such a swap (its "
            "parity is wrong); check that you have not copied two tiles in the wrong order; as "
            f"written, the start can reach {reachable}"
        )

    def any_solution(self) -> list[str]:
        return LineByLine(self.puzzle).moves


def _on_tables(problem: TilesProblem, budget: Budget) -> Algorithm:
    return PatternSearch(PatternSpace(problem.puzzle, budget), budget)
