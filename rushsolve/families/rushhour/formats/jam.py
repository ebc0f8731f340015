"""Jam lists: a name, the side, `x y h|v length` from 0 for each vehicle, and `.` to end."""

import re
from itertools import chain

from rushsolve.errors import PuzzleError, quoted
from rushsolve.families.labels import new_labels
from rushsolve.families.rushhour.rules import RushHourRules, Vehicle
from rushsolve.families.rushhour.target import Exit, find_exit, find_target
from rushsolve.reading.account import Account
from rushsolve.reading.block import Block
from rushsolve.reading.cells import is_number, number
from rushsolve.regex import regex

_VEHICLE = regex(r"([0-9]\S*) (\S+) ([hv]) (\S+)", re.I)


def read_jam(block: Block, notes: Account) -> RushHourRules | None:
    listed = block.is_table and sum(bool(_VEHICLE.fullmatch(_words(row))) for row in block.rows)
    if not listed or listed * 2 < len(block.rows) - 3 or len(_words(block.rows[0])) >= 12:
        return None
    rows = [(line.number, _words(line.text)) for line in block.lines if _words(line.text)]
    if rows[-1][1] == ".":
        rows.pop()
    if len(block.titles) == 1:
        notes.titles.pop()  # It is the jam's name, which belongs to the format.
    elif not block.titles and len(rows) > 1 and is_number(rows[1][1]):
        rows.pop(0)
    size = block.size()
    if is_number(rows[0][1]):
        size = (number(rows.pop(0)[1], "the side"),) * 2
    elif not size:
        reason = (
            "this list of vehicles has no line with the board's size; add one, or give it with "
            "--size"
        )
        raise PuzzleError(reason, code="needs-option")

    labels = chain("X", (label for label in new_labels() if label != "X"))
    vehicles = [_vehicle(label, *row) for label, row in zip(labels, rows, strict=False)]
    exit = find_exit(block.settings, Exit("right", label="X"))
    target = find_target(block.settings.get("target"), vehicles, exit, size, notes)
    # A vertical target leaves at the bottom.
    side = exit.side if vehicles[target].horizontal or block.settings.get("exit") else "bottom"
    return RushHourRules(*size, vehicles, target, side)


def _words(text: str) -> str:
    return " ".join(text.replace(",", " ").replace(";", " ").split())


def _vehicle(label: str, line: int, text: str) -> Vehicle:
    match = _VEHICLE.fullmatch(text)
    if not (match and all(map(is_number, match.group(1, 2, 4)))):
        reason = f"{quoted(text)} is not a vehicle; write `x y h|v length`"
        raise PuzzleError(reason, line=line, example="1 2 h 2")
    col, row, length = (number(cell, f"a number of {label}") for cell in match.group(1, 2, 4))
    return Vehicle(label, row, col, length, match[3] in "hH")
