"""What a Rush Hour board looks like."""

from collections.abc import Sequence

from rushsolve.drawing.colours import GREY, PALETTE, RED, Colour
from rushsolve.drawing.scene import Exit, Piece, Pieces, Scene, grid, storyboard
from rushsolve.families.rushhour.rules import Grid, RushHour, Vehicle

OUTWARD = {"left": (0, -1), "right": (0, 1), "top": (-1, 0), "bottom": (1, 0)}


def scenes(puzzle: RushHour, moves: Sequence[str]) -> list[Scene]:
    colours = _paint(puzzle)
    walls = [Piece("wall", "#", GREY, *divmod(cell, puzzle.width)) for cell in puzzle.walls]

    def pieces(state: Grid) -> Pieces:
        vehicles = [
            Piece(
                "target" if index == puzzle.target else "vehicle",
                vehicle.label,
                colours[index],
                vehicle.row,
                vehicle.col,
                *_size(vehicle),
            )
            for index, vehicle in enumerate(puzzle.vehicles_at(state))
        ]
        return dict(enumerate(vehicles + walls))

    row, col = divmod(puzzle.exit_cell(), puzzle.width)
    down, right = OUTWARD[puzzle.exit]
    exit = Exit(row + down, col + right, down, right)
    start = Scene(grid(puzzle.height, puzzle.width)._replace(exit=exit), pieces(puzzle.start))
    return storyboard(puzzle, moves, start, lambda _, __, state: pieces(state))


def _paint(puzzle: RushHour) -> dict[int, Colour]:
    """Give each vehicle the colour that is least to be seen around it."""
    vehicles = puzzle.vehicles
    colours = {puzzle.target: RED}
    for index, vehicle in enumerate(vehicles):
        if index != puzzle.target:
            nearness = dict.fromkeys((*PALETTE, RED), 0.0)
            for other, colour in colours.items():
                nearness[colour] += _distance(vehicle, vehicles[other]) ** -8
            colours[index] = min(PALETTE, key=nearness.__getitem__)
    return colours


def _size(vehicle: Vehicle) -> tuple[int, int]:
    return (1, vehicle.length) if vehicle.horizontal else (vehicle.length, 1)


def _distance(a: Vehicle, b: Vehicle) -> int:
    """The steps between two vehicles' nearest cells: 1 if they touch."""
    (a_height, a_width), (b_height, b_width) = _size(a), _size(b)
    rows = max(0, a.row - (b.row + b_height - 1), b.row - (a.row + a_height - 1))
    cols = max(0, a.col - (b.col + b_width - 1), b.col - (a.col + a_width - 1))
    return rows + cols
