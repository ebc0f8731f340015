"""`rushsolve compare`."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from typing import Annotated, Any

from typer import Option

from rushsolve.api.compare import summarize
from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_one
from rushsolve.cli.inputs import Item, ReadOnce
from rushsolve.cli.output import complain, tell, write
from rushsolve.cli.progress import StatusLine, describe
from rushsolve.cli.records import Record
from rushsolve.cli.solve_task import Solve
from rushsolve.cli.task import Finding
from rushsolve.engine.budget import Progress, Watcher
from rushsolve.engine.presets import ALGORITHMS
from rushsolve.engine.settings import Settings
from rushsolve.engine.shares import share_out
from rushsolve.errors import RushsolveError, place
from rushsolve.puzzle import Puzzle
from rushsolve.wording import counted

LISTED_SECONDS = 120  # For each run of a default list, which nobody asked to wait for by name.
EXAMPLES = [
    "rushsolve compare puzzles/rushhour/10.txt",
    "rushsolve compare puzzles/rushhour -a bfs -a astar -s blockers,depth",
    "rushsolve compare puzzles/gravebox/lock.txt -a bidirectional -s misplaced -s depth+manhattan",
]


def compare(
    inputs: o.Inputs = None,
    algorithms: Annotated[
        list[str] | None, o.choice("--algorithm", "-a", among=ALGORITHMS, help="Repeatable.")
    ] = None,
    scorers: Annotated[
        list[str] | None,
        Option("--scorer", "-s", metavar="SCORER", help=f"Repeatable. {o.SCORER_HELP}"),
    ] = None,
    metric: o.Metric = "moves",
    *,
    printing: o.Printing,
    limits: o.Limits,
    reading: o.ReadingOrModel,
) -> int:
    """Tabulate several algorithms and scorers on one puzzle, or sum them up over many.

    With no -a or -s, a list that suits the puzzle is run, for at most 120 seconds each.
    """
    field = Field(printing.chosen(), metric, limits, algorithms or [], scorers or [])
    items = map(ReadOnce, reading.source(inputs))
    firsts = list(islice(items, 2))
    write(field.plain.header())
    if field.format != "text":
        codes = _list(field, chain(firsts, items))
    elif len(firsts) > 1:
        codes = _sum_up(field, chain(firsts, items))
    elif runs := field.runs_for(firsts[0]):
        codes = _tabulate(runs, firsts[0], firsts[0].puzzle())
    else:
        codes = {run_one(field.plain, firsts[0])}
    return exits.worst(code for code in codes if code != exits.LIMIT)


class Run(Solve):
    """`algorithm` tells what `auto` has ended with, so a record also names the search."""

    def __init__(self, search: str | None, format: str, settings: Settings, metric: str) -> None:
        super().__init__(format, settings, metric)
        self.blank["search"] = search
        self.limits = settings

    def examine(self, item: Any, watcher: Watcher | None) -> Finding:
        self.settings = share_out(self.limits, 1)
        return super().examine(item, watcher)


class Field:
    """The searches that are compared: those asked for, or else those that suit each puzzle."""

    def __init__(
        self, format: str, metric: str, limits: o.Limits, algorithms: list[str], scorers: list[str]
    ) -> None:
        self.format, self.metric, self.limits = format, metric, limits
        asked = {a: limits.settings(a) for a in algorithms if a != "best-first" or not scorers}
        asked |= {scorer: limits.settings(scorer=scorer) for scorer in scorers}
        self.asked = {name: Run(name, format, each, metric) for name, each in asked.items()}
        self.plain = Run(None, format, limits.settings(), metric)

    def runs_for(self, item: Item) -> dict[str, Run]:
        """None at all if the puzzle can't be read."""
        try:
            puzzle = item.puzzle()
        except RushsolveError:
            return {}
        return self.asked or {
            name: self._listed(name) for name in puzzle.problem(self.metric).contenders
        }

    def _listed(self, name: str) -> Run:
        limits = self.limits
        settings = limits.settings(name) if name in ALGORITHMS else limits.settings(scorer=name)
        if limits.time_limit is None and limits.max_states is None and name != "auto":
            settings = settings._replace(seconds=LISTED_SECONDS)
        return Run(name, self.format, settings, self.metric)


def _list(field: Field, items: Iterable[Item]) -> set[int]:
    codes: set[int] = set()
    for item in items:
        for task in field.runs_for(item).values() or [field.plain]:
            codes.add(run_one(task, item))
            if exits.INTERRUPTED in codes:
                return codes
    return codes


def _sum_up(field: Field, items: Iterable[Item]) -> set[int]:
    """A table for each list of searches, so that its rows are all about the same puzzles."""
    from rushsolve.cli.terminal.comparison import summary_table
    from rushsolve.cli.terminal.console import make_console

    tables: dict[tuple[str, ...], list[list[Record]]] = {}
    codes: set[int] = set()
    remarks: Counter[str] = Counter()
    try:
        with StatusLine() as status:
            for item in items:
                runs = field.runs_for(item)
                row = _run_all(runs or {"": field.plain}, item, status, codes)
                remarks.update(dict.fromkeys(_remarks(row), 1))
                if runs:
                    tables.setdefault(tuple(runs), []).append(row)
                status.done += 1
                status.tick()
    except KeyboardInterrupt:
        codes.add(exits.INTERRUPTED)
        tell("interrupted: only the puzzles that every search had finished are counted")

    console = make_console()
    for number, (names, rows) in enumerate(tables.items()):
        kinds = ", ".join(dict.fromkeys(row[0]["kind"] for row in rows))
        console.print(
            "\n" * bool(number) + f"{counted(len(rows), 'puzzle')} ({kinds})\n", style="bold"
        )
        summaries = summarize(names, list(zip(*rows, strict=True)))
        console.print(summary_table(console, summaries, [run for row in rows for run in row]))
    for remark, count in remarks.items():
        complain(remark if count == 1 else f"{remark} ({counted(count, 'puzzle')})")
    return codes


def _run_all(runs: dict[str, Run], item: Item, status: StatusLine, codes: set[int]) -> list[Record]:
    row = []
    for task in runs.values():
        record, code, _ = task.examine(item, status.tick)
        if code == exits.INTERRUPTED:
            raise KeyboardInterrupt
        row.append(record | {"solution": None})  # Thousands are kept.
        codes.add(code)
    return row


def _remarks(row: list[Record]) -> list[str]:
    """What all runs say is about the puzzle. The rest is about one search."""
    said = [list(filter(None, [_fault(record), *record["notes"]])) for record in row]
    return [
        remark if all(remark in each for each in said) else f"{record['search']}: {remark}"
        for record, remarks in zip(row, said, strict=True)
        for remark in remarks
    ]


def _fault(record: Record) -> str | None:
    """Where the puzzle was read, the fault is the search's, and the same for many puzzles."""
    where = place(record["source"], record["line"]) if record["puzzle"] else None
    return record["error"] and str(record["error"]).removeprefix(f"{where}: ")


def _tabulate(runs: dict[str, Run], entry: Item, puzzle: Puzzle[Any]) -> set[int]:
    from rich.live import Live
    from rich.text import Text

    from rushsolve.cli.terminal.comparison import comparison
    from rushsolve.cli.terminal.headlines import print_headline

    console = print_headline("", "read", puzzle, list(puzzle.notes))
    console.print()
    records: list[Record] = []
    codes: set[int] = set()
    latest: list[Progress] = []

    def table() -> Text:
        return comparison(console, list(runs), records, describe(latest[-1]) if latest else "")

    def watch(progress: Progress) -> None:
        if console.is_terminal and progress.seconds > (latest[0].seconds if latest else 0) + 0.2:
            latest[:] = [progress]
            live.refresh()

    with Live(console=console, get_renderable=table, auto_refresh=False, transient=True) as live:
        console.show_cursor()  # Then there is nothing to restore if the run is killed.
        for task in runs.values():
            record, code, _ = task.examine(entry, watch)
            records.append(record)
            codes.add(code)
            latest.clear()
            live.refresh()
            if code == exits.INTERRUPTED:
                break
    console.print(table())
    for name, record in zip(runs, records, strict=False):
        for remark in filter(None, [record["error"], *record["notes"][len(puzzle.notes) :]]):
            complain(f"{name}: {remark}")
    return codes
