"""The grave box, packed: a bit for each cell that is taken, then the tiles in reading order."""

from contextlib import suppress
from itertools import pairwise

from rushsolve.engine import bitwise
from rushsolve.engine.buffers import table
from rushsolve.engine.space import Space
from rushsolve.engine.store import Store
from rushsolve.errors import IllegalMoveError
from rushsolve.families.gravebox.rules import HEIGHT, BoxCells, BoxRules

ONE = 1
MISPLACED = 0
JOINED, SWAPPED = 4, 2  # A guess's bonus for goal neighbours, and its penalty for swapped ones.


class BoxSpace(Space):
    """A sideways move changes only `taken`. A move up or down also shifts two tiles within `order`,
    which has four bits for each. A reduced space merges a state with its top-to-bottom mirror
    image: the goal is symmetric, so both are equally far from it."""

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
        self._make_tables(box.goal[box.width : 2 * box.width])

        self.width = 1 if self.cells + 4 * self.total <= 64 else 2
        Space.__init__(self, self.pack(box.start), self.width, 4 * self.total)
        self.goals = [self.pack(box.goal)]
        self.goal_taken, self.goal_order = self.taken, self.order  # Left there by `pack`.

    def _make_tables(self, goal: BoxCells) -> None:
        """The index of a tile in a cell is `64 * code + cell`; of a pair, `16 * left + right`."""
        self.sideways, self.in_place, self.costs = table(1024), table(1024), table(1024)
        for code, tile in enumerate(self.tiles):
            homes = [col for col, other in enumerate(goal) if other == tile]
            for cell in range(self.cells):
                row, col = divmod(cell, len(goal))
                distance = min([abs(col - home) for home in homes])
                self.sideways[64 * code + cell] = distance
                self.in_place[64 * code + cell] = row == 1 and not distance
                self.costs[64 * code + cell] = distance + (distance > 0) + 2 * (row != 1) + JOINED
        self.gaps = sum([1 << len(goal) + col for col, tile in enumerate(goal) if not tile])
        codes = [self.tiles.index(tile) if tile else -1 for tile in goal]
        joined = [pair for pair in pairwise(codes) if min(pair) >= 0]
        self.pair_costs = table(256)
        for left, right in joined:
            self.pair_costs[16 * right + left] = SWAPPED
        for left, right in joined:
            self.pair_costs[16 * left + right] = -JOINED

    def pack(self, state: BoxCells) -> int:
        taken = sum([1 << cell for cell, tile in enumerate(state) if tile])
        codes = [self.tiles.index(tile) for tile in state if tile]
        self._set_state(taken, sum([code << 4 * index for index, code in enumerate(codes)]))
        return int(self.taken) | int(self.order) << (self.cells if self.width == 1 else 64)

    def unpack(self, state: int) -> BoxCells:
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

    def _set_state(self, taken: int, order: int) -> None:
        """Sets the current state. A reduced space takes the mirror image if that is smaller."""
        self.taken, self.order = taken, order
        top, bottom = taken & self.row, taken >> 2 * self.columns
        if not self.reduced or bottom < top:
            return
        upper, lower = 4 * bitwise.count_bits(top), 4 * bitwise.count_bits(bottom)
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
        self._set_state(taken, order)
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
                    old, new = (
                        bitwise.count_bits(others & (left - 1)),
                        bitwise.count_bits(others & (to - 1)),
                    )
                    at = self._stage(store, node, at, others | 3 * to, reorder(order, old, new))
        return at

    def is_goal(self, store: Store, node: int) -> bool:
        self._load(store, node)
        return self.taken == self.goal_taken and self.order == self.goal_order

    def _sum(self, values: list[int]) -> int:
        """Sums a table's values over the tiles of the current state."""
        taken, order, total = self.taken, self.order, 0
        for _ in range(self.total):
            total += values[64 * (order & 15) + bitwise.count_bits(~taken & (taken - 1))]
            taken &= taken - 1
            order >>= 4
        return total

    def _outside_middle_row(self) -> int:
        return bitwise.count_bits(self.taken & ~(self.row << self.columns))

    def estimate(self, store: Store, node: int, enough: int) -> int:
        """A move shifts two tiles by one cell, either both across or both up or down."""
        self._load(store, node)
        return (self._sum(self.sideways) + 1) // 2 + (self._outside_middle_row() + 1) // 2

    def guess(self, store: Store, node: int) -> int:
        """Tiles move in pairs, so one that lacks its final neighbour is worse off than it looks."""
        self._load(store, node)
        guess, taken, order = self._sum(self.costs), self.taken, self.order
        lefts = taken & taken >> 1 & self.pairs
        for _ in range(self.total - 1):
            is_pair = lefts & taken & -taken != 0
            guess += is_pair * self.pair_costs[16 * (order & 15) + (order >> 4 & 15)]
            taken &= taken - 1
            order >>= 4
        return guess

    def term(self, index: int, store: Store, node: int) -> int:
        self._load(store, node)
        if index == MISPLACED:
            return (
                self.total - self._sum(self.in_place) + bitwise.count_bits(self.taken & self.gaps)
            )
        return self._sum(self.sideways) + self._outside_middle_row()

    def moves_along(self, path: list[int]) -> list[str]:
        """The path may hold mirror images, so each move is found by trying all legal ones."""
        state, moves = self.box.start, []
        for packed in path[1:]:
            for move in self.box.moves(state):
                after = self.box.apply(state, move)
                if self.pack(after) == packed:
                    moves.append(move)
                    state = after
                    break
        return moves

    def move_between(self, state: int, child: int) -> str:
        changed = (state ^ child) & (1 << self.cells) - 1
        old, new = ((cells & changed).bit_length() - 1 for cells in (state, child))
        direction = {-2: "L", 2: "R", -self.columns: "U", self.columns: "D"}[new - old]
        row, col = divmod(old, self.columns)  # The last of the cells that the pair leaves.
        return f"r{row + 1}c{col + (direction == 'R')}{direction}"

    def follow(self, state: BoxCells, before: int, after: int) -> tuple[str, BoxCells]:
        """`after` may stand for its mirror image, so both are tried."""
        cells, width = self.unpack(after), self.columns
        for child in cells, cells[2 * width :] + cells[width : 2 * width] + cells[:width]:
            left = [cell for cell in range(self.cells) if state[cell] and not child[cell]]
            entered = [cell for cell in range(self.cells) if child[cell] and not state[cell]]
            directions = {-2: "L", 2: "R"} if len(left) == 1 else {-width: "U", width: "D"}
            if left and (direction := directions.get(entered[0] - left[0])):
                row, col = divmod(left[0] - (direction == "L"), width)
                move = f"r{row + 1}c{col + 1}{direction}"
                with suppress(IllegalMoveError):
                    if self.box.apply(state, move) == child:
                        return move, child
        raise RuntimeError("no move leads from one state of the path to the next")


def reorder(order: int, old: int, new: int) -> int:
    """Moves the two tiles at index `old` of the order to index `new`."""
    pair = order >> 4 * old & 255
    rest = order & ((ONE << 4 * old) - 1) | order >> (4 * old + 8) << 4 * old
    return rest & ((ONE << 4 * new) - 1) | pair << 4 * new | rest >> 4 * new << (4 * new + 8)
