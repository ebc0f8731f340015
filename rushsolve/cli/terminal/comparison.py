"""The table of `compare`, with a bar beside each length and each count of expanded states."""

from collections.abc import Sequence
from itertools import zip_longest
from math import log

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from rushsolve.cli.output import duration
from rushsolve.cli.records import Record
from rushsolve.cli.terminal.charts import bar
from rushsolve.drawing.text import printable

GAP = "  "
NARROWEST_BAR, WIDEST_BAR = 4, 24
LONGEST = 2  # Times the best length. One huge length must not flatten the other bars.
LEGEND = "Shorter bars are better. > is over twice the best; states are on a log scale."


def comparison(console: Console, names: Sequence[str], records: Sequence[Record], now: str) -> Text:
    """The runs that have a record, then the one that is doing `now`, then those that wait."""
    metric = next((record["metric"] for record in records if record["metric"]), "moves")
    rows = [["search", metric, "proved", "expanded", "stored", "time"]]
    rows += [
        [printable(name), *_figures(record, metric)] for name, record in zip_longest(names, records)
    ]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    room = min((console.width - sum(widths) - 5 * len(GAP)) // 2 - 1, WIDEST_BAR)
    bars = {}  # By column, and then by row.
    if room >= NARROWEST_BAR:
        bars[1] = dict(enumerate(_length_bars(console, records, metric, room), 1))
        bars[3] = dict(enumerate(_effort_bars(console, records, room), 1))

    lines = []
    for number, row in enumerate(rows):
        cells = [Text(figure, "green" if figure == "yes" else "") for figure in row]
        for column, cell in enumerate(cells):
            cell.align("right" if column else "left", widths[column])
            if column in bars:
                drawn = bars[column].get(number, Text())
                cell.append(" ").append(drawn).pad_right(room - len(drawn))
        style = "bold" if not number else "dim" if number > len(records) else ""
        lines.append(Text(GAP, style).join(cells))
        lines[-1].rstrip()
    if footer := now or (bars and LEGEND):
        lines += [Text(), Text(str(footer), "dim")]
    return Text("\n").join(lines)


def _figures(record: Record | None, metric: str) -> list[str]:
    if record is None or record["seconds"] is None:
        return [record["status"] if record else "...", "", "", "", ""]
    return [
        record["status"] if record[metric] is None else f"{record[metric]:,}",
        "yes" if record["optimal"] or record["status"] == "unsolvable" else "no",
        f"{record['expanded']:,}",
        f"{record['stored']:,}",
        duration(record["seconds"]),
    ]


def _length_bars(console: Console, records: Sequence[Record], metric: str, room: int) -> list[Text]:
    lengths = [record[metric] or 0 for record in records]
    best = min(filter(None, lengths), default=1)
    return [
        bar(console, 1, room - 1, "red").append(">")
        if length > LONGEST * best
        else bar(console, length / (LONGEST * best), room, "yellow" if length > best else "green")
        for length in lengths
    ]


def _effort_bars(console: Console, records: Sequence[Record], room: int) -> list[Text]:
    """The scale begins just under the least count, as from 1 all bars would look alike."""
    counts = [record["expanded"] or 0 for record in records]
    floor = min(filter(None, counts), default=1) / 2
    heights = [log(count / floor) if count else 0 for count in counts]
    return [bar(console, height and height / max(heights), room, "cyan") for height in heights]
