"""The states that a search has generated. One table is both the visited set and the queue."""

from rushsolve.engine.budget import Budget
from rushsolve.engine.buffers import grown, zeros

HASH_FACTOR = 0x9E3779B97F4A7C15
WORD = (1 << 64) - 1

SMALL = 1 << 18  # Up to this many slots, the table fits the CPU cache and is kept sparse.
MAX_NODES = 1 << 31

# The arrays of small stores that were deleted. Reusing them saves cache misses.
_spare: list[tuple[memoryview, memoryview]] = []


class Store:
    """States in the order of their arrival, each with its parent, and a hash table over them.

    Nodes from 1 to `count - 1` are kept. A space writes children after them, where they are
    *staged*: they can be looked at like any node, and then be kept or overwritten.
    """

    def __init__(self, width: int, budget: Budget, with_depths: bool = False) -> None:
        self.width = width
        self.budget = budget
        self.count = 1
        self.room = 4096
        self.bits = 14
        try:
            self._keys, self._parents = _spare.pop()
        except IndexError:
            self._keys, self._parents = zeros("Q", 1), zeros("I", 1)
        self.with_depths = with_depths
        self._depths = zeros("I", 1)
        self._fit_columns(self.room)
        self.slots = zeros("I", 1 << self.bits)

    def __del__(self) -> None:
        if len(_spare) < 2 and len(self._keys) <= SMALL:
            _spare.append((self._keys, self._parents))

    def reserve(self, nodes: int) -> None:
        """Makes room for this many nodes, kept and staged together."""
        if nodes > self.room:
            self._grow(nodes)

    def clear(self) -> None:
        self.count = 1
        self.slots = zeros("I", len(self.slots))

    def stage(self, state: int, at: int) -> None:
        """Write a state that is given as one number, with no parent."""
        self.reserve(at + 1)
        self.parents[at] = 0
        for word in range(self.width - 1):
            self.keys[at * self.width + word] = state & WORD
            state >>= 64
        self.keys[(at + 1) * self.width - 1] = state

    def copy(self, source: "Store", node: int, at: int, parent: int) -> None:
        width = self.width
        for word in range(width):
            self.keys[at * width + word] = source.keys[node * width + word]
        self.parents[at] = parent

    def find(self, source: "Store", node: int) -> int:
        """The kept node with the same state as a node of `source`, or 0."""
        return self.slots[self._slot(source, node)]

    def prefetch(self, first: int, end: int) -> None:
        """Reads what `find` will read for these nodes. In a large store most of the time goes to
        cache misses, and in a loop without branches those overlap."""
        touched = 0
        for node in range(first, end):
            touched ^= self.keys[self.slots[self._hash(self, node)] * self.width]
        self.keys[0] = touched  # Otherwise the compiler would drop the loop.

    def keep(self, source: "Store", node: int) -> int:
        """Keeps a node, replacing any other with the same state. Returns its new index."""
        kept = self.count
        self.slots[self._slot(source, node)] = kept
        self.copy(source, node, kept, source.parents[node])
        self.count += 1
        return kept

    def keep_new(self, end: int) -> None:
        """Keeps the staged nodes before `end` whose states are new."""
        count = self.count
        if self.room > SMALL:
            self.prefetch(count, end)
        if self.width > 1:
            for node in range(count, end):
                if not self.find(self, node):
                    self.keep(self, node)
            return
        # The processor can't predict whether a state is new, so this loop never branches on it.
        # With the key as a sentinel in node 0, an empty slot ends the probe as a match does.
        shift, last = 64 - self.bits, WORD >> (64 - self.bits)
        for node in range(count, end):
            key = self.keys[node]
            self.keys[0] = key
            slot = (key * HASH_FACTOR & WORD) >> shift
            while self.keys[self.slots[slot]] != key:
                slot = (slot + 1) & last
            new = self.slots[slot] == 0
            self.slots[slot] += count * new
            self.keys[count] = key
            self.parents[count] = self.parents[node]
            count += new
        self.count = count

    def state(self, node: int) -> int:
        """A node's state as one number."""
        state = self.keys[(node + 1) * self.width - 1]
        for word in range(self.width - 2, -1, -1):
            state = state << 64 | self.keys[node * self.width + word]
        return state

    def path(self, node: int) -> list[int]:
        """The states from the root to a node."""
        states = []
        while node:
            states.append(self.state(node))
            node = self.parents[node]
        return states[::-1]

    def _hash(self, source: "Store", node: int) -> int:
        code = 0
        for word in range(self.width):
            code = (code ^ code >> 29 ^ source.keys[node * self.width + word]) * HASH_FACTOR & WORD
        return code >> (64 - self.bits)

    def _slot(self, source: "Store", node: int) -> int:
        """The slot that holds the node's state, or the empty one where it belongs."""
        width, last = self.width, WORD >> (64 - self.bits)
        slot = self._hash(source, node)
        while self.slots[slot]:
            other, word = self.slots[slot], 0
            while self.keys[other * width + word] == source.keys[node * width + word]:
                word += 1
                if word == width:
                    return slot
            slot = (slot + 1) & last
        return slot

    def _fit_columns(self, room: int) -> None:
        self.keys = self._keys = grown(self._keys, "Q", room * self.width, self.budget)
        self.parents = self._parents = grown(self._parents, "I", room, self.budget)
        if self.with_depths:
            self.depths = self._depths = grown(self._depths, "I", room, self.budget)

    def _grow(self, nodes: int) -> None:
        if nodes > MAX_NODES:
            raise MemoryError
        bits, room, size = self.bits, self.room, 0
        while room < nodes:
            bits += 2 if 1 << bits < SMALL else 1
            size = (WORD >> (64 - bits)) + 1
            room = size // 4 if size <= SMALL else size // 8 * 5
        if size > SMALL:
            self.budget.claim(4 * (size - len(self.slots)))
        self._fit_columns(room)
        self.slots = zeros("I", size)
        self.bits, self.room = bits, room
        # The newest first, so that a node is found before an older one that it replaced.
        last = size - 1
        for node in range(self.count - 1, 0, -1):
            slot = self._hash(self, node)
            while self.slots[slot]:
                slot = (slot + 1) & last
            self.slots[slot] = node
