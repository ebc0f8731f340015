"""Solve Rush Hour, the grave box, sliding tiles and blocks, pegs, sudoku, and your own puzzles.

The names in `__all__` are the public API. Every submodule is private, and may change.
"""

__version__ = "1.2.0"

__all__ = [
    "Analysis", "Audit", "Expansion", "Grade", "Hint", "LimitReachedError", "MinimalPuzzle",
    "OptionError", "Position", "Progress", "Puzzle", "PuzzleError", "Result", "RushsolveError",
    "SearchResult", "StateGraph", "Summary", "Vehicle", "__version__", "analyze", "audit",
    "audit_all", "census", "compare", "define", "generate", "hint", "load", "load_model", "parse",
    "render", "search", "solutions", "solve", "solve_all", "state_graph", "trace", "verify",
]  # fmt: skip
_HOMES = {
    "api.analyze": ("Analysis", "analyze"),
    "api.audit": ("Audit", "audit"),
    "api.audit_all": ("audit_all",),
    "api.census": ("census",),
    "api.compare": ("Summary", "compare"),
    "api.generate": ("generate",),
    "api.graph": ("state_graph",),
    "api.hint": ("Hint", "hint"),
    "api.load": ("load", "parse"),
    "api.render": ("render",),
    "api.search": ("SearchResult", "define", "search"),
    "api.solutions": ("solutions",),
    "api.solve": ("solve", "solve_all"),
    "api.trace": ("trace",),
    "expansion": ("Expansion",),
    "api.verify": ("Grade", "verify"),
    "custom.model_file": ("load_model",),
    "engine.budget": ("LimitReachedError", "Progress"),
    "errors": ("OptionError", "PuzzleError", "RushsolveError"),
    "families.rushhour.census.parts": ("MinimalPuzzle",),
    "graphs.graph": ("StateGraph",),
    "position": ("Position", "Vehicle"),
    "puzzle": ("Puzzle",),
    "solving": ("Result",),
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rushsolve.api.analyze import Analysis, analyze
    from rushsolve.api.audit import Audit, audit
    from rushsolve.api.audit_all import audit_all
    from rushsolve.api.census import census
    from rushsolve.api.compare import Summary, compare
    from rushsolve.api.generate import generate
    from rushsolve.api.graph import state_graph
    from rushsolve.api.hint import Hint, hint
    from rushsolve.api.load import load, parse
    from rushsolve.api.render import render
    from rushsolve.api.search import SearchResult, define, search
    from rushsolve.api.solutions import solutions
    from rushsolve.api.solve import solve, solve_all
    from rushsolve.api.trace import trace
    from rushsolve.api.verify import Grade, verify
    from rushsolve.custom.model_file import load_model
    from rushsolve.engine.budget import LimitReachedError, Progress
    from rushsolve.errors import OptionError, PuzzleError, RushsolveError
    from rushsolve.expansion import Expansion
    from rushsolve.families.rushhour.census.parts import MinimalPuzzle
    from rushsolve.graphs.graph import StateGraph
    from rushsolve.position import Position, Vehicle
    from rushsolve.puzzle import Puzzle
    from rushsolve.solving import Result
else:
    # The names load on first use, so that the command can catch Ctrl-C from its very start.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'rushsolve' has no attribute {name!r}")
        from importlib import import_module

        home = next(home for home, names in _HOMES.items() if name in names)
        globals()[name] = getattr(import_module(f"rushsolve.{home}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
