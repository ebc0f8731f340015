"""Single lines of text: made plain, and told from fences, underlines, prose and remarks."""

import re

from rushsolve.errors import PuzzleError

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
    ord("×"): "x",
    ord("…"): "...",
    ord("→"): "->",
    ord("←"): "<-",
}
_LETTERS = re.compile(r"[^\W\d_]+")
_REMARK = re.compile(r"(?<=\s)(?:#(?![,;])|//)")
_DECORATION = re.compile(r"\s*+([-=*~_#])\1{2,}+\s*+")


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


def is_prose(text: str, neighbour: str = "") -> bool:
    """Whether a line holds words. In a row of a board, letters repeat, beside or beneath."""
    text = text[:300]
    if not any(len(set(word)) > 1 + word.isascii() for word in _LETTERS.findall(text)):
        return False
    if any(map(_is_board, text.split())):
        return False
    if len(neighbour) > 18 and is_prose(neighbour):  # Two lines of a heading may begin alike.
        neighbour = ""
    # Indentation may be empty cells, or may have been lost from one of the lines.
    return _is_unlike(text, neighbour) and _is_unlike(text.strip(), neighbour.strip())


def without_remark(text: str) -> str:
    """The line up to a closing `# remark`. A `#` among cells is a wall, and stays."""
    mark = _REMARK.search(text)
    if not mark or not (before := text[: mark.start()].rstrip()):
        return text
    after = text[mark.end() :]
    worded = any(len(set(word)) > 2 and not word.isupper() for word in _LETTERS.findall(after))
    follows_board = max(map(len, before.split())) >= 36
    return before if mark[0] == "//" or worded or follows_board else text


def csv_cells(text: str, delimiter: str) -> list[str]:
    import csv

    try:
        cells = next(csv.reader([text.strip(" ")], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise PuzzleError(f"this is no row of CSV: {error}") from None
    return [unguarded(cell.strip()) for cell in cells]


def unguarded(cell: str) -> str:
    """A CSV cell without the apostrophe that keeps a spreadsheet from running it."""
    return cell[1:] if cell[:1] == "'" and cell[1:2] in ("=", "+", "-", "@", "'") else cell


def _is_board(word: str) -> bool:
    """Whether a long word has the doubled signs of a board on one line."""
    return len(word) >= 16 and sum(map(str.__eq__, word, word[1:])) >= 4


def _is_unlike(text: str, neighbour: str) -> bool:
    """Whether at most half of the letters stand again beside them or about beneath them."""
    words = set(neighbour.split())
    repeats = [
        word[0] in words or sign * 2 in word[0] or sign in neighbour[max(at - 1, 0) : at + 2]
        for word in _LETTERS.finditer(text)
        for at, sign in enumerate(word[0], word.start())
    ]
    return sum(repeats) * 2 <= len(repeats)
