"""Errors caused by the input or the system, and their messages. Any other exception is a bug."""

from collections.abc import Iterable
from typing import Any, Self

ARGUMENT = "<argument>"  # The source of what was typed on the command line.
NO_MEMORY = "the system has run out of memory"
_OWN_READER = (
    "To read a format of your own, write a model with a read(text) function (see docs/models.md)"
)


class RushsolveError(ValueError):
    """Bad input. The message names the cause and, where it can, what to do."""


class PuzzleError(RushsolveError):
    """A puzzle that can't be read, or that breaks its family's rules."""

    def __init__(
        self,
        reason: str,
        source: str | None = None,
        line: int | None = None,
        kind: str | None = None,
        *,
        code: str | None = None,  # For our own logic, which never reads the wording of `reason`.
        example: str = "",
        is_foreign: bool = False,  # Whether the input seems to be in a format that we don't read.
    ) -> None:
        self.cause = reason  # Without the advice that follows it.
        self.reason = f"{reason}. {_OWN_READER}" if is_foreign else reason
        super().__init__(self.reason)
        self.source, self.line, self.kind = source, line, kind
        self.code, self.example = code, ""
        self.suggest(example)

    def suggest(self, example: str) -> Self:
        """Ends the message with an example of valid input, unless it already has one."""
        if example and not self.example:
            self.reason += f". A line like this would be accepted: {example}"
            self.example, self.args = example, (self.reason,)
        return self

    def __str__(self) -> str:
        where = place(self.source, self.line)
        return f"{where}: {self.reason}" if where else self.reason


class UnclearPictureError(PuzzleError):
    """A picture whose board can't be read with confidence. `guess` is the likeliest puzzle.

    Each of the `doubts` is a note with the `cells` that it is about. The `choices` are the guess
    and, where the target or the exit is in doubt, the same board with the other likely ones.
    """

    def __init__(
        self,
        reason: str,
        guess: Any = None,
        doubts: Iterable[Any] = (),
        choices: Iterable[Any] = (),
    ) -> None:
        super().__init__(reason, kind="rushhour")
        self.guess, self.doubts, self.choices = guess, tuple(doubts), tuple(choices)


class OptionError(RushsolveError):
    """An algorithm, scorer, limit or other option that is wrong, or wrong for this puzzle."""


class ScorerArgumentsError(OptionError, TypeError):
    """A scorer takes the wrong arguments. Programs may catch this as Python's own `TypeError`."""


class PythonFileError(OptionError):
    """Something is wrong with the file of a model or a scorer as a whole."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(path, reason)
        self.path, self.reason = path, reason

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


class CrashError(OptionError):
    """A user's code has ended its own process."""


class ClusterError(OptionError):
    """A cluster can't be reached, or its workers can't run this version of rushsolve."""


class WorkerDiedError(Exception):
    """A worker process ended before it had answered. A cluster may not know its exit code."""

    explanation: Exception | None = None  # From a cluster: the user's line that was to blame.

    def __init__(self, exit_code: int | None, process_id: int) -> None:
        super().__init__(exit_code, process_id)
        self.exit_code, self.process_id = exit_code, process_id
        if exit_code is None:
            self.how = "each time that it was tried"
        else:
            self.how = f"by signal {-exit_code}" if exit_code < 0 else f"with code {exit_code}"

    def __str__(self) -> str:
        return f"its worker process ended {self.how}"


class IllegalMoveError(RushsolveError):
    """A move that can't be read, or that the rules forbid."""

    reason = "not-allowed"


class UnreadableMoveError(IllegalMoveError):
    reason = "unreadable"


class NoSuchPieceError(IllegalMoveError):
    reason = "no-such-piece"


def place(source: str | None, line: int | None) -> str:
    """Where a puzzle is in the input, as in `board.txt:3`."""
    if source is None:
        return "" if line is None else f"line {line}"
    return source if line is None else f"{source}:{line}"


def shortened(text: str, limit: int = 40) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def quoted(text: str) -> str:
    """A user's text as a message shows it: in quotes, on one line, and cut if long."""
    return repr(shortened(text))


def shown(value: object) -> str:
    """A user's Python value as a message shows it: on one line, and cut if long."""
    return shortened(" ".join(repr(value).split()), 60)


def first_few(messages: list[str], limit: int) -> str:
    more = len(messages) - limit
    return "; ".join(messages[:limit]) + (f"; and {more} more" if more > 0 else "")


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The message for a mistyped name, with the closest valid name."""
    from difflib import get_close_matches

    names = list(known)
    nearest = get_close_matches(name[:40].lower(), names, n=1)
    guess = f"did you mean {nearest[0]!r}? Choose" if nearest else "choose"
    return f"unknown {what} {quoted(name)}: {guess} from {', '.join(names)}"


def unreadable(move: str, example: str) -> UnreadableMoveError:
    return UnreadableMoveError(f"can't read {quoted(move)}; write {example}")


def wrong_size(height: int, width: int, advice: str) -> PuzzleError:
    return PuzzleError(f"the board has {height} rows and {width} columns; {advice}")


def check_goal_size(goal: tuple[int, int], start: tuple[int, int]) -> None:
    if goal != start:
        sizes = "the goal is {}x{}, but the start is {}x{}".format(*goal, *start)
        raise PuzzleError(f"{sizes}; make both grids the same size")
