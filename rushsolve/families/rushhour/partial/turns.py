"""The partial-order searches of `auto`: one finds and shortens a solution, and one proves it.

A stage of the first solution that is too hard to plan is left to a novelty search (`novelty.py`).
The shortening is a large neighbourhood search, as in Shaw, "Using Constraint Programming and Local
Search Methods to Solve Vehicle Routing Problems", 1998: remove related moves, and plan them anew.
"""

from collections.abc import Generator
from itertools import accumulate
from random import Random
from typing import Any

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget
from rushsolve.engine.pacing import ROUNDS_PER_TURN
from rushsolve.engine.run import Run
from rushsolve.engine.space import INFINITE
from rushsolve.engine.turns import Turns, finder_turns, prover_turns
from rushsolve.families.rushhour.lanes import Lanes
from rushsolve.families.rushhour.notation import read_slide
from rushsolve.families.rushhour.novelty import NoveltySearch
from rushsolve.families.rushhour.partial.plan import MAX_MOVES, Slides
from rushsolve.families.rushhour.partial.search import PartialOrder
from rushsolve.families.rushhour.wide import after_slide, place_in

PROVER_PACE = 40_000  # Plans in a round.
FINDER_PACE = 40_000
PLANS_PER_TURN = 1000  # Plans to try for one repair.
PLANS_PER_STAGE = 10_000  # Plans to try for one square. A longer stage is given up sooner.
MAX_SQUARES = 6  # The farthest that one stage takes the target.
WALK_MOVES = 30  # The random moves with which a new attempt begins.
MAX_REMOVED = 35
MAX_PART = MAX_MOVES - 5  # The most moves that are planned at once.
LEAD_IN_MOVES = (
    10  # In a long solution, a repair begins this many moves before the first removed one.
)

Path = list[int]  # Packed states.


def partial_order(run: Run, lanes: Lanes, steps: bool) -> list[Turns]:
    if run.budget.trace is not None:  # A trace shows states, and this search expands none.
        return []
    return [
        finder_turns(run, PlanFinder(run, lanes, steps).turns()),
        prover_turns(run, "partial-order", _begin, PROVER_PACE),
    ]


def _begin(problem: Any, budget: Budget) -> PartialOrder:
    return PartialOrder(problem.lanes, problem.steps, budget)


class PlanFinder:
    """Finds a solution and shortens it. When that stalls, it starts again another way, since
    repairs seldom change the broad course of a solution."""

    def __init__(self, run: Run, lanes: Lanes, steps: bool) -> None:
        self.run = run
        self.lanes = lanes
        self.planner = PartialOrder(lanes, steps, run.budget)
        # For a first solution, any will do, and the search is far quicker in moves than in steps.
        self.move_planner = PartialOrder(lanes, False, run.budget) if steps else self.planner
        self.space = self.planner.space
        self.random = Random(0)  # Seeded, so that results are reproducible.
        self.solution: list[str] = []  # The one that is being shortened.
        self.best_seen: list[str] | None = None  # The run's solution after the last offer.

    def turns(self) -> Turns:
        yield from self._find([self.space.start], max_squares=1)
        while True:
            yield from self._shorten()
            yield ROUNDS_PER_TURN  # For the walk.
            yield from self._find(self._random_walk(), MAX_SQUARES)

    def _find(self, path: Path, max_squares: int) -> Turns:
        """Continues a path to a solution, by taking the target forward a few squares at a time.
        Each stage is a far smaller puzzle, and since moves can be undone, none is a dead end."""
        while distance := self._squares_left(path[-1]):
            squares = min(self.random.randint(1, max_squares), distance)
            stage = yield from self._plan_stage(path[-1], squares)
            if stage is None and squares > 1:
                stage = yield from self._plan_stage(path[-1], 1)
            if stage is None:
                stage = yield from self._explore(path[-1])
            path += stage[1:]
        self._offer(path)

    def _plan_stage(self, state: int, squares: int) -> Generator[float, None, Path | None]:
        """A shortest path that takes the target so far forward, if one is found quickly."""
        planner, target = self.move_planner, self.lanes.target
        place = place_in(state, target) + (squares if self.lanes.exit_is_forth else -squares)
        planner.restart(state, [(target, place)], INFINITE)
        stop = planner.expanded + PLANS_PER_STAGE // squares
        while not planner.finished and planner.expanded < stop:
            yield self._take_turn(planner)
        return planner.path

    def _explore(self, state: int) -> Generator[float, None, Path]:
        """A path that takes the target forward or, failing that, to a far state to go on from."""
        search = NoveltySearch(self.lanes, self.run.budget, state)
        while not search.finished:
            yield self._take_turn(search)
        count = search.store.count
        return search.path or search.store.path(self.random.randrange(count // 2, count))

    def _random_walk(self) -> Path:
        rules, moves = self.lanes.board, []
        grid = rules.start
        for _ in range(WALK_MOVES):
            moves.append(self.random.choice(list(rules.moves(grid))))
            grid = rules.apply(grid, moves[-1])
        return list(accumulate(self._slides_of(moves), after_slide, initial=self.space.start))

    def _shorten(self) -> Turns:
        """Repairs the solution until that fails as many times in a row as it has moves."""
        failures = 0
        while failures < len(self.solution):
            best = self.run.solution
            if best and best is not self.best_seen:  # Another search has found a shorter one.
                self.solution = self.best_seen = best
            before = self.solution
            yield from self._repair()
            failures = failures + 1 if self.solution is before else 0

    def _repair(self) -> Turns:
        """Removes some moves from the solution, and looks for a cheaper way to complete the rest.
        A long solution is planned in parts, and must be the cheaper one at the end of each."""
        solution, length = self.solution, self.run.problem.length
        slides = self._slides_of(solution)
        removed = self._related(slides[:-1])
        begin = max(min(min(removed, default=0) - LEAD_IN_MOVES, len(slides) - MAX_PART), 0)
        path = list(accumulate(slides[:begin], after_slide, initial=self.space.start))
        cost = length(solution[:begin])
        for first in range(begin, len(slides), MAX_PART):
            part = enumerate(slides[first : first + MAX_PART], first)
            kept = [slide for index, slide in part if index not in removed]
            self.planner.restart(path[-1], kept, length(solution[: first + MAX_PART]) - cost)
            yield self._take_turn(self.planner)
            if self.planner.path is None:
                return
            path += self.planner.path[1:]
            cost += self.planner.bound
        self._offer(path)

    def _related(self, slides: Slides) -> set[int]:
        """The indexes of some slides that are near a random one, in time or on the board."""
        if not slides:
            return set()
        centre = self.random.randrange(len(slides))
        if self.random.random() < 0.5:
            distances = [float(abs(index - centre)) for index in range(len(slides))]
        else:
            cells = [self._cell(*slide) for slide in slides]
            row, col = cells[centre]
            distances = [abs(r - row) + abs(c - col) + 2 * self.random.random() for r, c in cells]
        nearest = sorted(range(len(slides)), key=distances.__getitem__)
        return set(nearest[: self.random.randint(1, MAX_REMOVED)])

    def _cell(self, vehicle: int, place: int) -> tuple[int, int]:
        _, row, col, _, horizontal = self.lanes.board.vehicles[vehicle]
        return (row, place) if horizontal else (place, col)

    def _take_turn(self, search: Algorithm) -> float:
        before = search.expanded
        self.run.spend(search, PLANS_PER_TURN)
        return (search.expanded - before + PLANS_PER_TURN / 10) / FINDER_PACE

    def _slides_of(self, solution: list[str]) -> Slides:
        numbers = {each.label: number for number, each in enumerate(self.lanes.board.vehicles)}
        state, slides = self.space.start, []
        for label, distance in map(read_slide, solution):
            slides.append((numbers[label], place_in(state, numbers[label]) + distance))
            state = after_slide(state, slides[-1])
        return slides

    def _squares_left(self, state: int) -> int:
        return abs(self.lanes.exit_place - place_in(state, self.lanes.target))

    def _offer(self, path: Path) -> None:
        """Takes a path as the solution, cut off at the first goal and with cycles removed."""
        end = next(index for index, state in enumerate(path) if not self._squares_left(state))
        last_visit = {state: index for index, state in enumerate(path[: end + 1])}
        direct = [path[0]]
        while direct[-1] != path[end]:
            direct.append(path[last_visit[direct[-1]] + 1])
        self.solution = self.space.moves_along(direct)
        self.run.offer(self.solution)
        self.best_seen = self.run.solution
