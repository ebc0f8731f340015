"""IDA*: repeated depth-first searches, each limited by the bound that the last one proved.

From Korf, "Depth-First Iterative-Deepening: An Optimal Admissible Tree Search", 1985.
"""

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget
from rushsolve.engine.space import INFINITE, Space
from rushsolve.engine.store import Store


class IterativeDeepening(Algorithm):
    """The stack holds the current path, and above each node on it the children not yet expanded.

    Where many paths lead to one state, a depth-first search would expand it again and again. So
    unless the space has `few_cycles`, a transposition table holds each state's least depth.
    Unless `in_order`, such a space has its children tried from the last, which saves a copy.
    """

    def __init__(
        self, space: Space, budget: Budget, admissible: bool = True, in_order: bool = False
    ) -> None:
        Algorithm.__init__(self, space)
        self.admissible = admissible
        self.in_order = in_order or not space.few_cycles
        self.budget = budget
        self.far = INFINITE
        self.stack = Store(space.width, budget, True)
        self.max_stored = 1
        self.next_limit = space.start_estimate(self.stack)
        self.cut_off = 1
        self._begin_round()
        if self.space.is_goal(self.stack, 1):
            self.path = [space.start]
            self.finished = True

    def _begin_round(self) -> None:
        if not self.cut_off or self.next_limit >= self.far:
            self.finished = True
            return
        self.limit, self.next_limit = self.next_limit, self.far
        self.bound = self.limit if self.admissible else 0
        self.cut_off = 0  # The number of states that this round found beyond its limit.
        self.top = 1
        self.seen = Store(self.space.width, self.budget, True)
        self.seen.keep(self.stack, 1)

    def step(self) -> None:
        stack, space = self.stack, self.space
        node = top = self.top
        depth = stack.depths[node] + 1
        if node + space.branching >= stack.room:
            stack.reserve(node + space.branching + 1)
        self.expanded += 1
        end = space.expand(stack, node, node + 1)
        self.generated += end - node - 1
        # Compute all estimates first, so that their cache misses overlap. `depths` holds them.
        for child in range(node + 1, end):
            stack.depths[child] = space.estimate(stack, child, self.far)
        for child in range(node + 1, end):
            estimate = stack.depths[child]
            if not space.few_cycles and not self._improves_depth(child, depth, estimate):
                continue
            if depth + estimate > self.limit:
                self.next_limit = min(self.next_limit, depth + estimate)
                self.cut_off += 1
            elif not estimate and space.is_goal(stack, child):
                self.path = stack.path(child)
                self.finished = True
                return
            else:
                top += 1
                stack.copy(stack, child, top, node)
                stack.depths[top] = depth

        if self.in_order:
            self._reverse(node + 1, top)
        if top == node:
            top -= 1
            while top and stack.parents[top + 1] == top:
                top -= 1
        self.top = top
        self.max_stored = max(self.max_stored, top + self.seen.count - 2)
        if not top:
            self._begin_round()

    def _reverse(self, low: int, high: int) -> None:
        """Puts the first child on top. A reduced space allows moves that commute only in the order
        in which it lists them, so starting with the last child would lead to a dead end."""
        stack, parent = self.stack, low - 1
        while low < high:
            stack.copy(stack, low, 0, 0)
            stack.copy(stack, high, low, parent)
            stack.copy(stack, 0, high, parent)
            low, high = low + 1, high - 1

    def _improves_depth(self, child: int, depth: int, estimate: int) -> bool:
        """Records a state. Returns whether this is the shortest path to it so far."""
        seen = self.seen
        known = seen.find(self.stack, child)
        if not known:
            seen.reserve(seen.count + 1)
            known = seen.keep(self.stack, child)
        else:
            before = seen.depths[known]
            if before <= depth:
                return False
            self.cut_off -= before + estimate > self.limit
        seen.depths[known] = depth
        return True

    def stored(self) -> int:
        return self.max_stored
