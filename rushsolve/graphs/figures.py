"""What all figures share: setting up Matplotlib, a 16:9 page, and drawing users' text safely."""

import io
import os
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from rushsolve.drawing.pictures import FilePath, check_file, saving, suffix_of
from rushsolve.drawing.text import printable
from rushsolve.drawing.themes import LIGHT, Theme
from rushsolve.errors import OptionError
from rushsolve.extras import install_extra
from rushsolve.puzzle import Puzzle

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WIDTH, HEIGHT, DPI = 12.8, 7.2, 150  # Inches. A PNG has 1920 by 1080 pixels.
NOTEBOOK_DPI = 80
METADATA: dict[str, dict[str, Any]] = {  # With no date, the same figure has the same bytes.
    ".png": {},
    ".svg": {"Date": None},
    ".pdf": {"CreationDate": None},
}
FONT = "DejaVu Sans"

DrawFigure = Callable[["Figure", Theme], None]


def has_matplotlib() -> bool:
    return find_spec("matplotlib") is not None


def check_figure(path: FilePath) -> None:
    """Refuses a figure that can't be saved, before any time is spent on searching."""
    check_file(path, METADATA, "a figure")
    if not has_matplotlib():
        raise OptionError(
            f"a figure needs Matplotlib, which is not installed; {install_extra('figures')}"
        )


def save_figure(draw: DrawFigure, path: FilePath, theme: Theme) -> None:
    data = _rendered(draw, suffix_of(path), theme)
    with saving(path) as file:
        file.write(data)


def for_notebook(draw: DrawFigure) -> bytes:
    return _rendered(draw, ".png", LIGHT, NOTEBOOK_DPI)


def _rendered(draw: DrawFigure, suffix: str, theme: Theme, dpi: int = DPI) -> bytes:
    """The user's own settings for Matplotlib are neither used nor changed."""
    from matplotlib import style
    from matplotlib.figure import Figure

    with style.context(["default", _style(theme)]):
        draw(figure := Figure((WIDTH, HEIGHT)), theme)
        data = io.BytesIO()
        figure.savefig(data, format=suffix[1:], dpi=dpi, metadata=METADATA[suffix])
    return data.getvalue()


def title_of(puzzle: Puzzle[Any]) -> str:
    """What kind of puzzle it is, and the name of its file."""
    kind = puzzle.look.describe().partition(",")[0] if puzzle.forms.reads_back else ""
    kind = kind[:1].upper() + kind[1:]
    name = (
        os.path.basename(puzzle.source) if puzzle.source and os.path.isfile(puzzle.source) else ""
    )
    return f"{kind} ({name})" if kind and name else kind or name or "State graph"


def add_heading(figure: "Figure", title: str, subtitle: str, theme: Theme) -> None:
    write_text(figure, 0.03, 0.93, title, 72, size=21, weight="bold")
    write_text(figure, 0.03, 0.88, subtitle, 120, size=14, color=theme.faint)


def write_text(place: Any, x: float, y: float, text: str, max_length: int, **style: Any) -> None:
    """Writes a text that may be the user's on a figure or its axes, in at most `max_length`
    letters."""
    text, fonts = text_and_fonts(text, max_length)
    place.text(x, y, text, family=fonts, **style)


def text_and_fonts(text: str, max_length: int) -> tuple[str, list[str]]:
    """The text as it can be drawn, and the fonts for it. A character that no font has becomes a
    code."""
    from rushsolve.drawing.font_files import cjk_fonts  # Pillow is slow to import.

    text = printable(text)
    if len(text) > max_length:
        text = f"{text[: max_length // 2 - 1]}…{text[-max_length // 2 :]}"
    families = ["sans-serif"]  # That is FONT, but in an SVG it also names others.
    lacking = set() if text.isascii() else set(map(ord, text)) - _glyphs(None)[1]
    for font in cjk_fonts() if lacking else ():
        family, glyphs = _glyphs(str(font.source))
        if lacking & glyphs:
            families.append(family)
            lacking -= glyphs
    return text.translate({code: f"U+{code:04X}" for code in lacking}), families


@cache
def _glyphs(path: str | None) -> tuple[str, frozenset[int]]:
    """The name and the characters of the font in a file, or else of the usual font."""
    from matplotlib import font_manager

    if path is not None:
        font_manager.fontManager.addfont(path)
    font = font_manager.get_font(path or font_manager.findfont(FONT))
    return font.family_name, frozenset(font.get_charmap())


def _style(theme: Theme) -> dict[str, Any]:
    inked = "text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"
    return {
        "text.parse_math": False,
        "svg.fonttype": "none",  # Text stays text, which can be searched and edited.
        "svg.hashsalt": "rushsolve",
        "font.size": 13,
        "legend.frameon": False,
        **{f"axes.spines.{side}": False for side in ("left", "right", "top")},
        **dict.fromkeys(["figure.facecolor", "axes.facecolor"], theme.background),
        **dict.fromkeys(["axes.edgecolor", "xtick.color", "ytick.color"], theme.rim),
        **dict.fromkeys(inked, theme.text),
    }
