"""Solve Rush Hour, the grave box, sliding tiles, pegs, sudoku, and any puzzle of your own.

The names in `__all__` are the public API. Every submodule is private, and may change.
"""

from rushsolve.api import SearchResult, load, parse, search, solve
from rushsolve.errors import OptionError, PuzzleError, RushsolveError
from rushsolve.puzzle import Puzzle
from rushsolve.solving import Position, Result

__version__ = "1.0.0"

__all__ = [
    "OptionError",
    "Position",
    "Puzzle",
    "PuzzleError",
    "Result",
    "RushsolveError",
    "SearchResult",
    "__version__",
    "load",
    "parse",
    "search",
    "solve",
]
