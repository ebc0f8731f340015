"""`solve --all`: a record for each shortest solution, each as soon as it is found."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from rushsolve.api.solutions import list_solutions
from rushsolve.cli import exits
from rushsolve.cli.batch import emit
from rushsolve.cli.inputs import Item, Source
from rushsolve.cli.output import complain, tell, write
from rushsolve.cli.progress import StatusLine
from rushsolve.cli.solve_task import Solve, verdict
from rushsolve.cli.task import Finding, grid_if_picture
from rushsolve.drawing.text import printable
from rushsolve.engine.budget import Watcher
from rushsolve.engine.outcome import Outcome
from rushsolve.engine.settings import Settings
from rushsolve.engine.shares import share_out
from rushsolve.puzzle import Puzzle
from rushsolve.solving import result_of
from rushsolve.wording import counted


class SolveAll(Solve):
    rest: Iterator[Outcome[str]]  # The latest puzzle's further solutions.

    def search(
        self, puzzle: Puzzle[Any], settings: Settings, watcher: Watcher | None
    ) -> Outcome[str]:
        self.rest = list_solutions(puzzle, settings, self.metric, watcher)
        return next(self.rest)

    def render(self, finding: Finding) -> str:
        if self.format == "text" and finding.record["status"] == "solved":
            return printable(self.spelled(finding.record)) + "\n"
        return super().render(finding)

    def run(self, source: Source, count: int | None) -> int:
        self.settings = share_out(self.settings, 1)
        write(self.header())
        codes = []
        for item in source:
            with StatusLine() as status:
                codes.append(self._list(item, count, status))
            if codes[-1] == exits.INTERRUPTED:
                break
        return exits.worst(codes)

    def _list(self, item: Item, count: int | None, status: StatusLine) -> int:
        first = self.examine(item, status.searching)
        record, code, puzzle = first
        if puzzle is None or code != exits.OK:
            answer = self.answer(first)
            emit([answer])
            for note in answer.notes:
                tell(f"{self.where(record)}: {note}")
            return code
        if self.format == "text":
            write(printable(f"{self.where(record)}: {verdict(record)}") + "\n")
            write(grid_if_picture(puzzle))
        emit([self.answer(first)])

        listed, remarks = 1, [] if self.format in ("json", "csv") else record["notes"]
        for outcome in islice(self.rest, count and count - 1):
            if outcome.status == "limit":
                complain(f"{self.where(record)}: {outcome.notes[-1]}")
                code = exits.LIMIT
            else:
                facts = self.facts_with_words(puzzle, result_of(puzzle, outcome, self.metric))
                emit([self.answer(Finding(record | facts, code, puzzle))])
                listed += 1
        total = "listed" if code != exits.OK or listed == count else "in all"
        summary = f"{self.where(record)}: {counted(listed, 'shortest solution')} {total}"
        tell("; ".join([summary, *remarks]))
        return code
