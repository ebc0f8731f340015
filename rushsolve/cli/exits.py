"""Exit codes."""

from collections.abc import Iterable

OK = 0
FAILED = 1  # Unsolvable, or a solution that fails.
BAD_INPUT = 2
LIMIT = 3
BUG = 70
INTERRUPTED = 130
CLOSED_PIPE = 141

BY_STATUS = {
    "solved": OK,
    "optimal": OK,
    "read": OK,
    "unsolvable": FAILED,
    "unfinished": FAILED,
    "illegal": FAILED,
    "invalid": BAD_INPUT,
    "limit": LIMIT,
}


def worst(codes: Iterable[int]) -> int:
    return max(codes, key=[OK, FAILED, LIMIT, BAD_INPUT, BUG, INTERRUPTED].index, default=OK)
