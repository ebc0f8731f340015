"""IDA* over plain states: depth-first searches, each cut off at a higher score than the last."""

from collections.abc import Hashable
from math import inf

from rushsolve.engine.budget import Budget
from rushsolve.engine.numbered import CHANGED
from rushsolve.engine.plain.rules import Rules
from rushsolve.engine.plain.search import PlainSearch, Way
from rushsolve.errors import OptionError


class IterativeDeepening(PlainSearch):
    """A round remembers its states, since many paths may lead to one, and in circles."""

    def __init__(self, rules: Rules, budget: Budget) -> None:
        super().__init__(rules, budget)
        self.stack: list[Way] = []
        self.depths: dict[Hashable, float] = {}
        self.beyond = {rules.key(rules.initial): rules.estimate(rules.initial)}  # Their scores.
        self.most_stored = 1

    def run(self, effort: int) -> bool:
        for _ in range(effort):
            if not self.stack and not self._begin_round():
                return self.finish(None)
            way = self.stack.pop()
            state, own, depth, score, _, _ = way
            if self.depths[own] < depth:
                continue
            if self.rules.is_goal(state):
                return self.finish(way)
            self.budget.note_expansion(state, depth, score)
            self.expanded += 1
            self.stack += reversed(self._children(way))
        return False

    def _begin_round(self) -> bool:
        rules, bound = self.rules, min(self.beyond.values(), default=None)
        if bound is None or (bound == inf and rules.admissible):
            return False
        self.bound, self.most_stored = bound, self.stored()
        identity = rules.key(rules.initial)
        self.depths, self.beyond = {identity: 0}, {}
        self.stack.append((rules.initial, identity, 0, rules.estimate(rules.initial), None, None))
        return True

    def _children(self, way: Way) -> list[Way]:
        """Those within the bound that this round has not reached as cheaply before."""
        rules, (state, own, depth) = self.rules, way[:3]
        children: list[Way] = []
        for move in rules.moves(state):
            after = depth + rules.cost_of(state, move)
            child = rules.apply(state, move)
            identity = rules.key(child)
            if after < self.depths.get(identity, inf):
                if child is state:
                    raise OptionError(CHANGED)
                self.depths[identity] = after
                score = after + rules.estimate(child)
                if score > self.bound:
                    self.beyond[identity] = score
                else:
                    self.beyond.pop(identity, None)
                    children.append((child, identity, after, score, move, way))
        if rules.key(state) != own:
            raise OptionError(CHANGED)
        return children

    def stored(self) -> int:
        return max(self.most_stored, len(self.depths))
