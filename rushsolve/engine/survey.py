"""What an analysis has found so far."""

from dataclasses import dataclass, field
from typing import Any

from rushsolve.engine.outcome import Status


@dataclass
class Survey:
    """Whatever could not be found out is None, and a note says why. The status is `limit` if one
    cut the analysis short, unless the puzzle is proved unsolvable."""

    status: Status = "limit"
    states: int | None = None
    reached: int = 0
    """The states that were seen: all of them, unless `states` is None."""
    goal_states: int | None = None
    moves: int | None = None
    cost: float | None = None
    shortest_solutions: int | None = None
    distances: list[int] | None = None
    hardest: Any = None
    """A plain state that is as far from a goal as any."""
    hardest_moves: int | None = None
    hardest_cost: float | None = None
    notes: list[str] = field(default_factory=list)

    def reach(self, states: int, complete: bool) -> None:
        self.reached = states
        if complete:
            self.states = states
        else:
            self.notes.append(f"there are at least {states:,} states")
