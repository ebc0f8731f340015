"""Lets plain Python walk through a packed space, a state at a time."""

from math import inf
from typing import Any

from rushsolve.engine.budget import Budget
from rushsolve.engine.space import INFINITE, Space
from rushsolve.engine.store import Store


class Stepper:
    """Takes states as ints. Each is staged as node 1 with no parent, so no move is skipped."""

    def __init__(self, space: Space, budget: Budget) -> None:
        self.space = space
        self.store = Store(space.width, budget)
        self.store.reserve(space.branching + 2)
        self.far = INFINITE

    def children(self, state: int) -> list[int]:
        self.store.stage(state, 1)
        end = self.space.expand(self.store, 1, 2)
        return [self.store.state(node) for node in range(2, end)]

    def is_goal(self, state: int) -> bool:
        self.store.stage(state, 1)
        return self.space.is_goal(self.store, 1)

    def estimate(self, state: int) -> float:
        self.store.stage(state, 1)
        estimate = self.space.estimate(self.store, 1, self.far)
        if estimate >= self.far:
            return inf
        return estimate

    def term(self, index: int, state: int) -> int:
        self.store.stage(state, 1)
        return self.space.term(index, self.store, 1)


def same(state: Any) -> Any:
    return state


def second(state: int, child: int) -> int:
    return child
