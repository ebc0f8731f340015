"""Single lines of text: made plain, and sorted by their looks."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str] | None = None
    """Where a list has given them. The text is then only for messages."""


_PLAIN = {
    **dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\x1a\f"), ""),
    **dict.fromkeys(map(ord, "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "‐‑‒–—−─━═"), "-"),
    **dict.fromkeys(map(ord, "│┃║"), "|"),
    **dict.fromkeys(map(ord, "┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬╭╮╰╯"), "+"),
    **dict.fromkeys(map(ord, "·∙⋅"), "."),
    **dict.fromkeys(map(ord, "“”„"), '"'),
    **dict.fromkeys(map(ord, "‘’"), "'"),
    **{ord("！") + step: chr(ord("!") + step) for step in range(94)},
    ord("×"): "x",
    ord("…"): "...",
    ord("→"): "->",
    ord("←"): "<-",
}
LETTERS = re.compile(r"[^\W\d_]+")
TOKEN = re.compile(r"""[^\s,;:|"'`]+""")

_REMARK = re.compile(r"(?<=\s)(?:#(?![,;])|//)")
_DECORATION = re.compile(r"\s*+([-=*~_#])\1{2,}+\s*+")
_RULE = re.compile(r"(?=.*?(?:--|==|\+-|-\+))[-=+|: ]*+")
_CAPTION = re.compile(
    r"N[or]\.? ?#?[0-9]+|[0-9]{1,3}[.):]|[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[ T0-9:]*|[0-9]+/[0-9]+/20.."
)
_DOTTED = re.compile(
    r"#?[A-Z][a-z]+[0-9]*\.[0-9]*|[\w#-]+\.(?:txt|csv|json|sdk)"
)  # Not an empty cell.
_EXIT = re.compile(r"(?i:\bexit\b)")
_DIRECTIONS = frozenset(("h", "v", "horizontal", "vertical"))


def plain(text: str) -> str:
    """The text with what word processors and terminals put in changed back to ASCII."""
    return text if text.isascii() and text.isprintable() else text.translate(_PLAIN)


def is_fence(text: str) -> bool:
    return text.lstrip().startswith(("```", "~~~")) or text.strip() in ('"""', "'''")


def is_separator_hint(text: str) -> bool:
    """Whether it is a line such as `sep=;`, which tells Excel what parts the cells."""
    return text[:-1] == "sep="


def is_decoration(text: str) -> bool:
    """Whether the line is one sign over and over, as an underline is."""
    return bool(_DECORATION.fullmatch(text))


def is_rule(text: str) -> bool:
    """Whether it is a line of a frame. Dashes alone may as well be empty cells."""
    return ("+" in text or "=" in text or "|" in text) and bool(_RULE.fullmatch(text))


def is_caption(text: str) -> bool:
    """Whether it is a number or a date, written as no row is."""
    return bool(_CAPTION.fullmatch(text.strip(" ,;\t")))


def is_listed(text: str) -> bool:
    """Whether it lists a piece by its direction and some numbers, as `X,H,1,3,2` does."""
    cells = re.findall(r"[\w.]+", text.lower())
    numbers = [cell for cell in cells if cell[0].isdigit()]
    has_direction = not _DIRECTIONS.isdisjoint(cells) and "." not in cells
    return has_direction and len(numbers) > 1 and max(numbers) > "0"


def has_small_word(text: str) -> bool:
    """Whether it holds a word in small letters. `o` and `x` are also marks among capitals."""
    return any(
        len(set(word)) > 2 and word[1:].islower() and len(set(word[1:]) - set("ox")) > 1
        for word in LETTERS.findall(text)
    )


@lru_cache(maxsize=64)  # A line is asked about as it comes, and again with its paragraph.
def is_words(text: str) -> bool:
    """Whether a line, seen alone, is words. In a row, labels repeat and empty cells are marked."""
    if is_caption(text):
        return True
    text = _EXIT.sub("", text[:300])
    words, tokens = LETTERS.findall(text), TOKEN.findall(text)
    if not any(len(set(word)) > word.isascii() for word in words):
        return False
    if "." in tokens or "_" in tokens or any(map(is_long_token, tokens)):
        return False
    if (
        len(tokens) == 1
        and "." in text
        and len(tokens[0]) < 20
        and not _DOTTED.fullmatch(tokens[0])
    ):
        return False
    return repeated_share(text) <= 0.5


def is_long_token(token: str) -> bool:
    """Whether a run of signs has the length and the doubled signs of a puzzle on one line."""
    doubled = sum(map(str.__eq__, token, token[1:]))
    return len(token) >= 16 and (doubled >= 4 or token.replace(".", "").isdigit())


def repeated_share(text: str, neighbour: str = "") -> float:
    """The share of letters that stand again next to themselves, in this line or the other."""
    words = LETTERS.findall(text)
    others = {*TOKEN.findall(neighbour), *(a for a, b in pairwise(words) if a == b)}
    repeats = [
        word[0] in others or sign * 2 in word[0] or sign in neighbour[max(at - 1, 0) : at + 2]
        for word in LETTERS.finditer(text)
        for at, sign in enumerate(word[0], word.start())
    ]
    return sum(repeats) / max(len(repeats), 1)


def _may_be_cells(text: str) -> bool:
    """Whether the words after such a text may be labels too."""
    return not text.strip("#. ") or (has_small_word(text) and ":" not in text)


def without_remark(text: str) -> str:
    """The line up to a closing `# remark`. A `#` among cells is a wall, and stays."""
    mark = _REMARK.search(text)
    if not mark or not (before := text[: mark.start()].rstrip()):
        return text
    after = text[mark.end() :]
    if mark[0] == "#" and (after[:1] == "\t" or after[-1:] == "|" or _may_be_cells(before)):
        return text
    words = [word for word in LETTERS.findall(after) if len(set(word)) > 2 and not word.isupper()]
    follows_board = max(map(len, before.split())) >= 36
    return before if mark[0] == "//" or (words and is_words(after)) or follows_board else text
