"""The figure of what each search explored of one puzzle, side by side over the same layout."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure

from rushsolve.drawing.pictures import FilePath
from rushsolve.drawing.themes import Theme
from rushsolve.graphs.figures import add_heading, save_figure, title_of, write_text
from rushsolve.graphs.layout import lay_out
from rushsolve.graphs.panel import GOAL, MAX_SHAPES, START, Panel, colour_scale
from rushsolve.graphs.search_trails import Attempt, Exploration, Trail, explore
from rushsolve.puzzle import Puzzle
from rushsolve.solving import measure
from rushsolve.wording import amount, counted

TOP, BOTTOM, SIDE = 0.85, 0.1, 0.03  # The margins of the panels, as fractions of the page.
CAPTION, TICKS = 0.07, 0.05  # The heights above and below each panel.


def save_searches(
    puzzle: Puzzle[Any], metric: str, attempts: Sequence[Attempt], path: FilePath, theme: Theme
) -> None:
    explored = explore(puzzle, metric, attempts)
    save_figure(partial(_draw, puzzle, measure(puzzle, metric), attempts, explored), path, theme)


def _draw(
    puzzle: Puzzle[Any],
    unit: str,
    attempts: Sequence[Attempt],
    explored: Exploration,
    figure: Figure,
    theme: Theme,
) -> None:
    subtitle = f"What each search expanded, out of {counted(explored.size, 'state')}."
    if not explored.is_whole:
        subtitle = "What each search expanded. The whole state graph is too large to draw."
    add_heading(figure, title_of(puzzle), subtitle, theme)
    layout = lay_out(explored.size, explored.edges, explored.is_reversible)
    scale = colour_scale(1, theme)
    rows = 1 if len(attempts) < 4 else 2 if len(attempts) < 9 else 3
    columns = ceil(len(attempts) / rows)
    width, height = (1 - SIDE) / columns, (TOP - BOTTOM) / rows
    for index, (attempt, trail) in enumerate(zip(attempts, explored.trails, strict=True)):
        left, top = SIDE + index % columns * width, TOP - index // columns * height
        write_text(figure, left, top - 0.03, attempt.name, int(95 * width), size=14, weight="bold")
        style = {"size": min(12, 44 * width), "color": theme.faint}
        figure.text(left, top - 0.06, _caption(attempt, unit), style)
        if trail.drawn is not None:
            figure.text(left, top - 0.088, f"The first {trail.drawn:,} are drawn.", style)
        box = left, top - height + TICKS, width - SIDE, height - CAPTION - TICKS
        _draw_trail(panel := Panel(figure.add_axes(box), layout, theme), explored, trail, scale)

    across = f"Across: {'moves' if unit == 'cost' else unit} from the start"
    across += "" if explored.is_whole else ", as explored"
    figure.text(SIDE, 0.045, across, size=12, color=theme.faint)
    legend = {"Start": START, "Its solution": "-", "Not expanded": None}
    samples = list(map(panel.sample, legend.values()))
    figure.legend(samples, legend, loc=(0.385, 0.028), ncols=3, fontsize=12, columnspacing=1)
    bar = figure.add_axes((0.81, 0.045, 0.15, 0.02))
    figure.colorbar(scale, bar, orientation="horizontal")
    bar.set_xticks([0, 1], labels=["first", "last"], size=11)
    bar.set_title("Order of expansion", size=12)


def _draw_trail(panel: Panel, explored: Exploration, trail: Trail, scale: ScalarMappable) -> None:
    panel.axes.tick_params(labelsize=11)
    if len(explored.edges) <= 2 * MAX_SHAPES:
        panel.draw_edges(explored.edges)
    shares = np.linspace(0, 1, len(trail.states))
    panel.draw_states(np.arange(explored.size), None, scale)
    panel.draw_states(trail.states, shares, scale)
    for index, state in enumerate(trail.states.tolist() if panel.has_numbers else ()):
        panel.number(state, str(index + 1), scale.to_rgba(shares[index]))
    for state, name in enumerate(explored.names if panel.has_numbers else ()):
        panel.label([state], name, panel.theme.text, min(10.5, panel.scale[0] / 5))
    panel.mark([0], START)
    if trail.solution:
        panel.draw_solution(trail.solution)
        panel.mark(trail.solution[-1:], GOAL)


def _caption(attempt: Attempt, unit: str) -> str:
    record = attempt.record
    if record["error"]:
        return "failed"
    outcome = "unsolvable" if record["status"] == "unsolvable" else "no solution"
    if record["solution"] is not None:
        outcome = amount(record["cost"], unit)
    return f"{record['expanded']:,} expanded, {outcome}"
