"""Refuses a text that would not fit in the run's memory limit, before it is parsed."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rushsolve.errors import PuzzleError

ALWAYS_FITS = 8 << 20  # Bytes. Nothing smaller is refused, or even measured.
COPIES = 4  # Of a text, while it is joined, cut and parsed.
ITEM_BYTES = 80  # For a string or a list, and the pointer to it.
PYTHON_ITEM_BYTES = 1000  # Python's own parser builds a syntax tree first.
JSON_MARKS = ",:[{{"  # Each stands for an item, and an object takes about as much as two.

_memory_left: Callable[[], int] | None = None


@contextmanager
def limit_reading_memory(memory_left: Callable[[], int]) -> Iterator[None]:
    """The limit holds in all threads, as the input is read ahead in one of its own."""
    global _memory_left
    _memory_left = memory_left
    try:
        yield
    finally:
        _memory_left = None


def parsed_size(text: str, marks: str, item_bytes: int = ITEM_BYTES) -> int:
    """About how many bytes the text takes once it is cut into an item for each of the `marks`."""
    return COPIES * sys.getsizeof(text) + item_bytes * sum(map(text.count, marks))


def check_memory(size: int, what: str, advice: str = "", line: int | None = None) -> None:
    if size > ALWAYS_FITS and _memory_left and size > _memory_left():
        reason = f"{what} is too large for the memory limit; raise --memory-limit"
        reason += f", or {advice}" if advice else ""
        raise PuzzleError(reason, line=line, code="too-large")
