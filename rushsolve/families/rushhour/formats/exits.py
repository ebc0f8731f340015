"""Exits drawn beside a grid: a `K`, an arrow, or a gap in the frame."""

import re

from rushsolve.errors import PuzzleError
from rushsolve.families.rushhour.formats.target import Exit
from rushsolve.families.rushhour.rules import Side
from rushsolve.reading.cells import DELIMITERS, cut, is_rule, width_of

_SIGN = r"(?:[-=]{0,3}>|<[-=]{0,3}|(?i:exit))"
_AT_RIGHT = re.compile(rf"(?:{_SIGN} ?){{1,3}}$")
_AT_LEFT = re.compile(rf"^ *+(?:{_SIGN} ?){{1,3}}")
_SPACE = DELIMITERS + " "


def take_exit(rows: list[str]) -> tuple[list[str], Exit | None]:
    """The rows without the marks, in a closed frame if they had one, and the exit."""
    rows = _with_bars(rows)
    exits = set()
    for at, side in ((0, "top"), (-1, "bottom")):
        exits |= _take_end_mark(rows, at, "top" if side == "top" else "bottom")
    exits |= _take_side_marks(rows) | _close_frame(rows)
    if len({exit[:2] for exit in exits}) > 1:
        sides = " and the ".join(sorted(exit.side for exit in exits))
        raise PuzzleError(f"exits are marked at the {sides}; keep one, and close the frame")
    return rows, max(exits, key=lambda exit: bool(exit.label), default=None)


def _with_bars(rows: list[str]) -> list[str]:
    """A frame of `#` as one of bars and dashes."""
    ends = [row.strip() for row in rows[:1] + rows[-1:]]
    if len(rows) < 6 or not all(set(end) <= set("# ") and end.count("#") > 4 for end in ends):
        return list(rows)
    left, right = rows[0].index("#"), rows[0].rindex("#")
    inner = [list(row.ljust(right + 1)) for row in rows[1:-1]]
    if sum(row[edge] != "#" for row in inner for edge in (left, right)) > 1:
        return list(rows)
    for row in inner:
        for edge in (left, right):
            row[edge] = {"#": "|", ".": " "}.get(row[edge], row[edge])
    top, bottom = (
        " " * left + f"+{end[1:-1].replace('# ', '--').replace('#', '-')}+" for end in ends
    )
    if " #" * 2 not in ends[0]:
        top, bottom = (" " * left + f"+{end[1:-1].replace('#', '-')}+" for end in ends)
    else:
        top = bottom = " " * left + "+" + "-" * (right - left - 1) + "+"
    return [top, *map("".join, inner), bottom]


def _take_end_mark(rows: list[str], at: int, side: Side) -> set[Exit]:
    """A mark on a line of its own above or below the grid, or a gap in the frame there."""
    if len(rows) < 3:
        return set()
    text, mark = rows[at], rows[at].strip(_SPACE)
    others = [row for row in (rows[1:] if at == 0 else rows[:-1]) if not is_rule(row)]
    gap = re.fullmatch(r" *+\+[-+]*+( {1,3}+|[K^v])[-+]*+ *+", text)
    if not others or not (
        gap or (mark in ("K", "^", "v", "V", "↑", "↓") and mark not in "".join(others))
    ):
        return set()
    column = (gap.start(1) + gap.end(1) - 1) // 2 if gap else text.index(mark)
    del rows[at]
    if text.strip() != mark:
        lane = sum(map(text[:column].count, DELIMITERS))
    else:
        before = others[at][:column].lstrip().removeprefix("|")
        packed = len(others[at].strip(" |")) <= width_of(cut(others)) + 1
        lane = len(before) if packed else len(before.replace("|", " ").split())
    return {Exit(side, lane, "P" if mark == "K" else None)}


def _take_side_marks(rows: list[str]) -> set[Exit]:
    exits = set()
    lanes = [at for at, row in enumerate(rows) if not is_rule(row)]
    for lane, at in enumerate(lanes):
        row = rows[at].rstrip()
        if len(row) < 200 and (mark := _AT_RIGHT.search(row)):
            rows[at] = row[: mark.start()]
            exits.add(Exit("right", lane))
        elif mark := _AT_LEFT.search(row):
            rows[at] = " " * mark.end() + row[mark.end() :]
            exits.add(Exit("left", lane))
        elif "K" in (row.lstrip(_SPACE)[:1], row.rstrip(_SPACE)[-1:]):
            exits |= _take_k(rows, at, lane)
    return exits


def _take_k(rows: list[str], at: int, lane: int) -> set[Exit]:
    """A `K` is the exit where it stands out of the grid. Inside, it is a vehicle."""
    row = rows[at]
    others = [other for other in rows[:at] + rows[at + 1 :] if not is_rule(other)]
    if not others or any("K" in other for other in others) or row.count("K") > 1:
        return set()
    column = row.index("K")
    side: Side = "right" if row[:column].strip(_SPACE) else "left"
    beside = "".join(other[column : column + 1] for other in others)
    if beside.strip(_SPACE + "|"):
        lengths = {len(cells) for cells in cut(others)}
        if lengths != {len(cut([row, row])[0]) - 1}:
            return set()
    rows[at] = row[:column].rstrip(_SPACE) if side == "right" else row.replace("K", " ")
    return {Exit(side, lane, "P")}


def _close_frame(rows: list[str]) -> set[Exit]:
    lanes = [at for at, row in enumerate(rows) if not is_rule(row)]
    closed = [rows[at] for at in lanes if re.fullmatch(r" *+\|.+\| *+", rows[at])]
    if len(closed) * 2 <= len(lanes):
        return set()
    left, right = closed[0].index("|"), closed[0].rindex("|")
    exits = set()
    for lane, at in enumerate(lanes):
        row = rows[at]
        if row not in closed and row[left : left + 1] == " ":
            rows[at] = f"{row[:left]}|{row[left + 1 :]}"
            exits.add(Exit("left", lane))
        elif row not in closed and not row[right:].strip():
            rows[at] = row[:right].ljust(right) + "|"
            exits.add(Exit("right", lane))
    return exits
