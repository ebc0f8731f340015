"""Additive pattern databases, for boards of up to 16 cells.

The tiles are split into groups. A group's table holds, for every *placing* of its tiles and the
blank, the *distance*: the fewest moves of those tiles that bring them home. No move is counted in
two tables, so their sum is a lower bound.

A move of one of the tiles changes the distance by exactly one. So a table keeps a single bit of it,
that of value 2: one more and one less always differ in that bit.

A tile is named by its goal cell. A set of cells or of tiles is a 16-bit mask.
"""

from math import factorial

from rushsolve.engine.buffers import table, zeros

ONE = 1
MOST_TILES = 8  # In a group. Then both the shapes and the orders can be numbered in 16 bits.


class Placings:
    """Numbers the placings of groups of some sizes. A placing is a *shape* and an *order*.

    The shape is the cells that the tiles are on, and the region of the other cells that the blank
    is in. Where it is in there doesn't matter, since the other tiles move for free. The order is
    which tile is which, in reading order, as the rank of that permutation. At home it is 0.
    """

    def __init__(self, height: int, width: int, sizes: set[int]) -> None:
        self.width = width
        self.board = (1 << height * width) - 1
        left_edge = sum([1 << row * width for row in range(height)])
        self.not_left = self.board & ~left_edge
        self.not_right = self.board & ~(left_edge << width - 1)
        colours = [(row + col) % 2 for row in range(height) for col in range(width)]
        self.dark = sum([colour << cell for cell, colour in enumerate(colours)])  # As in chess.

        self.ones = zeros("B", self.board + 1)  # How many cells a mask has.
        self.shape_of = zeros("H", self.board + 1 << 4)  # By the tiles' cells and the blank's.
        self.shapes: dict[int, list[tuple[int, int]]] = {size: [] for size in sizes}
        self._number_shapes()

        self.orders = table(MOST_TILES + 1)  # By size: how many there are...
        self.words = table(MOST_TILES + 1)  # ...the words that their bits take, for one shape...
        self.first = table(MOST_TILES + 1)  # ...and where they begin in `reordered`.
        length = 0
        for size in sizes:
            self.orders[size] = factorial(size)
            self.words[size] = (self.orders[size] + 63) // 64
            self.first[size] = length
            length += size * size * self.orders[size]
        self.reordered = zeros("H", length)
        for size in sizes:
            self._add_reorderings(size)

    def table_words(self, group: int) -> int:
        size = group.bit_count()
        return len(self.shapes[size]) * self.words[size]

    def around(self, cells: int) -> int:
        sideways = cells << 1 & self.not_left | cells >> 1 & self.not_right
        return sideways | cells << self.width | cells >> self.width

    def _number_shapes(self) -> None:
        for cells in range(1, self.board + 1):
            self.ones[cells] = self.ones[cells >> 1] + (cells & 1)
            if self.ones[cells] in self.shapes:
                self._add_shapes(cells)

    def _add_shapes(self, cells: int) -> None:
        shapes = self.shapes[self.ones[cells]]
        free = self.board ^ cells
        while free:
            region, before = free & -free, 0
            while region != before:
                before = region
                region |= self.around(region) & free
            for blank in range(16):
                if region >> blank & 1:
                    self.shape_of[cells << 4 | blank] = len(shapes)
            shapes.append((cells, region))
            free ^= region

    def reordering(self, size: int, old: int, new: int) -> int:
        """Where `reordered` tells what becomes of each order, when the tile that was number `old`
        in reading order is now number `new`. Only a move up or down can pass other tiles."""
        return self.first[size] + (old * size + new) * self.orders[size]

    def _add_reorderings(self, size: int) -> None:
        orders = self.orders[size]
        for old in range(size - 1, -1, -1):
            for new in range(old, size):
                forth, back = self.reordering(size, old, new), self.reordering(size, new, old)
                if new == old:
                    for order in range(orders):
                        self.reordered[forth + order] = order
                elif new == old + 1:
                    weight = factorial(size - 1 - new)
                    for order in range(orders):
                        self.reordered[forth + order] = _swapped(order, weight, size - new)
                else:  # Past one tile, and then past the rest.
                    one = self.reordering(size, old, old + 1)
                    rest = self.reordering(size, old + 1, new)
                    for order in range(orders):
                        after = self.reordered[one + order]
                        self.reordered[forth + order] = self.reordered[rest + after]
                for order in range(orders):
                    self.reordered[back + self.reordered[forth + order]] = order


def _swapped(order: int, weight: int, base: int) -> int:
    """An order with two neighbours swapped. It has a digit for each tile: how many of those after
    it are smaller (Lehmer's code). The second of the two digits has this weight and base."""
    left, right = order // (weight * base) % (base + 1), order // weight % base
    new_left, new_right = right + (left <= right), left - (left > right)
    return order + ((new_left - left) * base + new_right - right) * weight


class TableBuilder:
    """Fills one group's table, breadth first from the goal.

    All orders of a shape have the same moves, and their bits lie side by side. So the search takes
    a shape at a time, and stays within the processor's cache.
    """

    def __init__(self, placings: Placings, group: int, blank: int, out: memoryview) -> None:
        self.placings = placings
        self.out = out
        self.size = group.bit_count()
        self.words = self.placings.words[self.size]
        self.shapes = placings.shapes[self.size]
        self.reached, self.expanded = zeros("Q", len(out)), zeros("Q", len(out))
        self.due = zeros("H", len(self.shapes))  # The depth at which a shape was last reached.
        self.fresh = zeros("Q", self.words)  # The orders of one shape that are at this depth...
        self.listed = zeros("H", 64 * self.words)  # ...and the same as a list.
        self.bit_number = table(67)  # By a single bit, modulo 67.
        for number in range(64):
            self.bit_number[(ONE << number) % 67] = number

        self.found = self.shape = 0
        self.depth = self.deepest = 1  # One more than the distance, so that 0 is never.
        self._begin(group, blank)

    def _begin(self, cells: int, blank: int) -> None:
        home = self.placings.shape_of[cells << 4 | blank]
        self.reached[home * self.words] = self.due[home] = 1

    def run(self, effort: int) -> bool:
        """Look at some more shapes. True when the table is whole."""
        while effort > 0 and self.depth <= self.deepest:
            effort -= 1
            if self.due[self.shape] == self.depth:
                effort -= self.words
                self._expand(self.shape)
            self.shape += 1
            if self.shape == len(self.shapes):
                self.shape, self.depth = 0, self.depth + 1
        return self.depth > self.deepest

    def _expand(self, shape: int) -> None:
        """A shape is an odd or an even number of moves from home, so nothing that is reached here
        is expanded at the same depth."""
        placings = self.placings
        count = self._take_fresh(shape)
        if not count:
            return
        self.found += count
        self.deepest = self.depth + 1
        cells, region = self.shapes[shape]
        for cell in range(16):
            gaps = placings.around(cells & 1 << cell) & region
            while gaps:
                gap = gaps & -gaps
                gaps ^= gap
                moved = cells ^ 1 << cell ^ gap
                old, new = placings.ones[cells & (1 << cell) - 1], placings.ones[moved & gap - 1]
                self._reach(placings.shape_of[moved << 4 | cell], old, new, count)

    def _take_fresh(self, shape: int) -> int:
        count = 0
        for word in range(self.words):
            at = shape * self.words + word
            fresh = self.fresh[word] = self.reached[at] & ~self.expanded[at]
            if fresh:
                self.expanded[at] |= fresh
                if (self.depth - 1) & 2:
                    self.out[at] |= fresh
            while fresh:
                self.listed[count] = 64 * word + self.bit_number[(fresh & -fresh) % 67]
                count += 1
                fresh &= fresh - 1
        return count

    def _reach(self, shape: int, old: int, new: int, count: int) -> None:
        self.due[shape] = self.depth + 1
        row = shape * self.words
        if old == new:
            for word in range(self.words):
                self.reached[row + word] |= self.fresh[word]
        else:
            reordering = self.placings.reordering(self.size, old, new)
            for index in range(count):
                order = self.placings.reordered[reordering + self.listed[index]]
                self.reached[row + (order >> 6)] |= ONE << (order & 63)
