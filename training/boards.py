"""Random boards. They need only look right, so they may have no solution."""

from random import choice, choices, randint, randrange, sample, uniform
from string import ascii_uppercase
from typing import NamedTuple

from rushsolve.screenshots.reading import RowCol
from training.pen import Box, chance


class Piece(NamedTuple):
    row: int
    col: int
    length: int
    horizontal: bool

    @property
    def cells(self) -> list[RowCol]:
        down, right = (0, 1) if self.horizontal else (1, 0)
        return [(self.row + at * down, self.col + at * right) for at in range(self.length)]

    @property
    def box(self) -> Box:
        row, col = self.cells[-1]
        return self.col, self.row, col + 1, row + 1


class Board:
    """The first piece is the target. It leaves on the right: training turns the pictures."""

    def __init__(
        self,
        size: tuple[int, int] | None = None,
        has_walls: bool | None = None,
        is_tricky: bool = False,
    ) -> None:
        self.is_tricky = is_tricky  # Whether its look should have decoys and faint colours.
        self.rows, self.cols = rows, cols = size or random_size()
        self.lane = (rows - 1) // 2 if chance(0.8) else randrange(rows)
        length = 3 if chance(0.03) and cols > 3 else 2
        col = cols - length if chance(0.1) else randrange(cols - length)
        self.pieces = [Piece(self.lane, col, length, True)]
        free = {(row, col) for row in range(rows) for col in range(cols)}
        free -= set(self.pieces[0].cells)
        has_walls = chance(0.2) if has_walls is None else has_walls
        self.walls = sample(sorted(free), choice([1, 1, 2, 2, 3, 4, 6]) * has_walls)
        free -= set(self.walls)
        spare = rows * cols * (uniform(0.12, 0.5) if chance(0.8) else uniform(0.5, 0.85))
        if chance(0.05):  # A first lesson, with two to four vehicles.
            spare = len(free) - uniform(1, 7)
        lengths = [2] * 13 + [3] * 6 + [4, 4, 4, 4, 5] * chance(0.07)
        for _ in range(150):
            piece = Piece(randrange(rows), randrange(cols), choice(lengths), chance(0.5))
            blocks_exit = piece.horizontal and piece.row == self.lane and piece.col > col
            if len(free) > spare and free.issuperset(piece.cells) and not blocks_exit:
                self.pieces.append(piece)
                free -= set(piece.cells)
        self.empty = sorted(free)
        self.labels = [choice("AXPR"), *sample(ascii_uppercase * 2, len(self.pieces) - 1)]
        if chance(0.3):  # In the order of the alphabet, so that neighbours may have like letters.
            in_order = sorted(self.pieces[1:])
            self.labels[1:] = [
                ascii_uppercase[in_order.index(piece) % 26] for piece in self.pieces[1:]
            ]
        elif chance(0.3):
            self.labels = [str(number) for number in range(len(self.pieces))]
        # A look sets these, so that a network is never asked for what the picture doesn't show.
        self.shows_target = self.shows_exit = True

    @property
    def cells(self) -> list[RowCol]:
        return [(row, col) for row in range(self.rows) for col in range(self.cols)]


def random_size() -> tuple[int, int]:
    if chance(0.07):
        return randint(5, 8), randint(5, 8)
    side = choices([4, 5, 6, 7, 8, 9], [1, 8, 74, 8, 8, 1])[0]
    return side, side
