"""`rushsolve audit`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rushsolve.api.audit import Audit, Auditor
from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_task
from rushsolve.cli.inputs import Source, check_readable
from rushsolve.cli.records import Record
from rushsolve.cli.supervision import USER_CODE_ERRORS
from rushsolve.cli.task import Finding, Task, grid_if_picture
from rushsolve.custom.heuristic_files import isolated_imports, list_heuristics
from rushsolve.custom.scorer_file import read_scorer
from rushsolve.drawing.text import printable
from rushsolve.engine.settings import SearchSettings
from rushsolve.notes import code_of
from rushsolve.parallel.stages import Send
from rushsolve.parsing import Entry
from rushsolve.puzzle import Puzzle
from rushsolve.wording import counted, format_number

HEURISTIC_HELP = (
    "Check this heuristic, which is a term such as manhattan, a sum of terms, or FILE.py:FUNCTION. "
    "DIRECTORY:FUNCTION checks that function in every .py file of the directory. You can give "
    "this several times. Default: the puzzle's own estimate."
)
EXAMPLES = [
    "rushsolve audit pack:rushhour/5 --heuristic blockers  # is it admissible?",
    "rushsolve audit pack:rushhour/5 --heuristic blockers --heuristic chain",
    "rushsolve audit '1 2 3/0 4 5' --heuristic manhattan --json  # print JSON",
]
COLUMNS = "admissible", "consistent", "accuracy", "A* expands"
ANSWERS = {True: "yes", False: "no", None: "?"}


def audit(
    inputs: list[str] | None = o.INPUTS,
    scorers: list[str] | None = o.option("--scorer -s --heuristic H", HEURISTIC_HELP),
    metric: str = o.METRIC,
    *,
    printing: o.Printing,
    limits: o.Limits,
    jobs: int | None = o.JOBS,
    reading: o.ReadingOptions,
) -> int:
    """Check whether heuristics are admissible, consistent and useful.

    Each heuristic is compared with the true distance of every position that can be reached, and
    then tried in A*. The exit code is 1 if any of them overestimates.
    """
    names = list_heuristics(scorers or [])
    task = AuditTask(printing.chosen(), limits.settings(), metric, names)
    return run_task(task, Pairs(reading.source(inputs), names), jobs)


class Pair(NamedTuple):
    source: str | None
    line: int | None
    entry: Entry
    heuristic: str | None

    def puzzle(self) -> Puzzle[Any]:
        return self.entry.puzzle()


class Pairs(Source):
    """Each puzzle with each heuristic."""

    def __init__(self, puzzles: Source, heuristics: list[str]) -> None:
        super().__init__(puzzles.names, puzzles.options)
        self.puzzles, self.heuristics, self.skipped = puzzles, heuristics, puzzles.skipped

    def __iter__(self) -> Iterator[Pair]:
        for entry in self.puzzles:
            names: list[str | None] = [*self.heuristics] or [None]
            try:
                if len(names) > 1:  # A bad puzzle is reported once, not for each heuristic.
                    check_readable(entry)
            except USER_CODE_ERRORS as error:
                entry, names = entry._replace(content=error), [None]
            yield from (Pair(entry.source, entry.line, entry, name) for name in names)

    def count(self) -> int:
        return self.puzzles.count() * max(len(self.heuristics), 1)


class AuditTask(Task):
    keys = ("status", "scorer", "states", "admissible", "consistent", "worst")
    later_keys = ("accuracy", "expanded")
    worst: Puzzle[Any] | None = None  # Of the latest record.

    def __init__(self, format: str, limits: SearchSettings, metric: str, names: list[str]) -> None:
        super().__init__(format, limits, metric)
        self.auditor, self.names = Auditor(metric), names
        if len(names) > 1:
            self.noun = "audit"

    def new_record(self, item: Pair) -> Record:
        return super().new_record(item) | {"scorer": item.heuristic}

    def facts(self, puzzle: Puzzle[Any], item: Pair, send: Send) -> Record:
        with isolated_imports():
            result = self.auditor.audit(puzzle, read_scorer(item.heuristic), self.settings, send)
        return self.facts_of(puzzle, result)

    def facts_at_interrupt(self, puzzle: Puzzle[Any], result: Audit) -> Record:
        return self.facts_of(puzzle, result)

    def facts_of(self, puzzle: Puzzle[Any], result: Audit) -> Record:
        self.worst = result.worst_position
        return super().facts_of(puzzle, result)

    def exit_code(self, record: Record) -> int:
        return {True: exits.OK, False: exits.FAILED, None: exits.LIMIT}[record["admissible"]]

    def render(self, finding: Finding) -> str:
        """Several heuristics make a table for each puzzle. Its rows are printed as they come."""
        record, _, puzzle = finding
        if self.format != "text" or len(self.names) < 2 or record["scorer"] is None:
            return super().render(finding)
        lines = [self._row(record["scorer"], _cells(record))]
        lines += [f"    {remark}" for remark in _remarks(record)]
        if record["scorer"] == self.names[0]:
            about = [f"Note: {note}" for note in (puzzle.notes if puzzle else record["notes"])]
            picture = grid_if_picture(puzzle).splitlines() if puzzle else []
            lines[:0] = self.where(record), *about, *picture, self._row("heuristic", COLUMNS)
        if record["scorer"] == self.names[-1]:
            lines.append("")
        return "".join(f"{printable(line)}\n" for line in lines)

    def _row(self, name: str, cells: tuple[str, ...]) -> str:
        width = max(map(len, ["heuristic", *self.names]))
        aligned = (cell.rjust(len(title)) for cell, title in zip(cells, COLUMNS, strict=True))
        return "  ".join([name.ljust(width), *aligned])

    def sentence(self, record: Record) -> str:
        return "; ".join([self._verdict(record), *_figures(record)])

    def _verdict(self, record: Record) -> str:
        name, states = record["scorer"], counted(record["states"], "state")
        over = f"over all {states}" if record["status"] != "limit" else f"in the {states} tried"
        if worst := record["worst"]:
            return f"not admissible: {name} {_overestimate(worst)} ({over})"
        if record["admissible"]:
            consistent = "and consistent" if record["consistent"] else "but not consistent"
            return f"admissible {consistent}: {name}, {over}"
        doubt = "; it is not consistent" if record["consistent"] is False else ""
        return f"not known: {name} overestimates nothing {over}, but there are more states{doubt}"

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        from rushsolve.cli.terminal.headlines import print_headline, print_position

        status = {True: "solved", False: "illegal", None: "limit"}[record["admissible"]]
        console = print_headline(self._verdict(record), status, puzzle, record["notes"])
        for text in _figures(record):
            console.print(text[0].upper() + text[1:])
        if self.worst:
            print_position(
                console, f"Worst position: it {_overestimate(record['worst'])}", self.worst
            )


def _overestimate(worst: Record) -> str:
    value = (
        "reports a dead end" if worst["value"] is None else f"says {format_number(worst['value'])}"
    )
    return f"{value} where the true distance is {format_number(worst['distance'])}"


def _figures(record: Record) -> Iterator[str]:
    if record["accuracy"] is not None:
        yield f"on average it gives {record['accuracy']:.1%} of the true distance"
    if record["expanded"] is not None:
        yield f"A* with it expands {counted(record['expanded'], 'state')}"


def _cells(record: Record) -> tuple[str, ...]:
    if record["status"] == "invalid":
        return ("-",) * len(COLUMNS)
    return (
        ANSWERS[record["admissible"]],
        ANSWERS[record["consistent"]],
        "-" if record["accuracy"] is None else f"{record['accuracy']:.3f}",
        "-" if record["expanded"] is None else format_number(record["expanded"]),
    )


def _remarks(record: Record) -> list[str]:
    """What is wrong with a heuristic, or why its row is not complete."""
    if record["error"]:
        return [record["error"].values["reason"]]
    codes = "limit", "astar-limit", "interrupted", "line", "some-moves", "no-goal"
    remarks = [note for note in record["notes"] if code_of(note) in codes]
    return [_overestimate(record["worst"]), *remarks] if record["worst"] else remarks
