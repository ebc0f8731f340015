"""What there is to see of a position, in words that every family and every picture share.

Lengths are in cells, and a place is that of the top left corner, from 0.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from rushsolve.drawing.colours import Colour
from rushsolve.puzzle import Puzzle, State


class Piece(NamedTuple):
    shape: Literal["vehicle", "target", "wall", "tile", "peg", "clue", "digit"]
    label: str
    colour: Colour
    row: float
    col: float
    height: int = 1
    width: int = 1
    scale: float = 1
    """Under 1 while it comes or goes, over 1 while it is in the air."""


class Cell(NamedTuple):
    row: float
    col: float
    label: str = ""


class Exit(NamedTuple):
    """The cell just outside the board, and the direction that leads out through it."""

    row: int
    col: int
    down: int
    right: int


class Board(NamedTuple):
    height: int
    width: int
    cells: tuple[Cell, ...]
    exit: Exit | None = None
    box: int = 0
    """The side of the boxes that lines divide it into, if any do."""
    holes: bool = False
    """Whether the cells are round holes in a triangle."""


Pieces = Mapping[int, Piece]  # A piece keeps its key from scene to scene.


class Scene(NamedTuple):
    board: Board
    pieces: Pieces
    goal: "Scene | None" = None
    move: str = ""
    """The move that led here."""
    moved: tuple[int, ...] = ()
    """The pieces that the move shifted or put down."""
    solved: bool = False


def grid(height: int, width: int) -> Board:
    cells = tuple(Cell(row, col) for row in range(height) for col in range(width))
    return Board(height, width, cells)


def storyboard(
    puzzle: Puzzle[State],
    moves: Sequence[str],
    start: Scene,
    pieces_after: Callable[[Pieces, str, State], Pieces],
) -> list[Scene]:
    """The start and a scene for each move. `pieces_after` gets the move and the state it gives."""
    state = puzzle.start
    scenes = [start]
    for move in moves:
        state = puzzle.apply(state, move)
        old = scenes[-1].pieces
        new = pieces_after(old, move, state)
        moved = tuple(key for key in new if new[key] != old.get(key))
        # Scenes share the pieces that stay put, which keeps a long solution small.
        pieces = {key: new[key] if key in moved else old[key] for key in new}
        scenes.append(start._replace(pieces=pieces, move=move, moved=moved))
    scenes[-1] = scenes[-1]._replace(solved=puzzle.is_solved(state))
    return scenes
