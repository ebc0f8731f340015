"""Rush Hour's rules, with its own search, drawing and writing."""

from functools import cached_property

from rushsolve.drawing.colours import GREY, RED, WIDE_PALETTE, Colour
from rushsolve.drawing.scene import Exit, Piece, Pieces, Scene, grid
from rushsolve.engine.problem import Problem
from rushsolve.families.rushhour import writing
from rushsolve.families.rushhour.notation import read_slide
from rushsolve.families.rushhour.problem import RushHourProblem
from rushsolve.families.rushhour.rules import Grid, RushHourRules, Vehicle

OUTWARD = {"left": (0, -1), "right": (0, 1), "top": (-1, 0), "bottom": (1, 0)}


class RushHour(RushHourRules):
    def problem(self, metric: str) -> Problem:
        return RushHourProblem(self, metric)

    def write_line(self, state: Grid) -> str:
        signs = self._signs
        return state.translate(signs).decode() if signs else writing.write_line(self, state)

    @cached_property
    def _signs(self) -> bytes | None:
        return writing.standard_signs(self)

    def write_grid(self) -> str:
        return writing.write_grid(self)

    def write_csv(self) -> str:
        return writing.write_csv(self)

    def scene(self, state: Grid) -> Scene:
        vehicles = [
            Piece(
                "target" if index == self.target else "vehicle",
                vehicle.label,
                self._colours[index],
                vehicle.row,
                vehicle.col,
                *_size(vehicle),
            )
            for index, vehicle in enumerate(self.vehicles_at(state))
        ]
        walls = [Piece("wall", "#", GREY, *divmod(cell, self.width)) for cell in self.walls]
        row, col = divmod(self.exit_cell(), self.width)
        down, right = OUTWARD[self.exit]
        exit = Exit(row + down, col + right, down, right)
        board = grid(self.height, self.width)._replace(exit=exit)
        return Scene(board, dict(enumerate(vehicles + walls)))

    def pieces_after(self, pieces: Pieces, move: str, state: Grid) -> Pieces:
        """Far quicker than a whole scene, and a game asks this of every legal move."""
        index = self._find(read_slide(move)[0])
        row, col = divmod(state.index(index + 1), self.width)
        return {**pieces, index: pieces[index]._replace(row=row, col=col)}

    @cached_property
    def _colours(self) -> dict[int, Colour]:
        """Each vehicle gets the colour that is least to be seen around it."""
        colours = {self.target: RED}
        for index, vehicle in enumerate(self.vehicles):
            if index != self.target:
                nearness = dict.fromkeys((*WIDE_PALETTE, RED), 0.0)
                for other, colour in colours.items():
                    nearness[colour] += _distance(vehicle, self.vehicles[other]) ** -8
                colours[index] = min(WIDE_PALETTE, key=nearness.__getitem__)
        return colours


def _size(vehicle: Vehicle) -> tuple[int, int]:
    return (1, vehicle.length) if vehicle.horizontal else (vehicle.length, 1)


def _distance(a: Vehicle, b: Vehicle) -> int:
    """The steps between two vehicles' nearest cells: 1 if they touch."""
    (a_height, a_width), (b_height, b_width) = _size(a), _size(b)
    rows = max(0, a.row - (b.row + b_height - 1), b.row - (a.row + a_height - 1))
    cols = max(0, a.col - (b.col + b_width - 1), b.col - (a.col + a_width - 1))
    return rows + cols
