"""A state graph as a page carries it: a few hundred moves, and the edges that each one makes.

Describing a move is slow, and a graph has millions of edges. But edges that change the same cells
in the same way look alike, so only one of them is described. And if the states are sorted by their
cells, a move's sources and its targets both rise steadily, which compresses very well.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from rushsolve.engine.budget import Budget, LimitReachedError
from rushsolve.engine.problem import Problem
from rushsolve.graphs.traversal import Integers, Numbers, Traversal, traverse
from rushsolve.page.moves import MoveMaker, PageMove
from rushsolve.page.packing import Numbering, PageData, differences
from rushsolve.puzzle import Puzzle

MAX_STATES = 400_000
MAX_PLAIN_STATES = 50_000  # For a puzzle with no fast path, whose every edge runs its own code.
MAX_EDGES = 6_000_000
MAX_MOVES = 50_000  # Different ones. Each takes far more room than an edge.


class Edges(NamedTuple):
    """Some states, of which number 0 is the start, and some moves between them."""

    states: Sequence[Any]
    pairs: Integers
    costs: Numbers | None
    name: Callable[[int, int, int], str]  # From an edge's number, source and target.

    @classmethod
    def of(cls, graph: Traversal) -> "Edges":
        return cls(
            list(map(graph.state, range(len(graph.depth)))), graph.edges, graph.costs, graph.move
        )


def whole_graph(
    puzzle: Puzzle[Any], problem: Problem, budget: Budget, max_states: int
) -> Traversal | None:
    """None if it has more than `max_states` states, or can't be walked within the budget."""
    if not problem.all_moves:
        return None
    max_states = min(max_states, MAX_PLAIN_STATES) if problem.is_plain else max_states
    try:
        graph = traverse(puzzle, problem, budget, max_states)
    except (LimitReachedError, MemoryError):
        return None
    return graph if len(graph.edges) <= MAX_EDGES else None


class PageGraph:
    def __init__(self, maker: MoveMaker, problem: Problem, edges: Edges) -> None:
        self._maker, self._problem, self._edges = maker, problem, edges
        self._scene = lru_cache(maxsize=1)(lambda state: maker.look.scene(edges.states[state]))
        rows, self._rows = self._number_rows()
        self.order = np.lexsort(rows[::-1])
        """The states, in the order in which the page numbers them."""
        self.numbers = np.argsort(self.order)
        """For each state, its number in the page."""
        self._examples, self._example_of_edge = self._find_examples(self._hash_pictures(rows))

    @property
    def fits(self) -> bool:
        return len(self._examples) <= MAX_MOVES

    def data(self) -> PageData:
        moves = Numbering[PageMove]()
        move_of_example = np.zeros(len(self._examples), int)
        for at in np.argsort(self._examples):  # Edges from one state share its scene.
            move_of_example[at] = moves[self._describe(int(self._examples[at]))]
        move_of_edge = move_of_example[self._example_of_edge]
        sources, targets = self.numbers[self._edges.pairs].T
        order = np.argsort(move_of_edge * len(self.order) + sources)
        return {
            "size": len(self.order),
            "start": int(self.numbers[0]),
            "moves": [move.data() for move in moves],
            "edgeCounts": np.bincount(move_of_edge).tolist(),
            "sources": differences(sources[order]),
            "jumps": differences((targets - sources)[order]),
        }

    def _number_rows(self) -> tuple[Numbers, list[tuple[str, ...]]]:
        """For each row of the board, what it holds in each state: an index into the sorted list."""
        found, rows_of = Numbering[tuple[str, ...]](), self._maker.look.rows
        padding = found[()]
        by_state = [tuple(map(found.__getitem__, rows_of(state))) for state in self._edges.states]
        by_row = np.array(list(zip_longest(*by_state, fillvalue=padding)))
        rows = list(found)
        if self._problem.merges_pieces:  # Labels change from state to state, and mean nothing.
            rows = [tuple("." if label == "." else "#" for label in row) for row in rows]
        different = sorted(set(rows))
        ranks = {row: rank for rank, row in enumerate(different)}
        return np.array([ranks[row] for row in rows])[by_row], different

    def _hash_pictures(self, rows: Numbers) -> Numbers:
        """Zobrist hashing: a random number for each label in each cell, added up for each state.

        The difference of two sums then depends only on the cells that differ.
        """
        signs = Numbering[tuple[int, str]]()
        numbered = [[signs[cell] for cell in enumerate(row)] for row in self._rows]
        columns = np.array(list(zip_longest(*numbered, fillvalue=len(signs))), int)
        random = np.random.default_rng(0)
        hashes = np.zeros(rows.shape[1], np.uint64)
        for row in rows:
            values = random.integers(1 << 64, size=len(signs) + 1, dtype=np.uint64)
            values[-1] = 0  # For the cells that a short row lacks.
            hashes += values[columns].sum(axis=0, dtype=np.uint64)[row]
        return hashes

    def _find_examples(self, hashes: Numbers) -> tuple[Numbers, Numbers]:
        """One edge for each set of edges that look alike, and for each edge its set's number."""
        _, pairs, costs, name = self._edges
        looks = hashes[pairs[:, 1]] - hashes[pairs[:, 0]]
        if self._problem.is_plain or self._problem.merges_pieces:
            # Here the cells don't tell the move: a model may hide things, and a block has a path.
            names = map(name, range(len(pairs)), *pairs.T.tolist())
            prices = [1] * len(pairs) if costs is None else costs.tolist()
            numbers = Numbering[Hashable]()
            looks = np.array(
                [numbers[key] for key in zip(looks.tolist(), names, prices, strict=True)]
            )
        _, examples, example_of_edge = np.unique(looks, return_index=True, return_inverse=True)
        return examples, example_of_edge

    def _describe(self, edge: int) -> PageMove:
        states, pairs, costs, name_of = self._edges
        source, target = pairs[edge].tolist()
        name, cost = name_of(edge, source, target), 1 if costs is None else costs[edge].item()
        if self._problem.merges_pieces:
            return self._maker.unlabelled_move(states[source], self._scene(source), name, cost)
        return self._maker.move(states[source], self._scene(source), name, states[target], cost)
