"""The grave box's rules, with its own search, drawing and writing."""

from itertools import cycle

from rushsolve.drawing.colours import WIDE_PALETTE
from rushsolve.drawing.scene import Piece, Pieces, Scene, grid
from rushsolve.engine.problem import Problem
from rushsolve.families.gravebox.rules import HEIGHT, BoxRules, Cells
from rushsolve.reading.writing import as_line, on_one_line


class GraveBox(BoxRules):
    def problem(self, metric: str) -> Problem:
        from rushsolve.families.gravebox.problem import BoxProblem  # Other puzzles start sooner.

        return BoxProblem(self)

    def write_line(self, state: Cells) -> str:
        start, goal = self._in_short(state), self._in_short(self.goal)
        return as_line({"kind": self.kind, "start": start, "goal": goal})

    def _in_short(self, state: Cells) -> str:
        """The middle row alone, where that says all."""
        top, middle, bottom = rows = self.rows(state)
        return on_one_line((middle,) if set(top + bottom) == {"0"} else rows)

    def scene(self, state: Cells) -> Scene:
        goal = Scene(grid(1, self.width), self._tiles(self.goal[self.width : 2 * self.width]))
        return Scene(grid(HEIGHT, self.width), self._tiles(state), goal)

    def _tiles(self, cells: Cells) -> Pieces:
        colours = dict(zip(sorted(set(self.goal) - {0}), cycle(WIDE_PALETTE)))
        return {
            cell: Piece("tile", str(tile), colours[tile], *divmod(cell, self.width))
            for cell, tile in enumerate(cells)
            if tile
        }

    def pieces_after(self, pieces: Pieces, move: str, state: Cells) -> Pieces:
        old, new = self.read_move(move)
        keys = {(piece.row, piece.col): key for key, piece in pieces.items()}
        after = dict(pieces)
        for half in (0, 1):
            key = keys[divmod(old + half, self.width)]
            row, col = divmod(new + half, self.width)
            after[key] = pieces[key]._replace(row=row, col=col)
        return after
