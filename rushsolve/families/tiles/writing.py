"""Writes sliding tiles, with their goal unless it is the usual one."""

from collections.abc import Callable

from rushsolve.families.tiles.rules import BLANK, Cells, Tiles
from rushsolve.puzzle import Rows
from rushsolve.reading.writing import as_csv, as_grid, on_one_line, with_goal, write_fields


def write_line(puzzle: Tiles, state: Cells) -> str:
    fields = {"kind": puzzle.kind, "start": on_one_line(puzzle.rows(state))}
    goal = "blank-last" if _has_usual_goal(puzzle) else on_one_line(puzzle.goal_rows())
    return write_fields(fields | {"goal": goal})


def _write(puzzle: Tiles, draw: Callable[[Rows], str]) -> str:
    start = draw(puzzle.rows(puzzle.start))
    if _has_usual_goal(puzzle) and puzzle.height == puzzle.width:
        return start
    return with_goal(puzzle.kind, start, draw(puzzle.goal_rows()))


def _has_usual_goal(puzzle: Tiles) -> bool:
    return puzzle.goal == (*range(1, len(puzzle.goal)), BLANK)


WRITERS: dict[str, Callable[[Tiles], str]] = {
    "grid": lambda puzzle: _write(puzzle, as_grid),
    "csv": lambda puzzle: _write(puzzle, as_csv),
}
