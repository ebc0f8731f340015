"""Sliding blocks: pieces of any shape slide through empty cells, until the goal is met."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rushsolve.errors import IllegalMoveError, PuzzleError
from rushsolve.families.blocks import notation
from rushsolve.families.blocks.board import Board, Mask, shape_of
from rushsolve.families.blocks.notation import read_move, slides_of
from rushsolve.puzzle import Puzzle
from rushsolve.reading.mentions import Mention
from rushsolve.reading.writing import Rows

State = tuple[Mask, ...]  # The cells of each piece, in the order of the labels.


class BlockRules(Puzzle[State]):
    """`pieces` and `goal` give the cells of each label. A label holds no white space."""

    kind = "blocks"
    settings = ("size", "goal")

    def __init__(self, board: Board, pieces: Mapping[str, Mask], goal: Mapping[str, Mask]) -> None:
        self.board = board
        self.labels = tuple(pieces)
        self.start = tuple(pieces.values())
        self._index = {label: index for index, label in enumerate(pieces)}
        if not goal:
            raise PuzzleError("the goal names no piece; draw at least one where it must end")
        for label, place in goal.items():
            if label not in pieces:
                raise PuzzleError(
                    f"the goal has a piece {label}, at {board.name(place)}, but the start has "
                    "none; use the start's labels, and . for every other cell"
                )
            if shape_of(place) != shape_of(pieces[label]):
                raise PuzzleError(
                    f"piece {label} has another shape in the goal than in the start; "
                    "a piece never turns, so draw it alike in both"
                )
            if place & board.walls:
                where = board.name(place & board.walls)
                raise PuzzleError(f"the goal puts piece {label} on the wall at {where}")
        self.goal = {self._index[label]: place for label, place in goal.items()}

    def moves(self, state: State) -> Iterator[str]:
        """One for each place that a piece can get to."""
        empty = self.board.floor - sum(state)
        for label, piece in zip(self.labels, state, strict=True):
            paths = self.board.routes(piece, empty | piece).values()
            yield from (f"{label}:{path}" for path in paths if path)

    def apply(self, state: State, move: str) -> State:
        label, path = read_move(move)
        index, board = self._index[label], self.board
        piece = state[index]
        blocked = ~(board.floor - sum(state) + piece)
        for direction in path:
            piece = board.step(piece, direction)
            if piece & blocked:
                raise IllegalMoveError(f"{label} {self._mishap(state, piece & blocked)}")
        pieces = list(state)
        pieces[index] = piece
        return tuple(pieces)

    play = apply  # It checks as it goes.

    def is_goal(self, state: State) -> bool:
        return all(state[index] == place for index, place in self.goal.items())

    def rows(self, state: State) -> Rows:
        return self.lay_out(enumerate(state), self.labels)

    def goal_rows(self) -> Rows:
        return self.lay_out(self.goal.items(), self.labels)

    def size(self) -> tuple[int, int]:
        return self.board.height, self.board.width

    def length(self, moves: Sequence[str], metric: str) -> int:
        if metric == "moves":
            return len(moves)
        paths = [read_move(move)[1] for move in moves]
        return sum(map(len, paths if metric == "steps" else map(slides_of, paths)))

    def spell(self, state: State, written: str, last: bool) -> str:
        return notation.spell(written, self.labels)

    def read_answer(self, text: str) -> list[str]:
        return notation.split_answer(text, self.labels)

    def find_moves(self, text: str) -> Iterator[Mention]:
        return notation.find_moves(text, self.labels)

    def in_words(self, state: State, move: str) -> str:
        return notation.in_words(move)

    def describe(self) -> str:
        named = [self.labels[index] for index in sorted(self.goal)]
        goal = ", ".join(named) if len(named) < 5 else f"{len(named)} pieces"
        return "sliding blocks {}x{}, goal for {}".format(*self.size(), goal)

    def lay_out(self, pieces: Iterable[tuple[int, Mask]], signs: Sequence[str]) -> Rows:
        board = self.board
        stride = board.stride
        cells = ["."] * (stride * (board.height + 1))
        for label, mask in ("#", board.walls), *((signs[at], mask) for at, mask in pieces):
            while mask:
                last = mask.bit_length() - 1
                cells[last], mask = label, mask ^ 1 << last
        return tuple(
            [tuple(cells[at : at + board.width]) for at in range(stride, len(cells), stride)]
        )

    def _mishap(self, state: State, hit: Mask) -> str:
        board = self.board
        if hit & ~(board.floor | board.walls):
            return "would leave the board"
        cell = hit & -hit
        others = (label for label, piece in zip(self.labels, state, strict=True) if piece & cell)
        return f"runs into {next(others, 'a wall')} at {board.name(cell)}"
