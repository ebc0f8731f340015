"""What a booklet is made of, and the choices about its pages."""

from collections.abc import Sequence
from typing import NamedTuple

from rushsolve.drawing.scene import Scene
from rushsolve.drawing.themes import LIGHT, Theme
from rushsolve.errors import OptionError, shown, unknown

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # In points.
MOST_PER_PAGE = 20
MOST_PUZZLES = 1000


class Guide(NamedTuple):
    """What a booklet tells of a kind of puzzle."""

    name: str
    rules: str = ""
    """`{target}` stands for the target's colour."""
    notation: str = ""
    numbered: bool = False
    """Whether moves name rows and columns, so that those need numbers."""
    filled_in: bool = False
    """Whether the answer is the last position. Such a puzzle has no par."""


class Exercise(NamedTuple):
    guide: Guide
    scene: Scene | None
    """None where no puzzle could be read."""
    verdict: str
    """Its par, or why it has none."""
    source: str = ""
    answer: Sequence[str] | Scene = ()
    remarks: Sequence[str] = ()
    """They stand with the answer."""


class Design(NamedTuple):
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
        if not isinstance(self.per_page, int) or not 1 <= self.per_page <= MOST_PER_PAGE:
            raise OptionError(f"a page holds 1 to {MOST_PER_PAGE} puzzles, not {self.per_page}")
