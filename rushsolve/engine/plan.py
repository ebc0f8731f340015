"""What a problem tells `auto`."""

from collections.abc import Callable, Generator
from typing import Any, NamedTuple


class Plan(NamedTuple):
    """How `auto` goes about a problem. A *pace* is the work that a search does in one round, as
    `Algorithm.work` counts it."""

    prover: str
    """The algorithm that is to find a shortest solution."""
    opening: str | None = None
    """One that is quicker on easy puzzles, and is tried first..."""
    patience: int = 0
    """...for so many expansions."""
    weights: tuple[float, ...] = ()
    """Of the estimate, in the weighted A* searches that take turns with the prover."""
    pace: int = 0
    """Of the prover. With 0, it runs alone."""
    weighted_pace: int = 1000
    opening_pace: int = 0
    """Above 0, the opening goes on as a second prover."""
    beam_pace: int = 0
    """Above 0, beam searches take turns too."""
    path_along: Callable[[list[Any]], list[int]] | None = None
    """A solution's states as the reduced space packs them, for seeking shortcuts near it."""
    shortcut_pace: int = 0
    guided: tuple[str, ...] = ()
    """Scorers for best-first searches that take turns too, at the weighted searches' pace."""
    begin_prover: Callable[..., Any] | None = None
    """Given the problem and the budget, makes the prover, where that is not as `-a` would."""
    more: Callable[..., list[Generator[float, None, None]]] | None = None
    """Given the `Run`, makes the searches that only this family has. See `turns.py`."""
