"""Sliding tiles are written as a grid, perhaps under its size, or as one row after its number."""

from collections.abc import Callable
from math import isqrt

from rushsolve.errors import PuzzleError, unknown
from rushsolve.families.tiles.puzzle import Tiles
from rushsolve.families.tiles.rules import BLANK
from rushsolve.puzzle import cell_name
from rushsolve.reading.cells import cut, cut_typed, stated_size
from rushsolve.reading.format import Fit, Format
from rushsolve.reading.grids import (
    EMPTY_MARKS,
    Grid,
    Size,
    check_rectangle,
    flat,
    fold,
    is_number,
    number,
    squared,
    width_of,
)
from rushsolve.reading.sheet import Sheet

_BLANKS = EMPTY_MARKS | {"", " ", "x", "X", "*", "b", "B", "__"}


def fit(sheet: Sheet) -> Fit:
    stated, grid = _layout(sheet)
    cells = flat(grid)
    if "" in cells and len(set(map(len, grid))) == 1:
        cells = flat(grid := squared(grid))
    numbers, kinds = sum(map(is_number, cells)), len(set(cells))
    if len(cells) < 4 or min(numbers, kinds) * 4 < len(cells) * 3:
        return Fit.NO
    if len(grid) == 1:
        return _fit_of_row(sheet, cells)
    one_line = len(sheet.rows) == 1 and len(set(map(len, grid))) == 1
    has_blank = "0" in cells or not _BLANKS.isdisjoint(cells)
    tall_enough = len(grid) == stated[0] if stated else len(grid) == width_of(grid) and has_blank
    return Fit.WHOLE if one_line or tall_enough or sheet.fields.get("goal") else Fit.LIKELY


def _fit_of_row(sheet: Sheet, cells: list[str]) -> Fit:
    if len(cells) > 14 and len(set(cells)) >= len(cells) - 2:
        return Fit.WHOLE
    if len(cells) != 9 or set(cells) - _BLANKS - {"0"} != set("12345678"):
        return Fit.FAINT if sheet.peek("size") or len(cells) > 12 else Fit.NO
    # Unless it is known to be tiles, the next line may make it another puzzle's start.
    return Fit.LIKELY if sheet.peek("kind") is None else Fit.WHOLE


def read(sheet: Sheet) -> Tiles:
    stated, grid = _layout(sheet)
    if len(grid) == 1:
        grid = _folded(sheet, grid[0], stated)
    check_rectangle(grid)
    grid = squared(grid)
    height, width = len(grid), width_of(grid)
    sheet.check_size(height, width, stated)
    start = _tiles(flat(grid), width, "start")
    text = (sheet.take("goal") or "blank-last").strip()
    if any(map(str.isdigit, text)):
        return Tiles(height, width, start, _typed_goal(text, height, width))
    name = "-".join(text.lower().replace("_", " ").split())
    if name not in GOALS:
        raise PuzzleError(unknown("goal", text, GOALS) + ", or type it like the start")
    Tiles(height, width, start, start)  # A tile that is there twice is the fault to name first.
    return Tiles(height, width, start, GOALS[name](_in_order(start, width), height, width))


def _layout(sheet: Sheet) -> tuple[Size | None, Grid]:
    """The size that the first line gives, if it does, and the rows."""
    stated = stated_size(sheet.rows)
    return stated, cut(sheet.rows[1:]) if stated else sheet.grid


def _folded(sheet: Sheet, cells: list[str], stated: Size | None) -> Grid:
    """A board from its cells in one row. A list of instances puts each one's number first."""
    side = isqrt(len(cells))
    numbered = len(cells) == side * side + 1 and len(set(cells[1:])) == side * side
    sized = stated or "size" in sheet.fields
    if ((numbered and side > 2) or len(cells) == side * side > 1) and not sized:
        return fold(cells[numbered:], side)
    size = stated or sheet.size()
    if not size or len(cells) % size[1]:
        raise PuzzleError(
            f"{len(cells)} cells don't fill a {'board of that size' if size else 'square'}; "
            "check them, or put / between the rows"
        )
    return fold(cells, size[1])


def _tiles(cells: list[str], width: int, name: str) -> list[int]:
    tiles = [
        BLANK if cell in _BLANKS else number(cell, f"{cell_name(at, width)} of the {name}")
        for at, cell in enumerate(cells)
    ]
    return tiles if BLANK in tiles else [tile or BLANK for tile in tiles]


def _typed_goal(text: str, height: int, width: int) -> list[int]:
    grid = cut_typed(text)
    check_rectangle(grid, "goal")
    if len(grid) > 1 and (len(grid), width_of(grid)) != (height, width):
        raise PuzzleError(
            f"the goal is {len(grid)}x{width_of(grid)}, but the start is {height}x{width}"
        )
    return _tiles(flat(grid), width, "goal")


def _in_order(start: list[int], width: int) -> list[int]:
    """The tiles from the lowest. A gap among them is more likely a typo than meant."""
    first = 0 if 0 in start else 1
    tiles = range(first, first + len(start) - 1)
    for cell, tile in enumerate(start):
        if tile != BLANK and tile not in tiles:
            raise PuzzleError(
                f"tile {tile} at {cell_name(cell, width)} is not among {tiles[0]} to {tiles[-1]}, "
                f"and {min(set(tiles) - set(start))} is missing; mend it, or give a --goal"
            )
    return list(tiles)


def _snail(tiles: list[int], height: int, width: int) -> list[int]:
    """The tiles clockwise from the top left corner inwards, and then the blank."""
    rows = [[row * width + col for col in range(width)] for row in range(height)]
    path: list[int] = []
    while rows:
        path += rows[0]
        rows = [list(column) for column in zip(*rows[1:], strict=True)][::-1]
    return [tile for _, tile in sorted(zip(path, [*tiles, BLANK], strict=True))]


GOALS: dict[str, Callable[[list[int], int, int], list[int]]] = {
    "blank-last": lambda tiles, height, width: [*tiles, BLANK],
    "blank-first": lambda tiles, height, width: [BLANK, *tiles],
    "snail": _snail,
}
FORMATS = (Format(fit, read),)
