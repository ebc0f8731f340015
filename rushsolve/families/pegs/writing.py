"""Writes a peg triangle."""

from collections.abc import Callable

from rushsolve.families.pegs.rules import Holes, Pegs
from rushsolve.reading.writing import as_csv, on_one_line, write_fields


def write_line(puzzle: Pegs, state: Holes) -> str:
    return write_fields({"kind": puzzle.kind, "start": on_one_line(puzzle.rows(state), "")})


def write_grid(puzzle: Pegs) -> str:
    rows = puzzle.rows(puzzle.start)
    return "\n".join(" " * (puzzle.side - len(row)) + " ".join(row) for row in rows)


WRITERS: dict[str, Callable[[Pegs], str]] = {
    "grid": write_grid,
    "csv": lambda puzzle: as_csv(puzzle.rows(puzzle.start)),
}
