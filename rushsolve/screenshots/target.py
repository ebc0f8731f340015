"""Choose the target, and find its exit."""

import colorsys
import math
from collections.abc import Sequence

import numpy as np

from rushsolve.families.rushhour.rules import Side
from rushsolve.families.rushhour.target import THIRD_ROW
from rushsolve.screenshots.labelling import Cells
from rushsolve.screenshots.reading import Doubt, SeenVehicle

MARKED = 0.5  # The probability from which a vehicle looks like the target, or a place like an exit.
RIVAL = 0.4  # Another vehicle is a rival if it has this share of the likeliest one's probability.
SAME_COLOUR = 50  # A vehicle whose red is this near the likeliest one's is a rival too.
MAX_CANDIDATES = 3


def exit_of(cells: Cells, vehicle: SeenVehicle) -> Side | None:
    """The end of a vehicle's lane that looks like an exit."""
    ends: dict[Side, float]
    if vehicle.horizontal:
        ends = {"right": cells.exit[vehicle.row + 1, -1], "left": cells.exit[vehicle.row + 1, 0]}
    else:
        ends = {"bottom": cells.exit[-1, vehicle.col + 1], "top": cells.exit[0, vehicle.col + 1]}
    marked = [side for side, probability in ends.items() if probability > MARKED]
    if len(marked) == 2:  # A road may go on at both ends. By custom it leads to the right.
        return "right" if vehicle.horizontal else None
    return marked[0] if marked else None


def choose_target(
    cells: Cells, vehicles: Sequence[SeenVehicle]
) -> tuple[tuple[int, ...], str | None, list[Doubt]]:
    """The candidates, the reason for the choice if there is only one, and any doubt."""
    looks = [
        np.mean([cells.target[row + 1, col + 1] for row, col in car.cells]) for car in vehicles
    ]
    everyone = range(len(vehicles))
    marked = [at for at in everyone if looks[at] > max(looks) * RIVAL and max(looks) > MARKED]
    marked.sort(key=lambda at: -looks[at])
    if marked and _is_red(colour := vehicles[marked[0]].colour):
        twins = [at for at in everyone if math.dist(vehicles[at].colour, colour) < SAME_COLOUR]
        marked = list(dict.fromkeys(marked + twins))
    facing = [at for at in everyone if vehicles[at].exit]
    # A red truck is no rival to a red car, unless it faces the exit.
    marked = [at for at in marked if vehicles[at].length == 2 or at in facing] or marked
    usual = [at for at in everyone if _is_in_usual_place(vehicles[at], cells.grid.rows)]

    if len(marked) == 1 and (not facing or marked[0] in facing):
        is_red = _is_red(vehicles[marked[0]].colour)
        return (marked[0],), None if is_red else "stands out from the others", []
    clues = (facing, "faces the exit") if facing else (usual, "is in the third row")
    chosen = [at for at in marked or everyone if at in clues[0]]
    # In a photograph from another side, any of the middle lanes may be the third row.
    rivals = marked or [at for at in everyone if _is_red(vehicles[at].colour)]
    others = [vehicles[at] for at in rivals if at not in chosen]
    may_be_turned = not facing and any(map(_is_car_in_middle, others))
    if len(chosen) == 1 and not may_be_turned:
        return (chosen[0],), clues[1], []
    candidates = list(dict.fromkeys(chosen + marked + facing + usual) or everyone)[:MAX_CANDIDATES]
    places = tuple(cell for at in candidates for cell in vehicles[at].cells)
    return tuple(candidates), None, [Doubt("target", "no vehicle stands out as the target", places)]


def _is_in_usual_place(vehicle: SeenVehicle, rows: int) -> bool:
    return rows == 6 and vehicle.horizontal and vehicle.row == THIRD_ROW and vehicle.length == 2


def _is_car_in_middle(vehicle: SeenVehicle) -> bool:
    lane = vehicle.row if vehicle.horizontal else vehicle.col
    return vehicle.length == 2 and lane in (THIRD_ROW, THIRD_ROW + 1)


def _is_red(colour: tuple[int, int, int]) -> bool:
    hue, saturation, _ = colorsys.rgb_to_hsv(*colour)
    return saturation > 0.4 and not 18 < hue * 360 < 335
