"""Peg solitaire: a peg jumps over its neighbour and takes it, until one is left.

Holes are numbered from 1 at the top, row by row. A state has a bit for each hole with a peg.
"""

from collections.abc import Iterable

from rushsolve.errors import PuzzleError
from rushsolve.rules import Rules

TRIANGLE_SIDES = range(4, 7)
MAX_SIDE = 15
DIRECTIONS = {"up": (-1, 0), "left": (0, -1), "right": (0, 1), "down": (1, 0)}

Place = tuple[int, int]  # A row and a column, from 0.


class PegBoard:
    """The holes and the jumps between them. A triangle's rows all begin in column 0."""

    def __init__(self, places: Iterable[Place], is_triangle: bool = False) -> None:
        self.is_triangle = is_triangle
        self.places = dict(enumerate(sorted(places), 1))
        self.holes = holes = {place: hole for hole, place in self.places.items()}
        self.height, self.width = (max(each) + 1 for each in zip(*holes, strict=True))
        if is_triangle and self.height not in TRIANGLE_SIDES:
            raise PuzzleError(f"the triangle has {self.height} rows; it must have 4 to 6")
        if max(self.height, self.width) > MAX_SIDE:
            size = f"{self.height} rows and {self.width} columns"
            raise PuzzleError(f"the peg board has {size}; it can have at most {MAX_SIDE} of each")
        self.steps = sorted([*DIRECTIONS.values(), *([(-1, -1), (1, 1)] if is_triangle else [])])
        self.jumps = {}  # For `4-1`, the holes that it goes from, over and to.
        for (row, col), origin in holes.items():
            for down, right in self.steps:
                over = holes.get((row + down, col + right))
                to = holes.get((row + 2 * down, col + 2 * right))
                if over and to:
                    self.jumps[f"{origin}-{to}"] = origin, over, to

    def centre(self, hole: int) -> tuple[float, float]:
        """Where a hole is drawn: a triangle's rows are centred."""
        row, col = self.places[hole]
        return row, col + (self.height - 1 - row) / 2 if self.is_triangle else col

    def pegs(self, state: int) -> list[int]:
        return [hole for hole in self.places if state >> hole & 1]


def triangle(side: int) -> PegBoard:
    return PegBoard([(row, col) for row in range(side) for col in range(row + 1)], True)


class PegRules(Rules[int]):
    equally_long = True  # Every jump takes one peg.

    def __init__(
        self, board: PegBoard, pegs: Iterable[int], finish: Iterable[int] | None = None
    ) -> None:
        self.board = board
        self.start = sum(1 << peg for peg in pegs)
        # The pegs that must be left, or None for one peg anywhere. It is not called `goal`,
        # which would promise that every move can be undone.
        self.finish = None if finish is None else sum(1 << peg for peg in finish)
        if not self.start or self.finish == 0:
            raise PuzzleError(f"the {'goal' if self.start else 'board'} holds no pegs")
        # A jump flips three bits, of which the first two must be set.
        self.bits = {
            move: (1 << origin | 1 << over | 1 << to, 1 << origin | 1 << over)
            for move, (origin, over, to) in board.jumps.items()
        }

    def moves(self, state: int) -> list[str]:
        return [move for move, (holes, pegs) in self.bits.items() if state & holes == pegs]

    def apply(self, state: int, move: str) -> int:
        return state ^ self.bits[move][0]

    def is_goal(self, state: int) -> bool:
        return state == self.finish if self.finish else state.bit_count() == 1

    def jumps_needed(self) -> int:
        return self.start.bit_count() - (self.finish or 1).bit_count()
