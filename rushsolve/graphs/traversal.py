"""Visits every state that a puzzle can reach, using its packed space or else its plain rules."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rushsolve.engine.budget import Budget, LimitReachedError
from rushsolve.engine.edges import Adjacency, EdgeWalk
from rushsolve.engine.plain.checks import ROUNDING
from rushsolve.engine.problem import Problem
from rushsolve.engine.run import Run, Search
from rushsolve.engine.watched import watched
from rushsolve.puzzle import Puzzle
from rushsolve.rules import replace

Integers = NDArray[np.int32]
Numbers = NDArray[Any]  # Integers, unless some cost is not one.

MAX_DRAWN = 2_000_000  # States.
MAX_NAMED, MAX_NAME = 40, 12  # States, and letters for each.
CHECK_INTERVAL = 4096  # Expansions between two looks at the number of states.
STATE_BYTES, EDGE_BYTES = 48, 8  # Needed on top of the walk, while the distances are computed.


class Traversal(NamedTuple):
    """States are numbered breadth first from the start, and edges are sorted by their source."""

    edges: Integers
    costs: Numbers | None  # None if every move costs 1.
    goals: Integers
    depth: Numbers
    distance: Numbers
    is_reversible: bool  # Whether every edge is known to have its reverse.
    state: Callable[[int], Any]  # From a state's number to the form that the rules use.
    move: Callable[[int, int, int], str]  # From an edge's number, source and target to its name.

    def is_best(self) -> NDArray[np.bool_]:
        """For each edge, whether it begins a shortest solution."""
        sources, targets = self.edges.T
        before, after = self.distance[sources], self.distance[targets]
        if self.costs is None:
            is_best = (after == before - 1) & (after >= 0)
        else:
            slack = ROUNDING * before if self.distance.dtype.kind == "f" else 0
            is_best = (after + self.costs <= before + slack) & (after >= 0)
            is_best &= (sources != targets) & ~np.isin(sources, self.goals)  # Moves may be free.
        return np.asarray(is_best)

    def moves_to_goal(self) -> Numbers:
        """Along the best edges. The distance alone could lead round a cycle of free moves."""
        if self.costs is None:
            return self.distance
        sources, targets = self.edges[self.is_best()].T
        return steps_from(self.goals, Adjacency(len(self.depth), targets, sources))


def traverse(
    puzzle: Puzzle[Any], problem: Problem, budget: Budget, max_states: float = inf
) -> Traversal:
    """Raises LimitReachedError at a limit, or if there are more than `max_states` states."""
    if problem.is_plain or not problem.all_moves:
        return _walk_plain(puzzle, problem, budget, max_states)
    return _walk_packed(problem, budget, max_states)


def steps_from(roots: Any, adjacency: Adjacency) -> Integers:
    """For each state, the fewest edges that lead to it from any of the roots, or -1."""
    steps = np.full(adjacency.vertices, -1, np.int32)
    adjacency.count_steps(roots, steps)
    return steps


def short_names(puzzle: Puzzle[Any], walk: Traversal) -> list[str]:
    """The text of each state, if they are few and short enough to label a figure."""
    if len(walk.depth) > MAX_NAMED:
        return []
    names = [puzzle.forms.line(walk.state(state)) for state in range(len(walk.depth))]
    return names if max(map(len, names)) <= MAX_NAME else []


def _walk_packed(problem: Problem, budget: Budget, max_states: float) -> Traversal:
    space = problem.space(budget, reduced=False, scored=False)
    search = EdgeWalk(watched(space, budget), budget)
    _complete(search, problem, budget, max_states)
    count, packed = search.stored(), search.store.state
    budget.claim(STATE_BYTES * count + EDGE_BYTES * search.count)
    edges = np.frombuffer(search.edges(), np.int32).reshape(-1, 2)
    sources, targets = edges.T
    return Traversal(
        edges,
        costs=None,
        goals=np.array(search.goals, np.int32),
        depth=steps_from([0], Adjacency(count, sources, targets)),
        distance=steps_from(search.goals, Adjacency(count, targets, sources)),
        is_reversible=problem.reversible,
        state=lambda number: space.unpack(packed(number + 1)),
        move=lambda _, source, target: space.move_between(packed(source + 1), packed(target + 1)),
    )


def _walk_plain(
    puzzle: Puzzle[Any], problem: Problem, budget: Budget, max_states: float
) -> Traversal:
    # Imported late, as a packed puzzle doesn't need it.
    from rushsolve.engine.plain.graph import Graph

    rules, write = replace(puzzle.rules, heuristic=None), puzzle.notation.write
    graph = Graph(rules, budget, [rules.start], keeps_moves=True)
    _complete(graph, problem, budget, max_states)
    budget.claim(2 * STATE_BYTES * graph.stored() + 4 * EDGE_BYTES * len(graph.targets))
    moves = graph.moves or []
    return Traversal(
        np.array([graph.sources, graph.targets], np.int32).T.copy(),
        costs=_numbers(graph.costs) if rules.cost else None,
        goals=np.array(graph.goals, np.int32),
        depth=_numbers(graph.depths()),
        distance=_numbers(graph.distances()),
        is_reversible=False,  # A model may promise it, and be wrong.
        state=graph.states.__getitem__,
        move=lambda edge, _source, _target: write(moves[edge]),
    )


def _complete(search: Search, problem: Problem, budget: Budget, max_states: float) -> None:
    run = Run(problem, budget, "bfs")
    try:
        while not search.finished:
            run.spend(search, None if max_states == inf else CHECK_INTERVAL)
            if not search.finished:
                budget.check(run.progress)
            if search.stored() > max_states:
                raise LimitReachedError(f"a figure can show at most {max_states:,} states")
    except LimitReachedError as error:
        found = f"the state graph has at least {search.stored():,} states"
        raise LimitReachedError(f"{found}, and {error}") from None


def _numbers(values: list[float]) -> Numbers:
    """Infinity becomes -1. Integers stay integers, as far as NumPy can hold them."""
    numbers = np.array([-1 if value == inf else value for value in values] or np.zeros(0, int))
    return numbers if numbers.dtype.kind == "i" else numbers.astype(float)
