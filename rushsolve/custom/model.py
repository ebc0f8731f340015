"""A puzzle of the user's own, as a `Puzzle` like any other."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from rushsolve.drawing.lettering import Lettering, cut_into_cells
from rushsolve.drawing.scene import Scene
from rushsolve.engine.plain.problem import PlainProblem
from rushsolve.engine.plain.rules import Rules
from rushsolve.engine.problem import Problem
from rushsolve.errors import IllegalMoveError, OptionError, quoted, shown
from rushsolve.puzzle import Puzzle
from rushsolve.reading.writing import Rows

State = TypeVar("State")
Move = TypeVar("Move")


class Model(Puzzle[Any]):
    """Its searches work on the user's own moves. Everywhere else a move is `str(move)`."""

    kind = "model"
    settings = ()

    def __init__(self, rules: Rules, show: Callable[[Any], object] | None = None) -> None:
        rules.validate()
        if show is not None and not callable(show):
            raise OptionError(f"`show` must be a function, not {shown(show)}")
        self.rules = rules
        self.show = show or str
        self.start = rules.initial

    def moves(self, state: Any) -> list[str]:
        return list(self._by_name(state))

    def apply(self, state: Any, move: str) -> Any:
        return self.rules.apply(state, self._find(state, move))

    play = apply  # It checks as it goes.

    def key(self, state: Any) -> Hashable:
        return self.rules.key(state)

    def is_goal(self, state: Any) -> bool:
        return bool(self.rules.is_goal(state))

    def length(self, moves: Sequence[str], metric: str) -> Any:
        """The sum of the costs of some moves from the start, under any metric."""
        if self.rules.cost is None:
            return len(moves)
        state, played = self.start, []
        for name in moves:
            played.append(self._find(state, name))
            state = self.rules.apply(state, played[-1])
        return self.problem(metric).cost(played)

    def problem(self, metric: str) -> Problem:
        rules = self.rules._replace(initial=self.start)
        if not rules.is_goal(self.start):  # A search would not ask for its moves.
            rules.check_copying()
        return PlainProblem(rules, _name)

    def _by_name(self, state: Any) -> dict[str, Any]:
        moves: dict[str, Any] = {}
        for move in self.rules.moves(state):
            other = moves.setdefault(_name(move), move)
            if other is not move and self._effect(state, other) != self._effect(state, move):
                raise OptionError(
                    f"two different moves are both written {quoted(_name(move))}; "
                    "`str(move)` must tell them apart"
                )
        return moves

    def _effect(self, state: Any, move: Any) -> tuple[Hashable, float]:
        return self.key(self.rules.apply(state, move)), self.rules.cost_of(state, move)

    def _find(self, state: Any, name: str) -> Any:
        moves = self._by_name(state)
        if name not in moves:
            choice = f"try one such as {quoted(next(iter(moves)))}" if moves else "no move is left"
            raise IllegalMoveError(f"{quoted(name)} is not a legal move here; {choice}")
        return moves[name]

    def text(self, state: Any) -> str:
        return str(self.show(state)).strip("\n")

    def rows(self, state: Any) -> Rows:
        return cut_into_cells(self.text(state))

    def position_of(self, state: Any) -> Any:
        """A scorer function is given the model's own state."""
        return state

    def describe(self) -> str:
        return "model"

    def scene(self, state: Any) -> Scene:
        text = self.text(state)
        return Lettering([text]).scene(text)

    def scenes(self, moves: Sequence[str] = ()) -> list[Scene]:
        """All on one board, which is as large as the largest text."""
        state, texts = self.start, [self.text(self.start)]
        for move in moves:
            state = self.apply(state, move)
            texts.append(self.text(state))
        lettering = Lettering(texts)
        scenes = [lettering.scene(texts[0])]
        for move, text in zip(moves, texts[1:], strict=True):
            scenes.append(lettering.then(scenes[-1], move, text))
        scenes[-1] = scenes[-1]._replace(solved=self.is_goal(state))
        return scenes

    def write_line(self, state: Any) -> str:
        """For people to read: only the model's file holds its rules."""
        return "/".join(line.rstrip() for line in self.text(state).splitlines())

    def write_grid(self) -> str:
        return self.text(self.start)

    def identity(self) -> Hashable:
        rules = self.rules
        return self.kind, self.key(self.start), rules.moves, rules.apply, rules.is_goal, rules.cost


def define(
    initial: State,
    moves: Callable[[State], Iterable[Move]],
    apply: Callable[[State, Move], State],
    key: Callable[[State], Hashable],
    is_goal: Callable[[State], bool],
    *,
    heuristic: Callable[[State], float] | None = None,
    admissible: bool = False,
    cost: Callable[[State, Move], float] | None = None,
    goal: State | None = None,
    equally_long: bool = False,
    show: Callable[[State], object] | None = None,
) -> Puzzle[State]:
    """A puzzle for `solve`, `verify`, `audit` and the rest, from the parameters of `search`.

    A move is written as `str(move)`, and a state as `show(state)` or else `str(state)`.
    """
    return Model(
        Rules(initial, moves, apply, key, is_goal, heuristic, admissible, cost, goal, equally_long),
        show,
    )


def _name(move: Any) -> str:
    name = str(move)
    if " at 0x" in name:  # An address, which no other run would know.
        raise OptionError(
            f"a move is written as `str(move)`; give the class {type(move).__name__} a `__str__`"
        )
    return name
