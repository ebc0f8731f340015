"""Best-first search. A*, greedy, uniform-cost and depth-first search differ only in the scorer.

A* is from Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum
Cost Paths", 1968.
"""

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget
from rushsolve.engine.frontier import Frontier
from rushsolve.engine.scorers import Scorer
from rushsolve.engine.space import INFINITE, Space
from rushsolve.engine.store import Store
from rushsolve.engine.watched import watched


class BestFirst(Algorithm):
    """If the scorer `proves` optimality, a state is reopened when a shorter path to it is found,
    and the search continues until no shorter solution can remain."""

    def __init__(self, space: Space, budget: Budget, scorer: Scorer) -> None:
        Algorithm.__init__(self, space)
        self.uses_ceiling = True
        self.scorer = scorer
        self.store = Store(space.width, budget, True)
        self.frontier = Frontier(scorer.newest_first, budget)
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
        if self.scorer.by_depth:
            self._expand_ties(node)
            return
        if self.reopened and store.find(store, node) != node:
            return  # A shorter path to this state has replaced this node.

        self.expanded += 1
        depth, first = store.depths[node], store.count
        store.reserve(first + space.branching)
        end = space.expand_within(store, node, first, self.ceiling - 1 - depth)
        self.generated += end - first
        store.prefetch(first, end)
        for child in range(first, end):
            self._consider(child, depth + 1)

    def _expand_ties(self, node: int) -> None:
        """In depth order, no child comes before a node that ties with its parent, and the first
        path to a state is the shortest. So ties can be expanded in batches, as in BFS."""
        store, space = self.store, self.space
        depth, first, end = store.depths[node], store.count, store.count
        stop = self.expanded + space.batch
        while node:
            store.reserve(end + space.branching)
            end = space.expand_within(store, node, end, self.ceiling - 1 - depth)
            self.expanded += 1
            node = self.frontier.pop() if self.expanded < stop and self.frontier.is_tied() else 0
        self.generated += end - first
        store.keep_new(end)
        for child in range(first, store.count):
            estimate = self._estimate(child, depth + 1)
            if estimate >= 0:
                self._push(child, depth + 1, estimate)

    def _consider(self, staged: int, depth: int) -> None:
        store = self.store
        known = store.find(store, staged)
        if known:
            before = store.depths[known]
            if not self.scorer.proves or before <= depth:
                return
            self.reopened = True
        estimate = self._estimate(staged, depth)
        if estimate >= 0:
            self._push(store.keep(store, staged), depth, estimate)

    def _estimate(self, node: int, depth: int) -> int:
        """Returns -1 if the node need not be expanded: it is a goal, or can't beat the ceiling."""
        store, space, scorer = self.store, self.space, self.scorer
        estimate = 0
        if scorer.uses_estimate:
            estimate = space.estimate(store, node, self.ceiling - depth)
        if depth + estimate >= self.ceiling:
            return -1
        if not estimate and space.is_goal(store, node):
            self.path = store.path(node)
            self.ceiling = depth
            self.finished = not scorer.proves
            return -1
        return estimate

    def _push(self, node: int, depth: int, estimate: int) -> None:
        self.store.depths[node] = depth
        self.frontier.push(self.scorer.score(self.space, self.store, node, depth, estimate), node)

    def stored(self) -> int:
        return self.store.count - 1


class CountingBestFirst(BestFirst):
    """The same search, whose `generated` includes the duplicates that the space skips."""

    def __init__(self, space: Space, budget: Budget, scorer: Scorer) -> None:
        self.unwatched = space
        self.unwatched.counts_skipped = True
        BestFirst.__init__(self, watched(space, budget, scorer.sums), budget, scorer)

    def step(self) -> None:
        BestFirst.step(self)
        self.generated += self.unwatched.skipped
        self.unwatched.skipped = 0


class TextbookBestFirst(Algorithm):
    """Uniform-cost search, greedy search or A*, with no shortcuts: it tests for the goal when it
    takes a node from the frontier, and prunes only dead ends.

    The score is the depth, the estimate or their sum. Ties go to the lower estimate, and then to
    the older node. Where the depth counts, a shorter path to a known state reopens it.
    """

    def __init__(
        self, space: Space, budget: Budget, uses_depth: bool, uses_estimate: bool, admissible: bool
    ) -> None:
        Algorithm.__init__(self, space)
        self.uses_depth, self.uses_estimate = uses_depth, uses_estimate
        self.proves = uses_depth and admissible
        self.far = INFINITE
        self.store = Store(space.width, budget, True)
        self.frontier = Frontier(False, budget)
        if uses_estimate and admissible:
            self.bound = space.start_estimate(self.store)
        self.store.stage(space.start, 1)
        self._push(1, 0)

    def step(self) -> None:
        store, space = self.store, self.space
        node = self.frontier.pop()
        if not node:
            self.finished = True
            return
        if self.uses_estimate and store.find(store, node) != node:
            return  # A shorter path to this state has replaced this node.
        if self.proves:
            score = self.frontier.score
            self.bound = max(self.bound, score // self.far)
        if space.is_goal(store, node):
            self.path = store.path(node)
            self.finished = True
            return

        self.expanded += 1
        depth, first = store.depths[node] + 1, store.count
        store.reserve(first + space.branching)
        end = space.expand(store, node, first)
        self.generated += end - first
        store.prefetch(first, end)
        for child in range(first, end):
            known = store.find(store, child)
            if not known or (self.uses_depth and depth < store.depths[known]):
                self._push(child, depth)

    def _push(self, staged: int, depth: int) -> None:
        store = self.store
        estimate = self.space.estimate(store, staged, self.far) if self.uses_estimate else 0
        if estimate < self.far:
            node = store.keep(store, staged)
            store.depths[node] = depth
            score = estimate + (depth if self.uses_depth else 0)
            self.frontier.push(score * self.far + estimate, node)  # A pair, as one number.

    def stored(self) -> int:
        return self.store.count - 1
