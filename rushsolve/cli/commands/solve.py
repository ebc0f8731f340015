"""`rushsolve solve`."""

from typing import Annotated, Any

from rushsolve.api import read_options
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_task
from rushsolve.cli.inputs import Source
from rushsolve.cli.output import counted, duration
from rushsolve.cli.records import Record
from rushsolve.cli.task import Finding, Task, where
from rushsolve.drawing.text import printable
from rushsolve.engine.budget import Watcher
from rushsolve.engine.outcome import Interrupted, Outcome
from rushsolve.engine.settings import Settings
from rushsolve.errors import OptionError
from rushsolve.families.rushhour.notation import read_slide
from rushsolve.puzzle import Puzzle
from rushsolve.reading.writing import as_csv
from rushsolve.solving import check_metric, solve_puzzle

FORMATS = (*o.RECORD_FORMATS, "moves", "car-move")
EXAMPLES = [
    "rushsolve solve puzzles/rushhour/05.txt",
    "rushsolve solve ..B.....B...AAB..................... --format moves",
    "rushsolve solve puzzles/gravebox/lock.txt -s misplaced,depth",
    "rushsolve solve puzzles/rushhour --json",
]


def solve(
    inputs: o.Inputs = None,
    algorithm: o.Algorithm = None,
    scorer: o.Scorer = None,
    metric: o.Metric = "moves",
    format: Annotated[
        str | None, o.choice("--format", among=FORMATS, help="Default: text.")
    ] = None,
    json: o.Json = False,
    time_limit: o.TimeLimit = None,
    memory_limit: o.MemoryLimit = None,
    jobs: o.Jobs = None,
    kind: o.Kind = None,
    target: o.Target = None,
    size: o.Size = None,
    goal: o.Goal = None,
) -> int:
    """Solve puzzles: one step by step, or many at a line each."""
    settings = o.search_settings(algorithm, scorer, time_limit, memory_limit)
    task = Solve(o.chosen_format(format, json, FORMATS), settings, metric)
    return run_task(task, Source(inputs, read_options(kind, target, size, goal)), jobs)


class Solve(Task):
    keys = (
        *("status", "moves", "steps", "optimal", "lower_bound", "metric", "solution", "final"),
        *("algorithm", "scorer", "expanded", "stored", "seconds"),
    )

    def __init__(self, format: str, settings: Settings, metric: str) -> None:
        super().__init__(format, settings)
        check_metric(metric)
        self.metric = metric

    def facts(self, puzzle: Puzzle[Any], item: Any, watcher: Watcher | None) -> Record:
        if self.format == "car-move" and puzzle.kind != "rushhour":
            raise OptionError(f"car-move can't hold the moves of {puzzle.kind}; use --format moves")
        return _facts(solve_puzzle(puzzle, self.settings, self.metric, watcher))

    def so_far(self, interrupt: Interrupted) -> Record:
        return _facts(interrupt.outcome)

    def sentence(self, record: Record) -> str:
        if record["solution"]:
            return f"{verdict(record)}: {' '.join(record['solution'])}"
        return verdict(record)

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        from rushsolve.cli.terminal.boards import print_board, print_steps
        from rushsolve.cli.terminal.headlines import print_headline

        method = record["algorithm"] + (f" by {record['scorer']}" if record["scorer"] else "")
        cost = f"{method}, {counted(record['stored'], 'state')}, {duration(record['seconds'])}"
        headline = f"{verdict(record)} ({cost})"
        console = print_headline(headline, record["status"], puzzle, record["notes"])
        console.print()
        scenes = puzzle.scenes(record["solution"] or [])
        if record["solution"]:
            print_steps(console, scenes)
        else:
            print_board(console, scenes[0])

    def render(self, finding: Finding) -> str:
        record = finding.record
        if self.format == "moves":
            return printable(" ".join(record["solution"] or [])) + "\n"
        if self.format != "car-move":
            return super().render(finding)
        return as_csv([("car", "move"), *map(read_slide, record["solution"] or [])]) + "\n"

    def remarks(self, finding: Finding) -> list[str]:
        """Where only the moves are printed, nothing else says that they fall short."""
        record = finding.record
        if self.format in o.RECORD_FORMATS or finding.puzzle is None:
            return super().remarks(finding)
        return [] if record["optimal"] else [f"{where(record)}: {verdict(record)}"]


def _facts(result: Outcome[Any]) -> Record:
    return vars(result) | {"moves": result.moves, "seconds": round(result.seconds, 6)}


def length(record: Record) -> str:
    moves = counted(record["moves"], "move")
    if record["steps"] == record["moves"]:
        return moves
    return f"{moves} ({counted(record['steps'], 'step')})"


def verdict(record: Record) -> str:
    if record["status"] == "unsolvable":
        return "unsolvable, proved"
    bound = record["lower_bound"]
    needed = f"; it takes at least {counted(bound, record['metric'][:-1])}" if bound else ""
    if record["status"] == "limit":
        return f"no solution found{needed}"
    shortest = "shortest" if record["metric"] == "moves" else "shortest in steps"
    proof = f"proved {shortest}" if record["optimal"] else f"not proved {shortest}{needed}"
    return f"solved in {length(record)}, {proof}"
