"""Writes a grave box as its start and its goal, by the middle row alone where that says all."""

from collections.abc import Callable

from rushsolve.families.gravebox.rules import Cells, GraveBox
from rushsolve.puzzle import Rows
from rushsolve.reading.writing import as_csv, as_grid, on_one_line, with_goal, write_fields


def write_line(puzzle: GraveBox, state: Cells) -> str:
    start, goal = _in_short(puzzle.rows(state)), _in_short(puzzle.goal_rows())
    return write_fields({"kind": puzzle.kind, "start": start, "goal": goal})


def _in_short(rows: Rows) -> str:
    top, middle, bottom = rows
    return on_one_line((middle,) if set(top + bottom) == {"0"} else rows)


def _write(puzzle: GraveBox, draw: Callable[[Rows], str]) -> str:
    return with_goal(puzzle.kind, draw(puzzle.rows(puzzle.start)), draw(puzzle.goal_rows()))


WRITERS: dict[str, Callable[[GraveBox], str]] = {
    "grid": lambda puzzle: _write(puzzle, as_grid),
    "csv": lambda puzzle: _write(puzzle, as_csv),
}
