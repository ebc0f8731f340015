"""A partial plan: what some solutions have in common."""

from rushsolve.engine.buffers import table
from rushsolve.families.rushhour.lanes import MOST_VEHICLES
from rushsolve.families.rushhour.traffic import Traffic

ONE = 1
MOST_MOVES = 63  # They are numbered from 1, and a set of them is one word. Move 0 stands for none.

Slides = list[tuple[int, int]]


class PartialPlan:
    """Move m stands for the first move of a solution, after `previous[m]`, that takes `vehicle[m]`
    to `place[m]` or past it. The solution may have more moves, but never costs less than the plan.

    `start` is the position that the plan begins in.
    """

    def __init__(self, start: Traffic) -> None:
        self.start = start
        self.count = 0
        self.vehicle = table(MOST_MOVES + 1)
        self.place = table(MOST_MOVES + 1)
        self.previous = table(MOST_MOVES + 1)  # The moves of one vehicle are a linked list.
        self.following = table(MOST_MOVES + 1)
        self.first = table(MOST_VEHICLES)
        self.earlier = table(MOST_MOVES + 1)  # All the moves that come before one, as bits.

    def clear(self) -> None:
        for move in range(1, self.count + 1):
            self.first[self.vehicle[move]] = 0
        self.count = 0

    def copy(self, other: "PartialPlan") -> None:
        self.clear()
        self.count = other.count
        for move in range(1, other.count + 1):
            v = other.vehicle[move]
            self.vehicle[move], self.place[move] = v, other.place[move]
            self.previous[move], self.following[move] = other.previous[move], other.following[move]
            self.first[v], self.earlier[move] = other.first[v], other.earlier[move]

    def place_after(self, v: int, arrival: int) -> int:
        return self.place[arrival] if arrival else self.start.place[v]

    def departure(self, v: int, arrival: int) -> int:
        return self.following[arrival] if arrival else self.first[v]

    def distance(self, move: int) -> int:
        """Above 0 for a move forth, below for one back."""
        return self.place[move] - self.place_after(self.vehicle[move], self.previous[move])

    def cost(self, steps: bool) -> int:
        if not steps:
            return self.count
        squares = 0
        for move in range(1, self.count + 1):
            squares += abs(self.distance(move))
        return squares

    def precedes(self, one: int, other: int) -> bool:
        return self.earlier[other] >> one & 1 != 0

    def order(self, one: int, other: int) -> None:
        """Put one move before another, with all that follows from that."""
        if one and other:
            before = self.earlier[one] | ONE << one
            for move in range(1, self.count + 1):
                if move == other or self.precedes(other, move):
                    self.earlier[move] |= before

    def insert(self, v: int, arrival: int, place: int) -> int:
        """Add a move that ends one of a vehicle's stays."""
        self.count += 1
        move, departure = self.count, self.departure(v, arrival)
        self.vehicle[move], self.place[move] = v, place
        self.previous[move], self.following[move] = arrival, departure
        if arrival:
            self.following[arrival] = move
            self.earlier[move] = self.earlier[arrival] | ONE << arrival
        else:
            self.first[v] = move
            self.earlier[move] = 0
        if departure:
            self.previous[departure] = move
            self.order(move, departure)
        return move

    def slides(self) -> Slides:
        """The moves in an order that the plan allows."""
        ranks = [(int(self.earlier[m]).bit_count(), m) for m in range(1, self.count + 1)]
        return [(self.vehicle[move], self.place[move]) for _, move in sorted(ranks)]
