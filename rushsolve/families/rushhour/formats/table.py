"""Amsterdam's CSV: `car,orientation,col,row,length`, counted from 1, with `X` the target."""

import os
import re

from rushsolve.errors import PuzzleError, quoted
from rushsolve.families.rushhour.formats.labels import relabelled
from rushsolve.families.rushhour.formats.target import find_exit, find_target
from rushsolve.families.rushhour.puzzle import RushHour
from rushsolve.families.rushhour.rules import MAX_SIDE, Vehicle
from rushsolve.reading.cells import DELIMITERS, delimiter_of
from rushsolve.reading.format import Fit, Format
from rushsolve.reading.grids import number
from rushsolve.reading.lines import csv_cells
from rushsolve.reading.sheet import Sheet

COLUMNS = ("car", "orientation", "col", "row", "length")
SETTINGS = ("size", "target", "exit")  # Further columns, for what the five can't say.

_SYNONYMS = {
    **dict.fromkeys(("vehicle", "id", "name", "label"), "car"),
    **dict.fromkeys(("direction", "dir"), "orientation"),
    **dict.fromkeys(("column", "x"), "col"),
    "y": "row",
    "len": "length",
}
_HORIZONTAL = {"h": True, "horizontal": True, "v": False, "vertical": False}
_HEADLESS = re.compile(r"\w++([,;\t]) ?[HV](?:\1 ?[0-9]++){3}\s*+")


def is_header(text: str) -> bool:
    if len(text) < 12:
        return False
    words = re.findall("[a-z]+", text.lower())
    named = {_SYNONYMS.get(word, word) for word in words}.intersection(COLUMNS)
    return len(named) >= 4 and (len(words) < 8 or any(mark in text for mark in DELIMITERS))


def fit(sheet: Sheet) -> Fit:
    if any(is_header(text) for _, text in sheet.titles + sheet.lines):
        return Fit.WHOLE
    return Fit.LIKELY if all(map(_HEADLESS.fullmatch, sheet.rows)) else Fit.NO


def read(sheet: Sheet) -> RushHour:
    lines = [line for line in sheet.titles + sheet.lines if line[1].strip(DELIMITERS + ' "')]
    top = next((at for at, (_, text) in enumerate(lines) if is_header(text)), None)
    if top is None:
        raise PuzzleError(f"the table has no header; put a line such as {','.join(COLUMNS)} first")
    sheet.titles = lines[:top]
    header = lines[top][1]
    delimiter = delimiter_of(header)
    names = _names(csv_cells(header, delimiter))
    vehicles = []
    for line, text in lines[top + 1 :]:
        if text[0] == "#" and text[1:2] != delimiter:  # A row that was commented out.
            continue
        try:
            cells = csv_cells(text, delimiter)
            if any(cells[len(names) :]):
                raise PuzzleError(f"the row has {len(cells)} cells, and the header {len(names)}")
            row = dict(zip(names, cells, strict=False))
            vehicles.append(_vehicle(row))
        except PuzzleError as error:
            error.line = line
            raise
        sheet.fields.update({key: row[key] for key in SETTINGS if row.get(key)})
    if not vehicles:
        raise PuzzleError("the table has a header but no vehicles")

    vehicles = relabelled(_from_zero(sheet, vehicles), sheet.notes)
    height, width = sheet.size() or (_side(sheet, vehicles),) * 2
    exit = find_exit(sheet)
    labels = [vehicle.label for vehicle in vehicles]
    fixed = "X" if "X" in labels or not "".join(labels).islower() else "x"
    target = find_target(sheet, vehicles, exit, height == width == 6, fixed)
    return RushHour(height, width, vehicles, target, exit.side)


def _names(cells: list[str]) -> list[str]:
    given = [cell.lower() for cell in cells]
    names = [name if _SYNONYMS.get(name) in given else _SYNONYMS.get(name, name) for name in given]
    for name in COLUMNS:
        if names.count(name) != 1:
            raise PuzzleError(
                f"the header has {'more than one' if name in names else 'no'} column `{name}`; "
                f"it needs {','.join(COLUMNS)}"
            )
    return names


def _vehicle(row: dict[str, str]) -> Vehicle:
    """A vehicle with its row and column as the file counts them."""
    label, orientation = row.get("car", ""), row.get("orientation", "")
    if not label:
        raise PuzzleError("the row has no label in the column `car`; add one, or remove the row")
    name = f"vehicle {quoted(label)}"
    if orientation.lower() not in _HORIZONTAL:
        raise PuzzleError(
            f"the orientation of {name} is {quoted(orientation)}; write H or V, or remove the row"
        )
    col, top, length = (number(row.get(key, ""), f"the {key} of {name}") for key in COLUMNS[2:])
    return Vehicle(label, top, col, length, _HORIZONTAL[orientation.lower()])


def _from_zero(sheet: Sheet, vehicles: list[Vehicle]) -> list[Vehicle]:
    if any(0 in (vehicle.row, vehicle.col) for vehicle in vehicles):
        sheet.notes.append("rows and columns were counted from 0, since a 0 is among them")
        return vehicles
    return [vehicle._replace(row=vehicle.row - 1, col=vehicle.col - 1) for vehicle in vehicles]


def _side(sheet: Sheet, vehicles: list[Vehicle]) -> int:
    """The table doesn't give the side: the file's name may, or else the vehicles' reach."""
    reach = max(map(_reach, vehicles))
    name = os.path.basename(sheet.source or "")
    if named := re.search(r"(?<![0-9])([0-9]{1,2})[xX]\1(?![0-9])", name):
        if reach < int(named[1]):
            sheet.notes.append(f"the side of {named[1]} was taken from the file's name")
        if reach <= int(named[1]):
            return int(named[1])
        raise PuzzleError(
            f"the file's name says {named[0]}, but {_farthest(vehicles)}; "
            "mend the row, or give the side with --size"
        )
    if reach > MAX_SIDE:
        raise PuzzleError(f"{_farthest(vehicles)}; a board is at most {MAX_SIDE} by {MAX_SIDE}")
    side = max(reach, 6)
    sheet.notes.append(f"the side was taken to be {side}; --size gives another")
    return side


def _farthest(vehicles: list[Vehicle]) -> str:
    label, row, col, length, _ = max(vehicles, key=_reach)
    return f"vehicle {label} of length {length} is at row {row + 1}, column {col + 1}"


def _reach(vehicle: Vehicle) -> int:
    """The side of the smallest board that holds the vehicle."""
    _, row, col, length, horizontal = vehicle
    return max(row + 1, col + length) if horizontal else max(row + length, col + 1)


FORMAT = Format(fit, read, is_header=is_header)
