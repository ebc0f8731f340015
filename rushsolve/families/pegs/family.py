"""Peg solitaire's notation, look and forms, and the family that puts them together."""

import re
from functools import cached_property

from rushsolve.drawing.colours import AMBER
from rushsolve.drawing.exercise import Guide
from rushsolve.drawing.scene import Piece, Pieces, Scene, SceneBoard, SceneCell
from rushsolve.engine.problem import Problem
from rushsolve.errors import IllegalMoveError, NoSuchPieceError, unreadable
from rushsolve.families.pegs import formats
from rushsolve.families.pegs.rules import DIRECTIONS, TRIANGLE_SIDES, PegRules
from rushsolve.forms import GridForms
from rushsolve.look import GridLook
from rushsolve.notation import SyntaxNotation
from rushsolve.puzzle import Family
from rushsolve.reading.grids import Size
from rushsolve.reading.writing import Rows, as_grid, as_line, on_one_line

JUMP = r"([0-9]{1,3}) ?(?:-|->|>|(?:over [0-9]{1,3} )?to) ?([0-9]{1,3})"
JUMP_IN_WORDS = r"(?i:row ([0-9]{1,2}),? column ([0-9]{1,2}) jumps (up|down|left|right))"


class PegNotation(SyntaxNotation[PegRules]):
    pattern = f"{JUMP_IN_WORDS}|{JUMP}"

    def spell(self, state: int, written: str, last: bool) -> str:
        board = self.rules.board
        if board.is_triangle or not (words := re.fullmatch(JUMP_IN_WORDS, written)):
            return "{}-{}".format(*_holes_of(written))
        row, col, (down, right) = int(words[1]) - 1, int(words[2]) - 1, DIRECTIONS[words[3].lower()]
        if (row, col) not in board.holes:
            raise NoSuchPieceError(f"there is no hole in row {row + 1} column {col + 1}")
        if not (to := board.holes.get((row + 2 * down, col + 2 * right))):
            raise IllegalMoveError("the peg would land off the board")
        return f"{board.holes[row, col]}-{to}"

    def play(self, state: int, move: str) -> int:
        """The rules leave out these checks, so that a search is quick."""
        origin, to = _holes_of(move)
        if not state >> origin & 1:
            raise NoSuchPieceError(f"hole {origin} holds no peg")
        if move not in self.rules.board.jumps:
            raise IllegalMoveError(f"no jump leads from hole {origin} to hole {to}")
        if not state >> (over := self.rules.board.jumps[move][1]) & 1:
            raise IllegalMoveError(f"hole {over} holds no peg")
        if state >> to & 1:
            raise IllegalMoveError(f"hole {to} is not empty")
        return self.rules.apply(state, move)

    def say(self, state: int, move: str) -> str:
        """On a large board, rows and columns are easier to count than holes."""
        board = self.rules.board
        if board.is_triangle:
            return "peg {} over {} to {}".format(*board.jumps[move])
        (row, col), over, _ = map(board.places.__getitem__, board.jumps[move])
        names = {(row + down, col + right): name for name, (down, right) in DIRECTIONS.items()}
        return f"row {row + 1} column {col + 1} jumps {names[over]}"


def _holes_of(jump: str) -> tuple[int, int]:
    if not (match := re.fullmatch(JUMP, jump)):
        raise unreadable(jump, "a jump like 4-1")
    return int(match[1]), int(match[2])


class PegLook(GridLook[PegRules]):
    guide = Guide(
        "Peg solitaire",
        "A peg jumps over its neighbour into an empty hole, and the neighbour is taken away. "
        "Finish with just one peg. If a goal is drawn, finish with the pegs that it shows.",
        "4-1 is a jump from hole 4 to hole 1. Each hole's number is below it.",
        tier_starts=(7, 11, 20),
    )

    def rows(self, state: int) -> Rows:
        board = self.rules.board
        signs = {place: "x" if state >> hole & 1 else "." for place, hole in board.holes.items()}
        width = board.width + (board.height == 1)  # Without a `#`, one row may be a triangle.
        widths = range(1, width + 1) if board.is_triangle else [width] * board.height
        return tuple(
            tuple(signs.get((row, col), "#") for col in range(width))
            for row, width in enumerate(widths)
        )

    @cached_property
    def goal_rows(self) -> Rows | None:
        return self.rows(self.rules.finish) if self.rules.finish else None

    def describe(self) -> str:
        board = self.rules.board
        if board.is_triangle:
            return f"peg triangle of side {board.height}"
        return f"peg board of {len(board.holes)} holes"

    def scene(self, state: int) -> Scene:
        board, finish = self.rules.board, self.rules.finish
        cells = tuple(SceneCell(*board.centre(hole), str(hole)) for hole in board.places)
        empty = SceneBoard(board.height, board.width, cells, holes=True)
        unnumbered = empty._replace(cells=tuple(cell._replace(label="") for cell in cells))
        goal = Scene(unnumbered, self._pegs(finish)) if finish else None
        return Scene(empty._replace(numbered=not board.is_triangle), self._pegs(state), goal)

    def pieces_after(self, pieces: Pieces, move: str, state: int) -> Pieces:
        origin, over, to = map(self._peg, self.rules.board.jumps[move])
        return {key: to if peg == origin else peg for key, peg in pieces.items() if peg != over}

    def _pegs(self, state: int) -> Pieces:
        return {hole: self._peg(hole) for hole in self.rules.board.pegs(state)}

    def _peg(self, hole: int) -> Piece:
        return Piece("peg", "", AMBER, *self.rules.board.centre(hole))


class PegForms(GridForms[PegRules]):
    signs = "xX.#oO*01"
    rows_may_be_apart = True
    settings = ("size", "goal")
    example = "./xx/xxx/xxxx/xxxxx"
    read = staticmethod(formats.read)

    @classmethod
    def blank(cls, size: Size | None) -> str:
        """One peg on a triangle or, for a size that no triangle has, on a rectangle."""
        height, width = size or (5, 5)
        is_triangle = height == width and height in TRIANGLE_SIDES
        widths = range(1, height + 1) if is_triangle else [width] * height
        return "/".join("." * width for width in widths).replace(".", "x", 1)

    def line(self, state: int) -> str:
        grids = {"start": self.look.rows(state), "goal": self.look.goal_rows}
        lines = {key: on_one_line(rows, "") for key, rows in grids.items() if rows}
        return as_line({"kind": self.kind} | lines)

    def grid(self) -> str:
        return self._written_by(_as_triangle if self.rules.board.is_triangle else as_grid)

    def needs_keys(self) -> bool:
        return bool(self.rules.finish) or not self.rules.board.is_triangle


def _as_triangle(rows: Rows, signs: str) -> str:
    return "\n".join(" " * (len(rows) - len(row)) + " ".join(row) for row in rows)


def _fast(rules: PegRules, metric: str) -> Problem:
    from rushsolve.families.pegs.problem import PegProblem  # Imported late, for a faster start-up.

    return PegProblem(rules)


PEGS = Family("pegs", PegNotation, PegLook, PegForms, _fast)
