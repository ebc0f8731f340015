"""Breadth-first search over the positions of one fleet, from many starts at once.

A move is named by the place where it ends, so all the moves of a position are two words, like the
position itself. `narrow.py` finds moves in the same way, but has only one word.
"""

from rushsolve.engine import bitwise
from rushsolve.engine.budget import Budget, Progress
from rushsolve.engine.buffers import COMPILED, grown, table, zeros
from rushsolve.families.rushhour.census.layouts import Layouts

BATCH = 128  # Nodes that are expanded together.
MAX_CHILDREN = 96 * BATCH
MIN_SLOT_BITS = 16
CHECK_EVERY = 1 << 20  # Nodes.
ONE = 1
WORD = (1 << 64) - 1
ROW_MIXER, COLUMN_MIXER = 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F


class FleetSearch:
    """Nodes are numbered from 1, in the order of arrival. Arrays with two words for each node
    have the rows at `2 * node` and the columns after them.

    Every node is in the tree of one start. Starts whose trees touch are in one cluster.
    """

    def __init__(self, layouts: Layouts) -> None:
        self.layouts, self.budget = layouts, Budget()
        if not COMPILED:
            self.groups = table(16)  # The fleet.
            # By line and by its byte: the places in rows, and in columns, that its vehicles block.
            self.in_rows = [table(256) for _ in range(16)]
            self.in_columns = [table(256) for _ in range(16)]
            self.field = table(2 * 64)  # By side and a place's `hash_bit`: its vehicle's places.
            self.before = table(2 * 64)  # The places that cross its line before its first cell.
            self.forth, self.back, self.walled, self.mixers = table(2), table(2), table(2), table(2)
            self.words, self.moves = table(2 * BATCH + 1), table(2 * BATCH + 2)
        self.mixers[0], self.mixers[1] = ROW_MIXER, COLUMN_MIXER
        self.positions, self.known = zeros("Q", 1), zeros("Q", 1)
        self.parents, self.starts, self.clusters = zeros("I", 1), zeros("I", 1), zeros("I", 1)
        self.slots = zeros("I", 1 << MIN_SLOT_BITS)
        self.count = 1
        self.room = self.epoch = self.expanded = self.checked = self.start_count = 0

    def begin(self, walls: int) -> None:
        """Starts a new search, of the fleet that is in `groups`."""
        self._forget_nodes()
        self.count, self.start_count = 1, 0
        self.shift = 64 - MIN_SLOT_BITS  # A hash's top bits choose the slot.
        self.slot_mask = WORD >> self.shift
        for side in range(2):
            self.forth[side] = self.back[side] = self.walled[side] = 0
        for row in range(self.layouts.height):
            self._tabulate_line(row, self.layouts.width)
        for column in range(self.layouts.width):
            self._tabulate_line(8 + column, self.layouts.height)
        for cell in range(64 if walls else 0):
            if walls >> cell & 1:
                row, column = cell // 8, cell % 8
                self.walled[0] |= self._covering(row, column)
                self.walled[1] |= self._covering(8 + column, row)

    def _covering(self, line: int, cell: int) -> int:
        """The places of a line that cover one of its cells."""
        return (self.layouts.covering[self.groups[line]] >> 8 * cell & 255) << 8 * (line & 7)

    def _tabulate_line(self, line: int, cells: int) -> None:
        layouts, group = self.layouts, self.groups[line]
        side, shift = line >> 3, 8 * (line & 7)
        if not layouts.all_places[group]:
            return
        touching = 0  # The places of the other side that reach into this line.
        for cell in range(cells):
            touching |= self._covering(8 - 8 * side + cell, line & 7)
        self.forth[side] |= (layouts.all_places[group] ^ layouts.firsts[group]) << shift
        self.back[side] |= (layouts.all_places[group] ^ layouts.lasts[group]) << shift
        for layout in range(layouts.first_layout[group], layouts.stop_layout[group]):
            along, across = layouts.excluded[layout] << shift, touching & layouts.crossed[layout]
            self.in_rows[line][layouts.places[layout]] = across if side else along
            self.in_columns[line][layouts.places[layout]] = along if side else across
        place = 0
        while layouts.all_places[group] >> place:
            at = 64 * side + bitwise.hash_bit(ONE << shift + place)
            self.field[at] = ONE * layouts.field[8 * group + place] << shift
            self.before[at] = touching & (ONE << 8 * layouts.start[8 * group + place]) - 1
            place += 1

    def add_start(self, rows: int, columns: int) -> None:
        """All starts must differ, and be added before any node is expanded."""
        self._make_room()
        node = self.count
        self.positions[2 * node], self.positions[2 * node + 1] = rows, columns
        self.known[2 * node] = self.known[2 * node + 1] = self.parents[node] = 0
        self.starts[node] = self.clusters[node] = self.start_count = node
        self._enter(node)
        self.count += 1

    def expand(self, first: int, stop: int, row_moves: int, column_moves: int) -> None:
        """Adds the new children of these nodes, by those of their moves that are in the masks."""
        while first < stop:
            last, first_child = min(first + BATCH, stop), self.count
            self._make_room()
            self._add_children(self._choose_moves(first, last, row_moves, column_moves))
            self._note_known_moves(first_child)
            self.expanded += last - first
            first = last
            if self.expanded - self.checked > CHECK_EVERY:
                self.checked = self.expanded
                self.budget.check(self._progress)

    def _progress(self, seconds: float) -> Progress:
        return Progress(seconds, self.expanded)

    def _choose_moves(self, first: int, stop: int, row_moves: int, column_moves: int) -> int:
        """Lists in `words` the halves of positions that have `moves` to try. Returns how many."""
        listed = 0
        for node in range(first, stop):
            rows, columns = self.positions[2 * node], self.positions[2 * node + 1]
            blocked_rows, blocked_columns = self.walled[0], self.walled[1]
            for line in range(7):
                byte = rows >> 8 * line & 255
                blocked_rows |= self.in_rows[line][byte]
                blocked_columns |= self.in_columns[line][byte]
            for line in range(7):
                byte = columns >> 8 * line & 255
                blocked_rows |= self.in_rows[8 + line][byte]
                blocked_columns |= self.in_columns[8 + line][byte]
            listed = self._list(2 * node, self._slides(0, rows, blocked_rows), row_moves, listed)
            moves = self._slides(1, columns, blocked_columns)
            listed = self._list(2 * node + 1, moves, column_moves, listed)
        return listed

    def _slides(self, side: int, taken: int, blocked: int) -> int:
        forth, back = self.forth[side] & ~blocked, self.back[side] & ~blocked
        ahead = ((forth + (taken << 1 & forth)) ^ forth) & forth  # A carry runs through the gap.
        behind = taken >> 1 & back
        behind |= behind >> 1 & back
        back &= back >> 1
        behind |= behind >> 2 & back
        behind |= behind >> 2 & back
        return ahead | behind

    def _list(self, word: int, moves: int, wanted: int, listed: int) -> int:
        wanted &= moves & ~self.known[word]
        self.known[word] = moves  # Once they are tried, all of them lead to known positions.
        self.words[listed], self.moves[listed] = word, wanted
        return listed + (wanted != 0)

    def _add_children(self, listed: int) -> None:
        """Each child is written down, and then counted only if it is new. So the loop has no branch
        that the processor would often mispredict."""
        count, index, moves = self.count, 0, self.moves[0]
        while index < listed:
            word, bit = self.words[index], moves & -moves
            side, start = word & 1, self.starts[word >> 1]
            moved = self.positions[word] & ~self.field[64 * side + bitwise.hash_bit(bit)] | bit
            other = self.positions[word ^ 1]
            self.positions[2 * count + side], self.positions[2 * count + 1 - side] = moved, other
            self.parents[count], self.starts[count] = word, start
            slot = (moved * self.mixers[side] + other * self.mixers[1 - side] & WORD) >> self.shift
            while True:
                slot &= self.slot_mask
                node = self.slots[slot] - self.epoch
                node = node if node > 0 else count  # An empty slot stands for the child itself.
                at = 2 * node + side
                if not (self.positions[at] ^ moved | self.positions[at ^ 1] ^ other):
                    break
                slot += 1
            self.slots[slot] = self.epoch + node
            count += node == count
            if self.clusters[self.starts[node]] != self.clusters[start]:
                self._merge(self.clusters[self.starts[node]], self.clusters[start])
            is_last = moves == bit
            moves = moves ^ bit | self.moves[index + 1] & -is_last
            index += is_last
        self.count = count

    def _note_known_moves(self, first_child: int) -> None:
        """Finds the moves that a child need not try, since they lead to a known position.

        One kind slides the same vehicle again. The other could also have been made first, by the
        parent, where it gave a position that will be expanded before this child is.
        """
        parent = later_rows = later_columns = 0
        for child in range(self.count - 1, first_child - 1, -1):
            word = self.parents[child]
            is_sibling, parent, side = word >> 1 == parent, word >> 1, word & 1
            later_rows &= -is_sibling
            later_columns &= -is_sibling
            self.known[2 * child] = self.known[2 * parent] & ~later_rows
            self.known[2 * child + 1] = self.known[2 * parent + 1] & ~later_columns
            later_rows |= self.positions[2 * child]
            later_columns |= self.positions[2 * child + 1]
            old, new = self.positions[word], self.positions[2 * child + side]
            left, reached = (
                64 * side + bitwise.hash_bit(old & ~new),
                64 * side + bitwise.hash_bit(new & ~old),
            )
            self.known[2 * child + side] |= self.field[reached]
            # A move that ends in the way of this one could not have been made before it.
            self.known[2 * child + 1 - side] &= ~(self.before[left] ^ self.before[reached])

    def _merge(self, one: int, other: int) -> None:
        for start in range(1, self.start_count + 1):
            if self.clusters[start] == max(one, other):
                self.clusters[start] = min(one, other)

    def _make_room(self) -> None:
        if self.count + MAX_CHILDREN > self.room:
            self._grow()
        if self.count * 4 > self.slot_mask:
            self._forget_nodes()
            self.shift -= 2
            self.slot_mask = WORD >> self.shift
            if self.slot_mask >= len(self.slots):
                self._grow_slots()
            for node in range(1, self.count):
                self._enter(node)

    def _grow(self) -> None:
        self.room = 2 * (self.count + MAX_CHILDREN)
        self.positions = grown(memoryview(self.positions), "Q", 2 * self.room, self.budget)
        self.known = grown(memoryview(self.known), "Q", 2 * self.room, self.budget)
        self.parents = grown(memoryview(self.parents), "I", self.room, self.budget)
        self.starts = grown(memoryview(self.starts), "I", self.room, self.budget)
        self.clusters = grown(memoryview(self.clusters), "I", self.room, self.budget)

    def _grow_slots(self) -> None:
        if self.slot_mask >> 32:
            raise MemoryError
        self.budget.claim(4 * self.slot_mask)
        self.slots = zeros("I", self.slot_mask + 1)

    def _forget_nodes(self) -> None:
        """A slot holds the `epoch` plus a node. So raising the epoch empties all slots at once."""
        self.epoch += self.count
        if self.epoch >> 31:
            self.epoch, self.slots = 0, zeros("I", len(self.slots))

    def _enter(self, node: int) -> None:
        rows, columns = self.positions[2 * node], self.positions[2 * node + 1]
        slot = (rows * ROW_MIXER + columns * COLUMN_MIXER & WORD) >> self.shift
        while self.slots[slot & self.slot_mask] > self.epoch:
            slot += 1
        self.slots[slot & self.slot_mask] = self.epoch + node
