"""Exits drawn beside a grid: a `K` or another sign, an arrow, or a gap in the frame."""

import re

from rushsolve.errors import PuzzleError
from rushsolve.families.rushhour.rules import Side
from rushsolve.families.rushhour.target import Exit
from rushsolve.notes import Note
from rushsolve.reading.cells import DELIMITERS, split_cells
from rushsolve.reading.grids import width_of
from rushsolve.reading.lines import is_frame_line
from rushsolve.regex import regex

_ARROWS = r"(?:(?:[-=]{0,3}>|<[-=]{0,3}|(?i:exit)) ?){1,3}"
_AT_RIGHT = regex(rf"{_ARROWS}$")
_AT_LEFT = regex(rf" *+{_ARROWS}")
_TARGETS = {"K": "P", "k": "p"}  # If `K` marks the exit, the target is `P`.
_MARKS = {*_TARGETS, *"$@*!=~%&»"}
_AT_END = (*_TARGETS, "^", "v", "V", "↑", "↓")
_GAP = regex(r" *+\+[-+]*+( {1,3}+|[K^v])[-+]++ *+")
_BARRED = regex(r" *+\|.+\| *+")
_SPACE = DELIMITERS + " "


def take_exit(rows: list[str], notes: list[str]) -> tuple[list[str], Exit | None]:
    """Returns the rows without exit marks or gaps in the frame, and the exit that these show."""
    rows = _redraw_frame(rows)
    exits = _take_end_mark(rows, "top") | _take_end_mark(rows, "bottom")
    exits |= _take_side_marks(rows, notes) | _close_frame(rows)
    if len({(exit.side, exit.lane) for exit in exits}) > 1:
        places = " and ".join(sorted(exit.describe() for exit in exits)[:4])
        raise PuzzleError(f"several exits are marked: {places}; keep one")
    return rows, max(exits, key=lambda exit: bool(exit.label), default=None)


def _redraw_frame(rows: list[str]) -> list[str]:
    """Redraws a frame of `#`, which may have one gap, with bars and dashes."""
    if len(rows) < 6 or any(end.strip("# ") or end.count("#") < 5 for end in (rows[0], rows[-1])):
        return list(rows)
    left, right = rows[0].index("#"), rows[0].rindex("#")
    inner = [list(row.ljust(right + 1)) for row in rows[1:-1]]
    if sum(row[edge] != "#" for row in inner for edge in (left, right)) > 1:
        return list(rows)
    for row in inner:
        for edge in (left, right):
            row[edge] = {"#": "|", ".": " "}.get(row[edge], row[edge])
    top, bottom = (
        " " * left + "+" + re.sub("#| (?=# #)|(?<=# #) ", "-", end)[left + 1 : right] + "+"
        for end in (rows[0], rows[-1])
    )
    return [top, *map("".join, inner), bottom]


def _take_end_mark(rows: list[str], side: Side) -> set[Exit]:
    """Removes a line above or below the grid that has only a mark, or a frame with a gap."""
    if len(rows) < 3:
        return set()
    at = 0 if side == "top" else -1
    text, mark = rows[at], rows[at].strip(_SPACE)
    others = [row for row in (rows[1:] if at == 0 else rows[:-1]) if not is_frame_line(row)]
    gap = _GAP.fullmatch(text)
    if not others or not (gap or (mark in _AT_END and mark not in others[at])):
        return set()
    del rows[at]
    column = (gap.start(1) + gap.end(1) - 1) // 2 if gap else text.index(mark)
    before = others[at][:column].lstrip().removeprefix("|")
    if text.strip(" ") != mark:
        lane = sum(map(text[:column].count, DELIMITERS))
    elif len(others[at].strip(" |")) <= width_of(split_cells(others)) + 1:
        lane = len(before)
    else:
        lane = len(before.replace("|", " ").replace(",", " ").split())
    return {Exit(side, lane, _TARGETS.get(mark))}


def _take_side_marks(rows: list[str], notes: list[str]) -> set[Exit]:
    exits = set()
    for lane, at in enumerate(_row_indexes(rows)):
        row = rows[at].rstrip()
        if mark := _AT_RIGHT.search(row, max(len(row) - 20, 1)):
            rows[at] = row[: mark.start()]
            exits.add(Exit("right", lane))
        elif mark := _AT_LEFT.match(row):
            rows[at] = " " * mark.end() + row[mark.end() :]
            exits.add(Exit("left", lane))
        else:
            for end in {row.lstrip(_SPACE)[:1], row.rstrip(_SPACE)[-1:]} & _MARKS:
                if (found := _take_mark(rows, at, lane, end)) and end not in _TARGETS:
                    guess = f"the {end} beside row {lane + 1} was read as the exit"
                    notes.append(Note("exit", guess))
                exits |= found
    return exits


def _take_mark(rows: list[str], at: int, lane: int, mark: str) -> set[Exit]:
    """A `K` or a `$` outside the grid marks the exit. Inside the grid, it is a vehicle."""
    row = rows[at]
    others = [other for other in rows[:at] + rows[at + 1 :] if not is_frame_line(other)]
    if not others or "".join(rows[max(at - 1, 0) : at + 2]).count(mark) > 1:
        return set()
    column = row.index(mark)
    in_line = "".join(other[column : column + 1] for other in others).strip(_SPACE + "|")
    if in_line and len(split_cells([row, row])[0]) != width_of(split_cells(others)) + 1:
        return set()
    side: Side = "right" if row[:column].strip(_SPACE) else "left"
    rows[at] = row[:column].rstrip(_SPACE) if side == "right" else row.replace(mark, " ")
    return {Exit(side, lane, _TARGETS.get(mark))}


def _close_frame(rows: list[str]) -> set[Exit]:
    lanes = _row_indexes(rows)
    closed = {at: rows[at] for at in lanes if _BARRED.fullmatch(rows[at])}
    if len(closed) * 2 <= len(lanes):
        return set()
    example = next(iter(closed.values()))
    left, right = example.index("|"), example.rindex("|")
    exits = set()
    for lane, at in enumerate(lanes):
        row = rows[at]
        if at not in closed and row[left : left + 1] == " ":
            rows[at] = f"{row[:left]}|{row[left + 1 :]}"
            exits.add(Exit("left", lane))
        elif at not in closed and not row[right:].strip():
            rows[at] = row[:right].ljust(right) + "|"
            exits.add(Exit("right", lane))
    return exits


def _row_indexes(rows: list[str]) -> list[int]:
    """The indexes of the board's rows, which leaves out the lines of its frame."""
    return [at for at, row in enumerate(rows) if not is_frame_line(row)]
