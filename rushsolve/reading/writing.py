"""What the writers of all families share."""

from collections.abc import Mapping
from typing import Any

from rushsolve.errors import PuzzleError
from rushsolve.puzzle import Puzzle, Rows
from rushsolve.reading.options import ReadOptions


def write_fields(fields: Mapping[str, str]) -> str:
    return "; ".join(f"{key}: {value}" for key, value in fields.items())


def on_one_line(rows: Rows, between: str = " ") -> str:
    return "/".join(between.join(row) for row in rows)


def as_grid(rows: Rows) -> str:
    """Rows of cells that are parted by spaces and stand in columns."""
    width = max(len(cell) for row in rows for cell in row)
    return "\n".join(" ".join(cell.rjust(width) for cell in row) for row in rows)


def as_csv(rows: Rows) -> str:
    """Rows of cells that hold no comma and no quote."""
    return "\n".join(",".join(row) for row in rows)


def with_goal(kind: str, start: str, goal: str) -> str:
    """Two grids, each under its key."""
    return f"kind: {kind}\nstart:\n{start}\ngoal:\n{goal}"


def reads_back(text: str, puzzle: Puzzle[Any]) -> bool:
    from rushsolve.reading.inputs import text_entries  # It imports the families, and they this.

    try:
        return [entry.puzzle() for entry in text_entries(text, ReadOptions())] == [puzzle]
    except PuzzleError:
        return False
