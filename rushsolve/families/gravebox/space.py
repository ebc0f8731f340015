"""The grave box, packed: a bit for each cell that is taken, then the tiles in reading order."""

from rushsolve.engine.buffers import table
from rushsolve.engine.space import Space
from rushsolve.engine.store import Store
from rushsolve.families.gravebox.rules import HEIGHT, BoxRules, Cells

ONE = 1
MISPLACED = 0


class BoxSpace(Space):
    """A move sideways changes only `taken`. One up or down also moves two tiles within `order`,
    where each has four bits. A reduced space holds a state and its mirror image, top to bottom,
    as one: the goal is its own mirror image, so they are equally far from it."""

    def __init__(self, box: BoxRules, reduced: bool) -> None:
        self.box = box
        self.reduced = reduced
        self.columns = box.width
        self.cells = HEIGHT * box.width
        self.tiles = sorted(set(box.goal) - {0})
        self.total = sum(map(bool, box.goal))
        self.row = (ONE << self.columns) - 1
        pairs = self.row >> 1
        self.pairs = pairs | pairs << self.columns | pairs << 2 * self.columns
        self.taken = self.order = 0
        self.wanted = table(16)
        self.sideways = table(16 * 16)
        for col, tile in enumerate(box.goal[box.width : 2 * box.width]):
            self.wanted[col] = self.tiles.index(tile) if tile else -1
        for code, tile in enumerate(self.tiles):
            homes = [cell % box.width for cell, other in enumerate(box.goal) if other == tile]
            for col in range(box.width):
                self.sideways[16 * code + col] = min([abs(col - home) for home in homes])
        self.follows = table(16 * 16)  # Whether the goal has one tile just before another.
        for col in range(1, box.width):
            if self.wanted[col - 1] >= 0 and self.wanted[col] >= 0:
                self.follows[16 * self.wanted[col - 1] + self.wanted[col]] = True

        self.width = 1 if self.cells + 4 * self.total <= 64 else 2
        Space.__init__(self, self.pack(box.start), self.width, 4 * self.total)
        self.goals = [self.pack(box.goal)]
        self.goal_taken, self.goal_order = self.taken, self.order  # Left there by `pack`.

    def pack(self, state: Cells) -> int:
        taken = sum([1 << cell for cell, tile in enumerate(state) if tile])
        codes = [self.tiles.index(tile) for tile in state if tile]
        self._settle(taken, sum([code << 4 * index for index, code in enumerate(codes)]))
        return int(self.taken) | int(self.order) << (self.cells if self.width == 1 else 64)

    def unpack(self, state: int) -> Cells:
        order = state >> (self.cells if self.width == 1 else 64)
        cells = [0] * self.cells
        for cell in range(self.cells):
            if state >> cell & 1:
                cells[cell] = self.tiles[order & 15]
                order >>= 4
        return tuple(cells)

    def _load(self, store: Store, node: int) -> None:
        if self.width == 1:
            key = store.keys[node]
            self.taken, self.order = key & ((ONE << self.cells) - 1), key >> self.cells
        else:
            self.taken, self.order = store.keys[2 * node], store.keys[2 * node + 1]

    def _settle(self, taken: int, order: int) -> None:
        """Hold a state: in a reduced space, the lesser of it and its mirror image."""
        self.taken, self.order = taken, order
        top, bottom = taken & self.row, taken >> 2 * self.columns
        if not self.reduced or bottom < top:
            return
        upper, lower = 4 * count_bits(top), 4 * count_bits(bottom)
        middle = 4 * self.total - upper - lower
        mirrored = (
            order >> (upper + middle)
            | (order >> upper & ((ONE << middle) - 1)) << lower
            | (order & ((ONE << upper) - 1)) << (lower + middle)
        )
        if top < bottom or mirrored < order:
            self.taken = bottom | taken & self.row << self.columns | top << 2 * self.columns
            self.order = mirrored

    def _stage(self, store: Store, node: int, at: int, taken: int, order: int) -> int:
        self._settle(taken, order)
        if self.width == 1:
            store.keys[at] = self.taken | self.order << self.cells
        else:
            store.keys[2 * at], store.keys[2 * at + 1] = self.taken, self.order
        store.parents[at] = node
        return at + 1

    def expand(self, store: Store, node: int, at: int) -> int:
        self._load(store, node)
        taken, order, columns = self.taken, self.order, self.columns
        lefts = taken & taken >> 1 & self.pairs
        while lefts:
            left = lefts & -lefts
            lefts ^= left
            pair = 3 * left
            others = taken ^ pair
            if left >> 1 & self.pairs & ~others:
                at = self._stage(store, node, at, others | pair >> 1, order)
            if left << 1 & self.pairs and not left << 2 & others:
                at = self._stage(store, node, at, others | pair << 1, order)
            for down in range(2):
                to = left << columns if down else left >> columns
                if to & self.pairs and not 3 * to & others:
                    old, new = count_bits(others & (left - 1)), count_bits(others & (to - 1))
                    at = self._stage(store, node, at, others | 3 * to, reorder(order, old, new))
        return at

    def is_goal(self, store: Store, node: int) -> bool:
        self._load(store, node)
        return self.taken == self.goal_taken and self.order == self.goal_order

    def _measure(self, store: Store, node: int) -> None:
        self._load(store, node)
        taken, order = self.taken, self.order
        self.misplaced = self.across = self.upright = 0
        for row in range(3):
            for col in range(self.columns):
                code = -1
                if taken & 1:
                    code = order & 15
                    order >>= 4
                    self.across += self.sideways[16 * code + col]
                    self.upright += row != 1
                self.misplaced += row == 1 and code != self.wanted[col]
                taken >>= 1

    def estimate(self, store: Store, node: int, enough: int) -> int:
        """A move shifts two tiles by one cell, either both across or both up or down."""
        self._measure(store, node)
        return (self.across + 1) // 2 + (self.upright + 1) // 2

    def guess(self, store: Store, node: int) -> int:
        """Tiles move in pairs, so one that lacks its final neighbour is worse off than it looks."""
        self._load(store, node)
        taken, order = self.taken, self.order
        guess = 0
        for row in range(3):
            cells, col, left = taken >> row * self.columns & self.row, 0, -1
            while cells:
                code = -1
                if cells & 1:
                    code = order & 15
                    order >>= 4
                    apart = left < 0 or not self.follows[16 * left + code]
                    guess += self.sideways[16 * code + col] + 2 * (row != 1) + 4 * apart
                left = code
                cells >>= 1
                col += 1
        return guess

    def term(self, index: int, store: Store, node: int) -> int:
        self._measure(store, node)
        return self.misplaced if index == MISPLACED else self.across + self.upright

    def moves_along(self, path: list[int]) -> list[str]:
        """The path may be of mirror images, so each move is found by trying those there are."""
        state, moves = self.box.start, []
        for packed in path[1:]:
            for move in self.box.moves(state):
                after = self.box.apply(state, move)
                if self.pack(after) == packed:
                    moves.append(move)
                    state = after
                    break
        return moves


def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


def reorder(order: int, old: int, new: int) -> int:
    """Take the two tiles at index `old` out of the order, and put them in at index `new`."""
    pair = order >> 4 * old & 255
    rest = order & ((ONE << 4 * old) - 1) | order >> (4 * old + 8) << 4 * old
    return rest & ((ONE << 4 * new) - 1) | pair << 4 * new | rest >> 4 * new << (4 * new + 8)
