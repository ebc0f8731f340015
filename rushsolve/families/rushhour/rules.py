"""Rush Hour: vehicles slide along their length until the target touches the exit."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, Self

from rushsolve.errors import IllegalMoveError, NoSuchPieceError, PuzzleError, quoted, wrong_size
from rushsolve.families.rushhour.cells import EDGE, place_vehicles, slide_all
from rushsolve.families.rushhour.cells import EMPTY as EMPTY
from rushsolve.families.rushhour.cells import WALL as WALL
from rushsolve.position import Vehicle as Vehicle
from rushsolve.rules import Rules
from rushsolve.wording import cell_name

MAX_SIDE = 16

Side = Literal["right", "left", "top", "bottom"]
Grid = bytes  # One byte per cell, row by row: EMPTY, WALL, or a vehicle's index plus one.


class RushHourRules(Rules[Grid]):
    """A board. Labels are unique and hold no white space; `target` indexes `vehicles`."""

    def __init__(
        self,
        height: int,
        width: int,
        vehicles: Sequence[Vehicle],
        target: int,
        exit: Side = "right",
        walls: Iterable[int] = (),
    ) -> None:
        if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
            raise wrong_size(height, width, f"it can be at most {MAX_SIDE} by {MAX_SIDE}")
        self.height, self.width = height, width
        self.vehicles, self.walls = tuple(vehicles), tuple(walls)
        self.target, self.exit = target, exit
        self.start = self._place_vehicles()
        self._index = {vehicle.label: index for index, vehicle in enumerate(vehicles)}
        if len(self._index) < len(vehicles):
            labels = [vehicle.label for vehicle in vehicles]
            twice = next(label for label in labels if labels.count(label) > 1)
            raise PuzzleError(f"two vehicles are labelled {twice}; rename one")
        if vehicles[target].horizontal != (exit in ("left", "right")):
            raise PuzzleError(
                f"the target {vehicles[target].label} can't slide towards the exit at the {exit}; "
                "name another target with --target, or say where the exit is with --exit"
            )

    def _place_vehicles(self) -> Grid:
        height, width = self.height, self.width
        grid = bytearray(height * width)
        for cell in self.walls:
            grid[cell] = WALL
        misfit = place_vehicles(grid, self.vehicles, height, width)
        if not misfit:
            return bytes(grid)
        index, cell = misfit
        label, row, col, length, _ = self.vehicles[index]
        if cell != EDGE:
            other, where = self._occupant(grid[cell]), cell_name(cell, width)
            raise PuzzleError(f"vehicle {label} overlaps {other} at {where}; move one of them")
        name = f"vehicle {label} at row {row + 1}, column {col + 1}"
        if length < 2:
            raise PuzzleError(f"{name} has a length of {length}; it must cover two cells or more")
        raise PuzzleError(f"{name} does not fit on a board of {height} rows and {width} columns")

    def moves(self, state: Grid) -> Iterator[str]:
        for label, row, col, length, horizontal in self.vehicles_at(state):
            first = row * self.width + col
            lane = state[first - col :][: self.width] if horizontal else state[col :: self.width]
            place = col if horizontal else row
            for sign, ahead in ("-", lane[:place][::-1]), ("+", lane[place + length :]):
                room = len(ahead) - len(ahead.lstrip(bytes([EMPTY])))
                yield from (f"{label}{sign}{squares}" for squares in range(1, room + 1))

    def apply(self, state: Grid, move: str) -> Grid:
        return self.apply_all(state, [move])

    def apply_all(self, state: Grid, moves: Iterable[str]) -> Grid:
        """Checks each move as it goes, and raises IllegalMoveError with the reason."""
        grid = bytearray(state)
        if collision := slide_all(grid, self._index, moves, self.width):
            label, cell = collision
            self.index_of(label)  # This raises the error for an unknown label.
            if cell == EDGE:
                raise IllegalMoveError(f"{label} would leave the board")
            occupant, where = self._occupant(grid[cell]), cell_name(cell, self.width)
            raise IllegalMoveError(f"{label} runs into {occupant} at {where}")
        return bytes(grid)

    def is_goal(self, state: Grid) -> bool:
        return state[self.exit_cell()] == self.target + 1

    def exit_cell(self) -> int:
        """The cell on the board that lies next to the exit."""
        _, row, col, _, _ = self.vehicles[self.target]
        if self.exit in ("left", "right"):
            return row * self.width + (0 if self.exit == "left" else self.width - 1)
        return (0 if self.exit == "top" else self.height - 1) * self.width + col

    def vehicles_at(self, state: Grid) -> list[Vehicle]:
        return [
            Vehicle(label, *divmod(state.index(number), self.width), length, horizontal)
            for number, (label, _, _, length, horizontal) in enumerate(self.vehicles, 1)
        ]

    def at(self, state: Grid) -> Self:
        moved = super().at(state)
        moved.vehicles = tuple(self.vehicles_at(state))
        return moved

    def index_of(self, label: str) -> int:
        if (index := self._index.get(label)) is None:
            raise NoSuchPieceError(f"there is no vehicle {quoted(label)}")
        return index

    def _occupant(self, number: int) -> str:
        return "a wall" if number == WALL else self.vehicles[number - 1].label


def side_needed(vehicle: Vehicle) -> int:
    """The side of the smallest board that the vehicle fits on."""
    _, row, col, length, horizontal = vehicle
    return max(row + 1, col + length) if horizontal else max(row + length, col + 1)
