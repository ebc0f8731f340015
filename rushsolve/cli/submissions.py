"""What `verify` grades: puzzles, each with a solution that someone has handed in."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from rushsolve.cli.inputs import Source, only
from rushsolve.cli.solutions import is_typed, moves_in, read_record, recorded_moves, solution_text
from rushsolve.errors import OptionError, PuzzleError
from rushsolve.inputs import ARGUMENT, read_lines, text_entries
from rushsolve.parsing import Entry, refusal
from rushsolve.puzzle import Puzzle
from rushsolve.reading.decoding import source_of
from rushsolve.reading.options import ReadOptions


class Submission(NamedTuple):
    source: str | None
    line: int | None
    text: str
    """The solution; or, where there is no entry, a JSON object that holds the puzzle too."""
    entry: Entry | None = None
    options: ReadOptions = ReadOptions()

    def puzzle(self) -> Puzzle[Any]:
        if self.entry:
            return self.entry.puzzle()
        if not {"puzzle", "solution"} <= set(read_record(self.text) or ()):
            raise PuzzleError(
                'this line is no JSON object with "puzzle" and "solution"; '
                "to grade one puzzle, give its solution as a second argument"
            )
        entry = only(text_entries(self.text, self.options, self.source), "a record")
        try:
            puzzle = entry.puzzle()
        except PuzzleError as error:
            error.line = self.line
            raise
        puzzle.line = self.line
        return puzzle

    def solution(self) -> tuple[list[str] | None, str | None]:
        """The moves, or None for a null solution, and the metric that the record names."""
        record = None if self.entry else read_record(self.text)
        if record is None:
            return moves_in(self.text), None
        moves, metric = record["solution"], record.get("metric")
        return None if moves is None else recorded_moves(moves), metric and str(metric)


class Graded(Source):
    """JSON lines that each hold a puzzle and its solution."""

    def __iter__(self) -> Iterator[Submission]:
        (name,) = self.names
        source, lines = source_of(name), read_lines(name)
        if is_typed(name):
            source, lines = ARGUMENT, iter(name.splitlines())
        empty = True
        try:
            for line, text in enumerate(lines, 1):
                if text.strip():
                    empty = False
                    yield Submission(source, line, text, options=self.options)
            if empty:
                raise PuzzleError("there is nothing to grade in it")
        except PuzzleError as error:
            yield Submission(source, error.line, "", refusal(source, error.line, error.reason))


class Paired(Source):
    """One puzzle and its solution, or several and a line of moves for each."""

    def __init__(self, name: str | None, options: ReadOptions, solution: str) -> None:
        super().__init__(name, options)
        self.text = solution_text(solution, name)

    def __iter__(self) -> Iterator[Submission]:
        lines = self.text.split("\n")
        found = list(islice(super().__iter__(), len(lines) + 1))
        if len(found) > 1 and (len(found) > len(lines) or any(lines[len(found) :])):
            raise OptionError(
                "there are several puzzles, so the solution needs a line for each, "
                "as `solve --format moves` writes them"
            )
        for entry, text in zip(found, lines if found[1:] else [self.text], strict=False):
            yield Submission(entry.source, entry.line, text, entry)
