"""The state graph: every state that a puzzle can reach, and every move between two of them."""

import operator
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, partial
from itertools import chain, repeat
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rushsolve.drawing.pictures import FilePath
from rushsolve.drawing.themes import LIGHT, Theme, theme_named
from rushsolve.engine.budget import Budget
from rushsolve.errors import OptionError
from rushsolve.graphs.traversal import MAX_DRAWN, Integers, Numbers, traverse
from rushsolve.puzzle import Puzzle
from rushsolve.solving import check_puzzle, measure


class StateGraph:
    """States are numbered breadth first, so 0 is the start. Identical pieces are not told apart.

    The arrays are read-only. Where moves have costs, `depth` and `distance` are sums of costs.
    """

    depth: Numbers
    """For each state, how far it is from the start."""
    distance: Numbers
    """For each state, how far it is from the nearest goal, or -1 if it can reach none."""
    goals: Integers
    """The states that are goals."""
    edges: Integers
    """A (from, to) pair for each move, sorted by `from`."""
    costs: Numbers | None
    """The cost of each edge, or None if moves have no costs."""
    unit: str
    """What `depth` and `distance` count: the metric, or `cost`."""

    def __init__(
        self, puzzle: Puzzle[Any], metric: str, budget: Budget, max_states: float = inf
    ) -> None:
        problem = puzzle.problem(metric)
        self._start, self._merges_pieces = puzzle, problem.merges_pieces
        self.unit = measure(puzzle, metric)
        self._walk = found = traverse(puzzle, problem, budget, max_states)
        self.edges, self.costs, self.goals, self.depth, self.distance = found[:5]
        self._state, self._move = found.state, found.move
        for array in found[:5]:
            if array is not None:
                array.flags.writeable = False

    def __len__(self) -> int:
        return len(self.depth)

    def __repr__(self) -> str:
        sizes = f"{len(self):,} states, {len(self.edges):,} edges"
        return f"<state graph of {self._start.look.describe()}: {sizes}>"

    def puzzle(self, id: int) -> Puzzle[Any]:
        """The puzzle, started from that state."""
        return self._start.at(self._state(self._checked(id)))

    def index(self, puzzle: Puzzle[Any]) -> int:
        """The number of a puzzle's position. If it can't be reached, that is a ValueError."""
        check_puzzle(puzzle, "index")
        id = self._ids.get(self._key(puzzle, puzzle.rules.start))
        if id is None:
            raise OptionError("that position can't be reached from the start of this state graph")
        return id

    def moves(self, id: int) -> dict[str, int]:
        """Each move from `puzzle(id)`, and the state that it leads to."""
        return {self._move(*edge): edge[2] for edge in self._edges_from(id)}

    def best(self, id: int) -> list[str]:
        """Each move that begins a shortest solution from `puzzle(id)`."""
        is_best = self.is_best.data  # Quicker to index than the array.
        return list(
            dict.fromkeys(self._move(*edge) for edge in self._edges_from(id) if is_best[edge[0]])
        )

    def path(self, id: int = 0) -> list[int]:
        """The states of one shortest solution, from that state to a goal, if there is any."""
        path, steps = [self._checked(id)], self._steps_to_goal
        if steps[id] < 0:
            return []
        while steps[path[-1]]:
            first, end = self._first_edges[path[-1] : path[-1] + 2]
            targets = self.edges[first:end, 1][self.is_best[first:end]]
            path.append(int(targets[steps[targets].argmin()]))
        return path

    @cached_property
    def is_best(self) -> NDArray[np.bool_]:
        """For each edge, whether it begins a shortest solution."""
        is_best = self._walk.is_best()
        is_best.flags.writeable = False
        return is_best

    def rows(self) -> Iterator[dict[str, Any]]:
        """Each state's `id`, `puzzle` (as text), `depth`, `distance` (or None) and `best`."""
        line = self._start.forms.line
        for id, (depth, distance) in enumerate(zip(self.depth, self.distance, strict=True)):
            yield {
                "id": id,
                "puzzle": line(self._state(id)),
                "depth": depth.item(),
                "distance": None if distance < 0 else distance.item(),
                "best": self.best(id),
            }

    def _edge_rows(self) -> Iterator[tuple[int, int, dict[str, Any]]]:
        """Each edge's two states, with its `move` and, as `weight`, its cost."""
        for source in range(len(self)):
            for edge, _, target in self._edges_from(source):
                cost = 1 if self.costs is None else self.costs[edge].item()
                yield source, target, {"move": self._move(edge, source, target), "weight": cost}

    def to_networkx(self) -> Any:
        """A `DiGraph`, or a `MultiDiGraph` if two moves from one state lead to the same state."""
        try:
            import networkx
        except ImportError:
            raise OptionError("this needs networkx; run `pip install networkx`") from None
        pairs = np.sort(self.edges.view(np.int64).ravel())
        graph = networkx.MultiDiGraph() if np.any(pairs[1:] == pairs[:-1]) else networkx.DiGraph()
        graph.add_nodes_from((row.pop("id"), row) for row in self.rows())
        graph.add_edges_from(self._edge_rows())
        return graph

    def draw(self, path: FilePath, *, theme: str | None = None) -> None:
        """Save its figure as `.png`, `.svg` or `.pdf`, as `analyze --save` does."""
        from rushsolve.graphs.figures import check_figure, save_figure

        check_figure(path)
        if len(self) > MAX_DRAWN:
            raise OptionError(f"a figure can show at most {MAX_DRAWN:,} states")
        save_figure(self._drawing(), path, theme_named(theme, LIGHT))

    def _repr_png_(self) -> bytes | None:
        """A notebook draws this. Without Matplotlib, it shows the sizes."""
        from rushsolve.graphs.figures import for_notebook, has_matplotlib

        return (
            for_notebook(self._drawing()) if has_matplotlib() and len(self) <= MAX_DRAWN else None
        )

    def _drawing(self) -> Callable[[Any, Theme], None]:
        from rushsolve.graphs.distance_figure import draw_distances

        return partial(draw_distances, self._start, self._walk, self.unit, self.path())

    def save(self, path: FilePath) -> None:
        """Write the states as `.csv`, `.jsonl` or `.graphml`, as `analyze --states` does."""
        from rushsolve.graphs.export import Table, save_table

        has_fractions = self.costs is not None and self.costs.dtype.kind == "f"
        save_table(Table(self.rows(), self._edge_rows(), has_fractions), path)

    def _edges_from(self, id: int) -> Iterator[tuple[int, int, int]]:
        """The number, the source and the target of each of a state's edges."""
        id = self._checked(id)
        first, end = self._first_edges[id : id + 2].tolist()
        return zip(range(first, end), repeat(id), self.edges[first:end, 1].tolist())

    def _checked(self, id: int) -> int:
        if not 0 <= operator.index(id) < len(self):
            raise IndexError(f"there is no state {id}; they are numbered 0 to {len(self) - 1}")
        return int(id)

    @cached_property
    def _first_edges(self) -> Numbers:
        return np.searchsorted(self.edges[:, 0], np.arange(len(self) + 1, dtype=np.int32))

    @cached_property
    def _steps_to_goal(self) -> Numbers:
        return self._walk.moves_to_goal()

    @cached_property
    def _ids(self) -> dict[Hashable, int]:
        return {self._key(self._start, self._state(id)): id for id in range(len(self))}

    def _key(self, puzzle: Puzzle[Any], state: Any) -> Hashable:
        """A puzzle that was read from text may number its pieces differently, so go by its look."""
        if not puzzle.forms.reads_back:
            return puzzle.rules.key(state)
        rows = puzzle.look.rows(state)
        if self._merges_pieces:  # Number the pieces in reading order, unless the goal names them.
            names = {label: label for label in chain(".", *puzzle.look.goal_rows or ())}
            rows = tuple(
                tuple([names.setdefault(label, f"\t{len(names)}") for label in row]) for row in rows
            )
        return "\n".join(map(" ".join, rows))
