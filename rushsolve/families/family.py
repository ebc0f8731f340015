"""What a family of puzzles gives the rest of the package."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rushsolve.drawing.scene import Scene
from rushsolve.puzzle import Puzzle
from rushsolve.reading.format import Format
from rushsolve.search.problem import Problem

P = TypeVar("P", bound=Puzzle[Any])


@dataclass(frozen=True)
class Family(Generic[P]):
    kind: str
    problem: Callable[[P, str], Problem]
    """The puzzle for the search, in a metric."""
    formats: Sequence[Format]
    """The ways in which people write its puzzles."""
    write_line: Callable[[P, Any], str]
    """A position as one line that reads back as the same puzzle, started there."""
    writers: Mapping[str, Callable[[P], str]]
    """What else `show --as` converts to."""
    scenes: Callable[[P, Sequence[str]], list[Scene]]
    """What to draw at the start, and after each of some legal moves."""
    car_move: Callable[[str], tuple[str, int]] | None = None
    """A move as a label and a signed distance, where it is one."""
