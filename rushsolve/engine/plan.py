"""What a problem tells `auto`."""

from typing import NamedTuple


class Plan(NamedTuple):
    """How `auto` goes about a problem."""

    prover: str
    """The algorithm that is to find a shortest solution."""
    opening: str | None = None
    """One that is quicker on easy puzzles, and is tried first..."""
    patience: int = 0
    """...for so many expansions."""
    weights: tuple[float, ...] = ()
    """Of the estimate, in the weighted A* searches that take turns with the prover."""
    pace: int = 0
    """The expansions in one turn of the prover."""
