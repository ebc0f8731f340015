"""The levels that a player can choose from: those of the bundled pack, or the user's own."""

from typing import Any, NamedTuple

from rushsolve.api.load import parse
from rushsolve.pack import EVERYTHING, PREFIX, choose
from rushsolve.puzzle import Puzzle
from rushsolve.tiers import tier_of


class Level(NamedTuple):
    puzzle: Puzzle[Any]
    par: float | None = None  # The length of a shortest solution in moves, if known in advance.
    is_new: bool = False  # Whether it was made as a new game, and so is in no file.
    heading: str | None = None  # In the list of puzzles, if not the name of its family.

    @property
    def tier(self) -> str | None:
        return tier_of(self.puzzle, self.par)


def bundled(name: str = PREFIX + EVERYTHING) -> list[Level]:
    headings = dict.fromkeys(choose(PREFIX + "hardest"), "The hardest Rush Hour boards")
    return [
        Level(parse(each.text)[0], each.par, heading=headings.get(each)) for each in choose(name)
    ]


def is_playable(puzzle: Puzzle[Any]) -> bool:
    """A puzzle that is filled in, such as sudoku, has no pieces to move."""
    return not puzzle.look.guide.filled_in


def is_editable(puzzle: Puzzle[Any]) -> bool:
    """The editor writes the board as text and parses it again, which a model doesn't allow."""
    return puzzle.forms.reads_back
