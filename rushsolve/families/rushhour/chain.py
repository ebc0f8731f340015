"""The `chain` lower bound: the cost of the cheapest chain of vehicles making room for each other.

Each vehicle in the target's way must leave the lane, back or forth. That is a *demand*. Meeting it
sweeps cells, which makes demands of the vehicles on them, and so on. A *chain* chooses a direction
for every demand. A vehicle in it costs one move, or two if it goes both ways, makes room for a
vehicle that is making room for it, or stops across the path of one that waits for it. With `steps`,
a vehicle costs the squares that it goes.

Why this is a lower bound: take any solution, and meet each demand as that solution does. Every
slide of this chain really happens, and before the slide that demanded it. So none of them waits for
itself, which is what prunes a chain, and each move charged is a different move of the solution.
The cheapest chain therefore costs no more than the solution, even if some demands are ignored.
"""

from rushsolve.engine.buffers import table
from rushsolve.families.rushhour.lanes import MAX_VEHICLES, Occupancy

TOO_FAR = 99  # Farther than any vehicle can go.
SECOND_MOVE = 100  # In place of a distance: the demand can also be met by a second move.
MAX_DEMANDS = 512  # Further ones are left out, which only weakens the bound.
MAX_TRIES = 20_000  # Choices to try for one state, before settling for a weaker bound.


class Chain:
    """A branch-and-bound search for the cheapest chain. Demand d says that `vehicle[d]` must go
    `back[d]` squares back or `forth[d]` squares forth, before the vehicle that meets demand
    `cause[d]` can go `squares[d]` squares in `direction[d]`. Demand 0 is the target's."""

    def __init__(self, occupancy: Occupancy, steps: bool) -> None:
        self.occupancy = occupancy
        self.lanes = self.occupancy.lanes
        self.steps = steps
        self.work = 0  # The choices tried for the last state.
        self.vehicle = table(MAX_DEMANDS)
        self.back = table(MAX_DEMANDS)
        self.forth = table(MAX_DEMANDS)
        self.cause = table(MAX_DEMANDS)
        self.direction = table(MAX_DEMANDS)
        self.squares = table(MAX_DEMANDS)
        self.forced = table(MAX_DEMANDS)  # A queue of the demands that leave no choice,
        self.choices = table(MAX_DEMANDS)  # and one of the others.
        self.demand_count = table(MAX_VEHICLES)  # The number of demands on each vehicle.
        self.moves_twice = table(MAX_VEHICLES)  # Whether it has been charged a second move.
        self.reach = table(2 * MAX_VEHICLES)  # How far the chain goes in each direction.
        self.min_slide = table(2 * MAX_VEHICLES)  # See `is_tight`.

    def bound(self, enough: int) -> int:
        """The bound for the state loaded in `occupancy`, capped at `enough`."""
        self.testing_tightness, self.work = False, 0
        self._search(enough)
        if self.tries_left > 0:
            return self.best
        for cost in range(1, self.best):  # Out of tries: rule out one cost at a time instead.
            self._search(cost + 1)
            if self.best <= cost or self.tries_left <= 0:
                return cost
        return self.best

    def is_tight(self, moves: int) -> bool:
        """Whether no chain costs less than `moves`. A solution of that length then consists of
        a chain's moves alone, so its first move goes at least `min_slide[direction]` squares."""
        for direction in range(2 * self.lanes.count):
            self.min_slide[direction] = TOO_FAR
        self.testing_tightness, self.work = True, 0
        self._search(moves + 1)
        return self.best > 0 and self.tries_left > 0

    def _search(self, enough: int) -> None:
        self.best, self.tries_left, self.count = enough, MAX_TRIES, 0
        self.forced_count = self.forced_met = self.choices_met = 0
        target = self.lanes.target
        squares = abs(self.lanes.exit_place - self.occupancy.place[target])
        if not squares:
            self.best = 0
            return
        self._push(2 * target + self.lanes.exit_is_forth, squares, 0, 0, 0)
        self._meet(1)
        self._undo_demands(0)
        self.work += MAX_TRIES - self.tries_left

    def _meet(self, cost: int) -> None:
        """Tries every way to meet the open demands, the forced ones first. `cost` already includes
        the first move of each vehicle that has a demand."""
        self.tries_left -= 1
        if cost >= self.best or self.tries_left <= 0:
            return
        forced_met, choices_met = self.forced_met, self.choices_met
        while True:
            if self.forced_met < self.forced_count:
                demand = self.forced[self.forced_met]
                self.forced_met += 1
            elif self.choices_met < self.count - self.forced_count:
                demand = self.choices[self.choices_met]
                self.choices_met += 1
            else:
                self._record_chain(cost)
                break
            if self._branch(demand, cost):
                break
        self.forced_met, self.choices_met = forced_met, choices_met

    def _branch(self, demand: int, cost: int) -> bool:
        """Tries each way to meet one demand. Returns False if the chain already meets it."""
        vehicle, back, forth = self.vehicle[demand], self.back[demand], self.forth[demand]
        may_move_again = max(back, forth) == SECOND_MOVE
        if may_move_again and self.moves_twice[vehicle]:
            return False
        waits = False
        link = demand if self.demand_count[vehicle] > 1 else 0
        while link:
            if self.direction[link] >> 1 == vehicle:  # A later slide of this vehicle waits.
                waits = True
                if self.direction[link] & 1 and forth >= self.squares[link]:
                    forth = TOO_FAR
                if not self.direction[link] & 1 and back >= self.squares[link]:
                    back = TOO_FAR
            link = self.cause[link]
        if waits and not self.steps and not self.moves_twice[vehicle]:
            self.moves_twice[vehicle] = True
            if not self._branch(demand, cost + 1):
                self._meet(cost + 1)
            self.moves_twice[vehicle] = False
            return True

        if self.reach[2 * vehicle] >= back or self.reach[2 * vehicle + 1] >= forth:
            return False
        if may_move_again:
            self.moves_twice[vehicle] = True
            self._meet(cost + 1)
            self.moves_twice[vehicle] = False
        if back < TOO_FAR:
            self._slide(2 * vehicle, back, demand, cost)
        if forth < TOO_FAR:
            self._slide(2 * vehicle + 1, forth, demand, cost)
        return True

    def _slide(self, direction: int, squares: int, demand: int, cost: int) -> None:
        """Meets a demand by one slide, which makes demands of the vehicles in its path."""
        vehicle, count, forced_count = direction >> 1, self.count, self.forced_count
        reached, moves_twice = self.reach[direction], self.moves_twice[vehicle]
        if self.steps:
            cost += squares - reached - (not reached and not self.reach[direction ^ 1])
        elif self.reach[direction ^ 1] and not moves_twice:
            self.moves_twice[vehicle] = True
            cost += 1
        self.reach[direction] = squares

        cell, step = self.occupancy.front[direction], self.occupancy.step[direction]
        for square in range(1, squares + 1):
            cell += step
            other = self.occupancy.owner[cell]
            if other < 0:
                continue
            if self.lanes.horizontal[other] == self.lanes.horizontal[vehicle]:
                pushed = 2 * other + (direction & 1)
                cost += self._push(pushed, squares - square + 1, demand, direction, squares)
                break
            if square > reached:
                back = self._to_clear(2 * other, vehicle)
                forth = self._to_clear(2 * other + 1, vehicle)
                cost += self._demand(other, back, forth, demand, direction, square)

        if cost < self.best:
            if not self.moves_twice[vehicle] and not self.steps:
                self._keep_paths_clear(direction, squares, demand)
            self._meet(cost)
        self._undo_demands(count)
        self.forced_count = forced_count
        self.reach[direction], self.moves_twice[vehicle] = reached, moves_twice

    def _keep_paths_clear(self, direction: int, squares: int, demand: int) -> None:
        """If a slide ends across the path of a vehicle that waits for it, demands that it either
        goes on to the far side of that path or moves a second time."""
        vehicle = direction >> 1
        end = self.occupancy.place[vehicle] + (squares if direction & 1 else -squares)
        link = self.cause[demand]
        while link:
            path, waiting = self.direction[link], self.direction[link] >> 1
            crosses = self.lanes.horizontal[waiting] != self.lanes.horizontal[vehicle]
            if crosses and end <= self.lanes.lane[waiting] < end + self.lanes.length[vehicle]:
                length = self.lanes.length[waiting]
                square = self.lanes.lane[vehicle] - self.occupancy.place[waiting]
                square = square - length + 1 if path & 1 else -square
                # The waiting vehicle has to get that far, and can't be past there already.
                if self.squares[link] - length <= square <= self.reach[path]:
                    beyond = self._to_clear(direction, waiting)
                    back, forth = (SECOND_MOVE, beyond) if direction & 1 else (beyond, SECOND_MOVE)
                    self._demand(vehicle, back, forth, 0, path, max(square, self.squares[link]))
            link = self.cause[link]

    def _to_clear(self, direction: int, other: int) -> int:
        """How far a vehicle must go in `direction` to leave the lane of `other`, or TOO_FAR."""
        offset = self.lanes.lane[other] - self.occupancy.place[direction >> 1]
        squares = offset + 1 if direction & 1 else self.lanes.length[direction >> 1] - offset
        return squares if squares <= self.occupancy.room[direction] else TOO_FAR

    def _push(self, pushed: int, distance: int, cause: int, direction: int, squares: int) -> int:
        """Adds a demand that only the direction `pushed` can meet."""
        distance = distance if distance <= self.occupancy.room[pushed] else TOO_FAR
        back, forth = (TOO_FAR, distance) if pushed & 1 else (distance, TOO_FAR)
        return self._demand(pushed >> 1, back, forth, cause, direction, squares)

    def _demand(
        self, vehicle: int, back: int, forth: int, cause: int, direction: int, squares: int
    ) -> int:
        """Adds a demand. Returns its cost so far: one move if it is the vehicle's first, else 0."""
        at = self.count
        if at == MAX_DEMANDS:
            return 0
        self.vehicle[at], self.back[at], self.forth[at] = vehicle, back, forth
        self.cause[at], self.direction[at], self.squares[at] = cause, direction, squares
        if back == TOO_FAR or forth == TOO_FAR:
            self.forced[self.forced_count] = at
            self.forced_count += 1
        else:
            self.choices[at - self.forced_count] = at
        self.count += 1
        self.demand_count[vehicle] += 1
        return self.demand_count[vehicle] == 1

    def _undo_demands(self, count: int) -> None:
        for demand in range(count, self.count):
            self.demand_count[self.vehicle[demand]] -= 1
        self.count = count

    def _record_chain(self, cost: int) -> None:
        if not self.testing_tightness:
            self.best = cost
        elif cost < self.best - 1:
            self.best = 0  # A cheaper chain exists, so the bound is not tight: stop searching.
        else:
            for demand in range(self.count):
                vehicle = self.vehicle[demand]
                for direction in range(2 * vehicle, 2 * vehicle + 2):
                    squares = self.reach[direction]
                    if self.moves_twice[vehicle] or (self.steps and squares):
                        self.min_slide[direction] = 1
                    elif squares:
                        self.min_slide[direction] = min(self.min_slide[direction], squares)
