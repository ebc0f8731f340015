"""A block is the text of one puzzle, or of a stack of them, ready for a family to read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from math import inf
from typing import Any, Self

from rushsolve.notes import Note
from rushsolve.reading.cells import DELIMITERS, cells_of, separator_of, split_cells, split_setting
from rushsolve.reading.grids import EMPTY_MARKS, Size, TextGrid, flat, is_rectangle, width_of
from rushsolve.reading.lines import Line, is_frame_line
from rushsolve.reading.settings import PuzzleSettings, kind_name
from rushsolve.reading.signs import grid_of
from rushsolve.regex import regex

_LETTER = regex(r"[^\W\d_xX]")


@dataclass(frozen=True)
class Block:
    """Rows that belong together, with their titles and settings."""

    line: int | None
    lines: Sequence[Line] = ()  # The rows, their frame, and the empty lines in and around them.
    settings: PuzzleSettings = PuzzleSettings()  # noqa: RUF009
    source: str | None = None
    titles: Sequence[Line] = ()
    stated_size: Size | None = None  # The size given by a line such as `3` or `6 7` above the rows.
    is_table: bool = False  # Whether each row lists one piece, rather than drawing the board.
    is_single: bool = False  # Whether the syntax rules out a stack of several puzzles.
    is_record: bool = False  # Whether it comes from JSON, or from a row of a table of puzzles.
    error: str | None = None
    notes: tuple[str, ...] = ()
    signs: str = ""  # The signs of its family, if its rows were recognised by them.
    given: Sequence[Line] = ()  # Every line that was gathered for it, to be accounted for.
    unused: Mapping[str, Any] = field(default_factory=dict)  # A record's other keys.

    @cached_property
    def rows(self) -> list[str]:
        return [line.text for line in self.lines if line.text.strip(" ") or self.signs]

    @cached_property
    def grid(self) -> TextGrid:
        if self.signs:
            return grid_of("\n".join(self.rows), self.signs)
        listed = [line.cells for line in self.lines if line.cells is not None]
        if len(listed) == len(self.rows):
            return listed
        grid = split_cells(self.rows)
        # One row of long labels, such as `AB CD`, would otherwise be folded into a square.
        if len(self.rows) == 1 and self.settings.own.get("size") == f"1x{len(grid)}":
            return [list(map("".join, grid))] if len(grid) > 1 else grid
        return grid

    def goal_grid(self) -> TextGrid | None:
        """The cells of its `goal:`, for a family whose goal is a grid."""
        if not (goal := self.settings.get("goal")):
            return None
        return grid_of(goal, self.signs) if self.signs else split_setting(goal)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether the rows have so few letters that those may be typos among numbers."""
        if self.is_table:
            return False
        text = "".join(self.rows)
        letters = len(_LETTER.findall(text))
        return letters <= 3 or letters < sum(map(text.count, "0123456789"))

    @property
    def kind(self) -> str | None:
        """The kind that the user named, as the table of families spells it."""
        kind = self.settings.get("kind")
        return kind and kind_name(kind)

    def size(self) -> Size | None:
        return self.stated_size or self.settings.size()

    @staticmethod
    def of_line(line: Line) -> "Block":
        """The block for a one-line puzzle. It skips `__init__` and its defaults, for speed."""
        block = object.__new__(Block)
        vars(block).update(line=line.number, lines=[line], is_single=True, unused={})
        return block

    def bare_line(self) -> str | None:
        """The text of the block, if it is one line with no title, setting or note."""
        has_more = self.titles or self.is_record or self.error or self.notes or any(self.settings)
        is_bare = len(self.lines) == 1 and not (has_more or self.lines[0].cells)
        return self.lines[0].text if is_bare else None

    def with_context(self, **fields: Any) -> Self:
        """Like `replace`, for fields that don't affect the cells, so it keeps the cached ones."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **fields)
        return copy

    def with_note(self, note: Note) -> Self:
        return self.with_context(notes=(*self.notes, note))

    def with_unused(self, keys: Mapping[str, Any]) -> Self:
        return self.with_context(unused={**self.unused, **keys}) if keys else self

    def with_titles_as_rows(self, count: int) -> "Block":
        kept = len(self.titles) - count
        return replace(self, lines=[*self.titles[kept:], *self.lines], titles=self.titles[:kept])

    def drawn_as(
        self, kind: str, grid: TextGrid, goal: TextGrid | None = None, **implied: str
    ) -> "Block":
        """The same puzzle, after a format of its own has been turned into plain grids. The format
        may imply settings."""
        options, own, inherited = self.settings
        own = {**implied, **own, "kind": kind}
        if goal:
            own["goal"] = "\n".join(map(" ".join, goal))
            options = {key: value for key, value in options.items() if key != "goal"}
        lines = [Line(self.line or 0, " ".join(row), row) for row in grid]
        settings = PuzzleSettings(options, own, inherited)
        plain = Block(self.line, lines, settings, self.source, self.titles, self.stated_size)
        return plain.with_context(is_single=True, notes=self.notes, unused=self.unused)

    def has_stripped_spaces(self, grid: TextGrid) -> bool:
        """Whether the empty cells must be spaces, which may have been stripped from the rows."""
        cells = flat(grid)
        if " " in cells:
            return EMPTY_MARKS.isdisjoint(cells)
        if is_rectangle(grid) or not set("o0O").isdisjoint(cells):
            return False
        return all(row.strip().replace("#", "").isalnum() for row in self.rows)

    # Ways to cut a stack into puzzles. Each returns an empty list if it does not apply.

    def split_paragraphs(self) -> list["Block"]:
        """Cuts at empty lines, comments and underlines."""
        numbers = [line.number for line in self.lines if line.text.strip(DELIMITERS + " ")]
        gaps = {later for number, later in pairwise(numbers) if later > number + 1}
        return self._cut([at for at, line in enumerate(self.lines) if line.number in gaps])

    def split_every(self, height: int) -> list["Block"]:
        """Cuts after every `height` rows, allowing up to three empty rows between grids."""
        texts = [line.text for line in self.lines]
        rows = [at for at, text in enumerate(texts) if text.strip(" ") and not is_frame_line(text)]
        for gap in range(4):
            step = height + gap
            between = [texts[at] for n, at in enumerate(rows) if n % step >= height]
            if (len(rows) + gap) % step == 0 and not "".join(between).strip(DELIMITERS + " #"):
                ends = [at + 1 for at in rows[height - 1 : -1 : step]]
                # A frame's last line goes with the rows above it.
                return self._cut([at + is_frame_line(texts[at]) for at in ends], gap)
        return []

    def split_squares(self) -> list["Block"]:
        width = width_of(self.grid)
        return self.split_every(width) if len(self.grid) > width > 1 else []

    def split_by_width(self) -> list["Block"]:
        """Cuts where the width changes, if every part is then a square or a stack of squares."""
        if self.error or self.is_table or self.stated_size or len(self.rows) < 6:
            return []
        rows = [at for at, line in enumerate(self.lines) if line.text.strip(" ")]
        runs = [(width, len(list(run))) for (width, _), run in groupby(self.rows, _layout)]
        if any(width < 3 or height % width for width, height in runs):
            return []
        return self._cut([rows[at] for at in accumulate(height for _, height in runs[:-1])])

    def _cut(self, places: list[int], gap: int = 0) -> list["Block"]:
        if not places or self.is_single:
            return []
        parts = []
        for begin, end in pairwise([0, *places, len(self.lines)]):
            lines = self.lines[begin + gap * bool(begin) : end]
            after = self.lines[end].number if end < len(self.lines) else inf
            before = self.lines[begin].number if begin else 0
            given = [line for line in self.given if before <= line.number < after]
            if begin:
                line = next((line.number for line in lines if line.text.strip()), self.line)
                parts.append(replace(self, line=line, lines=lines, given=given, titles=()))
            else:
                parts.append(replace(self, lines=lines, given=given))
        return parts


def _layout(row: str) -> tuple[int, str]:
    separator = separator_of([row])
    return len(cells_of(row, separator)), separator
