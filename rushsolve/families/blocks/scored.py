"""The space with heuristics: a lower bound for proofs, and a guess for finding solutions fast."""

from rushsolve.engine import bitwise
from rushsolve.engine.buffers import COMPILED, table, zeros
from rushsolve.engine.space import INFINITE
from rushsolve.engine.store import Store
from rushsolve.families.blocks.places import Layout
from rushsolve.families.blocks.space import BlockSpace

WORD = (1 << 64) - 1
TERMS = {"misplaced": True, "distance": True, "guess": False, "familiar": False}
LEVELS = 256  # Visits are counted for each guess modulo this number.


class ScoredSpace(BlockSpace):
    def __init__(self, layout: Layout, metric: str, reduced: bool) -> None:
        BlockSpace.__init__(self, layout, metric, reduced)
        self.skips_moves = False  # A guided search may never try the other order.
        places = layout.places
        self.distance, self.squares = places.distances[metric], places.distances["steps"]
        self.weight = places.weights
        self.stride = places.board.stride
        goal = sum([places.all[place][1] for place in places.goals])
        self.goal_low, self.goal_high = goal & WORD, goal >> 64
        self.places = len(places.all)
        self.visits = zeros("B", LEVELS * self.places)  # By guess and place.
        if not COMPILED:
            self.misplaced = table(128)  # The places of the pieces that are not at their goals.

    def _list_misplaced(self, store: Store, node: int) -> int:
        """Loads a node and lists its misplaced pieces. Returns their number."""
        self.load(store, node)
        self.work += 2
        count = 0
        for piece in range(self.pieces):
            self.misplaced[count] = self.place_of[piece]
            count += self.squares[self.place_of[piece]] != 0
        return count

    def estimate(self, store: Store, node: int, enough: int) -> int:
        """Each piece with a goal must go its distance. Every other piece on a goal cell must move,
        and so must one piece of each ring that separates a piece from its goal. A piece that has
        been counted is taken off the board, so that none counts twice."""
        misplaced, total = self._list_misplaced(store, node), 0
        for at in range(misplaced):
            place = self.misplaced[at]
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
        for at in range(misplaced):
            if total < enough:
                total += self._count_rings(self.misplaced[at])
        return total

    def _count_rings(self, place: int) -> int:
        """Searches from a place to its goal. Each time it is enclosed, it removes the ring of
        pieces around it. Returns the number of rings."""
        self.visit += 1
        self.queue[0], self.seen[place] = place, self.visit
        rings, head, end = 0, 0, 1
        while True:
            # The places from `head` on are not expanded yet. Blocked ones wait for a removal.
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
                return INFINITE
            rings += 1
            for piece in range(self.pieces):
                place = self.place_of[piece]
                if self.low[place] & low | self.high[place] & high:
                    self.empty_low |= self.low[place]
                    self.empty_high |= self.high[place]

    def guess(self, store: Store, node: int) -> int:
        """The weighted distances of the pieces from their goals, plus the work of bringing empty
        cells in front of the piece with the greatest weight."""
        total, first, nearest = 0, 0, INFINITE
        for at in range(self._list_misplaced(store, node)):
            place = self.misplaced[at]
            total += self.weight[place] * self.squares[place]
            if self.weight[place] > self.weight[first]:
                first = place
        for direction in range(4):
            near = self.beside[4 * first + direction]
            if near and self.squares[near] < self.squares[first]:
                low, high = self.low[near] & ~self.low[first], self.high[near] & ~self.high[first]
                nearest = min(nearest, self._to_empty(low, high))
        return total + nearest if nearest < INFINITE else total

    def _to_empty(self, low: int, high: int) -> int:
        """The total distance from a set of cells to the same number of nearest empty cells."""
        needed, total, stride = bitwise.count_bits(low) + bitwise.count_bits(high), 0, self.stride
        for _ in range(20):
            found = bitwise.count_bits(low & self.empty_low) + bitwise.count_bits(
                high & self.empty_high
            )
            if found >= needed:
                break
            total += needed - found
            wider_low = low | low << 1 | low >> 1 | high << 63 | low << stride | low >> stride
            wider_high = high | high << 1 | high >> 1 | low >> 63 | high << stride | high >> stride
            wider_low |= high << (64 - stride)
            wider_high |= low >> (64 - stride)
            low, high = wider_low & self.floor_low, wider_high & self.floor_high
        return total

    def _rarest_visit_count(self, guess: int) -> int:
        """How often the loaded state's rarest place has been occupied in states with this guess.
        Preferring new places leads the search off a plateau of equal guesses."""
        first, fewest = guess % LEVELS * self.places, 255
        for piece in range(self.pieces):
            at = first + self.place_of[piece]
            fewest = min(fewest, self.visits[at])
            self.visits[at] += self.visits[at] < 255
        return fewest

    def term(self, index: int, store: Store, node: int) -> int:
        if index >= 2:
            guess = self.guess(store, node)
            return guess if index == 2 else self._rarest_visit_count(guess)
        misplaced, total = self._list_misplaced(store, node), 0
        for at in range(misplaced):
            total += self.distance[self.misplaced[at]]
        return total if index else misplaced
