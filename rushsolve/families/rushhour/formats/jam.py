"""Jam lists: a name, the side, `x y h|v length` from 0 for each vehicle, and `.` to end."""

import re
from itertools import count, product
from string import ascii_uppercase

from rushsolve.errors import PuzzleError, quoted
from rushsolve.families.rushhour.formats.target import find_exit, find_target
from rushsolve.families.rushhour.puzzle import RushHour
from rushsolve.families.rushhour.rules import Vehicle
from rushsolve.reading.format import Fit, Format
from rushsolve.reading.grids import is_number, number
from rushsolve.reading.sheet import Sheet

_VEHICLE = re.compile(r"(\S+) (\S+) ([hv]) (\S+)", re.I)


def fit(sheet: Sheet) -> Fit:
    rows = [_words(row) for row in sheet.rows]
    vehicles = sum(bool(_VEHICLE.fullmatch(row)) and row[0].isdigit() for row in rows)
    if not vehicles or vehicles * 2 < len(rows) - 3:
        return Fit.NO
    return Fit.WHOLE if rows[-1] == "." and rows.count(".") == 1 else Fit.LIKELY


def read(sheet: Sheet) -> RushHour:
    rows = [(line, _words(text)) for line, text in sheet.lines if _words(text)]
    if rows[-1][1] == ".":
        rows.pop()
    if sheet.titles:
        sheet.titles.pop()  # The jam's name.
    elif len(rows) > 1 and is_number(rows[1][1]):
        rows.pop(0)
    if is_number(rows[0][1]):
        height = width = number(rows.pop(0)[1], "the side")
    elif size := sheet.size():
        height, width = size
    else:
        raise PuzzleError("the jam has no line with its side; add one, or give it with --size")

    names = ("".join(name) for n in count(1) for name in product(ascii_uppercase, repeat=n))
    vehicles: list[Vehicle] = []
    for line, text in rows:
        label = next(name for name in names if name != "X") if vehicles else "X"
        try:
            vehicles.append(_vehicle(label, text))
        except PuzzleError as error:
            error.line = line
            raise
    exit = find_exit(sheet)
    target = find_target(sheet, vehicles, exit, standard=False, fixed="X")
    # A target that stands upright leaves by the bottom.
    side = exit.side if vehicles[target].horizontal or sheet.peek("exit") else "bottom"
    return RushHour(height, width, vehicles, target, side)


def _words(text: str) -> str:
    return " ".join(text.replace(",", " ").replace(";", " ").split())


def _vehicle(label: str, text: str) -> Vehicle:
    match = _VEHICLE.fullmatch(text)
    if not match:
        raise PuzzleError(f"{quoted(text)} is no vehicle; write `x y h|v length`, as in 1 2 h 2")
    col, row = number(match[1], f"{label}'s x"), number(match[2], f"{label}'s y")
    return Vehicle(label, row, col, number(match[4], f"{label}'s length"), match[3] in "hH")


FORMAT = Format(fit, read)
