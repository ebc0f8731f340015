"""A lower bound on what a partial plan still lacks.

Suppose that a vehicle, once out of a cell, never came back. Even then the plan's moves need others
to go certain ways. The ways at which they are stuck form a landmark: a solution goes at least one.
Count one for it, allow them all, and look for the next, which then shares no way with it.
"""

from rushsolve.engine.buffers import table
from rushsolve.families.rushhour.lanes import MOST_VEHICLES
from rushsolve.families.rushhour.partial.plan import PartialPlan
from rushsolve.families.rushhour.traffic import Traffic

NEVER = 99  # Farther than any vehicle can go.


class Landmarks:
    def __init__(self, start: Traffic, steps: bool) -> None:
        self.start = start
        self.lanes = self.start.lanes
        self.steps = steps
        # By 16 * way + squares gone: who stands in the next cell, and how far that one has to go.
        self.blocker = table(32 * MOST_VEHICLES)
        self.back = table(32 * MOST_VEHICLES)
        self.forth = table(32 * MOST_VEHICLES)
        self.allowed = table(2 * MOST_VEHICLES)  # By way: the squares that are paid for,
        self.reach = table(2 * MOST_VEHICLES)  # and those that are known to be clear.
        self.stuck = table(2 * MOST_VEHICLES)  # A stack of ways that are being tried or failed.
        self.is_stuck = table(2 * MOST_VEHICLES)
        self.stuck_count = 0

    def survey(self) -> None:
        """Call when the start has changed."""
        start, lanes = self.start, self.lanes
        for way in range(2 * lanes.count):
            v, cell = way >> 1, start.front[way]
            for squares in range(start.room[way]):
                cell += start.step[way]
                at, other = 16 * way + squares, start.owner[cell]
                self.blocker[at] = other
                if other < 0:
                    continue
                if lanes.horizontal[other] != lanes.horizontal[v]:
                    offset = lanes.lane[v] - start.place[other]
                else:
                    offset = (cell - start.front[2 * other]) // lanes.stride[v]
                self.back[at], self.forth[at] = lanes.length[other] - offset, offset + 1
                if lanes.horizontal[other] == lanes.horizontal[v]:
                    if way & 1:
                        self.back[at] = NEVER
                    else:
                        self.forth[at] = NEVER

    def begin(self, plan: PartialPlan) -> None:
        """Allow what the plan has paid for."""
        for way in range(2 * self.lanes.count):
            self.allowed[way] = self.reach[way] = 0
        for move in range(1, plan.count + 1):
            distance = plan.distance(move)
            way = 2 * plan.vehicle[move] + (distance > 0)
            self.allowed[way] += abs(distance) if self.steps else NEVER

    def allow(self, v: int) -> None:
        self.allowed[2 * v] = self.allowed[2 * v + 1] = NEVER

    def count(self, plan: PartialPlan, enough: int) -> int:
        """The landmarks, up to `enough`, or -1 if the plan's moves can never be made."""
        found = 0
        for move in range(plan.count, 0, -1):
            v = plan.vehicle[move]
            shift = plan.place[move] - self.start.place[v]
            way, squares = 2 * v + (shift > 0), abs(shift)
            while found < enough and not self._goes(way, squares):
                if not self._pay():
                    return -1
                found += 1
        return found

    def _goes(self, way: int, squares: int) -> bool:
        """Whether a way can be gone so far. If not, what holds it up stays on the stack."""
        if self.reach[way] >= squares:
            return True
        if squares > self.start.room[way] or self.is_stuck[way]:
            return False
        bottom = self.stuck_count
        self.stuck[bottom], self.is_stuck[way] = way, True
        self.stuck_count += 1
        while self.reach[way] < squares:
            if self.reach[way] == self.allowed[way]:
                return False
            at = 16 * way + self.reach[way]
            other, back, forth = 2 * self.blocker[at], self.back[at], self.forth[at]
            if other >= 0 and self.reach[other] < back and self.reach[other + 1] < forth:
                if not self._goes(other, back) and not self._goes(other + 1, forth):
                    return False
                self._unstick(bottom + 1)
            self.reach[way] += 1
        self._unstick(bottom)
        return True

    def _unstick(self, count: int) -> None:
        while self.stuck_count > count:
            self.stuck_count -= 1
            self.is_stuck[self.stuck[self.stuck_count]] = False

    def _pay(self) -> bool:
        """Allow the ways of the landmark that is on the stack. False if it is empty."""
        paid = False
        for index in range(self.stuck_count):
            way = self.stuck[index]
            if self.reach[way] == self.allowed[way]:
                self.allowed[way] += 1 if self.steps else NEVER
                paid = True
        self._unstick(0)
        return paid
