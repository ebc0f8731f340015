"""A solution on the command line: a file, `-` for standard input, or moves typed out."""

import os

from rushsolve.errors import OptionError, PuzzleError
from rushsolve.inputs import looks_like_a_file, read_lines
from rushsolve.reading.limits import MAX_SOLUTION


def is_typed(name: str) -> bool:
    return not (name == "-" or os.path.lexists(name) or looks_like_a_file(name))


def solution_text(name: str, puzzle_input: str | None) -> str:
    if is_typed(name):
        return name
    if name == "-" and puzzle_input in (None, "-"):
        raise OptionError("the puzzle and the moves can't both come from standard input")
    return file_text(name)


def file_text(name: str) -> str:
    lines, size = [], 0
    try:
        for line in read_lines(name):
            lines.append(line)
            if (size := size + len(line) + 1) > MAX_SOLUTION:
                raise PuzzleError(f"the solution is longer than {MAX_SOLUTION:,} characters", name)
    except PuzzleError as error:
        error.reason = error.reason.replace("the puzzle", "the solution")
        raise
    return "\n".join(lines)
