"""`rushsolve compare`."""

from typing import Annotated, Any

from typer import Option

from rushsolve.api import read_options
from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_one, share_memory
from rushsolve.cli.commands.solve import Solve
from rushsolve.cli.inputs import Source, only
from rushsolve.cli.output import complain, write
from rushsolve.cli.progress import describe
from rushsolve.cli.records import Record
from rushsolve.engine.budget import Progress
from rushsolve.engine.presets import ALGORITHMS
from rushsolve.errors import PuzzleError
from rushsolve.parsing import Entry
from rushsolve.puzzle import Puzzle

LISTED_SECONDS = 120  # For each run of a default list, which nobody asked to wait for by name.
EXAMPLES = [
    "rushsolve compare puzzles/rushhour/10.txt",
    "rushsolve compare puzzles/gravebox/lock.txt -a bidirectional -s misplaced -s depth+manhattan",
]


def compare(
    input: o.Input = None,
    algorithms: Annotated[
        list[str] | None, o.choice("--algorithm", "-a", among=ALGORITHMS, help="Repeatable.")
    ] = None,
    scorers: Annotated[
        list[str] | None,
        Option("--scorer", "-s", metavar="SCORER", help=f"Repeatable. {o.SCORER_HELP}"),
    ] = None,
    metric: o.Metric = "moves",
    format: o.Format = None,
    json: o.Json = False,
    time_limit: o.TimeLimit = None,
    memory_limit: o.MemoryLimit = None,
    kind: o.Kind = None,
    target: o.Target = None,
    size: o.Size = None,
    goal: o.Goal = None,
) -> int:
    """Tabulate several algorithms and scorers on one puzzle.

    With no -a or -s, a list that suits the puzzle is run, for at most 120 seconds each.
    """
    format = o.chosen_format(format, json)

    def task(algorithm: str | None, scorer: str | None, seconds: float | None) -> Solve:
        return Solve(format, o.search_settings(algorithm, scorer, seconds, memory_limit), metric)

    runs = {
        a: task(a, None, time_limit) for a in algorithms or [] if a != "best-first" or not scorers
    }
    runs |= {scorer: task(None, scorer, time_limit) for scorer in scorers or []}
    plain = task(None, None, time_limit)
    entry = only(Source(input, read_options(kind, target, size, goal)), "compare")
    write(plain.header())
    try:
        puzzle = entry.puzzle()
    except PuzzleError:
        return run_one(plain, entry)

    if not runs:
        for name in puzzle.problem(metric).contenders:
            seconds = LISTED_SECONDS if time_limit is None and name != "auto" else time_limit
            algorithm, scorer = (name, None) if name in ALGORITHMS else (None, name)
            runs[name] = task(algorithm, scorer, seconds)
    codes = _tabulate(runs, entry, puzzle) if format == "text" else _list(runs, entry)
    return exits.worst(code for code in codes if code != exits.LIMIT)


def _list(runs: dict[str, Solve], entry: Entry) -> list[int]:
    codes: list[int] = []
    for task in runs.values():
        if exits.INTERRUPTED not in codes:
            codes.append(run_one(task, entry))
    return codes


def _tabulate(runs: dict[str, Solve], entry: Entry, puzzle: Puzzle[Any]) -> list[int]:
    from rich.live import Live
    from rich.text import Text

    from rushsolve.cli.terminal.comparison import comparison
    from rushsolve.cli.terminal.headlines import print_headline

    console = print_headline("", "read", puzzle, list(puzzle.notes))
    console.print()
    records: list[Record] = []
    codes: list[int] = []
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
            task.settings = share_memory(task.settings, 1)
            record, code, _ = task.examine(entry, watch)
            records.append(record)
            codes.append(code)
            latest.clear()
            live.refresh()
            if code == exits.INTERRUPTED:
                break
    console.print(table())
    for name, record in zip(runs, records, strict=False):
        for remark in filter(None, [record["error"], *record["notes"][len(puzzle.notes) :]]):
            complain(f"{name}: {remark}")
    return codes
