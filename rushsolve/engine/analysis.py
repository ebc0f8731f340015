"""Facts about everything that can be reached from a start."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from rushsolve.engine.auto import auto
from rushsolve.engine.bfs import Flood
from rushsolve.engine.budget import Budget
from rushsolve.engine.census import PathCount, flood_from, goals_among
from rushsolve.engine.outcome import Status
from rushsolve.engine.problem import Problem
from rushsolve.engine.run import Run, limits_noted
from rushsolve.engine.settings import AUTO_SECONDS
from rushsolve.engine.space import Space

SMALL = 200_000  # States.
STRIDE = 10_000  # Expansions between looks at the new layers, where those are small.


@dataclass
class Analysis:
    """Whatever could not be found out is None, and a note says why. The status is `limit` if one
    cut the analysis short, unless the puzzle is proved unsolvable."""

    status: Status = "limit"
    states: int | None = None
    goal_states: int | None = None
    moves: int | None = None
    shortest_solutions: int | None = None
    distances: list[int] | None = None
    hardest: Any = None
    """A plain state that is as far from a goal as any."""
    notes: list[str] = field(default_factory=list)


def analyze_problem(problem: Problem, budget: Budget) -> Analysis:
    analysis = Analysis(notes=budget.notes)
    if obstacle := problem.obstacle():
        analysis.status, analysis.goal_states = "unsolvable", 0
        analysis.shortest_solutions = 0
        analysis.notes.append(obstacle)
    with limits_noted(budget):
        _Survey(problem, budget, analysis).carry_out()
    if not problem.all_moves:
        analysis.states = analysis.shortest_solutions = None
        analysis.notes.append("only moves that matter were tried, so just the goals are counted")
    elif not problem.reversible:
        analysis.notes.append("moves can't be undone, so there are no distances to the goal")
    return analysis


class _Survey:
    """Fills in an analysis as it goes, so that a limit leaves all that was found before it."""

    def __init__(self, problem: Problem, budget: Budget, analysis: Analysis) -> None:
        self.problem, self.budget, self.analysis = problem, budget, analysis
        self.run = Run(problem, budget, "bfs")
        self.space: Space = problem.census_space(budget)
        self.flood = Flood(self.space, budget, [self.space.start])
        self.goals: list[int] = []
        self.looked_at = 0  # Layers.

    def carry_out(self) -> None:
        analysis, flood = self.analysis, self.flood
        try:
            self._spread(SMALL)
            if not (flood.finished or self.goals) and analysis.status == "limit":
                self._solve()
            self._spread(None)
        finally:
            if not flood.finished:
                analysis.notes.append(f"there are at least {flood.stored():,} states")
        analysis.states, analysis.goal_states = flood.stored(), len(self.goals)
        if not self.goals:
            analysis.status, analysis.shortest_solutions = "unsolvable", 0
            return
        if self.problem.reversible:
            self._measure_distances()
        analysis.status = "solved"

    def _spread(self, most_states: int | None) -> None:
        """Let the flood go on, and look through each layer as soon as it is whole."""
        analysis, flood = self.analysis, self.flood
        while not flood.finished and (most_states is None or flood.stored() < most_states):
            self.run.spend(flood, max(flood.layers[-1] - flood.layers[-2], STRIDE))
            for depth in range(self.looked_at, flood.depth + 1):
                found = goals_among(flood, *flood.layers[depth : depth + 2])
                if found and not self.goals:
                    analysis.moves = depth
                    analysis.shortest_solutions = self._count_paths(found, depth)
                self.goals += found
            self.looked_at = flood.depth + 1

    def _solve(self) -> None:
        """The flood may never get to a goal, so a cleverer search has a third of the time."""
        budget = self.budget
        seconds = (budget.seconds or AUTO_SECONDS) / 3
        run = Run(self.problem, Budget(seconds, budget.memory, budget.watcher), "auto")
        with limits_noted(run.budget):
            auto(run)
            budget.notes += run.budget.notes
        if run.settled and run.solution is None:
            self.analysis.status = "unsolvable"
        elif run.settled:
            self.analysis.moves = run.length

    def _count_paths(self, goals: list[int], depth: int) -> int:
        space = self.problem.space(self.budget, reduced=False, scored=False)
        if self.problem.reversible:  # Backward, only states on shortest paths are met.
            count = PathCount(space, self.flood, goals, range(depth - 1, -1, -1))
            ends = [1]
        else:
            count = PathCount(self.space, self.flood, [1], range(1, depth + 1))
            ends = goals
        self.run.spend(count)
        return sum(count.ways[node] for node in ends)

    def _measure_distances(self) -> None:
        backward = flood_from(self.flood, self.goals, self.budget)
        self.run.spend(backward)
        self.analysis.distances = [end - first for first, end in pairwise(backward.layers)]
        self.analysis.hardest = self.space.unpack(backward.store.state(backward.stored()))
