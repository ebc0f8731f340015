"""What partial-order planning does for `auto`: find a solution, shorten it, and prove it."""

from random import Random
from typing import Any

from rushsolve.engine.budget import Budget
from rushsolve.engine.run import Run
from rushsolve.engine.space import FAR
from rushsolve.engine.turns import Prover, Turns, improving, proving
from rushsolve.families.rushhour.lanes import Lanes
from rushsolve.families.rushhour.notation import read_slide
from rushsolve.families.rushhour.partial.plan import MOST_MOVES, Slides
from rushsolve.families.rushhour.partial.search import PartialOrder
from rushsolve.families.rushhour.wide import after_slide, place_in

PROVER_PACE = 40_000  # Plans in a round.
FINDER_PACE = 40_000
PATIENCE = 1000  # Plans to try for one repair.
MOST_REMOVED = 35
MOST_KEPT = MOST_MOVES - 5  # Of a longer solution, only the end is repaired.


def partial_order(run: Run, lanes: Lanes, steps: bool) -> list[Turns]:
    if run.budget.trace is not None:  # A trace shows states, and this search expands none.
        return []
    return [
        improving(run, Finder(run, lanes, steps).turns()),
        proving(run, Prover("partial-order", _begin, PROVER_PACE)),
    ]


def _begin(problem: Any, budget: Budget) -> PartialOrder:
    return PartialOrder(problem.lanes, problem.steps, budget)


class Finder:
    def __init__(self, run: Run, lanes: Lanes, steps: bool) -> None:
        self.run = run
        self.lanes = lanes
        self.steps = steps
        self.search = PartialOrder(lanes, steps, run.budget)
        self.random = Random(0)  # Seeded, so that every run is alike.

    def turns(self) -> Turns:
        yield from self._inch_forward()
        while True:
            yield 0.1 if self.run.solution is None else self._repair(self.run.solution)

    def _inch_forward(self) -> Turns:
        """Take the target to the exit a square at a time. Each is a far smaller puzzle than the
        whole, and since moves can be undone, none spoils the next."""
        lanes = self.lanes
        # Any way will do, and one of few moves is far easier to find than one of few steps.
        search = PartialOrder(lanes, False, self.run.budget) if self.steps else self.search
        state, slides = search.space.start, []
        while (place := place_in(state, lanes.target)) != lanes.exit_place:
            search.restart(state, [(lanes.target, place + (1 if lanes.outward else -1))], FAR)
            while not search.finished:
                yield self._spend(search)
            if search.path is None or search.slides is None:
                return
            state = search.path[-1]
            slides += search.slides
        self._offer(slides)

    def _repair(self, solution: list[str]) -> float:
        """Take some moves out of a solution, and look for a cheaper way to do without them."""
        slides = self._read(solution)
        head, tail = slides[:-MOST_KEPT], slides[-MOST_KEPT:]
        state = self.search.space.start
        for slide in head:
            state = after_slide(state, slide)
        removed = self._related(tail[:-1])
        kept = [slide for index, slide in enumerate(tail) if index not in removed]
        self.search.restart(state, kept, self.run.problem.length(solution[len(head) :]))
        share = self._spend(self.search)
        if self.search.slides is not None:
            self._offer(head + self.search.slides)
        return share

    def _related(self, slides: Slides) -> set[int]:
        """The indexes of some slides that are near a random one, in time or on the board."""
        if not slides:
            return set()
        centre = self.random.randrange(len(slides))
        if self.random.random() < 0.5:
            gaps = [float(abs(index - centre)) for index in range(len(slides))]
        else:
            cells = [self._cell(*slide) for slide in slides]
            row, col = cells[centre]
            gaps = [abs(r - row) + abs(c - col) + 2 * self.random.random() for r, c in cells]
        nearest = sorted(range(len(slides)), key=gaps.__getitem__)
        return set(nearest[: self.random.randint(1, MOST_REMOVED)])

    def _cell(self, v: int, place: int) -> tuple[int, int]:
        _, row, col, _, horizontal = self.lanes.board.vehicles[v]
        return (row, place) if horizontal else (place, col)

    def _spend(self, search: PartialOrder) -> float:
        before = search.expanded
        self.run.spend(search, PATIENCE)
        return (search.expanded - before + PATIENCE / 10) / FINDER_PACE

    def _read(self, solution: list[str]) -> Slides:
        numbers = {vehicle.label: v for v, vehicle in enumerate(self.lanes.board.vehicles)}
        state, slides = self.search.space.start, []
        for label, distance in map(read_slide, solution):
            slides.append((numbers[label], place_in(state, numbers[label]) + distance))
            state = after_slide(state, slides[-1])
        return slides

    def _offer(self, slides: Slides) -> None:
        """Offer the slides up to the first goal, less any that only lead back to a state."""
        path = [self.search.space.start]
        for slide in slides:
            state = after_slide(path[-1], slide)
            if state in path:
                del path[path.index(state) :]
            path.append(state)
            if slide == (self.lanes.target, self.lanes.exit_place):
                break
        self.run.offer(self.search.space.moves_along(path))
