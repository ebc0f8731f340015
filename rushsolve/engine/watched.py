"""Counts and traces expansions, by wrapping the space that an algorithm searches."""

from collections.abc import Sequence
from typing import Any

from rushsolve.engine.budget import Budget
from rushsolve.engine.expressions import SCALE, unscaled
from rushsolve.engine.scorers import DEPTH, Expression, Sum
from rushsolve.engine.space import INFINITE, Space
from rushsolve.engine.store import Store

DEPTH_ALONE = ([(SCALE, DEPTH)],)  # The score that the trace of a blind search shows.


def watched(space: Space, budget: Budget, score: Sequence[Sum] = ()) -> Space:
    """Wraps the space only if there is a state limit or a trace. The trace shows `score`."""
    return WatchedSpace(space, budget, score) if budget.watched else space


class WrappedSpace(Space):
    """Passes every call on to another space. A subclass overrides those that it changes."""

    def __init__(self, inner: Space) -> None:
        Space.__init__(self, inner.start, inner.width, inner.branching)
        self.inner = inner
        self.goals = inner.goals
        self.few_cycles = self.inner.few_cycles

    def expand(self, store: Store, node: int, at: int) -> int:
        return self.inner.expand(store, node, at)

    def is_goal(self, store: Store, node: int) -> bool:
        return self.inner.is_goal(store, node)

    def estimate(self, store: Store, node: int, enough: int) -> int:
        return self.inner.estimate(store, node, enough)

    def guess(self, store: Store, node: int) -> int:
        return self.inner.guess(store, node)

    def term(self, index: int, store: Store, node: int) -> int:
        return self.inner.term(index, store, node)

    def unpack(self, state: int) -> Any:
        return self.inner.unpack(state)

    def moves_along(self, path: list[int]) -> list[Any]:
        return self.inner.moves_along(path)

    def follow(self, state: Any, before: int, after: int) -> tuple[Any, Any]:
        return self.inner.follow(state, before, after)


class WatchedSpace(WrappedSpace):
    def __init__(self, inner: Space, budget: Budget, score: Sequence[Sum]) -> None:
        WrappedSpace.__init__(self, inner)
        self.budget = budget
        self.scorer = Expression(score, ()) if score else None
        self.frontier: Any = None  # If it is set, it tells the score, which is not computed again.
        self.traced: dict[Store, dict[int, Any]] = {}  # The latest expansion of each node.
        self._fit_batch()

    def _fit_batch(self) -> None:
        """The limit must not be reached within a batch, or a goal among its children is missed."""
        left = self.budget.states_left
        self.batch = self.inner.batch
        if left is not None and left < self.batch:
            self.batch = max(1, left)

    def _note(self, store: Store, node: int) -> None:
        if self.budget.trace is None:
            self.budget.note_expansion(None, 0, None)
        else:
            traced = self.traced.setdefault(store, {0: None})
            parent = traced[store.parents[node]]
            depth = 0 if parent is None else parent.depth + 1
            state, score = store.state(node), self._score(store, node, depth)
            traced[node] = self.budget.note_expansion(state, depth, score, parent, None, self.inner)
        self._fit_batch()
        self.work = self.inner.work

    def _score(self, store: Store, node: int, depth: int) -> Any:
        if self.scorer is None:
            return None
        if self.frontier is not None:
            score = self.frontier.score
        else:
            estimate = (
                self.inner.estimate(store, node, INFINITE) if self.scorer.uses_estimate else 0
            )
            score = self.scorer.score(self.inner, store, node, depth, estimate)
        return tuple(map(unscaled, score if self.scorer.breaks_ties else [score]))

    def expand(self, store: Store, node: int, at: int) -> int:
        self._note(store, node)
        return self.inner.expand(store, node, at)

    def expand_within(self, store: Store, node: int, at: int, moves: int) -> int:
        self._note(store, node)
        return self.inner.expand_within(store, node, at, moves)
