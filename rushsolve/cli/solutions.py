"""A solution on the command line: a file, `-` for standard input, or moves typed out."""

import os
import re

from rushsolve.errors import OptionError, PuzzleError
from rushsolve.inputs import read_lines

LONGEST = 10_000_000  # Characters.

_FILE_NAME = re.compile(r"\S*(?:\.[a-z]{2,5}|/\S*)", re.I)


def is_typed(name: str) -> bool:
    return not (name == "-" or os.path.lexists(name) or _FILE_NAME.fullmatch(name))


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
            if (size := size + len(line) + 1) > LONGEST:
                raise PuzzleError(f"the solution is longer than {LONGEST:,} characters", name)
    except PuzzleError as error:
        error.reason = error.reason.replace("the puzzle", "the solution")
        raise
    return "\n".join(lines)
