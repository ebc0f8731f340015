"""Iterative deepening through partial plans: pick a flaw, and try each of its fixes in turn.

Why the result is a shortest solution: every solution fits the root plan, and so one child of it,
and so on (see `flaws.py`). Each fix adds an ordering, lengthens a move or adds one, so that branch
ends in a plan with no flaw. No plan on it is estimated to cost more than the solution. So a round
finds a solution if there is one within its bound, and the bound rises by one only after a round has
failed. A round that fails without cutting off any plan proves that there is no solution.
The search is complete only up to MAX_MOVES: if it must extend a plan of that size, it gives up.
"""

from itertools import accumulate

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget
from rushsolve.engine.space import INFINITE
from rushsolve.engine.store import Store
from rushsolve.families.rushhour.lanes import Lanes, Occupancy
from rushsolve.families.rushhour.partial.flaws import Flaw, FlawFinder
from rushsolve.families.rushhour.partial.landmarks import Landmarks
from rushsolve.families.rushhour.partial.plan import MAX_MOVES, PartialPlan, Slides
from rushsolve.families.rushhour.wide import WideSpace, after_slide


class StackFrame:
    """A plan on the stack, with the flaw whose fixes are its children."""

    def __init__(self, start: Occupancy) -> None:
        self.plan = PartialPlan(start)
        self.flaw = Flaw()
        self.estimate = 0  # A lower bound on the solutions that fit the plan.
        self.expanded_at = 0  # These two are for `FlawStats`.
        self.growth = 0.0


class PartialOrder(Algorithm):
    """Finds the cheapest solution with some given slides: at first, the target's to the exit."""

    def __init__(self, lanes: Lanes, steps: bool, budget: Budget) -> None:
        Algorithm.__init__(self, WideSpace(lanes, steps, False))
        self.steps = steps
        self.budget = budget
        self.has_state_limit = budget.max_states is not None
        self.store = Store(self.space.width, budget)
        self.start = Occupancy(lanes)
        self.flaws = FlawFinder(lanes)
        self.landmarks = Landmarks(self.start, steps)
        self.stack = [StackFrame(self.start)]
        self.restart(self.space.start, [(lanes.target, lanes.exit_place)], INFINITE)
        self.exhaustive = True

    def restart(self, state: int, slides: Slides, ceiling: int) -> None:
        """Starts a new search, from any state, for a plan that has these slides in this order.
        Its result proves nothing about the whole puzzle, so it is not `exhaustive`."""
        self.store.stage(state, 1)
        self.start.load(self.store, 1)
        self.landmarks.find_blockers()
        root = self.stack[0]
        plan = root.plan
        plan.clear()
        last: dict[int, int] = {}
        for vehicle, place in slides:
            if place != plan.place_after(vehicle, last.get(vehicle, 0)):
                last[vehicle] = plan.insert(vehicle, last.get(vehicle, 0), place)
                plan.order(plan.count - 1, plan.count)
        self.slides: Slides | None = None
        self.path, self.finished, self.exhaustive = None, False, False
        self.bound, self.ceiling = plan.cost(self.steps), ceiling
        self.depth = -1
        self.cut_off = False  # Whether this round has met a plan beyond the bound.

    def step(self) -> None:
        if self.bound >= self.ceiling:
            self.bound, self.finished = self.ceiling, True
            return
        if self.depth < 0:
            self.cut_off = False
            self._visit(self.stack[0])
        else:
            self._next_fix(self.stack[self.depth])
        if self.depth < 0 and not self.finished:
            self.bound = self.bound + 1 if self.cut_off else self.ceiling

    def _next_fix(self, frame: StackFrame) -> None:
        if not frame.flaw.fixes:
            self.flaws.stats.learn(frame.flaw.kind, frame.growth, self.expanded - frame.expanded_at)
            self.depth -= 1
            return
        if self.depth + 1 == len(self.stack):
            self.stack.append(StackFrame(self.start))
        child = self.stack[self.depth + 1]
        child.plan.copy(frame.plan)
        frame.flaw.fix(child.plan)
        if self._visit(child):
            # The landmarks are found greedily, so a child may seem cheaper than its parent.
            frame.growth += 16.0 / (1 << min(max(child.estimate - frame.estimate + 4, 0), 20))

    def _visit(self, frame: StackFrame) -> bool:
        """Pushes a plan if it has a flaw and may lead to a solution within the bound."""
        self.expanded += 1
        if self.has_state_limit:
            self.budget.note_expansion(None, 0, None)
        plan = frame.plan
        estimate = plan.cost(self.steps)
        if estimate <= self.bound:
            if not self.flaws.find(plan, frame.flaw):
                self.slides, self.finished = plan.slides(), True
                self.path = list(accumulate(self.slides, after_slide, initial=self.store.state(1)))
                return False
            missing = self._missing_cost(frame, self.bound - estimate + 1)
            if missing < 0:
                return False
            estimate += missing
        if estimate > self.bound:
            self.cut_off = True
            return False
        if plan.count == MAX_MOVES:
            self.finished, self.exhaustive = True, False
            return False
        frame.estimate, frame.expanded_at, frame.growth = estimate, self.expanded, 0
        self.depth += 1
        return True

    def _missing_cost(self, frame: StackFrame, enough: int) -> int:
        """A lower bound on the cost still to come, or -1 at a dead end. A vehicle that needs
        another move counts one, and is left out of the landmarks so that it can't count twice."""
        if not frame.flaw.fixes:
            return -1
        extra = 0 if self.steps else self.flaws.need_move_count  # A move may add no steps.
        if extra >= enough:
            return extra
        self.landmarks.begin(frame.plan)
        for index in range(extra):
            self.landmarks.allow(self.flaws.need_move[index])
        landmarks = self.landmarks.count(frame.plan, enough - extra)
        return -1 if landmarks < 0 else extra + landmarks

    def stored(self) -> int:
        return len(self.stack)
