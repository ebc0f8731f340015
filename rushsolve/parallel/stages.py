"""Work that is done in stages, so that a batch can take each for many items before the next.

A quick item runs through far more code than the processor's cache holds, but one stage of it fits.
"""

from collections.abc import Generator
from typing import TypeVar

Value = TypeVar("Value")
Stages = Generator[None, None, Value]
"""Yields between two stages, and returns its result. No more than one of them may be slow."""


def finished(stages: Stages[Value]) -> Value:
    try:
        while True:
            next(stages)
    except StopIteration as end:
        value: Value = end.value
        return value
