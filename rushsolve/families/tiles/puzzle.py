"""The rules of sliding tiles, with their own search, drawing and writing."""

from functools import cached_property

from rushsolve.drawing.colours import WHITE, WIDE_PALETTE, Colour, mix
from rushsolve.drawing.scene import Piece, Pieces, Scene, grid
from rushsolve.engine.problem import Problem
from rushsolve.families.tiles.rules import BLANK, Cells, TileRules
from rushsolve.reading.writing import as_line, on_one_line


class Tiles(TileRules):
    def problem(self, metric: str) -> Problem:
        from rushsolve.families.tiles.problem import TilesProblem  # Other puzzles start sooner.

        return TilesProblem(self)

    def write_line(self, state: Cells) -> str:
        if not self._has_usual_goal():
            return super().write_line(state)
        start = on_one_line(self.rows(state))
        return as_line({"kind": self.kind, "start": start, "goal": "blank-last"})

    def needs_keys(self) -> bool:
        return not self._has_usual_goal() or self.height != self.width

    def _has_usual_goal(self) -> bool:
        return self.goal == (*range(1, len(self.goal)), BLANK)

    def scene(self, state: Cells) -> Scene:
        board = grid(self.height, self.width)
        return Scene(board, self._tiles(state), goal=Scene(board, self._tiles(self.goal)))

    def _tiles(self, cells: Cells) -> Pieces:
        return {
            tile: Piece("tile", str(tile), self._colours[tile], *divmod(cell, self.width))
            for cell, tile in enumerate(cells)
            if tile != BLANK
        }

    @cached_property
    def _colours(self) -> dict[int, Colour]:
        """A hue for each row of the goal and a shade for each column, so one sees order grow."""
        colours = {}
        for cell, tile in enumerate(self.goal):
            row, col = divmod(cell, self.width)
            hue = WIDE_PALETTE[row]
            colours[tile] = hue._replace(rgb=mix(hue.rgb, WHITE.rgb, 0.6 * col / self.width))
        return colours
