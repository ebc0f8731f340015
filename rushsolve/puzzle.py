"""A puzzle is its rules, together with the notation, look, forms and fast path of its family."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self

from rushsolve.engine.problem import Problem
from rushsolve.errors import IllegalMoveError, quoted
from rushsolve.forms import Forms
from rushsolve.look import Look
from rushsolve.notation import Notation
from rushsolve.reading.writing import as_grid
from rushsolve.rules import Rules, State, check_that_apply_copies, replace


class Family(NamedTuple):
    """A kind of puzzle. Each part has a default, and a user's model keeps all the defaults."""

    kind: str = "model"
    notation: type[Notation[Any]] = Notation
    look: type[Look[Any]] = Look
    forms: type[Forms[Any]] = Forms
    fast: Callable[[Any, str], Problem] | None = None
    """From the rules and a metric to a quicker form of the puzzle: packed states and bounds."""


class Puzzle(Generic[State]):
    """A start position and the rules that lead on from it. Moves are strings.

    `rules`, `notation`, `look`, `forms`, `at` and `problem` are for rushsolve's own use.
    """

    source: str | None = None
    line: int | None = None
    notes: tuple[str, ...] = ()

    def __init__(self, rules: Rules[State], family: Family = Family()) -> None:  # noqa: B008
        self.kind, self.rules, self._family = family.kind, rules, family
        self.notation = family.notation(rules)
        self.look = family.look(family.kind, rules, self.notation)
        self.forms = family.forms(family.kind, rules, self.look)

    def legal_moves(self) -> list[str]:
        """The moves that can be made now, as a solution writes them."""
        return list(self.notation.legal(self.rules.start))

    def after(self, *moves: str) -> Self:
        """A new puzzle that starts where these moves lead. An illegal one is a RushsolveError."""
        return self.at(self._follow(moves)[0][-1])

    def say(self, *moves: str) -> list[str]:
        """Moves, made one after another, as a person would say them."""
        return list(map(self.notation.say, *self._follow(moves)))

    @property
    def solved(self) -> bool:
        return bool(self.rules.is_goal(self.rules.start))

    @property
    def position(self) -> Any:
        """A `Position` or, for a model, its own state."""
        return self.look.position(self.rules.start)

    def at(self, state: State) -> Self:
        """The same puzzle, started from another state. Its pieces keep their colours."""
        rules = self.rules.at(state)
        notation = replace(self.notation, rules=rules)
        look = replace(self.look, rules=rules, notation=notation)
        forms = replace(self.forms, rules=rules, look=look)
        return replace(self, rules=rules, notation=notation, look=look, forms=forms)

    def problem(self, metric: str) -> Problem:
        """The puzzle as the search takes it."""
        if self._family.fast:
            return self._family.fast(self.rules, metric)
        # Imported late, for a faster start-up.
        from rushsolve.engine.plain.problem import PlainProblem

        if not self.solved:  # A search never asks for the moves of a goal.
            check_that_apply_copies(self.rules)
        return PlainProblem(self.rules, self.notation.write)

    def _follow(self, written: Sequence[str]) -> tuple[list[State], list[str]]:
        """The states from the start on, and the moves between them in our own notation."""
        states, moves = [self.rules.start], []
        for number, text in enumerate(written, 1):
            if isinstance(text, list):
                raise TypeError("pass each move as a separate argument, as in after(*solution)")
            try:
                move = self.notation.spell(states[-1], str(text), last=number == len(written))
                if move is not None:
                    states.append(self.notation.play(states[-1], move))
                    moves.append(move)
            except IllegalMoveError as error:
                raise type(error)(f"move {number}, {quoted(str(text))}: {error}") from None
        return states, moves

    def __str__(self) -> str:
        return self.forms.grid()

    def _repr_svg_(self) -> str:
        """A notebook draws this."""
        from rushsolve.drawing.svg import picture

        return picture(self.look.scenes()[0])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.forms.identity() == other.forms.identity()

    def __hash__(self) -> int:
        return hash(self.forms.identity())

    def __repr__(self) -> str:
        return f"<{self.look.describe()}>"

    if not TYPE_CHECKING:
        # Up to version 1.1 a puzzle was its own rules, and programs may still treat it that way.
        def __getattr__(self, name):
            if name in ("start", "moves", "apply", "key", "is_goal") and "rules" in vars(self):
                return getattr(self.rules, name)
            if name in ("rules", "notation", "look", "forms", "_family") and "start" in vars(self):
                _use_self_as_rules(self)
            return object.__getattribute__(self, name)


def _use_self_as_rules(puzzle: Any) -> None:
    """For a subclass of Puzzle that defines `start`, `moves`, `apply`, `is_goal` and `rows`."""
    rules = Rules[Any]()
    names = "start", "moves", "apply", "key", "is_goal", "equally_long"
    vars(rules).update({name: getattr(puzzle, name) for name in names if hasattr(puzzle, name)})
    Puzzle.__init__(puzzle, rules, Family(getattr(puzzle, "kind", "model")))
    if hasattr(puzzle, "rows"):
        puzzle.look.show = lambda state: as_grid(puzzle.rows(state))
