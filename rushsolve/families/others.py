"""Says what a block is, where it is not a puzzle that we solve."""

import re
from collections import Counter
from math import isqrt

from rushsolve.errors import PuzzleError, quoted
from rushsolve.reading.block import Block
from rushsolve.reading.grids import NO_LABEL, Grid, check_rectangle, flat, fold, touching_share
from rushsolve.reading.lines import is_rule, is_words

_MOVE = re.compile(r"\w{1,3}(?: ?(?:[+-]|[LRUD]|(?i:left|right|up|down)) ?[0-9]{1,2}|,-?[0-9]$)")


def what_else(block: Block) -> str | None:
    """Another game, a solution or prose. A family's complaint about these would mislead."""
    rows = [row for row in block.rows if not is_rule(row)]
    if not rows:
        return None
    text, grid = "".join(rows), block.grid
    if "$" in text and "#" in text and set(text) <= set("#$@.*+ -_"):
        return "this is a Sokoban level, a game that rushsolve doesn't solve"
    if len(grid) > 2 and _is_maze(Counter(flat(grid))):
        return "this is a maze, which rushsolve doesn't solve"
    if len(rows) in (7, 9) and _is_cross(rows):
        return "this is peg solitaire on a cross; rushsolve solves only the triangle"
    if side := _side_of_other_sudoku(grid):
        return f"this looks like a {side}x{side} sudoku; rushsolve solves only 9x9"
    if not any(_MOVE.sub("", row).strip(" ,;") for row in rows[-3:]):
        return "these are moves, not a puzzle; to check them, use `rushsolve verify PUZZLE MOVES`"
    return _not_a_puzzle(rows[0]) if all(map(is_words, rows)) and not block.is_table else None


def why_unknown(block: Block) -> str:
    """For a block that no family has taken for its own."""
    rows = [row for row in block.rows if not is_rule(row)] or block.rows
    if not rows:
        return _not_a_puzzle(block.titles[0].text) if block.titles else "no rows follow `start:`"
    if len(block.grid) < (2 if block.is_numeric else 4):
        return _not_a_puzzle(rows[0])
    try:
        check_rectangle(block.grid, "grid")
    except PuzzleError as error:
        return error.reason
    return (
        f"this grid of {len(block.grid)} rows and {len(block.grid[0])} columns is not a puzzle "
        "that is known: tiles have each number once, a sudoku has nine rows of nine, and a vehicle "
        "covers two cells or more; --kind says what it is meant to be"
    )


def _not_a_puzzle(text: str) -> str:
    advice = "put # before a comment, or say what it is with --kind"
    return f"{quoted(text.strip())} is not a puzzle; {advice}"


def _is_maze(cells: Counter[str]) -> bool:
    """Many walls, and besides the paths at most a start and an end."""
    wall = max("#█▓%XW*+1", key=cells.__getitem__)
    others = [count for sign, count in cells.items() if sign not in (wall, *". 0-|")]
    has_ends = 0 < len(others) <= 3 and max(others) == 1
    return cells[wall] * 4 >= cells.total() > 15 and (has_ends or (not others and wall in "#█"))


def _is_cross(rows: list[str]) -> bool:
    holes = [len(re.sub(r"[\s,;#]", "", row)) for row in rows]
    return holes == holes[::-1] and holes[0] == 3 and holes[len(rows) // 2] == len(rows)


def _side_of_other_sudoku(grid: Grid) -> int | None:
    cells = flat(grid)
    side, labels = isqrt(len(cells)), set(cells) - NO_LABEL
    if side not in (4, 6, 12, 16, 25) or side * side != len(cells) or len(grid) not in (1, side):
        return None
    digits = {*map(str, range(1, side + 1)), *"ABCDEFG"[: max(side - 9, 0)]}
    fits = len(labels) > 2 and labels <= digits and not touching_share(fold(cells, side))
    return side if fits else None
