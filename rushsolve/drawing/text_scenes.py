"""Draws positions that are known only as text."""

import re
from collections.abc import Sequence

from rushsolve.drawing.colours import WHITE
from rushsolve.drawing.scene import Piece, Scene, grid, tiled
from rushsolve.regex import regex

MAX_WORD_LENGTH = 8  # The longest word that fits on a tile.
MAX_CELLS = 60  # Rows and columns beyond this many are not drawn.

TextCells = tuple[tuple[str, ...], ...]

_LISTED = regex(r"[(\[]{1,2}(.+?),?[)\]]{1,2}")  # A row, or a list of rows, in Python syntax.


class TextScenes:
    """One board for a series of texts: tiles if all are grids, otherwise one letter per cell."""

    def __init__(self, texts: Sequence[str]) -> None:
        grids = [_as_grid(text) for text in texts]
        shapes = {rows and (len(rows), len(rows[0])) for rows in grids}
        self.tiles = len(shapes) == 1 and None not in shapes
        self.grids = {}
        for text, rows in zip(texts, grids, strict=True):
            cells = rows if rows and self.tiles else _as_letters(text)
            self.grids[text] = [row[:MAX_CELLS] for row in cells[:MAX_CELLS]]
        height = max(map(len, self.grids.values()))
        width = max(len(rows[0]) for rows in self.grids.values())
        self.board = grid(height, width)._replace(is_text=not self.tiles)

    def then(self, before: Scene, move: str, text: str) -> Scene:
        after = before.then(move, self.scene(text).pieces)
        return after if self.tiles else after._replace(moved=())  # Brackets would split words.

    def scene(self, text: str) -> Scene:
        rows = self.grids[text]
        if self.tiles:
            return tiled(rows)
        letters = {
            (ord(char) * MAX_CELLS + row) * MAX_CELLS + col: Piece("digit", char, WHITE, row, col)
            for row, line in enumerate(rows)
            for col, char in enumerate(line)
            if char != " "
        }
        return Scene(self.board, letters)


def cut_into_cells(text: str) -> TextCells:
    return _as_grid(text) or _as_letters(text)


def _as_grid(text: str) -> TextCells | None:
    """A text is a grid if its lines have equally many short words, or are equally long words."""
    listed = _LISTED.fullmatch(text)
    if listed:
        lines = re.split(r"[)\]], [(\[]", listed[1])
        text = "\n".join(line.replace(", ", " ").replace("'", "") for line in lines)
    rows = tuple(tuple(line.split()) for line in text.splitlines())
    if len(set(map(len, rows))) != 1 or not rows[0]:
        return None
    if len(rows[0]) == 1 and len(rows) > 1 and not listed:
        rows = tuple(tuple(word) for (word,) in rows)
        return rows if len(set(map(len, rows))) == 1 else None
    words = [word for row in rows for word in row]
    plain = all(len(word) <= MAX_WORD_LENGTH and not set(word) & set(",()[]{}") for word in words)
    return rows if plain else None


def _as_letters(text: str) -> TextCells:
    lines = text.expandtabs().splitlines() or [""]
    width = max(1, *map(len, lines))
    return tuple(tuple(line.ljust(width)) for line in lines)
