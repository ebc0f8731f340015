"""The fast space for puzzles with 64 places or fewer, as most of 5x4 have.

Each place is a bit, so moves are found with bit sets of places, without looking at cells.
"""

from functools import lru_cache

from rushsolve.engine import bitwise
from rushsolve.engine.buffers import COMPILED, table
from rushsolve.engine.store import Store
from rushsolve.families.blocks.places import Layout, Places
from rushsolve.families.blocks.space import BlockSpace

WORD = (1 << 64) - 1


@lru_cache(maxsize=64)
def _relations(places: Places, metric: str) -> list[tuple[int, int, int, int, int]]:
    """For each place: its bit, and the sets that `NarrowBlockSpace` keeps for it."""
    numbers = range(1, len(places.all))
    relations = []
    for place in numbers:
        bit, cells = places.codes[place], places.all[place][1]
        overlapping = places.pack([other for other in numbers if places.all[other][1] & cells])
        adjacent = places.pack(places.within_a_move(place, "steps"))
        in_range = WORD if metric == "moves" else places.pack(places.within_a_move(place, metric))
        mirror = places.codes[places.images[place]] if places.images else bit
        relations.append((bit, overlapping, adjacent, in_range, mirror))
    return relations


class NarrowBlockSpace(BlockSpace):
    """Under `moves`, a reduced space never moves the same piece twice in a row."""

    def __init__(self, layout: Layout, metric: str, reduced: bool) -> None:
        BlockSpace.__init__(self, layout, metric, reduced)
        self.skips_moves = reduced and metric == "moves"
        if not COMPILED:  # The first four are indexed by a place's `hash_bit`.
            self.overlapping = table(64)
            self.adjacent = table(64)
            self.in_range = table(64)  # The places that one move can end on or pass.
            self.mirror = table(64)  # Its mirror image, or itself if images are not merged.
            self.place, self.index = table(65), table(65)  # Each piece's bit, and its `hash_bit`.
        for bit, overlapping, adjacent, in_range, mirror in _relations(layout.places, metric):
            at = bitwise.hash_bit(bit)
            self.overlapping[at], self.adjacent[at] = overlapping, adjacent
            self.in_range[at], self.mirror[at] = in_range, mirror if reduced else bit

    def expand(self, store: Store, node: int, at: int) -> int:
        state = rest = store.keys[node]
        image = once = twice = 0  # The places that one piece overlaps, and that two do.
        first, pieces = at, self.pieces
        for piece in range(pieces):
            bit = rest & -rest
            rest ^= bit
            index = bitwise.hash_bit(bit)
            self.place[piece], self.index[piece] = bit, index
            twice |= once & self.overlapping[index]
            once |= self.overlapping[index]
            image |= self.mirror[index]

        last = self._just_moved(store, node, image)
        movers = 0
        for piece in range(pieces):  # No `if` here: it would often be mispredicted.
            bit, index = self.place[piece], self.index[piece]
            blocked = twice | once ^ self.overlapping[index]
            self.place[movers], self.index[movers] = bit, index
            movers += (self.adjacent[index] & ~blocked != 0) & (bit != last)

        for piece in range(movers):
            bit, index = self.place[piece], self.index[piece]
            free = self.in_range[index] & ~(twice | once ^ self.overlapping[index] | bit)
            others, others_image = state ^ bit, image ^ self.mirror[index]
            waiting = self.adjacent[index] & free
            while waiting:
                bit = waiting & -waiting
                index = bitwise.hash_bit(bit)
                free ^= bit
                waiting = (waiting | self.adjacent[index]) & free
                store.keys[at] = min(others | bit, others_image | self.mirror[index])
                store.parents[at] = node
                at += 1
        self.work += at - first
        return at

    def _just_moved(self, store: Store, node: int, image: int) -> int:
        """The place of the piece that has just moved. If that is ambiguous, it matches no place."""
        parent = store.parents[node]
        if not (self.skips_moves and parent):
            return 0
        new, in_image = store.keys[node] & ~store.keys[parent], image & ~store.keys[parent]
        if not self.mirrored or in_image & (in_image - 1):
            return new
        return self.mirror[bitwise.hash_bit(in_image)] if in_image and new & (new - 1) else 0

    def is_goal(self, store: Store, node: int) -> bool:
        return store.keys[node] & self.goal_mask[0] == self.wanted[0]
