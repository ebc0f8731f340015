"""Sliding tiles are written as a grid, perhaps under its size, or as one row after its number."""

from collections.abc import Callable
from math import isqrt

from rushsolve.errors import PuzzleError, unknown
from rushsolve.families.tiles.rules import BLANK, SIDES, Tiles
from rushsolve.puzzle import cell_name
from rushsolve.reading.cells import (
    EMPTY_MARKS,
    Grid,
    check_rectangle,
    cut,
    flat,
    fold,
    is_number,
    number,
    squared,
    width_of,
)
from rushsolve.reading.format import Fit, Format
from rushsolve.reading.sheet import Sheet

_BLANKS = EMPTY_MARKS | {"", " ", "x", "X", "*", "b", "B", "__"}


def fit(sheet: Sheet) -> Fit:
    stated, grid = _layout(sheet)
    cells = flat(grid)
    if len(cells) < 4 or sum(map(is_number, cells)) * 4 < len(cells) * 3 - 1:
        return Fit.NO
    if len(set(cells)) * 4 < len(cells) * 3:
        return Fit.NO
    if len(grid) == 1:
        if len(cells) > SIDES[-1] + 2:
            return Fit.WHOLE
        if len(cells) != 9 or set(cells) - _BLANKS - {"0"} != set("12345678"):
            return Fit.FAINT if sheet.peek("size") else Fit.NO
        # Unless it is known to be tiles, the next line may make it another puzzle's start.
        return Fit.LIKELY if sheet.peek("kind") is None else Fit.WHOLE
    height = stated[0] if stated else width_of(grid)
    one_line = len(sheet.rows) == 1 and len(set(map(len, grid))) == 1
    complete = (
        len(grid) == height and (stated or "0" in cells or _BLANKS & set(cells))
    ) or one_line
    return Fit.WHOLE if complete or sheet.fields.get("goal") else Fit.LIKELY


def read(sheet: Sheet) -> Tiles:
    stated, grid = _layout(sheet)
    if not any(grid):
        raise PuzzleError("the board has no cells")
    if len(grid) == 1:
        grid = _folded(sheet, grid[0], stated)
    check_rectangle(grid)
    grid = squared(grid)
    height, width = len(grid), width_of(grid)
    if stated and stated != (height, width):
        raise PuzzleError(
            f"the first line says {stated[0]}x{stated[1]}, but the board is {height}x{width}; "
            "mend one of them"
        )
    sheet.check_size(height, width)
    start = _tiles(flat(grid), width, "start")
    text = (sheet.take("goal") or "blank-last").strip()
    if any(map(str.isdigit, text)):
        return Tiles(height, width, start, _typed_goal(text, height, width))
    name = "-".join(text.lower().replace("_", " ").split())
    if name not in GOALS:
        raise PuzzleError(unknown("goal", text, GOALS) + ", or type it like the start")
    Tiles(height, width, start, start)  # A tile that is there twice is the fault to name first.
    return Tiles(height, width, start, GOALS[name](_in_order(start, width), height, width))


def _layout(sheet: Sheet) -> tuple[tuple[int, int] | None, Grid]:
    """The size that the first line gives, if it does, and the rows."""
    first = sheet.rows[0].replace("x", " ").replace(",", " ").replace(";", " ").split()
    if len(sheet.rows) > 1 and len(first) in (1, 2) and all(map(is_number, first)):
        grid = cut(sheet.rows[1:])
        sides = [int(float(side)) for side in first]
        is_row = width_of(grid) == 2 and (len(first) == 2 or len(first[0]) == 2)
        if max(sides) <= SIDES[-1] and (
            not is_row or sides == [len(grid), 2] and len(set(flat(grid) + first)) == 2 * len(grid)
        ):
            return (sides[0], sides[-1]), grid
    return None, sheet.grid


def _folded(sheet: Sheet, cells: list[str], stated: tuple[int, int] | None) -> Grid:
    """A board from its cells in one row. A list of instances puts each one's number first."""
    side = isqrt(len(cells))
    if side > 2 and len(cells) - side * side <= 1 and not stated and "size" not in sheet.fields:
        board = cells[-side * side :]
        if len(set(board)) == len(board) and (len(cells) == len(board) or is_number(cells[0])):
            return fold(board, side)
        if len(cells) == len(board):
            return fold(board, side)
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
    grid = cut(text.translate(dict.fromkeys(b"[]()")).splitlines())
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
