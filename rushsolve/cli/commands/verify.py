"""`rushsolve verify`."""

from typing import Any

from typer import Argument

from rushsolve.answers.lenient import MOVERS
from rushsolve.answers.records import read_record
from rushsolve.api.verify import Grader
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_task
from rushsolve.cli.grade_sheet import mark_as_utf8, own_cells, own_columns, own_label
from rushsolve.cli.inputs import ModelSource, stdin_is_terminal
from rushsolve.cli.output import when_saved
from rushsolve.cli.records import COMMON_KEYS, LAST_KEYS, Record, as_csv, csv_row
from rushsolve.cli.solve_task import Solve, length
from rushsolve.cli.submissions import STDIN, Graded, Paired, Submission
from rushsolve.cli.task import Finding, Task
from rushsolve.drawing.text import printable
from rushsolve.engine.budget import LimitReachedError
from rushsolve.engine.settings import SearchSettings
from rushsolve.errors import ARGUMENT, OptionError, place
from rushsolve.notes import Note
from rushsolve.parallel.stages import Send
from rushsolve.puzzle import Puzzle
from rushsolve.solving import METRICS, check_metric, measure
from rushsolve.wording import amount

# The keys of an input record that are not handed on as `extra`.
OUR_KEYS = {*COMMON_KEYS, *LAST_KEYS, *Solve.keys, *Solve.later_keys, "words", "assumed"} - {
    "source",
    "line",
}
OUR_KEYS |= {"size", "target", "exit", "goal"}
INPUT_HELP = (
    "The puzzle. If you give no SOLUTION, this is a JSON or CSV file in which each record has a "
    "puzzle and a solution."
)
SOLUTION_HELP = "The moves typed out, files or folders of answers, or - for a pipe."
EXAMPLES = [
    "rushsolve verify pack:rushhour/1 'B-1 A+1'  # is it shortest?",
    "rushsolve verify pack:rushhour/1 'B up 1, A right 1'  # moves in words",
    "rushsolve verify pack:rushhour/1 'B-1, so A+1!' --lenient  # moves in prose",
    "rushsolve solve pack:tiles --json | rushsolve verify -  # check a batch",
]


def verify(
    input: str | None = Argument(None, metavar="INPUT", help=INPUT_HELP),
    solutions: list[str] | None = Argument(None, metavar="SOLUTION...", help=SOLUTION_HELP),
    lenient: bool = o.flag("--lenient", "Find the moves in free text, such as a log."),
    directions: str = o.option(
        "--directions",
        "Say whether U, D, L and R move the blank or a tile.",
        "blank",
        among=MOVERS,
    ),
    metric: str | None = o.option(
        "--metric",
        "How to measure a solution's length. Default: what its record says, or else moves.",
        among=METRICS,
    ),
    *,
    printing: o.Printing,
    limits: o.Limits,
    jobs: int | None = o.JOBS,
    reading: o.ReadingOptions,
) -> int:
    """Check and grade one solution, or those of a whole class."""
    format = printing.chosen()
    grader = Grader(lenient, directions, always_search=format != "text")
    task = Verify(format, limits.settings(), metric, grader)
    submissions = _submissions(input, solutions or [], reading)
    if format == "csv":
        keys = (key for key in submissions.record_keys() if key not in OUR_KEYS)
        task.own_columns = own_columns(keys, task.blank)
        when_saved(mark_as_utf8)
    return run_task(task, submissions, jobs)


def _submissions(
    input: str | None, solutions: list[str], reading: o.ReadingOptions
) -> Graded | Paired:
    options = reading.options()._replace(keeps_extra_keys=True)
    if reading.model is not None:
        model = ModelSource(reading.model)
        has_puzzle, _, surely_reads = model.abilities
        if has_puzzle and not (surely_reads and solutions):  # With no INPUT, all are solutions.
            if input is None and stdin_is_terminal():
                raise OptionError(
                    "no solution was given; name a file, type one out, or pipe one in"
                )
            return Paired(
                model.reading(None, options), ["-" if input is None else input, *solutions]
            )
    if not solutions:
        return Graded(input, options, reading.model)
    puzzles = reading.source(input)
    puzzles.options = options
    return Paired(puzzles, solutions)


class Verify(Task):
    keys = ("verdict", "moves", "steps", "best", "at")
    later_keys = ("solution_source", "reason", "remaining", "extra", "cost")
    noun = "solution"
    status_key = "verdict"
    stopped_status = "invalid"
    read_ahead = 32

    def __init__(
        self, format: str, settings: SearchSettings, metric: str | None, grader: Grader
    ) -> None:
        super().__init__(format, settings, metric or "moves")
        self.is_metric_given, self.grader = metric is not None, grader
        self.same_puzzle = False  # Of the latest record.
        self.own_columns: dict[str, str] = {}  # In CSV, the heading for each key of the user's.

    def header(self) -> str:
        if not self.own_columns:
            return super().header()
        return csv_row([*self.blank, "assumed", *self.own_columns.values()])

    def render(self, finding: Finding) -> str:
        if not self.own_columns:
            return super().render(finding)
        return as_csv(finding.record | own_cells(finding.record, self.own_columns))

    def new_record(self, item: Submission) -> Record:
        self.same_puzzle = item.same_puzzle
        given = (read_record(item.puzzle_record) or {}) | (read_record(item.sheet.text) or {})
        extra = {key: value for key, value in given.items() if key not in OUR_KEYS}
        return super().new_record(item) | {"solution_source": item.sheet.source, "extra": extra}

    def facts(self, puzzle: Puzzle[Any], item: Submission, send: Send) -> Record:
        sheet = item.sheet
        if sheet.error:
            sentence, unopened = f"{sheet.source}: {sheet.error}", sheet.is_unopened
            error = Note("error", sentence, reason=sheet.error, unopened=unopened)
            return {"verdict": "invalid", "reason": "unreadable", "error": error}
        given = read_record(sheet.text) or {}
        metric = self.metric if self.is_metric_given else str(given.get("metric") or "moves")
        check_metric(metric)
        answer = given.get("solution", sheet.text)
        try:
            grade = self.grader.grade(puzzle, answer, self.settings, metric, send)
        except LimitReachedError as limit:
            if sheet.source == item.source:
                raise
            raise LimitReachedError(f"for the answer {sheet.source}, {limit}") from None
        facts = self.facts_of(puzzle, grade) | {"error": grade.error}
        del facts["solution_source"], facts["extra"]
        return facts | {"unit": measure(puzzle, metric)} if self.format == "text" else facts

    def where(self, record: Record) -> str:
        answer, puzzle = record["solution_source"], super().where(record)
        if self.same_puzzle:
            return f"{answer}{own_label(record)}"
        if answer != record["source"]:
            return f"{answer}{own_label(record)} for {puzzle}"
        puzzle += own_label(record)
        origin = record["extra"].get("source")
        return f"{puzzle} ({place(str(origin), record['extra'].get('line'))})" if origin else puzzle

    def sentence(self, record: Record) -> str:
        verdict, best, left = record["verdict"], record["best"], record["remaining"]
        far = f"; {amount(left, record['unit'])} from solved" if left else ""
        if verdict == "invalid":
            return str(record["error"].values["reason"])
        if verdict == "illegal":
            return f"illegal at {record['error']}{far}"
        if verdict == "optimal":
            return f"optimal: solved in {length(record)}, and nothing is shorter"
        if record["moves"] is None:
            return "unfinished: there is no solution to grade"
        if verdict == "unfinished":
            return f"unfinished: the goal is not reached after {length(record)}{far}"
        if best is None:
            return f"solved in {length(record)}; the shortest is not known"
        return f"solved in {length(record)}; the shortest takes {amount(best, record['unit'])}"

    def remarks(self, finding: Finding) -> list[str]:
        failed = finding.record["verdict"] == "invalid" and self.format != "text"
        return [finding.record["error"]] if failed else super().remarks(finding)

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        from rushsolve.cli.terminal.headlines import print_headline

        console = print_headline(self.sentence(record), record["verdict"], puzzle, record["notes"])
        if record["solution_source"] not in (ARGUMENT, STDIN):
            line = f"Solution: {record['solution_source']}{own_label(record)}"
            console.print(printable(line), style="dim", markup=False)
