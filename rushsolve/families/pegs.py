"""Triangle peg solitaire: a peg jumps over its neighbour and takes it, until one is left.

Holes are numbered from 1 at the top, row by row. A state has a bit for each hole with a peg.
"""

import re
from collections.abc import Iterable

from rushsolve.drawing.colours import AMBER
from rushsolve.drawing.scene import Board, Cell, Piece, Pieces, Scene
from rushsolve.errors import (
    IllegalMoveError,
    NoSuchPieceError,
    PuzzleError,
    UnreadableMoveError,
    quoted,
)
from rushsolve.puzzle import Puzzle
from rushsolve.reading.block import Block
from rushsolve.reading.lines import is_rule
from rushsolve.reading.writing import Rows, as_line, on_one_line

SIDES = range(4, 7)
DIRECTIONS = (-1, -1), (-1, 0), (0, -1), (0, 1), (1, 0), (1, 1)
# From the surest hole to the surest peg: `o` is a peg beside `.`, and a hole beside `x`.
HOLES = "._-0○"
SIGNS = HOLES + "oO1*●•pPxX"
JUMP = r"([0-9]{1,3}) ?(?:-|->|>|(?:over [0-9]{1,3} )?to) ?([0-9]{1,3})"


def hole(row: int, col: int) -> int:
    return row * (row + 1) // 2 + col + 1


class Pegs(Puzzle[int]):
    kind = "pegs"
    equally_long = True  # Every jump takes one peg.
    move_pattern = JUMP

    def __init__(self, side: int, pegs: Iterable[int]) -> None:
        if side not in SIDES:
            raise PuzzleError(f"the triangle has {side} rows; it must have 4 to 6")
        self.side = side
        self.start = sum(1 << peg for peg in pegs)
        if not self.start:
            raise PuzzleError("the triangle holds no pegs")
        self.places = {hole(row, col): (row, col) for row in range(side) for col in range(row + 1)}
        self.jumps = {}  # For `4-1`, the holes that it goes from, over and to.
        for origin, (row, col) in self.places.items():
            for down, right in DIRECTIONS:
                if 0 <= col + 2 * right <= row + 2 * down < side:
                    to = hole(row + 2 * down, col + 2 * right)
                    self.jumps[f"{origin}-{to}"] = origin, hole(row + down, col + right), to
        # A jump flips three bits, of which the first two must be set.
        self.bits = {
            move: (1 << origin | 1 << over | 1 << to, 1 << origin | 1 << over)
            for move, (origin, over, to) in self.jumps.items()
        }

    def moves(self, state: int) -> list[str]:
        return [move for move, (holes, pegs) in self.bits.items() if state & holes == pegs]

    def apply(self, state: int, move: str) -> int:
        return state ^ self.bits[move][0]

    def is_goal(self, state: int) -> bool:
        return state.bit_count() == 1

    def rows(self, state: int) -> Rows:
        return tuple(
            tuple("x" if state >> hole(row, col) & 1 else "." for col in range(row + 1))
            for row in range(self.side)
        )

    # The rest is polish: better words and pictures than the defaults.

    def spell(self, state: int, written: str, last: bool) -> str:
        match = re.fullmatch(JUMP, written)
        if not match:
            raise UnreadableMoveError(f"can't read {quoted(written)}; write a jump like 4-1")
        origin, to = int(match[1]), int(match[2])
        move = f"{origin}-{to}"
        if not state >> origin & 1:
            raise NoSuchPieceError(f"hole {origin} holds no peg")
        if move not in self.jumps:
            raise IllegalMoveError(f"no jump leads from hole {origin} to hole {to}")
        if not state >> (over := self.jumps[move][1]) & 1:
            raise IllegalMoveError(f"hole {over} holds no peg")
        if state >> to & 1:
            raise IllegalMoveError(f"hole {to} is not empty")
        return move

    def in_words(self, state: int, move: str) -> str:
        return "peg {} over {} to {}".format(*self.jumps[move])

    def describe(self) -> str:
        return f"peg triangle of side {self.side}"

    def scene(self, state: int) -> Scene:
        pegs = {number: self._peg(number) for number in self.places}
        cells = tuple(Cell(peg.row, peg.col, str(number)) for number, peg in pegs.items())
        board = Board(self.side, self.side, cells, holes=True)
        return Scene(board, {number: peg for number, peg in pegs.items() if state >> number & 1})

    def pieces_after(self, pieces: Pieces, move: str, state: int) -> Pieces:
        origin, over, to = map(self._peg, self.jumps[move])
        return {key: to if peg == origin else peg for key, peg in pieces.items() if peg != over}

    def _peg(self, number: int) -> Piece:
        row, col = self.places[number]
        return Piece("peg", "", AMBER, row, col + (self.side - 1 - row) / 2)

    def write_line(self, state: int) -> str:
        return as_line({"kind": self.kind, "start": on_one_line(self.rows(state), "")})

    def write_grid(self) -> str:
        rows = self.rows(self.start)
        return "\n".join(" " * (self.side - len(row)) + " ".join(row) for row in rows)

    def needs_keys(self) -> bool:
        return False


def read(block: Block, notes: list[str]) -> Pegs | None:
    """Rows of one, two, three signs and so on: one sign for a peg, and another for a hole."""
    texts = block.rows[0].split("/") if len(block.rows) == 1 else block.rows
    if block.kind is None and (len(texts) < 3 or len(re.findall(r"[\w.]", texts[0])) > 3):
        return None
    rows = [re.sub(r"""[\s,;|/"']""", "", text) for text in texts if not is_rule(text)]
    rows = [row for row in rows if row]
    signs = "".join(rows).replace("X", "x")
    for side in SIDES:
        if len(rows) == 1 and len(signs) == hole(side, 0) - 1:  # All holes in one row.
            rows = [signs[hole(row, 0) - 1 : hole(row, row)] for row in range(side)]
    wrong = [(length, row) for length, row in enumerate(rows, 1) if len(row) != length]
    strays = sum(sign not in SIGNS for sign in signs)
    if block.kind is None and (len(rows) < 3 or len(wrong) > 1 or strays > 2):
        return None
    for length, row in wrong:
        raise PuzzleError(f"row {length}, {quoted(row)}, has {len(row)} holes; it needs {length}")
    found = sorted(set(signs), key=SIGNS.find)
    if strays or len(found) > 2:
        odd = min(found, key=lambda sign: (sign in SIGNS, signs.count(sign)))
        raise PuzzleError(
            f"hole {signs.index(odd) + 1} holds {quoted(odd)}; write x for a peg and . for a hole"
        )
    peg = found[-1] if found and found[-1] not in HOLES else None
    if peg and found[0] not in HOLES and signs.count(peg) * 2 < len(signs):
        notes.append(
            f"{peg} was taken as a peg and {found[0]} as a hole; "
            "if it is the other way round, write x for a peg and . for a hole"
        )
    return Pegs(len(rows), [at for at, sign in enumerate(signs, 1) if sign == peg])
