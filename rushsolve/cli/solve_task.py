"""Solving as a task, and its results in words. Several commands build on it."""

from typing import Any, ClassVar

from rushsolve.cli.options import RECORD_FORMATS
from rushsolve.cli.output import terminal_width
from rushsolve.cli.records import Record, trace_line
from rushsolve.cli.task import Finding, Printout, Task, grid_if_picture
from rushsolve.drawing.text import printable
from rushsolve.engine.outcome import Outcome
from rushsolve.engine.settings import SearchSettings
from rushsolve.errors import OptionError
from rushsolve.parallel.stages import Send, Stages
from rushsolve.puzzle import Puzzle
from rushsolve.reading.writing import as_csv
from rushsolve.solving import Result, measure, result_of, search_puzzle
from rushsolve.wording import amount, counted, format_number


class Solve(Task):
    keys = (
        *("status", "moves", "steps", "optimal", "lower_bound", "metric", "solution", "final"),
        *("algorithm", "scorer", "expanded", "stored", "seconds"),
    )
    later_keys = ("cost",)
    added_keys: ClassVar[tuple[str, ...]] = ("generated", "heuristic")  # These follow `words`.

    def __init__(
        self,
        format: str,
        settings: SearchSettings,
        metric: str,
        words: bool = False,
        is_traced: bool = False,
    ) -> None:
        super().__init__(format, settings, metric)
        self.words, self.is_traced = words, is_traced
        if words:
            if format == "car-move":
                raise OptionError(
                    "--words can't be combined with --format car-move; use --format moves"
                )
            self.blank["words"] = None
        # On a terminal, a batch keeps to a line a puzzle.
        self.line_width = terminal_width() if format == "text" else None

        self.blank |= dict.fromkeys(self.added_keys)

    def facts_in_stages(self, puzzle: Puzzle[Any], item: Any, send: Send) -> Stages[Record]:
        if self.format == "car-move" and puzzle.notation.as_car_moves([]) is None:
            raise OptionError(
                f"car-move can't hold the moves of {puzzle.kind} puzzles; use --format moves"
            )
        settings = self.settings
        if self.is_traced:
            settings = _traced(settings, puzzle, send)
        yield
        outcome = self.search(puzzle, settings, send)
        yield
        result = result_of(puzzle, outcome, self.metric)
        yield
        facts = self.facts_of(puzzle, result)
        yield
        return facts

    def search(self, puzzle: Puzzle[Any], settings: SearchSettings, send: Send) -> Outcome[str]:
        return search_puzzle(puzzle, settings, self.metric, send)

    def facts_at_interrupt(self, puzzle: Puzzle[Any], result: Outcome[str]) -> Record:
        return self.facts_of(puzzle, result_of(puzzle, result, self.metric))

    def facts_of(self, puzzle: Puzzle[Any], result: Result) -> Record:
        facts = super().facts_of(puzzle, result)
        if self.format not in ("json", "csv"):  # Only sentences need it.
            facts["unit"] = measure(puzzle, self.metric)
            facts["filled_in"] = puzzle.look.guide.filled_in
        facts["seconds"] = round(result.seconds, 6)
        facts["generated"], facts["heuristic"] = result.generated, result.heuristic
        if self.words and result.solution is not None:
            facts["words"] = puzzle.say(*result.solution)
        return facts

    def solution_line(self, record: Record) -> str:
        """The solution on a line."""
        moves = record["words" if self.words else "solution"] or []
        return (", " if " " in "".join(moves) else " ").join(moves)

    def sentence(self, record: Record) -> str:
        if not record["solution"]:
            return verdict(record)
        is_a_grid = record["filled_in"] and not self.words
        return f"{verdict(record)}: {record['final'] if is_a_grid else self.solution_line(record)}"

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        from rushsolve.cli.terminal.solution import print_result

        print_result(puzzle, record, verdict(record), self.words)

    def printout(self, finding: Finding) -> Printout:
        printout, record = super().printout(finding), finding.record
        if not self.line_width or self.capture or finding.puzzle is None:
            return printout
        from rushsolve.cli.terminal.one_line import on_one_line

        # Notes matter more than moves. Any that don't fit are told at the end of the batch.
        notes = "".join(f"; {note}" for note in record["notes"])
        rest = notes or self.sentence(record).removeprefix(verdict(record))
        where = printable(self.where(record))
        line = on_one_line(where, verdict(record), printable(rest), self.line_width)
        cut_off = [note for note in record["notes"] if printable(note) not in line]
        return printout._replace(text=f"{line}\n{grid_if_picture(finding.puzzle)}", notes=cut_off)

    def render(self, finding: Finding) -> str:
        record = finding.record
        if self.format == "moves":
            return printable(self.solution_line(record)) + "\n"
        if self.format != "car-move":
            return super().render(finding)
        rows = finding.puzzle and finding.puzzle.notation.as_car_moves(record["solution"] or [])
        return as_csv([("car", "move"), *(rows or [])]) + "\n"

    def remarks(self, finding: Finding) -> list[str]:
        """Where only the moves are printed, this alone says that they are not proved shortest."""
        record = finding.record
        if self.format in RECORD_FORMATS or finding.puzzle is None:
            return super().remarks(finding)
        return [] if record["optimal"] else [f"{self.where(record)}: {verdict(record)}"]


def _traced(settings: SearchSettings, puzzle: Puzzle[Any], send: Send) -> SearchSettings:
    from rushsolve.expansion import traced

    return traced(settings, puzzle, lambda expansion: send(trace_line(expansion)))


def has_costs(record: Record) -> bool:
    return bool(record.get("unit") == "cost" and record["cost"] != record["moves"])


def length(record: Record) -> str:
    moves = counted(record["moves"], "slide" if record.get("metric") == "slides" else "move")
    if has_costs(record):
        return f"{moves} ({amount(record['cost'], 'cost')})"
    if record["steps"] == record["moves"]:
        return moves
    return f"{moves} ({counted(record['steps'], 'step')})"


def verdict(record: Record, opening: str = "solved in ") -> str:
    if record["status"] == "unsolvable":
        return "unsolvable, proved"
    bound = record["lower_bound"]
    needed = f"; it takes at least {amount(bound, record['metric'])}" if bound else ""
    if bound and record["unit"] == "cost":
        needed = f"; its lower bound is {format_number(bound)}"
    if record["status"] == "limit":
        return f"no solution found{needed}"
    if record.get("filled_in"):  # Every solution fills the same cells, so none is the shortest.
        return "solved"
    best = "shortest" if record["metric"] == "moves" else f"shortest in {record['metric']}"
    best = "cheapest" if has_costs(record) else best
    proof = f"proved {best}" if record["optimal"] else f"not proved {best}{needed}"
    return f"{opening}{length(record)}, {proof}"
