"""Settings such as `target: R`, from the options and from the text."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rushsolve.errors import OptionError, PuzzleError, quoted
from rushsolve.reading.cells import DELIMITERS, number, unquoted
from rushsolve.reading.grids import Size
from rushsolve.regex import regex

SETTINGS = ("kind", "target", "size", "exit", "goal")
KEYS = {
    **{key: key for key in SETTINGS},
    **dict.fromkeys(("start", "initial", "board", "grid", "puzzle"), "start"),
    **dict.fromkeys(("end", "final", "finish"), "goal"),
}

_KEY = rf"({'|'.join(KEYS)})(?:[ _](?:state|position|board|row|car|side))?"
_FIRST_KEY = regex(rf"""\s*+["']?{_KEY}["']?(?: *+[:=]|([\t;, ]|$))""", re.I | re.A)
_LATER_KEY = regex(rf"""(?<=[;, ])"?{_KEY}"? ?[:=]""", re.I | re.A)
_KEY_IN_MARKUP = regex(
    r"\s*+(?=[-*]|const |let |var )(?:[-*] ++|[a-z]++ )?"
    r"(?:\*\*)?([A-Za-z_ ]++)(?:\*\*)?([:=])(?:\*\*)?"
)
_SENTENCE = regex(r"[a-z]{2} [a-z]{2}")
_OPENERS = "|", "|-", ">", ">-", '"""', "'''"  # These open a multi-line string in YAML or Python.
_ARROW = regex(r"(?<=[\d_]) ?[-=]> ?(?=[\d_])")
_ROW_OF_NUMBERS = regex(r"[\d_]++(?:[\s,;/]++[\d_]++){3,}+|[\d_]{3}(?:/[\d_]{3}){1,2}")


class PuzzleSettings(NamedTuple):
    """An option overrides a puzzle's own setting, which overrides one from earlier in the file."""

    options: Mapping[str, str] = {}
    own: Mapping[str, str] = {}
    inherited: Mapping[str, str] = {}

    def get(self, key: str) -> str | None:
        for settings in self:
            if key in settings:
                return settings[key]
        return None

    def name_target_or_exit(self) -> bool:
        return self.get("target") is not None or self.get("exit") is not None

    def size(self) -> Size | None:
        """Rows and columns, from `6` or `6x7`."""
        text = self.get("size")
        if text is None:
            return None
        sides = re.split(r"[xX\N{MULTIPLICATION SIGN}*, ]+", text, maxsplit=1)
        try:
            height, width = number(sides[0], "the size"), number(sides[-1], "the size")
        except PuzzleError:
            advice = "write a whole number such as 6, or rows and columns such as 5x6"
            raise PuzzleError(f"the size is {quoted(text)}; {advice}") from None
        if not (height and width):
            raise PuzzleError(f"the size is {quoted(text)}; each side must be 1 or more")
        return height, width


def kind_name(text: str) -> str:
    """A kind as the table of families spells it: `Rush Hour` becomes `rushhour`."""
    return "".join(filter(str.isalnum, text.lower()))


def merge(settings: dict[str, str], more: Mapping[str, str]) -> str | None:
    """Adds more settings in place. Returns an error message if any contradicts an earlier one."""
    twice = [key for key, value in more.items() if settings.setdefault(key, value) != value]
    return f"`{twice[0]}:` is given twice; keep one" if twice else None


def read_fields(text: str) -> list[tuple[str, str]]:
    """The `key: value` pairs on a line, separated by semicolons. Empty for any other line."""
    if ">" in text and len(sides := _ARROW.split(text)) == 2:  # `1 2 3 0 -> 3 2 1 0`
        text = f"{'' if _FIRST_KEY.match(text) else 'start: '}{sides[0]}; goal: {sides[1]}"
    if (markup := _KEY_IN_MARKUP.match(text)) and not _SENTENCE.search(text, markup.end()):
        text = markup[1] + markup[2] + text[markup.end() :]  # `- target: B`, `**Exit:** left`
    first = _FIRST_KEY.match(text)
    if not first:
        return []
    key, rest = KEYS[first[1].lower()], text[first.end() :]
    if first[2] is not None and not _is_key(first[1], rest):
        return []
    parts = [key, *_LATER_KEY.split(rest)]
    values = [value.strip().rstrip(";,").strip() for value in parts[1::2]]
    values = ["" if value in _OPENERS else value.removeprefix('"""') for value in values]
    keys = [KEYS[key.lower()] for key in parts[0::2]]
    return [(real_key(key, value), value) for key, value in zip(keys, values, strict=True)]


def _is_key(word: str, rest: str) -> bool:
    """Whether a word with no colon is a key, as in `Goal` alone, `start,2,6,3` or `target R`."""
    cells = rest.strip(DELIMITERS + " ")
    if word.lower() in ("target", "exit"):
        return bool(re.fullmatch("[A-Za-z0-9]|(?i:left|right|top|bottom)", cells))
    return word.lower() in ("start", "initial", "goal") and (not cells or cells[0].isdigit())


def real_key(key: str, value: str) -> str:
    """The key that the writer meant: some files call the goal position `target`."""
    is_position = not value or _ROW_OF_NUMBERS.fullmatch(unquoted(value))
    return "goal" if key == "target" and is_position else key


def size_option(size: int | str | Size) -> Size:
    """Rows and columns, from the size that a caller asks for."""
    text = "x".join(map(str, size)) if isinstance(size, (tuple, list)) else str(size).strip()
    try:
        found = PuzzleSettings({"size": text}).size()
    except PuzzleError as error:
        raise OptionError(error.reason) from None
    if found is None:
        raise OptionError("the size is empty; give one such as 6 or 5x6")
    return found
