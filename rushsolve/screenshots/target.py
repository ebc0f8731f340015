"""Find the target and its exit."""

import colorsys
import math
from typing import NamedTuple

import numpy as np

from rushsolve.families.rushhour.rules import Side
from rushsolve.families.rushhour.target import THIRD_ROW
from rushsolve.screenshots.cells import Cell, Cells, Run
from rushsolve.screenshots.colour import TINT, Array, distance
from rushsolve.screenshots.outlines import is_hatched
from rushsolve.screenshots.pieces import Layout, is_horizontal

SIDES: dict[bool, tuple[Side, Side]] = {True: ("right", "left"), False: ("bottom", "top")}
CLEAR_MARK = 14


class Choice(NamedTuple):
    run: Run
    reason: str | None = None  # To be told, unless it is simply the one red vehicle.


def find_target(layout: Layout) -> Choice | None:
    cells, vehicles = layout.cells, layout.vehicles
    colours = {run: np.median(np.vstack([*map(cells.middle, run)]), axis=0) for run in vehicles}
    redness = {run: _redness(colour) for run, colour in colours.items()}
    reddest = max(redness.values(), default=0)
    red = [run for run in vehicles if redness[run] > max(0.3, reddest * 0.55)]
    customary = [run for run in vehicles if _is_customary(cells, run)]
    facing = [run for run in vehicles if marked_exit(layout, run)]
    if len(red) > 2 and len(red) * 2 > len(vehicles) and not set(red) & set(customary):
        red = []  # It is the common colour.
    if len(red) == 1 and (red[0] in customary + facing or not set(customary) & set(facing)):
        return Choice(red[0])
    for likely, reason in (customary, "is in the third row"), (facing, "faces the exit"):
        if len(found := [run for run in red if run in likely]) == 1:
            return Choice(found[0], f"is red and {reason}")
    if len(vehicles) < 4 or set(red) & set(customary + facing):
        return None
    if odd := _odd_one_out(colours):
        return Choice(odd, "alone has another colour")
    if len(facing) == 1 and (facing == customary or not (red or customary)):
        return Choice(facing[0], "faces the exit")
    if len(customary) == 1 and len(customary[0]) == 2 and not (red or facing):
        return Choice(customary[0], "is in the third row")
    return None


def _redness(colour: Array) -> float:
    """From 1 for pure red to 0 for orange, pink or grey."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(colour / 255).tolist())
    off = hue * 360 / 24 if hue < 0.5 else (1 - hue) * 360 / 32
    return max(1 - off**2, 0) * saturation * min(value * 1.6, 1)


def _is_customary(cells: Cells, run: Run) -> bool:
    return cells.height == 6 and is_horizontal(run) and run[0][0] == THIRD_ROW


def _odd_one_out(colours: dict[Run, Array]) -> Run | None:
    usual = np.median(list(colours.values()), axis=0)
    far = sorted((float(distance(colour, usual)), run) for run, colour in colours.items())
    return far[-1][1] if len(far) > 3 and far[-1][0] > 3 * far[-2][0] + 15 else None


def marked_exit(layout: Layout, run: Run) -> Side | None:
    """The end of a vehicle's lane at which the frame looks as it does nowhere else."""
    ahead, behind = SIDES[is_horizontal(run)]
    first, second = _mark(layout, run, ahead), _mark(layout, run, behind)
    if second > max(CLEAR_MARK, 2 * first):
        return behind
    # A road may run on at both ends. It is then the custom to leave by the right.
    is_clear = first > 2 * second or ahead == "right"
    return ahead if first > CLEAR_MARK and is_clear else None


def exit_sign(layout: Layout) -> Cell | None:
    """The cell before the exit, if it is no wall but floor with a tint or a sign on it."""
    if len(layout.walls) != 1 or not (target := find_target(layout)):
        return None
    cells, (lone,), (row, col) = layout.cells, layout.walls, target.run[0]
    ends = {
        "right": (row, cells.width - 1),
        "left": (row, 0),
        "bottom": (cells.height - 1, col),
        "top": (0, col),
    }
    side = marked_exit(layout, target.run) or SIDES[is_horizontal(target.run)][0]
    if lone != ends[side] or is_hatched(cells, lone):
        return None
    is_floor = min(cells.contrast(lone, empty) for empty in layout.floor.cells) < TINT
    # The end of a vehicle that was missed may look like floor too.
    beside = [cell for cell in layout.taken if math.dist(cell, lone) == 1]
    return lone if is_floor and all(cells.contrast(lone, cell) > TINT for cell in beside) else None


def _mark(layout: Layout, run: Run, side: Side) -> float:
    """How far the frame at this end of the lane is from that of the other lanes."""
    cells = layout.cells
    pixels = cells.pixels if is_horizontal(run) else cells.pixels.swapaxes(0, 1)
    lane, first = run[0] if is_horizontal(run) else run[0][::-1]
    size = cells.side
    if side in ("right", "bottom"):
        pixels, first = pixels[:, ::-1], pixels.shape[1] // size - 2 - first - len(run)
    # The strip reaches into the cells, since a thin frame may lie over them.
    strip = pixels[size:-size, size - int(min(cells.room(side), 0.45) * size) : size + size // 4]
    lanes = strip.reshape(-1, size, *strip.shape[1:])[:, size // 4 : -size // 4].mean(axis=1)
    others = np.delete(lanes, lane, axis=0)
    usual = np.median(others, axis=0)
    # One other lane may be odd too, where a vehicle's edge or its shadow lies on a thin frame.
    *_, second, oddest = np.sort(distance(others, usual), axis=0)
    marks = distance(lanes[lane], usual) - oddest - second
    outside = np.arange(len(marks))[::-1] - size // 4  # How far, in pixels.
    if first == 0:  # A vehicle that touches the frame, and its shadow, are no mark on it.
        return float(marks[outside >= size // 5].max(initial=0))
    axis = int(is_horizontal(run))
    end = 0 if side in ("left", "top") else (cells.height, cells.width)[axis] - 1
    if not any(cell[axis] == end and cell[1 - axis] != lane for cell in layout.floor.cells):
        # Nor are vehicles a frame, where they stand at the end of all the other lanes.
        return float(marks[outside >= size // 12].max(initial=0))
    is_frame = (outside > -size // 8) & (
        distance(usual, lanes[:, -1:]).min(axis=0) > 2 * CLEAR_MARK
    )
    return float(marks[(outside > 0) | is_frame].max(initial=0))
