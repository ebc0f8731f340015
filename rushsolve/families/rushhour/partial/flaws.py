"""Finds the flaws of a partial plan and fixes them. A plan with no flaw is a solution.

Why the fixes are complete: take a flaw, and any solution that fits the plan. In that solution the
move comes after the stay, before it, or during it. If during, then either the other vehicle is
out of the cell when the mover enters it, or the mover entered it before the stay began. In both
cases that is done by a planned move that goes farther than planned, or by a move that the plan
lacks. Each case has a fix, which is omitted only if the board or the plan rules it out. So the
solution still fits one of the plan's children, whichever flaw is chosen.
"""

from array import array

from rushsolve.engine import bitwise
from rushsolve.engine.buffers import table
from rushsolve.families.rushhour.lanes import MAX_VEHICLES, Lanes
from rushsolve.families.rushhour.partial.plan import MAX_MOVES, PartialPlan

# The fixes, as bits, in the order in which they are tried. The move comes outside the stay:
AFTER_STAY = 1  # after it,
BEFORE_STAY = 2  # or before it.
# Or it comes during the stay, and then:
GO_FARTHER = 4  # the arrival goes on until the cell is clear,
PASS_SOONER = 8  # the mover's previous move has entered the cell before the stay,
YIELD_BACK = 16  # a new move clears the cell one way
YIELD_FORTH = 32  # or the other,
SPLIT = 64  # or a new move of the mover has entered the cell before the stay.
FREE = AFTER_STAY | BEFORE_STAY | GO_FARTHER | PASS_SOONER  # These add no move.

NOWHERE = 99  # A place far off the board.
DECAY = 0.97  # The share of its weight that an observation keeps when the next one comes.
QUICK_FAILURE = 4  # A subtree of at most this many plans has failed quickly.


class Flaw:
    """On its way to `place`, `move` hits vehicle `other` in the stay that begins with `arrival`.
    At the places `back` and `forth`, that vehicle would be out of the way."""

    def __init__(self) -> None:
        self.move = self.place = self.other = self.arrival = self.back = self.forth = 0
        self.fixes = 0  # The possible fixes that have not been tried yet.
        self.kind = 0  # Its index in `FlawStats`.

    def fix(self, plan: PartialPlan) -> None:
        """Applies the next untried fix to `plan`."""
        fix = self.fixes & -self.fixes
        self.fixes ^= fix
        move, arrival = self.move, self.arrival
        departure, previous = plan.departure(self.other, arrival), plan.previous[move]
        if fix == AFTER_STAY:
            plan.order(departure, move)
            return
        if fix == BEFORE_STAY:
            plan.order(move, arrival)
            return
        plan.order(arrival, move)
        plan.order(move, departure)
        if fix == GO_FARTHER:
            plan.place[arrival] = self.forth if plan.distance(arrival) > 0 else self.back
        elif fix == PASS_SOONER:
            plan.place[previous] = self.place
            plan.order(previous, arrival)
        elif fix == SPLIT:
            plan.order(plan.insert(plan.vehicle[move], previous, self.place), arrival)
        else:
            place = self.back if fix == YIELD_BACK else self.forth
            plan.order(plan.insert(self.other, arrival, place), move)


class FlawStats:
    """Learns which flaws to fix first. That affects the speed, but never the solution's length.
    Flaws between the same two vehicles are of one *kind*, and tend to have similar subtrees."""

    def __init__(self, kinds: int) -> None:
        self.growth = array("d", [0]) * kinds
        self.observed = array("d", [0]) * kinds
        self.failures = array("d", [0]) * kinds

    def size(self, kind: int, branches: int) -> float:
        """A score for the expected size of a flaw's subtree."""
        growth = branches * (self.growth[kind] + 0.5) / (self.observed[kind] + 1)
        return growth * growth / (self.failures[kind] + 1)

    def learn(self, kind: int, growth: float, plans: int) -> None:
        """`growth` counts the children within the bound, halved for each move that they added."""
        self.growth[kind] = DECAY * self.growth[kind] + growth
        self.observed[kind] = DECAY * self.observed[kind] + 1
        self.failures[kind] += plans <= QUICK_FAILURE


class FlawFinder:
    """Finds a plan's flaws, and picks the one that promises the smallest search."""

    def __init__(self, lanes: Lanes) -> None:
        self.lanes = lanes
        self.stats = FlawStats(2 * lanes.count * lanes.count)
        # For each cell, a linked list of the moves that end on it. A link is 16 * move + index.
        self.first_link = table(256)
        self.next_link = table(16 * (MAX_MOVES + 1))
        self.need_move = table(MAX_VEHICLES)  # Vehicles that have a move and need another.
        self.need_move_count = 0
        self.chosen, self.best_size = Flaw(), 0.0  # The best flaw so far, and its score.

    def find(self, plan: PartialPlan, chosen: Flaw) -> bool:
        """Returns whether the plan has a flaw, and stores the one to branch on in `chosen`."""
        lanes = self.lanes
        for move in range(1, plan.count + 1):
            mover = plan.vehicle[move]
            for index in range(lanes.length[mover]):
                cell = lanes.base[mover] + (plan.place[move] + index) * lanes.stride[mover]
                link = 16 * move + index
                self.next_link[link], self.first_link[cell] = self.first_link[cell], link
        self.need_move_count, self.chosen, chosen.move = 0, chosen, 0
        for move in range(1, plan.count + 1):
            self._check_move(plan, move)
        for move in range(1, plan.count + 1):
            mover = plan.vehicle[move]
            for index in range(lanes.length[mover]):
                cell = lanes.base[mover] + (plan.place[move] + index) * lanes.stride[mover]
                self.first_link[cell] = 0
        return chosen.move != 0

    def _check_move(self, plan: PartialPlan, move: int) -> None:
        """Looks for flaws in each cell that a move enters."""
        mover, distance = plan.vehicle[move], plan.distance(move)
        sign, front = (1, self.lanes.length[mover] - 1) if distance > 0 else (-1, 0)
        place, earlier = plan.place[move] - distance, plan.earlier[move]
        while place != plan.place[move]:
            place += sign
            cell = self.lanes.base[mover] + (place + front) * self.lanes.stride[mover]
            other = plan.start.owner[cell]
            if other >= 0 and other != mover and not earlier >> plan.first[other] & 1:
                self._rate_flaw(plan, move, sign, place, other, 0)
            link = self.first_link[cell]
            while link:
                arrival, link = link >> 4, self.next_link[link]
                is_ordered = plan.earlier[arrival] >> move | earlier >> plan.following[arrival]
                if plan.vehicle[arrival] != mover and not is_ordered & 1:
                    self._rate_flaw(plan, move, sign, place, plan.vehicle[arrival], arrival)

    def _rate_flaw(
        self, plan: PartialPlan, move: int, sign: int, place: int, other: int, arrival: int
    ) -> None:
        """Works out a flaw's fixes, and chooses the flaw if it is the most promising so far."""
        mover = plan.vehicle[move]
        if self.lanes.horizontal[other] != self.lanes.horizontal[mover]:
            back = self.lanes.lane[mover] - self.lanes.length[other]
            forth = self.lanes.lane[mover] + 1
        else:
            is_forth = self.lanes.start[other] > self.lanes.start[mover]
            if is_forth == (sign > 0):
                place = plan.place[move]  # A vehicle ahead has to make room for the whole move.
            back = -NOWHERE if is_forth else place - self.lanes.length[other]
            forth = place + self.lanes.length[mover] if is_forth else NOWHERE
        fixes = self._fixes_by_other(plan, move, other, arrival, back, forth)
        if arrival and place != plan.place[move]:
            previous = plan.previous[move]
            if not plan.precedes(arrival, previous):
                fixes |= SPLIT
                if previous and plan.distance(previous) * sign > 0:
                    fixes |= PASS_SOONER
        if plan.first[other] and not fixes & (FREE | SPLIT):
            self._must_move_again(other)

        kind = 2 * (mover * self.lanes.count + other) + (arrival != 0)
        if fixes & (fixes - 1):
            size = self.stats.size(
                kind, bitwise.count_bits(fixes) + bitwise.count_bits(fixes & FREE)
            )
        else:
            size = -1 if fixes else -2  # A dead end comes first, and then a forced fix.
        if not self.chosen.move or size < self.best_size:
            self.best_size, chosen = size, self.chosen
            chosen.move, chosen.place, chosen.other, chosen.arrival = move, place, other, arrival
            chosen.back, chosen.forth, chosen.fixes, chosen.kind = back, forth, fixes, kind

    def _fixes_by_other(
        self, plan: PartialPlan, move: int, other: int, arrival: int, back: int, forth: int
    ) -> int:
        fixes = 0
        lowest, highest = self.lanes.lowest[other], self.lanes.highest[other]
        departure = plan.departure(other, arrival)
        if departure:
            if not plan.precedes(move, departure):
                fixes |= AFTER_STAY
            # The departure is the first move to reach its place, so earlier moves must stop short.
            if plan.distance(departure) > 0:
                highest = plan.place[departure] - 1
            else:
                lowest = plan.place[departure] + 1
        if back >= lowest:
            fixes |= YIELD_BACK
        if forth <= highest:
            fixes |= YIELD_FORTH
        if arrival:
            if not plan.precedes(arrival, move):
                fixes |= BEFORE_STAY
            if fixes & (YIELD_FORTH if plan.distance(arrival) > 0 else YIELD_BACK):
                fixes |= GO_FARTHER
        return fixes

    def _must_move_again(self, vehicle: int) -> None:
        for index in range(self.need_move_count):
            if self.need_move[index] == vehicle:
                return
        self.need_move[self.need_move_count] = vehicle
        self.need_move_count += 1
