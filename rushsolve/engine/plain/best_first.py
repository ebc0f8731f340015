"""Best-first search as the textbook has it: test for the goal on pop, and reopen."""

from collections.abc import Callable, Hashable, Sized
from math import inf
from typing import Any

from rushsolve.engine.budget import Budget
from rushsolve.engine.numbered import CHANGED
from rushsolve.engine.plain.heap import Heap
from rushsolve.engine.plain.rules import Rules, checked_cost, checked_estimate
from rushsolve.engine.plain.search import TreeSearch
from rushsolve.errors import OptionError

Scorer = Callable[[Any, Any], tuple[Any, ...]]


class BestFirst(TreeSearch):
    """The lowest score comes first, and of equal ones the oldest.

    With no scorer this is A*: the score is the depth plus the estimate, and the estimate breaks
    ties. A run may be resumed after a goal, to go on to the next.
    """

    def __init__(self, rules: Rules, budget: Budget, scorer: Scorer | None = None) -> None:
        super().__init__(rules, budget)
        self.scorer = scorer
        self.keys = [rules.key(rules.initial)]
        self.depths: dict[Hashable, float] = {self.keys[0]: 0}  # Of the cheapest way to each.
        self.node_depths: list[float] = [0]
        self.ceiling = inf  # A* stops at a score above this.
        score = scorer(rules.initial, 0) if scorer else rules.estimate(rules.initial)
        self.frontier = Heap()
        self.frontier.push(score, 0)

    def run(self, effort: int) -> bool:
        _, moves, apply, key, is_goal, heuristic, admissible, cost = self.rules[:8]
        scorer, depths, frontier = self.scorer, self.depths, self.frontier
        states, keys, parents, last_moves = self.states, self.keys, self.parents, self.last_moves
        ceiling, watched = self.ceiling, self.budget.watched
        score: Any
        estimate: float = 0
        for _ in range(effort):
            if not frontier.size:
                return self.finish(None)
            parent = node = frontier.pop()
            score, depth = frontier.scores[node], self.node_depths[node]
            state, own, states[node] = states[node], keys[node], None
            if depths[own] < depth:
                continue  # A cheaper way to this state has taken its place.
            if scorer is None:
                if score > ceiling or (admissible and score == inf):
                    return self.finish(None)
                if score > self.bound:
                    self.bound = score
            if is_goal(state):
                return self.finish(self.moves_to(node))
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
                    frontier.push(score, estimate)
                    self.node_depths.append(after)
                    states.append(child)
                    keys.append(identity)
                    parents.append(parent)
                    last_moves.append(move)
            if own is not state and key(state) != own:
                raise OptionError(CHANGED)
        return False

    def table(self) -> Sized:
        return self.depths

    def stored(self) -> int:
        return len(self.depths)
