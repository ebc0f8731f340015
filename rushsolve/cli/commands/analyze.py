"""`rushsolve analyze`."""

from typing import Any

from rushsolve.api import parse, read_options
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_task
from rushsolve.cli.inputs import Source
from rushsolve.cli.output import counted
from rushsolve.cli.records import Record
from rushsolve.cli.task import Task
from rushsolve.engine.analysis import analyze_problem
from rushsolve.engine.budget import Watcher
from rushsolve.puzzle import Puzzle

EXAMPLES = [
    "rushsolve analyze puzzles/rushhour/10.txt",
    "rushsolve analyze puzzles/rushhour --format csv",
]


def analyze(
    inputs: o.Inputs = None,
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
    """Count all that a puzzle can reach, and find its hardest position."""
    settings = o.search_settings(None, None, time_limit, memory_limit)
    task = Analyze(o.chosen_format(format, json), settings)
    return run_task(task, Source(inputs, read_options(kind, target, size, goal)), jobs)


class Analyze(Task):
    keys = (
        *("status", "states", "goal_states", "moves", "shortest_solutions"),
        *("distances", "hardest"),
    )

    def facts(self, puzzle: Puzzle[Any], item: Any, watcher: Watcher | None) -> Record:
        found = analyze_problem(puzzle.problem("moves"), self.settings.budget(watcher))
        hardest = found.distances and {
            "puzzle": puzzle.write_line(found.hardest),
            "moves": len(found.distances) - 1,
        }
        return vars(found) | {"hardest": hardest, "notes": [*puzzle.notes, *found.notes]}

    def sentence(self, record: Record) -> str:
        parts = {"unsolvable": ["unsolvable"], "limit": ["stopped at a limit"]}.get(
            record["status"], []
        )
        for key, noun in (
            ("moves", "move"),
            ("shortest_solutions", "shortest solution"),
            ("states", "state"),
            ("goal_states", "goal state"),
        ):
            if record[key] is not None:
                parts.append(counted(record[key], noun))
        return ", ".join(parts)

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        from rushsolve.cli.terminal.boards import print_board
        from rushsolve.cli.terminal.charts import print_histogram
        from rushsolve.cli.terminal.headlines import print_headline
        from rushsolve.drawing.text import printable

        console = print_headline(self.sentence(record), record["status"], puzzle, record["notes"])
        if most := puzzle.problem("moves").most_states():
            console.print(f"Upper bound: {most:,} states, the product of each piece's places")
        if hardest := record["hardest"]:
            console.print()
            print_histogram(console, record["distances"], record["moves"])
            console.print(f"\nHardest position: {counted(hardest['moves'], 'move')}", style="bold")
            console.print(printable(hardest["puzzle"]), soft_wrap=True)
            print_board(console, parse(hardest["puzzle"])[0].scenes()[0])
