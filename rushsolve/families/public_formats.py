"""Formats that courses and other programs use.

Each function recognises its own shape exactly and draws the puzzle in our own form, or else it
returns None. For a private format, a user writes a model's `read(text)` instead.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple

from rushsolve.errors import PuzzleError, quoted
from rushsolve.families.blocks.formats import CLASSIC, check_size, stack_of_classics
from rushsolve.families.labels import new_labels
from rushsolve.reading.block import Block
from rushsolve.reading.grids import Size, TextGrid, flat, fold, is_rectangle
from rushsolve.reading.oneline import DATABASE_LINE, GAME_ID
from rushsolve.regex import regex
from rushsolve.wording import cell_name

_CORNERS = regex(r"[\s,;]*+(?:[0-9]{1,3}+(?:[\s,;]++|$)){4}")
_OTHER_HALF = {"<": (">", 0, 1), "^": ("v", 1, 0)}  # And the step to it, down and right.
_HALVES = frozenset("<>^v")


class Rectangle(NamedTuple):
    top: int
    left: int
    height: int
    width: int


def redrawn(block: Block) -> Block | None:
    if block.kind in (None, "tiles", "sudoku") and (drawn := game_id(block)):
        return drawn
    if block.kind in (None, "rushhour") and (drawn := census_line(block)):
        return drawn
    if block.kind in (None, "blocks"):
        return tray(block) or shapes(block) or toronto_halves(block)
    return None


def game_id(block: Block) -> Block | None:
    """The ids of Simon Tatham's Fifteen, `4x4:2,6,...`, and of his Solo, `3x3:a9a3_2...`."""
    if len(block.rows) != 1 or not (match := GAME_ID.fullmatch(block.rows[0])):
        return None
    width, height, cells = int(match[1]), int(match[2]), match[3]
    if block.kind == "tiles" or ("," in cells and block.kind is None):
        if cells.count(",") + 1 != width * height:
            raise PuzzleError(f"a game id of {width}x{height} needs {width * height} tiles")
        return block.drawn_as("tiles", fold(cells.split(","), width))
    if (width, height) != (3, 3):
        raise PuzzleError(f"this is a sudoku of side {width * height}; rushsolve solves only 9x9")
    digits = re.sub("[a-z]", lambda run: "." * (ord(run[0]) - ord("a") + 1), cells)
    return block.drawn_as("sudoku", [list(digits.replace("_", ""))])


def census_line(block: Block) -> Block | None:
    """A database's line whose board has `/` between its rows, or is too small to be recognised."""
    if len(block.rows) != 1 or not (match := DATABASE_LINE.fullmatch(block.rows[0])):
        return None
    cells = match[1].replace("o", ".").replace("x", "#")
    if "/" not in cells and len(cells) != 9:
        return None
    rows = list(map(list, cells.split("/"))) if "/" in cells else fold(cells, 3)
    size = f"{len(rows)}x{len(rows[0])}"
    return block.drawn_as("rushhour", rows, size=size, target="A", exit="right")


def tray(block: Block) -> Block | None:
    """Berkeley's tray: its size, then the top left and bottom right cells of each block, from 0."""
    size, rows = block.stated_size, block.rows
    if not (size and all(map(_CORNERS.fullmatch, rows))):
        return None
    blocks = _labelled(map(_between_corners, rows))
    # Rows of four numbers may be a grid instead. A tray may have one block that is mistyped.
    could_be_grid = size[1] == 4 and len(rows) % size[0] == 0
    upside_down = sum(min(each.height, each.width) < 1 for each in blocks.values())
    is_full = sum(each.height * each.width for each in blocks.values()) >= size[0] * size[1]
    if upside_down > 1 or (could_be_grid and (upside_down or is_full)):
        return None
    start = _drawn(size, blocks)
    if not (goal := block.settings.get("goal")):
        raise PuzzleError("this is a tray of sliding blocks with no goal; add --goal FILE")
    places: dict[str, Rectangle] = {}
    for line in goal.splitlines():
        if not _CORNERS.fullmatch(line):
            raise PuzzleError(
                f"each line of a tray's goal must have four numbers, but one line is {quoted(line)}"
            )
        place = _between_corners(line)
        alike = [label for label, each in blocks.items() if each[2:] == place[2:]]
        if len(alike) != 1 or alike[0] in places:
            raise PuzzleError(
                f"the goal asks for a block of {place.height}x{place.width}, and the tray has "
                f"{len(alike)} of that size, so it is not clear which block goes there; draw the "
                "start and the goal as grids with labels"
            )
        places[alike[0]] = place
    return block.drawn_as("blocks", start, _drawn(size, places))


def shapes(block: Block) -> Block | None:
    """JSON of blocks that each have a `shape` and a `position`. The first one has to escape."""
    names = block.lines[0].cells if block.is_table else None
    if not (names and {"shape", "position"} <= set(names)):
        return None
    if "directions" in names:
        raise PuzzleError(
            "sliding blocks that move only in certain `directions` are not supported; remove "
            "that key"
        )
    pieces = [dict(zip(names, cells, strict=True)) for cells in block.grid[1:]]
    blocks = [Rectangle(*_pair(each, "position"), *_pair(each, "shape")) for each in pieces]
    size, goal = block.size() or CLASSIC, block.settings.get("goal")
    start, end = _drawn(size, _labelled(blocks)), None
    if goal and goal.count(",") == 1:
        end = _drawn(size, {"A": Rectangle(*_pair({"goal": goal}, "goal"), *blocks[0][2:])})
    unused = {name: pieces[0][name] for name in names if name not in ("shape", "position")}
    return block.with_unused(unused).drawn_as("blocks", start, end)


def toronto_halves(block: Block) -> Block | None:
    """Toronto's Huarong Dao: `<>` and `^v` are the halves of a piece, and each 2 a single cell."""
    text = "".join(block.rows)
    if not ("<" in text or "^" in text) or not is_rectangle(block.grid) or stack_of_classics(block):
        return None
    grid, labels = [list(row) for row in block.grid], (k for k in new_labels() if k not in text)
    cells = {(r, c): cell for r, row in enumerate(grid) for c, cell in enumerate(row)}
    is_toronto = set(cells.values()) <= _HALVES | set("V12.0") and "1" in text
    ends = _OTHER_HALF | ({"2": ("2", 0, 0)} if is_toronto else {})
    for (row, col), cell in cells.items():
        other, down, right = ends.get(cell, (None, 0, 0))
        if cells.get((row + down, col + right), "") == other:
            grid[row][col] = grid[row + down][col + right] = next(labels)
    lone = [at for at, cell in enumerate(flat(grid)) if cell in _HALVES]
    if lone and is_toronto:
        where = cell_name(lone[0], len(grid[0]))
        raise PuzzleError(f"the piece at {where} has only one half; write < beside > or ^ above v")
    return None if lone else block.drawn_as("blocks", grid)


def _between_corners(text: str) -> Rectangle:
    top, left, bottom, right = map(int, re.findall("[0-9]+", text))
    return Rectangle(top, left, bottom - top + 1, right - left + 1)


def _pair(piece: dict[str, str], key: str) -> tuple[int, int]:
    if not (match := re.fullmatch("([0-9]{1,3}), ?([0-9]{1,3})", piece[key])):
        raise PuzzleError(f"a `{key}` is {quoted(piece[key])}; give two numbers, as in [2, 1]")
    return int(match[1]), int(match[2])


def _labelled(blocks: Iterable[Rectangle]) -> dict[str, Rectangle]:
    return dict(zip(new_labels(), blocks, strict=False))


def _drawn(size: Size, blocks: Mapping[str, Rectangle]) -> TextGrid:
    check_size(*size)
    grid = fold("." * size[0] * size[1], size[1])
    for label, (top, left, height, width) in blocks.items():
        name = f"the block at row {top}, column {left}, counted from 0,"
        if min(height, width) < 1 or top + height > size[0] or left + width > size[1]:
            raise PuzzleError(
                f"{name} does not fit on a board of {size[0]} rows and {size[1]} columns"
            )
        for row, col in product(range(top, top + height), range(left, left + width)):
            if grid[row][col] != ".":
                raise PuzzleError(f"{name} overlaps another of the sliding blocks")
            grid[row][col] = label
    return grid
