"""Breadth-first search over plain states."""

from typing import Any

from rushsolve.engine.budget import Budget
from rushsolve.engine.plain.search import TreeSearch
from rushsolve.errors import OptionError
from rushsolve.rules import STATE_WAS_CHANGED, Rules

ALWAYS_CHECKED = 4096  # After this many nodes, only a sample is checked for a mutating `apply`.


class PlainBFS(TreeSearch):
    """Finds the fewest moves, whatever they cost. A goal is noticed as soon as it is generated.

    Nodes are expanded in the order they were made, so the frontier starts at `expanded`.
    """

    def __init__(self, rules: Rules[Any], budget: Budget) -> None:
        super().__init__(rules, budget)
        self.seen = {rules.key(rules.start)}
        self.layer_end = 0
        if rules.is_goal(rules.start):
            self.finish([])

    def expand(self, effort: int) -> bool:
        if self.finished:
            return True
        rules = self.rules
        moves, apply, key, is_goal = rules.moves, rules.apply, rules.key, rules.is_goal
        states, parents, last_moves = self.states, self.parents, self.last_moves
        seen, watched = self.seen, self.budget.watched
        for node in range(self.expanded, self.expanded + effort):
            if node == self.layer_end:
                if node == len(states):
                    return self.finish(None)
                self.layer_end = len(states)
                self.lowest_score += 1
            state, states[node] = states[node], None
            if watched:
                self.note_expansion(node, state, self.lowest_score - 1, self.lowest_score - 1)
            self.expanded += 1
            parent = node  # Boxed once, so that all its children share one Python int.
            checked = node < ALWAYS_CHECKED or node % 16 == 0
            own_key = key(state) if checked else None
            for move in moves(state):
                child = apply(state, move)
                self.generated += 1
                child_key = key(child)
                seen.add(child_key)
                # The state is new. Testing for it first would hash it twice.
                if len(seen) > len(states):
                    if child is state:
                        raise OptionError(STATE_WAS_CHANGED)
                    if is_goal(child):
                        return self.finish([*self.moves_to(node), move])
                    states.append(child)
                    parents.append(parent)
                    last_moves.append(move)
            if checked and key(state) != own_key:
                raise OptionError(STATE_WAS_CHANGED)
        return False
