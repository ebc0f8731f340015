"""From an answer, as someone handed it in, to the moves that it means for a puzzle."""

import json
import math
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
    if not (puzzle.has_notation or isinstance(answer, str)) and isinstance(answer, Sequence):
        return list(map(str, answer))  # A model's own moves.
    given = unwrapped(answer)
    text = given if isinstance(given, str) else "\n".join(given)
    # In a model's moves, what looks like layout may be meant.
    moves = puzzle.read_answer("\n".join(useful_lines(text)) if puzzle.has_notation else text)
    if moves is not None:
        return moves
    return split_moves(given) if isinstance(given, str) else given


def moves_made(puzzle: Puzzle[Any], answer: Answer, name: str) -> list[str]:
    """Moves that must all be legal. `name` is the option that gave them."""
    played = replay(puzzle, strict_moves(puzzle, answer))
    if played.fault:
        raise IllegalMoveError(f"{name} is illegal at {played.fault}")
    return played.moves
