"""Measures and checks grids of cells."""

from collections.abc import Sequence
from itertools import chain

from rushsolve.errors import PuzzleError, quoted
from rushsolve.wording import counted

TextGrid = list[list[str]]  # Rows may differ in length. The family decides if that is an error.
Size = tuple[int, int]  # Rows and columns.

EMPTY_MARKS = frozenset("._-")
NO_LABEL = EMPTY_MARKS | {"", " ", "0", "o", "x", "#", "-1"}


def flat(grid: TextGrid) -> list[str]:
    return list(chain.from_iterable(grid))


def fold(cells: Sequence[str], width: int) -> TextGrid:
    return [list(cells[at : at + width]) for at in range(0, len(cells), width)]


def width_of(grid: TextGrid) -> int:
    """The length that most rows have."""
    widths = list(map(len, grid))
    if len(set(widths)) == 1:
        return widths[0]
    return max(sorted(set(widths), reverse=True), key=widths.count, default=0)


def is_rectangle(grid: TextGrid) -> bool:
    return len(set(map(len, grid))) == 1


def is_triangle(grid: TextGrid) -> bool:
    """Whether its rows have one cell, two cells and so on."""
    return len(grid) > 1 and all(len(row) == length for length, row in enumerate(grid[:4], 1))


def touching_fraction(grid: TextGrid) -> float:
    """The fraction of labelled cells that touch an equal cell, as those of a long piece do."""
    cells = {(r, c): cell for r, row in enumerate(grid) for c, cell in enumerate(row)}
    touching = [
        cell in map(cells.get, ((r, c - 1), (r, c + 1), (r - 1, c), (r + 1, c)))
        for (r, c), cell in cells.items()
        if cell not in NO_LABEL
    ]
    return sum(touching) / len(touching) if touching else 0


def check_rectangle(grid: TextGrid, name: str = "board") -> Size:
    """Returns the size of the grid, or raises PuzzleError if its rows differ in length."""
    width = width_of(grid)
    if not width:
        raise PuzzleError(f"the {name} has no cells")
    for r, row in enumerate(grid, 1):
        if len(row) != width:
            cells = counted(len(row), "cell")
            found = f"row {r} of the {name}, {quoted(' '.join(row))}, has {cells}"
            raise PuzzleError(
                f"{found} where others have {width}; give every row the same number of cells"
            )
    return len(grid), width
