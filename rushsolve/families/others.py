"""Names what a block is, where it is something that we don't solve."""

import re
from collections import Counter
from math import isqrt

from rushsolve.reading.block import Block
from rushsolve.reading.grids import NO_LABEL, flat, touching_share

_MOVE = re.compile(r"\w{1,3} ?(?:[+-]|[LRUD]|(?i:left|right|up|down)) ?[0-9]{1,2}|\w{1,3},-?[0-9]")


def other_game(block: Block) -> str | None:
    text, grid = "".join(block.rows), block.grid
    cells = Counter(flat(grid))
    if "$" in text and "#" in text and set(text) <= set("#$@.*+ -_"):
        return "this is a Sokoban level, a game that rushsolve doesn't solve"
    if len(grid) > 2 and _is_maze(cells):
        return "this is a maze, which rushsolve doesn't solve"
    if len(grid) in (7, 9) and _is_cross(block.rows):
        return "this is peg solitaire on a cross; rushsolve solves only the triangle"
    side = len(grid) if len(grid) > 1 else isqrt(cells.total())
    labels = cells.keys() - NO_LABEL
    if side in (4, 6, 12, 16, 25) and cells.total() == side * side and 2 < len(labels) <= side:
        digits = labels <= {*map(str, range(1, side + 1)), *"ABCDEFG"[: max(side - 9, 0)]}
        if digits and not touching_share([flat(grid)[at::side] for at in range(side)]):
            return f"this looks like a {side}x{side} sudoku; rushsolve solves only 9x9"
    if all(_MOVE.search(row) and not _MOVE.sub("", row).strip(" ,;") for row in block.rows[-3:]):
        return "these are moves, not a puzzle; to check them, use `rushsolve verify PUZZLE MOVES`"
    return None


def _is_maze(cells: Counter[str]) -> bool:
    """Many walls, and besides the paths at most a start and an end."""
    walls = max(cells[sign] for sign in "#█▓%XW*+1")
    single = sum(count == 1 for count in cells.values())
    kinds = len(cells.keys() - {".", " ", "0", "-", "|"})
    return (
        walls * 4 >= cells.total() > 15
        and single <= 2
        and kinds == single + 1
        and (single > 0 or "#" in cells or "█" in cells)
    )


def _is_cross(rows: list[str]) -> bool:
    holes = [len(re.sub(r"[\s,;#]", "", row)) for row in rows]
    return holes == holes[::-1] and holes[0] == 3 and holes[len(rows) // 2] == len(rows)
