"""Best-first search as the textbook has it: test for the goal on pop, and reopen."""

from collections.abc import Callable, Hashable
from heapq import heappop, heappush
from math import inf
from typing import Any

from rushsolve.engine.budget import Budget
from rushsolve.engine.numbered import CHANGED
from rushsolve.engine.plain.rules import Rules, checked_cost, checked_estimate
from rushsolve.engine.plain.search import PlainSearch, Way
from rushsolve.errors import OptionError

Scorer = Callable[[Any, Any], tuple[Any, ...]]


class BestFirst(PlainSearch):
    """The lowest score comes first, and of equal ones the oldest.

    With no scorer this is A*: the score is the depth plus the estimate, and the estimate breaks
    ties. A run may be resumed after a goal, to go on to the next.
    """

    def __init__(self, rules: Rules, budget: Budget, scorer: Scorer | None = None) -> None:
        super().__init__(rules, budget)
        self.scorer = scorer
        start, identity = rules.initial, rules.key(rules.initial)
        self.depths: dict[Hashable, float] = {identity: 0}  # Of the cheapest way known to each.
        self.pushed = 0
        self.ceiling = inf  # A* stops at a score above this.
        score = scorer(start, 0) if scorer else rules.estimate(start)
        self.frontier: list[Way] = [(score, 0, 0, start, identity, 0, None, None)]

    def run(self, effort: int) -> bool:
        _, moves, apply, key, is_goal, heuristic, admissible, cost = self.rules[:8]
        scorer, depths, frontier = self.scorer, self.depths, self.frontier
        pushed, ceiling, watched = self.pushed, self.ceiling, self.budget.watched
        score: Any
        estimate: float = 0
        for _ in range(effort):
            if not frontier:
                return self.finish(None)
            way = heappop(frontier)
            score, _, _, state, own, depth, _, _ = way
            if depths[own] < depth:
                continue  # A cheaper way to this state has taken its place.
            if scorer is None:
                if score > ceiling or (admissible and score == inf):
                    return self.finish(None)
                if score > self.bound:
                    self.bound = score
            if is_goal(state):
                self.pushed = pushed
                return self.finish(way)
            if watched:
                self.budget.note_expansion(state, depth, score)
            self.expanded += 1
            after = depth + 1
            for move in moves(state):
                if cost is not None:
                    after = depth + checked_cost(cost(state, move), move)
                child = apply(state, move)
                identity = key(child)
                known = depths.get(identity)
                if known is None or after < known:
                    if child is state:
                        raise OptionError(CHANGED)
                    depths[identity] = after
                    if scorer is not None:
                        score = scorer(child, after)
                    else:
                        if heuristic is not None:
                            estimate = checked_estimate(heuristic(child), child)
                        score = after + estimate
                    pushed += 1
                    heappush(frontier, (score, estimate, pushed, child, identity, after, move, way))
            if own is not state and key(state) != own:
                raise OptionError(CHANGED)
        self.pushed = pushed
        return False

    def stored(self) -> int:
        return len(self.depths)
