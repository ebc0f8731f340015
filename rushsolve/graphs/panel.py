"""Draws a graph that has been laid out: as labelled dots if it is small, or else as a cloud."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap, Normalize, to_hex, to_rgb
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from rushsolve.drawing.themes import Theme
from rushsolve.graphs.figures import write_text
from rushsolve.graphs.layout import GraphLayout
from rushsolve.graphs.traversal import Integers, Numbers

MAX_SHAPES = 3000  # More dots or lines than this are pixels, even in an SVG or a PDF.
MAX_DOTS = 40_000  # Of more states, those that fall on one spot are drawn as their mean.
MAX_LINES = 30_000  # Of more lines, a sample is drawn.
MAX_ARROWS = 300
MAX_ENLARGED = 300  # Fewer coloured states than this must stand out, however large the graph.
SPOT = 1.5  # The side of a spot. All sizes are in points.
READABLE = 15  # The least diameter of a dot with a number in it.
START, GOAL = "s", "o"  # Matplotlib's square and circle.
RED = "#f0342f"
CENTRED: dict[str, Any] = {"ha": "center", "va": "center_baseline", "zorder": 6}


def colour_scale(high: float, theme: Theme) -> ScalarMappable:
    """Colours for the values from 0 up. Low ones stand out most from the background."""
    is_dark = _brightness(theme.background) < 0.5
    name, first, last = ("viridis", 1, 0.2) if is_dark else ("viridis", 0.02, 0.95)
    if theme.outlined:
        name, first, last = "gray", 0, 0.7
    colours = ListedColormap(colormaps[name](np.linspace(first, last, 256)))
    return ScalarMappable(Normalize(0, high if high > 0 else 1), colours)


def _brightness(colour: Any) -> float:
    return float(np.dot(to_rgb(colour), (0.3, 0.6, 0.1)))


def _layer(values: Numbers | None) -> float:
    """Coloured states lie over grey ones."""
    return 2.5 if values is None else 3


class Panel:
    def __init__(self, axes: Axes, layout: GraphLayout, theme: Theme) -> None:
        self.axes, self.theme = axes, theme
        self.points = np.column_stack([layout.x, layout.y])
        self.ink = theme.text if theme.outlined else RED
        shares = 1, 0.15 if theme.outlined else 0.8
        grey: Any = np.average([to_rgb(theme.background), to_rgb(theme.rim)], 0, shares)
        self.grey = to_hex(grey)

        last = max(1, round(layout.x.max()))
        margin = max(0.55, last / 30)
        self.limits = np.array([(-margin, last + margin), (-0.11, 1.07)])
        axes.set(xlim=self.limits[0], ylim=self.limits[1], yticks=[])
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        self.size = np.array(axes.bbox.size) * 72 / axes.figure.dpi
        self.scale = self.size / np.ptp(self.limits, axis=1)  # Points for each unit of x and y.

        across, up = self.scale[0], self.scale[1] / np.bincount(np.rint(layout.x).astype(int)).max()
        self.diameter = float(np.clip(min(across, up) * 0.62, 2, 28))
        if layout.is_spread:
            self.diameter = float(np.clip(np.sqrt(across * up) * 0.7, SPOT, 7))
        self.has_numbers = self.diameter >= READABLE

    def draw_edges(self, edges: Integers) -> None:
        """A move and its reverse are one line. The more room lines take, the fainter they are."""
        if len(edges) > 2 * MAX_LINES:
            edges = edges[np.random.default_rng(0).choice(len(edges), MAX_LINES)]
        pairs = np.unique(np.sort(edges[edges[:, 0] != edges[:, 1]]), axis=0)
        spans = np.diff(self.points[pairs], axis=1)[:, 0] * self.scale
        cover = np.hypot(*spans.T).sum() / self.size.prod() + 1e-9
        width = np.clip(0.1 / cover, 0.25, min(1.2, self.diameter / 6 + 0.25))
        lines = LineCollection(list(self._curves(pairs)), linewidths=width, colors=self.theme.rim)
        alpha = np.clip(0.3 / cover / width, 0.03, 0.7)
        lines.set(alpha=alpha, zorder=1, rasterized=len(pairs) > MAX_SHAPES)
        self.axes.add_collection(lines, autolim=False)

    def draw_arrows(self, edges: Integers) -> None:
        """On the moves that can't be undone, if the graph is small."""
        pairs = {(source, target) for source, target in edges[: MAX_ARROWS + 1].tolist()}
        one_way = sorted(pair for pair in pairs if pair[::-1] not in pairs)
        if one_way and len(edges) <= MAX_ARROWS:
            arrow = {"arrowstyle": "-|>", "color": self.theme.faint, "linewidth": 0}
            for curve in self._curves(one_way):
                self.axes.annotate("", curve[6], curve[5], arrowprops=arrow, size=15, zorder=1)

    def draw_states(self, states: Numbers, values: Numbers | None, scale: ScalarMappable) -> None:
        """With no values, they are grey."""
        if len(self.points) > MAX_DOTS and len(states) > MAX_DOTS / 10:
            self._draw_cloud(self.points[states], values, scale)
            return
        colours: Any = self.grey if values is None else scale.to_rgba(values)
        are_few = values is not None and len(states) < MAX_ENLARGED and self.diameter < 3
        diameter = 3 if are_few else self.diameter
        x, y = self.points[states].T
        dots = self.axes.scatter(x, y, s=diameter**2, c=colours, edgecolors=self.theme.background)
        dots.set(
            linewidth=0.8 * (diameter > 8),
            zorder=4.5 if are_few else _layer(values),  # Otherwise the solution would hide them.
            clip_on=False,
            rasterized=len(states) > MAX_SHAPES,
        )

    def draw_solution(self, path: Sequence[int]) -> None:
        """It goes over small dots, unless it winds so much that it would hide them."""
        length = np.hypot(*(np.diff(self.points[path], axis=0) * self.scale).T).sum()
        winding = max(1, length / self.size[0] / 3)
        width = max(0.15, np.clip(self.size[0] / 230, 1.4, 3.2) / winding**0.7)
        halo = withStroke(linewidth=width * 1.5, foreground=self.theme.background)
        x, y = self._curves(np.column_stack([path[:-1], path[1:]]).astype(int)).reshape(-1, 2).T
        zorder = (
            2 if self.diameter > 1.5 * width and self.diameter > 4 else 2.9 if winding > 3 else 4
        )
        self.axes.plot(x, y, color=self.ink, linewidth=width, path_effects=[halo], zorder=zorder)

    def mark(self, states: Sequence[int] | Numbers, shape: str) -> None:
        """Draws an outline round each of these states."""
        x, y = self.points[states].T
        size = max(self.diameter * 1.15 + 3, min(11, self.size[0] / 40))
        marks = self.axes.scatter(x, y, s=size**2, marker=shape, c="none", zorder=5)
        halo = withStroke(linewidth=3.2, foreground=self.theme.background)
        marks.set(edgecolor=self.theme.text, linewidth=1.5, path_effects=[halo])

    def number(self, state: int, text: str, behind: Any) -> None:
        """Writes into a state's dot, in black or white."""
        ink = "black" if _brightness(behind) > 0.5 else "white"
        x, y = self.points[state]
        self.axes.text(x, y, text, size=self.diameter * min(0.5, 1.2 / len(text)), c=ink, **CENTRED)

    def label(self, states: Sequence[int], text: str, colour: str, size: float = 10.5) -> None:
        """Writes under one state, or on the edge between two."""
        if len(states) == 1:
            x, y = self.points[states[0]] - (0, (self.diameter / 2 + size) / self.scale[1])
        else:
            x, y = self._curves([states])[0, 4]
        ground = {"color": self.theme.background, "boxstyle": "round,pad=0.08", "alpha": 0.85}
        write_text(self.axes, x, y, text, 16, size=size, color=colour, bbox=ground, **CENTRED)

    def sample(self, shape: str | None) -> Line2D:
        """For a legend: a mark, the solution's line for "-", or a grey dot for None."""
        if shape == "-":
            return Line2D([], [], color=self.ink, linewidth=3)
        face, edge = (self.theme.background, self.theme.text) if shape else (self.grey, self.grey)
        return Line2D([], [], ls="", marker=shape or "o", ms=10, mew=1.5, mfc=face, mec=edge)

    def _curves(self, pairs: Any) -> Numbers:
        """Nine points on each edge. Within a column it bends, to pass the states on its way."""
        along = np.linspace(0, 1, 9)
        ends = self.points[np.asarray(pairs)]
        first, spans = ends[:, :1], np.diff(ends, axis=1)
        curves: Numbers = first + spans * along[:, None]
        across, up = np.abs(spans[:, 0]).T
        bend = np.minimum(up * self.scale[1] / self.scale[0] * 0.18, 0.35) * (across == 0)
        curves[..., 0] += bend[:, None] * 4 * along * (1 - along)
        return curves

    def _draw_cloud(self, points: Numbers, values: Numbers | None, scale: ScalarMappable) -> None:
        columns, rows = shape = (self.size / SPOT).astype(int)
        x, y = ((points - self.limits[:, 0]) * self.scale / self.size * shape).astype(int).T
        counts = np.bincount(spots := y * columns + x, minlength=rows * columns)
        image = np.tile([*to_rgb(self.grey), 1], (len(counts), 1))
        if values is not None:
            image = scale.to_rgba(np.bincount(spots, values, len(counts)) / np.maximum(counts, 1))
        image[:, 3] = counts > 0
        style: dict[str, Any] = {"origin": "lower", "aspect": "auto", "interpolation": "none"}
        extent = tuple(self.limits.flat)
        self.axes.imshow(
            image.reshape(rows, columns, 4), extent=extent, zorder=_layer(values), **style
        )
