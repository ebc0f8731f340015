"""Facts about everything that can be reached from a start."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from rushsolve.engine.auto import auto
from rushsolve.engine.bfs import LayeredBFS
from rushsolve.engine.budget import Budget, Progress
from rushsolve.engine.counting import PathCount, count_goals, goals_among, layers_from_goals
from rushsolve.engine.outcome import Facts, HardestState
from rushsolve.engine.plain.analysis import analyze_plain
from rushsolve.engine.plain.problem import PlainProblem, as_plain
from rushsolve.engine.problem import Problem
from rushsolve.engine.run import Run
from rushsolve.engine.watched import watched

QUICK_STATES = 200_000  # If no goal is among this many states, `auto` looks for a solution.
MAX_EXPLAINED = 1_000_000  # States. Explaining unpacks each, which is far slower than the BFS.
CHECK_INTERVAL = 10_000  # Expansions between checks of the new layers, where those are small.


def analyze_problem(problem: Problem, budget: Budget, facts: Facts) -> HardestState | None:
    """Fills in `facts` as it goes, so that a limit or Ctrl-C keeps what was found before."""
    hardest, facts.notes = None, budget.notes
    if obstacle := problem.obstacle():
        facts.status, facts.goal_states, facts.shortest_solutions = "unsolvable", 0, 0
        facts.note("obstacle", obstacle)
    with budget.until_stopped():
        if isinstance(problem, PlainProblem):
            hardest = analyze_plain(problem, budget, facts)
        elif problem.reversible:
            hardest = _PackedAnalysis(problem, budget, facts).run_all()
        else:
            hardest = _PackedAnalysis(problem, budget, facts).run_one_way()
    if not problem.all_moves:
        facts.states = facts.shortest_solutions = None
        facts.note(
            "some-moves",
            "the search tried only the moves needed to reach every goal, so it counted the goals "
            "but not the other states",
        )
    return hardest


class _PackedAnalysis:
    """A BFS from the start, and then one back from the goals. Every move must be reversible."""

    def __init__(self, problem: Problem, budget: Budget, facts: Facts) -> None:
        self.problem, self.budget, self.facts = problem, budget, facts
        self.run = Run(problem, budget, "bfs")
        self.space = problem.counting_space(budget)
        self.bfs = LayeredBFS(watched(self.space, budget), budget, [self.space.start])
        self.goals = 0
        self.layers_checked = 0

    def run_all(self) -> HardestState | None:
        facts, bfs = self.facts, self.bfs
        try:
            self._explore(QUICK_STATES)
            if not (bfs.finished or self.goals) and facts.status == "limit":
                self._solve()
            self._explore(None)
        finally:
            facts.count_states(bfs.stored(), bfs.finished)
        facts.goal_states = self.goals
        self.budget.states_left = None  # What follows only goes over the same states again.
        if not self.goals:
            facts.status, facts.shortest_solutions = "unsolvable", 0
            if bfs.stored() <= MAX_EXPLAINED:
                facts.notes += self.problem.explain(self._plain_states())
            return None
        backward = layers_from_goals(bfs, self.budget)
        self.run.spend(backward)
        facts.status = "solved"
        facts.distances = [end - first for first, end in pairwise(backward.layers)]
        hardest = self.space.unpack(backward.store.state(backward.stored()))
        return hardest, backward.depth, backward.depth

    def run_one_way(self) -> HardestState | None:
        """Moves that can't be undone need the edges, which only the plain analysis keeps."""
        if self.facts.status == "limit":
            self._solve()
        plain = as_plain(self.problem, self.budget)
        hardest = analyze_plain(plain, self.budget, self.facts)
        return hardest and (plain.unpack(hardest[0]), *hardest[1:])

    def _explore(self, max_states: int | None) -> None:
        """Continues the BFS, and counts the goals in each layer as soon as it is complete."""
        bfs = self.bfs
        while not bfs.finished and (max_states is None or bfs.stored() < max_states):
            try:
                self.run.spend(bfs, max(bfs.layers[-1] - bfs.layers[-2], CHECK_INTERVAL))
            finally:
                self._look_for_goals()

    def _look_for_goals(self) -> None:
        facts, bfs = self.facts, self.bfs
        depth, count = count_goals(bfs, self.layers_checked)
        is_first = count and not self.goals
        self.goals, self.layers_checked = self.goals + count, bfs.depth + 1
        if is_first:
            facts.moves = depth
            nearest = goals_among(bfs, *bfs.layers[depth : depth + 2])
            space = self.problem.space(self.budget, reduced=False, scored=False)
            self.run.spend(counter := PathCount(space, bfs, nearest, depth))
            facts.shortest_solutions = counter.paths[1]

    def _solve(self) -> None:
        """The BFS may never reach a goal, so `auto` gets a third of the time to find one."""
        with self.budget.for_solving() as budget:
            auto(run := Run(self.problem, budget, "auto"))
            self.budget.notes += budget.notes
            if run.settled and run.solution is None:
                self.facts.status = "unsolvable"
            elif run.settled:
                self.facts.moves = int(run.length)

    def _plain_states(self) -> Iterator[Any]:
        stored = self.bfs.stored()
        for node in range(1, stored + 1):
            if node % CHECK_INTERVAL == 0:
                self.budget.check(lambda seconds: Progress(seconds, stored))
            yield self.space.unpack(self.bfs.store.state(node))
