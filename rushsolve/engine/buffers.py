"""Flat arrays of numbers, as memoryviews, which compiled code reads at the speed of C."""

import mmap
import sys
from typing import Literal

from rushsolve.engine.budget import Budget

COMPILED = not __file__.endswith(".py")

# Windows has no `madvise`, and macOS takes it as no more than a hint.
GIVES_BACK = sys.platform == "linux" and hasattr(mmap, "MADV_DONTNEED")

_LARGE = 1 << 21
_SIZES = {"B": 1, "H": 2, "I": 4, "Q": 8}
Code = Literal["B", "H", "I", "Q"]


def table(size: int) -> list[int]:
    """Zeros for what a `.pxd` file declares as a C array."""
    return [0] * size


def zeros(code: Code, count: int) -> memoryview:
    """A large buffer is mapped, so that only the part in use takes memory."""
    size = count * _SIZES[code]
    if size < _LARGE:
        return memoryview(bytearray(size)).cast(code)
    try:
        if hasattr(mmap, "MAP_PRIVATE"):
            pages = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
        else:
            pages = mmap.mmap(-1, size)
    except OSError as error:
        raise MemoryError from error
    _advise(pages, "MADV_HUGEPAGE", 0, size)
    return memoryview(pages).cast(code)


def grown(old: memoryview, code: Code, count: int, budget: Budget) -> memoryview:
    """At least so long. A buffer that is copied is given back piece by piece, to avoid a peak.
    Where that can't be done, there must be room for the peak."""
    if len(old) >= count:
        return old
    if old.nbytes >= _LARGE and not GIVES_BACK:
        budget.claim(old.nbytes)
    new = zeros(code, count)
    source, target = old.cast("B"), new.cast("B")
    for begin in range(0, len(source), _LARGE):
        end = min(begin + _LARGE, len(source))
        target[begin:end] = source[begin:end]
        _advise(old.obj, "MADV_DONTNEED", begin, end - begin)
    return new


def _advise(pages: object, advice: str, begin: int, size: int) -> None:
    if isinstance(pages, mmap.mmap) and hasattr(mmap, advice):
        try:  # noqa: SIM105
            pages.madvise(getattr(mmap, advice), begin, size)
        except OSError:
            pass  # It is only advice, and not every kernel takes it.
