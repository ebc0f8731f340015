"""Gives a space another estimate: a sum of its terms, or one that knows only the goal."""

from rushsolve.engine.scorers import Expression
from rushsolve.engine.space import INFINITE, Space
from rushsolve.engine.store import Store
from rushsolve.engine.watched import WrappedSpace


class GuidedSpace(WrappedSpace):
    """The weights of `heuristic` must be whole. Without one, the estimate is the *blind* one: 0 at
    a goal, and 1 elsewhere."""

    def __init__(self, inner: Space, heuristic: Expression | None) -> None:
        WrappedSpace.__init__(self, inner)
        self.heuristic = heuristic
        self.far = INFINITE

    def estimate(self, store: Store, node: int, enough: int) -> int:
        if self.inner.is_goal(store, node):  # A term that is no lower bound may be above 0 here.
            return 0
        if self.heuristic is None:
            return 1
        own = self.inner.estimate(store, node, self.far) if self.heuristic.uses_estimate else 0
        if own >= self.far:
            return self.far
        value: int = self.heuristic.score(self.inner, store, node, 0, own)
        return min(value, self.far // 2)  # However high it is, it proves no dead end.
