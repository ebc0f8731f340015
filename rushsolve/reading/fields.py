"""Lines such as `target: R`. Several may share a line, parted by semicolons."""

import re

from rushsolve.reading.cells import DELIMITERS

SETTINGS = ("kind", "target", "size", "exit", "goal")
KEYS = {
    **{key: key for key in SETTINGS},
    **dict.fromkeys(("start", "initial", "board", "grid", "puzzle"), "start"),
    **dict.fromkeys(("end", "final"), "goal"),
}

_KEY = rf"({'|'.join(KEYS)})(?:[ _](?:state|position|board|row|car))?"
_FIRST = re.compile(rf"""\s*+["']?{_KEY}["']?(?: *+[:=]|([\t;, ]|$))""", re.I | re.A)
_LATER = re.compile(rf"(?<=[;, ]){_KEY} ?[:=]", re.I | re.A)
_ARROW = re.compile(r"(?<=[\d_]) ?[-=]> ?(?=[\d_])")
_ROW_OF_NUMBERS = re.compile(r"[\d_]++(?:[\s,;/]++[\d_]++){3,}+")


def read_fields(text: str) -> list[tuple[str, str]]:
    """The keys and values on a line, and none if it is no such line."""
    first = _FIRST.match(text)
    if not first:
        return []
    key, rest = KEYS[first[1].lower()], text[first.end() :]
    if first[2] is not None and not _labels_a_row(first[1], rest):
        return []
    parts = [key, *_LATER.split(rest)]
    values = [value.strip().rstrip(";,").strip() for value in parts[1::2]]
    keys = [KEYS[key.lower()] for key in parts[0::2]]
    return [(_meant(key, value), value) for key, value in zip(keys, values, strict=True)]


def with_arrow_as_fields(text: str) -> str:
    """`1 2 3 0 -> 3 2 1 0` as a start and a goal."""
    sides = _ARROW.split(text) if ">" in text else []
    if len(sides) != 2:
        return text
    return f"{'' if _FIRST.match(text) else 'start: '}{sides[0]}; goal: {sides[1]}"


def _labels_a_row(word: str, rest: str) -> bool:
    """Whether a word with no colon is a key, as in `Goal` alone or in `start,2,6,3`."""
    cells = rest.strip(DELIMITERS + " ")
    return word.lower() in ("start", "initial", "goal") and (not cells or cells[0].isdigit())


def _meant(key: str, value: str) -> str:
    """Some call the goal position the target."""
    return "goal" if key == "target" and (not value or _ROW_OF_NUMBERS.fullmatch(value)) else key
