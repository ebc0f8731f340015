"""The `chain` lower bound.

The target must reach the exit, so each vehicle in its way must clear the lane, one way or the
other. That sweeps cells which other vehicles must clear, and so on. Whatever a real solution does
is one of these choices, so the cheapest chain of choices costs no more than any solution.

A vehicle costs a move for each way that it has to go. It also costs two if it has to give way to
a vehicle that is making room for it, and a chain in which a slide waits for itself is no chain.
With `steps`, a vehicle costs the squares that it has to go.
"""

from rushsolve.families.rushhour.lanes import MOST_VEHICLES
from rushsolve.families.rushhour.traffic import Traffic
from rushsolve.search.buffers import table

NEVER = 99  # Farther than any vehicle can go.
MOST_DEMANDS = 512
PATIENCE = 100_000  # Choices to try for one state, before settling for a weaker bound.


class Chain:
    """A branch-and-bound search over *demands*. Demand d says that `vehicle[d]` must go
    `back[d]` squares back or `forth[d]` squares forth, before the vehicle that met demand
    `cause[d]` can go `squares[d]` squares along `way[d]`."""

    def __init__(self, traffic: Traffic, steps: bool) -> None:
        self.traffic = traffic
        self.lanes = self.traffic.lanes
        self.steps = steps
        self.vehicle = table(MOST_DEMANDS)
        self.back = table(MOST_DEMANDS)
        self.forth = table(MOST_DEMANDS)
        self.cause = table(MOST_DEMANDS)
        self.way = table(MOST_DEMANDS)
        self.squares = table(MOST_DEMANDS)
        self.reach = table(2 * MOST_VEHICLES)  # In squares, by way.
        self.useful = table(2 * MOST_VEHICLES)
        self.demanded = table(MOST_VEHICLES)
        self.twice = table(MOST_VEHICLES)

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
        self.best = enough
        self.patience = PATIENCE
        self.count = 0
        target = self.lanes.target
        squares = abs(self.lanes.exit_place - self.traffic.place[target])
        if not squares:
            self.best = 0
            return
        self._demand(target, self.lanes.outward, squares, -1, 0, 0)
        self._meet(0, 1)
        self._withdraw(0)

    def _meet(self, first: int, cost: int) -> None:
        """Try all ways to meet the demands from `first` on. Each vehicle in a demand has
        already been charged its first move."""
        self.patience -= 1
        for demand in range(first, self.count):
            if cost >= self.best or self.patience <= 0:
                return
            v, back, forth = self.vehicle[demand], self.back[demand], self.forth[demand]
            again = False
            if self.demanded[v] > 1:
                link = demand
                while link > 0:
                    if self.way[link] >> 1 == v:
                        again = True
                        if self.way[link] & 1 and forth >= self.squares[link]:
                            forth = NEVER
                        if not self.way[link] & 1 and back >= self.squares[link]:
                            back = NEVER
                    link = self.cause[link]
            if again and not self.steps and not self.twice[v]:
                self.twice[v] = True
                self._meet(demand, cost + 1)
                self.twice[v] = False
                return
            if self.reach[2 * v] < back and self.reach[2 * v + 1] < forth:
                if back < NEVER:
                    self._go(2 * v, back, demand, cost)
                if forth < NEVER:
                    self._go(2 * v + 1, forth, demand, cost)
                return
        if cost < self.best:
            self._found(cost)

    def _go(self, way: int, squares: int, demand: int, cost: int) -> None:
        """Meet a demand by going one way, which makes demands of the vehicles that stand there."""
        v, reached, count, twice = way >> 1, self.reach[way], self.count, self.twice[way >> 1]
        if self.steps:
            cost += squares - reached - (not reached and not self.reach[way ^ 1])
        elif self.reach[way ^ 1] and not twice:
            self.twice[v] = True
            cost += 1
        self.reach[way] = squares

        stride, length = self.lanes.stride[v], self.lanes.length[v]
        step = stride if way & 1 else -stride
        cell = self.lanes.base[v] + (self.traffic.place[v] + (length - 1) * (way & 1)) * stride
        for square in range(1, squares + 1):
            cell += step
            other = self.traffic.owner[cell]
            if other < 0:
                continue
            if self.lanes.horizontal[other] == self.lanes.horizontal[v]:
                cost += self._demand(other, way & 1, squares - square + 1, demand, way, squares)
                break
            if square > reached:
                cost += self._demand(other, -1, self.lanes.lane[v], demand, way, square)

        if cost < self.best:
            self._meet(demand + 1, cost)
        self._withdraw(count)
        self.reach[way], self.twice[v] = reached, twice

    def _demand(self, v: int, push: int, extent: int, cause: int, way: int, squares: int) -> int:
        """Demand that a vehicle be pushed `extent` squares, back (0) or forth (1), or with a
        `push` of -1 that it clear the crossing lane `extent`. Returns what that costs so far."""
        if self.count == MOST_DEMANDS:
            return 0
        place = self.traffic.place[v]
        if push < 0:
            back, forth = place + self.lanes.length[v] - extent, extent + 1 - place
        else:
            back, forth = (NEVER, extent) if push else (extent, NEVER)
        if place - back < self.lanes.lowest[v]:
            back = NEVER
        if place + forth > self.lanes.highest[v]:
            forth = NEVER
        at = self.count
        self.vehicle[at], self.back[at], self.forth[at] = v, back, forth
        self.cause[at], self.way[at], self.squares[at] = cause, way, squares
        self.count += 1
        self.demanded[v] += 1
        return self.demanded[v] == 1

    def _withdraw(self, count: int) -> None:
        while self.count > count:
            self.count -= 1
            self.demanded[self.vehicle[self.count]] -= 1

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
