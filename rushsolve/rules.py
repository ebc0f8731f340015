"""The rules of a puzzle: the only thing that a new puzzle has to write."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import fields, is_dataclass
from itertools import islice
from typing import Any, Generic, Self, TypeVar

from rushsolve.errors import OptionError, shown

State = TypeVar("State")
Value = TypeVar("Value")

FUNCTIONS = ("moves", "apply", "key", "is_goal", "heuristic", "cost")
MEMBERS = ("start", *FUNCTIONS[:5], "admissible", "cost", "goal", "equally_long")
STATE_WAS_CHANGED = (
    "`apply` changed the state that it was given; it must copy the state and return the copy "
    "(for a list of lists, it must copy every row too)"
)


class Rules(Generic[State]):
    """A subclass sets `start`, and defines `moves`, `apply` and `is_goal`. The rest is optional.

    States and moves can be any values. A constructor raises PuzzleError for an impossible start.
    """

    start: State
    heuristic: Callable[[State], float] | None = None
    """An estimate of the cost from a state to a goal."""
    admissible = False
    """A promise that the heuristic never overestimates."""
    cost: Callable[[State, Any], float] | None = None
    """The cost of a move from a state. Without it, every move costs 1."""
    goal: State | None = None
    """The only goal state, and a promise that every move can be undone."""
    equally_long = False
    """A promise that all solutions have the same length, so that any of them is a shortest."""

    def moves(self, state: State) -> Iterable[Any]:
        raise NotImplementedError

    def apply(self, state: State, move: Any) -> State:
        """The state after a move. The given state must stay as it is."""
        raise NotImplementedError

    def is_goal(self, state: State) -> bool:
        raise NotImplementedError

    def key(self, state: State) -> Hashable:
        """A search visits only one of the states that share a key."""
        return _frozen(state)

    def at(self, state: State) -> Self:
        """The same rules with another start."""
        return replace(self, start=state)


AnyRules = TypeVar("AnyRules", bound=Rules[Any])


def replace(original: Value, **members: Any) -> Value:
    """A shallow copy with some members replaced."""
    changed = object.__new__(type(original))
    vars(changed).update(vars(original), **members)
    return changed


def make_rules(*values: Any) -> Rules[Any]:
    """Rules from a user's values, in the order of `MEMBERS`, and checked as far as they can be."""
    rules = replace(Rules[Any](), **dict(zip(MEMBERS, values, strict=False)))
    if has_no_key := rules.key is None:
        rules = replace(rules, key=_frozen)
    for name in FUNCTIONS:
        given = getattr(rules, name)
        if not callable(given) and (given is not None or name not in ("heuristic", "cost")):
            raise OptionError(f"`{name}` must be a function, not {shown(given)}")
    for name in ("admissible", "equally_long"):
        if (given := getattr(rules, name)) not in (True, False, None):
            raise OptionError(f"`{name}` must be True or False, not {shown(given)}")
    identity = rules.key(rules.start)
    try:
        hash(identity)
    except TypeError:
        raise OptionError(
            f"`key` returned {shown(identity)}, which can't be hashed; "
            "return a tuple, a string or a number"
        ) from None
    if rules.goal is not None:
        _check_goal(rules)
    if has_no_key:
        _check_that_states_compare(rules)
    return rules


def check_that_apply_copies(rules: Rules[Any]) -> None:
    """Checks after each single move. A search checks only after all of a state's moves, by which
    time one move may have undone the change that another made."""
    before = rules.key(rules.start)
    for move in list(islice(rules.moves(rules.start), 8)):
        rules.apply(rules.start, move)
        if rules.key(rules.start) != before:
            raise OptionError(STATE_WAS_CHANGED)


def _check_goal(rules: Rules[Any]) -> None:
    error = OptionError(
        f"`goal` is {shown(rules.goal)}, but `is_goal` rejects it; set it to the goal state, or "
        "rename it if it means something else"
    )
    try:
        accepted = rules.is_goal(rules.goal)
    except Exception as cause:
        raise error from cause
    if not accepted:
        raise error


def _check_that_states_compare(rules: Rules[Any]) -> None:
    """Objects with no `__eq__` are all different, so a search would never recognize a state."""
    if not any("__eq__" in vars(each) for each in type(rules.start).__mro__[:-1]):
        for move in islice(rules.moves(rules.start), 1):
            if rules.apply(rules.start, move) != rules.apply(rules.start, move):
                raise OptionError(
                    f"no two states of the class {type(rules.start).__name__} are equal; "
                    "define `key(state)`, or make the class a dataclass"
                )


def _frozen(state: Any) -> Hashable:
    """The default key. Lists, sets, dicts and dataclasses are compared by their contents."""
    try:
        hash(state)
    except TypeError:
        if isinstance(state, (list, tuple, bytearray)):
            return tuple(map(_frozen, state))
        if isinstance(state, (set, dict)):
            return frozenset(map(_frozen, state.items() if isinstance(state, dict) else state))
        if is_dataclass(state):
            return _frozen([getattr(state, each.name) for each in fields(state) if each.compare])
        raise OptionError(f"{shown(state)} can't be hashed; define `key(state)`") from None
    return state  # type: ignore[no-any-return]
