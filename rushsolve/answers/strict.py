"""Turns a submitted answer into moves, without skipping any of its words."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Sized
from typing import Any, TypeVar

from rushsolve.answers.records import read_record
from rushsolve.engine.settings import SearchSettings
from rushsolve.errors import IllegalMoveError
from rushsolve.puzzle import Puzzle
from rushsolve.reading.mentions import with_repeats
from rushsolve.reading.solution import split_moves, useful_lines
from rushsolve.replay import Replay, replay

Answer = str | Sequence[Any]  # Text, a record of `solve --json`, or a list of moves.
Value = TypeVar("Value")

MAX_UNWATCHED_LENGTH = (
    2000  # Characters or moves. A shorter answer is read in no time, whatever the limits.
)
MAX_PROSE_LENGTH = (
    100_000  # Characters. Without --lenient, a longer text is not searched for sentences.
)

_LINE_NUMBER = re.compile(r"^[0-9]{1,6}(?:-[0-9]{1,6})?[.):] (?=.*[a-z])", re.M)
_LAYOUT = re.compile(r"(?:[\s,;.]|->)*+")


def as_answer(given: Any) -> Any:
    """Converts what a Python caller has passed: an `Answer`, a result, a record or an iterator."""
    if isinstance(given, Mapping) and "solution" in given:
        return given["solution"]
    if isinstance(given, (bytes, Mapping, os.PathLike)):
        raise TypeError(f"give the moves as text or as a list, not as {type(given).__name__}")
    return list(given) if isinstance(given, Iterator) else getattr(given, "solution", given)


def read_within_limits(
    settings: SearchSettings, answer: Answer | None, read: Callable[[], Value]
) -> Value:
    """Call a function that reads or replays the answer. Raises LimitReachedError at a limit."""
    if not isinstance(answer, Sized) or len(answer) < MAX_UNWATCHED_LENGTH:
        return read()
    from rushsolve.engine.overrun import run_within_limits

    return run_within_limits(settings.budget(), "the moves were read", read)


def _unwrapped(answer: Any) -> str | list[str]:
    """An answer as text, or as a list of strings."""
    if isinstance(answer, str):
        record = read_record(answer)
        return _unwrapped(record["solution"]) if record and "solution" in record else answer
    if answer is None:
        return []
    if isinstance(answer, (list, tuple)) and all(isinstance(move, str) for move in answer):
        return [move.strip() for move in answer]
    return json.dumps(answer, default=str)


def text_of(answer: Answer) -> str:
    given = _unwrapped(answer)
    return given if isinstance(given, str) else "\n".join(given)


def play_strictly(puzzle: Puzzle[Any], answer: Answer) -> Replay:
    """Drops only layout, such as numbering. Any other text is played as a move, and may fail."""
    given, text = _unwrapped(answer), text_of(answer)
    bare = "\n".join(useful_lines(text))
    if (moves := puzzle.notation.read_answer(bare)) is not None:
        return replay(puzzle, moves)
    moves = split_moves(given) if isinstance(given, str) else given
    if isinstance(answer, (list, tuple)) and not puzzle.notation.has_syntax:
        moves = list(map(str, answer))  # They may be a model's own values.
    played = replay(puzzle, moves)
    may_be_words = played.reason == "unreadable" and len(text) <= MAX_PROSE_LENGTH
    if not played.error or (puzzle.notation.has_syntax and not may_be_words):
        return played
    if found := _moves_in_prose(puzzle, _LINE_NUMBER.sub("", bare)):
        return replay(puzzle, found)
    # What looks like layout may be part of a move, so the text is tried as it stands too.
    readings = [replay(puzzle, _group_words(puzzle, each)) for each in (text, " ".join(moves))]
    readings = [played, *readings] if puzzle.notation.has_syntax else readings
    return max(readings, key=lambda reading: len(reading.moves))


def _moves_in_prose(puzzle: Puzzle[Any], text: str) -> list[str] | None:
    """The moves of a text that has only moves, in any form that `notation.find` recognises."""
    moves, end = [], 0
    for mention in with_repeats(puzzle.notation.find(text), text):
        if mention.start > end and not _LAYOUT.fullmatch(text, end, mention.start):
            return None
        moves.append(mention.move)
        end = mention.end
    return moves if _LAYOUT.fullmatch(text, end) else None


def _group_words(puzzle: Puzzle[Any], text: str) -> list[str]:
    """Groups words into moves such as `fill 3`, up to and including the first illegal one."""
    words, notation = words_of(text), puzzle.notation
    moves: list[str] = []
    state, at = puzzle.rules.start, 0
    while at < len(words):
        legal = {words_of(notation.say(state, move)): move for move in notation.legal(state)}
        fitting = [key for key in legal if key and words[at : at + len(key)] == key]
        if not fitting:
            alike = [len(key) for key in legal if key[:1] == words[at : at + 1]]
            size = min(alike or map(len, legal), default=1)
            return [*moves, " ".join(words[at : at + max(size, 1)])]
        longest = max(fitting, key=len)
        moves.append(legal[longest])
        state, at = notation.play(state, legal[longest]), at + len(longest)
    return moves


def words_of(text: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall(r"""[^\s,;'"()\[\]]+""", text) if word != "->")


def legal_moves_of(puzzle: Puzzle[Any], answer: Answer, name: str) -> list[str]:
    """The moves of an answer, which must all be legal. `name` is the option that gave it."""
    played = play_strictly(puzzle, as_answer(answer))
    if played.error:
        raise IllegalMoveError(f"{name} is illegal at {played.error}")
    return played.moves
