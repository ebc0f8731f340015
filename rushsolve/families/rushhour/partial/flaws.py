"""The flaws of a partial plan, and all the ways to fix one. A plan without any is a solution."""

from rushsolve.engine.buffers import table
from rushsolve.families.rushhour.lanes import MOST_VEHICLES, Lanes
from rushsolve.families.rushhour.partial.experience import Experience
from rushsolve.families.rushhour.partial.plan import MOST_MOVES, PartialPlan

# The fixes, as bits, in the order in which they are tried. The move comes outside the stay:
WAIT = 1  # after it,
HURRY = 2  # or before it.
# Or it comes during the stay, and then:
GO_FARTHER = 4  # the arrival goes on until the cell is clear,
PASS_SOONER = 8  # the mover's previous move has entered the cell before the stay,
YIELD_BACK = 16  # a new move clears the cell one way
YIELD_FORTH = 32  # or the other,
SPLIT = 64  # or a new move of the mover has entered the cell before the stay.
FREE = WAIT | HURRY | GO_FARTHER | PASS_SOONER  # These add no move.

NOWHERE = 99


class Flaw:
    """On its way to `place`, `move` runs into the stay of vehicle `other` that `arrival` begins.
    At the places `back` and `forth`, that vehicle would be out of the way."""

    def __init__(self) -> None:
        self.move = self.place = self.other = self.arrival = self.back = self.forth = 0
        self.fixes = 0  # Those that are possible, and have not been tried.
        self.kind = 0  # What `Experience` knows it by.

    def fix(self, plan: PartialPlan) -> None:
        """Apply the next fix."""
        fix = self.fixes & -self.fixes
        self.fixes ^= fix
        move, arrival = self.move, self.arrival
        departure, previous = plan.departure(self.other, arrival), plan.previous[move]
        if fix == WAIT:
            plan.order(departure, move)
            return
        if fix == HURRY:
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


class Inspector:
    """Finds a plan's flaws, and picks the one that promises the smallest search."""

    def __init__(self, lanes: Lanes, experience: Experience) -> None:
        self.lanes = lanes
        self.experience = experience
        # For each cell, a linked list of the moves that end on it. A link is 16 * move + index.
        self.top = table(256)
        self.below = table(16 * (MOST_MOVES + 1))
        self.again = table(MOST_VEHICLES)  # Vehicles that have moves, and must have another.
        self.again_count = 0
        self.least = 0.0

    def inspect(self, plan: PartialPlan, worst: Flaw) -> bool:
        """Whether there is a flaw. The one to branch on is left in `worst`."""
        lanes = self.lanes
        for move in range(1, plan.count + 1):
            v = plan.vehicle[move]
            for index in range(lanes.length[v]):
                cell = lanes.base[v] + (plan.place[move] + index) * lanes.stride[v]
                self.below[16 * move + index], self.top[cell] = self.top[cell], 16 * move + index
        self.again_count, worst.move = 0, 0
        for move in range(1, plan.count + 1):
            self._follow(plan, move, worst)
        for move in range(1, plan.count + 1):
            v = plan.vehicle[move]
            for index in range(lanes.length[v]):
                self.top[lanes.base[v] + (plan.place[move] + index) * lanes.stride[v]] = 0
        return worst.move != 0

    def _follow(self, plan: PartialPlan, move: int, worst: Flaw) -> None:
        """Look at each cell that a move enters."""
        v, distance = plan.vehicle[move], plan.distance(move)
        sign, front = (1, self.lanes.length[v] - 1) if distance > 0 else (-1, 0)
        place, earlier = plan.place[move] - distance, plan.earlier[move]
        while place != plan.place[move]:
            place += sign
            cell = self.lanes.base[v] + (place + front) * self.lanes.stride[v]
            other = plan.start.owner[cell]
            if other >= 0 and other != v and not earlier >> plan.first[other] & 1:
                self._weigh(plan, move, sign, place, other, 0, worst)
            link = self.top[cell]
            while link:
                arrival, link = link >> 4, self.below[link]
                apart = plan.earlier[arrival] >> move | earlier >> plan.following[arrival]
                if plan.vehicle[arrival] != v and not apart & 1:
                    self._weigh(plan, move, sign, place, plan.vehicle[arrival], arrival, worst)

    def _weigh(
        self,
        plan: PartialPlan,
        move: int,
        sign: int,
        place: int,
        other: int,
        arrival: int,
        worst: Flaw,
    ) -> None:
        v = plan.vehicle[move]
        if self.lanes.horizontal[other] != self.lanes.horizontal[v]:
            back, forth = self.lanes.lane[v] - self.lanes.length[other], self.lanes.lane[v] + 1
        else:
            is_forth = self.lanes.start[other] > self.lanes.start[v]
            if is_forth == (sign > 0):
                place = plan.place[move]  # A vehicle ahead has to make room for the whole move.
            back = -NOWHERE if is_forth else place - self.lanes.length[other]
            forth = place + self.lanes.length[v] if is_forth else NOWHERE
        fixes = self._fixes_by_other(plan, move, other, arrival, back, forth)
        if arrival and place != plan.place[move]:
            previous = plan.previous[move]
            if not plan.precedes(arrival, previous):
                fixes |= SPLIT
                if previous and plan.distance(previous) * sign > 0:
                    fixes |= PASS_SOONER
        if plan.first[other] and not fixes & (FREE | SPLIT):
            self._must_move_again(other)

        kind = self.experience.kind(v, other, arrival != 0)
        if fixes & (fixes - 1):
            size = self.experience.size(kind, count_bits(fixes) + count_bits(fixes & FREE))
        else:
            size = -1 if fixes else -2  # No choice, or no hope.
        if not worst.move or size < self.least:
            self.least = size
            worst.move, worst.place, worst.other, worst.arrival = move, place, other, arrival
            worst.back, worst.forth, worst.fixes, worst.kind = back, forth, fixes, kind

    def _fixes_by_other(
        self, plan: PartialPlan, move: int, other: int, arrival: int, back: int, forth: int
    ) -> int:
        fixes = 0
        lowest, highest = self.lanes.lowest[other], self.lanes.highest[other]
        departure = plan.departure(other, arrival)
        if departure:
            if not plan.precedes(move, departure):
                fixes |= WAIT
            # The departure is the first move to get to its place, so no earlier one does.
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
                fixes |= HURRY
            if fixes & (YIELD_FORTH if plan.distance(arrival) > 0 else YIELD_BACK):
                fixes |= GO_FARTHER
        return fixes

    def _must_move_again(self, v: int) -> None:
        for index in range(self.again_count):
            if self.again[index] == v:
                return
        self.again[self.again_count] = v
        self.again_count += 1


def count_bits(fixes: int) -> int:
    pairs = fixes - (fixes >> 1 & 0x55)
    fours = (pairs & 0x33) + (pairs >> 2 & 0x33)
    return (fours + (fours >> 4)) & 15
