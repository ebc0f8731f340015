"""A lower bound on the cost that a partial plan still lacks, from disjunctive action landmarks.

Relax the puzzle: a cell stays free once its first vehicle has left it. Allow only the directions
that the plan has paid for, and try to take each vehicle to its planned places. If that fails, each
direction tried is either not allowed or waits for others that were tried. The first of them to get
any farther in a real solution must be one that is not allowed. So those form a *landmark*: a set of
which the solution uses at least one, in a move that the plan lacks. Count one move, allow the whole
set, and repeat. The landmarks are disjoint, so no move is counted twice. With `steps`, a direction
is allowed one square at a time.

This is a relative of LM-cut (Helmert and Domshlak, "Landmarks, Critical Paths and Abstractions:
What's the Difference Anyway?", 2009), but finds each landmark by a depth-first search, not a cut.
"""

from rushsolve.engine.buffers import table
from rushsolve.families.rushhour.lanes import MAX_VEHICLES, Occupancy
from rushsolve.families.rushhour.partial.plan import PartialPlan

TOO_FAR = 99  # Farther than any vehicle can go.


class Landmarks:
    def __init__(self, start: Occupancy, steps: bool) -> None:
        self.start = start
        self.lanes = self.start.lanes
        self.steps = steps
        # By 16 * direction + squares gone: the vehicle on the next cell, and how far it must go.
        self.blocker = table(32 * MAX_VEHICLES)
        self.back = table(32 * MAX_VEHICLES)
        self.forth = table(32 * MAX_VEHICLES)
        self.allowed = table(2 * MAX_VEHICLES)  # By direction: the squares that are paid for,
        self.reach = table(2 * MAX_VEHICLES)  # and those that are known to be clear.
        self.stuck = table(2 * MAX_VEHICLES)  # A stack of directions being tried, or failed.
        self.is_stuck = table(2 * MAX_VEHICLES)
        self.stuck_count = 0

    def find_blockers(self) -> None:
        """Tabulates the blockers. Call it whenever the start state has changed."""
        start, lanes = self.start, self.lanes
        for direction in range(2 * lanes.count):
            vehicle, cell = direction >> 1, start.front[direction]
            for squares in range(start.room[direction]):
                cell += start.step[direction]
                at, other = 16 * direction + squares, start.owner[cell]
                self.blocker[at] = other
                if other < 0:
                    continue
                if lanes.horizontal[other] != lanes.horizontal[vehicle]:
                    offset = lanes.lane[vehicle] - start.place[other]
                    self.back[at], self.forth[at] = lanes.length[other] - offset, offset + 1
                else:  # A vehicle in the same lane can only be pushed ahead.
                    offset = (cell - start.front[2 * other]) // lanes.stride[vehicle]
                    self.back[at] = TOO_FAR if direction & 1 else lanes.length[other] - offset
                    self.forth[at] = offset + 1 if direction & 1 else TOO_FAR

    def begin(self, plan: PartialPlan) -> None:
        """Allows only what the plan has paid for."""
        for direction in range(2 * self.lanes.count):
            self.allowed[direction] = self.reach[direction] = 0
        for move in range(1, plan.count + 1):
            distance = plan.distance(move)
            direction = 2 * plan.vehicle[move] + (distance > 0)
            self.allowed[direction] += abs(distance) if self.steps else TOO_FAR

    def allow(self, vehicle: int) -> None:
        self.allowed[2 * vehicle] = self.allowed[2 * vehicle + 1] = TOO_FAR

    def count(self, plan: PartialPlan, enough: int) -> int:
        """Counts the landmarks, up to `enough`. Returns -1 if the plan's moves are impossible."""
        found = 0
        for move in range(plan.count, 0, -1):
            vehicle = plan.vehicle[move]
            shift = plan.place[move] - self.start.place[vehicle]
            direction, squares = 2 * vehicle + (shift > 0), abs(shift)
            while found < enough and not self._can_go(direction, squares):
                if not self._allow_landmark():
                    return -1
                found += 1
        return found

    def _can_go(self, direction: int, squares: int) -> bool:
        """Whether the relaxed puzzle permits a slide. If not, the causes stay on the stack."""
        if self.reach[direction] >= squares:
            return True
        if squares > self.start.room[direction] or self.is_stuck[direction]:
            return False
        bottom = self.stuck_count
        self.stuck[bottom], self.is_stuck[direction] = direction, True
        self.stuck_count += 1
        while self.reach[direction] < squares:
            if self.reach[direction] == self.allowed[direction]:
                return False
            at = 16 * direction + self.reach[direction]
            other, back, forth = 2 * self.blocker[at], self.back[at], self.forth[at]
            if other >= 0 and self.reach[other] < back and self.reach[other + 1] < forth:
                if not self._can_go(other, back) and not self._can_go(other + 1, forth):
                    return False
                self._pop_to(bottom + 1)
            self.reach[direction] += 1
        self._pop_to(bottom)
        return True

    def _pop_to(self, count: int) -> None:
        while self.stuck_count > count:
            self.stuck_count -= 1
            self.is_stuck[self.stuck[self.stuck_count]] = False

    def _allow_landmark(self) -> bool:
        """Allows the directions of the landmark on the stack. Returns False if there are none."""
        paid = False
        for index in range(self.stuck_count):
            direction = self.stuck[index]
            if self.reach[direction] == self.allowed[direction]:
                self.allowed[direction] += 1 if self.steps else TOO_FAR
                paid = True
        self._pop_to(0)
        return paid
