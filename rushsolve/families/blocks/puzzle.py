"""The rules of sliding blocks, with their own search, drawing and writing."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import cycle

from rushsolve.drawing.colours import GREY, RED, WIDE_PALETTE, Colour
from rushsolve.drawing.scene import Piece, Scene, Way, grid
from rushsolve.engine.problem import Problem
from rushsolve.families.blocks.board import Mask
from rushsolve.families.blocks.notation import read_move
from rushsolve.families.blocks.rules import BlockRules, State
from rushsolve.families.rushhour.labels import escaped
from rushsolve.reading.writing import Rows, as_csv, as_grid, as_line, on_one_line, under_keys

# The first of these that a grid has is its empty cell, if it has no `.`. The others are labels.
EMPTY_SIGNS = ("-1", "0", "o", "口", "空", "□", "⬜", "·", "*", "@")
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
_PLAIN = re.compile(r"[^\W_]\w*")


class Blocks(BlockRules):
    def problem(self, metric: str) -> Problem:
        from rushsolve.families.blocks.problem import BlocksProblem  # Other puzzles start sooner.

        return BlocksProblem(self, metric)

    def write_line(self, state: State) -> str:
        start, goal = (on_one_line(rows, self._between) for rows in self._written(state))
        return as_line(self._settings | {"start": start, "goal": goal})

    def write_grid(self) -> str:
        write = as_csv if self._between == "," else as_grid
        return under_keys(self._settings, *map(write, self._written(self.start)))

    def write_csv(self) -> str:
        return under_keys(self._settings, *map(as_csv, self._written(self.start)))

    def _written(self, state: State) -> tuple[Rows, Rows]:
        return self.lay_out(enumerate(state), self._signs), self._written_goal

    @cached_property
    def _written_goal(self) -> Rows:
        return self.lay_out(self.goal.items(), self._signs)

    @cached_property
    def _signs(self) -> list[str]:
        """The labels, as no reader can take them for anything else."""
        taken = EMPTY_SIGNS if sum(self.start) == self.board.floor else ()
        return [k if _PLAIN.fullmatch(k) and k not in taken else escaped(k) for k in self.labels]

    @cached_property
    def _between(self) -> str:
        """Spaces part the cells of a narrow board clearly only where each is one sign."""
        if max(map(len, self._signs)) == 1:
            return "" if self.board.width > 2 else " "
        return " " if self.board.width > 3 else ","

    @cached_property
    def _settings(self) -> dict[str, str]:
        size = {"size": "{}x{}".format(*self.size())}  # Else a column might be read as a row.
        return {"kind": self.kind} | (size if self.board.width == 1 else {})

    def scene(self, state: State) -> Scene:
        board = grid(*self.size())
        marks: dict[tuple[float, float], Colour] = {
            cell: self._colours[index]
            for index, place in self.goal.items()
            for cell in self.board.cells(place)
        }
        cells = tuple(cell._replace(mark=marks.get(cell[:2])) for cell in board.cells)
        goal = Scene(board, self._pieces(self.goal.items()))
        return Scene(board._replace(cells=cells), self._pieces(enumerate(state)), goal)

    def way_of(self, move: str) -> Way:
        return tuple(STEPS[direction] for direction in read_move(move)[1])

    def _pieces(self, places: Iterable[tuple[int, Mask]]) -> dict[int, Piece]:
        walls = self.board.cells(self.board.walls)
        pieces = {-at: Piece("wall", "#", GREY, *cell) for at, cell in enumerate(walls, 1)}
        for index, place in places:
            rows, cols = zip(*self.board.cells(place), strict=True)
            top, left = min(rows), min(cols)
            size = max(rows) - top + 1, max(cols) - left + 1
            cells = frozenset((row - top, col - left) for row, col in self.board.cells(place))
            label, colour = self.labels[index], self._colours[index]
            pieces[index] = Piece("block", label, colour, top, left, *size, cells=cells)
        return pieces

    @cached_property
    def _colours(self) -> dict[int, Colour]:
        """The largest piece that the goal names is red, and its others have the first pick."""
        order = sorted(range(len(self.start)), key=lambda at: at not in self.goal)
        order.remove(red := max(self.goal, key=lambda at: self.goal[at].bit_count()))
        return {red: RED} | dict(zip(order, cycle(WIDE_PALETTE)))
