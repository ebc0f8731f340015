"""A puzzle as a few functions, and checks of what those return."""

from collections.abc import Callable, Hashable, Iterable
from itertools import islice
from math import inf, isclose
from numbers import Real
from typing import Any, NamedTuple

from rushsolve.engine.numbered import CHANGED
from rushsolve.errors import OptionError, quoted, shown

ROUNDING = 1e-12  # Sums of floats that differ by a smaller fraction count as equal.


class Rules(NamedTuple):
    initial: Any
    moves: Callable[[Any], Iterable[Any]]
    apply: Callable[[Any, Any], Any]
    key: Callable[[Any], Hashable]
    is_goal: Callable[[Any], bool]
    heuristic: Callable[[Any], float] | None = None
    admissible: bool = False
    cost: Callable[[Any, Any], float] | None = None
    goal: Any = None
    equally_long: bool = False

    def validate(self) -> None:
        for name in ("moves", "apply", "key", "is_goal", "heuristic", "cost"):
            given = getattr(self, name)
            if not callable(given) and (given is not None or name not in ("heuristic", "cost")):
                raise OptionError(f"`{name}` must be a function, not {shown(given)}")
        for name in ("admissible", "equally_long"):
            if (given := getattr(self, name)) not in (True, False, None):
                raise OptionError(f"`{name}` must be True or False, not {shown(given)}")
        identity = self.key(self.initial)
        try:
            hash(identity)
        except TypeError:
            raise OptionError(
                f"`key` returned {shown(identity)}, which can't be hashed; "
                "return a tuple, a string or a number"
            ) from None
        if self.goal is not None:
            self._validate_goal()

    def _validate_goal(self) -> None:
        fault = OptionError(
            f"`goal` is {shown(self.goal)}, but `is_goal` rejects it; "
            "give the goal state, or use another name"
        )
        try:
            accepted = self.is_goal(self.goal)
        except Exception as error:
            raise fault from error
        if not accepted:
            raise fault

    def check_copying(self) -> None:
        """A search looks only after all moves, by when a shallow copy may be whole again."""
        before = self.key(self.initial)
        for move in list(islice(self.moves(self.initial), 8)):
            self.apply(self.initial, move)
            if self.key(self.initial) != before:
                raise OptionError(CHANGED)

    def cost_of(self, state: Any, move: Any) -> float:
        return 1 if self.cost is None else checked_cost(self.cost(state, move), move)

    def estimate(self, state: Any) -> float:
        return 0 if self.heuristic is None else checked_estimate(self.heuristic(state), state)


def checked_cost(cost: float, move: Any) -> float:
    if _is_number(cost) and 0 <= cost < inf:
        return cost
    raise OptionError(
        f"the move {quoted(str(move))} has the cost {shown(cost)}; "
        "a cost must be a finite number from 0 up"
    )


def checked_estimate(estimate: float, state: Any) -> float:
    if _is_number(estimate) and estimate >= 0:
        return estimate
    raise OptionError(
        f"the heuristic returned {shown(estimate)} for the state {shown(state)}; "
        "it must return a number from 0 up, or math.inf for a dead end"
    )


def _is_number(value: object) -> bool:
    return type(value) is int or type(value) is float or isinstance(value, Real)


def exceeds(one: float, other: float) -> bool:
    """Whether one number is greater than another by more than floats are rounded."""
    if one <= other:
        return False
    return not isinstance(one - other, float) or not isclose(one, other, rel_tol=ROUNDING)
