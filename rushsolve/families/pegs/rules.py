"""Triangle peg solitaire: a peg jumps over its neighbour and takes it, until one is left."""

import re
from collections.abc import Iterable

from rushsolve.errors import IllegalMoveError, PuzzleError, quoted
from rushsolve.puzzle import Puzzle, Rows

SIDES = range(4, 7)

Holes = frozenset[int]  # Those that hold a peg, numbered from 1 at the top, row by row.

_MOVE = re.compile(r"([0-9]{1,3}) ?(?:-|->|>) ?([0-9]{1,3})")


class Pegs(Puzzle[Holes]):
    kind = "pegs"

    def __init__(self, side: int, pegs: Iterable[int]) -> None:
        if side not in SIDES:
            raise PuzzleError(
                f"the triangle has {side} rows; it must have {SIDES[0]} to {SIDES[-1]}"
            )
        self.side = side
        self.start = frozenset(pegs)
        if not self.start:
            raise PuzzleError("the triangle holds no pegs")
        self.jumps = _jumps(side)

    def read_move(self, move: str) -> tuple[int, int, int]:
        """The holes that a peg jumps from, over and to."""
        match = _MOVE.fullmatch(move)
        if not match:
            raise IllegalMoveError(f"can't read {quoted(move)}; write a jump like 4-1")
        origin, to = int(match[1]), int(match[2])
        if (origin, to) not in self.jumps:
            raise IllegalMoveError(f"no jump leads from hole {origin} to hole {to}")
        return origin, self.jumps[origin, to], to

    def apply(self, state: Holes, move: str) -> Holes:
        origin, over, to = self.read_move(move)
        for needed in (origin, over):
            if needed not in state:
                raise IllegalMoveError(f"hole {needed} holds no peg")
        if to in state:
            raise IllegalMoveError(f"hole {to} is not empty")
        return state ^ {origin, over, to}

    def is_solved(self, state: Holes) -> bool:
        return len(state) == 1

    def rows(self, state: Holes) -> Rows:
        return tuple(
            tuple("x" if hole(row, col) in state else "." for col in range(row + 1))
            for row in range(self.side)
        )

    def describe(self) -> str:
        return f"peg triangle of side {self.side}"


def hole(row: int, col: int) -> int:
    return row * (row + 1) // 2 + col + 1


def _jumps(side: int) -> dict[tuple[int, int], int]:
    """The hole that is jumped over, by the holes jumped from and to."""
    return {
        (hole(row, col), hole(row + 2 * down, col + 2 * right)): hole(row + down, col + right)
        for row in range(side)
        for col in range(row + 1)
        for down, right in ((-1, -1), (-1, 0), (0, -1), (0, 1), (1, 0), (1, 1))
        if 0 <= col + 2 * right <= row + 2 * down < side
    }
