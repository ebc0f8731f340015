"""The grave box's notation, look and forms, and the family that puts them together."""

import re
from functools import cached_property
from itertools import cycle, pairwise

from rushsolve.drawing.colours import WIDE_PALETTE
from rushsolve.drawing.exercise import Guide
from rushsolve.drawing.scene import Piece, Pieces, Scene, grid
from rushsolve.engine.problem import Problem
from rushsolve.errors import IllegalMoveError, NoSuchPieceError
from rushsolve.families.gravebox import formats
from rushsolve.families.gravebox.rules import HEIGHT, MOVE, BoxCells, BoxRules
from rushsolve.forms import GridForms
from rushsolve.look import GridLook, cut_into_rows
from rushsolve.notation import SyntaxNotation
from rushsolve.puzzle import Family
from rushsolve.reading.grids import Size
from rushsolve.reading.writing import Rows, as_line, on_one_line
from rushsolve.wording import cell_name

_SAID = (
    r"(?:tiles )?([0-9]{1,19}) and ([0-9]{1,19}) (up|down|left|right)"
    r"(?: from row ([0-9]{1,3}),? column ([0-9]{1,3}))?"
)


class BoxNotation(SyntaxNotation[BoxRules]):
    """In words, a pair is named by its tiles. Its place is added only if another pair is alike."""

    pattern = f"(?i:{MOVE}|{_SAID})"

    def spell(self, state: BoxCells, written: str, last: bool) -> str:
        if move := re.fullmatch(MOVE, written, re.I | re.A):
            return f"r{int(move[1])}c{int(move[2])}{move[3][0].upper()}"
        if not (said := re.fullmatch(_SAID, written, re.I | re.A)):
            return written
        left, right, direction, row, col = said.groups()
        width = self.rules.width
        places = [divmod(cell, width) for cell in self._pairs(state, int(left), int(right))]
        places = places or [
            divmod(cell, width) for cell in self._pairs(state, int(right), int(left))
        ]
        places = [place for place in places if not row or place == (int(row) - 1, int(col) - 1)]
        if not places:
            there = f" at row {row}, column {col}" if row else ""
            raise NoSuchPieceError(f"tiles {left} and {right} are not side by side{there}")
        moves = [f"r{r + 1}c{c + 1}{direction[0].upper()}" for r, c in places]
        legal = [move for move in self.rules.moves(state) if move in moves]
        if len(legal) > 1:
            raise IllegalMoveError(
                f"this could mean {' or '.join(legal)}; write the one that you mean"
            )
        return (legal or moves)[0]

    def say(self, state: BoxCells, move: str) -> str:
        (cell, to), width = self.rules.read_move(move), self.rules.width
        left, right = state[cell : cell + 2]
        direction = {-width: "up", width: "down", -1: "left", 1: "right"}[to - cell]
        words = f"tiles {left} and {right} {direction}"
        if {*self._pairs(state, left, right), *self._pairs(state, right, left)} == {cell}:
            return words
        return f"{words} from {cell_name(cell, width).replace(',', '')}"

    def _pairs(self, state: BoxCells, left: int, right: int) -> list[int]:
        """The cells where one tile has the other on its right."""
        width = self.rules.width
        pairs = enumerate(pairwise(state))
        return [cell for cell, pair in pairs if pair == (left, right) and (cell + 1) % width]


class BoxLook(GridLook[BoxRules]):
    guide = Guide(
        "Grave box",
        "Make the middle row look like the goal. A move takes two tiles that lie side by side, "
        "and shifts both by one square, into empty squares.",
        "r2c3D means: move down the pair whose left tile is in row 2, column 3. U is up, L is "
        "left and R is right.",
        tier_starts=(8, 13, 18),
    )

    def rows(self, state: BoxCells) -> Rows:
        return cut_into_rows([str(tile) for tile in state], self.rules.width)

    @cached_property
    def goal_rows(self) -> Rows:
        return self.rows(self.rules.goal)

    def describe(self) -> str:
        return f"grave box {self.rules.width} wide, goal {' '.join(self.goal_rows[1])}"

    def scene(self, state: BoxCells) -> Scene:
        width = self.rules.width
        goal = Scene(grid(1, width), self._tiles(self.rules.goal[width : 2 * width]))
        return Scene(grid(HEIGHT, width)._replace(numbered=True), self._tiles(state), goal)

    def _tiles(self, cells: BoxCells) -> Pieces:
        colours = dict(zip(sorted(set(self.rules.goal) - {0}), cycle(WIDE_PALETTE)))
        return {
            cell: Piece("tile", str(tile), colours[tile], *divmod(cell, self.rules.width))
            for cell, tile in enumerate(cells)
            if tile
        }

    def pieces_after(self, pieces: Pieces, move: str, state: BoxCells) -> Pieces:
        old, new = self.rules.read_move(move)
        keys = {(piece.row, piece.col): key for key, piece in pieces.items()}
        after = dict(pieces)
        for half in (0, 1):
            key = keys[divmod(old + half, self.rules.width)]
            row, col = divmod(new + half, self.rules.width)
            after[key] = pieces[key]._replace(row=row, col=col)
        return after


class BoxForms(GridForms[BoxRules]):
    settings = ("goal",)
    example = "start: 1 2 3 4 0; goal: 3 4 1 2 0"
    read = staticmethod(formats.read)

    @classmethod
    def blank(cls, size: Size | None) -> str:
        row = " ".join(map(str, (*range(1, size[1] if size else 9), 0)))
        return as_line({"start": row, "goal": row})

    def line(self, state: BoxCells) -> str:
        start, goal = self._shortened(state), self._shortened(self.rules.goal)
        return as_line({"kind": self.kind, "start": start, "goal": goal})

    def _shortened(self, state: BoxCells) -> str:
        """Just the middle row, if the other two are empty."""
        top, middle, bottom = rows = self.look.rows(state)
        return on_one_line((middle,) if set(top + bottom) == {"0"} else rows)


def _fast(rules: BoxRules, metric: str) -> Problem:
    # Imported late, for a faster start-up.
    from rushsolve.families.gravebox.problem import BoxProblem

    return BoxProblem(rules)


GRAVE_BOX = Family("gravebox", BoxNotation, BoxLook, BoxForms, _fast)
