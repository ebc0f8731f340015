"""Solve Rush Hour, the grave box, sliding tiles, pegs, sudoku, and any puzzle of your own.

The names in `__all__` are the public API. Every submodule is private, and may change.
"""

__version__ = "1.0.0"

__all__ = [
    "Analysis",
    "Audit",
    "Grade",
    "Hint",
    "LimitReachedError",
    "OptionError",
    "Position",
    "Progress",
    "Puzzle",
    "PuzzleError",
    "Result",
    "RushsolveError",
    "SearchResult",
    "Summary",
    "Vehicle",
    "__version__",
    "analyze",
    "audit",
    "compare",
    "define",
    "generate",
    "hint",
    "load",
    "load_model",
    "parse",
    "render",
    "search",
    "solutions",
    "solve",
    "solve_all",
    "verify",
]
_HOMES = {
    "analyzing": ("Analysis", "analyze"),
    "auditing": ("Audit", "audit"),
    "batches": ("solve_all",),
    "comparing": ("Summary", "compare"),
    "engine.budget": ("LimitReachedError", "Progress"),
    "errors": ("OptionError", "PuzzleError", "RushsolveError"),
    "generating": ("generate",),
    "grading": ("Grade", "verify"),
    "hinting": ("Hint", "hint"),
    "listing": ("solutions",),
    "model_files": ("load_model",),
    "models": ("define",),
    "position": ("Position", "Vehicle"),
    "rendering": ("render",),
    "searching": ("SearchResult", "search"),
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rushsolve.analyzing import Analysis, analyze
    from rushsolve.api import load, parse, solve
    from rushsolve.auditing import Audit, audit
    from rushsolve.batches import solve_all
    from rushsolve.comparing import Summary, compare
    from rushsolve.engine.budget import LimitReachedError, Progress
    from rushsolve.errors import OptionError, PuzzleError, RushsolveError
    from rushsolve.generating import generate
    from rushsolve.grading import Grade, verify
    from rushsolve.hinting import Hint, hint
    from rushsolve.listing import solutions
    from rushsolve.model_files import load_model
    from rushsolve.models import define
    from rushsolve.position import Position, Vehicle
    from rushsolve.puzzle import Puzzle
    from rushsolve.rendering import render
    from rushsolve.searching import SearchResult, search
    from rushsolve.solving import Result
else:
    # The names load on first use, so that the command can catch Ctrl-C from its very start.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'rushsolve' has no attribute {name!r}")
        from importlib import import_module

        home = next((home for home, names in _HOMES.items() if name in names), "api")
        globals()[name] = getattr(import_module(f"rushsolve.{home}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
