"""The text of one puzzle, sorted into settings, titles and rows for a format to read."""

import re
from collections.abc import Mapping, Sequence

from rushsolve.errors import PuzzleError, quoted, unknown
from rushsolve.reading.cells import DELIMITERS, cut, unquoted
from rushsolve.reading.fields import SETTINGS, read_fields
from rushsolve.reading.grids import Grid, Size, number
from rushsolve.reading.lines import Line
from rushsolve.reading.margins import count_titles, without_comments
from rushsolve.reading.options import ReadOptions

_NO_OPTIONS = ReadOptions()


class Sheet:
    """A setting is taken from the options, else the puzzle's own lines, else those above it."""

    def __init__(
        self,
        lines: Sequence[Line],
        options: ReadOptions = _NO_OPTIONS,
        standing: Mapping[str, str] | None = None,
        source: str | None = None,
        bare: bool = False,
    ) -> None:
        """`bare` says that the lines are known to be rows and nothing else."""
        self.source = source
        self.standing = standing or {}
        self.given: dict[str, str] = {}
        if options != _NO_OPTIONS:
            self.given = {k: str(v) for k, v in options._asdict().items() if v is not None}
        self.fields: dict[str, str] = {}
        self.labelled = False  # Whether the rows stand under `start:`.
        self.titles: list[Line] = []
        self.notes: list[str] = []
        self.used = {"kind"}
        self.repeated: str | None = None  # A key that has two values.
        self._grid: Grid | None = None
        self.lines = list(lines) if bare else self._sort(lines)  # Empty ones included.
        self.rows = [text for _, text in self.lines if text.strip(" ")]

    @property
    def grid(self) -> Grid:
        if self._grid is None:
            self._grid = cut(self.rows)
        return self._grid

    def peek(self, key: str) -> str | None:
        """A setting, for telling the format."""
        if key in self.given:
            return self.given[key]
        return self.fields.get(key, self.standing.get(key))

    def take(self, key: str) -> str | None:
        """A setting, for use. One that no reader takes is reported in the notes."""
        self.used.add(key)
        return self.peek(key)

    def size(self) -> Size | None:
        """Rows and columns, from `6` or `6x7`."""
        text = self.take("size")
        if text is None:
            return None
        sides = re.split(r"[xX*, ]+", text, maxsplit=1)
        height, width = number(sides[0], "the size"), number(sides[-1], "the size")
        if not (height and width):
            raise PuzzleError(f"the size is {quoted(text)}; a side is 1 or more")
        return height, width

    def check_size(self, height: int, width: int, stated: Size | None = None) -> None:
        """Holds a grid against the size that its text states. The option is for other boards."""
        if not stated and "size" in self.fields and "size" not in self.given:
            stated = self.size()
        if stated and stated != (height, width):
            raise PuzzleError(
                f"the size is given as {stated[0]}x{stated[1]}, but the board has {height} rows "
                f"and {width} columns; mend one of them"
            )

    def check_keys(self) -> None:
        """Refuses a setting that is given twice, or mistyped and so taken for a title."""
        if self.repeated:
            raise PuzzleError(f"`{self.repeated}:` is given twice; keep one")
        for line, text in self.titles:
            key = re.match(r" *+([A-Za-z]{3,8}) ?:", text)
            if key and _is_slip(key[1].lower()):
                raise PuzzleError(unknown("key", key[1], ("start", *SETTINGS)), line=line)

    def remarks(self, kind: str) -> list[str]:
        """Notes on what was passed over."""
        notes = [
            f"line {line} was skipped as a title: {quoted(text.strip())}"
            for line, text in self.titles
        ]
        for key, value in self.given.items():
            if key not in self.used:
                notes.append(f"--{key} was ignored: it doesn't apply to this {kind} puzzle")
            elif self.fields.get(key, value) != value:
                notes.append(f"--{key} overrides the file's `{key}:`")
        unused = [key for key in self.fields if key not in self.used]
        return notes + [f"`{key}:` was ignored: it doesn't apply to {kind}" for key in unused]

    def _sort(self, lines: Sequence[Line]) -> list[Line]:
        """Fills in the fields and titles, and returns the lines that are left."""
        body: list[Line] = []
        goal: list[Line] = []
        section = body
        for line, text in lines:
            fields = read_fields(text)
            if not fields:
                section.append((line, text))
            for key, value in fields:
                if key == "start":
                    section = body = self._without_titles(body)
                    body += [(line, value)] if value else []
                    self.labelled = True
                    continue
                if self.fields.setdefault(key, unquoted(value)) != unquoted(value):
                    self.repeated = key
                goal_goes_on = key == "goal" and (not value or (body and not value[0].isalpha()))
                section = goal if goal_goes_on else body
        if rows := [text for _, text in without_comments(goal) if text.strip()]:
            self.fields["goal"] = "\n".join([self.fields["goal"], *rows]).lstrip("\n")
        alone = self.labelled and sum(bool(text.strip()) for _, text in body) == 1
        return body if alone else self._without_titles(body)

    def _without_titles(self, lines: list[Line]) -> list[Line]:
        lines = without_comments(lines)
        count = count_titles(lines)
        self.titles += [line for line in lines[:count] if line[1].strip(DELIMITERS + " ")]
        return lines[count:]


def _is_slip(word: str) -> bool:
    """Whether a word is a key with a letter or two wrong."""
    from difflib import get_close_matches

    return bool(get_close_matches(word, SETTINGS, cutoff=0.75))
