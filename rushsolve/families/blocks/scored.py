"""The space with estimates: a lower bound to prove with, and a guess to find solutions by."""

from rushsolve.engine.buffers import COMPILED, table, zeros
from rushsolve.engine.space import FAR
from rushsolve.engine.store import Store
from rushsolve.families.blocks.places import Layout
from rushsolve.families.blocks.space import BlockSpace

WORD = (1 << 64) - 1
TERMS = {"misplaced": True, "distance": True, "guess": False, "familiar": False}
LEVELS = 256  # Guesses that differ by so much share their counts.


class ScoredSpace(BlockSpace):
    def __init__(self, layout: Layout, metric: str, reduced: bool) -> None:
        BlockSpace.__init__(self, layout, metric, reduced)
        self.skips = False  # A guided search may never try the other order.
        places = layout.places
        self.distance, self.squares = places.distances[metric], places.distances["steps"]
        self.weight = places.weights
        self.stride = places.board.stride
        self.far = FAR
        goal = sum([places.all[place][1] for place in places.goals])
        self.goal_low, self.goal_high = goal & WORD, goal >> 64
        self.places = len(places.all)
        self.met = zeros("B", LEVELS * self.places)  # How often, by guess and place.
        if not COMPILED:
            self.astray = table(128)  # The places of the pieces that are not at their goals.

    def _survey(self, store: Store, node: int) -> int:
        """Load a node, list the pieces that are astray, and return how many they are."""
        self.load(store, node)
        self.work += 2
        count = 0
        for piece in range(self.pieces):
            self.astray[count] = self.place_of[piece]
            count += self.squares[self.place_of[piece]] != 0
        return count

    def estimate(self, store: Store, node: int, enough: int) -> int:
        """The goal's pieces must go their distances. Each other piece on a goal must move, and so
        must one of each ring of pieces that cuts a piece off from its goal. Once counted, a piece
        is taken off the board, so that none counts twice."""
        astray, total = self._survey(store, node), 0
        for at in range(astray):
            place = self.astray[at]
            total += self.distance[place]
            self.empty_low |= self.low[place]
            self.empty_high |= self.high[place]
        for piece in range(self.pieces):
            place = self.place_of[piece]
            low, high = self.low[place], self.high[place]
            in_the_way = low & self.goal_low | high & self.goal_high
            if in_the_way and not self.weight[place]:
                total += 1
                self.empty_low |= low
                self.empty_high |= high
        for at in range(astray):
            if total < enough:
                total += self._rings(self.astray[at])
        return total

    def _rings(self, place: int) -> int:
        """Floods from a place until it reaches the goal, and counts the rings that it breaks."""
        self.visit += 1
        self.queue[0], self.seen[place] = place, self.visit
        rings, head, end = 0, 0, 1
        while True:
            # The places from `head` on have been met. Those that are blocked wait for a break.
            at, low, high = head, 0, 0
            while at < end:
                place = self.queue[at]
                at += 1
                if self.low[place] & ~self.empty_low | self.high[place] & ~self.empty_high:
                    low, high = low | self.low[place], high | self.high[place]
                    continue
                if not self.squares[place]:
                    self.work += end >> 2
                    return rings
                self.queue[at - 1] = self.queue[head]
                head += 1
                for direction in range(4):
                    near = self.beside[4 * place + direction]
                    self.queue[end] = near
                    end += (near != 0) & (self.seen[near] != self.visit)
                    self.seen[near] = self.visit
            if head == end:
                return self.far
            rings += 1
            for piece in range(self.pieces):
                place = self.place_of[piece]
                if self.low[place] & low | self.high[place] & high:
                    self.empty_low |= self.low[place]
                    self.empty_high |= self.high[place]

    def guess(self, store: Store, node: int) -> int:
        """The squares that the goal's pieces have to go, and the work of making room for the
        weightiest of them: mostly that is to bring empty cells in front of it."""
        total, first, nearest = 0, 0, self.far
        for at in range(self._survey(store, node)):
            place = self.astray[at]
            total += self.weight[place] * self.squares[place]
            if self.weight[place] > self.weight[first]:
                first = place
        for direction in range(4):
            near = self.beside[4 * first + direction]
            if near and self.squares[near] < self.squares[first]:
                low, high = self.low[near] & ~self.low[first], self.high[near] & ~self.high[first]
                nearest = min(nearest, self._to_empty(low, high))
        return total + nearest if nearest < self.far else total

    def _to_empty(self, low: int, high: int) -> int:
        """How far away from some cells as many empty ones are, in all."""
        lacking, total, stride = _count(low) + _count(high), 0, self.stride
        for _ in range(20):
            found = _count(low & self.empty_low) + _count(high & self.empty_high)
            if found >= lacking:
                break
            total += lacking - found
            wider_low = low | low << 1 | low >> 1 | high << 63 | low << stride | low >> stride
            wider_high = high | high << 1 | high >> 1 | low >> 63 | high << stride | high >> stride
            wider_low |= high << (64 - stride)
            wider_high |= low >> (64 - stride)
            low, high = wider_low & self.floor_low, wider_high & self.floor_high
        return total

    def _familiar(self, guess: int) -> int:
        """How often the least usual place of the loaded state has been taken, among the states
        that had this guess. To prefer what is new leads off a plateau of equal guesses."""
        first, least = guess % LEVELS * self.places, 255
        for piece in range(self.pieces):
            at = first + self.place_of[piece]
            least = min(least, self.met[at])
            self.met[at] += self.met[at] < 255
        return least

    def term(self, index: int, store: Store, node: int) -> int:
        if index >= 2:
            guess = self.guess(store, node)
            return guess if index == 2 else self._familiar(guess)
        astray, total = self._survey(store, node), 0
        for at in range(astray):
            total += self.distance[self.astray[at]]
        return total if index else astray


def _count(cells: int) -> int:
    count = 0
    while cells:
        cells &= cells - 1
        count += 1
    return count
