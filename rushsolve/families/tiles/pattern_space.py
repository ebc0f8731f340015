"""Sliding tiles of up to 16 cells, packed so that a state is its own index into the tables."""

from rushsolve.engine.budget import Budget
from rushsolve.engine.buffers import table
from rushsolve.engine.store import Store
from rushsolve.families.tiles.patterns import tile_order
from rushsolve.families.tiles.rules import BLANK, Cells, TileRules
from rushsolve.families.tiles.space import GridSpace, slid_tiles
from rushsolve.families.tiles.tables import group_size, pattern_tables

ONES = 0x1111111111111111
WORD = (1 << 64) - 1


class PatternSpace(GridSpace):
    """Word 0 holds each tile's cell in four bits, group by group, and the blank's on top. Word 1
    holds the same for the board mirrored in its diagonal, which is as far from the goal and gives
    a second estimate. Where the goal has no such symmetry, word 1 repeats word 0."""

    def __init__(self, puzzle: TileRules, budget: Budget) -> None:
        self.puzzle = puzzle
        height, width = puzzle.height, puzzle.width
        count = height * width

        # Flip the board so that the blank ends towards the top left: then more goals share tables.
        row, col = divmod(puzzle.goal.index(BLANK), width)
        rows = range(height)[:: -1 if 2 * row >= height else 1]
        cols = range(width)[:: -1 if 2 * col >= width else 1]
        self.flip = [row * width + col for row in rows for col in cols]
        self.goal = [puzzle.goal[cell] for cell in self.flip]
        blank = self.goal.index(BLANK)
        size = group_size()
        self.group_bits = 4 * size
        self.order = tile_order(height, width, blank, size)
        self.tables = pattern_tables(height, width, blank, size, budget)
        self.tile_bits = WORD >> 4 * (17 - count)
        self.third = 2 << self.group_bits if count > 2 * size + 1 else -1

        self.mirror = table(16)
        symmetric = height == width and blank // width == blank % width
        for cell in range(count):
            self.mirror[cell] = cell % width * width + cell // width if symmetric else cell
        GridSpace.__init__(self, self.pack(puzzle.start), 2, height, width)
        self.goal_key = self.pack(puzzle.goal) & WORD

    def pack(self, state: Cells) -> int:
        cells = [self.flip[state.index(tile)] for tile in self.goal]
        mirrored = [self.mirror[cells[self.mirror[home]]] for home in range(len(cells))]
        return self._word(cells) | self._word(mirrored) << 64

    def _word(self, cells: list[int]) -> int:
        fields = [cells[home] for home in self.order]
        fields += [15] * (15 - len(fields))  # On a smaller board, no tile is in cell 15.
        fields.append(cells[self.goal.index(BLANK)])
        return sum([cell << 4 * index for index, cell in enumerate(fields)])

    def unpack(self, state: int) -> Cells:
        cells = [BLANK] * self.cells
        for index, home in enumerate(self.order):
            cells[self.flip[state >> 4 * index & 15]] = self.goal[home]
        return tuple(cells)

    def expand(self, store: Store, node: int, at: int) -> int:
        key, mirrored, parent = store.keys[2 * node], store.keys[2 * node + 1], store.parents[node]
        gap = key >> 60
        before = store.keys[2 * parent] >> 60 if parent else gap
        for index in range(self.degree[gap]):
            cell = self.around[4 * gap + index]
            store.keys[2 * at] = slide(key, cell)
            store.keys[2 * at + 1] = slide(mirrored, self.mirror[cell])
            store.parents[at] = node
            at += cell != before
        return at

    def is_goal(self, store: Store, node: int) -> bool:
        return store.keys[2 * node] == self.goal_key

    def estimate(self, store: Store, node: int, enough: int) -> int:
        return max(self._look_up(store.keys[2 * node]), self._look_up(store.keys[2 * node + 1]))

    def _look_up(self, key: int) -> int:
        key &= self.tile_bits
        size = 1 << self.group_bits
        total = (
            self.tables[key & (size - 1)]
            + self.tables[size + (key >> self.group_bits & (size - 1))]
        )
        if self.third >= 0:
            total += self.tables[self.third + (key >> 2 * self.group_bits)]
        return total

    def moves_along(self, path: list[int]) -> list[str]:
        return slid_tiles([self.unpack(state) for state in path])


def slide(key: int, cell: int) -> int:
    """Swap the blank with the tile in a cell."""
    differences = key ^ cell * ONES
    zeros = (differences - ONES) & ~differences & ONES << 3  # The lowest marks the tile's field.
    change = cell ^ key >> 60
    return key ^ ((zeros & -zeros) >> 3) * change ^ change << 60
