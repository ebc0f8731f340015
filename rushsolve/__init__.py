"""Solve Rush Hour, the grave box, sliding tiles, pegs, sudoku, and any puzzle of your own.

The names in `__all__` are the public API. Every submodule is private, and may change.
"""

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

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rushsolve.api import SearchResult, load, parse, search, solve
    from rushsolve.errors import OptionError, PuzzleError, RushsolveError
    from rushsolve.position import Position
    from rushsolve.puzzle import Puzzle
    from rushsolve.solving import Result
else:
    # The names load on first use, so that the command can catch Ctrl-C from its very start.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'rushsolve' has no attribute {name!r}")
        from rushsolve import api, errors

        globals()[name] = getattr(errors if name.endswith("Error") else api, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
