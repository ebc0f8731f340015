"""How a Rush Hour move is written: `A+1` by us, and also `AR1` or `A right 1` by others."""

import re
from functools import lru_cache

from rushsolve.errors import IllegalMoveError, quoted

_SLIDE = re.compile(r"(\S+?) ?([+-]) ?0*([1-9][0-9]{0,8})")
_WORDED = re.compile(
    r"(\S+?)[ :-]?(left|right|up|down|[lrud])(?: ?0*([1-9][0-9]{0,8}))?", re.I | re.A
)
_DIRECTIONS = {"l": (-1, True), "r": (1, True), "u": (-1, False), "d": (1, False)}


@lru_cache(maxsize=4096)
def read_slide(move: str) -> tuple[str, int]:
    """The label and the distance of `A+1`: positive is right or down."""
    match = _SLIDE.fullmatch(move)
    if not match:
        raise IllegalMoveError(f"can't read {quoted(move)}; write A+1, AR1 or A right 1")
    return match[1], int(match[2] + match[3])


def read_written_slide(move: str) -> tuple[str, int, bool | None]:
    """The label, the distance and, if the move names a direction, whether that is horizontal."""
    worded = _WORDED.fullmatch(move)
    # A bare `AR` might be a label with its distance missing, so a letter needs a number.
    if worded and (worded[3] or len(worded[2]) > 1):
        sign, horizontal = _DIRECTIONS[worded[2][0].lower()]
        return worded[1], sign * int(worded[3] or 1), horizontal
    return *read_slide(move), None
