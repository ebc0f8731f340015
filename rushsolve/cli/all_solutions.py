"""`solve --all`: a record for each shortest solution, each as soon as it is found."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, TextIO

from rushsolve.api.solutions import list_solutions
from rushsolve.cli import exits
from rushsolve.cli.batch import emit, receiver, run_jobs
from rushsolve.cli.inputs import Source
from rushsolve.cli.output import complain, tell, write, write_with_results
from rushsolve.cli.progress import StatusLine
from rushsolve.cli.solve_task import Solve, verdict
from rushsolve.cli.task import Finding, Printout, grid_if_picture
from rushsolve.drawing.text import printable
from rushsolve.engine.outcome import Outcome
from rushsolve.engine.settings import SearchSettings
from rushsolve.engine.workers import divide_resources
from rushsolve.parallel.stages import Send
from rushsolve.parsing import Entry
from rushsolve.puzzle import Puzzle
from rushsolve.wording import counted


class SolveAll(Solve):
    rest: Iterator[Outcome[str]]  # The latest puzzle's further solutions.

    def search(self, puzzle: Puzzle[Any], settings: SearchSettings, send: Send) -> Outcome[str]:
        self.rest = list_solutions(puzzle, settings, self.metric, send)
        return next(self.rest)

    def render(self, finding: Finding) -> str:
        if self.format == "text" and finding.record["status"] == "solved":
            return printable(self.solution_line(finding.record)) + "\n"
        return super().render(finding)

    def run(self, source: Source, count: int | None, trace: TextIO | None) -> int:
        self.settings = divide_resources(self.settings, 1)
        self.line_width = None  # The moves are what was asked for, so they are never cut.
        write_with_results(self.header())
        with StatusLine() as status:
            job, watcher = partial(self._list, count), receiver(status.searching, trace)
            return run_jobs(job, self.lost, source, 1, emit, watcher, every_message=True)

    def _list(self, count: int | None, item: Entry, send: Send) -> Printout:
        """It prints by way of `send`, so all that is left to return is the exit code."""
        record, code, puzzle = first = self.examine(item, send)
        where, printout = self.where(record), self.printout(first)
        if puzzle is None or code != exits.OK:
            send(partial(emit, [printout]))
            for note in printout.notes:
                send(partial(tell, f"{where}: {note}"))
            return Printout("", "", code, [], [])
        if self.format == "text":
            send(partial(write, printable(f"{where}: {verdict(record)}") + "\n"))
            send(partial(write, grid_if_picture(puzzle)))
        send(partial(emit, [printout]))

        listed, remarks = 1, [] if self.format in ("json", "csv") else record["notes"]
        for outcome in islice(self.rest, count and count - 1):
            if outcome.status == "limit":
                send(partial(complain, f"{where}: {outcome.notes[-1]}"))
                code = exits.LIMIT
            else:
                facts = self.facts_at_interrupt(puzzle, outcome)
                send(partial(emit, [self.printout(Finding(record | facts, code, puzzle))]))
                listed += 1
        total = "listed" if code != exits.OK or listed == count else "in all"
        summary = f"{where}: {counted(listed, 'shortest solution')} {total}"
        send(partial(tell, "; ".join([summary, *remarks])))
        return Printout("", "", code, [], [])
