"""One way of writing a puzzle down. Each family lists its own."""

import re
from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

from rushsolve.puzzle import Puzzle
from rushsolve.reading.sheet import Sheet


class Fit(IntEnum):
    """How much a text looks like a format. A typo leaves the fit as it is, so that the reader
    which knows the format gets to name the fault."""

    NO = 0
    FAINT = 1
    LIKELY = 2
    WHOLE = 3  # It is this format, and no further row can belong to it.


class Format(NamedTuple):
    fit: Callable[[Sheet], Fit]
    read: Callable[[Sheet], Puzzle[Any]]
    """Raises PuzzleError, and adds what it assumes to the sheet's notes."""
    line: re.Pattern[str] | None = None
    """Matches lines that are sure to be a whole puzzle: a short cut for long lists."""
    is_header: Callable[[str], bool] | None = None
    """Tells the line that opens a table, which then runs on across empty rows."""
