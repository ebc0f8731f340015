"""One puzzle's share of an input: found quickly, and read later, perhaps in another process."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rushsolve.errors import PuzzleError
from rushsolve.puzzle import Puzzle
from rushsolve.reading import telling
from rushsolve.reading.lines import Line
from rushsolve.reading.options import ReadOptions
from rushsolve.reading.sheet import Sheet


class Entry(NamedTuple):
    source: str | None
    line: int | None
    lines: tuple[Line, ...] = ()
    options: ReadOptions = ReadOptions()
    standing: Mapping[str, str] | None = None  # Settings from further up the file.
    bare: bool = False  # Whether the lines are known to be rows and nothing else.
    fault: str | None = None  # Why there is nothing to read.
    late: bool = False  # Whether the lines are settings that came after their puzzle.

    def puzzle(self) -> Puzzle[Any]:
        """The puzzle, or PuzzleError."""
        try:
            if self.fault:
                raise PuzzleError(self.fault)
            sheet = Sheet(self.lines, self.options, self.standing, self.source, self.bare)
            puzzle = telling.read(sheet)
        except PuzzleError as error:
            error.source, error.line = self.source, error.line or self.line
            raise
        puzzle.source, puzzle.line = self.source, self.line
        puzzle.notes = (*sheet.remarks(puzzle.kind), *sheet.notes)
        return puzzle
