"""A board as flat tables: where each vehicle can ever be, and where it is in one state.

A vehicle's *lane* is its row or column, and its *place* is the index of its first cell along it.
A *direction* names the vehicle too: 2 * vehicle is back (left or up), and one more is forth.
"""

from functools import lru_cache

from rushsolve.engine.buffers import COMPILED, table
from rushsolve.engine.store import Store
from rushsolve.families.rushhour.rules import EMPTY, MAX_SIDE, WALL, Grid, RushHourRules

MAX_VEHICLES = 128
NO_VEHICLE = -1


class Lanes:
    """Tables indexed by vehicle. At a given place, its first cell is `base + place * stride`.
    Walls and the other vehicles in its lane keep its place between `lowest` and `highest`."""

    def __init__(self, board: RushHourRules) -> None:
        self.board = board
        self.count = len(board.vehicles)
        self.target = board.target
        if not COMPILED:  # C arrays start as zeros, and filling them would slow a batch.
            self.base = table(MAX_VEHICLES)
            self.stride = table(MAX_VEHICLES)
            self.length = table(MAX_VEHICLES)
            self.horizontal = table(MAX_VEHICLES)
            self.lane = table(MAX_VEHICLES)
            self.start = table(MAX_VEHICLES)
            self.lowest = table(MAX_VEHICLES)
            self.highest = table(MAX_VEHICLES)
        self._measure(board.start, board.height, board.width)

    def _measure(self, grid: Grid, height: int, width: int) -> None:
        vehicles = self.board.vehicles
        for vehicle in range(self.count):
            _, row, col, length, horizontal = vehicles[vehicle]
            self.horizontal[vehicle] = horizontal
            self.base[vehicle] = row * width if horizontal else col
            self.stride[vehicle] = 1 if horizontal else width
            self.start[vehicle] = col if horizontal else row
            self.lane[vehicle] = row if horizontal else col
            self.length[vehicle] = length
        for vehicle in range(self.count):
            start, length = self.start[vehicle], self.length[vehicle]
            cells = width if self.horizontal[vehicle] else height
            self.lowest[vehicle] = start - self._room(grid, vehicle, start - 1, -1, -1)
            self.highest[vehicle] = start + self._room(grid, vehicle, start + length, cells, 1)
        cells = width if self.horizontal[self.target] else height
        self.exit_is_forth = self.board.exit in ("right", "bottom")
        self.exit_place = cells - self.length[self.target] if self.exit_is_forth else 0

    def _room(self, grid: Grid, vehicle: int, index: int, end: int, step: int) -> int:
        """Counts the cells up to a wall or the edge, except those of vehicles in the same lane."""
        room = 0
        while index != end:
            number = grid[self.base[vehicle] + index * self.stride[vehicle]]
            if number == WALL:
                break
            room += number == EMPTY or self.horizontal[number - 1] != self.horizontal[vehicle]
            index += step
        return room

    def has_way_out(self) -> bool:
        return self.lowest[self.target] <= self.exit_place <= self.highest[self.target]

    def count_places(self) -> int:
        """The number of possible places, summed over all vehicles."""
        places = 0
        for vehicle in range(self.count):
            places += self.highest[vehicle] - self.lowest[vehicle] + 1
        return places

    def grid(self, places: list[int]) -> Grid:
        cells = bytearray(len(self.board.start))
        for cell in self.board.walls:
            cells[cell] = WALL
        for vehicle, place in enumerate(places):
            for index in range(place, place + self.length[vehicle]):
                cells[self.base[vehicle] + index * self.stride[vehicle]] = vehicle + 1
        return bytes(cells)

    def write_moves(self, slides: list[tuple[int, int]]) -> list[str]:
        """Writes (vehicle, distance) pairs as moves, joining consecutive slides of one vehicle."""
        moves, vehicles, total = [], self.board.vehicles, 0
        for index in range(len(slides)):
            vehicle, distance = slides[index]
            total += distance
            if index + 1 == len(slides) or slides[index + 1][0] != vehicle:
                moves.append(_move_names(vehicles[vehicle][0])[total + MAX_SIDE])
                total = 0
        return moves


@lru_cache(maxsize=1024)
def _move_names(label: str) -> list[str]:
    return [f"{label}{distance:+}" for distance in range(-MAX_SIDE, MAX_SIDE + 1)]


class Occupancy:
    """One state laid out on the board, so that the vehicle on a cell can be looked up.
    A packed state has four bits for each vehicle's place, sixteen vehicles to a word."""

    def __init__(self, lanes: Lanes) -> None:
        self.lanes = lanes
        self.place = table(MAX_VEHICLES)
        self.words = table(MAX_VEHICLES // 16)
        self.moved = table(MAX_VEHICLES)
        self.owner = table(256)
        self.front = table(2 * MAX_VEHICLES)  # By direction: the vehicle's leading cell,
        self.step = table(2 * MAX_VEHICLES)  # the offset from one cell to the next,
        self.room = table(2 * MAX_VEHICLES)  # and how far it can go if nothing crosses its lane.
        for cell in range(256):
            self.owner[cell] = NO_VEHICLE  # Walls too: `Lanes` keeps vehicles away from them.
        for vehicle in range(self.lanes.count):
            stride = self.lanes.stride[vehicle]
            self.step[2 * vehicle], self.step[2 * vehicle + 1] = -stride, stride
            self._set_place(vehicle, self.lanes.start[vehicle])
            self._set_owner(vehicle, vehicle)
        start = self.packed()
        for word in range((self.lanes.count + 15) // 16):
            self.words[word] = start >> 64 * word & (1 << 64) - 1

    def packed(self) -> int:
        places = [self.place[vehicle] for vehicle in range(self.lanes.count)]
        return sum(place << 4 * vehicle for vehicle, place in enumerate(places))

    def load(self, store: Store, node: int) -> None:
        """Lays out a node's state. Successive nodes are similar, so only what differs is moved."""
        count = 0
        for word in range(store.width):
            new = store.keys[node * store.width + word]
            changes, self.words[word] = new ^ self.words[word], new
            vehicle = 16 * word
            while changes:
                if changes & 15:
                    self._set_owner(vehicle, NO_VEHICLE)
                    self._set_place(vehicle, new & 15)
                    self.moved[count] = vehicle
                    count += 1
                changes >>= 4
                new >>= 4
                vehicle += 1
        for index in range(count):
            self._set_owner(self.moved[index], self.moved[index])

    def _set_place(self, vehicle: int, place: int) -> None:
        self.place[vehicle] = place
        first = self.lanes.base[vehicle] + place * self.lanes.stride[vehicle]
        last = first + (self.lanes.length[vehicle] - 1) * self.lanes.stride[vehicle]
        self.front[2 * vehicle], self.front[2 * vehicle + 1] = first, last
        self.room[2 * vehicle] = place - self.lanes.lowest[vehicle]
        self.room[2 * vehicle + 1] = self.lanes.highest[vehicle] - place

    def _set_owner(self, vehicle: int, owner: int) -> None:
        for index in range(self.lanes.length[vehicle]):
            self.owner[self.front[2 * vehicle] + index * self.lanes.stride[vehicle]] = owner
