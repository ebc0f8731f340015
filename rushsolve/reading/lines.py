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
    **dict.fromkeys(range(ord("┌"), ord("╰") + 1), "+"),  # Corners and joints, of any weight.
    **dict.fromkeys(map(ord, "‐‑‒–—−─━═╌"), "-"),
    **dict.fromkeys(map(ord, "│┃║┆┊╎"), "|"),
    **dict.fromkeys(map(ord, "·∙⋅"), "."),
    **dict.fromkeys(map(ord, "“”„"), '"'),
    **dict.fromkeys(map(ord, "‘’"), "'"),
    **{ord("！") + step: chr(ord("!") + step) for step in range(94)},
    ord("×"): "x",
    ord("…"): "...",
    ord("→"): "->",
    ord("←"): "<-",
}
_PLAIN |= str.maketrans(dict.fromkeys("\v\x1c\x1d\x1e\x1f\x85\u1680\u2028\u2029", " "))
_PLAIN |= dict.fromkeys([*range(0x2000, 0x200B), 0x205F], " ")  # Spaces of each width.
LETTERS = re.compile(r"[^\W\d_]+")
BARE_ROW = re.compile(r"(?!GOAL|START|INIT)[A-Z.ox](?:[A-Z.ox#]{1,13}|(?:[ ,;\t][A-Z.ox#]){2,6})")
PACKED = re.compile(r"[\w.#-]++")  # A row with nothing between its cells.
TOKEN = re.compile(r"""[^\s,;:|"'`]+""")

_REMARK = re.compile(r"(?<=\s)(?:#(?![,;])|//)")
_DECORATION = re.compile(r"\s*+([-=*~_#])\1{2,}+\s*+")
_RULE = re.compile(r"(?=.*?(?:--|==|\+-|-\+))[-=+|: ]*+")
_DATE = r"[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[ T0-9:]*|[0-9]+/[0-9]+/20[0-9]{2}"
_CAPTION = re.compile(rf"N[or]\.? ?#?[0-9]+|[0-9]{{1,3}}[.):]|{_DATE}")
_MARKED_ROW = re.compile(r"""[\s|"']*+(?=[\w#]*+\.)[\w#.]{1,19}+[\s|"',;]*+""")
_ROW_WITH_O = re.compile(r"(?=.*o)[A-Zox#]{4,19}")
_DOTTED = re.compile(r"#?[A-Z][a-z]+[0-9]*\.[0-9]*|[\w#]+\.(?:txt|csv|json|sdk)")
_EXIT = re.compile(r"(?i:\bexit\b)")
_WALLS = re.compile(r"[#█ .$@&*+%A-Z0-9-]*+")
_DIRECTION = re.compile(r"\b(?:h|v|horizontal|vertical)\b", re.I)


def plain(text: str) -> str:
    """The text with what word processors and terminals put in changed back to ASCII."""
    return text if text.isascii() and text.isprintable() else text.translate(_PLAIN)


def is_fence(text: str) -> bool:
    return text.lstrip().startswith(("```", "~~~")) or text.strip() in ('"""', "'''")


def is_separator_hint(text: str) -> bool:
    """Whether it is a line such as `sep=;`, which tells Excel what separates the cells."""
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
    numbers = re.findall(r"(?<![\w.])[0-9]+", text) if _DIRECTION.search(text) else []
    return len(numbers) > 1 and max(numbers) > "0" and "." not in TOKEN.findall(text)


def is_walls(text: str) -> bool:
    """Whether it draws walls, with a few things among them and no long piece, as a maze does."""
    if not (("#" in text or "█" in text) and _WALLS.fullmatch(text)):
        return False
    labels = re.findall(r"\w", text)
    has_player = text.count("@") + text.count("&") == 1 and set(labels) <= set("BX")
    return has_player or len(set(labels)) == len(labels) <= 4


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
    if _MARKED_ROW.fullmatch(text) or _ROW_WITH_O.fullmatch(text):
        return bool(_DOTTED.fullmatch(text))
    text = _EXIT.sub("", text[:300])
    words, tokens = LETTERS.findall(text), TOKEN.findall(text)
    if "." in tokens or "_" in tokens or any(map(is_long_token, tokens)):
        return False
    twice = {word for word, following in pairwise(words) if word == following}
    repeats = [word in twice or sign * 2 in word for word in words for sign in word]
    has_word = any(len(set(word)) > word.isascii() for word in words)
    return has_word and sum(repeats) * 2 <= len(repeats)


def is_long_token(token: str) -> bool:
    """Whether a run of signs has the length and the doubled signs of a puzzle on one line."""
    doubled = sum(map(str.__eq__, token, token[1:]))
    return len(token) >= 16 and (doubled >= 4 or token.replace(".", "").isdigit())


def _may_be_cells(text: str) -> bool:
    """Whether the words after such a text may be labels too."""
    return not text.strip("#. ") or (has_small_word(text) and ":" not in text)


def without_remark(text: str) -> str:
    """The line up to a closing `# remark`. A `#` among cells is a wall, and stays."""
    mark = _REMARK.search(text)
    if not mark or not (before := text[: mark.start()].rstrip()):
        return text
    after = text[mark.end() :]
    if mark[0] == "#" and (
        "; goal:" in after or after[:1] == "\t" or after[-1:] == "|" or _may_be_cells(before)
    ):
        return text
    words = [word for word in LETTERS.findall(after) if len(set(word)) > 2 and not word.isupper()]
    follows_board = max(map(len, before.split())) >= 36
    return before if mark[0] == "//" or (words and is_words(after)) or follows_board else text
