"""The grave box: tiles in three rows, moved two side by side at a time."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rushsolve.errors import IllegalMoveError, NoSuchPieceError, PuzzleError, unreadable
from rushsolve.reading.mentions import OFFSETS
from rushsolve.regex import regex
from rushsolve.rules import Rules
from rushsolve.wording import cell_name

HEIGHT = 3
WIDTHS = range(4, 13)

BoxCells = tuple[int, ...]  # All three rows in reading order; 0 is empty.

MOVE = r"r([0-9]{1,3}) ?c([0-9]{1,3}) ?(up|down|left|right|[udlr])"
_MOVE = regex(MOVE, re.I | re.A)


class BoxRules(Rules[BoxCells]):
    """The start and the goal each have all three rows. The goal's tiles must be in the middle
    row."""

    goal: BoxCells

    def __init__(self, start: Sequence[int], goal: Sequence[int]) -> None:
        self.start, self.goal = tuple(start), tuple(goal)
        self.width = width = len(start) // HEIGHT
        if len(start) != len(goal):
            widths = f"the start is {width} cells wide, but the goal is {len(goal) // HEIGHT}"
            raise PuzzleError(f"{widths}; write 0 for each empty cell")
        if width not in WIDTHS:
            allowed = f"{WIDTHS[0]} to {WIDTHS[-1]}"
            raise PuzzleError(f"the box is {width} cells wide; it must be {allowed}")
        for cell, tile in enumerate(goal):
            if tile and cell // width != 1:
                found = f"the goal has tile {tile} at {cell_name(cell, width)}"
                raise PuzzleError(f"{found}; the tiles must end in the middle row")
        have, want = Counter(filter(None, start)), Counter(filter(None, goal))
        if errors := [
            f"the start has {have[tile]} of tile {tile}, but the goal has {want[tile]}"
            for tile in sorted(have | want)
            if have[tile] != want[tile]
        ]:
            raise PuzzleError(f"the start and the goal need the same tiles: {'; '.join(errors)}")
        if not have:
            raise PuzzleError("the box holds no tiles")

    def read_move(self, move: str) -> tuple[int, int]:
        """The cell of the pair's left tile, before and after."""
        if not (match := _MOVE.fullmatch(move)):
            raise unreadable(move, "a move like r2c3D")
        row, col = int(match[1]) - 1, int(match[2]) - 1
        down, right = OFFSETS[match[3][0].upper()]
        if not (0 <= row < HEIGHT and 0 <= col < self.width - 1):
            raise NoSuchPieceError(f"the box has no pair at row {row + 1}, column {col + 1}")
        if not (0 <= row + down < HEIGHT and 0 <= col + right < self.width - 1):
            raise IllegalMoveError("the pair would leave the box")
        return row * self.width + col, (row + down) * self.width + col + right

    def apply(self, state: BoxCells, move: str) -> BoxCells:
        old, new = self.read_move(move)
        pair = state[old : old + 2]
        if not all(pair):
            empty = old + pair.index(0)
            raise NoSuchPieceError(f"there is no tile at {cell_name(empty, self.width)}")
        cells = list(state)
        cells[old : old + 2] = 0, 0
        for cell in (new, new + 1):
            if cells[cell]:
                where = cell_name(cell, self.width)
                raise IllegalMoveError(f"the pair runs into tile {cells[cell]} at {where}")
        cells[new : new + 2] = pair
        return tuple(cells)

    def moves(self, state: BoxCells) -> Iterator[str]:
        for cell in range(len(state) - 1):
            if state[cell] and state[cell + 1]:
                for direction in OFFSETS:
                    move = f"r{cell // self.width + 1}c{cell % self.width + 1}{direction}"
                    with suppress(IllegalMoveError):
                        self.apply(state, move)
                        yield move

    def is_goal(self, state: BoxCells) -> bool:
        return state == self.goal


def in_middle_row(row: Sequence[int]) -> BoxCells:
    return (0,) * len(row) + tuple(row) + (0,) * len(row)
