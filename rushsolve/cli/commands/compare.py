"""`rushsolve compare`."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import partial
from itertools import chain, islice
from typing import Annotated, Any

from typer import Option

from rushsolve.api.compare import summarize
from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.batch import emit, run_one
from rushsolve.cli.contest import Contest, Done
from rushsolve.cli.inputs import ReadOnce
from rushsolve.cli.output import complain, tell, write
from rushsolve.cli.progress import StatusLine, describe
from rushsolve.cli.records import Record
from rushsolve.cli.task import Task
from rushsolve.engine.budget import Progress, Watcher
from rushsolve.engine.presets import ALGORITHMS
from rushsolve.errors import place
from rushsolve.puzzle import Puzzle
from rushsolve.wording import counted

Findings = Callable[[Watcher], Iterable[Done]]

EXAMPLES = [
    "rushsolve compare puzzles/rushhour/10.txt",
    "rushsolve compare puzzles/rushhour -a bfs -a astar -s blockers,depth",
    "rushsolve compare puzzles/gravebox/lock.txt -a bidirectional -s misplaced -s depth+manhattan",
]


def compare(
    inputs: o.Inputs = None,
    algorithms: Annotated[
        list[str] | None,
        o.choice("--algorithm", "-a", among=ALGORITHMS, help="Run this one; repeatable."),
    ] = None,
    scorers: Annotated[
        list[str] | None,
        Option("--scorer", "-s", metavar="SCORER", help=f"{o.SCORER_HELP} Repeatable."),
    ] = None,
    metric: o.Metric = "moves",
    *,
    printing: o.Printing,
    limits: o.Limits,
    jobs: o.Jobs = None,
    reading: o.ReadingOrModel,
) -> int:
    """Tabulate several algorithms and scorers on one puzzle, or sum them up over many.

    With no -a or -s, a list that suits the puzzle is run, for at most 120 seconds each.
    """
    contest = Contest(printing.chosen(), metric, limits, algorithms or [], scorers or [])
    source, task = reading.source(inputs), contest.task()
    items = map(ReadOnce, source)
    firsts = list(islice(items, 2))
    findings = partial(contest.findings, chain(firsts, items), jobs if source.can_share else 1)
    write(task.header())
    if task.format != "text":
        codes = _list(findings, task)
    elif len(firsts) > 1:
        codes = _sum_up(findings)
    elif searches := contest.searches_for(firsts[0]):
        codes = _tabulate(findings, searches, firsts[0].puzzle())
    else:
        codes = {run_one(task, firsts[0])}
    return exits.worst(code for code in codes if code != exits.LIMIT)


def _list(findings: Findings, task: Task) -> set[int]:
    codes: set[int] = set()
    with StatusLine() as status:
        for _, finding in findings(status.searching):
            emit([task.answer(finding)])
            codes.add(finding.code)
    return codes


def _sum_up(findings: Findings) -> set[int]:
    """A table for each list of searches, so that its rows are all about the same puzzles."""
    from rushsolve.cli.terminal.comparison import summary_table
    from rushsolve.cli.terminal.console import make_console

    tables: dict[tuple[str, ...], list[list[Record]]] = {}
    codes: set[int] = set()
    remarks: Counter[str] = Counter()
    row: list[Record] = []
    try:
        with StatusLine() as status:
            for searches, (record, code, _) in findings(status.tick):
                if code == exits.INTERRUPTED:
                    raise KeyboardInterrupt
                codes.add(code)
                row.append(record | {"solution": None})  # Thousands are kept.
                if len(row) >= len(searches):
                    remarks.update(dict.fromkeys(_remarks(row), 1))
                    if searches:
                        tables.setdefault(searches, []).append(row)
                    row = []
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


def _tabulate(findings: Findings, searches: tuple[str, ...], puzzle: Puzzle[Any]) -> set[int]:
    from rich.live import Live
    from rich.text import Text

    from rushsolve.cli.terminal.comparison import comparison
    from rushsolve.cli.terminal.console import has_screen
    from rushsolve.cli.terminal.headlines import print_headline, print_if_picture

    console = print_headline("", "read", puzzle, list(puzzle.notes))
    print_if_picture(console, puzzle)
    console.print()
    records: list[Record] = []
    codes: set[int] = set()
    latest: list[Progress] = []

    def table() -> Text:
        return comparison(console, searches, records, describe(latest[-1]) if latest else "")

    live = Live(console=console, get_renderable=table, auto_refresh=False, transient=True)
    is_live = has_screen(console)  # Under FORCE_COLOR, Rich takes a file for a terminal.

    def watch(progress: Progress) -> None:
        if is_live and progress.seconds > (latest[0].seconds if latest else 0) + 0.2:
            latest[:] = [progress]
            live.refresh()

    with live if is_live else nullcontext():
        if is_live:
            console.show_cursor()  # Then there is nothing to restore if the run is killed.
        for _, (record, code, _) in findings(watch):
            records.append(record)
            codes.add(code)
            latest.clear()
            if is_live:
                live.refresh()
    console.print(table())
    for name, record in zip(searches, records, strict=False):
        for remark in filter(None, [record["error"], *record["notes"][len(puzzle.notes) :]]):
            complain(f"{name}: {remark}")
    return codes
