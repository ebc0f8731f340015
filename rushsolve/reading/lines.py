"""What a single line of text can be, other than a row of a puzzle."""

import re

Line = tuple[int, str]  # Its number in the file, and its text.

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
    ord("…"): "...",
    ord("→"): "->",
    ord("←"): "<-",
}
_LETTERS = re.compile(r"[^\W\d_]+")
_REMARK = re.compile(r"(?<=\s)(?:#(?![,;])|//)")
_NUMBERS = re.compile(r"[\d\s,;/_]*+")
_DECORATION = re.compile(r"\s*+([-=*~_#])\1{2,}+\s*+")


def plain(text: str) -> str:
    """The text with what word processors and terminals put in changed back to ASCII."""
    return text if text.isascii() and text.isprintable() else text.translate(_PLAIN)


def is_fence(text: str) -> bool:
    return text.lstrip().startswith(("```", "~~~", '"""', "'''"))


def is_decoration(text: str) -> bool:
    """Whether the line is one sign over and over, as an underline is."""
    return bool(_DECORATION.fullmatch(text))


def is_prose(text: str, neighbour: str = "") -> bool:
    """Whether a line holds words. In a row of a board, letters repeat, beside or beneath."""
    text = text[:300]
    if not _has_word(text) or any(map(_is_board, text.split())):
        return False
    near = "" if len(neighbour) > 16 and is_prose(neighbour) else neighbour
    repeats = [sign in near or sign * 2 in word for word in _LETTERS.findall(text) for sign in word]
    return sum(repeats) <= len(repeats) * (0.6 if " " in text.strip() else 0.4)


def _has_word(text: str) -> bool:
    return any(len(set(word)) > word.isascii() + 1 for word in _LETTERS.findall(text))


def _is_board(word: str) -> bool:
    """Whether a long word has the doubled signs of a board on one line."""
    return len(word) >= 16 and sum(map(str.__eq__, word, word[1:])) >= 4


def without_remark(text: str) -> str:
    """The line up to a closing `# remark`. A `#` among cells is a wall, and stays."""
    mark = _REMARK.search(text)
    if not mark:
        return text
    before, after = text[: mark.start()], text[mark.end() :]
    words = _LETTERS.findall(after)
    worded = any(len(set(word)) > 2 and not word.isupper() for word in words)
    after_numbers = _NUMBERS.fullmatch(before) and after[:1].isalnum() and " " in before.strip()
    after_board = max(map(len, before.split()), default=0) >= 36
    is_remark = mark[0] == "//" or worded or (after_numbers and after.islower()) or after_board
    return before.rstrip() if is_remark else text


def unguarded(cell: str) -> str:
    """A CSV cell without the apostrophe that keeps a spreadsheet from running it."""
    return cell[1:] if cell[:1] == "'" and cell[1:2] in ("=", "+", "-", "@", "'") else cell
