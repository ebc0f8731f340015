"""Breadth-first search over plain states."""

from collections import deque

from rushsolve.engine.budget import Budget
from rushsolve.engine.numbered import CHANGED
from rushsolve.engine.plain.rules import Rules
from rushsolve.engine.plain.search import PlainSearch, Way
from rushsolve.errors import OptionError


class BreadthFirst(PlainSearch):
    """Finds the fewest moves, whatever they cost. A goal is noticed as soon as it is made."""

    def __init__(self, rules: Rules, budget: Budget) -> None:
        super().__init__(rules, budget)
        identity = rules.key(rules.initial)
        self.seen = {identity}
        self.frontier: deque[Way] = deque([(rules.initial, identity, 0, None, None)])
        if rules.is_goal(rules.initial):
            self.finish(self.frontier[0])

    def run(self, effort: int) -> bool:
        if self.finished:
            return True
        _, moves, apply, key, is_goal = self.rules[:5]
        seen, frontier, watched = self.seen, self.frontier, self.budget.watched
        push, pop, add = frontier.append, frontier.popleft, seen.add
        for _ in range(effort):
            if not frontier:
                return self.finish(None)
            way = pop()
            state, own, depth, _, _ = way
            self.bound = after = depth + 1
            if watched:
                self.budget.note_expansion(state, depth, depth)
            self.expanded += 1
            for move in moves(state):
                child = apply(state, move)
                identity = key(child)
                if identity not in seen:
                    if child is state:
                        raise OptionError(CHANGED)
                    add(identity)
                    if is_goal(child):
                        return self.finish((move, way))
                    push((child, identity, after, move, way))
            if own is not state and key(state) != own:
                raise OptionError(CHANGED)
        return False

    def stored(self) -> int:
        return len(self.seen)
