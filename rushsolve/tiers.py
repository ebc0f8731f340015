"""How hard a puzzle is, in a word. It depends on the par, and each family sets the limits."""

from typing import Any

from rushsolve.puzzle import Puzzle

TIERS = "beginner", "intermediate", "advanced", "expert"


def tier_of(puzzle: Puzzle[Any], par: float | None, metric: str = "moves") -> str | None:
    """`par` is the proved length of a shortest solution, or None if none is proved.

    There is no tier without a par in moves, nor for a family that has none, such as a model.
    """
    starts = puzzle.look.guide.tier_starts
    if not (starts and par and metric == "moves"):
        return None
    return TIERS[sum(par >= start for start in starts)]
