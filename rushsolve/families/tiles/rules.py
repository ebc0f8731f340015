"""Sliding tiles: the 8-puzzle, the 15-puzzle and any other rectangle."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Self

from rushsolve.errors import (
    IllegalMoveError,
    NoSuchPieceError,
    PuzzleError,
    UnreadableMoveError,
    quoted,
)
from rushsolve.families.tiles import notation
from rushsolve.puzzle import Puzzle, cell_name, cut_into_rows
from rushsolve.reading.mentions import Mention
from rushsolve.reading.writing import Rows

SIDES = range(2, 11)
BLANK = -1  # Not 0, which is a tile on boards that write the blank as `_`.

Cells = tuple[int, ...]  # In reading order.


class TileRules(Puzzle[Cells]):
    kind = "tiles"
    settings = ("size", "goal")
    mover = "blank"  # What a bare direction moves.

    def __init__(self, height: int, width: int, start: Sequence[int], goal: Sequence[int]) -> None:
        if height not in SIDES or width not in SIDES:
            raise PuzzleError(
                f"the board has {height} rows and {width} columns; "
                f"each side must be {SIDES[0]} to {SIDES[-1]}"
            )
        self.height = height
        self.width = width
        self.start = tuple(start)
        self.goal = tuple(goal)
        self._check("start", self.start)
        self._check("goal", self.goal)
        if strays := sorted(set(start) ^ set(goal)):
            raise PuzzleError(
                "the start and the goal need the same tiles, but only one of them has "
                + ", ".join(map(str, strays))
            )

    def _check(self, name: str, cells: Cells) -> None:
        if len(cells) != self.height * self.width:
            raise PuzzleError(
                f"the {name} has {len(cells)} cells, but the board is {self.height}x{self.width}"
            )
        for cell, tile in enumerate(cells):
            if (first := cells.index(tile)) < cell:
                raise PuzzleError(
                    f"the {name} has {'the blank' if tile == BLANK else f'tile {tile}'} twice, at "
                    f"{cell_name(first, self.width)} and at {cell_name(cell, self.width)}"
                )
        if BLANK not in cells:
            raise PuzzleError(f"the {name} has no blank; write it as 0 or _")

    def moves(self, state: Cells) -> list[str]:
        around = neighbours(state.index(BLANK), self.height, self.width)
        return [str(state[cell]) for cell in around]

    def apply(self, state: Cells, move: str) -> Cells:
        if not (move.isascii() and move.isdigit() and len(move) < 20):
            raise UnreadableMoveError(f"can't read {quoted(move)}; write the number of a tile")
        tile = int(move)
        if tile not in state:
            raise NoSuchPieceError(f"there is no tile {tile}")
        cell, blank = state.index(tile), state.index(BLANK)
        if cell not in neighbours(blank, self.height, self.width):
            raise IllegalMoveError(
                f"tile {tile} at {cell_name(cell, self.width)} is not next to the blank"
            )
        cells = list(state)
        cells[cell], cells[blank] = BLANK, tile
        return tuple(cells)

    play = apply  # It checks as it goes.

    def spell(self, state: Cells, written: str, last: bool) -> str:
        read = notation.read_written(written)
        if not read:
            raise UnreadableMoveError(
                f"can't read {quoted(written)}; write the number of a tile, or U, D, L or R"
            )
        mover, tile, way = read
        if tile is None:
            return str(self._tile_moved(state, mover or self.mover, str(way)))
        if way and str(tile) in self.moves(state) and way != self._way(state, tile):
            raise IllegalMoveError(f"tile {tile} can only move {self._way(state, tile)}")
        return str(tile)

    def _tile_moved(self, state: Cells, mover: str, way: str) -> int:
        row, col = divmod(state.index(BLANK), self.width)
        down, right = notation.STEPS[way]
        row, col = (row + down, col + right) if mover == "blank" else (row - down, col - right)
        if 0 <= row < self.height and 0 <= col < self.width:
            return state[row * self.width + col]
        blank = f"the blank at {cell_name(state.index(BLANK), self.width)}"
        if mover == "blank":
            raise IllegalMoveError(f"{blank} can't move {way}")
        raise IllegalMoveError(f"no tile can move {way} to {blank}")

    def _way(self, state: Cells, tile: int) -> str:
        """The direction in which a tile beside the blank moves."""
        ways = {-self.width: "up", self.width: "down", -1: "left", 1: "right"}
        return ways[state.index(BLANK) - state.index(tile)]

    def read_answer(self, text: str) -> list[str] | None:
        return notation.directions_in(text)

    def find_moves(self, text: str) -> Iterator[Mention]:
        tiles = {str(tile) for tile in self.start if tile != BLANK}
        return notation.find_moves(text, tiles, self.height)

    def with_directions(self, mover: str) -> Self:
        reader = copy(self)
        reader.mover = mover
        return reader

    def in_words(self, state: Cells, move: str) -> str:
        return f"tile {move} {self._way(state, int(move))}"

    def is_goal(self, state: Cells) -> bool:
        return state == self.goal

    def rows(self, state: Cells) -> Rows:
        blank = "_" if 0 in state else "0"
        return cut_into_rows([blank if tile == BLANK else str(tile) for tile in state], self.width)

    def goal_rows(self) -> Rows:
        return self.rows(self.goal)

    def describe(self) -> str:
        return f"sliding tiles {self.height}x{self.width}"


def neighbours(cell: int, height: int, width: int) -> list[int]:
    row, col = divmod(cell, width)
    around = (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)
    return [r * width + c for r, c in around if 0 <= r < height and 0 <= c < width]
