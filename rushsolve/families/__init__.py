"""Private. One folder for each family of puzzles, and the table of them."""

from typing import Any

from rushsolve.families import gravebox, pegs, rushhour, sudoku, tiles
from rushsolve.families.family import Family

FAMILIES: dict[str, Family[Any]] = {
    "rushhour": rushhour.FAMILY,
    "gravebox": gravebox.FAMILY,
    "tiles": tiles.FAMILY,
    "pegs": pegs.FAMILY,
    "sudoku": sudoku.FAMILY,
}
