"""Choose a font for each character, and a replacement for a character that no font has.

A PDF can leave Chinese, Japanese and Korean to its viewer's fonts, and a PNG or a GIF can't. So
each function has to know whether the text is `in_pdf`.
"""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain, groupby

from rushsolve.drawing.font_files import VIEWER_FONTS, Font, ViewerFont, file_fonts
from rushsolve.drawing.text import printable
from rushsolve.extras import install_extra

MAX_NAMED = 5  # A note names at most this many missing characters.


@cache
def _font_for(char: str, bold: bool, in_pdf: bool) -> Font | None:
    fonts: Iterable[Font] = chain(file_fonts(bold), VIEWER_FONTS if in_pdf else ())
    return next((font for font in fonts if font.has(char)), None)


def missing(text: str, in_pdf: bool = True) -> list[str]:
    """The characters that no font has."""
    chars = "" if text.isascii() else _normalised(text)
    return [char for char in chars if not _font_for(char, True, in_pdf)]


def drawable(text: str, in_pdf: bool = True) -> str:
    """The text with a code, such as U+1F697, in place of each character that no font has."""
    return _normalised(text).translate({ord(char): _code(char) for char in missing(text, in_pdf)})


@lru_cache(maxsize=4096)
def runs(text: str, bold: bool, in_pdf: bool = True) -> list[tuple[Font, str]]:
    """Split a text into runs of characters that share a font."""
    groups = groupby(drawable(text, in_pdf), lambda char: _font_for(char, bold, in_pdf))
    return [(font, "".join(chars)) for font, chars in groups if font]


@lru_cache(maxsize=4096)
def width(text: str, bold: bool, in_pdf: bool = True) -> float:
    """The width of a text at font size 1."""
    return sum(sum(map(font.advance, run)) for font, run in runs(text, bold, in_pdf))


def notes_on(texts: Iterable[str], in_pdf: bool = True) -> list[str]:
    """Notes for the user on characters in these texts that can't be drawn properly."""
    texts = [text for text in texts if not text.isascii()]
    notes = []
    add_a_font = f"install the font Noto Sans CJK, or {install_extra('fonts')}"
    if chars := list(dict.fromkeys(char for text in texts for char in missing(text, in_pdf))):
        named = list(map(_described, chars))
        listed = ", ".join(named[:MAX_NAMED]) + (", and more" if len(named) > MAX_NAMED else "")
        is_cjk = any(font.has(char) for font in VIEWER_FONTS for char in chars)
        remedy = f"; for Chinese, Japanese and Korean, {add_a_font}" if is_cjk else ""
        notes.append(
            "some characters are not in any available font, so they are drawn as codes: "
            f"{listed}{remedy}"
        )
    if any(isinstance(font, ViewerFont) for text in texts for font, _ in runs(text, True, in_pdf)):
        notes.append(
            "this computer has no font for some Chinese, Japanese or Korean characters, so a PDF "
            "viewer that has none either will show gaps or empty boxes; to put the characters "
            f"into the PDF itself, {add_a_font}"
        )
    if any(sum(map(_needs_shaping, text)) > 1 for text in texts):
        notes.append("Arabic, Hebrew and Indic words may be drawn letter by letter, left to right")
    return notes


def _described(char: str) -> str:
    """Unicode's name for a Chinese character only repeats its code, so that is left out."""
    name = unicodedata.name(char, "").lower()
    is_useful = name and not name.startswith("cjk")
    return f"{_code(char)} for {char}" + (f" ({name})" if is_useful else "")


def _needs_shaping(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL") or "\u0900" <= char <= "\u0dff"


def _normalised(text: str) -> str:
    """Combine accents with their letters, and drop the mark that asks for a coloured emoji."""
    return printable(unicodedata.normalize("NFC", text).replace("\ufe0f", ""))


def _code(char: str) -> str:
    return f"U+{ord(char):04X}"
