"""Checks what a user's scorer function returns, before the frontier tries to order it."""

from collections.abc import Callable
from numbers import Real
from typing import Any

from rushsolve.errors import OptionError, quoted

ScoreFunction = Callable[[Any, Any], Any]


def checked(function: ScoreFunction) -> ScoreFunction:
    """The function, with each result as a tuple of numbers: those can always be ordered."""

    def score(state: Any, depth: float) -> tuple[Any, ...]:
        result = function(state, depth)
        numbers = result if isinstance(result, tuple) else (result,)
        for number in numbers:
            if not isinstance(number, (int, float, Real)) or number != number:
                raise OptionError(
                    f"the scorer returned {quoted(repr(result))}, which can't be ordered; "
                    "return a number or a tuple of numbers"
                )
        return numbers

    return score
