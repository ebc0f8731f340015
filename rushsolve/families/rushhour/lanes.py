"""Where each vehicle can ever be. Its *place* is the index of its first cell along its lane."""

from functools import lru_cache

from rushsolve.engine.buffers import COMPILED, table
from rushsolve.families.rushhour import rules
from rushsolve.families.rushhour.rules import Grid, RushHourRules

MOST_VEHICLES = 128
FARTHEST = rules.MAX_SIDE
EMPTY, WALL = rules.EMPTY, rules.WALL  # Again here, to be C numbers.


class Lanes:
    """A board's vehicles as flat tables. Vehicle v at place p begins at `base[v] + p * stride[v]`.

    Walls, and the other vehicles in its lane, keep it within `lowest[v]` and `highest[v]`.
    A *way* is a vehicle with a direction: 2v for left or up, 2v + 1 for right or down.
    """

    def __init__(self, board: RushHourRules) -> None:
        self.board = board
        self.count = len(board.vehicles)
        self.target = board.target
        if not COMPILED:  # C arrays start as zeros, and a batch has no time to spare.
            self.base = table(MOST_VEHICLES)
            self.stride = table(MOST_VEHICLES)
            self.length = table(MOST_VEHICLES)
            self.horizontal = table(MOST_VEHICLES)
            self.lane = table(MOST_VEHICLES)
            self.start = table(MOST_VEHICLES)
            self.lowest = table(MOST_VEHICLES)
            self.highest = table(MOST_VEHICLES)
        self._measure(board.start, board.height, board.width)

    def _measure(self, grid: Grid, height: int, width: int) -> None:
        vehicles = self.board.vehicles
        for v in range(self.count):
            _, row, col, length, horizontal = vehicles[v]
            self.horizontal[v] = horizontal
            self.base[v] = row * width if horizontal else col
            self.stride[v] = 1 if horizontal else width
            self.start[v] = col if horizontal else row
            self.lane[v] = row if horizontal else col
            self.length[v] = length
        for v in range(self.count):
            cells = width if self.horizontal[v] else height
            self.lowest[v] = self.start[v] - self._room(grid, v, self.start[v] - 1, -1, -1)
            self.highest[v] = self.start[v] + self._room(
                grid, v, self.start[v] + self.length[v], cells, 1
            )
        v = self.target
        cells = width if self.horizontal[v] else height
        self.outward = self.board.exit in ("right", "bottom")
        self.exit_place = cells - self.length[v] if self.outward else 0

    def _room(self, grid: Grid, v: int, index: int, end: int, direction: int) -> int:
        """The cells up to a wall or the edge, less those of vehicles that share the lane."""
        room = 0
        while index != end:
            number = grid[self.base[v] + index * self.stride[v]]
            if number == WALL:
                break
            room += number == EMPTY or self.horizontal[number - 1] != self.horizontal[v]
            index += direction
        return room

    def has_way_out(self) -> bool:
        return self.lowest[self.target] <= self.exit_place <= self.highest[self.target]

    def count_places(self) -> int:
        """Of all vehicles together."""
        places = 0
        for v in range(self.count):
            places += self.highest[v] - self.lowest[v] + 1
        return places

    def grid(self, places: list[int]) -> Grid:
        cells = bytearray(len(self.board.start))
        for cell in self.board.walls:
            cells[cell] = WALL
        for v, place in enumerate(places):
            for index in range(place, place + self.length[v]):
                cells[self.base[v] + index * self.stride[v]] = v + 1
        return bytes(cells)

    def name(self, slides: list[tuple[int, int]]) -> list[str]:
        """Pairs of a vehicle and a distance as moves. Slides of one vehicle in a row are joined."""
        moves, vehicles = [], self.board.vehicles
        total = 0
        for index in range(len(slides)):
            v, distance = slides[index]
            total += distance
            if index + 1 == len(slides) or slides[index + 1][0] != v:
                moves.append(_slides_of(vehicles[v][0])[total + FARTHEST])
                total = 0
        return moves


@lru_cache(maxsize=1024)
def _slides_of(label: str) -> list[str]:
    return [f"{label}{distance:+}" for distance in range(-FARTHEST, FARTHEST + 1)]
