# cython: boundscheck=True
"""The loops over a board's cells that reading and replaying come down to."""

from functools import lru_cache

from rushsolve.position import Vehicle

EMPTY = 0
WALL = 255
DONE, EDGE = -1, -2
DOT, SMALL_O, SMALL_X, CAPITAL_A, CAPITAL_Z = b".oxAZ"


def slide(grid: bytearray, vehicle: Vehicle, number: int, distance: int, width: int) -> int:
    """Moves a vehicle cell by cell. Returns the cell that stops it, or EDGE, or else DONE."""
    length, horizontal = vehicle.length, vehicle.horizontal
    first = 0
    while grid[first] != number:
        first += 1
    if horizontal:
        stride, place, lane = 1, first % width, width
    else:
        stride, place, lane = width, first // width, len(grid) // width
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


def park(grid: bytearray, vehicles: tuple[Vehicle, ...], height: int, width: int) -> int:
    """Puts the vehicles on the grid, and returns how many fitted before one did not."""
    for index in range(len(vehicles)):
        _, row, col, length, horizontal = vehicles[index]
        bottom, right = (row, col + length - 1) if horizontal else (row + length - 1, col)
        if length < 2 or row < 0 or col < 0 or bottom >= height or right >= width:
            return index
        for along in range(length):
            cell = row * width + col + along * (1 if horizontal else width)
            if grid[cell]:
                return index
            grid[cell] = index + 1
    return len(vehicles)


def scan(signs: bytes, width: int) -> tuple[list[Vehicle], list[int]] | None:
    """The vehicles and walls of a board that leaves nothing to decide, or else None.

    That has `.` or `o` for empty, a capital for each car or truck, and `x` for walls that can't be
    a car.
    """
    vehicles, walls = [], []
    is_taken = bytearray(len(signs))
    letters = empty = 0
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
            vehicles.append(_vehicle(sign, cell // width, cell % width, length, horizontal))
    could_be_car = len(walls) > 1 and walls[1] - walls[0] in (1, width)
    return (vehicles, walls) if empty and not could_be_car else None


@lru_cache(maxsize=4096)
def _vehicle(sign: int, row: int, col: int, length: int, horizontal: bool) -> Vehicle:
    return Vehicle(chr(sign), row, col, length, horizontal)
