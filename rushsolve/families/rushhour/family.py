"""Rush Hour's notation and look, and the family that puts its parts together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain

from rushsolve.drawing.colours import GREY, WIDE_PALETTE, Colour
from rushsolve.drawing.exercise import Guide
from rushsolve.drawing.scene import Piece, Pieces, Scene, SceneExit, grid
from rushsolve.errors import IllegalMoveError
from rushsolve.families.rushhour.colours import known_colours, vehicle_names
from rushsolve.families.rushhour.forms import RushHourForms, rows_of
from rushsolve.families.rushhour.notation import find_slides, length_of, read_any_slide, read_slide
from rushsolve.families.rushhour.problem import RushHourProblem
from rushsolve.families.rushhour.rules import Grid, RushHourRules, Vehicle
from rushsolve.look import GridLook, cut_into_rows
from rushsolve.notation import SyntaxNotation
from rushsolve.position import Position
from rushsolve.puzzle import Family
from rushsolve.reading.mentions import Mention
from rushsolve.reading.writing import Rows

OUTWARD = {"left": (0, -1), "right": (0, 1), "top": (-1, 0), "bottom": (1, 0)}


class RushHourNotation(SyntaxNotation[RushHourRules]):
    @cached_property
    def colours(self) -> dict[int, Colour]:
        """The colours that mean something. A vehicle that has one is called by it."""
        return known_colours(self.rules, self.seen_colours)

    @cached_property
    def _names(self) -> list[str]:
        return vehicle_names(self.rules, self.colours)

    @cached_property
    def _labels_by_name(self) -> dict[str, str]:
        """For the names that begin with a colour. The others are read by their labels."""
        return {
            name: vehicle.label
            for name, vehicle in zip(self._names, self.rules.vehicles, strict=True)
            if not name.startswith(("car ", "truck "))
        }

    def play_all(self, state: Grid, moves: Iterable[str]) -> Grid:
        return self.rules.apply_all(state, moves)

    def length(self, moves: Sequence[str], metric: str) -> int:
        return length_of(moves, metric)

    def spell(self, state: Grid, written: str, last: bool) -> str | None:
        board = self.rules
        if written.count(" ") > 2 and (said := list(self.find(written))):
            written = said[0].move if said[0][:2] == (0, len(written)) else written
        label, distance, horizontal = read_any_slide(written)
        index = board.index_of(label)
        vehicle = board.vehicles[index]
        if horizontal not in (None, vehicle.horizontal):
            allowed = "left and right" if vehicle.horizontal else "up and down"
            raise IllegalMoveError(f"{label} can't move that way; it only slides {allowed}")

        # The last move may drive the target out through the exit. It counts only to the edge.
        outward = 1 if board.exit in ("right", "bottom") else -1
        row, col = divmod(state.index(index + 1), board.width)
        place, lane = (col, board.width) if vehicle.horizontal else (row, board.height)
        room = lane - vehicle.length - place if outward > 0 else place
        if last and index == board.target and room < distance * outward <= lane:
            distance = room * outward
        return f"{label}{distance:+}" if distance else None

    def say(self, state: Grid, move: str) -> str:
        label, distance = read_slide(move)
        index = self.rules.index_of(label)
        name, vehicle = self._names[index], self.rules.vehicles[index]
        directions = ("left", "right") if vehicle.horizontal else ("up", "down")
        return f"{name} {directions[distance > 0]} {abs(distance)}"

    def find(self, text: str) -> Iterator[Mention]:
        labels = tuple(vehicle.label for vehicle in self.rules.vehicles)
        return find_slides(text, labels, labels[self.rules.target], self._labels_by_name)

    def as_car_moves(self, moves: Sequence[str]) -> list[tuple[str, int]]:
        return list(map(read_slide, moves))


class RushHourLook(GridLook[RushHourRules]):
    notation: RushHourNotation
    guide = Guide(
        "Rush Hour",
        "Drive the {target} car to the exit at the arrows. A vehicle slides only along its "
        "length, and never over another vehicle or a wall. A slide of any length is one move.",
        "B+2 slides B two squares right or down, and B-1 slides it one square left or up.",
        tier_starts=(10, 20, 30),
    )

    def rows(self, state: Grid) -> Rows:
        return cut_into_rows(tuple(map(self._labels.__getitem__, state)), self.rules.width)

    @cached_property
    def _labels(self) -> dict[int, str]:
        """The label for each number that a cell of a state can hold."""
        start = self.rules.start
        return dict(zip(start, chain(*rows_of(self.rules, start)), strict=True))

    def size(self) -> tuple[int, int]:
        return self.rules.height, self.rules.width

    def position(self, state: Grid) -> Position:
        board = self.rules
        target, vehicles = board.vehicles[board.target].label, partial(board.vehicles_at, state)
        return Position(self.rows(state), None).with_vehicles(target, board.exit, vehicles)

    def describe(self) -> str:
        board = self.rules
        target = board.vehicles[board.target].label
        return f"Rush Hour {board.height}x{board.width}, target {target}, exit {board.exit}"

    def scene(self, state: Grid) -> Scene:
        board = self.rules
        vehicles = [
            Piece("vehicle", car.label, self._colours[index], car.row, car.col, *_size(car))
            for index, car in enumerate(board.vehicles_at(state))
        ]
        vehicles[board.target] = vehicles[board.target]._replace(shape="target")
        walls = [Piece("wall", "#", GREY, *divmod(cell, board.width)) for cell in board.walls]
        row, col = divmod(board.exit_cell(), board.width)
        down, right = OUTWARD[board.exit]
        exit = SceneExit(row + down, col + right, down, right)
        floor = grid(board.height, board.width)._replace(exit=exit)
        return Scene(floor, dict(enumerate(vehicles + walls)))

    def pieces_after(self, pieces: Pieces, move: str, state: Grid) -> Pieces:
        """Much faster than building a scene, which matters as a game calls it for every move."""
        index = self.rules.index_of(read_slide(move)[0])
        row, col = divmod(state.index(index + 1), self.rules.width)
        return {**pieces, index: pieces[index]._replace(row=row, col=col)}

    @cached_property
    def _colours(self) -> dict[int, Colour]:
        """A vehicle with no colour of its own gets the one that is least used near it."""
        board, colours = self.rules, dict(self.notation.colours)
        for index, vehicle in enumerate(board.vehicles):
            if index not in colours:
                nearness = defaultdict[Colour, float](float)
                for other, colour in colours.items():
                    nearness[colour] += _distance(vehicle, board.vehicles[other]) ** -8
                colours[index] = min(WIDE_PALETTE, key=nearness.__getitem__)
        return colours


def _size(vehicle: Vehicle) -> tuple[int, int]:
    return (1, vehicle.length) if vehicle.horizontal else (vehicle.length, 1)


def _distance(a: Vehicle, b: Vehicle) -> int:
    """The distance between the nearest cells of two vehicles: 1 if they touch."""
    (a_height, a_width), (b_height, b_width) = _size(a), _size(b)
    rows = max(0, a.row - (b.row + b_height - 1), b.row - (a.row + a_height - 1))
    cols = max(0, a.col - (b.col + b_width - 1), b.col - (a.col + a_width - 1))
    return rows + cols


RUSH_HOUR = Family("rushhour", RushHourNotation, RushHourLook, RushHourForms, RushHourProblem)
