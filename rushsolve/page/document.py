"""Puts the data, the script and the styles together as one HTML file."""

import re
from base64 import b64encode
from collections.abc import Sequence
from graphlib import TopologicalSorter
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from rushsolve.drawing.pictures import FilePath, check_file, saving
from rushsolve.drawing.text import printable
from rushsolve.drawing.themes import DARK, LIGHT, theme_named
from rushsolve.errors import OptionError, shown
from rushsolve.page import SUFFIXES
from rushsolve.page.packing import PageData, packed
from rushsolve.page.puzzles import PagePuzzle

STYLES = "base.css", "board.css", "puzzles.css", "searches.css"
COLOURS = "background", "rim", "floor", "cell", "text", "faint", "solved"

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.M)
_COMMENT_OR_INDENT = re.compile(r"^ *(//.*\n|/\*(?s:.*?)\*/\n?)?", re.M)


def check_page(path: FilePath, theme: str | None, title: str = "") -> None:
    """Refuses a page that can't be saved, before any time is spent on making it."""
    check_file(path, SUFFIXES, "a page")
    if theme_named(theme).outlined:
        raise OptionError("an .html page has only the light and dark themes; to print, save a .pdf")
    if not isinstance(title, str):
        raise OptionError(f"the title is {shown(title)}; give it as text")


def save_puzzles(
    puzzles: Sequence[PagePuzzle],
    path: FilePath,
    theme: str | None,
    title: str = "",
    watching: float | None = None,
) -> None:
    """If `watching` is given, the page opens at the solution, ready to play at that speed."""
    names = {puzzle.cover["name"] for puzzle in puzzles}
    title = printable(title) or (names.pop() if len(names) == 1 else "Puzzles")
    index = {"covers": [puzzle.cover for puzzle in puzzles], "watching": watching}
    blocks = {f"puzzle-{number}": puzzle.body for number, puzzle in enumerate(puzzles, 1)}
    _save(path, "main-puzzles.js", title, theme, {"index": packed(index)} | blocks)


def save_replay(searches: PageData, path: FilePath, theme: str | None) -> None:
    title = f"Searches: {searches['name']}"
    _save(path, "main-searches.js", title, theme, {"searches": packed(searches)})


def _save(path: FilePath, main: str, title: str, theme: str | None, blocks: dict[str, str]) -> None:
    script = _shortened(_script(main))
    style = _shortened(_theme_colours() + "".join(map(_source, STYLES)))
    data = (f'<script type="text/plain" id="{id}">{text}</script>' for id, text in blocks.items())
    html = Template(_source("page.html")).substitute(
        theme=theme or "auto",
        title=escape(title),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        data="\n".join(data),
    )
    with saving(path) as file:
        file.write(html.encode())


def _script(main: str) -> str:
    """A module and all that it imports, as one. So no two modules may define the same name."""
    imports: dict[str, list[str]] = {}
    waiting = [main]
    while waiting:
        if (name := waiting.pop()) not in imports:
            imports[name] = _IMPORT.findall(_source(name))
            waiting += imports[name]
    joined = "\n".join(map(_source, TopologicalSorter(imports).static_order()))
    return re.sub(r"^export ", "", _IMPORT.sub("", joined), flags=re.M)


def _shortened(code: str) -> str:
    """Without indentation, and without comments that begin a line. So no string may span lines."""
    return _COMMENT_OR_INDENT.sub("", code)


def _theme_colours() -> str:
    """The colours of our pictures, as CSS variables."""
    return "".join(
        f".{name} {{ {' '.join(f'--{each}: {getattr(theme, each)};' for each in COLOURS)} }}\n"
        for name, theme in (("light", LIGHT), ("dark", DARK))
    )


def _source(name: str) -> str:
    return files("rushsolve.page").joinpath("web").joinpath(name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """The page's Content Security Policy allows just the script and the styles with this hash."""
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
