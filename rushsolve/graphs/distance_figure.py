"""The figure of a state graph, coloured by distance, with a shortest solution through it."""

from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from rushsolve.drawing.layout import PictureLayout
from rushsolve.drawing.raster import Painter
from rushsolve.drawing.themes import Theme
from rushsolve.graphs.figures import add_heading, title_of
from rushsolve.graphs.layout import lay_out
from rushsolve.graphs.panel import GOAL, START, Panel, colour_scale
from rushsolve.graphs.traversal import Numbers, Traversal, short_names
from rushsolve.puzzle import Puzzle
from rushsolve.wording import counted, format_number

MAX_LABELS = 80  # Edges.
LETTER = 7  # About the width of a label's letter, in points.


def draw_distances(
    puzzle: Puzzle[Any], walk: Traversal, unit: str, path: list[int], figure: Figure, theme: Theme
) -> None:
    count, distance = len(walk.depth), walk.distance
    add_heading(figure, title_of(puzzle), _summary(walk, unit), theme)
    axes = figure.add_axes((0.025, 0.09, 0.77, 0.76))
    axes.set_xlabel(f"{'moves' if unit == 'cost' else unit} from the start".capitalize())
    panel = Panel(axes, lay_out(count, walk.edges, walk.is_reversible), theme)
    scale = colour_scale(distance.max(), theme)
    solvable, dead_ends = np.flatnonzero(distance >= 0), np.flatnonzero(distance < 0)
    panel.draw_edges(walk.edges)
    panel.draw_states(dead_ends, None, scale)
    panel.draw_states(solvable, distance[solvable], scale)
    for state in solvable.tolist() if panel.has_numbers else ():
        panel.number(state, f"{distance[state]:.4g}", scale.to_rgba(distance[state]))
    panel.draw_arrows(walk.edges)
    _label(panel, puzzle, walk, path)

    panel.mark([0], START)
    legend: dict[str, str | None] = {"Start": START}
    if path:
        marks_all = len(walk.goals) == 1 or panel.has_numbers
        panel.mark(walk.goals if marks_all else path[-1:], GOAL)
        panel.draw_solution(path)
        legend["Goal" if marks_all else "Goal reached"] = GOAL
        legend["Cheapest solution" if unit == "cost" else "Shortest solution"] = "-"
        bar = figure.add_axes((0.82, 0.11, 0.155, 0.03))
        ticks = MaxNLocator(4, integer=distance.dtype.kind == "i", steps=[1, 2, 5, 10])
        figure.colorbar(scale, bar, orientation="horizontal", ticks=ticks)
        bar.set_title(f"{unit} to a goal".capitalize(), size=13, loc="left")
    if len(dead_ends):
        legend["No way to a goal"] = None
    samples = list(map(panel.sample, legend.values()))
    figure.legend(samples, legend, loc="lower left", bbox_to_anchor=(0.805, 0.215))

    scene = puzzle.look.scenes()[0]
    if not scene.board.is_text and scene.board.height > 1:  # Otherwise a label already says so.
        inset = figure.add_axes((0.805, 0.47, 0.185, 0.38), anchor="N")
        inset.imshow(Painter(PictureLayout(scene, False, theme)).paint(scene))
        inset.set_axis_off()


def _summary(walk: Traversal, unit: str) -> str:
    sizes = f"{counted(len(walk.depth), 'state')} and {counted(len(walk.edges), 'edge')}"
    length = walk.distance[0].item()
    if length < 0:
        return f"{sizes}. No state is a goal, so the puzzle is unsolvable."
    if unit == "cost":
        return f"{sizes}. The cheapest solution costs {format_number(length)}."
    return f"{sizes}. The shortest solution has {counted(length, unit[:-1])}."


def _label(panel: Panel, puzzle: Puzzle[Any], walk: Traversal, path: list[int]) -> None:
    """Names the states, and gives the costs or else the solution's moves, where there is room."""
    for state, name in enumerate(short_names(puzzle, walk)):
        panel.label([state], name, panel.theme.text)
    if walk.costs is not None and len(walk.costs) <= MAX_LABELS:
        _label_costs(panel, walk.edges, walk.costs)
    elif len(path) <= MAX_LABELS:
        edges = np.flatnonzero(np.isin(walk.edges[:, 0], path)).tolist()
        numbers = {tuple(walk.edges[edge].tolist()): edge for edge in edges}
        moves = {pair: walk.move(numbers[pair], *pair) for pair in pairwise(path)}
        room = panel.scale[0] - max(panel.diameter, 25)
        if walk.costs is None and all(LETTER * len(move) < room for move in moves.values()):
            for pair, move in moves.items():
                panel.label(pair, move, panel.ink)


def _label_costs(panel: Panel, edges: Numbers, costs: Numbers) -> None:
    """Where the moves between two states differ in cost, their line has all the costs."""
    by_line: dict[tuple[int, ...], set[float]] = {}
    for pair, cost in zip(edges.tolist(), costs.tolist(), strict=True):
        if pair[0] != pair[1]:
            by_line.setdefault(tuple(sorted(pair)), set()).add(cost)
    for line, each in by_line.items():
        panel.label(line, "/".join(f"{cost:.4g}" for cost in sorted(each)), panel.theme.faint, 9)
