"""Checks the numbers that a user's functions return, before a search relies on them."""

from collections.abc import Callable
from math import inf, isclose
from numbers import Real
from typing import Any

from rushsolve.errors import OptionError, quoted, shown
from rushsolve.rules import Rules

ROUNDING = 1e-12  # Sums of floats that differ by a smaller fraction count as equal.

TupleScorer = Callable[[Any, Any], tuple[Any, ...]]
"""Takes a state and its depth. Returns a score, followed by the numbers that break ties."""


def cost_of(rules: Rules[Any], state: Any, move: Any) -> float:
    return 1 if rules.cost is None else checked_cost(rules.cost(state, move), move)


def estimate_of(rules: Rules[Any], state: Any) -> float:
    return 0 if rules.heuristic is None else checked_estimate(rules.heuristic(state), state)


def checked_cost(cost: float, move: Any) -> float:
    if _is_number(cost) and 0 <= cost < inf:
        return cost
    raise OptionError(
        f"the move {quoted(str(move))} has the cost {shown(cost)}; a cost must be a finite "
        "number, 0 or more"
    )


def checked_estimate(estimate: float, state: Any) -> float:
    if _is_number(estimate) and estimate >= 0:
        return estimate
    raise OptionError(
        f"the heuristic returned {shown(estimate)} for the state {shown(state)}; it must return a "
        "number that is 0 or more, or math.inf for a dead end"
    )


def checked_scorer(function: Callable[[Any, Any], Any]) -> TupleScorer:
    """Wraps a scorer so that it always returns a tuple of numbers, which can be compared."""

    def score(state: Any, depth: float) -> tuple[Any, ...]:
        result = function(state, depth)
        numbers = result if isinstance(result, tuple) else (result,)
        for number in numbers:
            if not _is_number(number) or number != number:
                raise OptionError(
                    f"the scorer returned {quoted(repr(result))}, which can't be ordered; "
                    "return a number or a tuple of numbers"
                )
        return numbers

    return score


def _is_number(value: object) -> bool:
    return type(value) is int or type(value) is float or isinstance(value, Real)


def exceeds(one: float, other: float) -> bool:
    """Whether one number is greater than another by more than a rounding error."""
    if one <= other:
        return False
    return not isinstance(one - other, float) or not isclose(one, other, rel_tol=ROUNDING)
