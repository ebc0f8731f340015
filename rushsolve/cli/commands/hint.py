"""`rushsolve hint`."""

from typing import Annotated, Any

from typer import Option

from rushsolve.answers.strict import moves_made
from rushsolve.api.hint import find_hint
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_task
from rushsolve.cli.records import Record
from rushsolve.cli.solutions import solution_text
from rushsolve.cli.task import Task
from rushsolve.engine.budget import Watcher
from rushsolve.engine.settings import Settings
from rushsolve.puzzle import Puzzle
from rushsolve.solving import check_metric, measure
from rushsolve.wording import amount

EXAMPLES = [
    "rushsolve hint puzzles/rushhour/05.txt",
    "rushsolve hint ..B.....B...AAB..................... --after 'B+1 B-1'",
]


def hint(
    input: o.Input = None,
    after: Annotated[
        str, Option("--after", metavar="MOVES", help="The moves made so far: typed out, or a file.")
    ] = "",
    metric: o.Metric = "moves",
    *,
    printing: o.Printing,
    limits: o.Limits,
    jobs: o.Jobs = None,
    reading: o.ReadingOrModel,
) -> int:
    """Give the next move of a shortest solution, and how many remain."""
    made = solution_text(after, reading.model or input)
    task = Hint(printing.chosen(), limits.settings(), metric, made)
    return run_task(task, reading.source(input), jobs)


class Hint(Task):
    keys = ("status", "move", "remaining", "optimal")

    def __init__(self, format: str, settings: Settings, metric: str, after: str) -> None:
        super().__init__(format, settings)
        check_metric(metric)
        self.metric = metric
        self.after = after
        self.unit = metric  # Of the latest record.

    def facts(self, puzzle: Puzzle[Any], item: Any, watcher: Watcher | None) -> Record:
        self.unit = measure(puzzle, self.metric)
        made = moves_made(puzzle, self.after, "--after")
        return self.facts_of(find_hint(puzzle, made, self.settings, self.metric, watcher))

    def sentence(self, record: Record) -> str:
        if record["status"] != "solved":
            return "unsolvable, proved" if record["status"] == "unsolvable" else "no solution found"
        if record["move"] is None:
            return "solved: no move is left to make"
        doubt = "" if record["optimal"] else " (not proved shortest)"
        left = amount(record["remaining"], self.unit)
        return f"next: {record['move']}, with {left} to go, this one included{doubt}"

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        from rushsolve.cli.terminal.boards import print_board, print_hint
        from rushsolve.cli.terminal.console import make_console
        from rushsolve.cli.terminal.headlines import print_verdict

        console = make_console()
        now = puzzle.after(*moves_made(puzzle, self.after, "--after"))
        scenes = now.scenes([record["move"]] if record["move"] else [])
        if record["move"]:
            print_hint(console, *scenes)
        else:
            print_board(console, scenes[0])
        print_verdict(console, self.sentence(record), record["status"], puzzle, record["notes"])
