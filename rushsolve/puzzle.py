"""The plain rules that every family states, and that every solution is replayed through."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from copy import copy
from typing import ClassVar, Generic, Self, TypeVar

State = TypeVar("State", bound=Hashable)
Rows = tuple[tuple[str, ...], ...]


class Puzzle(ABC, Generic[State]):
    """A start position and the rules that lead on from it. Moves are strings.

    `kind`, `source`, `line` and `notes` are public; the rest is private to the package.
    A constructor raises PuzzleError for whatever breaks the rules, so a Puzzle is always valid.
    """

    kind: ClassVar[str]
    start: State
    source: str | None = None
    line: int | None = None
    notes: tuple[str, ...] = ()

    @abstractmethod
    def apply(self, state: State, move: str) -> State:
        """The state after a move, or IllegalMoveError with the reason."""

    @abstractmethod
    def is_solved(self, state: State) -> bool: ...

    @abstractmethod
    def rows(self, state: State) -> Rows:
        """The grid of labels."""

    @abstractmethod
    def describe(self) -> str:
        """The kind and what was understood, in a few words."""

    def goal_rows(self) -> Rows | None:
        """The goal's grid of labels, where there is just one goal."""
        return None

    def steps(self, move: str) -> int:
        """How many squares a move counts for."""
        return 1

    def spell(self, state: State, written: str, last: bool) -> str | None:
        """A move as someone wrote it, in the notation of `apply`. None if it moves nothing."""
        return written

    def at(self, state: State) -> Self:
        """The same puzzle, started from another position."""
        moved = copy(self)
        moved.start = state
        return moved

    def identity(self) -> Hashable:
        """What two puzzles share if they are the same, wherever they were read."""
        return self.kind, self.rows(self.start), self.goal_rows()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.identity() == other.identity()

    def __hash__(self) -> int:
        return hash(self.identity())

    def __repr__(self) -> str:
        return f"<{self.describe()}>"


def cut_into_rows(labels: list[str], width: int) -> Rows:
    return tuple(tuple(labels[at : at + width]) for at in range(0, len(labels), width))


def cell_name(cell: int, width: int) -> str:
    """A cell as messages name it, counted from 1."""
    return f"row {cell // width + 1}, column {cell % width + 1}"
