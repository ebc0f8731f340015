"""The states that a search has met: one table is both the visited set and the queue."""

from rushsolve.engine.budget import Budget
from rushsolve.engine.buffers import grown, zeros

MIX = 0x9E3779B97F4A7C15
WORD = (1 << 64) - 1

SMALL = 1 << 18  # Up to so many slots the table fits a cache, and is kept sparse for speed.
MOST_NODES = 1 << 31

# The keys and parents of small stores that are gone. Reused, they are still in the cache.
_spare: list[tuple[memoryview, memoryview]] = []


class Store:
    """States in the order of their arrival, each with its parent, and a hash table over them.

    Nodes from 1 to `count - 1` are kept. A space writes children behind them, where they are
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
        """Make room for so many nodes, kept and staged together."""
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

    def warm(self, first: int, end: int) -> None:
        """Touch what `find` will read for these nodes. With no branch between them, the trips to
        memory overlap, and in a large store those are most of the cost."""
        touched = 0
        for node in range(first, end):
            touched ^= self.keys[self.slots[self._home(self, node)] * self.width]
        self.keys[0] = touched  # Or the compiler would drop the loop.

    def keep(self, source: "Store", node: int) -> int:
        """Keep a node, in place of any other with its state. Returns its new index."""
        kept = self.count
        self.slots[self._slot(source, node)] = kept
        self.copy(source, node, kept, source.parents[node])
        self.count += 1
        return kept

    def keep_new(self, end: int) -> None:
        """Keep those of the nodes staged up to `end` whose states are new."""
        count = self.count
        if self.room > SMALL:
            self.warm(count, end)
        if self.width > 1:
            for node in range(count, end):
                if not self.find(self, node):
                    self.keep(self, node)
            return
        # Whether a state is new is a coin toss to the processor, so this never branches on it.
        # With the key as a sentinel in node 0, an empty slot ends the probe as a match does.
        shift, last = 64 - self.bits, WORD >> (64 - self.bits)
        for node in range(count, end):
            key = self.keys[node]
            self.keys[0] = key
            slot = (key * MIX & WORD) >> shift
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

    def _home(self, source: "Store", node: int) -> int:
        mixed = 0
        for word in range(self.width):
            mixed = (mixed ^ mixed >> 29 ^ source.keys[node * self.width + word]) * MIX & WORD
        return mixed >> (64 - self.bits)

    def _slot(self, source: "Store", node: int) -> int:
        """The slot that holds the node's state, or the empty one where it belongs."""
        width, last = self.width, WORD >> (64 - self.bits)
        slot = self._home(source, node)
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
        if nodes > MOST_NODES:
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
            slot = self._home(self, node)
            while self.slots[slot]:
                slot = (slot + 1) & last
            self.slots[slot] = node
