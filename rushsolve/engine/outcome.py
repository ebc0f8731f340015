"""What a search came to."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

Move = TypeVar("Move")
Status = Literal["solved", "unsolvable", "limit"]


@dataclass
class Outcome(Generic[Move]):
    status: Status
    """`unsolvable` is proved. A search that merely gave up is `limit`."""
    solution: list[Move] | None
    optimal: bool
    """Whether the solution is proved to be a shortest one."""
    lower_bound: float | None
    """No solution is shorter than this."""
    algorithm: str
    scorer: str | None
    expanded: int
    stored: int
    seconds: float
    notes: list[str]
    cost: float | None
    """What the solution counts for: the sum of the costs, or else what the metric counts."""

    @property
    def moves(self) -> int | None:
        return None if self.solution is None else len(self.solution)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with what had been found by then: the result that the call would have returned."""

    def __init__(self, outcome: Any) -> None:
        super().__init__()
        self.outcome = outcome
