"""A random walk: the baseline that makes any legal move, each as likely as the next."""

from random import Random
from typing import Any

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget
from rushsolve.engine.space import Space
from rushsolve.engine.store import Store

WORD = (1 << 64) - 1
MULTIPLIER, INCREMENT = 6364136223846793005, 1442695040888963407  # Those of Knuth's MMIX.


class RandomWalk(Algorithm):
    """Proves nothing. Where no move is left it goes back to the start, and it gives up after
    `max_moves`. The walk so far is staged in the store, as the nodes from 1 to `last`."""

    def __init__(self, space: Space, budget: Budget, max_moves: int) -> None:
        Algorithm.__init__(self, space)
        self.exhaustive = False
        self.max_moves = max_moves
        self.store = Store(space.width, budget)

    def begin(self, seed: int) -> None:
        """Starts a new walk."""
        # So that similar seeds give different walks.
        self.random = Random(str(seed)).getrandbits(64)
        self.store.stage(self.space.start, 1)
        self.last = 1
        self.expanded = self.generated = 0
        self.finished = self.has_arrived = self.space.is_goal(self.store, 1)

    def step(self) -> None:
        store, node = self.store, self.last
        if node + self.space.branching >= store.room:
            store.reserve(node + self.space.branching + 1)
        children = self.space.expand(store, node, node + 1) - node - 1
        self.expanded += 1
        if children:
            self.random = self.random * MULTIPLIER + INCREMENT & WORD
            chosen = (self.random >> 32) * children >> 32  # The high bits are the most random.
            store.copy(store, node + 1 + chosen, node + 1, node)
            self.generated += 1
            self.has_arrived = self.space.is_goal(store, node + 1)
        self.last = node + 1 if children else 1
        self.finished = self.has_arrived or self.expanded == self.max_moves or self.last == node

    def length(self) -> float:
        return self.last - 1

    def solution(self) -> list[Any]:
        """Every move by itself, although the next may go on with the same piece or undo it."""
        path, moves = self.store.path(self.last), []
        state = self.space.unpack(path[0])
        for index in range(1, len(path)):
            move, state = self.space.follow(state, path[index - 1], path[index])
            moves.append(move)
        return moves

    def stored(self) -> int:
        return self.last
