"""The `chain` lower bound.

The target must reach the exit, so each vehicle in its way must clear the lane, one way or the
other. That sweeps cells which other vehicles must clear, and so on. Whatever a real solution does
is one of these choices, so the cheapest chain of choices costs no more than any solution.

A vehicle in the chain costs one move. It costs two if it must go both ways, if it must give way
to a vehicle that is making room for it, or if it stops across the path of one that waits for it.
A slide that waits for itself is left out. With `steps`, a vehicle costs the squares that it goes.
"""

from rushsolve.engine.buffers import table
from rushsolve.families.rushhour.lanes import MOST_VEHICLES
from rushsolve.families.rushhour.traffic import Traffic

NEVER = 99  # Farther than any vehicle can go.
AGAIN = 100  # In place of a distance: a second move meets the demand.
MOST_DEMANDS = 512  # Further ones are left out, which only weakens the bound.
PATIENCE = 20_000  # Choices to try for one state, before settling for a weaker bound.


class Chain:
    """A branch-and-bound search over *demands*. Demand d says that `vehicle[d]` must go
    `back[d]` squares back or `forth[d]` squares forth, before the vehicle that met demand
    `cause[d]` can go `squares[d]` squares along `way[d]`. Demand 0 is the target's."""

    def __init__(self, traffic: Traffic, steps: bool) -> None:
        self.traffic = traffic
        self.lanes = self.traffic.lanes
        self.steps = steps
        self.work = 0  # The choices tried, until the space takes them into its own count.
        self.vehicle = table(MOST_DEMANDS)
        self.back = table(MOST_DEMANDS)
        self.forth = table(MOST_DEMANDS)
        self.cause = table(MOST_DEMANDS)
        self.way = table(MOST_DEMANDS)
        self.squares = table(MOST_DEMANDS)
        self.forced = table(MOST_DEMANDS)  # Two queues of demands.
        self.choices = table(MOST_DEMANDS)
        self.demanded = table(MOST_VEHICLES)  # How many demands a vehicle is in.
        self.twice = table(MOST_VEHICLES)  # Whether it has been charged a second move.
        self.reach = table(2 * MOST_VEHICLES)  # The squares gone, by way.
        self.useful = table(2 * MOST_VEHICLES)

    def bound(self, enough: int) -> int:
        """The bound for the state that the traffic holds, or `enough` if it is that or more."""
        self.listing = False
        self._search(enough)
        if self.patience > 0:
            return self.best
        for cost in range(1, self.best):
            self._search(cost + 1)
            if self.best <= cost or self.patience <= 0:
                return cost
        return self.best

    def is_tight(self, moves: int) -> bool:
        """Whether a solution within so many moves has none to spare. If so, its first move is
        one of a cheapest chain: it goes some way by `useful[way]` squares or more."""
        for way in range(2 * self.lanes.count):
            self.useful[way] = NEVER
        self.listing = True
        self._search(moves + 1)
        return self.best > 0 and self.patience > 0

    def _search(self, enough: int) -> None:
        self.best, self.patience, self.count = enough, PATIENCE, 0
        self.forced_count = self.forced_met = self.choices_met = 0
        target = self.lanes.target
        squares = abs(self.lanes.exit_place - self.traffic.place[target])
        if not squares:
            self.best = 0
            return
        self._push(2 * target + self.lanes.outward, squares, 0, 0, 0)
        self._meet(1)
        self._withdraw(0)
        self.work += PATIENCE - self.patience

    def _meet(self, cost: int) -> None:
        """Try all ways to meet the open demands, first those that leave no choice. Each vehicle
        in a demand has already been charged its first move."""
        self.patience -= 1
        if cost >= self.best or self.patience <= 0:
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
                self._found(cost)
                break
            if self._branch(demand, cost):
                break
        self.forced_met, self.choices_met = forced_met, choices_met

    def _branch(self, demand: int, cost: int) -> bool:
        """Try the ways to meet one demand. False if it is met as things stand."""
        v, back, forth = self.vehicle[demand], self.back[demand], self.forth[demand]
        may_return = max(back, forth) == AGAIN
        if may_return and self.twice[v]:
            return False
        waits = False
        link = demand if self.demanded[v] > 1 else 0
        while link:
            if self.way[link] >> 1 == v:  # A later slide of this very vehicle waits for this one.
                waits = True
                if self.way[link] & 1 and forth >= self.squares[link]:
                    forth = NEVER
                if not self.way[link] & 1 and back >= self.squares[link]:
                    back = NEVER
            link = self.cause[link]
        if waits and not self.steps and not self.twice[v]:
            self.twice[v] = True
            if not self._branch(demand, cost + 1):
                self._meet(cost + 1)
            self.twice[v] = False
            return True

        if self.reach[2 * v] >= back or self.reach[2 * v + 1] >= forth:
            return False
        if may_return:
            self.twice[v] = True
            self._meet(cost + 1)
            self.twice[v] = False
        if back < NEVER:
            self._go(2 * v, back, demand, cost)
        if forth < NEVER:
            self._go(2 * v + 1, forth, demand, cost)
        return True

    def _go(self, way: int, squares: int, demand: int, cost: int) -> None:
        """Meet a demand by going one way, which makes demands of the vehicles that stand there."""
        v, reached, count, twice = way >> 1, self.reach[way], self.count, self.twice[way >> 1]
        forced_count = self.forced_count
        if self.steps:
            cost += squares - reached - (not reached and not self.reach[way ^ 1])
        elif self.reach[way ^ 1] and not twice:
            self.twice[v] = True
            cost += 1
        self.reach[way] = squares

        cell, step = self.traffic.front[way], self.traffic.step[way]
        for square in range(1, squares + 1):
            cell += step
            other = self.traffic.owner[cell]
            if other < 0:
                continue
            if self.lanes.horizontal[other] == self.lanes.horizontal[v]:
                cost += self._push(
                    2 * other + (way & 1), squares - square + 1, demand, way, squares
                )
                break
            if square > reached:
                back, forth = self._to_clear(2 * other, v), self._to_clear(2 * other + 1, v)
                cost += self._demand(other, back, forth, demand, way, square)

        if cost < self.best:
            if not self.twice[v] and not self.steps:
                self._keep_paths_clear(way, squares, demand)
            self._meet(cost)
        self._withdraw(count)
        self.forced_count = forced_count
        self.reach[way], self.twice[v] = reached, twice

    def _keep_paths_clear(self, way: int, squares: int, demand: int) -> None:
        """Where a slide ends across the path of a vehicle that waits for it, demand that it
        goes on to the far side, or else moves again."""
        v = way >> 1
        end = self.traffic.place[v] + (squares if way & 1 else -squares)
        link = self.cause[demand]
        while link:
            path, waiting = self.way[link], self.way[link] >> 1
            crosses = self.lanes.horizontal[waiting] != self.lanes.horizontal[v]
            if crosses and end <= self.lanes.lane[waiting] < end + self.lanes.length[v]:
                length = self.lanes.length[waiting]
                square = self.lanes.lane[v] - self.traffic.place[waiting]
                square = square - length + 1 if path & 1 else -square
                # The waiting vehicle has to get that far, and can't be past there already.
                if self.squares[link] - length <= square <= self.reach[path]:
                    beyond = self._to_clear(way, waiting)
                    back, forth = AGAIN if way & 1 else beyond, beyond if way & 1 else AGAIN
                    self._demand(v, back, forth, 0, path, max(square, self.squares[link]))
            link = self.cause[link]

    def _to_clear(self, way: int, other: int) -> int:
        """The squares to go one way, to be out of the lane of a vehicle that crosses."""
        offset = self.lanes.lane[other] - self.traffic.place[way >> 1]
        squares = offset + 1 if way & 1 else self.lanes.length[way >> 1] - offset
        return squares if squares <= self.traffic.room[way] else NEVER

    def _push(self, pushed: int, distance: int, cause: int, way: int, squares: int) -> int:
        """Demand that a vehicle goes the way `pushed`, and no other."""
        distance = distance if distance <= self.traffic.room[pushed] else NEVER
        back, forth = NEVER if pushed & 1 else distance, distance if pushed & 1 else NEVER
        return self._demand(pushed >> 1, back, forth, cause, way, squares)

    def _demand(self, v: int, back: int, forth: int, cause: int, way: int, squares: int) -> int:
        """Returns what it costs for a start: a move, if the vehicle was in no demand before."""
        at = self.count
        if at == MOST_DEMANDS:
            return 0
        self.vehicle[at], self.back[at], self.forth[at] = v, back, forth
        self.cause[at], self.way[at], self.squares[at] = cause, way, squares
        if back == NEVER or forth == NEVER:
            self.forced[self.forced_count] = at
            self.forced_count += 1
        else:
            self.choices[at - self.forced_count] = at
        self.count += 1
        self.demanded[v] += 1
        return self.demanded[v] == 1

    def _withdraw(self, count: int) -> None:
        for demand in range(count, self.count):
            self.demanded[self.vehicle[demand]] -= 1
        self.count = count

    def _found(self, cost: int) -> None:
        if not self.listing:
            self.best = cost
        elif cost < self.best - 1:
            self.best = 0  # A move to spare: the search may stop.
        else:
            for demand in range(self.count):
                v = self.vehicle[demand]
                for way in range(2 * v, 2 * v + 2):
                    if self.twice[v] or (self.steps and self.reach[way]):
                        self.useful[way] = 1
                    elif self.reach[way]:
                        self.useful[way] = min(self.useful[way], self.reach[way])
