"""How sliding blocks look and are written, and the family that puts the parts together."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import cycle

from rushsolve.drawing.colours import GREY, RED, WIDE_PALETTE, Colour, colour_named
from rushsolve.drawing.exercise import Guide
from rushsolve.drawing.scene import Piece, Scene, Steps, grid
from rushsolve.engine.problem import Problem
from rushsolve.families.blocks import formats
from rushsolve.families.blocks.board import BlockBoard, Mask
from rushsolve.families.blocks.notation import BlockNotation
from rushsolve.families.blocks.rules import BlockRules, Placement, read_move
from rushsolve.families.labels import escaped
from rushsolve.forms import GridForms
from rushsolve.look import GridLook
from rushsolve.puzzle import Family
from rushsolve.reading.grids import Size
from rushsolve.reading.mentions import OFFSETS
from rushsolve.reading.writing import Rows, as_csv, as_grid, as_line, on_one_line, under_keys
from rushsolve.regex import regex

_PLAIN = regex(r"[^\W_]\w*")


class BlockLook(GridLook[BlockRules]):
    guide = Guide(
        "Sliding blocks",
        "Slide the pieces through empty squares, without turning them, until the pieces shown in "
        "the goal are in their places. Sliding one piece along any path counts as one move.",
        "G:DDL moves G two squares down and then one left. U is up and R is right.",
        tier_starts=(10, 20, 40),
    )

    def rows(self, state: Placement) -> Rows:
        return _lay_out(self.rules.board, enumerate(state), self.rules.labels)

    @cached_property
    def goal_rows(self) -> Rows:
        return _lay_out(self.rules.board, self.rules.goal_places.items(), self.rules.labels)

    def size(self) -> tuple[int, int]:
        return self.rules.board.height, self.rules.board.width

    def describe(self) -> str:
        named = [self.rules.labels[index] for index in sorted(self.rules.goal_places)]
        goal = ", ".join(named) if len(named) < 5 else f"{len(named)} pieces"
        return "sliding blocks {}x{}, goal for {}".format(*self.size(), goal)

    def scene(self, state: Placement) -> Scene:
        board = grid(*self.size())
        marks: dict[tuple[float, float], Colour] = {
            cell: self._colours[index]
            for index, place in self.rules.goal_places.items()
            for cell in self.rules.board.cells(place)
        }
        cells = tuple(cell._replace(mark=marks.get(cell[:2])) for cell in board.cells)
        goal = Scene(board, self._pieces(self.rules.goal_places.items()))
        return Scene(board._replace(cells=cells), self._pieces(enumerate(state)), goal)

    def path_of(self, move: str) -> Steps:
        return tuple(OFFSETS[direction] for direction in read_move(move)[1])

    def _pieces(self, places: Iterable[tuple[int, Mask]]) -> dict[int, Piece]:
        board = self.rules.board
        walls = board.cells(board.walls)
        pieces = {-at: Piece("wall", "#", GREY, *cell) for at, cell in enumerate(walls, 1)}
        for index, place in places:
            rows, cols = zip(*board.cells(place), strict=True)
            top, left = min(rows), min(cols)
            size = max(rows) - top + 1, max(cols) - left + 1
            cells = frozenset((row - top, col - left) for row, col in board.cells(place))
            label, colour = self.rules.labels[index], self._colours[index]
            pieces[index] = Piece("block", label, colour, top, left, *size, cells=cells)
        return pieces

    @cached_property
    def _colours(self) -> dict[int, Colour]:
        """Unless its label names a colour, the largest piece in the goal is red."""
        goal = self.rules.goal_places
        order = sorted(range(len(self.rules.start)), key=lambda index: index not in goal)
        order.remove(red := max(goal, key=lambda index: goal[index].bit_count()))
        colours = {red: RED} | dict(zip(order, cycle(WIDE_PALETTE)))
        for index, label in enumerate(self.rules.labels):
            if (colour := colour_named(label)) and (index, colour.name) != (red, "red"):
                colours[index] = colour
        return colours


class BlockForms(GridForms[BlockRules]):
    settings = ("size", "goal")
    example = "kind: blocks; start: AAB/AAC/D..; goal: .../.AA/.AA"
    read = staticmethod(formats.read)

    @classmethod
    def blank(cls, size: Size | None) -> str:
        """A 2x2 piece at the top, which must reach the bottom."""
        height, width = size or (5, 4)
        rows = ["AA".center(width, ".")] * 2 + ["." * width] * (height - 2)
        grids = {"start": "/".join(rows), "goal": "/".join(rows[::-1])}
        return as_line({"size": f"{height}x{width}"} | grids)

    def line(self, state: Placement) -> str:
        start, goal = (on_one_line(rows, self._between) for rows in self._written(state))
        return as_line(self._settings | {"start": start, "goal": goal})

    def grid(self) -> str:
        write = as_csv if self._between == "," else as_grid
        return under_keys(self._settings, *map(write, self._written(self.rules.start)))

    def csv(self) -> str:
        return under_keys(self._settings, *map(as_csv, self._written(self.rules.start)))

    def _written(self, state: Placement) -> tuple[Rows, Rows]:
        return _lay_out(self.rules.board, enumerate(state), self._signs), self._written_goal

    @cached_property
    def _written_goal(self) -> Rows:
        return _lay_out(self.rules.board, self.rules.goal_places.items(), self._signs)

    @cached_property
    def _signs(self) -> list[str]:
        """The labels, escaped if they could be read as something else."""
        taken = formats.EMPTY_SIGNS if sum(self.rules.start) == self.rules.board.floor else ()
        labels = self.rules.labels
        return [k if _PLAIN.fullmatch(k) and k not in taken else escaped(k) for k in labels]

    @cached_property
    def _between(self) -> str:
        """The separator of cells. On a narrow board, spaces between long labels are ambiguous."""
        if max(map(len, self._signs)) == 1:
            return "" if self.rules.board.width > 2 else " "
        return " " if self.rules.board.width > 3 else ","

    @cached_property
    def _settings(self) -> dict[str, str]:
        # Otherwise a single column would be read as a row.
        size = {"size": "{}x{}".format(*self.look.size())}
        return {"kind": self.kind} | (size if self.rules.board.width == 1 else {})


def _lay_out(board: BlockBoard, pieces: Iterable[tuple[int, Mask]], signs: Sequence[str]) -> Rows:
    stride = board.stride
    cells = ["."] * (stride * (board.height + 1))
    for label, mask in ("#", board.walls), *((signs[at], mask) for at, mask in pieces):
        while mask:
            last = mask.bit_length() - 1
            cells[last], mask = label, mask ^ 1 << last
    return tuple([tuple(cells[at : at + board.width]) for at in range(stride, len(cells), stride)])


def _fast(rules: BlockRules, metric: str) -> Problem:
    # Imported late, for a faster start-up.
    from rushsolve.families.blocks.problem import BlocksProblem

    return BlocksProblem(rules, metric)


BLOCKS = Family("blocks", BlockNotation, BlockLook, BlockForms, _fast)
