"""Cuts a written solution into its moves, for a puzzle's rules to judge.

It serves strict grading, so it drops only layout: text that it can't place stays as a move.
"""

import re

from rushsolve.reading.cells import DELIMITERS, unquoted
from rushsolve.reading.decoding import cut_lines
from rushsolve.reading.lines import is_fence, plain, unguarded

_DIRECTION = r"(?i:left|right|up|down|[lrud])"
_END = r"(?=[,;]|\s|$)"
_MOVE = re.compile(
    rf"""(?i:r[0-9]++\ ?c[0-9]++)\ ?(?:=\ ?[0-9]++|{_DIRECTION}){_END}  # r2c3 D, r1c2 = 5
    | [0-9]++\ (?:-|->|>)\ [0-9]++{_END}                             # 4 -> 1
    | [^\s,;]++\ (?:[+-]\ ?[0-9]++|{_DIRECTION}\ ?[0-9]++){_END}      # A +1, A right 1
    | [^\s,;]++\ (?i:left|right|up|down){_END}                        # A right
    | [^\s,;]+?[:-](?i:left|right|up|down)\ [0-9]++{_END}             # A-right 1
    | [^\s,;]++""",
    re.X | re.A,
)
_OURS = re.compile(r"\S+[+-][0-9]+")
_COUNTER = re.compile(r"(?:(?i:move|step) )?[0-9]{1,6}[.):] (?=\S)|^[-*•] (?=\S)")
_CAR_MOVE = re.compile(r""""?(?:car|vehicle)"? ?([\t;,]) ?"?move"?[\t;, ]*""", re.I)


def split_moves(text: str) -> list[str]:
    lines = [" ".join(filter(None, plain(line).split(" "))) for line in cut_lines([text])]
    lines = [
        line for line in lines if line.strip() and not is_fence(line) and not _is_comment(line)
    ]
    for at, line in enumerate(lines[:2]):
        if (header := _CAR_MOVE.fullmatch(line)) and (at == 0 or lines[0].startswith("sep=")):
            return _car_moves(lines[at + 1 :], header[1])
    whole = " ".join(lines)
    if whole[:1] + whole[-1:] in ("[]", "()") and (moves := _listed(whole)) is not None:
        return moves
    return [move for line in lines for move in _moves_on(line)]


def _is_comment(line: str) -> bool:
    """`#+1` is a move of a vehicle labelled `#`."""
    return line[0] == "#" and not _OURS.fullmatch(line.split()[0])


def _moves_on(line: str) -> list[str]:
    line = " ".join(unquoted(line).split())
    if _COUNTER.match(line):
        line = re.sub(rf"(?<!\S)(?:{_COUNTER.pattern})", "", line)
    words = line.split()
    if all(_is_one_move(word) for word in words):
        return words
    if all(len(word) < 1000 for word in words):
        return [unquoted(move) for move in _MOVE.findall(line)]
    return words


def _is_one_move(word: str) -> bool:
    """A label may hold a comma, as in `a,b+1`, but `A+1,B-2` is two moves."""
    ends = re.search(r"[+-][0-9]{1,9}$", word)
    return bool(ends and ends.start() and not re.search(r"[0-9]['\"]?[,;]", word))


def _listed(text: str) -> list[str] | None:
    """The moves in a JSON or Python list."""
    from rushsolve.errors import PuzzleError
    from rushsolve.reading.brackets import Brackets

    if '"' not in text and "'" not in text:
        return _moves_on(text[1:-1]) if text[1:-1].strip() else []
    brackets = Brackets(remarks=False)
    try:
        items = list(brackets.feed(text))
    except PuzzleError:
        return None
    if not brackets.closed or brackets.rest:
        return None
    return [_move_of(item) if isinstance(item, list) else str(item).strip() for item in items]


def _car_moves(lines: list[str], delimiter: str) -> list[str]:
    import csv

    moves = []
    for line in lines:
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            cells = [line]
        if line.strip(DELIMITERS + " "):
            moves.append(_move_of([unguarded(cell.strip()) for cell in cells if cell.strip()]))
    return moves


def _move_of(cells: list[object] | list[str]) -> str:
    """A vehicle and a signed distance as `A+1`. Anything else is kept as it stands."""
    texts = list(map(str, cells))
    if len(texts) == 2 and (distance := re.fullmatch(r"([+-]?)([0-9]+)(?:\.0)?", texts[1])):
        return f"{texts[0].replace(' ', '_')}{distance[1] or '+'}{distance[2]}"
    return " ".join(texts)
