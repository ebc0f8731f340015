"""What a family of puzzles states: five parameters, a grid, and defaults for all else."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from functools import cached_property, reduce
from typing import ClassVar, Generic, Self, TypeVar

from rushsolve.drawing.colouring import colours_apart, recoloured
from rushsolve.drawing.scene import Pieces, Scene, Way, tiled
from rushsolve.engine.problem import FiveParameters, Problem
from rushsolve.errors import IllegalMoveError, quoted
from rushsolve.position import Position
from rushsolve.reading.mentions import Mention, mentions_of
from rushsolve.reading.writing import Rows, as_csv, as_grid, as_line, on_one_line, under_keys

State = TypeVar("State")


class Puzzle(ABC, Generic[State]):
    """A start position and the rules that lead on from it. Moves are strings.

    `kind`, `source`, `line`, `notes` and the last section are public; the rest is private.
    A constructor raises PuzzleError for whatever breaks the rules, so a Puzzle is always valid.
    """

    kind: ClassVar[str]
    settings: ClassVar[tuple[str, ...]] = ("size",)
    """Those that apply to it, besides `kind`. Any other is ignored with a note."""
    equally_long: ClassVar[bool] = False
    """Whether all solutions have one length, so that any is a shortest."""
    move_pattern: ClassVar[str | None] = None
    """What a move looks like in free text."""
    source: str | None = None
    line: int | None = None
    notes: tuple[str, ...] = ()

    # The five parameters, and the grid.

    start: State

    @abstractmethod
    def moves(self, state: State) -> Iterable[str]:
        """Every legal move."""

    @abstractmethod
    def apply(self, state: State, move: str) -> State:
        """The state after a legal move."""

    def key(self, state: State) -> Hashable:
        return state

    @abstractmethod
    def is_goal(self, state: State) -> bool: ...

    @abstractmethod
    def rows(self, state: State) -> Rows:
        """The grid of labels, with `.` for an empty cell."""

    def goal_rows(self) -> Rows | None:
        """The goal's grid of labels, where there is just one goal."""
        return None

    def position_of(self, state: State) -> Position:
        """What a scorer function is given."""
        return Position(self.rows(state), self._goal_rows)

    @cached_property
    def _goal_rows(self) -> Rows | None:
        return self.goal_rows()

    # Moves as people write them.

    def play(self, state: State, move: str) -> State:
        """The state after a move that may be illegal, or IllegalMoveError with the reason."""
        legal = list(self.moves(state))
        if move not in legal:
            choice = f"try one such as {legal[0]}" if legal else "no move is left"
            raise IllegalMoveError(f"{quoted(move)} is not a legal move here; {choice}")
        return self.apply(state, move)

    def play_all(self, state: State, moves: Iterable[str]) -> State:
        return reduce(self.play, moves, state)

    def spell(self, state: State, written: str, last: bool) -> str | None:
        """A move as someone wrote it, in the notation of `moves`. None if it moves nothing."""
        return written

    @property
    def has_notation(self) -> bool:
        """Whether a move can be recognized by its form. Otherwise it may be any words at all."""
        return type(self).find_moves is not Puzzle.find_moves or self.move_pattern is not None

    def read_answer(self, text: str) -> list[str] | None:
        """The moves of a whole answer that is not a list of moves, such as a filled grid."""
        return None

    def find_moves(self, text: str) -> Iterable[Mention]:
        """Whatever looks like a move in free text, legal or not."""
        return mentions_of(self.move_pattern, text) if self.move_pattern else ()

    def with_directions(self, mover: str) -> Self:
        """The puzzle that reads a bare `up` as a move of the `blank`, or of a `tile`."""
        return self

    def in_words(self, state: State, move: str) -> str:
        """A legal move as a person says it."""
        return move

    def length(self, moves: Sequence[str], metric: str) -> int:
        """What some moves count for."""
        return len(moves)

    # Searching.

    def problem(self, metric: str) -> Problem:
        return FiveParameters(
            self.start, self.moves, self.apply, self.key, self.is_goal, self.equally_long
        )

    # Drawing.

    def describe(self) -> str:
        """The kind and what was understood, in a few words."""
        return "{} {}x{}".format(self.kind, *self.size())

    def scene(self, state: State) -> Scene:
        return tiled(self.rows(state), self.goal_rows())

    def pieces_after(self, pieces: Pieces, move: str, state: State) -> Pieces:
        """Where like pieces have no names, only the move can tell which of them went."""
        return self.scene(state).pieces

    def way_of(self, move: str) -> Way:
        """The steps of a move that may turn corners."""
        return ()

    def scenes(self, moves: Sequence[str] = ()) -> list[Scene]:
        """What to draw at the start, and after each of some legal moves."""
        state = self.start
        scenes = [self.scene(state)]
        for move in moves:
            state = self.apply(state, move)
            pieces = self.pieces_after(scenes[-1].pieces, move, state)
            scenes.append(scenes[-1].then(move, pieces, self.way_of(move)))
        scenes[-1] = scenes[-1]._replace(solved=self.is_goal(state))
        colours = colours_apart(scenes, {})
        return [recoloured(scene, colours) for scene in scenes]

    # Writing. Each form reads back as the same puzzle.

    def write_line(self, state: State) -> str:
        """The puzzle on one line, started from a position."""
        fields = {"kind": self.kind, "start": on_one_line(self.rows(state))}
        goal = self.goal_rows()
        return as_line(fields | {"goal": on_one_line(goal)} if goal else fields)

    def write_grid(self) -> str:
        return self._with_keys(as_grid(self.rows(self.start)), as_grid(self.goal_rows() or ()))

    def write_csv(self) -> str:
        return self._with_keys(as_csv(self.rows(self.start)), as_csv(self.goal_rows() or ()))

    def needs_keys(self) -> bool:
        """Whether its rows must stand under `kind:` and `start:` to be read as this puzzle."""
        return True

    def _with_keys(self, start: str, goal: str) -> str:
        return under_keys({"kind": self.kind}, start, goal) if self.needs_keys() else start

    # What no family has to change.

    def size(self) -> tuple[int, int]:
        rows = self.rows(self.start)
        return len(rows), len(rows[-1])

    def at(self, state: State) -> Self:
        """The same puzzle, started from another position."""
        moved = copy(self)
        moved.start = state
        return moved

    def identity(self) -> Hashable:
        """What two puzzles share if they are the same, wherever they were read."""
        return self.kind, self.rows(self.start), self.goal_rows()

    # For users.

    def legal_moves(self) -> list[str]:
        """The moves that can be made now, as a solution writes them."""
        return list(self.moves(self.start))

    def after(self, *moves: str) -> Self:
        """A new puzzle that starts where these moves lead. An illegal one is a RushsolveError."""
        return self.at(self._follow(moves)[0][-1])

    def say(self, *moves: str) -> list[str]:
        """Moves, made one after another, as a person says them."""
        return list(map(self.in_words, *self._follow(moves)))

    def _follow(self, written: Sequence[str]) -> tuple[list[State], list[str]]:
        """The states from the start on, and the moves between them in our own notation."""
        states, moves = [self.start], []
        for at, text in enumerate(written, 1):
            if isinstance(text, list):
                raise TypeError("give each move as an argument, as in after(*solution)")
            try:
                move = self.spell(states[-1], str(text), last=at == len(written))
                if move is not None:
                    states.append(self.play(states[-1], move))
                    moves.append(move)
            except IllegalMoveError as error:
                raise type(error)(f"move {at}, {quoted(str(text))}: {error}") from None
        return states, moves

    @property
    def solved(self) -> bool:
        return bool(self.is_goal(self.start))

    @property
    def position(self) -> Position:
        return self.position_of(self.start)

    def __str__(self) -> str:
        return self.write_grid()

    def _repr_svg_(self) -> str:
        """A notebook draws this."""
        from rushsolve.drawing.svg import picture

        return picture(self.scenes()[0])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.identity() == other.identity()

    def __hash__(self) -> int:
        return hash(self.identity())

    def __repr__(self) -> str:
        return f"<{self.describe()}>"


def cut_into_rows(labels: Sequence[str], width: int) -> Rows:
    return tuple(tuple(labels[at : at + width]) for at in range(0, len(labels), width))


def cell_name(cell: int, width: int) -> str:
    """A cell as messages name it, counted from 1."""
    return f"row {cell // width + 1}, column {cell % width + 1}"
