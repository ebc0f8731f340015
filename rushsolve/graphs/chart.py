"""The chart of several searches over many puzzles: the work that each did, and what it found."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle
from os.path import basename
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullLocator, StrMethodFormatter

from rushsolve.drawing.pictures import FilePath
from rushsolve.drawing.themes import Theme
from rushsolve.graphs.figures import add_heading, save_figure, text_and_fonts, write_text
from rushsolve.wording import counted

MAX_NAMED = 24  # Up to this many puzzles, each has its own place along the axis.
# Okabe and Ito's colours, which colour-blind readers can tell apart, and two more.
COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8c6bb1", "#888888"
MARKERS = "osDvPX*"

ChartRun = Mapping[str, Any]  # With `name`, `expanded`, `cost`, `has_costs`, `error` and `stopped`.
ChartRow = Mapping[str, ChartRun]  # The runs on one puzzle, by the name of their search.


def save_chart(rows: Sequence[ChartRow], metric: str, path: FilePath, theme: Theme) -> None:
    has_costs = any(run["has_costs"] for row in rows for run in row.values())
    save_figure(partial(_draw, rows, "cost" if has_costs else metric), path, theme)


def _draw(rows: Sequence[ChartRow], unit: str, figure: Figure, theme: Theme) -> None:
    searches = list(dict.fromkeys(name for row in rows for name in row))
    bests = np.array(list(map(_best, rows)), float)
    is_by_length = len(rows) > MAX_NAMED and not np.isnan(bests).all()
    subtitle = "The states that each search expanded."
    if is_by_length:
        subtitle += " A dot is one run, and a line is the median."
        if unsolved := int(np.isnan(bests).sum()):
            subtitle += f" Not drawn: {unsolved:,} with no solution."
    add_heading(figure, f"Searches on {counted(len(rows), 'puzzle')}", subtitle, theme)
    bottom = 0.2 if len(rows) <= MAX_NAMED else 0.1
    axes = figure.add_axes((0.12, bottom, 0.57, 0.84 - bottom))
    places = bests if is_by_length else np.arange(len(rows)) + 1.0
    step = min(0.15, 0.62 / len(searches)) * (unit != "cost" or not is_by_length)
    pitch = min(0.105, 0.72 / (len(searches) + 0.5))  # Of the legend's entries.
    looks = zip(cycle([theme.text] if theme.outlined else COLOURS), cycle(MARKERS))
    for index, (name, (colour, marker)) in enumerate(zip(searches, looks, strict=False)):
        own = [at for at, row in enumerate(rows) if name in row]
        runs = [rows[at][name] for at in own]
        look: dict[str, Any] = {"color": colour, "marker": marker}
        expanded = [np.nan if run["error"] else max(run["expanded"], 1) for run in runs]
        x, y = places[own], np.array(expanded, float)
        _plot_runs(axes, x + (index - (len(searches) - 1) / 2) * step, y, runs, look)
        if is_by_length:
            _plot_medians(axes, x, y, look)
        top = 0.81 - index * pitch
        figure.add_artist(Line2D([0.72], [top + 0.009], ms=9, **look))
        write_text(figure, 0.735, top, name, 26, size=min(14, 190 * pitch), weight="bold")
        style = {"size": min(11.5, 160 * pitch), "color": theme.faint}
        figure.text(0.735, top - pitch * 0.36, _verdict(runs, bests[own]), style)
    if any(run["stopped"] for row in rows for run in row.values()):
        remark = "Hollow dots are runs that hit a limit."
        figure.text(0.715, 0.04, remark, size=11.5, color=theme.faint)

    _label_counts(axes, theme)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if is_by_length:
        axes.set_xlabel(f"{unit.capitalize()} of the best solution found")
    elif len(rows) > MAX_NAMED:
        axes.set_xlabel("Puzzle, in the order of the input")
    else:
        _name_puzzles(axes, rows, theme)


def _best(row: ChartRow) -> float:
    return min((run["cost"] for run in row.values() if run["cost"] is not None), default=np.nan)


def _plot_runs(axes: Axes, x: Any, y: Any, runs: list[ChartRun], look: dict[str, Any]) -> None:
    dots: dict[str, Any] = look | {"linestyle": "", "ms": 8, "rasterized": len(runs) > 1000}
    if len(runs) > MAX_NAMED:
        dots |= {"ms": 3.5, "alpha": np.clip(8 / len(runs) ** 0.5, 0.04, 0.6)}
    is_stopped = np.array([run["stopped"] for run in runs])
    axes.plot(x[~is_stopped], y[~is_stopped], mew=0, **dots)
    axes.plot(x[is_stopped], y[is_stopped], mfc="none", **dots)


def _plot_medians(axes: Axes, x: Any, y: Any, look: dict[str, Any]) -> None:
    known = np.isfinite(x + y)
    lengths = np.unique(x[known])
    medians = [np.median(y[known & (x == length)]) for length in lengths]
    axes.plot(lengths, medians, linewidth=2.4, markevery=len(lengths) // 10 + 1, zorder=3, **look)


def _verdict(runs: list[ChartRun], bests: Any) -> str:
    costs = np.array([run["cost"] for run in runs], float)  # None becomes nan.
    solved = np.isfinite(costs)
    verdict = "solved all" if solved.all() else f"solved {solved.sum():,} of {len(runs):,}"
    if solved.any():
        verdict += f", mean excess {(costs - bests)[solved].mean():,.2f}"
    return verdict


def _label_counts(axes: Axes, theme: Theme) -> None:
    low, high = axes.dataLim.intervaly if np.isfinite(axes.dataLim.y0) else (1, 1)
    axes.set_ylim(10 ** np.floor(np.log10(low)) * 0.8, 10 ** np.ceil(np.log10(high + 0.5)) * 1.2)
    axes.set(yscale="log", ylabel="States expanded")
    axes.yaxis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_locator=NullLocator())
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y", color=theme.rim, alpha=0.3)


def _name_puzzles(axes: Axes, rows: Sequence[ChartRow], theme: Theme) -> None:
    """Each has the shortest form of its name that tells it from the others."""
    places = range(1, len(rows) + 1)
    names = [next(iter(row.values()))["name"] for row in rows]
    in_files = [basename(name) if re.search(r"\.\w+(:\d+)?$", name) else name for name in names]
    files = [re.sub(r":\d+$", "", name) for name in in_files]
    choices = files, in_files, names, list(map(str, places))
    names = next(each for each in choices if len(set(each)) == len(rows))
    texts, fonts = zip(*[text_and_fonts(name, 18) for name in names], strict=True)
    slanted: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(places, texts, family=max(fonts, key=len), size=11, **slanted)
    axes.set_xlim(0.5, len(rows) + 0.5)
    for at in places[::2]:
        axes.axvspan(at - 0.5, at + 0.5, color=theme.rim, alpha=0.08, linewidth=0)
