"""One state laid out on the board, so that a cell's vehicle can be looked up."""

from rushsolve.families.rushhour.lanes import MOST_VEHICLES, Lanes
from rushsolve.search.buffers import table
from rushsolve.search.store import Store

NOBODY = -1


class Traffic:
    """A packed state has four bits for each vehicle's place, sixteen vehicles to a word."""

    def __init__(self, lanes: Lanes) -> None:
        self.lanes = lanes
        self.place = table(MOST_VEHICLES)
        self.words = table(MOST_VEHICLES)
        self.moved = table(MOST_VEHICLES)
        self.owner = table(256)
        for cell in range(256):
            self.owner[cell] = NOBODY  # Walls too: `Lanes` keeps vehicles away from them.
        for v in range(self.lanes.count):
            self.place[v] = self.lanes.start[v]
            self._paint(v, v)
        start = self.packed()
        for word in range((self.lanes.count + 15) // 16):
            self.words[word] = start >> 64 * word & (1 << 64) - 1

    def packed(self) -> int:
        places = [self.place[v] for v in range(self.lanes.count)]
        return sum(place << 4 * v for v, place in enumerate(places))

    def load(self, store: Store, node: int) -> None:
        """Lay out a node. One is much like the next, so only what differs is moved."""
        count = 0
        for word in range(store.width):
            new = store.keys[node * store.width + word]
            changes, self.words[word] = new ^ self.words[word], new
            v = 16 * word
            while changes:
                if changes & 15:
                    self._paint(v, NOBODY)
                    self.place[v] = new & 15
                    self.moved[count] = v
                    count += 1
                changes >>= 4
                new >>= 4
                v += 1
        for index in range(count):
            self._paint(self.moved[index], self.moved[index])

    def _paint(self, v: int, owner: int) -> None:
        stride = self.lanes.stride[v]
        cell = self.lanes.base[v] + self.place[v] * stride
        for _ in range(self.lanes.length[v]):
            self.owner[cell] = owner
            cell += stride

    def room(self, way: int) -> int:
        """How far a vehicle could go this way, if those that cross its lane stood aside."""
        v = way >> 1
        if way & 1:
            return self.lanes.highest[v] - self.place[v]
        return self.place[v] - self.lanes.lowest[v]

    def front(self, way: int) -> int:
        """The cell of a vehicle that leads when it goes this way."""
        v = way >> 1
        index = self.place[v] + (self.lanes.length[v] - 1) * (way & 1)
        return self.lanes.base[v] + index * self.lanes.stride[v]

    def step(self, way: int) -> int:
        """From a cell to the next one this way."""
        return self.lanes.stride[way >> 1] * (2 * (way & 1) - 1)
