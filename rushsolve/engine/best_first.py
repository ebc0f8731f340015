"""Best-first search. A*, greedy, uniform-cost and depth-first search differ only in the scorer."""

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget
from rushsolve.engine.frontier import Frontier
from rushsolve.engine.scorers import Scorer
from rushsolve.engine.space import Space
from rushsolve.engine.store import Store


class BestFirst(Algorithm):
    """Under a scorer that proves, a state is visited again when a shorter way to it is found,
    and the search goes on until nothing shorter than its solution can remain."""

    def __init__(self, space: Space, budget: Budget, scorer: Scorer) -> None:
        Algorithm.__init__(self, space)
        self.uses_ceiling = True
        self.scorer = scorer
        self.store = Store(space.width, budget, True)
        self.frontier = Frontier(scorer.newest_first)
        self.reopened = False  # Whether any state has been stored a second time.
        self.bound = space.start_estimate(self.store)  # This stages the start, too.
        self._consider(1, 0)

    def step(self) -> None:
        store, space = self.store, self.space
        node = self.frontier.pop()
        if node:
            self.bound = min(max(self.bound, self.scorer.bound(self.frontier.score)), self.ceiling)
        elif self.scorer.proves:
            self.bound = self.ceiling
        if not node or self.bound == self.ceiling:
            self.finished = True
            return
        if self.reopened and store.find(store, node) != node:
            return  # A shorter way to this state has taken its place.

        self.expanded += 1
        depth, first = store.depths[node], store.count
        store.reserve(first + space.branching)
        end = space.expand_within(store, node, first, self.ceiling - 1 - depth)
        store.warm(first, end)
        for child in range(first, end):
            self._consider(child, depth + 1)

    def _consider(self, staged: int, depth: int) -> None:
        store, space, scorer = self.store, self.space, self.scorer
        known = store.find(store, staged)
        if known:
            before = store.depths[known]
            if not scorer.proves or before <= depth:
                return
            self.reopened = True
        estimate = 0
        if scorer.uses_estimate:
            estimate = space.estimate(store, staged, self.ceiling - depth)
        if depth + estimate >= self.ceiling:
            return
        if not estimate and space.is_goal(store, staged):
            self.path = store.path(staged)
            self.ceiling = depth
            self.finished = not scorer.proves
            return
        node = store.keep(store, staged)
        store.depths[node] = depth
        self.frontier.push(scorer.score(space, store, node, depth, estimate), node)

    def stored(self) -> int:
        return self.store.count - 1
