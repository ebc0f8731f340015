"""`solve --trace`: a JSON line for each expansion."""

import math
import sys
from typing import Any, TextIO

from rushsolve.cli.output import make_way
from rushsolve.cli.records import as_json
from rushsolve.errors import OptionError
from rushsolve.puzzle import Puzzle


def write_expansion(file: TextIO, puzzle: Puzzle[Any], state: Any, depth: Any, score: Any) -> None:
    record = {"puzzle": puzzle.write_line(state), "depth": _plain(depth), "score": _plain(score)}
    if file is sys.stdout:
        make_way(for_results=True)
    try:
        file.write(as_json(record))
    except OSError as error:
        reason = (error.strerror or str(error)).lower()
        raise OptionError(f"can't go on writing the trace: {reason}") from None


def _plain(number: Any) -> Any:
    """JSON has no infinity, and a scorer may give numbers of any type."""
    if isinstance(number, tuple):
        return list(map(_plain, number))
    if number is None or isinstance(number, int):
        return number
    return float(number) if math.isfinite(number) else None
