"""`rushsolve compare`."""

from collections import Counter
from contextlib import nullcontext
from functools import partial
from itertools import chain, islice

from rushsolve.api.compare import Contender, summarize, with_options
from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.batch import emit, run_one
from rushsolve.cli.compare_figure import ComparisonFigure
from rushsolve.cli.comparing import Comparison, RunTrials, Trial, TrialResult
from rushsolve.cli.inputs import read_once
from rushsolve.cli.method import BEAM_WIDTH, HEURISTIC_HELP, SEED
from rushsolve.cli.output import (
    OutputCapture,
    complain,
    tell,
    would_replace_a_file,
    write_with_results,
)
from rushsolve.cli.progress import StatusLine, describe
from rushsolve.cli.records import Record
from rushsolve.cli.supervision import run_supervised
from rushsolve.cli.task import Task
from rushsolve.engine.budget import Progress
from rushsolve.engine.presets import ALGORITHMS
from rushsolve.parsing import Entry
from rushsolve.wording import counted

EXAMPLES = [
    "rushsolve compare pack:rushhour/20  # run the usual ones",
    "rushsolve compare pack:rushhour -a bfs -a astar  # compare on 64 boards",
    "rushsolve compare pack:rushhour/3 -a random --runs 100  # 100 random walks",
    "rushsolve compare pack:rushhour/3 --save searches.png  # draw the searches",
    "rushsolve compare pack:rushhour/3 --save searches.html  # replay the searches",
    "rushsolve compare pack:tiles/2 --heuristic misplaced --heuristic manhattan",
]


def compare(
    inputs: list[str] | None = o.INPUTS,
    algorithms: list[str] | None = o.option(
        "--algorithm -a", "Run this algorithm. You can give this several times.", among=ALGORITHMS
    ),
    scorers: list[str] | None = o.option(
        "--scorer -s SCORER", f"{o.SCORER_HELP} You can give this several times."
    ),
    heuristics: list[str] | None = o.option(
        "--heuristic H", f"{HEURISTIC_HELP} You can give this several times."
    ),
    beam_width: int | None = BEAM_WIDTH,
    seed: int | None = SEED,
    runs: int | None = o.option(
        "--runs N", "Make N random walks on each puzzle, and summarise them.", min=1
    ),
    metric: str = o.METRIC,
    save: str | None = o.option(
        "--save FILE",
        "Draw what each search explored, as a .png, .svg or .pdf. With many puzzles, draw a chart "
        "instead. An .html page replays the searches step by step.",
    ),
    theme: str | None = o.THEME,
    *,
    printing: o.Printing,
    limits: o.Limits,
    jobs: int | None = o.JOBS,
    reading: o.ReadingOptions,
) -> int:
    """Run several searches on the same puzzles, and compare them.

    If you don't name any searches, rushsolve picks some that suit the puzzle, and runs each for at
    most 120 seconds.
    """
    named = [Contender(name) for name in algorithms or () if name != "best-first" or not scorers]
    named += [Contender(scorer=scorer) for scorer in scorers or ()]
    contenders = with_options(named, heuristics or (), beam_width, seed, runs)
    comparison = Comparison(printing.chosen(), metric, limits, contenders)
    o.chosen_theme(theme, save)
    figure = None if save is None else ComparisonFigure(save, theme)
    items = map(read_once, reading.source(inputs))
    first, *others = islice(items, 2)
    if figure and others:
        figure.check_many()
    first_trials = comparison.trials(first)
    trials = chain(first_trials, chain.from_iterable(map(comparison.trials, chain(others, items))))
    run = partial(comparison.run, trials, jobs)
    if figure is None:
        return _report(comparison.task(), run, first_trials[0], bool(others))
    code = _report(comparison.task(), partial(figure.watch, run), first_trials[0], bool(others))
    if code != exits.INTERRUPTED:
        figure.save(comparison, None if others else first)
    return code


def _report(task: Task, run: RunTrials, first: Trial, has_others: bool) -> int:
    write_with_results(task.header())
    if task.format != "text":
        with StatusLine() as status:
            return run(lambda result: emit([result.printout]), status.searching)
    if has_others:
        return _print_summary(run)
    if not first.searches:
        return run_one(task, first.item)
    write_with_results(run_supervised(OutputCapture().text_of, _introduce, first.item))
    return _tabulate(run, first.searches)


def _print_summary(run: RunTrials) -> int:
    """A table for each list of searches, so that its rows are all about the same puzzles."""
    from rushsolve.cli.terminal.comparison import puzzle_table, spread_table, summary_table
    from rushsolve.cli.terminal.console import make_console

    tables: dict[tuple[str, ...], list[list[Record]]] = {}
    remarks: Counter[str] = Counter()
    row: list[Record] = []
    has_results = False

    def take(result: TrialResult) -> None:
        nonlocal has_results
        has_results |= not result.printout.unopened
        row.append(result.record | {"solution": None})  # Thousands of these are kept.
        if len(row) >= len(result.searches) and result.code != exits.INTERRUPTED:
            remarks.update(dict.fromkeys(_remarks(row), 1))
            if result.searches:
                tables.setdefault(result.searches, []).append(row.copy())
            row.clear()
            status.advance(1)

    with StatusLine() as status:
        code = run(take, status.tick)
    if code == exits.INTERRUPTED:
        tell("interrupted: only the puzzles that every search had finished are counted")
    if not has_results and would_replace_a_file():
        tables.clear()

    console = make_console()
    for number, (names, rows) in enumerate(tables.items()):
        kinds = ", ".join(dict.fromkeys(row[0]["kind"] or "unknown" for row in rows))
        console.print(
            "\n" * bool(number) + f"{counted(len(rows), 'puzzle')} ({kinds})\n", style="bold"
        )
        summaries = summarize(names, list(zip(*rows, strict=True)))
        runs = [run for row in rows for run in row]
        console.print(puzzle_table(console, names, rows), end="\n\n")
        if spreads := spread_table(console, runs):
            console.print(spreads, end="\n\n")
        console.print(summary_table(console, summaries, runs))
    for remark, count in remarks.items():
        complain(remark if count == 1 else f"{remark} ({counted(count, 'puzzle')})")
    return code


def _remarks(row: list[Record]) -> list[str]:
    """What all the runs say is about the puzzle. The rest is about one search."""
    said = [list(filter(None, [_error(record), *record["notes"]])) for record in row]
    return [
        remark if all(remark in each for each in said) else f"{record['search']}: {remark}"
        for record, remarks in zip(row, said, strict=True)
        for remark in remarks
    ]


def _error(record: Record) -> str | None:
    """If the puzzle was read, the error is the search's, and may be the same for many puzzles."""
    error = record["error"]
    return str(error.values["reason"] if record["puzzle"] else error) if error else None


def _introduce(item: Entry) -> None:
    from rushsolve.cli.terminal.headlines import print_headline, print_if_picture

    puzzle = item.puzzle()
    console = print_headline("", "read", puzzle, list(puzzle.notes))
    print_if_picture(console, puzzle)
    console.print()


def _tabulate(run: RunTrials, searches: tuple[str, ...]) -> int:
    from rich.live import Live
    from rich.text import Text

    from rushsolve.cli.terminal.comparison import comparison, spread_table
    from rushsolve.cli.terminal.console import has_screen, make_console

    console = make_console()
    results: list[TrialResult] = []
    latest: list[Progress] = []

    def table() -> Text:
        records = [result.record for result in results]
        return comparison(console, searches, records, describe(latest[-1]) if latest else "")

    live = Live(console=console, get_renderable=table, auto_refresh=False, transient=True)
    is_live = has_screen(console)  # Under FORCE_COLOR, Rich takes a file for a terminal.

    def watch(progress: Progress) -> None:
        if is_live and progress.seconds > (latest[0].seconds if latest else 0) + 0.2:
            latest[:] = [progress]
            live.refresh()

    def take(result: TrialResult) -> None:
        results.append(result)
        latest.clear()
        if is_live:
            live.refresh()

    with live if is_live else nullcontext():
        if is_live:
            console.show_cursor()  # Then there is nothing to restore if the run is killed.
        code = run(take, watch)
    has_results = any(not result.printout.unopened for result in results)
    if has_results or not would_replace_a_file():
        console.print(table())
        if spreads := spread_table(console, [result.record for result in results]):
            console.print(Text("\n") + spreads)
    for name, result in zip(searches, results, strict=False):
        for remark in filter(None, [_error(result.record), *result.search_notes]):
            complain(f"{name}: {remark}")
    return code
