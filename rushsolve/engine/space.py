"""The interface through which the algorithms see a puzzle."""

from typing import Any

from rushsolve.engine.store import Store

INFINITE = 1 << 29  # More moves than any solution has: no ceiling, or the estimate of a dead end.


class Space:
    """The states of one puzzle, packed into `width` words each. Every move costs one."""

    def __init__(self, start: int, width: int, branching: int) -> None:
        self.start = start
        self.width = width
        self.branching = branching  # The most children that a state can have.
        self.goals: list[int] = []  # All goal states, if they can be listed.
        self.batch = 64  # How many nodes may be expanded before their children are checked.
        self.few_cycles = False  # If so, a depth-first search need not remember states.
        self.work = 0  # A space whose expansions vary much in cost counts its inner steps here.
        self.counts_skipped = False
        self.skipped = 0  # The moves that a reduced space has left out, if it `counts_skipped`.

    def expand(self, store: Store, node: int, at: int) -> int:
        """Stages a node's children from index `at` on. Returns the index after the last one."""
        raise NotImplementedError

    def expand_all(self, store: Store, first: int, stop: int, at: int) -> int:
        """Like `expand`, for a range of nodes. It also reserves the room for their children."""
        for node in range(first, stop):
            if at + self.branching > store.room:
                store.reserve(at + self.branching)
            at = self.expand(store, node, at)
        return at

    def expand_within(self, store: Store, node: int, at: int, moves: int) -> int:
        """Like `expand`, but may omit children that can't lead to a goal within `moves`."""
        return self.expand(store, node, at)

    def leave_goal(self, store: Store, node: int, at: int) -> int:
        """Like `expand`, for a goal state. It may omit children that are goals too."""
        return self.expand(store, node, at)

    def is_goal(self, store: Store, node: int) -> bool:
        raise NotImplementedError

    def first_goal(self, store: Store, first: int, stop: int) -> int:
        """The first goal in a range of nodes, or 0."""
        for node in range(first, stop):
            if self.is_goal(store, node):
                return node
        return 0

    def estimate(self, store: Store, node: int, enough: int) -> int:
        """A lower bound on the moves to a goal. It may stop early once it reaches `enough`."""
        return 0

    def guess(self, store: Store, node: int) -> int:
        """How far a goal seems, from 0 up in any unit. It may be too high."""
        return self.estimate(store, node, INFINITE)

    def term(self, index: int, store: Store, node: int) -> int:
        """The value of a scorer term, by its index in `Problem.terms`."""
        raise NotImplementedError

    def unpack(self, state: int) -> Any:
        """Converts a packed state to the form that the puzzle's rules use."""
        raise NotImplementedError

    def moves_along(self, path: list[int]) -> list[Any]:
        """The moves that lead through the packed states of a path from the start."""
        raise NotImplementedError

    def move_between(self, state: int, child: int) -> Any:
        """The move from `unpack(state)` to a child, in a space that is not reduced. A space whose
        `moves_along` can only begin at the start must override this."""
        return self.moves_along([state, child])[0]

    def follow(self, state: Any, before: int, after: int) -> tuple[Any, Any]:
        """The move from one packed state to the next, and the puzzle's own state after it.

        `state` is its own state before. A space that merges states needs it, to keep the labels.
        """
        return self.move_between(before, after), self.unpack(after)

    def start_estimate(self, store: Store) -> int:
        store.stage(self.start, store.count)
        return self.estimate(store, store.count, INFINITE)
