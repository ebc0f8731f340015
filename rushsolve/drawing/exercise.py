"""The contents of a booklet, and the options for its pages."""

from collections.abc import Sequence
from typing import NamedTuple

from rushsolve.drawing.scene import Scene
from rushsolve.drawing.themes import LIGHT, Theme
from rushsolve.errors import OptionError, shown, unknown

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # In points.
MAX_PER_PAGE = 20
MAX_PUZZLES = 1000


class Guide(NamedTuple):
    """What a booklet says about one kind of puzzle."""

    name: str
    rules: str = ""  # `{target}` stands for the target's colour.
    notation: str = ""
    filled_in: bool = False  # Whether the answer is the final position. Such a puzzle has no par.
    tier_starts: tuple[int, ...] = ()  # The least par of each tier after the first.


class Exercise(NamedTuple):
    guide: Guide
    scene: Scene | None  # None if the puzzle could not be read.
    verdict: str  # The par (the length of a best solution), or why there is none.
    source: str = ""
    answer: Sequence[tuple[str, str]] | Scene = ()  # Each step's numbers and words, or a grid.
    remarks: Sequence[str] = ()  # Printed with the answer.
    tier: str | None = None


class BookletOptions(NamedTuple):
    title: str = ""
    paper: str = "a4"
    per_page: int = 6
    solutions: bool = False
    theme: Theme = LIGHT

    def check(self) -> None:
        if not isinstance(self.title, str):
            raise OptionError(f"the title is {shown(self.title)}; give it as text")
        if self.paper not in PAPERS:
            raise OptionError(unknown("paper", self.paper, PAPERS))
        if not isinstance(self.per_page, int) or not 1 <= self.per_page <= MAX_PER_PAGE:
            raise OptionError(f"a page can hold 1 to {MAX_PER_PAGE} puzzles, not {self.per_page}")
