"""Rush Hour: vehicles slide along their length until the target touches the exit."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, Self

from rushsolve.errors import IllegalMoveError, NoSuchPieceError, PuzzleError, quoted
from rushsolve.families.rushhour.cells import EDGE, park, slide_all
from rushsolve.families.rushhour.cells import EMPTY as EMPTY
from rushsolve.families.rushhour.cells import WALL as WALL
from rushsolve.families.rushhour.notation import (
    find_slides,
    read_slide,
    read_written_slide,
    squares_of,
)
from rushsolve.position import Position
from rushsolve.position import Vehicle as Vehicle
from rushsolve.puzzle import Puzzle, cell_name, cut_into_rows
from rushsolve.reading.mentions import Mention
from rushsolve.reading.writing import Rows

MAX_SIDE = 16

Side = Literal["left", "right", "top", "bottom"]
Grid = bytes  # A byte a cell in reading order: EMPTY, WALL, or a vehicle's index plus one.


class RushHourRules(Puzzle[Grid]):
    """A board. Labels are unique and hold no white space; `target` indexes `vehicles`."""

    kind = "rushhour"
    settings = ("size", "target", "exit")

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
            raise PuzzleError(
                f"the board has {height} rows and {width} columns; "
                f"the most is {MAX_SIDE} by {MAX_SIDE}"
            )
        self.height = height
        self.width = width
        self.vehicles = tuple(vehicles)
        self.target = target
        self.exit = exit
        self.walls = tuple(walls)
        self.start = self._park()
        self._index = {vehicle.label: index for index, vehicle in enumerate(vehicles)}
        if len(self._index) < len(vehicles):
            labels = [vehicle.label for vehicle in vehicles]
            twice = next(label for label in labels if labels.count(label) > 1)
            raise PuzzleError(f"two vehicles are labelled {twice}; rename one")
        if vehicles[target].horizontal != (exit in ("left", "right")):
            raise PuzzleError(
                f"the target {vehicles[target].label} lies across the way to the exit at the "
                f"{exit}; name another with --target, or say where the exit is with --exit"
            )

    def _park(self) -> Grid:
        height, width = self.height, self.width
        grid = bytearray(height * width)
        for cell in self.walls:
            grid[cell] = WALL
        misfit = park(grid, self.vehicles, height, width)
        if not misfit:
            return bytes(grid)
        index, cell = misfit
        label, row, col, length, _ = self.vehicles[index]
        if cell == EDGE:
            fault = (
                f"has a length of {length}; a vehicle covers two cells or more"
                if length < 2
                else f"does not fit on a board of {height} rows and {width} columns"
            )
            raise PuzzleError(f"vehicle {label} at row {row + 1}, column {col + 1} {fault}")
        raise PuzzleError(
            f"vehicle {label} overlaps {self._occupant(grid[cell])} "
            f"at {cell_name(cell, width)}; move one of them"
        )

    def moves(self, state: Grid) -> Iterator[str]:
        for label, row, col, length, horizontal in self.vehicles_at(state):
            first = row * self.width + col
            lane = state[first - col :][: self.width] if horizontal else state[col :: self.width]
            place = col if horizontal else row
            for sign, ahead in ("-", lane[:place][::-1]), ("+", lane[place + length :]):
                room = len(ahead) - len(ahead.lstrip(bytes([EMPTY])))
                yield from (f"{label}{sign}{squares}" for squares in range(1, room + 1))

    def apply(self, state: Grid, move: str) -> Grid:
        return self.play_all(state, [move])

    def play_all(self, state: Grid, moves: Iterable[str]) -> Grid:
        grid = bytearray(state)
        if fault := slide_all(grid, self._index, moves, self.width):
            label, cell = fault
            self._find(label)
            if cell == EDGE:
                raise IllegalMoveError(f"{label} would leave the board")
            occupant, where = self._occupant(grid[cell]), cell_name(cell, self.width)
            raise IllegalMoveError(f"{label} runs into {occupant} at {where}")
        return bytes(grid)

    play = apply  # It checks as it goes.

    def is_goal(self, state: Grid) -> bool:
        return state[self.exit_cell()] == self.target + 1

    def exit_cell(self) -> int:
        """The cell on the board that lies next to the exit."""
        _, row, col, _, _ = self.vehicles[self.target]
        if self.exit in ("left", "right"):
            return row * self.width + (0 if self.exit == "left" else self.width - 1)
        return (0 if self.exit == "top" else self.height - 1) * self.width + col

    def spell(self, state: Grid, written: str, last: bool) -> str | None:
        label, distance, horizontal = read_written_slide(written)
        index = self._find(label)
        vehicle = self.vehicles[index]
        if horizontal not in (None, vehicle.horizontal):
            ways = "left and right" if vehicle.horizontal else "up and down"
            raise IllegalMoveError(f"{label} can't move across its axis; it slides {ways}")

        # The last move may drive the target out through the exit: it counts up to the edge.
        outward = 1 if self.exit in ("right", "bottom") else -1
        row, col = divmod(state.index(index + 1), self.width)
        place, lane = (col, self.width) if vehicle.horizontal else (row, self.height)
        room = lane - vehicle.length - place if outward > 0 else place
        if last and index == self.target and room < distance * outward <= lane:
            distance = room * outward
        return f"{label}{distance:+}" if distance else None

    def find_moves(self, text: str) -> Iterator[Mention]:
        return find_slides(text, tuple(self._index), self.vehicles[self.target].label)

    def in_words(self, state: Grid, move: str) -> str:
        """Only the target is named by its colour: the others' repeat, and vary with the screen."""
        label, distance = read_slide(move)
        vehicle = self.vehicles[self._find(label)]
        noun = "car" if vehicle.length == 2 else "truck"
        name = f"red {noun}" if vehicle is self.vehicles[self.target] else f"{noun} {label}"
        ways = ("left", "right") if vehicle.horizontal else ("up", "down")
        return f"{name} {ways[distance > 0]} {abs(distance)}"

    def length(self, moves: Sequence[str], metric: str) -> int:
        return sum(map(squares_of, moves)) if metric == "steps" else len(moves)

    def size(self) -> tuple[int, int]:
        return self.height, self.width

    def vehicles_at(self, state: Grid) -> list[Vehicle]:
        return [
            Vehicle(label, *divmod(state.index(number), self.width), length, horizontal)
            for number, (label, _, _, length, horizontal) in enumerate(self.vehicles, 1)
        ]

    def at(self, state: Grid) -> Self:
        moved = super().at(state)
        moved.vehicles = tuple(self.vehicles_at(state))
        return moved

    def rows(self, state: Grid) -> Rows:
        labels = dict(enumerate((vehicle.label for vehicle in self.vehicles), 1))
        labels |= {EMPTY: ".", WALL: "#"}
        return cut_into_rows([labels[number] for number in state], self.width)

    def position_of(self, state: Grid) -> Position:
        target, vehicles = self.vehicles[self.target].label, partial(self.vehicles_at, state)
        return Position(self.rows(state), None).with_traffic(target, self.exit, vehicles)

    def describe(self) -> str:
        target = self.vehicles[self.target].label
        return f"Rush Hour {self.height}x{self.width}, target {target}, exit {self.exit}"

    def identity(self) -> Hashable:
        cars = frozenset(self.vehicles), self.vehicles[self.target]
        return self.kind, self.height, self.width, cars, self.exit, frozenset(self.walls)

    def _find(self, label: str) -> int:
        index = self._index.get(label)
        if index is None:
            raise NoSuchPieceError(f"there is no vehicle {quoted(label)}")
        return index

    def _occupant(self, number: int) -> str:
        return "a wall" if number == WALL else self.vehicles[number - 1].label


def reach(vehicle: Vehicle) -> int:
    """The side of the smallest board that holds it."""
    _, row, col, length, horizontal = vehicle
    return max(row + 1, col + length) if horizontal else max(row + length, col + 1)
