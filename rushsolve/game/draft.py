"""The board in the editor. It is a grid of labels, which the usual parser checks."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, product
from string import ascii_uppercase
from typing import Any, NamedTuple

from rushsolve.api.load import parse
from rushsolve.drawing.colours import GREY, PALETTE, RED, colour_named
from rushsolve.drawing.scene import Piece, Scene
from rushsolve.errors import OptionError, PuzzleError, quoted
from rushsolve.families import FAMILIES
from rushsolve.families.labels import escaped
from rushsolve.puzzle import Puzzle
from rushsolve.reading.settings import PuzzleSettings
from rushsolve.reading.writing import Rows, as_csv, under_keys

CellAddress = tuple[int, int]  # A row, and an index in that row.
WALL = "#"
OPPOSITE = {"right": "left", "left": "right", "top": "bottom", "bottom": "top"}
MIN_SIDE, MAX_SIDE = 2, 16  # Of a blank board. A family may allow less.


class DraftState(NamedTuple):
    cells: dict[CellAddress, str]
    goal: dict[CellAddress, str]
    target: str | None
    exit: str | None


class Draft:
    """Keys and the mouse do the same three things: `press`, `drag` and `release`."""

    def __init__(self, puzzle: Puzzle[Any]) -> None:
        self.kind, self.backdrop = puzzle.kind, puzzle.look.scene(puzzle.rules.start)
        self.seen_colours, position = puzzle.notation.seen_colours, puzzle.position
        cells, goal = _cells(position.rows), _cells(position.goal or ())
        self.sketch = DraftState(cells, goal, position.target, position.exit)
        if self.backdrop.board.holes:  # There a wall is off the board, and can't be edited.
            cells = {at: label for at, label in cells.items() if label != WALL}
        drawn_at = (cell[:2] for cell in self.backdrop.board.cells)
        self.spots = dict(zip(cells, drawn_at, strict=True))  # Where each place is in the scene.

        pieces = self.backdrop.pieces.values()
        shapes = {piece.shape for piece in pieces}
        self.has_walls = bool(shapes & {"target", "block"})  # If so, pieces can be large too.
        self.is_fixed_set = "tile" in shapes  # Tiles can be moved, but not added or removed.
        covered = {cell for piece in pieces for cell in piece.occupied()}
        self.empty = next((cells[at] for at in cells if self.spots[at] not in covered), ".")
        self.first_label = next(label for label in cells.values() if label != self.empty)

        self.history: list[DraftState] = []  # For undo.
        self.held: CellAddress | None = None  # Where the current drag began.
        self.drawn = ""  # The label of the piece that is being drawn.

    def piece(self, at: CellAddress, sketch: DraftState | None = None) -> set[CellAddress]:
        cells = (sketch or self.sketch).cells
        if cells[at] == self.empty:
            return set()
        if not self.has_walls or cells[at] == WALL:
            return {at}
        return {place for place, label in cells.items() if label == cells[at]}

    def press(self, at: CellAddress) -> None:
        """Pick a piece up, or begin a new one in an empty cell."""
        if self.piece(at) or not self.is_fixed_set:
            self.history.append(self.sketch)
            self.held, self.drawn = at, "" if self.piece(at) else self._new_label()
            if self.drawn:
                self._fill(self.sketch, [at], self.drawn)

    def drag(self, to: CellAddress) -> None:
        if self.held is None:
            return
        before, (row, col) = self.history[-1], self.held
        if not self.drawn:
            self._carry(before, self.held, to)
        elif self.sketch.exit:  # Vehicles are straight.
            down, right = to[0] - row, to[1] - col
            end = (row, to[1]) if abs(right) >= abs(down) else (to[0], col)
            line = list(product(_span(row, end[0]), _span(col, end[1])))
            if not any(self.piece(place, before) for place in line):
                self._fill(before, line, self.drawn)
        elif not self.piece(to):
            body = self.piece(self.held)
            if not self.has_walls or any(abs(to[0] - r) + abs(to[1] - c) == 1 for r, c in body):
                self._fill(self.sketch, [to], self.drawn)

    def _carry(self, before: DraftState, origin: CellAddress, to: CellAddress) -> None:
        body, label = self.piece(origin, before), before.cells[origin]
        moved = {(row + to[0] - origin[0], col + to[1] - origin[1]) for row, col in body}
        if not self.has_walls:  # Single cells change places.
            self._fill(before, body, before.cells[to])
        elif all(at in body or before.cells.get(at) == self.empty for at in moved):
            self._fill(before, body, self.empty)
        else:
            return
        self._fill(self.sketch, moved, label)

    def release(self) -> None:
        if self.held is None:
            return
        if self.drawn and self.sketch.exit:
            if len(self.piece(self.held)) < 2:
                self.sketch = self.history[-1]
            elif self.drawn == self.sketch.target:
                self._set_target(self.held)
        if self.sketch == self.history[-1]:
            self.history.pop()
        self.held, self.drawn = None, ""

    def remove(self, at: CellAddress) -> None:
        if self.piece(at) and not self.is_fixed_set:
            self.history.append(self.sketch)
            goal, label = self.sketch.goal, self.sketch.cells[at]
            if self.has_walls:  # Otherwise all pieces have the same label.
                self._clear_in_goal(place for place in goal if goal[place] == label)
            self._fill(self.sketch, self.piece(at), self.empty)

    def toggle_wall(self, at: CellAddress) -> None:
        if self.has_walls and (label := self.sketch.cells[at]) in (self.empty, WALL):
            self.history.append(self.sketch)
            self._fill(self.sketch, [at], self.empty if label == WALL else WALL)
            if self.sketch.goal.get(at) == WALL:
                self._clear_in_goal([at])

    def make_target(self, at: CellAddress) -> None:
        """Choose the vehicle to free, or the block that must end where it now stands.

        Choosing the same vehicle again moves the exit to the other end of its lane.
        """
        label = self.sketch.cells[at]
        if not self.has_label(at):
            return
        self.history.append(self.sketch)
        if self.sketch.exit and label == self.sketch.target:
            self.sketch = self.sketch._replace(exit=OPPOSITE[self.sketch.exit])
        if self.sketch.exit:
            self._set_target(at)
        else:
            goal = dict.fromkeys(self.spots, self.empty) | dict.fromkeys(self.piece(at), label)
            self.sketch = self.sketch._replace(goal=goal)

    def has_label(self, at: CellAddress) -> bool:
        """Whether a vehicle or a block is there."""
        return self.has_walls and self.sketch.cells[at] not in (self.empty, WALL)

    def paint(self, at: CellAddress, colour: str) -> None:
        """A piece's colour is its label, so it is saved too. With no colour, it gets a letter."""
        cells, goal, target, exit = self.sketch
        old, name = cells[at], colour.replace(" ", "_")
        numbered = (f"{name}_{number}" for number in count(2))
        labels = chain([name], numbered) if name else self._letters()
        new = next(label for label in labels if label == old or label not in cells.values())
        cells, goal = (
            {place: new if label == old else label for place, label in grid.items()}
            for grid in (cells, goal)
        )
        self.history.append(self.sketch)
        self.sketch = DraftState(cells, goal, new if target == old else target, exit)

    def _set_target(self, at: CellAddress) -> None:
        is_horizontal = len({row for row, _ in self.piece(at)}) == 1
        sides = ("right", "left") if is_horizontal else ("bottom", "top")
        exit = self.sketch.exit if self.sketch.exit in sides else sides[0]
        self.sketch = self.sketch._replace(target=self.sketch.cells[at], exit=exit)

    def undo(self) -> None:
        if self.history:
            self.sketch, self.held, self.drawn = self.history.pop(), None, ""

    def _clear_in_goal(self, places: Iterable[CellAddress]) -> None:
        goal = self.sketch.goal | dict.fromkeys(places, self.empty)
        self.sketch = self.sketch._replace(goal=goal)

    def _fill(self, sketch: DraftState, places: Iterable[CellAddress], label: str) -> None:
        self.sketch = sketch._replace(cells=sketch.cells | dict.fromkeys(places, label))

    def _new_label(self) -> str:
        if not self.has_walls:
            return self.first_label
        labels = chain(filter(None, [self.sketch.target]), self._letters())
        return next(label for label in labels if label not in self.sketch.cells.values())

    def _letters(self) -> Iterator[str]:
        """Labels for a piece with no colour."""
        numbered = (f"{letter}{number}" for number in count(2) for letter in ascii_uppercase)
        return (each for each in chain(ascii_uppercase, numbered) if each not in self.seen_colours)

    def puzzle(self) -> Puzzle[Any]:
        """Parse the draft. If it is not a valid puzzle, a RushsolveError says why."""
        cells, goal, target, exit = self.sketch
        settings = {"kind": self.kind}
        if target and exit:
            if target not in cells.values():
                raise PuzzleError("there is no target; draw it, or make another vehicle the target")
            settings |= {"target": escaped(target), "exit": exit}
        if self.has_walls:
            settings["size"] = "{}x{}".format(*self.backdrop.board[:2])
        try:
            puzzle = parse(under_keys(settings, self._text(cells), self._text(goal)))[0]
        except PuzzleError as error:
            raise PuzzleError(error.cause) from None  # A line number would mean nothing here.
        puzzle.notation.seen_colours = self.seen_colours
        return puzzle

    def _text(self, cells: dict[CellAddress, str]) -> str:
        rows: dict[int, list[str]] = {}
        for (row, _), label in cells.items():
            is_name = self.has_walls and label not in (self.empty, WALL)
            rows.setdefault(row, []).append(escaped(label) if is_name else label)
        return as_csv(rows.values())

    def plain_scene(self) -> Scene:
        """The draft as plain blocks, since its family can't draw it while it breaks the rules."""
        bodies = {min(body): body for at in self.spots if (body := self.piece(at))}
        blocks = [self._block(at, body) for at, body in bodies.items()]
        return self.backdrop._replace(pieces=dict(enumerate(blocks)))

    def _block(self, at: CellAddress, body: set[CellAddress]) -> Piece:
        label = self.sketch.cells[at]
        if label == WALL:
            return Piece("wall", label, GREY, *at)
        rows, cols = zip(*body, strict=True)
        top, left = min(rows), min(cols)
        colour = RED if label == self.sketch.target else PALETTE[ord(label[0]) % len(PALETTE)]
        colour = colour_named(label) or self.seen_colours.get(label) or colour
        size = max(rows) - top + 1, max(cols) - left + 1
        cells = frozenset((row - top, col - left) for row, col in body)
        return Piece("block", label, colour, top, left, *size, cells=cells)


def blank_board(kind: str, size: str | None) -> Puzzle[Any]:
    """The board that the editor starts from: the simplest valid puzzle of that kind."""
    try:
        sides = PuzzleSettings({"size": size} if size else {}).size()
        if sides and not MIN_SIDE <= min(sides) <= max(sides) <= MAX_SIDE:
            raise PuzzleError(f"each side must be from {MIN_SIDE} to {MAX_SIDE}, as in 7 or 6x8")
        return parse(FAMILIES[kind].forms.blank(sides), kind=kind)[0]
    except PuzzleError as error:
        raise OptionError(f"--size is {quoted(size or '')}; {error.cause}") from None


def _cells(rows: Rows) -> dict[CellAddress, str]:
    return {(row, col): label for row, line in enumerate(rows) for col, label in enumerate(line)}


def _span(one: int, other: int) -> range:
    return range(min(one, other), max(one, other) + 1)
