"""`rushsolve hint`."""

from functools import partial
from typing import Any

from rushsolve.answers.strict import legal_moves_of, read_within_limits
from rushsolve.api.hint import find_hint
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_task
from rushsolve.cli.inputs import solution_text
from rushsolve.cli.records import Record
from rushsolve.cli.task import Task
from rushsolve.drawing.text import printable
from rushsolve.engine.settings import SearchSettings
from rushsolve.notation import with_notation
from rushsolve.parallel.stages import Send
from rushsolve.puzzle import Puzzle
from rushsolve.solving import measure
from rushsolve.wording import amount

EXAMPLES = [
    "rushsolve hint pack:rushhour/5  # give the first move",
    "rushsolve hint pack:rushhour/3 --after 'E-1 F-1'  # go on from your moves",
    "rushsolve hint pack:sudoku/2  # give a digit, and why",
]


def hint(
    input: str | None = o.INPUT,
    after: str = o.option(
        "--after MOVES", "Give the moves that you have made, typed out or as a file.", ""
    ),
    metric: str = o.METRIC,
    words: bool = o.flag(
        "--words", "Give the move in words only. In JSON and CSV, this adds the key `words`."
    ),
    *,
    printing: o.Printing,
    limits: o.Limits,
    jobs: int | None = o.JOBS,
    reading: o.ReadingOptions,
) -> int:
    """Give just the next move, and say how many remain."""
    made = solution_text(after, input or reading.model)
    task = HintTask(printing.chosen(), limits.settings(), metric, made, words)
    return run_task(task, reading.source(input), jobs)


class HintTask(Task):
    keys = ("status", "move", "remaining", "optimal")
    later_keys = ("why",)

    def __init__(
        self, format: str, settings: SearchSettings, metric: str, after: str, words: bool = False
    ) -> None:
        super().__init__(format, settings, metric)
        self.after, self.words = after, words
        if words:
            self.blank["words"] = None

    def facts(self, puzzle: Puzzle[Any], item: Any, send: Send) -> Record:
        read = partial(legal_moves_of, puzzle, self.after, "--after")
        made = read_within_limits(self.settings, self.after, read)
        facts = self.facts_of(puzzle, find_hint(puzzle, made, self.settings, self.metric, send))
        if self.format == "text":
            facts["unit"] = "cells" if puzzle.look.guide.filled_in else measure(puzzle, self.metric)
        if facts["move"] and (self.words or self.format == "text"):
            facts["words"] = puzzle.say(*made, facts["move"])[-1]
        return facts

    def sentence(self, record: Record) -> str:
        return f"{self._advice(record)}. {record['why']}" if record["why"] else self._advice(record)

    def _advice(self, record: Record) -> str:
        if record["status"] != "solved":
            return "unsolvable, proved" if record["status"] == "unsolvable" else "no solution found"
        if record["move"] is None:
            return "solved: no move is left to make"
        move = with_notation(record["words"], [] if self.words else [record["move"]])
        doubt = "" if record["optimal"] else " (not proved shortest)"
        left = amount(record["remaining"], record["unit"])
        return f"next: {move}, with {left} to go, including this one{doubt}"

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        from rushsolve.cli.terminal.boards import print_hint
        from rushsolve.cli.terminal.console import make_console
        from rushsolve.cli.terminal.headlines import print_verdict

        console = make_console()
        now = puzzle.after(*legal_moves_of(puzzle, self.after, "--after"))
        scenes = now.look.scenes([record["move"]] if record["move"] else [])
        print_hint(console, scenes[0], scenes[-1])
        print_verdict(console, self._advice(record), record["status"], puzzle, record["notes"])
        if record["why"]:
            console.print(printable(record["why"][:1].upper() + record["why"][1:]))
