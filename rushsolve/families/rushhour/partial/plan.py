"""A partial plan: some moves, and which of them must come before which."""

from rushsolve.engine.buffers import table
from rushsolve.families.rushhour.lanes import MAX_VEHICLES, Occupancy

ONE = 1
MAX_MOVES = 63  # Moves are numbered from 1, so a set of them fits in a word. Move 0 means none.

Slides = list[tuple[int, int]]


class PartialPlan:
    """Move m stands for a solution's first move, after `previous[m]`, that takes `vehicle[m]` to
    `place[m]` or past it. A solution *fits* the plan if it has a separate move for each, in an
    order that the plan allows. It may have other moves too, so it costs at least as much."""

    def __init__(self, start: Occupancy) -> None:
        self.start = start
        self.count = 0
        self.vehicle = table(MAX_MOVES + 1)
        self.place = table(MAX_MOVES + 1)
        self.previous = table(MAX_MOVES + 1)  # The moves of one vehicle are a linked list.
        self.following = table(MAX_MOVES + 1)
        self.first = table(MAX_VEHICLES)
        self.earlier = table(MAX_MOVES + 1)  # For each move, a bit set of the moves before it.

    def clear(self) -> None:
        for move in range(1, self.count + 1):
            self.first[self.vehicle[move]] = 0
        self.count = 0

    def copy(self, other: "PartialPlan") -> None:
        self.clear()
        self.count = other.count
        for move in range(1, other.count + 1):
            vehicle = other.vehicle[move]
            self.vehicle[move], self.place[move] = vehicle, other.place[move]
            self.previous[move], self.following[move] = other.previous[move], other.following[move]
            self.first[vehicle], self.earlier[move] = other.first[vehicle], other.earlier[move]

    def place_after(self, vehicle: int, arrival: int) -> int:
        return self.place[arrival] if arrival else self.start.place[vehicle]

    def departure(self, vehicle: int, arrival: int) -> int:
        return self.following[arrival] if arrival else self.first[vehicle]

    def distance(self, move: int) -> int:
        """Positive for a move forth, and negative for a move back."""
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
        """Orders move `one` before `other`, and keeps the ordering transitive."""
        if one and other:
            before = self.earlier[one] | ONE << one
            for move in range(1, self.count + 1):
                if move == other or self.precedes(other, move):
                    self.earlier[move] |= before

    def insert(self, vehicle: int, arrival: int, place: int) -> int:
        """Adds a move of a vehicle, directly after its move `arrival` (or first, if that is 0)."""
        self.count += 1
        move, departure = self.count, self.departure(vehicle, arrival)
        self.vehicle[move], self.place[move] = vehicle, place
        self.previous[move], self.following[move] = arrival, departure
        if arrival:
            self.following[arrival] = move
            self.earlier[move] = self.earlier[arrival] | ONE << arrival
        else:
            self.first[vehicle] = move
            self.earlier[move] = 0
        if departure:
            self.previous[departure] = move
            self.order(move, departure)
        return move

    def slides(self) -> Slides:
        """The moves in an order that the plan allows."""
        ranks = [(int(self.earlier[m]).bit_count(), m) for m in range(1, self.count + 1)]
        return [(self.vehicle[move], self.place[move]) for _, move in sorted(ranks)]
