"""One state laid out on the board, so that a cell's vehicle can be looked up."""

from rushsolve.engine.buffers import table
from rushsolve.engine.store import Store
from rushsolve.families.rushhour.lanes import MOST_VEHICLES, Lanes

NOBODY = -1


class Traffic:
    """A packed state has four bits for each vehicle's place, sixteen vehicles to a word."""

    def __init__(self, lanes: Lanes) -> None:
        self.lanes = lanes
        self.place = table(MOST_VEHICLES)
        self.words = table(MOST_VEHICLES // 16)
        self.moved = table(MOST_VEHICLES)
        self.owner = table(256)
        self.front = table(2 * MOST_VEHICLES)  # By way: the cell that leads,
        self.step = table(2 * MOST_VEHICLES)  # what takes a cell to the next one,
        self.room = table(2 * MOST_VEHICLES)  # and the squares to go if crossing vehicles yield.
        for cell in range(256):
            self.owner[cell] = NOBODY  # Walls too: `Lanes` keeps vehicles away from them.
        for v in range(self.lanes.count):
            self.step[2 * v], self.step[2 * v + 1] = -self.lanes.stride[v], self.lanes.stride[v]
            self._put(v, self.lanes.start[v])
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
                    self._put(v, new & 15)
                    self.moved[count] = v
                    count += 1
                changes >>= 4
                new >>= 4
                v += 1
        for index in range(count):
            self._paint(self.moved[index], self.moved[index])

    def _put(self, v: int, place: int) -> None:
        self.place[v] = place
        self.front[2 * v] = self.lanes.base[v] + place * self.lanes.stride[v]
        self.front[2 * v + 1] = (
            self.front[2 * v] + (self.lanes.length[v] - 1) * self.lanes.stride[v]
        )
        self.room[2 * v] = place - self.lanes.lowest[v]
        self.room[2 * v + 1] = self.lanes.highest[v] - place

    def _paint(self, v: int, owner: int) -> None:
        for index in range(self.lanes.length[v]):
            self.owner[self.front[2 * v] + index * self.lanes.stride[v]] = owner
