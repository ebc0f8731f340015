"""Decides what the answer in a text is: the moves that it names, or the boards that it draws."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any

from rushsolve.answers.free_text import FreeText
from rushsolve.answers.series import play_boards
from rushsolve.errors import IllegalMoveError
from rushsolve.notation import Notation
from rushsolve.notes import Note
from rushsolve.puzzle import Puzzle
from rushsolve.reading.lines import plain
from rushsolve.reading.mentions import Mention, blanked
from rushsolve.replay import Replay

Found = tuple[Replay, Note | None]  # The moves as played, and a note on where they were found.

MOVERS = ("blank", "tile")  # What a bare direction may move.

_ANSWER_TAG = re.compile(r"(?i)[<\[](/?)(?:final[ _-]?)?(?:answer|solution)[>\]]")
_GIVING_UP = re.compile(
    r"(?im)\b(?:final answer|answer ?:)[^.\n]{0,40}?"
    r"\b(?:unsolvable|impossible|no solution(?: exists)?|can(?:no|')t be solved)[^\w\n]*+$"
)
_TAG = re.compile(r"(?i)</?[a-z][\w-]{0,30} ?/?>|\[/[a-z][\w -]{0,30}\]")
_LONE_NUMBER = re.compile(r"(?im)(?:^|\b(move)|\bsolution)[^\w\n]*+([0-9]{1,9})[^\w\n]*+$")


def play_leniently(puzzle: Puzzle[Any], text: str) -> Found | None:
    """Plays the moves or the boards in a text, or returns None if it has neither. If the written
    moves are wrong, correct boards don't make up for them."""
    text = _answer_part("\n".join(map(plain, text.splitlines())))
    series = play_boards(puzzle, text)
    if series is None:
        return FreeText(puzzle, text).play()
    words = FreeText(puzzle, _without_counts(series.rest) if series.has_steps else text)
    found = words.play()
    if found is None:
        return series.played, series.note
    played = found[0]
    if played.solves(puzzle):
        return found
    if not series.played.solves(puzzle):
        is_vague = not any(mention.sure for moves in words.mentions() for mention in moves)
        goes_farther = len(series.played.moves) + is_vague > len(played.moves)
        return (series.played, series.note) if series.has_steps and goes_farther else found
    notations = map(puzzle.notation.with_directions, MOVERS)  # The boards show which is meant.
    shown = series.played.moves
    if any(_agree(each, moves, shown) for each in notations for moves in words.mentions()):
        return series.played, series.note
    return played, Note(
        "boards-differ",
        "the answer's boards show a solution, but its written moves don't match them",
    )


def _answer_part(text: str) -> str:
    """The text in the last answer tag, without any attempt that its writer gave up on. Lines keep
    their numbers."""
    start, end = 0, len(text)
    for tag, closing in pairwise(_ANSWER_TAG.finditer(text)):
        if closing[1] and not tag[1] and re.search(r"\w", text[tag.end() : closing.start()]):
            start, end = tag.start(), closing.start()
    start = max([start, *(words.end() for words in _GIVING_UP.finditer(text))])
    text = "\n" * text.count("\n", 0, start) + text[start:end]
    text = _ANSWER_TAG.sub(lambda tag: " " if tag[1] else " answer: ", text)
    return _TAG.sub(blanked, text)


def _without_counts(text: str) -> str:
    """Among boards, a number alone on a line is a size or a count, and so is `Move 1`, `Move 2`."""
    step = 0

    def replacement(number: re.Match[str]) -> str:
        nonlocal step
        if number[1]:
            if int(number[2]) not in (0, 1, step + 1):
                return number[0]
            step = int(number[2])
        return blanked(number)

    return _LONE_NUMBER.sub(replacement, text)


def _agree(notation: Notation[Any], written: Sequence[Mention], shown: list[str]) -> bool:
    """Whether the written moves are those that the boards show. One more may leave the board."""
    states = accumulate(shown, notation.play, initial=notation.rules.start)
    steps = zip(written, states, [*shown, None], strict=False)
    return len(written) - len(shown) in (0, 1) and all(_names(notation, *step) for step in steps)


def _names(notation: Notation[Any], written: Mention, state: Any, shown: str | None) -> bool:
    """A move with no distance, such as `B-left`, need only be the beginning of the one shown."""
    with suppress(IllegalMoveError):
        move = notation.spell(state, written.move, last=True)
        if move is None or shown is None:
            return move == shown
        middle, end = notation.play(state, move), notation.play(state, shown)
        if middle == end or written.sure:
            return bool(middle == end)
        return any(
            notation.play(middle, rest) == end
            and notation.length([move, rest], "steps") == notation.length([shown], "steps")
            for rest in notation.legal(middle)
        )
    return False
