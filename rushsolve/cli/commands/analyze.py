"""`rushsolve analyze`."""

from typing import Any

from rushsolve.api.analyze import Analysis, analyze_puzzle
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_task
from rushsolve.cli.records import Record
from rushsolve.cli.task import Task
from rushsolve.engine.budget import Watcher
from rushsolve.engine.settings import Settings
from rushsolve.puzzle import Puzzle
from rushsolve.solving import check_metric
from rushsolve.wording import counted, figure

EXAMPLES = [
    "rushsolve analyze puzzles/rushhour/10.txt",
    "rushsolve analyze puzzles/rushhour --format csv",
]


def analyze(
    inputs: o.Inputs = None,
    metric: o.Metric = "moves",
    *,
    printing: o.Printing,
    limits: o.Limits,
    jobs: o.Jobs = None,
    reading: o.ReadingOrModel,
) -> int:
    """Count all that a puzzle can reach, and find its hardest position."""
    task = Analyze(printing.chosen(), limits.settings(), metric)
    return run_task(task, reading.source(inputs), jobs)


class Analyze(Task):
    keys = (
        *("status", "states", "goal_states", "moves", "shortest_solutions"),
        *("distances", "hardest"),
    )
    later_keys = ("metric", "cost", "reached")

    def __init__(self, format: str, settings: Settings, metric: str) -> None:
        super().__init__(format, settings)
        check_metric(metric)
        self.metric, self.unit = metric, metric[:-1]
        self.hardest: Puzzle[Any] | None = None  # Of the latest record.

    def facts(self, puzzle: Puzzle[Any], item: Any, watcher: Watcher | None) -> Record:
        return self.facts_of(analyze_puzzle(puzzle, self.settings, self.metric, watcher))

    def so_far(self, puzzle: Puzzle[Any], result: Analysis) -> Record:
        return self.facts_of(result)

    def facts_of(self, result: Analysis) -> Record:
        self.hardest = result.hardest_position
        return super().facts_of(result)

    def sentence(self, record: Record) -> str:
        parts = {"unsolvable": ["unsolvable"], "limit": ["stopped early"]}.get(record["status"], [])
        if record["moves"] is not None:
            parts.append(self._length(record))
        for key, noun in (
            ("shortest_solutions", "shortest solution"),
            ("states", "state"),
            ("goal_states", "goal state"),
        ):
            if record[key] is not None:
                parts.append(counted(record[key], noun))
            elif key == "states" and record["status"] == "limit" and record["reached"]:
                parts.append(f"at least {counted(record['reached'], noun)}")
        return ", ".join(parts)

    def _length(self, facts: Record) -> str:
        moves, cost = facts["moves"], facts.get("cost")
        return counted(moves, self.unit) + (
            "" if cost in (None, moves) else f" (a cost of {figure(cost)})"
        )

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        from rushsolve.cli.terminal.charts import print_histogram
        from rushsolve.cli.terminal.headlines import print_headline, print_position

        sentence = self.sentence(record)
        notes = [
            note for note in record["notes"] if note.removeprefix("there are ") not in sentence
        ]
        console = print_headline(sentence, record["status"], puzzle, notes)
        if most := puzzle.problem(self.metric).most_states():
            console.print(f"Upper bound: {most:,} states, the product of each piece's places")
        if record["distances"]:
            console.print()
            print_histogram(console, record["distances"], record["moves"])
        if self.hardest:
            print_position(
                console, f"Hardest position: {self._length(record['hardest'])}", self.hardest
            )
