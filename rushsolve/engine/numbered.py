"""Lets a puzzle in plain Python join the search: its states are numbered as they turn up."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from rushsolve.engine.space import Space
from rushsolve.engine.store import Store
from rushsolve.errors import OptionError

CHANGED = (
    "`apply` changed the state that it was given; it must copy it, and return the copy "
    "(of a list of lists, every row too)"
)


class NumberedSpace(Space):
    def __init__(
        self,
        initial: Any,
        moves: Callable[[Any], Iterable[Any]],
        apply: Callable[[Any, Any], Any],
        key: Callable[[Any], Hashable],
        is_goal: Callable[[Any], bool],
        plain: Callable[[Any], Any],
    ) -> None:
        Space.__init__(self, 0, 1, 0)  # No branching is promised: `expand` reserves as it goes.
        self.batch = 1
        self.moves, self.apply, self.key, self.goal_test = moves, apply, key, is_goal
        self.plain = plain
        self.states = [initial]
        self.numbers = {key(initial): 0}

    def add_goal(self, goal: Any) -> None:
        number = self.numbers.setdefault(self.key(goal), len(self.states))
        if number == len(self.states):
            self.states.append(goal)
        self.goals.append(number)

    def expand(self, store: Store, node: int, at: int) -> int:
        own = store.keys[node]
        state = self.states[own]
        for move in self.moves(state):
            child = self.apply(state, move)
            number = self.numbers.setdefault(self.key(child), len(self.states))
            if child is state and number != own:
                raise OptionError(CHANGED)
            if number == len(self.states):
                self.states.append(child)
            store.reserve(at + 1)
            store.keys[at], store.parents[at] = number, node
            at += 1
        if self.numbers.get(self.key(state)) != own:
            raise OptionError(CHANGED)
        return at

    def is_goal(self, store: Store, node: int) -> bool:
        return bool(self.goal_test(self.states[store.keys[node]]))

    def unpack(self, state: int) -> Any:
        return self.plain(self.states[state])

    def moves_along(self, path: list[int]) -> list[Any]:
        # Played afresh from the start: states with one key may differ, as mirror images do.
        state, played = self.states[0], []
        for number in path[1:]:
            for move in self.moves(state):
                child = self.apply(state, move)
                if self.numbers.get(self.key(child)) == number:
                    break
            else:
                raise OptionError(
                    "no move replays the path: states with one key need the same moves, "
                    "and with a `goal` it must be possible to undo every move"
                )
            played.append(move)
            state = child
        return played
