"""Iterative deepening through partial plans: pick a flaw, and try each fix in turn."""

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget
from rushsolve.engine.store import Store
from rushsolve.families.rushhour.lanes import Lanes
from rushsolve.families.rushhour.partial.experience import Experience
from rushsolve.families.rushhour.partial.flaws import Flaw, Inspector
from rushsolve.families.rushhour.partial.landmarks import Landmarks
from rushsolve.families.rushhour.partial.plan import MOST_MOVES, PartialPlan, Slides
from rushsolve.families.rushhour.traffic import Traffic
from rushsolve.families.rushhour.wide import WideSpace, after_slide


class Level:
    """A plan on the stack, with the flaw whose fixes are its children."""

    def __init__(self, start: Traffic) -> None:
        self.plan = PartialPlan(start)
        self.flaw = Flaw()
        self.least = 0  # The plan's cost and its landmarks.
        self.began = 0  # These two are for `Experience`.
        self.growth = 0.0


class PartialOrder(Algorithm):
    """Finds the cheapest solution that has some given slides: at first, the target's to the exit.

    It gives up, and is then not `exhaustive`, when a plan has no room for another move.
    """

    def __init__(self, lanes: Lanes, steps: bool, budget: Budget) -> None:
        Algorithm.__init__(self, WideSpace(lanes, steps, False))
        self.steps = steps
        self.budget = budget
        self.counted = budget.max_states is not None
        self.most_moves = MOST_MOVES
        self.far = self.ceiling
        self.store = Store(self.space.width, budget)
        self.start = Traffic(lanes)
        self.experience = Experience(lanes.count)
        self.inspector = Inspector(lanes, self.experience)
        self.landmarks = Landmarks(self.start, steps)
        self.levels = [Level(self.start)]
        self.restart(self.space.start, [(lanes.target, lanes.exit_place)], self.far)
        self.exhaustive = True

    def restart(self, state: int, slides: Slides, ceiling: int) -> None:
        """Search anew, from any state, for a plan that has these slides in this order. What
        that search proves is not of the whole puzzle."""
        self.store.stage(state, 1)
        self.start.load(self.store, 1)
        self.landmarks.survey()
        root = self.levels[0]
        plan = root.plan
        plan.clear()
        last: dict[int, int] = {}
        for v, place in slides:
            if place != plan.place_after(v, last.get(v, 0)):
                last[v] = plan.insert(v, last.get(v, 0), place)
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
            self._visit(self.levels[0])
        else:
            self._next_fix(self.levels[self.depth])
        if self.depth < 0 and not self.finished:
            self.bound = self.bound + 1 if self.cut_off else self.ceiling

    def _next_fix(self, level: Level) -> None:
        if not level.flaw.fixes:
            self.experience.learn(level.flaw.kind, level.growth, self.expanded - level.began)
            self.depth -= 1
            return
        if self.depth + 1 == len(self.levels):
            self.levels.append(Level(self.start))
        child = self.levels[self.depth + 1]
        child.plan.copy(level.plan)
        level.flaw.fix(child.plan)
        if self._visit(child):
            # The landmarks are found greedily, so a child may seem cheaper than its parent.
            level.growth += 16.0 / (1 << min(max(child.least - level.least + 4, 0), 20))

    def _visit(self, level: Level) -> bool:
        """Put a plan on the stack, if it has a flaw and may lead to a solution within the bound."""
        self.expanded += 1
        if self.counted:
            self.budget.note_expansion(None, 0, None)
        plan = level.plan
        least = plan.cost(self.steps)
        if least <= self.bound:
            if not self.inspector.inspect(plan, level.flaw):
                self._finish(plan)
                return False
            lacking = self._lacking(plan, self.bound - least + 1) if level.flaw.fixes else -1
            if lacking < 0:
                return False
            least += lacking
        if least > self.bound:
            self.cut_off = True
            return False
        if plan.count == self.most_moves:
            self.finished, self.exhaustive = True, False
            return False
        level.least, level.began, level.growth = least, self.expanded, 0
        self.depth += 1
        return True

    def _lacking(self, plan: PartialPlan, enough: int) -> int:
        """A lower bound on the cost still to come, or -1 at a dead end."""
        again = 0 if self.steps else self.inspector.again_count  # Another move may be no longer.
        if again >= enough:
            return again
        self.landmarks.begin(plan)
        for index in range(again):
            self.landmarks.allow(self.inspector.again[index])
        landmarks = self.landmarks.count(plan, enough - again)
        return -1 if landmarks < 0 else again + landmarks

    def _finish(self, plan: PartialPlan) -> None:
        self.slides = plan.slides()
        self.path = [self.store.state(1)]
        for slide in self.slides:
            self.path.append(after_slide(self.path[len(self.path) - 1], slide))
        self.finished = True

    def stored(self) -> int:
        return len(self.levels)
