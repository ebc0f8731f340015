"""The fast space for boards whose vehicles have 64 places or fewer in all, as 6x6 boards do.

Each place of each vehicle is one bit, and a state is the set of places that are taken. So the
moves of all vehicles are found at once, by a few table look-ups and shifts.
"""

from rushsolve.engine import bitwise
from rushsolve.engine.buffers import COMPILED, table
from rushsolve.engine.space import Space
from rushsolve.engine.store import Store
from rushsolve.families.rushhour.lanes import Lanes
from rushsolve.families.rushhour.rules import Grid

MAX_PLACES = 64
BATCH = 64
ONE = 1
WORD = (1 << 64) - 1


class NarrowSpace(Space):
    def __init__(self, lanes: Lanes, steps: bool, reduced: bool) -> None:
        self.lanes = lanes
        self.steps = steps
        self.reduced = reduced
        if not COMPILED:  # C arrays start as zeros, and filling them would slow a batch.
            self.field = table(64)  # By a place's `hash_bit`: all the places of its vehicle.
            self.vehicle = table(64)
            self.place = table(64)
            self.covering = table(256)  # The places that cover a cell.
            self.overlaps = table(8 * 256)  # `_overlapping`, for each byte of a set of places.
            self.nodes, self.moves = table(BATCH), table(BATCH + 1)
        self.has_long_lanes = False  # Whether any slide can be of more than four cells.
        self.firsts = self.lasts = self.goal = 0  # Each vehicle's first and last place; the exit.
        Space.__init__(self, self._number_places(), 1, MAX_PLACES)
        self.batch = BATCH
        self._tabulate_overlaps()

    def _number_places(self) -> int:
        """Gives each place its bit. Returns the start state."""
        lanes = self.lanes
        start = self.places = 0
        for vehicle in range(lanes.count):
            count = lanes.highest[vehicle] - lanes.lowest[vehicle] + 1
            self.has_long_lanes |= count > 5
            field = ((ONE << count) - 1) << self.places
            self.firsts |= ONE << self.places
            for place in range(lanes.lowest[vehicle], lanes.highest[vehicle] + 1):
                bit = ONE << self.places
                self.places += 1
                at = bitwise.hash_bit(bit)
                self.field[at], self.vehicle[at], self.place[at] = field, vehicle, place
                for index in range(place, place + lanes.length[vehicle]):
                    self.covering[lanes.base[vehicle] + index * lanes.stride[vehicle]] |= bit
                if place == lanes.start[vehicle]:
                    start |= bit
                if vehicle == lanes.target and place == lanes.exit_place:
                    self.goal = bit
            self.lasts |= ONE << (self.places - 1)
        self.all_places = WORD >> (64 - self.places)
        return start

    def _tabulate_overlaps(self) -> None:
        lanes = self.lanes
        for number in range(self.places):
            at = bitwise.hash_bit(ONE << number)
            vehicle, overlaps = self.vehicle[at], 0
            for index in range(self.place[at], self.place[at] + lanes.length[vehicle]):
                overlaps |= self.covering[lanes.base[vehicle] + index * lanes.stride[vehicle]]
            overlaps &= ~self.field[at]
            byte, bit = number // 8 * 256, 1 << number % 8
            for lower in range(bit):
                self.overlaps[byte + bit + lower] = self.overlaps[byte + lower] | overlaps

    def _overlapping(self, places: int) -> int:
        """The places of other vehicles that overlap any of `places`."""
        overlaps = 0
        for byte in range(8):
            overlaps |= self.overlaps[byte * 256 + (places >> 8 * byte & 255)]
        return overlaps

    def _slides(self, state: int, blocked: int) -> int:
        """The places that the vehicles can slide to."""
        forth = self.all_places & ~(blocked | self.firsts)
        back = self.all_places & ~(blocked | self.lasts)
        ahead, behind = state << 1 & forth, state >> 1 & back
        if self.steps:
            return ahead | behind
        ahead = ((forth + ahead) ^ forth) & forth  # The carry runs through the free places.
        behind |= behind >> 1 & back
        back &= back >> 1
        behind |= behind >> 2 & back
        if self.has_long_lanes:
            back &= back >> 2
            behind |= behind >> 4 & back
            behind |= behind >> 8 & back & back >> 4
        return ahead | behind

    def _moves(self, store: Store, node: int, productive: int) -> int:
        """The places to move to. Only moves into `productive` may have given the parent a new
        child. "Skipping moves that commute" in docs/architecture.md proves the pruning."""
        state, parent = store.keys[node], store.parents[node]
        blocked = self._overlapping(state)
        moves = self._slides(state, blocked)
        if self.reduced and parent:
            # Skip a move that commutes with the last one if its vehicle is an earlier one, or if it
            # gave the parent no new child. Also skip sliding the same vehicle twice.
            ends = state ^ store.keys[parent]
            low = ends & -ends
            swept = (ends - low - low) | ends
            field = self.field[bitwise.hash_bit(low)]
            commuting = self._slides(state, blocked | self._overlapping(swept)) & ~field
            skipped = moves & (commuting & ~(productive & -low) | (ends if self.steps else field))
            moves ^= skipped
            if self.counts_skipped:
                self.skipped += bitwise.count_bits(skipped)
        return moves

    def expand(self, store: Store, node: int, at: int) -> int:
        return self._stage_one(store, node, self._moves(store, node, WORD), at)

    def leave_goal(self, store: Store, node: int, at: int) -> int:
        moves = self._moves(store, node, WORD) & self.field[bitwise.hash_bit(self.goal)]
        return self._stage_one(store, node, moves, at)

    def expand_all(self, store: Store, first: int, stop: int, at: int) -> int:
        """Goes backward, because a node's later siblings show which moves were productive."""
        parent, siblings = store.parents[stop - 1], 0
        node = stop
        while parent and node < store.count and store.parents[node] == parent:
            siblings |= store.keys[node]
            node += 1
        index = BATCH
        for node in range(stop - 1, first - 1, -1):
            is_sibling = store.parents[node] == parent
            parent, siblings = store.parents[node], siblings & -is_sibling | store.keys[node]
            moves = self._moves(store, node, siblings)
            self.nodes[index - 1], self.moves[index - 1] = node, moves
            index -= moves != 0
        return self._stage(store, index, at)

    def _stage_one(self, store: Store, node: int, moves: int, at: int) -> int:
        self.nodes[BATCH - 1], self.moves[BATCH - 1] = node, moves
        return self._stage(store, BATCH - (moves != 0), at)

    def _stage(self, store: Store, index: int, at: int) -> int:
        """Stages the children of the `nodes` from `index` on. One flat loop serves all nodes,
        because the processor would often mispredict the end of an inner loop."""
        moves = self.moves[index]
        while index < BATCH:
            if at == store.room:
                store.reserve(at + 1)
            node, following = self.nodes[index], self.moves[index + 1]
            bit = moves & -moves
            store.keys[at] = store.keys[node] & ~self.field[bitwise.hash_bit(bit)] | bit
            store.parents[at] = node
            is_last = moves == bit
            moves = moves ^ bit | following & -is_last
            index += is_last
            at += 1
        return at

    def is_goal(self, store: Store, node: int) -> bool:
        return store.keys[node] & self.goal != 0

    def first_goal(self, store: Store, first: int, stop: int) -> int:
        for node in range(first, stop):
            if store.keys[node] & self.goal:
                return node
        return 0

    def unpack(self, state: int) -> Grid:
        bits = [ONE << number for number in range(self.places) if state >> number & 1]
        return self.lanes.grid([self.place[bitwise.hash_bit(bit)] for bit in bits])

    def moves_along(self, path: list[int]) -> list[str]:
        slides = [self._slide(path[i - 1], path[i]) for i in range(1, len(path))]
        return self.lanes.write_moves(slides)

    def _slide(self, before: int, after: int) -> tuple[int, int]:
        old, new = bitwise.hash_bit(before & ~after), bitwise.hash_bit(after & ~before)
        return self.vehicle[new], self.place[new] - self.place[old]
