"""Solving as a task, and its results in words. Several commands build on it."""

from functools import partial
from typing import Any, TextIO

from rushsolve.cli.options import RECORD_FORMATS
from rushsolve.cli.records import Record
from rushsolve.cli.task import Finding, Task
from rushsolve.cli.tracing import write_expansion
from rushsolve.drawing.text import printable
from rushsolve.engine.budget import Watcher
from rushsolve.engine.outcome import Outcome
from rushsolve.engine.settings import Settings
from rushsolve.errors import OptionError
from rushsolve.families.rushhour.notation import read_slide
from rushsolve.parallel.stages import Stages
from rushsolve.puzzle import Puzzle
from rushsolve.reading.writing import as_csv
from rushsolve.solving import Result, check_metric, result_of, search_puzzle
from rushsolve.wording import amount, counted, duration, figure


class Solve(Task):
    keys = (
        *("status", "moves", "steps", "optimal", "lower_bound", "metric", "solution", "final"),
        *("algorithm", "scorer", "expanded", "stored", "seconds"),
    )
    later_keys = ("cost",)

    def __init__(
        self,
        format: str,
        settings: Settings,
        metric: str,
        words: bool = False,
        trace: TextIO | None = None,
    ) -> None:
        super().__init__(format, settings)
        check_metric(metric)
        self.metric, self.words, self.trace = metric, words, trace
        if words:
            if format == "car-move":
                raise OptionError("car-move has no place for --words; use --format moves")
            self.blank["words"] = None

    def facts_in_stages(
        self, puzzle: Puzzle[Any], item: Any, watcher: Watcher | None
    ) -> Stages[Record]:
        if self.format == "car-move" and puzzle.kind != "rushhour":
            raise OptionError(f"car-move can't hold the moves of {puzzle.kind}; use --format moves")
        settings = self.settings
        if self.trace:
            settings = settings._replace(trace=partial(write_expansion, self.trace, puzzle))
        yield
        outcome = self.search(puzzle, settings, watcher)
        yield
        result = result_of(puzzle, outcome, self.metric)
        yield
        facts = self.facts_with_words(puzzle, result)
        yield
        return facts

    def search(
        self, puzzle: Puzzle[Any], settings: Settings, watcher: Watcher | None
    ) -> Outcome[str]:
        return search_puzzle(puzzle, settings, self.metric, watcher)

    def so_far(self, puzzle: Puzzle[Any], result: Outcome[str]) -> Record:
        return self.facts_with_words(puzzle, result_of(puzzle, result, self.metric))

    def facts_with_words(self, puzzle: Puzzle[Any], result: Result) -> Record:
        facts = self.facts_of(result)
        facts["seconds"] = round(result.seconds, 6)
        if self.words and result.solution is not None:
            facts["words"] = puzzle.say(*result.solution)
        return facts

    def spelled(self, record: Record) -> str:
        """The solution on a line."""
        moves = record["words" if self.words else "solution"] or []
        return (", " if " " in "".join(moves) else " ").join(moves)

    def sentence(self, record: Record) -> str:
        if record["solution"]:
            return f"{verdict(record)}: {self.spelled(record)}"
        return verdict(record)

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        from rushsolve.cli.terminal.boards import print_board, print_solution
        from rushsolve.cli.terminal.console import make_console
        from rushsolve.cli.terminal.headlines import print_if_picture, print_verdict

        console = make_console()
        is_drawn = print_if_picture(console, puzzle)
        if record["solution"] and not self.words:
            print_solution(console, puzzle, record["solution"])
        elif not is_drawn:
            print_board(console, puzzle.scenes()[0])
        for number, move in enumerate(record.get("words") or [], 1):
            console.print(f"{number:>{len(str(record['moves'])) + 1}}. {printable(move)}")
        method = record["algorithm"] + (f" by {record['scorer']}" if record["scorer"] else "")
        cost = f"{method}, {counted(record['stored'], 'state')}, {duration(record['seconds'])}"
        sentence = f"{verdict(record)} ({cost})"
        print_verdict(console, sentence, record["status"], puzzle, record["notes"])

    def render(self, finding: Finding) -> str:
        record = finding.record
        if self.format == "moves":
            return printable(self.spelled(record)) + "\n"
        if self.format != "car-move":
            return super().render(finding)
        return as_csv([("car", "move"), *map(read_slide, record["solution"] or [])]) + "\n"

    def remarks(self, finding: Finding) -> list[str]:
        """Where only the moves are printed, nothing else says that they fall short."""
        record = finding.record
        if self.format in RECORD_FORMATS or finding.puzzle is None:
            return super().remarks(finding)
        return [] if record["optimal"] else [f"{self.where(record)}: {verdict(record)}"]


def has_costs(record: Record) -> bool:
    """Only a model's moves can have costs."""
    return bool(record["kind"] == "model" and record["cost"] != record["moves"])


def length(record: Record) -> str:
    moves = counted(record["moves"], "slide" if record.get("metric") == "slides" else "move")
    if has_costs(record):
        return f"{moves} ({amount(record['cost'], 'cost')})"
    if record["steps"] == record["moves"]:
        return moves
    return f"{moves} ({counted(record['steps'], 'step')})"


def verdict(record: Record) -> str:
    if record["status"] == "unsolvable":
        return "unsolvable, proved"
    bound = record["lower_bound"]
    needed = f"; it takes at least {amount(bound, record['metric'])}" if bound else ""
    if bound and record["kind"] == "model":
        needed = f"; its lower bound is {figure(bound)}"  # In costs, if it has any.
    if record["status"] == "limit":
        return f"no solution found{needed}"
    best = "shortest" if record["metric"] == "moves" else f"shortest in {record['metric']}"
    best = "cheapest" if has_costs(record) else best
    proof = f"proved {best}" if record["optimal"] else f"not proved {best}{needed}"
    return f"solved in {length(record)}, {proof}"
