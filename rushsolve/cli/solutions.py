"""A solution on the command line: a file, `-` for standard input, or moves typed out."""

import json
import os
import re
from typing import Any

from rushsolve.errors import OptionError, PuzzleError
from rushsolve.inputs import read_lines
from rushsolve.reading.limits import MAX_SOLUTION
from rushsolve.reading.solution import split_moves

_FILE_NAME = re.compile(r"\S*(?:\.[a-z]{2,5}|/\S*)", re.I)


def is_typed(name: str) -> bool:
    return not (name == "-" or os.path.lexists(name) or _FILE_NAME.fullmatch(name))


def solution_text(name: str, puzzle_input: str | None) -> str:
    if is_typed(name):
        return name
    if name == "-" and puzzle_input in (None, "-"):
        raise OptionError("the puzzle and the moves can't both come from standard input")
    lines, size = [], 0
    for line in read_lines(name):
        lines.append(line)
        if (size := size + len(line) + 1) > MAX_SOLUTION:
            raise PuzzleError(f"the solution is longer than {MAX_SOLUTION:,} characters", name)
    return "\n".join(lines)


def read_solution(name: str, puzzle_input: str | None) -> list[str]:
    return moves_in(solution_text(name, puzzle_input))


def moves_in(text: str) -> list[str]:
    """The moves in a text, which may also be a record of `solve --json`."""
    record = read_record(text)
    if record is not None and "solution" in record:
        return recorded_moves(record["solution"])
    return split_moves(text)


def read_record(text: str) -> dict[str, Any] | None:
    try:
        record = json.loads(text) if text.lstrip().startswith("{") else None
    except (ValueError, RecursionError):
        return None
    return record


def recorded_moves(solution: Any) -> list[str]:
    if solution is None:
        return []
    if isinstance(solution, list) and all(isinstance(move, str) for move in solution):
        return [move.strip() for move in solution]
    return split_moves(solution if isinstance(solution, str) else json.dumps(solution))
