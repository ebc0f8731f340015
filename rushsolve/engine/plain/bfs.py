"""Breadth-first search over plain states."""

from collections.abc import Sized

from rushsolve.engine.budget import Budget
from rushsolve.engine.numbered import CHANGED
from rushsolve.engine.plain.rules import Rules
from rushsolve.engine.plain.search import TreeSearch
from rushsolve.errors import OptionError

ALWAYS_CHECKED = 4096  # Nodes, for an `apply` that changes its state. Later ones are sampled.


class BreadthFirst(TreeSearch):
    """Finds the fewest moves, whatever they cost. A goal is noticed as soon as it is made.

    Nodes are expanded in the order of their making, so the frontier is those from `expanded` on.
    """

    def __init__(self, rules: Rules, budget: Budget) -> None:
        super().__init__(rules, budget)
        self.seen = {rules.key(rules.initial)}
        self.layer_end = 0
        if rules.is_goal(rules.initial):
            self.finish([])

    def run(self, effort: int) -> bool:
        if self.finished:
            return True
        _, moves, apply, key, is_goal = self.rules[:5]
        states, parents, last_moves = self.states, self.parents, self.last_moves
        seen, watched = self.seen, self.budget.watched
        for node in range(self.expanded, self.expanded + effort):
            if node == self.layer_end:
                if node == len(states):
                    return self.finish(None)
                self.layer_end = len(states)
                self.bound += 1
            state, states[node] = states[node], None
            if watched:
                self.budget.note_expansion(state, self.bound - 1, self.bound - 1)
            self.expanded += 1
            parent = node  # As one Python object for all its children.
            checked = node < ALWAYS_CHECKED or node % 16 == 0
            own = key(state) if checked else None
            for move in moves(state):
                child = apply(state, move)
                identity = key(child)
                seen.add(identity)
                if len(seen) > len(states):  # It is new. Asking first would hash it twice.
                    if child is state:
                        raise OptionError(CHANGED)
                    if is_goal(child):
                        return self.finish([*self.moves_to(node), move])
                    states.append(child)
                    parents.append(parent)
                    last_moves.append(move)
            if checked and key(state) != own:
                raise OptionError(CHANGED)
        return False

    def table(self) -> Sized:
        return self.seen

    def stored(self) -> int:
        return len(self.seen)
