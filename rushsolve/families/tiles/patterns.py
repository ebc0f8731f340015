"""Additive pattern databases, for boards of up to 16 cells.

The tiles are split into groups. A group's table holds, for every placing of its tiles, the fewest
moves *of those tiles* that bring them home. No move is counted in two tables, so their sum is a
lower bound. A tile is named by its goal cell, so the tables depend only on where the blank ends.
"""

from rushsolve.families.tiles.space import GridSpace
from rushsolve.search.bfs import Flood
from rushsolve.search.store import Store

GROUP = 6  # Tiles in a group. A table is indexed by their cells, four bits each.
ONE = 1


def tile_order(height: int, width: int, blank: int) -> list[int]:
    """The tiles, so that each run of GROUP lies close together: by columns, the top row last."""
    tiles = [cell for cell in range(height * width) if cell != blank]
    return sorted(tiles, key=lambda cell: (cell < width, cell % width, cell))


def groups(height: int, width: int, blank: int) -> list[list[int]]:
    order = tile_order(height, width, blank)
    return [order[at : at + GROUP] for at in range(0, len(order), GROUP)]


def table_size(group: list[int]) -> int:
    return int(16 ** len(group))


class GroupSpace(GridSpace):
    """The cells of one group's tiles, and from bit 32 on the region that the blank can reach."""

    def __init__(self, height: int, width: int, blank: int, group: list[int]) -> None:
        self.size = len(group)
        self.columns = width
        self.board = (ONE << height * width) - 1
        left_edge = sum([1 << row * width for row in range(height)])
        self.not_left = self.board & ~left_edge
        self.not_right = self.board & ~(left_edge << width - 1)
        free = self.board & ~sum([1 << cell for cell in group])
        cells = sum([cell << 4 * index for index, cell in enumerate(group)])
        GridSpace.__init__(self, cells | self._region(1 << blank, free) << 32, 1, height, width)
        self.branching = 4 * self.size

    def _region(self, region: int, free: int) -> int:
        before = 0
        while region != before:
            before = region
            sideways = region << 1 & self.not_left | region >> 1 & self.not_right
            region |= (sideways | region << self.columns | region >> self.columns) & free
        return region

    def expand(self, store: Store, node: int, at: int) -> int:
        key = store.keys[node]
        region = key >> 32
        cells = key ^ region << 32
        free = self.board
        for tile in range(self.size):
            free ^= ONE << (cells >> 4 * tile & 15)
        for tile in range(self.size):
            cell = cells >> 4 * tile & 15
            for index in range(self.degree[cell]):
                to = self.around[4 * cell + index]
                if region >> to & 1:
                    reach = self._region(ONE << cell, free ^ ONE << cell ^ ONE << to)
                    store.keys[at] = cells ^ (cell ^ to) << 4 * tile | reach << 32
                    store.parents[at] = node
                    at += 1
        return at


def fill_table(table: memoryview, flood: Flood) -> None:
    """Write each placing's depth. The deepest go first, so that the least is what stays."""
    store, index = flood.store, len(table) - 1
    for depth in range(len(flood.layers) - 2, -1, -1):
        first, end = flood.layers[depth], flood.layers[depth + 1]
        for node in range(first, end):
            table[store.keys[node] & index] = depth
