"""`rushsolve analyze`."""

from functools import partial
from math import inf
from typing import Any, NamedTuple

from rushsolve.api.analyze import Analysis, analyze_puzzle
from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_one, run_task
from rushsolve.cli.inputs import only
from rushsolve.cli.output import tell, write_with_results
from rushsolve.cli.records import Record
from rushsolve.cli.task import Task
from rushsolve.engine.budget import Budget, LimitReachedError
from rushsolve.engine.workers import usable_cores
from rushsolve.notes import code_of
from rushsolve.parallel.stages import Send
from rushsolve.puzzle import Puzzle
from rushsolve.wording import counted, format_number

EXAMPLES = [
    "rushsolve analyze pack:rushhour/20  # print a summary",
    "rushsolve analyze pack:rushhour/1..9 --format csv  # one row per puzzle",
    "rushsolve analyze pack:rushhour/3 --states states.csv  # list every position",
    "rushsolve analyze pack:rushhour/3 --save graph.png  # draw them as a graph",
]


def analyze(
    inputs: list[str] | None = o.INPUTS,
    metric: str = o.METRIC,
    states: str | None = o.option(
        "--states FILE",
        "Write every position, with its distance and best moves, to a .csv, .jsonl or "
        ".graphml file.",
    ),
    save: str | None = o.option("--save FILE", "Draw the state graph, as a .png, .svg or .pdf."),
    theme: str | None = o.THEME,
    *,
    printing: o.Printing,
    limits: o.Limits,
    jobs: int | None = o.JOBS,
    reading: o.ReadingOptions,
) -> int:
    """Count the positions of a puzzle, and find the hardest one."""
    task, source = Analyze(printing.chosen(), limits.settings(), metric), reading.source(inputs)
    o.chosen_theme(theme, save)
    if states is None and save is None:
        return run_task(task, source, jobs)
    from rushsolve.graphs.export import check_table
    from rushsolve.graphs.figures import check_figure

    if states is not None:
        check_table(states)
    if save is not None:
        check_figure(save)
    task.files = GraphFiles(states, save, theme)
    entry = only(source, "analyze --states" if states else "analyze --save")
    write_with_results(task.header())
    code = run_one(task, entry, jobs or usable_cores())
    if code in (exits.OK, exits.FAILED):
        tell(f"Saved as {' and '.join(filter(None, [states, save]))}")
    return code


class GraphFiles(NamedTuple):
    table: str | None
    figure: str | None
    theme: str | None

    def save(self, puzzle: Puzzle[Any], metric: str, budget: Budget) -> None:
        from rushsolve.engine.overrun import run_within_limits
        from rushsolve.graphs.graph import StateGraph  # NumPy is slow to import.
        from rushsolve.graphs.traversal import MAX_DRAWN

        try:
            graph = StateGraph(puzzle, metric, budget, MAX_DRAWN if self.figure else inf)
        except LimitReachedError as error:
            raise LimitReachedError(f"{error}, so nothing was saved") from None
        if budget.is_default_time:  # A large file may rightly take long, unless the user says no.
            budget.seconds = 0
        for path, write in (
            (self.figure, partial(graph.draw, theme=self.theme)),
            (self.table, graph.save),
        ):
            if path:
                task = f"{path} was being written, so it was not saved"
                run_within_limits(budget, task, partial(write, path))


class Analyze(Task):
    keys = (
        *("status", "states", "goal_states", "moves", "shortest_solutions"),
        *("distances", "hardest"),
    )
    later_keys = ("metric", "cost", "reached")
    hardest: Puzzle[Any] | None = None  # Of the latest record.
    files: GraphFiles | None = None

    def facts(self, puzzle: Puzzle[Any], item: Any, send: Send) -> Record:
        if self.files:
            self.files.save(puzzle, self.metric, self.settings.budget(send))
        return self.facts_of(puzzle, analyze_puzzle(puzzle, self.settings, self.metric, send))

    def facts_at_interrupt(self, puzzle: Puzzle[Any], result: Analysis) -> Record:
        return self.facts_of(puzzle, result)

    def facts_of(self, puzzle: Puzzle[Any], result: Analysis) -> Record:
        self.hardest = result.hardest_position
        return super().facts_of(puzzle, result)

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
        return counted(moves, self.metric[:-1]) + (
            "" if cost in (None, moves) else f" (a cost of {format_number(cost)})"
        )

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        from rushsolve.cli.terminal.charts import print_histogram
        from rushsolve.cli.terminal.headlines import print_headline, print_position

        sentence = self.sentence(record)
        is_counted = record["status"] == "limit"  # The sentence then says how many were reached.
        notes = [n for n in record["notes"] if not (is_counted and code_of(n) == "more-states")]
        console = print_headline(sentence, record["status"], puzzle, notes)
        if most := puzzle.problem(self.metric).max_states():
            console.print(f"Upper bound: {most:,} states, if pieces were allowed to overlap")
        if record["distances"]:
            console.print()
            print_histogram(console, record["distances"], record["moves"])
        if self.hardest:
            print_position(
                console, f"Hardest position: {self._length(record['hardest'])}", self.hardest
            )
