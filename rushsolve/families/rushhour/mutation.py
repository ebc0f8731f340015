"""Random 6x6 boards, and small random changes to them. A set of cells is an int with a bit each."""

from random import Random
from string import ascii_uppercase

from rushsolve.families.rushhour.puzzle import RushHour
from rushsolve.families.rushhour.rules import Vehicle

SIDE = 6
EXIT_ROW = 2
CHANGES = (0, 1), (0, 1), (0, 2), (1, 0), (1, 1), (1, 1), (2, 2), (1, 2)  # Taken away, added.

Spot = tuple[int, int, int, bool]  # A vehicle without its label.


def _cells(spot: Spot) -> int:
    row, col, length, horizontal = spot
    return sum(1 << row * SIDE + col + at * (1 if horizontal else SIDE) for at in range(length))


CELLS = {
    spot: _cells(spot)
    for length in (2, 3)
    for lane in range(SIDE)
    for place in range(SIDE - length + 1)
    for spot in ((lane, place, length, True), (place, lane, length, False))
}
SPOTS = [(spot, cells) for spot, cells in CELLS.items() if not (spot[3] and spot[0] == EXIT_ROW)]
WALLS = [cell for cell in range(SIDE * SIDE) if cell // SIDE != EXIT_ROW]


def spots_of(board: RushHour) -> list[Spot]:
    return [vehicle[1:] for vehicle in board.vehicles]


def make_board(spots: list[Spot], walls: tuple[int, ...]) -> RushHour:
    """The first spot is the target's, and each vehicle is labelled by its index."""
    vehicles = [Vehicle(ascii_uppercase[at], *spot) for at, spot in enumerate(spots)]
    return RushHour(SIDE, SIDE, vehicles, 0, "right", walls)


def solved_board(random: Random, vehicles: int, walls: int) -> RushHour:
    return _added([(EXIT_ROW, SIDE - 2, 2, True)], random.sample(WALLS, walls), vehicles, random)


def changed(board: RushHour, random: Random) -> RushHour:
    """The board with a vehicle or two added, taken away or swapped, and perhaps a wall moved."""
    spots, walls = spots_of(board), list(board.walls)
    take, add = random.choice(CHANGES)
    for _ in range(min(take, len(spots) - 1)):
        del spots[random.randrange(1, len(spots))]
    if walls and random.random() < 0.2:
        del walls[random.randrange(len(walls))]
        taken = _taken(spots, walls)
        walls.append(random.choice([cell for cell in WALLS if not taken >> cell & 1]))
    return _added(spots, walls, add, random)


def _added(spots: list[Spot], walls: list[int], count: int, random: Random) -> RushHour:
    taken = _taken(spots, walls)
    for _ in range(count):
        if free := [spot for spot, cells in SPOTS if not cells & taken]:
            spots.append(random.choice(free))
            taken |= CELLS[spots[-1]]
    return make_board(spots, tuple(walls))


def _taken(spots: list[Spot], walls: list[int]) -> int:
    return sum(map(CELLS.__getitem__, spots)) + sum(1 << wall for wall in walls)
