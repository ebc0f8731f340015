"""The board of a sliding-block puzzle, and sets of its cells as the bits of a number."""

from collections.abc import Iterable, Iterator

MAX_SIDE = 10

Cell = tuple[int, int]  # Row and column, from 0.
Mask = int  # A set of cells.


class Board:
    """A border runs round the cells, so a step is a shift, which the edge blocks like a wall."""

    def __init__(self, height: int, width: int, walls: Mask = 0) -> None:
        self.height, self.width = height, width
        self.stride = stride = width + 1
        self.offsets = {"U": -stride, "D": stride, "L": -1, "R": 1}
        self.walls = walls
        self.floor = sum(((1 << width) - 1) << stride * (row + 1) for row in range(height))
        self.floor -= self.walls

    def mask(self, cells: Iterable[Cell]) -> Mask:
        return sum([1 << (row + 1) * self.stride + col for row, col in cells])

    def cells(self, mask: Mask) -> Iterator[Cell]:
        """In reading order."""
        while mask:
            yield divmod((mask & -mask).bit_length() - 1 - self.stride, self.stride)
            mask &= mask - 1

    def step(self, mask: Mask, direction: str) -> Mask:
        offset = self.offsets[direction]
        return mask << offset if offset > 0 else mask >> -offset

    def around(self, mask: Mask) -> Mask:
        """The cells, and those that touch them."""
        return mask | mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride

    def parts(self, mask: Mask) -> Iterator[Mask]:
        """The groups of cells that touch, in reading order."""
        while mask:
            part = mask & -mask
            while (grown := self.around(part) & mask) != part:
                part = grown
            yield part
            mask -= part

    def routes(self, piece: Mask, free: Mask) -> dict[Mask, str]:
        """Each place that a piece can get to within some cells, and a shortest path there."""
        routes, queue = {piece: ""}, [piece]
        for place in queue:
            for direction in self.offsets:
                near = self.step(place, direction)
                if not near & ~free and near not in routes:
                    routes[near] = routes[place] + direction
                    queue.append(near)
        return routes

    def name(self, mask: Mask) -> str:
        """The first of some cells, as messages name it."""
        row, col = next(self.cells(mask))
        return f"row {row + 1}, column {col + 1}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return self.floor


def shape_of(piece: Mask) -> Mask:
    """The same for all places of a piece."""
    return piece // (piece & -piece)
