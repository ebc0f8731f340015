"""`rushsolve verify`."""

from typing import Annotated, Any

from typer import Argument

from rushsolve.api import read_options
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_task
from rushsolve.cli.commands.solve import length
from rushsolve.cli.records import Record
from rushsolve.cli.submissions import Graded, Paired, Submission
from rushsolve.cli.task import Task
from rushsolve.engine.budget import Watcher
from rushsolve.engine.settings import Settings
from rushsolve.grading import Grader
from rushsolve.puzzle import Puzzle
from rushsolve.solving import METRICS, check_metric

EXAMPLES = [
    "rushsolve verify ..B.....B...AAB..................... 'B+3 A+4'",
    "rushsolve verify ..B.....B...AAB..................... 'B down 3, A right 6'",
    "rushsolve solve puzzles/rushhour --json | rushsolve verify -",
]


def verify(
    input: Annotated[
        str | None,
        Argument(metavar="INPUT", help="A puzzle; alone, JSON lines with puzzle and solution."),
    ] = None,
    solution: Annotated[
        str | None, Argument(metavar="SOLUTION", help="A file, -, or the moves typed out.")
    ] = None,
    metric: Annotated[
        str | None,
        o.choice("--metric", among=METRICS, help="Default: a record's own, or else moves."),
    ] = None,
    format: o.Format = None,
    json: o.Json = False,
    time_limit: o.TimeLimit = None,
    memory_limit: o.MemoryLimit = None,
    jobs: o.Jobs = None,
    kind: o.Kind = None,
    target: o.Target = None,
    size: o.Size = None,
    goal: o.Goal = None,
) -> int:
    """Replay solutions strictly, and grade them."""
    check_metric(metric or "moves")
    settings = o.search_settings(None, None, time_limit, memory_limit)
    options = read_options(kind, target, size, goal)
    source = Graded(input, options) if solution is None else Paired(input, options, solution)
    return run_task(Verify(o.chosen_format(format, json), settings, metric), source, jobs)


class Verify(Task):
    keys = ("verdict", "moves", "steps", "best", "at")
    status_key = "verdict"
    gave_up = "invalid"

    def __init__(self, format: str, settings: Settings, metric: str | None) -> None:
        super().__init__(format, settings)
        self.metric = metric
        self.grader = Grader(always_best=format != "text")

    def facts(self, puzzle: Puzzle[Any], item: Submission, watcher: Watcher | None) -> Record:
        moves, metric = item.solution()
        metric = self.metric or metric or "moves"
        check_metric(metric)
        return self.grader.grade(puzzle, moves, self.settings, metric, watcher)._asdict()

    def sentence(self, record: Record) -> str:
        verdict, best = record["verdict"], record["best"]
        if verdict == "illegal":
            return f"illegal at {record['error']}"
        if verdict == "optimal":
            return f"optimal: solved in {length(record)}, and nothing is shorter"
        if record["moves"] is None:
            return "unfinished: there is no solution to grade"
        if verdict == "unfinished":
            return f"unfinished: the goal is not reached after {length(record)}"
        shortest = "the shortest is not known" if best is None else f"the shortest takes {best}"
        return f"solved in {length(record)}; {shortest}"

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        from rushsolve.cli.terminal.headlines import print_headline

        print_headline(self.sentence(record), record["verdict"], puzzle, record["notes"])
