"""Notation: how a puzzle's moves are written, said and found in text.

Only the rules and the searches see a move as the puzzle's own value. Everywhere else it is text.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import accumulate, groupby
from typing import Any, ClassVar, Generic, NamedTuple, Self

from rushsolve.drawing.colours import Colour
from rushsolve.errors import IllegalMoveError, OptionError, quoted
from rushsolve.reading.mentions import Mention, mentions_of
from rushsolve.rules import AnyRules


class Step(NamedTuple):
    """One entry in a list of moves: a move, or several in a row that are said together."""

    first: int  # The number of its first move, from 1.
    moves: Sequence[str]
    words: str

    @property
    def last(self) -> int:
        return self.first + len(self.moves) - 1

    @property
    def numbers(self) -> str:
        return f"{self.first}-{self.last}" if self.last > self.first else str(self.first)


def with_notation(words: str, moves: Sequence[str]) -> str:
    """As in `truck C down 3 (C+3)`. The notation is left out where the words hold it already."""
    spaced = f" {words.replace(',', ' ')} "
    if all(move == words or f" {move} " in spaced for move in moves):
        return words
    return f"{words} ({' '.join(moves)})"


class Notation(Generic[AnyRules]):
    """The default: a move is written as `str(move)`, which may be any words at all."""

    has_syntax: ClassVar[bool] = False
    """Whether a move can be recognized by its form, without knowing the position."""
    seen_colours: Mapping[str, Colour] = {}
    """By label, the pieces' colours in the picture that the puzzle was read from."""

    def __init__(self, rules: AnyRules) -> None:
        self.rules = rules

    def write(self, move: Any) -> str:
        name = str(move)
        if " at 0x" in name:  # A memory address, which would mean nothing in another run.
            raise OptionError(
                f"a move is written as `str(move)`; give the class {type(move).__name__} a "
                "`__str__` method"
            )
        return name

    def legal(self, state: Any) -> Iterable[str]:
        return self._moves_by_name(state)

    def play(self, state: Any, move: str) -> Any:
        """The state after a move. An illegal move raises IllegalMoveError, with the reason."""
        return self.rules.apply(state, self._move_named(state, move))

    def play_all(self, state: Any, moves: Iterable[str]) -> Any:
        return reduce(self.play, moves, state)

    def length(self, moves: Sequence[str], metric: str) -> float:
        """What some moves from the start count for: their number, or the sum of their costs."""
        if self.rules.cost is None:
            return len(moves)
        state = self.rules.start
        total: float = 0
        for name in moves:
            move = self._move_named(state, name)
            total += self.rules.cost(state, move)
            state = self.rules.apply(state, move)
        return total

    def spell(self, state: Any, written: str, last: bool) -> str | None:
        """Rewrite a move from the way that someone wrote it to ours. None if it moves nothing."""
        return written

    def say(self, state: Any, move: str) -> str:
        """A legal move as a person would say it."""
        return move

    def say_all(self, moves: Sequence[str]) -> list[str]:
        """Legal moves from the start, as a person would say them."""
        return list(map(self.say, accumulate(moves, self.play, initial=self.rules.start), moves))

    def group(self, said: Sequence[str]) -> Iterator[tuple[int, str]]:
        """Join repeats. For each group, how many moves it has and how they are said together."""
        for words, run in groupby(said):
            count = len(list(run))
            comma = "," if words[-1:].isdigit() else ""  # `add 1 3 times` would be unclear.
            yield count, f"{words}{comma} {count} times" if count > 1 else words

    def steps(self, moves: Sequence[str]) -> list[Step]:
        """Legal moves from the start in words, with repeats grouped."""
        steps, done = [], 0
        for count, words in self.group(self.say_all(moves)):
            steps.append(Step(done + 1, moves[done : done + count], words))
            done += count
        return steps

    def in_arrows(self, moves: Sequence[str]) -> str | None:
        """A line that gives moves from the start as arrows, if directions alone tell them."""
        return None

    def hint(self, state: Any, solution: Sequence[str]) -> tuple[str, str | None]:
        """The move to give as a hint, and a sentence that says why, if there is a reason to give.

        `solution` leads from the state to a goal, and has at least one move. The hint may be any
        move that begins a solution of the same length.
        """
        return solution[0], None

    def find(self, text: str) -> Iterable[Mention]:
        """Whatever looks like a move in free text, legal or not."""
        return ()

    def read_answer(self, text: str) -> list[str] | None:
        """The moves of a whole answer that is not a list of moves, such as a filled grid."""
        return None

    def with_directions(self, mover: str) -> Self:
        """The notation that reads a bare `up` as a move of the `blank`, or of a `tile`."""
        return self

    def as_car_moves(self, moves: Sequence[str]) -> list[tuple[str, int]] | None:
        """The rows of `--format car-move`, or None if that format can't hold these moves."""
        return None

    def _moves_by_name(self, state: Any) -> dict[str, Any]:
        moves: dict[str, Any] = {}
        for move in self.rules.moves(state):
            other = moves.setdefault(self.write(move), move)
            if other is not move and self._effect(state, other) != self._effect(state, move):
                raise OptionError(
                    f"two different moves are both written {quoted(self.write(move))}; "
                    "`str(move)` must tell them apart"
                )
        return moves

    def _effect(self, state: Any, move: Any) -> tuple[Hashable, float]:
        rules = self.rules
        return rules.key(rules.apply(state, move)), rules.cost(state, move) if rules.cost else 1

    def _move_named(self, state: Any, name: str) -> Any:
        moves = self._moves_by_name(state)
        if name not in moves:
            advice = (
                f"one legal move is {quoted(next(iter(moves)))}"
                if moves
                else "there are no legal moves"
            )
            raise IllegalMoveError(f"{quoted(name)} is not a legal move here; {advice}")
        return moves[name]


class SyntaxNotation(Notation[AnyRules]):
    """For rules whose moves are already strings of a fixed form, which `apply` itself checks."""

    has_syntax = True
    pattern: ClassVar[str]
    """A regular expression for a move in free text."""

    def legal(self, state: Any) -> Iterable[str]:
        return self.rules.moves(state)

    def play(self, state: Any, move: str) -> Any:
        return self.rules.apply(state, move)

    def find(self, text: str) -> Iterable[Mention]:
        return mentions_of(self.pattern, text)
