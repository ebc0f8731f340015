"""From an answer, as someone handed it in, to the moves that it means for a puzzle."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any

from rushsolve.errors import IllegalMoveError
from rushsolve.puzzle import Puzzle
from rushsolve.reading.solution import split_moves, useful_lines
from rushsolve.replay import replay

Answer = str | Sequence[Any]
"""Text in any layout, a record of `solve --json`, or a list with a move in each item."""


def read_record(text: str) -> dict[str, Any] | None:
    """The JSON object that a text is, if it is one."""
    if not text.lstrip().startswith("{"):
        return None
    try:
        record: dict[str, Any] = json.loads(text, parse_float=_number, parse_constant=str)
    except (ValueError, RecursionError):
        return None
    return record


def _number(text: str) -> float | str:
    """What JSON can't write back stays text."""
    return number if math.isfinite(number := float(text)) else text


def unwrapped(answer: Any) -> str | list[str]:
    """An answer as text, or as a list of strings."""
    if isinstance(answer, str):
        record = read_record(answer)
        return unwrapped(record["solution"]) if record and "solution" in record else answer
    if answer is None:
        return []
    if isinstance(answer, (list, tuple)) and all(isinstance(move, str) for move in answer):
        return [move.strip() for move in answer]
    return json.dumps(answer, default=str)


def strict_moves(puzzle: Puzzle[Any], answer: Answer) -> list[str]:
    """Only layout is dropped. Whatever else there is stays, for the rules to refuse."""
    given = unwrapped(answer)
    text = given if isinstance(given, str) else "\n".join(given)
    if (moves := puzzle.read_answer("\n".join(useful_lines(text)))) is not None:
        return moves
    moves = split_moves(given) if isinstance(given, str) else given
    if puzzle.has_notation:
        return moves
    if isinstance(answer, (list, tuple)):  # They may be a model's own values.
        moves = list(map(str, answer))
    if not replay(puzzle, moves).fault:
        return moves
    # What looks like layout may be part of a move, so the text is tried as it stands too.
    readings = _regrouped(puzzle, text), _regrouped(puzzle, " ".join(moves))
    return max(readings, key=lambda reading: len(replay(puzzle, reading).moves))


def _regrouped(puzzle: Puzzle[Any], text: str) -> list[str]:
    """Where a move may be any words, as `fill 3` is, only the legal moves tell where it ends.

    The list ends with the first that is not legal.
    """
    words = words_of(text)
    moves: list[str] = []
    state, at = puzzle.start, 0
    while at < len(words):
        legal = {words_of(move): move for move in puzzle.moves(state)}
        fitting = [key for key in legal if key and words[at : at + len(key)] == key]
        if not fitting:
            alike = [len(key) for key in legal if key[:1] == words[at : at + 1]]
            size = min(alike or map(len, legal), default=1)
            return [*moves, " ".join(words[at : at + max(size, 1)])]
        longest = max(fitting, key=len)
        moves.append(legal[longest])
        state, at = puzzle.play(state, legal[longest]), at + len(longest)
    return moves


def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"""[^\s,;'"()\[\]]+""", text))


def moves_made(puzzle: Puzzle[Any], answer: Answer, name: str) -> list[str]:
    """Moves that must all be legal. `name` is the option that gave them."""
    played = replay(puzzle, strict_moves(puzzle, answer))
    if played.fault:
        raise IllegalMoveError(f"{name} is illegal at {played.fault}")
    return played.moves
