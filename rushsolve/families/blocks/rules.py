"""Sliding blocks: pieces of any shape slide through empty cells, until the goal is met."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from rushsolve.errors import IllegalMoveError, PuzzleError
from rushsolve.families.blocks.board import BlockBoard, Mask, shape_of
from rushsolve.rules import Rules

Placement = tuple[Mask, ...]  # The cells of each piece, in the order of the labels.


class BlockRules(Rules[Placement]):
    """`pieces` and `goal` give the cells of each label. A label holds no white space."""

    def __init__(
        self, board: BlockBoard, pieces: Mapping[str, Mask], goal: Mapping[str, Mask]
    ) -> None:
        self.board = board
        self.labels = tuple(pieces)
        self.start = tuple(pieces.values())
        self._index = {label: index for index, label in enumerate(pieces)}
        if not goal:
            raise PuzzleError(
                "the goal has no piece in it; draw at least one piece where it must end up"
            )
        for label, place in goal.items():
            if label not in pieces:
                advice = "use the start's labels, and . for every other cell"
                found = f"the goal has a piece {label}, at {board.name(place)}"
                raise PuzzleError(f"{found}, but the start has no such piece; {advice}")
            if shape_of(place) != shape_of(pieces[label]):
                reason = f"piece {label} has a different shape in the goal than in the start"
                raise PuzzleError(f"{reason}; pieces can't rotate, so draw it the same in both")
            if place & board.walls:
                where = board.name(place & board.walls)
                raise PuzzleError(f"the goal puts piece {label} on the wall at {where}")
        self.goal_places = {self._index[label]: place for label, place in goal.items()}

    def moves(self, state: Placement) -> Iterator[str]:
        """One move for each place that a piece can reach."""
        empty = self.board.floor - sum(state)
        for label, piece in zip(self.labels, state, strict=True):
            paths = self.board.routes(piece, empty | piece).values()
            yield from (f"{label}:{path}" for path in paths if path)

    def apply(self, state: Placement, move: str) -> Placement:
        label, path = read_move(move)
        index, board = self._index[label], self.board
        piece = state[index]
        blocked = ~(board.floor - sum(state) + piece)
        for direction in path:
            piece = board.step(piece, direction)
            if piece & blocked:
                raise IllegalMoveError(f"{label} {self._collision(state, piece & blocked)}")
        pieces = list(state)
        pieces[index] = piece
        return tuple(pieces)

    def is_goal(self, state: Placement) -> bool:
        return all(state[index] == place for index, place in self.goal_places.items())

    def _collision(self, state: Placement, hit: Mask) -> str:
        board = self.board
        if hit & ~(board.floor | board.walls):
            return "would leave the board"
        cell = hit & -hit
        others = (label for label, piece in zip(self.labels, state, strict=True) if piece & cell)
        return f"runs into {next(others, 'a wall')} at {board.name(cell)}"


@lru_cache(maxsize=4096)
def read_move(move: str) -> tuple[str, str]:
    """The label and the path of a move in our own notation."""
    label, _, path = move.rpartition(":")
    return label, path
