"""One puzzle of a page: its picture, its state graph if that fits, and a solution to watch."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from hashlib import sha256
from itertools import accumulate
from string import capwords
from typing import Any, NamedTuple

import numpy as np

from rushsolve.drawing.motion import check_length
from rushsolve.drawing.text import printable
from rushsolve.engine.budget import Budget, LimitReachedError, Watcher
from rushsolve.engine.overrun import run_within_limits
from rushsolve.engine.problem import Problem
from rushsolve.engine.settings import SearchSettings
from rushsolve.exercises import Item, list_at_most
from rushsolve.graphs.traversal import Traversal
from rushsolve.pack import PREFIX, is_pack_name
from rushsolve.page.graph import MAX_STATES, Edges, PageGraph, whole_graph
from rushsolve.page.moves import MoveMaker
from rushsolve.page.packing import Numbering, PageData, packed
from rushsolve.puzzle import Puzzle
from rushsolve.rules import replace
from rushsolve.solving import measure, solve_puzzle
from rushsolve.tiers import tier_of

MAX_PUZZLES = 200


class PagePuzzle(NamedTuple):
    cover: PageData  # What the menu shows of it.
    body: str  # All the rest, packed. The page unpacks it when the puzzle is opened.
    status: str  # As `solve` has it.
    warning: str  # What the user should know before sending the page on.


class _Playable(NamedTuple):
    maker: MoveMaker
    graph: PageData
    distance: float  # From the start to a goal, or -1.


def list_for_page(puzzles: Iterable[Item]) -> list[Item]:
    return list_at_most(puzzles, MAX_PUZZLES, "page")


def name_of(puzzle: Puzzle[Any]) -> str:
    """Its family's name or, for a model, its file's. A page never tells the folder."""
    file = os.path.basename(puzzle.source or "") if not puzzle.forms.reads_back else ""
    return printable(os.path.splitext(file)[0] or puzzle.look.guide.name)


def _pack_title(source: str) -> str:
    """`pack:huarong-dao` is Huarong Dao. A puzzle that has only a number gets no title."""
    if not is_pack_name(source) or "/" in source:
        return ""
    return capwords(source.removeprefix(PREFIX).replace("-", " "))


def page_puzzle(
    puzzle: Puzzle[Any],
    settings: SearchSettings,
    moves: Sequence[str] | None = None,
    par: float | None = None,
    title: str | None = None,
    watcher: Watcher | None = None,
) -> PagePuzzle:
    """`moves` are legal moves to watch. Without them, the page shows the best solution it can.

    `par` is the length of a shortest solution, if that has been proved already.
    """
    states = _states_along(puzzle, moves or [])
    prepared = _with_graph(puzzle, settings.budget(watcher), states)
    if prepared:
        maker, graph, distance = prepared
        status, par = ("solved", distance) if distance >= 0 else ("unsolvable", None)
    else:
        graph, status = None, "solved"
        if moves is None:
            result = solve_puzzle(puzzle, settings, "moves", watcher)
            moves, status = result.solution or [], result.status
            states = _states_along(puzzle, moves)
            par = result.cost if result.optimal and not puzzle.look.guide.filled_in else None
        maker = MoveMaker(puzzle, states)

    solution = None if moves is None else _solution(puzzle, maker, moves, states)
    guide, scene = puzzle.look.guide, maker.sprites.scene(maker.start)
    identity = puzzle.forms.line(puzzle.rules.start), name_of(puzzle), graph and graph["size"], par
    cover = {
        "id": sha256(ascii(identity).encode()).hexdigest()[:16],
        "name": name_of(puzzle),
        "title": printable(title or _pack_title(puzzle.source or "")),
        "rules": printable(guide.rules.replace("{target}", maker.start.target_colour)),
        "unit": measure(puzzle, "moves"),
        "par": par,
        "tier": tier_of(puzzle, par),
        "status": status,
        "isPlayable": graph is not None,
        "isSolved": puzzle.solved,
        "listsMoves": not puzzle.notation.has_syntax,
        "scene": scene,
        "sprites": maker.sprites.data(),
    }
    body = packed({"graph": graph, "solution": solution})
    return PagePuzzle(cover, body, status, _warning(status, graph is not None))


def _with_graph(puzzle: Puzzle[Any], budget: Budget, watched: Sequence[Any]) -> _Playable | None:
    """None if the graph is too large for a page, or for the limits.

    `watched` are the states of the solution that the page will show.
    """
    problem, rules, look = puzzle.problem("moves"), puzzle.rules, puzzle.look
    if problem.is_plain:  # A model may give mirror images one key, but a player sees both.
        exact = replace(rules, key=lambda state: (rules.key(state), look.text(state)))
        puzzle = replace(puzzle, rules=exact)
    walk = whole_graph(puzzle, problem, budget, MAX_STATES)
    if walk is None:
        return None
    try:
        describe = partial(_describe_graph, puzzle, problem, walk, watched)
        return run_within_limits(budget, "the page was made", describe)
    except (LimitReachedError, MemoryError):
        return None


def _describe_graph(
    puzzle: Puzzle[Any], problem: Problem, walk: Traversal, watched: Sequence[Any]
) -> _Playable | None:
    edges = Edges.of(walk)
    maker = MoveMaker(puzzle, [*edges.states, *watched])
    graph = PageGraph(maker, problem, edges)
    if not graph.fits:
        return None
    if not puzzle.notation.has_syntax and len(walk.goals):  # A model has no rules to read.
        nearest = walk.goals[np.argmin(walk.depth[walk.goals])]
        maker.start = maker.start._replace(goal=maker.look.scene(edges.states[nearest]))
    return _Playable(maker, graph.data() | _distances(walk, graph), walk.distance[0].item())


def _distances(walk: Traversal, graph: PageGraph) -> PageData:
    """Each state's distance from a goal, and the moves that this takes, as an index into a list."""
    pairs = np.column_stack([walk.distance, walk.moves_to_goal()])[graph.order].tolist()
    different = Numbering[tuple[float, ...]]()
    indexes = [different[tuple(pair)] for pair in pairs]
    return {"distances": list(different), "distanceOf": indexes}


def _states_along(puzzle: Puzzle[Any], moves: Sequence[str]) -> list[Any]:
    return list(accumulate(moves, puzzle.notation.play, initial=puzzle.rules.start))


def _solution(
    puzzle: Puzzle[Any], maker: MoveMaker, moves: Sequence[str], states: Sequence[Any]
) -> PageData:
    check_length(len(moves), maker.start.board)
    return {
        "moves": [move.data() for move in maker.along(states, moves)],
        "solves": bool(puzzle.rules.is_goal(states[-1])),
    }


def _warning(status: str, is_playable: bool) -> str:
    if status == "unsolvable":
        return "it has no solution, and the page says so"
    reason = "it has too many positions for a page, or for the time and memory limits"
    if status == "limit":
        return f"{reason}, and no solution was found to watch"
    return "" if is_playable else f"{reason}, so it can be watched but not played"
