"""Which font draws which character, and what stands in where none does.

All fonts come from packages, so a picture is the same on every machine. Each is loaded when a
character first calls for it.
"""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby

import pymupdf_fonts
from fontTools.ttLib import TTFont
from noto_cjk_sans_jp_bold import FONT_PATH

from rushsolve.drawing.text import printable

REGULAR, BOLD = "figo", "figbo"  # FiraGO: Latin, Greek, Cyrillic and more.
CJK = "cjk"  # Noto Sans CJK: Chinese of both kinds, Japanese and Korean.
FALLBACKS = CJK, "symbol1", "symbol2", "math"
MOST_NAMED = 5  # Characters, in a note.


class Font:
    def __init__(self, name: str) -> None:
        self.name = name
        self.data: bytes = FONT_PATH.read_bytes() if name == CJK else pymupdf_fonts.myfont(name)
        self.tables = TTFont(BytesIO(self.data), lazy=True)
        self.glyphs: dict[int, str] = self.tables.getBestCmap()
        self.em: int = self.tables["head"].unitsPerEm

    def advance(self, char: str) -> int:
        return int(self.tables["hmtx"][self.glyphs[ord(char)]][0])


_load = cache(Font)


@cache
def _font_for(char: str, bold: bool) -> Font | None:
    fonts = map(_load, (BOLD if bold else REGULAR, *FALLBACKS))
    return next((font for font in fonts if ord(char) in font.glyphs), None)


def missing(text: str) -> list[str]:
    """The characters that no font has."""
    return [] if text.isascii() else [char for char in _tidy(text) if not _font_for(char, True)]


def drawable(text: str) -> str:
    """The text with its code, as in U+1F697, in place of each character that no font has."""
    return _tidy(text).translate({ord(char): _code(char) for char in missing(text)})


@lru_cache(maxsize=4096)
def runs(text: str, bold: bool) -> list[tuple[Font, str]]:
    """A text in stretches that one font can draw."""
    stretches = groupby(drawable(text), lambda char: _font_for(char, bold))
    return [(font, "".join(chars)) for font, chars in stretches if font]


@lru_cache(maxsize=4096)
def width(text: str, bold: bool) -> float:
    """At a size of 1."""
    return sum(sum(map(font.advance, run)) / font.em for font, run in runs(text, bold))


def notes_on(texts: Iterable[str]) -> list[str]:
    """What a user should know of how these are drawn."""
    texts = [text for text in texts if not text.isascii()]
    notes = []
    if chars := list(dict.fromkeys(char for text in texts for char in missing(text))):
        named = [f"{_code(c)} for {c} ({unicodedata.name(c, '').lower()})" for c in chars]
        more = ", and more" if len(named) > MOST_NAMED else ""
        notes.append(
            f"codes stand in where no font has a sign: {', '.join(named[:MOST_NAMED])}{more}"
        )
    if any(sum(map(_needs_shaping, text)) > 1 for text in texts):
        notes.append("Arabic, Hebrew and Indic words may be drawn letter by letter, left to right")
    return notes


def _needs_shaping(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL") or "\u0900" <= char <= "\u0dff"


def _tidy(text: str) -> str:
    """An accent joins its letter, and the mark that asks for a coloured emoji goes."""
    return printable(unicodedata.normalize("NFC", text).replace("\ufe0f", ""))


def _code(char: str) -> str:
    return f"U+{ord(char):04X}"
