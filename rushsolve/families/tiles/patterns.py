"""Additive pattern databases, for boards of up to 16 cells.

The tiles are split into groups. A group's table holds, for every placing of its tiles, the fewest
moves *of those tiles* that bring them home. No move is counted in two tables, so their sum is a
lower bound. A tile is named by its goal cell, so the tables depend only on where the blank ends.
"""

from rushsolve.engine.buffers import table, zeros

SMALL, LARGE = 6, 7  # Tiles in a group.


def tile_order(height: int, width: int, blank: int, size: int) -> list[int]:
    """The tiles, so that those of a group lie close together: by columns, the top row last."""
    tiles = [cell for cell in range(height * width) if cell != blank]
    if size == LARGE:
        return sorted(tiles, key=lambda cell: (cell == blank + 1, cell % width >= width // 2, cell))
    return sorted(tiles, key=lambda cell: (cell < width, cell % width, cell))


def groups(height: int, width: int, blank: int, size: int) -> list[list[int]]:
    order = tile_order(height, width, blank, size)
    return [order[at : at + size] for at in range(0, len(order), size)]


def table_size(group: list[int]) -> int:
    """A table is indexed by its tiles' cells, four bits each."""
    return int(16 ** len(group))


class TableBuilder:
    """Fills one group's table, breadth first from the goal.

    The other tiles move for free, so the blank can be anywhere in its *region*. A placing is its
    own index into three arrays of the blank's cells: those `reached`, those to expand `now`, and
    those to expand `next`. That is several times quicker than hashing the states.
    """

    def __init__(
        self, height: int, width: int, blank: int, group: list[int], out: memoryview
    ) -> None:
        self.out = out
        self.size = len(group)
        self.width = width
        self.board = (1 << height * width) - 1
        left_edge = sum([1 << row * width for row in range(height)])
        self.not_left = self.board & ~left_edge
        self.not_right = self.board & ~(left_edge << width - 1)
        self.cell_of = table(37)  # By a single bit, modulo 37.
        for cell in range(16):
            self.cell_of[(1 << cell) % 37] = cell
        self.found = 0  # Placings so far.

        self.length = table_size(group)
        self.now, self.next = zeros("H", self.length), zeros("H", self.length)
        self.depth = self.at = 0
        self.grew = False
        home = sum([cell << 4 * index for index, cell in enumerate(group)])
        self.reached = zeros("H", self.length)
        self._reach(home, 1 << blank, self._free(home))
        self._next_depth()

    def run(self, effort: int) -> bool:
        """Look at some more placings. True when the table is whole."""
        end = min(self.at + 16 * effort, self.length)
        for placing in range(self.at, end):
            if self.now[placing]:
                self._expand(placing, self.now[placing])
                self.now[placing] = 0
        self.at = end
        if end < self.length:
            return False
        if not self.grew:
            return True
        self._next_depth()
        return False

    def _next_depth(self) -> None:
        self.now, self.next = self.next, self.now
        self.depth += 1
        self.at, self.grew = 0, False

    def _free(self, placing: int) -> int:
        free = self.board
        for tile in range(self.size):
            free ^= 1 << (placing >> 4 * tile & 15)
        return free

    def _expand(self, placing: int, blanks: int) -> None:
        free = self._free(placing)
        for tile in range(self.size):
            cell = placing >> 4 * tile & 15
            targets = self._around(1 << cell) & blanks
            while targets:
                to = targets & -targets
                targets ^= to
                moved = placing ^ (cell ^ self.cell_of[to % 37]) << 4 * tile
                if not self.reached[moved] >> cell & 1:
                    self._reach(moved, 1 << cell, free ^ to ^ 1 << cell)

    def _reach(self, placing: int, region: int, free: int) -> None:
        before = 0
        while region != before:
            before = region
            region |= self._around(region) & free
        if not self.reached[placing]:
            self.out[placing] = self.depth
            self.found += 1
        self.reached[placing] |= region
        self.next[placing] |= region
        self.grew = True

    def _around(self, cells: int) -> int:
        sideways = cells << 1 & self.not_left | cells >> 1 & self.not_right
        return sideways | cells << self.width | cells >> self.width
