"""Runs the searches of a comparison again, to find where in the state graph each one went."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from rushsolve.engine.budget import Budget, LimitReachedError
from rushsolve.engine.edges import Adjacency
from rushsolve.engine.problem import Problem
from rushsolve.engine.settings import SearchSettings
from rushsolve.expansion import Expansion, traced
from rushsolve.graphs.traversal import Integers, Traversal, short_names, steps_from, traverse
from rushsolve.puzzle import Puzzle
from rushsolve.solving import search_puzzle

MAX_WALKED, WALK_SECONDS = 1_000_000, 10  # A graph that takes more is left out of the figure.
MAX_TRACED = 1_000_000  # Expansions of each search, within a state graph.
MAX_TRACED_ALONE = 50_000  # The same, where there is no state graph.
TRACING_SLOWDOWN = 20  # A traced search is given this many times its time limit.


class Attempt(NamedTuple):
    name: str
    settings: SearchSettings
    record: Mapping[str, Any]  # The result of its first run, with the keys of `solve --json`.


class Trail(NamedTuple):
    """Where one search went."""

    states: Integers  # Each just once, in the order of their first expansion.
    solution: list[int]
    drawn: int | None  # How many of its expansions these are, if not all.


class Exploration(NamedTuple):
    size: int  # The number of states.
    edges: Integers
    is_whole: bool  # Whether this is the whole state graph, or only what the searches have seen.
    is_reversible: bool
    trails: list[Trail]
    names: Sequence[str] = ()


def explore(puzzle: Puzzle[Any], metric: str, attempts: Sequence[Attempt]) -> Exploration:
    problem, graph = puzzle.problem(metric), None
    if problem.all_moves:
        budget = Budget(WALK_SECONDS, attempts[0].settings.memory)
        with suppress(LimitReachedError, MemoryError):
            graph = traverse(puzzle, problem, budget, MAX_WALKED)
    tracer = _Tracer(puzzle, metric, graph)
    trails = [tracer.trail_of(attempt) for attempt in attempts]
    if graph:
        names = short_names(puzzle, graph)
        return Exploration(len(graph.depth), graph.edges, True, graph.is_reversible, trails, names)
    return _connected(len(tracer.ids), np.array([*tracer.edges], np.int32).reshape(-1, 2), trails)


def retrace(
    puzzle: Puzzle[Any],
    metric: str,
    attempt: Attempt,
    limit: int,
    take: Callable[[Expansion], object],
) -> bool:
    """Gives `take` the search's expansions, up to a limit. Returns whether there were more."""
    _, settings, record = attempt
    if spread := record["spread"]:  # Of several random walks, the record is of this one.
        settings = settings._replace(tuning=settings.tuning._replace(seed=spread["seed"]))
    total: int = 0 if record["error"] else record["expanded"]
    if total:
        seconds = settings.seconds * TRACING_SLOWDOWN
        settings = settings._replace(max_states=min(total, limit), seconds=seconds)
        search_puzzle(puzzle, traced(settings, puzzle, take), metric)
    return total > limit


def search_key(puzzle: Puzzle[Any], problem: Problem) -> Callable[[Any], Hashable]:
    """A key that is equal for states that the search does not tell apart."""
    return problem.without_labels if problem.merges_pieces else puzzle.rules.key


class _Tracer:
    """Numbers the states as the graph does or, if there is none, as they turn up."""

    def __init__(self, puzzle: Puzzle[Any], metric: str, graph: Traversal | None) -> None:
        self.puzzle, self.metric, self.graph = puzzle, metric, graph
        self.key = search_key(puzzle, puzzle.problem(metric))
        self.ids: dict[Hashable, int] = {self.key(puzzle.rules.start): 0}
        self.edges: dict[tuple[int, int], None] = {}  # Only kept if there is no graph.
        self.expanded: list[int] = []  # The state of each expansion of the latest search.

    def trail_of(self, attempt: Attempt) -> Trail:
        self.expanded, record = [], attempt.record
        limit = MAX_TRACED if self.graph else MAX_TRACED_ALONE
        is_cut = retrace(self.puzzle, self.metric, attempt, limit, self._note)
        solution = []
        if (moves := record["solution"]) is not None:
            states = accumulate(moves, self.puzzle.notation.play, initial=self.puzzle.rules.start)
            solution = list(map(self._id, states))
            self.edges.update(dict.fromkeys(pairwise(solution)))
        ids = np.array([*dict.fromkeys(self.expanded)], np.int32)
        return Trail(ids[ids >= 0], solution, limit if is_cut else None)

    def _note(self, expansion: Expansion) -> None:
        self.expanded.append(id := self._id(expansion.state))
        if self.graph is None and expansion.parent is not None:
            self.edges[self.expanded[expansion.parent], id] = None

    def _id(self, state: Any) -> int:
        """It is -1 outside the graph, where a search from the goal may go."""
        ids, key = self.ids, self.key(state)
        if self.graph is None:
            return ids.setdefault(key, len(ids))
        while key not in ids and len(ids) < len(self.graph.depth):  # Few searches go far.
            ids[self.key(self.graph.state(len(ids)))] = len(ids)
        return ids.get(key, -1)


def _connected(count: int, edges: Integers, trails: list[Trail]) -> Exploration:
    """A search from the goal that never met the start has no place in the figure."""
    edges = np.concatenate([edges, edges[:, ::-1]])
    is_kept = steps_from([0], Adjacency(count, *edges.T)) >= 0
    ids = (np.cumsum(is_kept) - 1).astype(np.int32)
    trails = [
        Trail(ids[states[is_kept[states]]], ids[path].tolist(), drawn)
        for states, path, drawn in trails
    ]
    return Exploration(int(is_kept.sum()), ids[edges[is_kept[edges[:, 0]]]], False, True, trails)
