"""Bidirectional search: a BFS from the start and one from the goals, until they meet."""

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.bfs import LayeredBFS
from rushsolve.engine.budget import Budget
from rushsolve.engine.space import Space


class Bidirectional(Algorithm):
    """Needs moves that can be undone. One side grows a whole layer before the other may, so the
    first meeting is on a shortest path."""

    def __init__(self, space: Space, budget: Budget) -> None:
        Algorithm.__init__(self, space)
        self.forward = LayeredBFS(space, budget, [space.start])
        self.backward = LayeredBFS(space, budget, space.goals)
        self.growing, self.waiting = self.forward, self.backward
        self._look_for_meeting(1)

    def step(self) -> None:
        side = self.growing
        first, depth = side.store.count, side.depth
        self.bound = depth + self.waiting.depth + 1
        side.step()
        self.expanded = self.forward.expanded + self.backward.expanded
        self.generated = self.forward.generated + self.backward.generated
        self.finished = side.finished
        self._look_for_meeting(first)
        other = self.waiting
        if side.depth > depth and other.layer_end - other.head < side.layer_end - side.head:
            self.growing, self.waiting = other, side

    def _look_for_meeting(self, first: int) -> None:
        near, far = self.growing.store, self.waiting.store
        for node in range(first, near.count):
            meeting = far.find(near, node)
            if meeting:
                path = near.path(node) + far.path(far.parents[meeting])[::-1]
                self.path = path if self.growing is self.forward else path[::-1]
                self.finished = True
                return

    def stored(self) -> int:
        return self.forward.stored() + self.backward.stored()
