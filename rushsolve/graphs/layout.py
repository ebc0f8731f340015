"""Places the states of a graph: from left to right by their moves from the start, and up or down so
that states which are few moves apart stay together.

The height comes from Pivot MDS (Brandes and Pich, "Eigensolver Methods for Progressive
Multidimensional Scaling of Large Data"), which needs only a few breadth-first searches.
"""

from typing import NamedTuple

import numpy as np

from rushsolve.engine.edges import Adjacency
from rushsolve.graphs.traversal import Integers, Numbers, steps_from

PIVOTS = 12
MAX_REFINED = 200  # States. Refining looks at every pair of them.
MAX_COLUMN = 50  # If a column has more states than this, it is spread out over its width.


class GraphLayout(NamedTuple):
    x: Numbers  # In moves from the start. If it `is_spread`, up to half a move more or less.
    y: Numbers  # From 0 to 1.
    is_spread: bool


def lay_out(count: int, edges: Integers, is_reversible: bool) -> GraphLayout:
    """Every state must be reachable from state 0."""
    sources, targets = edges.T
    both_ways = Adjacency(count, sources, targets)
    columns = steps_from([0], both_ways)
    if not is_reversible:
        both_ways = Adjacency(count, np.append(sources, targets), np.append(targets, sources))
    y = _heights(both_ways, columns)
    if count <= MAX_REFINED:
        y = _refined(y, both_ways, columns)
    sizes = np.bincount(columns)[columns]
    apart = (_ranks(y, columns) - (sizes - 1) / 2) / sizes.max()  # Keeps a column's states apart.
    if sizes.max() <= MAX_COLUMN:
        return GraphLayout(columns.astype(float), _scaled(y + 1.5 * apart), is_spread=False)
    # Within its column, a state stands to the right if most of its moves lead that way.
    totals = np.bincount(sources, columns[targets], count) + columns
    outward = totals / (np.bincount(sources, minlength=count) + 1)
    outward += np.random.default_rng(0).normal(0, 0.3, count)
    width = np.minimum(sizes / MAX_COLUMN, np.interp(count, (500, 4000), (0.4, 1)))
    shift = ((_ranks(outward, columns) + 0.5) / sizes - 0.5) * width
    return GraphLayout(columns + shift, _scaled(y + 0.6 * apart), is_spread=True)


def _heights(both_ways: Adjacency, columns: Integers) -> Numbers:
    """The direction in which the states differ most, apart from their column."""
    count = len(columns)
    squares = np.empty((min(PIVOTS, count), count), np.float32)
    nearest = columns.copy()
    for row in squares:  # Each pivot is the state farthest from the earlier ones.
        steps = steps_from([nearest.argmax()], both_ways)
        nearest = np.minimum(nearest, steps)
        row[:] = np.square(steps, dtype=np.float32)
    squares -= squares.mean(axis=0)
    sizes = np.bincount(columns)
    for row in squares:
        row -= (np.bincount(columns, row) / sizes)[columns]
    _, directions = np.linalg.eigh((squares @ squares.T).astype(float))
    heights = directions[:, -1] @ squares
    heights *= np.sign(heights[np.abs(heights).argmax()])  # An eigenvector's sign is arbitrary.
    return _scaled(heights)


def _refined(y: Numbers, both_ways: Adjacency, columns: Integers) -> Numbers:
    """Stress majorization of the heights alone: distances on paper approach those in the graph."""
    count = len(y)
    moves = np.array([steps_from([state], both_ways) for state in range(count)], float)
    weights = 1 / np.maximum(moves, 1) ** 2
    across = (columns[:, None] - columns) * 0.7
    y = y * moves.max() + np.random.default_rng(0).normal(0, 0.01, count)
    for _ in range(100):
        up = y[:, None] - y
        wanted = y + moves * up / np.maximum(np.hypot(across, up), 1e-9)
        y = np.average(wanted, axis=1, weights=weights)
    return _scaled(y)


def _ranks(values: Numbers, columns: Integers) -> Numbers:
    """Each state's place, from 0, when its column is sorted by these values."""
    order = np.argsort(columns + _scaled(values) / 2, kind="stable")
    ranks = np.empty(len(values), int)
    ranks[order] = np.arange(len(values)) - np.searchsorted(columns[order], columns[order])
    return ranks


def _scaled(y: Numbers) -> Numbers:
    return (y - y.min()) / np.ptp(y) if np.ptp(y) > 1e-9 else np.full(len(y), 0.5)
