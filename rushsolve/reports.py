"""What every result tells of its puzzle, as every record of the command line does."""

from dataclasses import dataclass
from typing import Any, TypeVar

from rushsolve.puzzle import Puzzle


@dataclass(kw_only=True)
class Report:
    source: str | None = None
    line: int | None = None
    kind: str | None = None
    puzzle: str | None = None
    """As a line that `parse` reads."""
    error: str | None = None


AnyReport = TypeVar("AnyReport", bound=Report)


def about(puzzle: Puzzle[Any], report: AnyReport) -> AnyReport:
    report.source, report.line, report.kind = puzzle.source, puzzle.line, puzzle.kind
    report.puzzle = puzzle.write_line(puzzle.start)
    return report
