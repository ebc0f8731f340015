# cython: boundscheck=True
"""The loops over a board's cells that reading and replaying come down to."""

from collections.abc import Iterable

from rushsolve.families.rushhour.notation import read_slide
from rushsolve.position import Vehicle

EMPTY = 0
WALL = 255
DONE, EDGE, NO_SUCH_VEHICLE = -1, -2, -3
DOT, SMALL_O, SMALL_X, CAPITAL_A, CAPITAL_Z = b".oxAZ"

_vehicles: dict[int, Vehicle] = {}  # Those that `scan` has met. Few are possible on 16x16 cells.


def slide(grid: bytearray, number: int, distance: int, width: int) -> int:
    """Moves a vehicle cell by cell. Returns the cell that stops it, or EDGE, or else DONE."""
    first, size = 0, len(grid)
    while grid[first] != number:
        first += 1
    if first + width < size and grid[first + width] == number:
        stride, place, lane = width, first // width, size // width
    else:
        stride, place, lane = 1, first % width, width
    length = 2
    while place + length < lane and grid[first + length * stride] == number:
        length += 1
    last = first + (length - 1) * stride
    if distance > 0:
        back, front, room, squares = first, last, lane - length - place, distance
    else:
        back, front, room, squares, stride = last, first, place, -distance, -stride

    for square in range(squares):
        if square == room:
            return EDGE
        front += stride
        if grid[front]:
            return front
        grid[front], grid[back] = number, EMPTY
        back += stride
    return DONE


def slide_all(
    grid: bytearray, indexes: dict[str, int], moves: Iterable[str], width: int
) -> tuple[str, int] | None:
    """Makes the moves. Of one that can't be made, returns the label and what `slide` says."""
    for move in moves:
        label, distance = read_slide(move)
        index = indexes.get(label)
        cell = NO_SUCH_VEHICLE if index is None else slide(grid, index + 1, distance, width)
        if cell != DONE:
            return label, cell
    return None


def park(
    grid: bytearray, vehicles: tuple[Vehicle, ...], height: int, width: int
) -> tuple[int, int] | None:
    """Puts the vehicles on the grid. Of one that doesn't fit, returns the index, and the cell that
    is taken or else EDGE."""
    for index in range(len(vehicles)):
        _, row, col, length, horizontal = vehicles[index]
        bottom, right = (row, col + length - 1) if horizontal else (row + length - 1, col)
        if length < 2 or row < 0 or col < 0 or bottom >= height or right >= width:
            return index, EDGE
        for along in range(length):
            cell = row * width + col + along * (1 if horizontal else width)
            if grid[cell]:
                return index, cell
            grid[cell] = index + 1
    return None


def scan(signs: bytes, width: int) -> tuple[list[Vehicle], list[int]] | None:
    """The vehicles and walls of a board that leaves nothing to decide, or else None.

    That has `.` or `o` for empty, a capital for each car or truck, and `x` for walls that can't be
    the red car: they lie apart, or another car lies where the target does on the standard board.
    """
    vehicles, walls = [], []
    is_taken = bytearray(len(signs))
    letters = empty = has_target = 0
    for cell in range(len(signs)):
        sign = signs[cell]
        if sign in (DOT, SMALL_O):
            if empty and empty != sign:
                return None
            empty = sign
        elif sign == SMALL_X:
            walls.append(cell)
        elif not CAPITAL_A <= sign <= CAPITAL_Z:
            return None
        elif not is_taken[cell]:
            horizontal = cell % width + 1 < width and signs[cell + 1] == sign
            stride = 1 if horizontal else width
            room = width - cell % width if horizontal else len(signs) // width - cell // width
            length = 1
            while length < room and signs[cell + length * stride] == sign:
                is_taken[cell + length * stride] = True
                length += 1
            letter = 1 << (sign - CAPITAL_A)
            if letters & letter or not 2 <= length <= 3:
                return None
            letters |= letter
            has_target |= width == 6 and horizontal and cell // width == 2
            vehicles.append(_vehicle(sign, cell // width, cell % width, length, horizontal))
    could_be_car = not has_target and len(walls) > 1 and walls[1] - walls[0] in (1, width)
    return (vehicles, walls) if empty and not could_be_car else None


def _vehicle(sign: int, row: int, col: int, length: int, horizontal: bool) -> Vehicle:
    key = (((sign << 4 | row) << 4 | col) << 2 | length) << 1 | horizontal
    vehicle = _vehicles.get(key)
    if vehicle is None:
        vehicle = _vehicles[key] = Vehicle(chr(sign), row, col, length, horizontal)
    return vehicle
