"""The tables of `compare`. A run that was cut short has no bar, as its figures are not a result."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10
from statistics import median_low
from textwrap import wrap

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from rushsolve.api.compare import Summary, is_proved, was_stopped
from rushsolve.cli.records import Record
from rushsolve.cli.solve_task import has_costs
from rushsolve.cli.terminal.charts import bar
from rushsolve.drawing.text import printable
from rushsolve.errors import place
from rushsolve.wording import duration, format_number

GAP = "  "
MAX_PUZZLES, MAX_LABEL = 200, 28  # Rows of a table, and characters of a name.
MIN_BAR_WIDTH, MAX_BAR_WIDTH = 4, 24
MAX_RATIO = 2  # Bars end at this many times the best length, so an outlier can't dwarf the rest.
BRANCHING = "b* is the effective branching factor."
STOPPED = "+ marks a search that was cut short. Its figures are too low, so it has no bar."


class Scale:
    """Turns a column of values into bars and a legend. A value of None gets no bar."""

    def __init__(self, name: str, values: Sequence[float | None], high: float | None) -> None:
        """With no `high` the scale is logarithmic, between powers of ten."""
        self.name, self.values, self.logarithmic = name, values, high is None
        self.low, self.high = 0.0, high or 1.0
        if high is None and (shown := [value for value in values if value]):
            self.low = 10.0 ** (ceil(log10(min(shown))) - 1)
            self.high = 10.0 ** max(ceil(log10(max(shown))), floor(log10(self.low)) + 1)

    def legend(self) -> str:
        over = " (> means more)" * any(value and value > self.high for value in self.values)
        span = f"from {format_number(self.low)} to {format_number(self.high)}"
        return f"{self.name} {span}{' on a log scale' * self.logarithmic}{over}"

    def bar(self, console: Console, row: int, room: int) -> Text:
        value = self.values[row] if row < len(self.values) else None
        if not value:
            return Text()
        if self.logarithmic:
            fraction = log10(value / self.low) / log10(self.high / self.low)
            return bar(console, fraction, room, "cyan")
        if value > self.high:
            return bar(console, 1, room - 1, "red").append(">")
        best = min(each for each in self.values if each is not None)
        return bar(console, value / self.high, room, "yellow" if value > best else "green")


def comparison(console: Console, names: Sequence[str], records: Sequence[Record], now: str) -> Text:
    """The table for one puzzle. `now` is the progress of the search that is still running."""
    measure = _measure(records)
    rows = [["search", measure, "proved", "expanded", "stored", "time", "generated", "b*"]]
    rows += [[name, *_figures(record)] for name, record in zip(names, records, strict=False)]
    rows += [[name, "...", *[""] * 6] for name in names[len(records) :]]
    finished = [None if was_stopped(record) else record for record in records]
    lengths = [record["cost"] if record else None for record in finished]
    scales = {
        1: Scale(measure, lengths, MAX_RATIO * min(filter(None, lengths), default=1)),
        3: Scale("expanded", [record["expanded"] if record else None for record in finished], None),
    }
    styles = ["" if record else "yellow" for record in finished]
    styles += ["dim"] * (len(names) - len(records))
    cut = any(row[3].endswith("+") for row in rows)
    return _table(console, rows, styles, scales, [BRANCHING, *[STOPPED] * cut], now)


def summary_table(console: Console, summaries: Sequence[Summary], runs: Sequence[Record]) -> Text:
    rows = [["search", "solved", "proved", "excess", "expanded", "time", "generated", "b*"]]
    rows += map(_summary_row, summaries)
    excesses = [None if each.stopped else each.excess for each in summaries]
    median = median_low([run["cost"] for run in runs if run["cost"]] or [1])
    high = min(max(filter(None, excesses), default=1), (MAX_RATIO - 1) * median)
    scales = {
        3: Scale("excess", excesses, ceil(high)),
        4: Scale("expanded", [None if each.stopped else each.expanded for each in summaries], None),
    }
    notes = [
        "excess is how much worse its solutions are, on average, than the best found.",
        "expanded, generated and b* are averages per puzzle, and time is the total.",
        BRANCHING,
        *[STOPPED] * any(each.stopped for each in summaries),
    ]
    styles = ["yellow" if each.stopped else "" for each in summaries]
    return _table(console, rows, styles, scales, notes)


def puzzle_table(console: Console, names: Sequence[str], runs: Sequence[Sequence[Record]]) -> Text:
    """A row for each puzzle, and three columns for each search. Those that don't fit go below."""
    shown = runs[:MAX_PUZZLES]
    labels = [[label] for label in ["puzzle", *_labels([row[0] for row in shown])]]
    heading = ["", _measure([run for row in shown for run in row]), "generated", "b*"]
    searches = [
        _titled(name, _lines(console, [heading, *map(_puzzle_cells, own)]))
        for name, own in zip(names, zip(*shown, strict=True), strict=True)
    ]
    first = _titled("", _lines(console, labels))
    tables = [first]
    for search in searches:
        width = tables[-1][0].cell_len + len(GAP) + search[0].cell_len
        if width > console.width and tables[-1] is not first:
            tables.append(first)
        tables[-1] = [left + GAP + right for left, right in zip(tables[-1], search, strict=True)]
    lines = [line for table in tables for line in (Text(), *table)][1:]
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines + _note_on_omitted(len(runs)))


def spread_table(console: Console, runs: Sequence[Record]) -> Text:
    """The lengths of many random walks, with a row for each puzzle. Empty if there were none."""
    walks = [run for run in runs if run["spread"]]
    if not walks:
        return Text()
    keys = ["min", "q1", "median", "q3", "max", "mean", "stdev"]
    rows = [["puzzle", "solved", *keys]]
    for label, run in zip(_labels(walks[:MAX_PUZZLES]), walks, strict=False):
        spread = run["spread"]
        figures = [
            format_number(round(spread[key], 0 if spread["median"] >= 100 else 1)) for key in keys
        ]
        rows.append([label, f"{spread['solved']:,}/{spread['runs']:,}", *figures])
    title = Text(f"The {_measure(walks)} of the random walks that reached a goal:", "dim")
    return Text("\n").join([title, *_lines(console, rows), *_note_on_omitted(len(walks))])


def _labels(records: Sequence[Record]) -> list[str]:
    """The puzzles' names, cut to a column's width. Of a file's path, the end tells the most."""
    labels = []
    for record in records:
        name, is_place = record["name"], record["name"] == place(record["source"], record["line"])
        cut = "..." + name[3 - MAX_LABEL :] if is_place else name[: MAX_LABEL - 3] + "..."
        labels.append(name if len(name) <= MAX_LABEL else cut)
    return labels


def _titled(title: str, lines: list[Text]) -> list[Text]:
    """The lines under a title, all padded to one width."""
    lines = [Text(printable(title), "bold cyan"), *lines]
    width = max(line.cell_len for line in lines)
    for line in lines:
        line.align("right" if title else "left", width)
    return [Text.assemble(line) for line in lines]  # So that a style stays within its own part.


def _puzzle_cells(record: Record) -> list[str]:
    length, *_, generated, branching = _figures(record)
    return ["", length, generated, branching]


def _note_on_omitted(puzzles: int) -> list[Text]:
    sentence = f"These are the first {MAX_PUZZLES} of {puzzles:,}; --format csv gives them all."
    return [Text(sentence, "dim")] * (puzzles > MAX_PUZZLES)


def _summary_row(summary: Summary) -> list[str]:
    more = "+" if summary.stopped else ""
    solved = f"{summary.solved:,}/{summary.puzzles:,}"
    excess = "-" if summary.excess is None else f"{summary.excess:,.2f}"
    effort = [f"{summary.expanded:,.0f}{more}", duration(summary.seconds) + more]
    effort += [_count(summary.generated, more), _factor(summary.branching)]
    effort = effort if summary.seconds else ["-"] * 4  # No run had begun.
    return [summary.search, solved, f"{summary.proved:,}", excess, *effort]


def _table(
    console: Console,
    rows: list[list[str]],
    styles: Sequence[str],
    scales: Mapping[int, Scale],
    notes: list[str],
    now: str = "",
) -> Text:
    """`scales` maps a column's index to its bars. The first row is the heading. On a narrow screen,
    the last two columns go into a table of their own, to leave room for the bars."""

    def room_beside(rows: list[list[str]]) -> int:
        return min((console.width - _width(rows)) // len(scales) - 1, MAX_BAR_WIDTH)

    below = []
    if room_beside(rows) < 2 * MIN_BAR_WIDTH:
        below = [Text(), *_lines(console, [[row[0], *row[-2:]] for row in rows], styles)]
        rows = [row[:-2] for row in rows]
    if (room := room_beside(rows)) < MIN_BAR_WIDTH:
        scales = {}
    lines = _lines(console, rows, styles, scales, room) + below
    if legends := [scale.legend() for scale in scales.values() if any(scale.values)]:
        notes = [f"The bars show {', and '.join(legends)}.", *notes]
    if footer := [now] if now else [line for note in notes for line in wrap(note, console.width)]:
        lines += [Text(), *(Text(note, "dim") for note in footer)]
    return Text("\n").join(lines)


def _column_widths(rows: Sequence[Sequence[str]]) -> list[int]:
    columns = zip(*rows, strict=True)
    return [max(cell_len(printable(cell)) for cell in column) for column in columns]


def _width(rows: Sequence[Sequence[str]]) -> int:
    return sum(_column_widths(rows)) + len(GAP) * (len(rows[0]) - 1)


def _lines(
    console: Console,
    rows: Sequence[Sequence[str]],
    styles: Sequence[str] = (),
    scales: Mapping[int, Scale] = {},
    room: int = 0,
) -> list[Text]:
    widths, styles, lines = _column_widths(rows), ["bold", *(styles or [""] * len(rows))], []
    for number, row in enumerate(rows):
        cells = [Text(printable(words), "green" if words == "yes" else "") for words in row]
        for column, cell in enumerate(cells):
            cell.align("right" if column else "left", widths[column])
            if column in scales:
                drawn = scales[column].bar(console, number - 1, room) if number else Text()
                cell.append(" ").append(drawn).pad_right(room - len(drawn))
        lines.append(Text(GAP, styles[number]).join(cells))
        lines[-1].rstrip()
    return lines


def _measure(records: Sequence[Record]) -> str:
    known = [record for record in records if record["metric"]]
    if any(has_costs(record) for record in known):
        return "cost"
    return known[0]["metric"] if known else "moves"


def _figures(record: Record) -> list[str]:
    if record["seconds"] is None:
        return [record["status"], *[""] * 6]
    more = "+" if was_stopped(record) else ""
    return [
        record["status"] if record["cost"] is None else format_number(record["cost"]),
        "yes" if is_proved(record) else "no",
        f"{record['expanded']:,}{more}",
        f"{record['stored']:,}{more}",
        duration(record["seconds"]) + more,
        _count(record["generated"], more),
        _factor(record["branching"]),
    ]


def _count(count: float | None, more: str = "") -> str:
    return "-" if count is None else f"{count:,.0f}{more}"


def _factor(branching: float | None) -> str:
    return "-" if branching is None else f"{branching:,.2f}"
