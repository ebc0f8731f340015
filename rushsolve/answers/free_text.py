"""Finds an answer's moves in free text: a program's log, or a person's or a model's prose.

Such a text may name moves that are not its answer: a first try, a remark, the same list again. So
it is cut into *passages* at words such as "wait" and "final answer", and the last one counts. Its
moves are read in a few ways, and the reading that stays legal for longest is graded.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from rushsolve.answers.records import read_record
from rushsolve.answers.strict import words_of
from rushsolve.errors import quoted
from rushsolve.notes import Note
from rushsolve.puzzle import Puzzle
from rushsolve.reading.mentions import DIRECTIONS, Mention, blanked, mentions_of, with_repeats
from rushsolve.replay import Replay, replay
from rushsolve.wording import counted

MAX_STATES = 2000  # Without a notation, the moves to look for are taken from this many states.

_MARKUP = r"\x1b\[[0-9;]*m|\*\*|`|\$"
_OBJECT = r"\{[^][{}]{1,200}\}"
_TUPLE = (
    r"""[(\[]['"]?(\w{1,9})['"]?, ?['"]?((?i:up|down|left|right)|[UDLR])['"]?"""
    r"(?:, ?([0-9]{1,3}))?[)\]]"
)
_STEP_NUMBER = (
    r"(?im)^[ \t>*#-]*+(?:(?:move|step) ?#?)?([0-9]{1,6})(?:-[0-9]{1,6}(?=\. [a-z]))?[.):] ++(?=\S)"
    r"|(?<!\S)([0-9]{1,6})[.)](?=[a-z])"
    r"|\bmove ?#?([0-9]{1,6})(?::| of [0-9]+)|\bstep ?#?([0-9]{1,6})\b:?"
)
_RESTART = (
    r"(?i)\b(?:final (?:answer|solution|sequence|list|moves)|start (?:over|again)|try again"
    r"|from scratch|redo|restart|corrected|revised)\b"
    r"|\b(?:answer|solution)(?: is)?\W{0,2}:"
)
_CORRECTION = (
    r"(?i)\b(?:wait|actually|oops|sorry|i meant?|correction|instead(?!\.)|better|wrong|mistake)\b"
)
_LINE_END = re.compile(r"[ \t]*+\n")
_WITHIN_LINE = r"(?:[ \t,;'\"()\[\].>-]|\b(?:then|and)\b)*+"
_BETWEEN_MOVES = rf"{_WITHIN_LINE}(?:\n(?:[ \t]*[*•] )?{_WITHIN_LINE})?"


class MoveInText(NamedTuple):
    """A mention of a move, and what the text around it says."""

    mention: Mention
    step: int | None  # The step number before it, as in `3. A+1`.
    listed: bool  # Whether only punctuation separates it from the previous move.
    restart: bool  # Whether a new attempt begins here.
    corrects: bool  # Whether it follows a word such as "actually".
    goes_on: bool  # Whether its sentence goes on after it.
    ends_line: bool


class FreeText:
    """The moves that a text mentions, and the ways to choose an answer from them."""

    def __init__(self, puzzle: Puzzle[Any], text: str) -> None:
        bare = re.sub(_OBJECT, _values_of, re.sub(_MARKUP, blanked, text))
        bare = re.sub(_TUPLE, _tuples_as_words, bare)
        self.puzzle, self.text = puzzle, re.sub(_STEP_NUMBER, blanked, bare)
        self.found = _candidates(puzzle, self.text, list(re.finditer(_STEP_NUMBER, bare)))
        readings = _interpretations(self.found) if self.found else ()
        self.readings = list(dict.fromkeys(map(tuple, readings)))

    def mentions(self) -> list[list[Mention]]:
        """The moves of each interpretation of the text."""
        return [[item.mention for item in reading] for reading in self.readings]

    def play(self) -> tuple[Replay, Note | None] | None:
        """The answer's moves as played, and a note on what was skipped. None if there is none."""
        if not self.found:
            return None
        tried: dict[tuple[MoveInText, ...], Replay] = {}
        for reading in self.readings:
            played = tried[reading] = replay(self.puzzle, [item.mention.move for item in reading])
            if played.solves(self.puzzle):
                break
        else:
            reading = max(tried, key=lambda reading: _legal_up_to(reading, tried[reading]))
        return tried[reading], _skipped_note(self.text, reading, len(self.found))


def _tuples_as_words(match: re.Match[str]) -> str:
    """`(5,right)` and `('B', 'R', 2)` as `(5 right)` and `(B right 2)`."""
    piece, direction, distance = match.groups()
    words = piece, DIRECTIONS[direction[0].upper()], distance
    return f"({' '.join(filter(None, words))})"


def _values_of(match: re.Match[str]) -> str:
    """`{"car": "C", "direction": "down", "steps": 3}` as `C down 3`, over as many lines."""
    record = read_record(match[0]) or {}
    values = [str(value) for key, value in record.items() if key not in ("step", "reason")]
    if not 2 <= len(values) <= 3 or not all(re.fullmatch(r"\S+", value) for value in values):
        return match[0]
    return " ".join(values) + "\n" * match[0].count("\n")


def _candidates(puzzle: Puzzle[Any], text: str, counters: list[re.Match[str]]) -> list[MoveInText]:
    notation = puzzle.notation
    written = notation.find(text) if notation.has_syntax else _legal_mentions(puzzle, text)
    mentions = list(with_repeats(written, text))
    counters = counters[::-1]
    found: list[MoveInText] = []
    end = 0
    for at, mention in enumerate(mentions):
        if not (mention.sure or _is_meant(text, mentions, at)):
            continue
        gap, after = text[end : mention.start], text[mention.end : mention.end + 2]
        if found and gap.strip(" ") == "(" and after[:1] == ")":  # As in `B down 3 (B+3)`.
            continue
        step = None
        while counters and counters[-1].start() < mention.start:
            counter = counters.pop()
            step = int(counter[counter.lastindex or 0])
        listed = bool(found and re.fullmatch(_BETWEEN_MOVES, gap))
        restart = step in (0, 1) and not (found and found[-1].step == 0 and step == 1)
        restart = restart or bool(re.search(_RESTART, gap))
        corrects, goes_on = bool(re.search(_CORRECTION, gap)), bool(re.match(r" [^\W\d]", after))
        listed, ends_line = listed and not restart, bool(_LINE_END.match(text, mention.end))
        found.append(MoveInText(mention, step, listed, restart, corrects, goes_on, ends_line))
        end = mention.end
    return found


def _is_meant(text: str, mentions: list[Mention], at: int) -> bool:
    """A bare `8` or `up` counts as a move next to another, or if it is alone on its line."""
    for one, other in pairwise(mentions[max(at - 1, 0) : at + 2]):
        if re.fullmatch(_WITHIN_LINE, text[one.end : other.start]):
            return True
    start, end, _, _ = mentions[at]
    before = text[max(start - 100, 0) : start].rpartition("\n")[2]
    after = text[end : end + 100].partition("\n")[0]
    comes_first = re.search(r"(?i)(?:^|\b(?:answer|solution|move|action))\W*$", before)
    return bool(comes_first) and not re.match(r" ?\w", after)


def _legal_mentions(puzzle: Puzzle[Any], text: str) -> Iterator[Mention]:
    """The mentions of moves that are legal somewhere near the start."""
    known: dict[tuple[str, ...], str] = {}
    rules, notation = puzzle.rules, puzzle.notation
    states, seen = [rules.start], {rules.key(rules.start)}
    for state in states:
        for move in notation.legal(state):
            known[words_of(move)] = move
            child = notation.play(state, move) if len(states) < MAX_STATES else state
            if rules.key(child) not in seen:
                seen.add(rules.key(child))
                states.append(child)
    longest_first = sorted(filter(None, known), key=lambda words: -len(" ".join(words)))
    patterns = ["[ ,'\"()>-]+".join(map(re.escape, words)) for words in longest_first]
    for mention in mentions_of("|".join(patterns), text) if patterns else ():
        if name := known.get(words_of(mention.move)):
            yield mention._replace(move=name, sure=not name.isdigit() and len(name) > 1)


def _interpretations(found: list[MoveInText]) -> Iterator[list[MoveInText]]:
    """The ways to choose the moves, likeliest first. All begin at or after the last restart."""
    restarts = [at for at, item in enumerate(found) if item.restart]
    attempt = found[max(restarts, default=0) :]
    # One move after "actually" is a remark or a repair. More are a new try.
    corrections = [at for at, item in enumerate(attempt[:-1]) if item.corrects]
    passage = attempt[max(corrections, default=0) :]

    yield from _lists(passage)[-1:]
    if any(item.step is not None for item in passage):
        yield list({item.step: item for item in attempt if item.step is not None}.values())
    yield passage
    yield attempt
    repaired = [item for item, after in pairwise(attempt) if not after.corrects]
    yield [*repaired, attempt[-1]]
    first, *others = attempt
    if first.ends_line and not first.mention.sure and first.mention.move == str(len(others)):
        yield from filter(None, [others])  # The moves are listed below their count.


def _lists(passage: list[MoveInText]) -> list[list[MoveInText]]:
    """Runs of two moves or more, except for remarks such as "C+3 and D-2 can be swapped"."""
    runs: list[list[MoveInText]] = []
    for item in passage:
        if not (runs and item.listed):
            runs.append([])
        runs[-1].append(item)
    lists: list[list[MoveInText]] = []
    before: set[str] = set()
    for run in runs:
        moves = {item.mention.move for item in run}
        if len(run) > 1 and not (run[-1].goes_on and moves < before):
            lists.append(run)
            before = moves
    return lists


def _legal_up_to(reading: Sequence[MoveInText], played: Replay) -> int:
    """The position in the text where the legal moves of a reading end."""
    legal = reading if played.at is None else reading[: played.at - 1]
    return legal[-1].mention.end if legal else reading[0].mention.start


def _skipped_note(text: str, chosen: Sequence[MoveInText], mentioned: int) -> Note | None:
    mentions = [item.mention for item in chosen]
    starts = [*(mention.start for mention in mentions), len(text)]
    ends = [0, *(mention.end for mention in mentions)]
    rest = "\n".join(text[end:start] for end, start in zip(ends, starts, strict=True))
    words = re.findall(r"(?<!\S)[^\w\s]*+\w\S*", rest)
    if not words:
        return None
    first, last = (text.count("\n", 0, at) + 1 for at in (mentions[0].start, mentions[-1].end))
    lines = f"line {first}" if first == last else f"lines {first} to {last}"
    others = mentioned - len(chosen)
    among = f", including {counted(others, 'other move')}" if others else ""
    skipped = f"{counted(len(words), 'word')} ({quoted(' '.join(words[:20]))})"
    return Note(
        "moves-found", f"the moves were taken from {lines}; the rest was skipped: {skipped}{among}"
    )
