"""Breadth-first search from the start and from the goal, until the two meet.

A user's rules only tell where a state's moves lead. They also tell what leads to a state only if
every move can be undone, which `goal` promises. So that promise is checked on every move between
two expanded states, and on every move of the solution.
"""

from collections.abc import Hashable, Sized
from typing import Any

from rushsolve.engine.budget import Budget
from rushsolve.engine.plain.search import PlainSearch
from rushsolve.errors import OptionError, quoted, shown
from rushsolve.rules import STATE_WAS_CHANGED, Rules


class BrokenPromiseError(OptionError):
    """A move can't be undone, or `goal` is not the only goal state."""


class SearchSide:
    """The states that one of the two searches has reached. A node is an index into the lists."""

    def __init__(self, key: Hashable, state: Any) -> None:
        self.nodes = {key: 0}
        self.states = [state]
        self.parents = [0]
        self.last_moves: list[Any] = [None]
        self.traced: list[Any] = []  # The expansion of each node, if there is a trace.
        self.entered_from: list[list[int]] = [[]]  # For each node, until it is expanded.
        self.next_node = 0  # The nodes before it have been expanded.
        self.layer_end = 1
        self.depth = 0  # Of the next node.

    def waiting(self) -> int:
        return len(self.states) - self.next_node

    def states_to(self, node: int) -> list[Any]:
        states = [self.states[node]]
        while node:
            node = self.parents[node]
            states.append(self.states[node])
        return states[::-1]


class PlainBidirectional(PlainSearch):
    """One side grows by a whole layer before the other may, so they first meet on a shortest path.

    Only the forward side can prove that there is no solution, as it relies on no promise.
    """

    def __init__(self, rules: Rules[Any], budget: Budget) -> None:
        super().__init__(rules, budget)
        self.forward = self.growing = SearchSide(rules.key(rules.start), rules.start)
        self.backward = SearchSide(rules.key(rules.goal), rules.goal)
        if rules.is_goal(rules.start):
            self.finish([])

    def expand(self, effort: int) -> bool:
        forward, backward = self.forward, self.backward
        for _ in range(effort):
            if self.finished or not forward.waiting():
                return self.finish(self.path)
            side = self.growing
            self.lowest_score = forward.depth + backward.depth + 1
            self._expand_next(side, backward if side is forward else forward)
            if side.next_node == side.layer_end:
                side.layer_end = len(side.states)
                side.depth += 1
                self.growing = backward if 0 < backward.waiting() < forward.waiting() else forward
        return self.finished

    def _expand_next(self, side: SearchSide, other: SearchSide) -> None:
        rules, node = self.rules, side.next_node
        state, nodes, entered_from = side.states[node], side.nodes, side.entered_from
        if self.budget.watched:
            parent = side.traced[side.parents[node]] if node else None
            depth, move = side.depth, side.last_moves[node]
            side.traced.append(self.budget.note_expansion(state, depth, depth, parent, move))
        self.expanded += 1
        side.next_node += 1
        leads_back_to = set()
        for move in rules.moves(state):
            child = rules.apply(state, move)
            self.generated += 1
            key = rules.key(child)
            known = nodes.setdefault(key, len(side.states))
            if known == len(side.states):
                if child is state:
                    raise OptionError(STATE_WAS_CHANGED)
                side.states.append(child)
                side.parents.append(node)
                side.last_moves.append(move)
                entered_from.append([])
                if key in other.nodes:
                    return self._meet(key)
                if side is self.forward and rules.is_goal(child):
                    raise BrokenPromiseError(
                        f"`goal` must be the only goal state, but {shown(child)} is one too"
                    )
            if known > node:
                entered_from[known].append(node)
            elif known < node:
                leads_back_to.add(known)
        if nodes.get(rules.key(state)) != node:
            raise OptionError(STATE_WAS_CHANGED)
        for earlier in leads_back_to.symmetric_difference(entered_from[node]):
            self._move_between(side.states[earlier], state)  # This call raises the error.
        entered_from[node].clear()

    def _meet(self, key: Hashable) -> None:
        """The moves are played from the start: states with one key may differ, as mirrors do."""
        first_half = self.forward.states_to(self.forward.nodes[key])
        second_half = self.backward.states_to(self.backward.nodes[key])[-2::-1]
        state, path = self.rules.start, []
        for following in first_half[1:] + second_half:
            path.append(self._move_between(state, following))
            state = self.rules.apply(state, path[-1])
        self.finish(path)

    def _move_between(self, one: Any, other: Any) -> Any:
        """The move from one state to the other. There must be a move back, too."""
        there, back = self._moves_to(one, other), self._moves_to(other, one)
        if there and back:
            return there[0]
        if not (there or back):
            raise OptionError(
                "the solution can't be replayed; states that have the same `key` must have "
                "matching moves"
            )
        move, source, target = (there[0], one, other) if there else (back[0], other, one)
        raise BrokenPromiseError(
            "giving a `goal` requires that every move can be undone, but nothing undoes the move "
            f"{quoted(str(move))} from {shown(source)} to {shown(target)}"
        )

    def _moves_to(self, state: Any, target: Any) -> list[Any]:
        rules, key = self.rules, self.rules.key(target)
        return [move for move in rules.moves(state) if rules.key(rules.apply(state, move)) == key]

    def table(self) -> Sized:
        return self.growing.nodes

    def stored(self) -> int:
        return len(self.forward.states) + len(self.backward.states)
