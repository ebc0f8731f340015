"""A paragraph collects consecutive lines, and the settings that are written among them."""

import re
from dataclasses import dataclass, field

from rushsolve.reading.block import Block
from rushsolve.reading.cells import split_cells, unquoted
from rushsolve.reading.lines import TOKEN, Line, has_lowercase_word, is_words
from rushsolve.reading.margins import block_of_signs, make_block
from rushsolve.reading.row_pattern import RowPattern
from rushsolve.reading.settings import PuzzleSettings, merge
from rushsolve.reading.signs import is_made_of
from rushsolve.regex import regex

_SIZE = regex(r"([0-9]{1,3})(?:[xX*, ]+([0-9]{1,3}))?")
_PLAIN_CELLS = regex(r"[\w#.% ]++")
_NAMED_GOAL = regex(r"(?i:next|snail|blank)|[a-z]{3} [a-z]")  # A goal given by name.
_PROSE = regex(r"#?[A-Z][a-z]{3}[^.]*$|# .*[^\W_]{2}|---|===")


@dataclass
class Paragraph:
    lines: list[Line] = field(default_factory=list)  # May begin and end with empty lines.
    fields: dict[str, str] = field(default_factory=dict)
    key_line: int | None = None  # The line number of the first setting.
    error: str | None = None
    last_row: str = ""
    start_line: int = 0  # The line number of `start:`, or 0 if it has none.
    signs: str = ""  # The signs of its kind, if the family states them.
    awaits_rows: bool = False  # Whether the last line is a key with nothing after it.
    in_goal: bool = False  # Whether further rows belong to the goal.
    goal_line: int = 0
    has_sign_rows: bool = False

    def block(self) -> Block:
        exact = block_of_signs(self.lines, self.signs)
        return exact or make_block(self.lines, self.height(), self.sure_rows())

    def one_line_block(self) -> Block:
        """The block for a line such as `kind: tiles; start: 1 2/3 0`."""
        own, signs = PuzzleSettings(own=self.fields), self.signs if self.has_sign_rows else ""
        return Block(self.key_line, self.lines, own, is_single=True, error=self.error, signs=signs)

    def has_start(self) -> bool:
        return bool(self.start_line or self.has_sign_rows or make_block(self.lines).rows)

    def add_row(self, line: Line, is_exact: bool = False) -> None:
        """Adds a row to the start or the goal. An exact one is of signs, and needs no guessing."""
        text = line.text
        self.has_sign_rows |= is_exact
        if line.number == self.goal_line + 1 > 1 and not (self.in_goal or is_exact):
            self.in_goal = _is_second_row(text, self.fields["goal"])
        if not self.in_goal:
            self.lines.append(line)
            if self.last_row or self.start_line or line.cells or is_exact or not is_words(text):
                self.last_row = text
        elif is_exact or not self._is_comment(text):
            self.fields["goal"] = f"{self.fields['goal']}\n{text}".lstrip("\n")
        else:
            return
        self.awaits_rows = False

    def add_field(self, number: int, key: str, value: str) -> None:
        self.key_line, self.awaits_rows = self.key_line or number, not value
        self.in_goal = key == "goal" and (not value or self._begins_grid(value))
        self.goal_line = number if key == "goal" and not self.last_row else 0
        is_exact = key in ("start", "goal") and is_made_of(value, self.signs)
        text = value if is_exact else unquoted(value)
        if key == "start":
            self.start_line = number
            if value:
                self.add_row(Line(number, value), is_exact)
        else:
            self.error = merge(self.fields, {key: text}) or self.error

    def _begins_grid(self, goal: str) -> bool:
        """Whether a goal is a first row, rather than a name such as `snail`."""
        row = self.last_row.strip()
        is_lettered = len(goal) == len(row) and not has_lowercase_word(goal)
        return bool(row) and (not goal[0].isalpha() or (is_lettered and not re.search(r"\d", row)))

    def joined(self, other: "Paragraph") -> "Paragraph":
        lines, fields = self.lines + other.lines, self.fields | other.fields
        key_line, start_line = self.key_line or other.key_line, self.start_line or other.start_line
        error, last_row = self.error or other.error, other.last_row or self.last_row
        return Paragraph(lines, fields, key_line, error, last_row, start_line, other.signs)

    def height(self) -> int | None:
        size = _SIZE.fullmatch(self.fields.get("size", ""))
        return int(size[1]) if size else None

    def fits(self, text: str) -> bool:
        """Whether a line under `start:` is as wide as the last row, and doesn't look like prose."""
        if not self.start_line or _PROSE.match(text):
            return False
        if len(text) == len(self.last_row):
            return True
        count = len(TOKEN.findall(text))
        return count == len(TOKEN.findall(self.last_row)) > 1 and not has_lowercase_word(text)

    def _is_comment(self, text: str) -> bool:
        """Whether a line in the goal is a comment, and not a row that begins with a wall."""
        is_prose = text.lstrip()[:1] == "#" and (" " in text or _PROSE.match(text))
        return bool(is_prose) and is_words(text) and not self.fits(text)

    def sure_rows(self) -> list[Line]:
        """The lines from `start:` on, if all fit as rows. A name beside the key is left out."""
        first = self.start_line
        lines = [row for row in self.lines if row.number >= first > 0 and row.text.strip()]
        beside = lines.pop(0) if lines and lines[0].number == first else None
        if not (lines and all(self.fits(line.text) for line in lines)):
            return []
        if beside is None or _is_name(beside.text, [line.text for line in lines]):
            return lines
        return [beside, *lines] if len(beside.text) == len(self.last_row.strip()) else []

    def cells_of(self, text: str) -> list[str] | None:
        """The cells of a line under `start:`, if it has the width that `size:` gives."""
        size = _SIZE.fullmatch(self.fields.get("size", ""))
        if not size or self.in_goal or len(self.lines) >= int(size[1]):
            return None
        width = int(size[2] or size[1])
        cells = text.split() if " " in text or width == 1 else list(text)
        return cells if len(cells) == width and _PLAIN_CELLS.fullmatch(text) else None


def _is_second_row(text: str, goal: str) -> bool:
    """Whether a line continues the goal above it, rather than being a start of the same tiles."""
    first, second = split_cells([goal]), split_cells([text.strip()])
    are_alike = len(first) == len(second) == 1 and len(first[0]) == len(second[0])
    if not are_alike or _NAMED_GOAL.search(goal):
        return False
    is_numeric = "".join(first[0]).replace("_", "").isdigit()
    return set(first[0]).isdisjoint(second[0]) or not is_numeric


def _is_name(text: str, rows: list[str]) -> bool:
    if text.lstrip("#").isdigit() and len(text) < len(rows[0].strip()) - 1:
        return True
    return is_words(text) and not (text.isupper() and RowPattern(rows).is_sure_row(text, rows[0]))
