"""The fast space for puzzles with 64 places or fewer, as most of 5x4 have.

Each place is a bit, so a piece's way is found among sets of places, and cells play no part.
"""

from functools import lru_cache

from rushsolve.engine.buffers import COMPILED, table
from rushsolve.engine.store import Store
from rushsolve.families.blocks.places import Layout, Places
from rushsolve.families.blocks.space import BlockSpace

WORD = (1 << 64) - 1
DE_BRUIJN = 0x03F79D71B4CB0A89


def index_of(bit: int) -> int:
    """A different number below 64 for each single bit."""
    return (bit * DE_BRUIJN & WORD) >> 58


@lru_cache(maxsize=64)
def _relations(places: Places, metric: str) -> list[tuple[int, int, int, int, int]]:
    """For each place: its bit, and the sets that `NarrowSpace` keeps for it."""
    numbers = range(1, len(places.all))
    return [
        (
            places.codes[place],
            places.pack(
                [other for other in numbers if places.all[other][1] & places.all[place][1]]
            ),
            places.pack(places.within_a_move(place, "steps")),
            WORD if metric == "moves" else places.pack(places.within_a_move(place, metric)),
            places.codes[places.images[place] if places.images else place],
        )
        for place in numbers
    ]


class NarrowSpace(BlockSpace):
    """Under `moves`, a reduced space never moves one piece twice running."""

    def __init__(self, layout: Layout, metric: str, reduced: bool) -> None:
        BlockSpace.__init__(self, layout, metric, reduced)
        self.skips = reduced and metric == "moves"
        if not COMPILED:  # These four are by `index_of` a place.
            self.overlapping = table(64)
            self.adjacent = table(64)
            self.in_range = table(64)  # Those that one move may end on or pass.
            self.twin = table(64)  # Its mirror image, or itself where none are merged.
            self.place, self.index = table(65), table(65)  # Of each piece.
        for bit, overlapping, adjacent, in_range, twin in _relations(layout.places, metric):
            at = index_of(bit)
            self.overlapping[at], self.adjacent[at] = overlapping, adjacent
            self.in_range[at], self.twin[at] = in_range, twin if reduced else bit

    def expand(self, store: Store, node: int, at: int) -> int:
        state = rest = store.keys[node]
        image = once = twice = 0  # The places that one piece overlaps, and that two do.
        first, pieces = at, self.pieces
        for piece in range(pieces):
            bit = rest & -rest
            rest ^= bit
            index = index_of(bit)
            self.place[piece], self.index[piece] = bit, index
            twice |= once & self.overlapping[index]
            once |= self.overlapping[index]
            image |= self.twin[index]

        last = self._just_moved(store, node, image)
        movers = 0
        for piece in range(pieces):  # With no branch, as it would be a coin toss.
            bit, index = self.place[piece], self.index[piece]
            blocked = twice | once ^ self.overlapping[index]
            self.place[movers], self.index[movers] = bit, index
            movers += (self.adjacent[index] & ~blocked != 0) & (bit != last)

        for piece in range(movers):
            bit, index = self.place[piece], self.index[piece]
            free = self.in_range[index] & ~(twice | once ^ self.overlapping[index] | bit)
            others, their_image = state ^ bit, image ^ self.twin[index]
            waiting = self.adjacent[index] & free
            while waiting:
                bit = waiting & -waiting
                index = index_of(bit)
                free ^= bit
                waiting = (waiting | self.adjacent[index]) & free
                store.keys[at] = min(others | bit, their_image | self.twin[index])
                store.parents[at] = node
                at += 1
        self.work += at - first
        return at

    def _just_moved(self, store: Store, node: int, image: int) -> int:
        """The place of the piece that has just moved. Where that is in doubt, no single place."""
        parent = store.parents[node]
        if not (self.skips and parent):
            return 0
        new, in_image = store.keys[node] & ~store.keys[parent], image & ~store.keys[parent]
        if not self.mirrored or in_image & (in_image - 1):
            return new
        return self.twin[index_of(in_image)] if in_image and new & (new - 1) else 0

    def is_goal(self, store: Store, node: int) -> bool:
        return store.keys[node] & self.heeded[0] == self.wanted[0]
