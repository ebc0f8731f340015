"""The searches of a comparison as a page replays them, over one picture of the state space."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import isfinite
from typing import Any, NamedTuple

import numpy as np

from rushsolve.drawing.text import printable
from rushsolve.engine.budget import Budget
from rushsolve.engine.edges import Adjacency
from rushsolve.errors import OptionError
from rushsolve.expansion import Expansion
from rushsolve.graphs.layout import lay_out
from rushsolve.graphs.search_trails import WALK_SECONDS, Attempt, retrace, search_key
from rushsolve.graphs.traversal import MAX_NAME, MAX_NAMED, Numbers, steps_from
from rushsolve.page.graph import Edges, PageGraph, whole_graph
from rushsolve.page.moves import MoveMaker
from rushsolve.page.packing import Numbering, PageData, differences
from rushsolve.page.puzzles import name_of
from rushsolve.puzzle import Puzzle
from rushsolve.solving import measure
from rushsolve.wording import format_number

MAX_STATES = 40_000
MAX_EXPANSIONS = 50_000  # Of each search.
X_STEPS, Y_STEPS = 16, 511  # How finely a state is placed: for each move across, and from top down.
RESTARTING = "iddfs", "idastar"  # Each of their rounds begins with nothing remembered.


class _Visit(NamedTuple):
    state: int  # -1 if it is not in the picture.
    parent: int | None  # The number of an earlier expansion.
    depth: float
    score: str


def page_searches(puzzle: Puzzle[Any], metric: str, attempts: Sequence[Attempt]) -> PageData:
    space = _StateSpace(puzzle, metric, attempts)
    visits_by_search = space.visits_of_all(attempts)
    solutions = [space.states_along(attempt.record["solution"] or []) for attempt in attempts]
    edges, kept = space.reachable_part()
    maker = MoveMaker(puzzle, edges.states)
    graph = PageGraph(maker, space.problem, edges)
    if not graph.fits:
        raise OptionError("these searches make too many different moves for a page; save a .png")
    numbers = np.append(np.where(kept < 0, -1, graph.numbers[kept]), -1)  # So that -1 stays -1.
    layout = lay_out(len(edges.states), edges.pairs, space.is_reversible)
    return {
        "name": name_of(puzzle),
        "unit": measure(puzzle, metric),
        "isWhole": space.is_whole,
        "hasFrontier": space.problem.all_moves,
        "graph": graph.data(),
        "x": differences(np.rint(layout.x[graph.order] * X_STEPS)),
        "y": differences(np.rint((1 - layout.y[graph.order]) * Y_STEPS)),
        "xSteps": X_STEPS,
        "ySteps": Y_STEPS,
        "names": _short_names(puzzle, [edges.states[state] for state in graph.order]),
        "searches": [
            _search(attempt, visits, numbers, solution)
            for attempt, visits, solution in zip(attempts, visits_by_search, solutions, strict=True)
        ],
        "scene": maker.sprites.scene(maker.start),
        "sprites": maker.sprites.data(),
    }


def _search(
    attempt: Attempt, visits: list[_Visit], numbers: Numbers, solution: list[int]
) -> PageData:
    record, ratings = attempt.record, Numbering[tuple[float, str]]()
    rating_of = [ratings[visit.depth, visit.score] for visit in visits]
    return {
        "name": printable(attempt.name),
        "status": "failed" if record["error"] else record["status"],
        "cost": record["cost"],
        "expanded": record["expanded"] or 0,
        "restarts": attempt.settings.algorithm in RESTARTING,
        "states": numbers[[visit.state for visit in visits]].tolist(),
        "parents": differences([-1 if each.parent is None else each.parent for each in visits]),
        "ratings": list(ratings),
        "ratingOf": rating_of,
        "solution": [] if record["solution"] is None else numbers[solution].tolist(),
    }


def _short_names(puzzle: Puzzle[Any], states: list[Any]) -> list[str]:
    names = [printable(puzzle.forms.line(state)) for state in states[: MAX_NAMED + 1]]
    return names if len(names) <= MAX_NAMED and max(map(len, names)) <= MAX_NAME else []


def _score_text(score: float | tuple[float, ...] | None) -> str:
    parts = () if score is None else score if isinstance(score, tuple) else (score,)
    return ", ".join(format_number(part) if isfinite(part) else "∞" for part in parts)


class _StateSpace:
    """The whole state graph if it fits, and otherwise the states that the searches generate."""

    def __init__(self, puzzle: Puzzle[Any], metric: str, attempts: Sequence[Attempt]) -> None:
        self.puzzle, self.metric, self.problem = puzzle, metric, puzzle.problem(metric)
        budget = Budget(WALK_SECONDS, attempts[0].settings.memory)
        walk = whole_graph(puzzle, self.problem, budget, MAX_STATES)
        self.is_whole, self.is_reversible = walk is not None, bool(walk and walk.is_reversible)
        self._whole = walk and Edges.of(walk)
        self._states = list(self._whole.states) if self._whole else [puzzle.rules.start]
        self._key = search_key(puzzle, self.problem)
        self._ids: dict[Hashable, int] = {self._key(s): id for id, s in enumerate(self._states)}
        self._moves: dict[int, dict[int, str]] = {}  # By source and target, unless it is whole.
        self._expanded: set[int] = set()

    def visits_of_all(self, attempts: Sequence[Attempt]) -> list[list[_Visit]]:
        """The searches share the room for states. Short ones go first, and leave the rest more."""
        found = {}
        by_length = sorted(attempts, key=lambda attempt: attempt.record["expanded"] or 0)
        for done, attempt in enumerate(by_length):
            share = (MAX_STATES - len(self._states)) // (len(attempts) - done)
            found[attempt.name] = self._visits_of(attempt, len(self._states) + share)
        return [found[attempt.name] for attempt in attempts]

    def _visits_of(self, attempt: Attempt, max_states: int) -> list[_Visit]:
        visits: list[_Visit] = []

        def visit(expansion: Expansion) -> None:
            if self._whole or len(self._states) < max_states:
                state, parent = self._id(expansion.state), expansion.parent
                if self.problem.all_moves:
                    self._expand(state)
                elif parent is not None and expansion.move is not None:
                    self._moves.setdefault(visits[parent].state, {})[state] = expansion.move
                visits.append(_Visit(state, parent, expansion.depth, _score_text(expansion.score)))

        retrace(self.puzzle, self.metric, attempt, MAX_EXPANSIONS, visit)
        return visits

    def states_along(self, moves: Sequence[str]) -> list[int]:
        """A solution's states. Under the metric `steps`, only those at which a move ends."""
        play, start = self.puzzle.notation.play, self.puzzle.rules.start
        path = list(map(self._id, accumulate(moves[:MAX_EXPANSIONS], play, initial=start)))
        for source, target in pairwise(() if self._whole else path):
            for move, child in self._children(source):
                if self._ids.get(self._key(child)) == target:
                    self._moves.setdefault(source, {})[target] = move
                    break
        return path

    def reachable_part(self) -> tuple[Edges, Numbers]:
        """A search from the goal may never meet the start, and then has no place in the picture.

        The array gives each state's number among those that are left, or -1.
        """
        if self._whole:
            return self._whole, np.arange(len(self._states))
        edges = [(s, t, move) for s, moves in self._moves.items() for t, move in moves.items()]
        pairs = np.array([edge[:2] for edge in edges], np.int32).reshape(-1, 2)
        is_kept = steps_from([0], Adjacency(len(self._states), *pairs.T)) >= 0
        kept = np.where(is_kept, np.cumsum(is_kept) - 1, -1).astype(np.int32)
        moves = [(self._states[source], move) for source, _, move in edges if is_kept[source]]
        costs = np.array([self._cost(*each) for each in moves]) if self.puzzle.rules.cost else None
        states = [state for state, keep in zip(self._states, is_kept, strict=True) if keep]
        pairs = kept[pairs[is_kept[pairs[:, 0]]]]
        return Edges(states, pairs, costs, lambda edge, _source, _target: moves[edge][1]), kept

    def _cost(self, state: Any, move: str) -> float:
        return float(self.puzzle.at(state).notation.length([move], self.metric))

    def _id(self, state: Any) -> int:
        key = self._key(state)
        if key not in self._ids and not self._whole:
            self._ids[key] = len(self._states)
            self._states.append(state)
        return self._ids.get(key, -1)

    def _expand(self, source: int) -> None:
        if self._whole or source in self._expanded:
            return
        self._expanded.add(source)
        for move, child in self._children(source):
            if self.problem.is_plain or self.puzzle.notation.length([move], self.metric) == 1:
                self._moves.setdefault(source, {})[self._id(child)] = move

    def _children(self, source: int) -> Iterator[tuple[str, Any]]:
        notation, state = self.puzzle.notation, self._states[source]
        return ((move, notation.play(state, move)) for move in notation.legal(state))
