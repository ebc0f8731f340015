"""Numbers with bars beside them: the table of `compare` and the histogram of `analyze`."""

from collections.abc import Sequence
from math import ceil, log1p

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from rushsolve.cli.output import duration
from rushsolve.cli.records import Record
from rushsolve.drawing.text import printable

EIGHTHS = " ▏▎▍▌▋▊▉"
MOST_BARS = 64


def bar(console: Console, fraction: float, width: int, style: str) -> Text:
    if console.options.ascii_only:
        return Text("#" * ceil(fraction * width), style)
    whole, part = divmod(ceil(fraction * width * 8), 8)
    return Text("█" * whole + EIGHTHS[part].strip(), style)


def print_histogram(console: Console, counts: Sequence[int], marked: int) -> None:
    """A bar for each distance, or for each few. The one at `marked` is the puzzle's own."""
    group = ceil(len(counts) / MOST_BARS)
    spans = [range(at, min(at + group, len(counts))) for at in range(0, len(counts), group)]
    sums = [sum(counts[at] for at in span) for span in spans]
    digits = max(len(f"{max(sums):,}"), len("states"))
    width = max(min(console.width - digits - 20, 50), 4)
    console.print(Text(f"{'to goal':>7}  {'states':>{digits}}", "bold"))
    for span, count in zip(spans, sums, strict=True):
        label = str(span[0]) if len(span) == 1 else f"{span[0]}-{span[-1]}"
        drawn = bar(console, count / max(sums), width, "red" if marked in span else "cyan")
        note = " < start" if marked in span else ""
        console.print(Text.assemble(f"{label:>7}  {count:>{digits},} ", drawn, note))


def comparison(
    console: Console, names: Sequence[str], records: Sequence[Record], now: str
) -> Table:
    """The runs that have a record, then the one that is doing `now`, then those that wait."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    width = min(max((console.width - max(map(len, names)) - 55) // 2, 0), 16)
    table.add_column("search", overflow="fold")
    for title in ("moves", "proved", "expanded", "stored", "time"):
        if title == "moves" and records:
            title = records[0]["metric"] or title
        table.add_column(title, justify="right", no_wrap=True)
    if width:
        table.add_column("length"[:width], width=width, no_wrap=True)
        table.add_column("log states"[:width], width=width, no_wrap=True)

    lengths = [record[record["metric"] or "moves"] for record in records]
    longest = max((length or 0 for length in lengths), default=0) or 1
    most = log1p(max((record["stored"] or 0 for record in records), default=0)) or 1
    for name, record, length in zip(names, records, lengths, strict=False):
        cells: list[Text | str] = [Text(printable(name))]
        cells.append(record["status"] if length is None else f"{length:,}")
        if record["seconds"] is not None:
            proved = record["optimal"] or record["status"] == "unsolvable"
            cells += [Text("yes", "green") if proved else "no", f"{record['expanded']:,}"]
            cells += [f"{record['stored']:,}", duration(record["seconds"])]
            if width:
                colour = "green" if proved else "yellow"
                cells.append(bar(console, (length or 0) / longest, width, colour))
                cells.append(bar(console, log1p(record["stored"]) / most, width, "cyan"))
        table.add_row(*cells)
    for name in names[len(records) :]:
        table.add_row(Text(printable(name)), "...", style="dim")
    table.caption, table.caption_justify = Text(now, "dim") if now else None, "left"
    return table
