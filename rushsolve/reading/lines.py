"""Cleans up single lines of text, and classifies them by how they look."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rushsolve.reading.memory import COPIES, ITEM_BYTES, check_memory
from rushsolve.regex import regex


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str] | None = None  # Known if the line came from a list such as `[1, 2, 3]`.


_TO_ASCII = {
    **dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\x1a\f"), ""),
    **dict.fromkeys(map(ord, "\v\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u3000"), " "),
    **dict.fromkeys([*range(0x2000, 0x200B), 0x205F], " "),  # Spaces of every width.
    **dict.fromkeys(range(ord("┌"), ord("╰") + 1), "+"),  # Corners and joints, of any weight.
    **dict.fromkeys(map(ord, "‐‑‒–—−─━═╌"), "-"),
    **dict.fromkeys(map(ord, "│┃║┆┊╎"), "|"),
    **dict.fromkeys(map(ord, "·∙⋅"), "."),
    **dict.fromkeys(map(ord, "“”„"), '"'),
    **dict.fromkeys(map(ord, "‘’"), "'"),
    **{ord("！") + step: chr(ord("!") + step) for step in range(94)},  # Full-width forms.
    **str.maketrans({"×": "x", "…": "...", "→": "->", "←": "<-"}),
}
LETTERS = regex(r"[^\W\d_]+")
SIMPLE_ROW = regex(r"(?!GOAL|START|INIT)[A-Z.ox](?:[A-Z.ox#]{1,13}|(?:[ ,;\t][A-Z.ox#]){2,6})")
PACKED = regex(r"[\w.#-]++")  # A row with nothing between its cells.
TOKEN = regex(r"""[^\s,;:|"'`]+""")

_COMMENT = regex(r"(?<=\s)(?:#(?![,;])|//)")
_UNDERLINE = regex(r"\s*+([-=*~_#])\1{2,}+\s*+")
_RULE = regex(r"(?=.*?(?:--|==|\+-|-\+))[-=+|: ]*+")
_DATE = r"[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[ T0-9:]*|[0-9]+/[0-9]+/20[0-9]{2}"
_CAPTION = regex(rf"N[or]\.? ?#?[0-9]+|[0-9]{{1,3}}[.):]|{_DATE}")
_MARKED_ROW = regex(r"""[\s|"']*+(?=[\w#]*+\.)[\w#.]{1,19}+[\s|"',;]*+""")
_ROW_WITH_O = regex(r"(?=.*o)[A-Zox#]{4,19}")
_NAME_WITH_DOT = regex(r"#?[A-Z][a-z]+[0-9]*\.[0-9]*|[\w#]+\.(?:txt|csv|json|sdk)")
_EXIT = regex(r"(?i:\bexit\b)")
_MAZE = regex(r"[#█ .$@&*+%A-Z0-9-]*+")
_DIRECTION = regex(r"\b(?:h|v|horizontal|vertical)\b", re.I)


def plain(text: str) -> str:
    """Changes typographic characters, such as curly quotes and box lines, back to ASCII."""
    return text if text.isascii() and text.isprintable() else text.translate(_TO_ASCII)


def join_lines(lines: Iterable[str], limit: int, too_long: Exception) -> str:
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        if (size := size + len(line) + 1) > limit:
            raise too_long
        if len(kept) % 1024 == 0:
            check_memory(COPIES * size + ITEM_BYTES * len(kept), "the text")
    return "\n".join(kept)


def is_fence(text: str) -> bool:
    return text.lstrip().startswith(("```", "~~~")) or text.strip() in ('"""', "'''")


def is_underline(text: str) -> bool:
    """Whether the line is one character repeated, like an underline."""
    return bool(_UNDERLINE.fullmatch(text))


def is_frame_line(text: str) -> bool:
    """Whether the line is part of a frame. Dashes alone are not: they may be empty cells."""
    return ("+" in text or "=" in text or "|" in text) and bool(_RULE.fullmatch(text))


def is_caption(text: str) -> bool:
    """Whether the line is a number or a date that can't be a row, such as `No. 3`."""
    return bool(_CAPTION.fullmatch(text.strip(" ,;\t")))


def lists_a_piece(text: str) -> bool:
    """Whether the line describes a piece by its direction and numbers, as `X,H,1,3,2` does."""
    numbers = re.findall(r"(?<![\w.])[0-9]+", text) if _DIRECTION.search(text) else []
    return len(numbers) > 1 and max(numbers) > "0" and "." not in TOKEN.findall(text)


def is_maze(text: str) -> bool:
    """Whether the text looks like a maze: walls, a few single objects, and no long piece."""
    if not (("#" in text or "█" in text) and _MAZE.fullmatch(text)):
        return False
    labels = re.findall(r"\w", text)
    has_player = text.count("@") + text.count("&") == 1 and set(labels) <= set("BX")
    return has_player or len(set(labels)) == len(labels) <= 4


def has_lowercase_word(text: str) -> bool:
    """Whether the text has a lower-case word. `o` and `x` don't count, as they may be cells."""
    return any(
        len(set(word)) > 2 and word[1:].islower() and len(set(word[1:]) - set("ox")) > 1
        for word in LETTERS.findall(text)
    )


@lru_cache(maxsize=64)  # Each line is tested when it arrives, and again with its paragraph.
def is_words(text: str) -> bool:
    """Whether a line by itself looks like words. A row has repeated labels or empty cells."""
    if is_caption(text):
        return True
    if _MARKED_ROW.fullmatch(text) or _ROW_WITH_O.fullmatch(text):
        return bool(_NAME_WITH_DOT.fullmatch(text))
    text = _EXIT.sub("", text[:300])
    words, tokens = LETTERS.findall(text), TOKEN.findall(text)
    if "." in tokens or "_" in tokens or any(map(is_long_token, tokens)):
        return False
    repeated = {word for word, following in pairwise(words) if word == following}
    repeats = [word in repeated or char * 2 in word for word in words for char in word]
    has_word = any(len(set(word)) > word.isascii() for word in words)
    return has_word and sum(repeats) * 2 <= len(repeats)


def is_long_token(token: str) -> bool:
    """Whether a token is long enough, and repetitive or numeric enough, to be a whole puzzle."""
    doubled = sum(map(str.__eq__, token, token[1:]))
    return len(token) >= 16 and (doubled >= 4 or token.replace(".", "").isdigit())


def without_comment(text: str) -> str:
    """The line without a trailing `# comment`. A `#` among cells is a wall, and stays."""
    mark = _COMMENT.search(text)
    if not mark or not (before := text[: mark.start()].rstrip()):
        return text
    after = text[mark.end() :]
    follows_cells = not before.strip("#. ") or (has_lowercase_word(before) and ":" not in before)
    precedes_cells = "; goal:" in after or after[:1] == "\t" or after[-1:] == "|"
    if mark[0] == "#" and (follows_cells or precedes_cells):
        return text
    words = [word for word in LETTERS.findall(after) if len(set(word)) > 2 and not word.isupper()]
    follows_board = max(map(len, before.split())) >= 36
    return before if mark[0] == "//" or (words and is_words(after)) or follows_board else text
