"""Finds hard puzzles by simulated annealing, where the pieces can be chosen.

A board is changed by a piece or two, and scored by the hardest position of its cluster. A change
for the worse is sometimes kept, which lets the search leave a dead end.
"""

from collections.abc import Callable
from math import exp
from random import Random
from typing import Any, NamedTuple, TypeVar

from rushsolve.engine.bfs import BreadthFirst, Flood
from rushsolve.engine.census import count_goals, flood_from_goals
from rushsolve.generating.effort import ALL, SETUP, Effort
from rushsolve.generating.maker import Generated
from rushsolve.puzzle import Puzzle

Board = TypeVar("Board", bound=Puzzle[Any])


class Schedule(NamedTuple):
    aim: int
    """A board of so many moves ends the search."""
    most_moves: int
    temperature: float
    """In moves."""
    tries: int
    most_states: int
    """Larger clusters are slow to list, and are passed over."""
    least_share: float = 0
    """So is a change that leaves the position with less than this share of its moves."""
    most_work: int = ALL


def anneal(
    board: Board,
    changed: Callable[[Board, Random], Board],
    schedule: Schedule,
    random: Random,
    effort: Effort,
) -> tuple[Board, int]:
    """The hardest position that turns up, and its moves."""
    best, best_moves, moves = board, 0, 0
    for _ in range(schedule.tries):
        other, least = changed(board, random), int(moves * schedule.least_share)
        if flood := distances(cluster(other, effort, schedule.most_states, least), effort):
            depth = min(flood.depth, schedule.most_moves)
            if random.random() < exp(min(depth - moves, 0) / schedule.temperature):
                board, moves = position(other, flood, flood.layers[depth]), depth
                if moves > best_moves:
                    best, best_moves = board, moves
        if moves >= schedule.aim or effort.work > schedule.most_work:
            break
    return best, best_moves


def cluster(
    board: Puzzle[Any], effort: Effort, most_states: int = ALL, least_moves: int = 0
) -> Flood | None:
    """None if it has too many states, or if the board takes too few moves."""
    space = board.problem("moves").census_space(effort.budget)
    flood, unseen = Flood(space, effort.budget, [space.start]), 0
    effort.work += SETUP
    while unseen < least_moves and not flood.finished and flood.expanded < most_states:
        effort.run(flood, 100 + flood.expanded // 2)
        if 0 <= count_goals(flood, unseen)[0] < least_moves:
            return None
        unseen = flood.depth + 1
    return flood if effort.run(flood, most_states - flood.expanded) else None


def distances(forward: Flood | None, effort: Effort) -> Flood | None:
    """A cluster in layers, by distance from a goal. None if it has no goal."""
    if not forward or not count_goals(forward, 0)[1]:
        return None
    backward = flood_from_goals(forward, effort.budget)
    effort.run(backward)
    return backward


def position(board: Board, flood: Flood, node: int) -> Board:
    return board.at(flood.space.unpack(flood.store.state(node)))


def any_as_hard(board: Board, moves: int, random: Random, effort: Effort) -> Board:
    """A random one among the positions of a small cluster that take so many moves."""
    flood = distances(cluster(board, effort), effort)
    assert flood
    return position(board, flood, random.randrange(*flood.layers[moves : moves + 2]))


def shortest(board: Puzzle[Any], effort: Effort, most_states: int = ALL) -> list[str] | None:
    space = board.problem("moves").census_space(effort.budget)
    return effort.solve(BreadthFirst(space, effort.budget), most_states)


def described(board: Puzzle[Any], effort: Effort, most_states: int = ALL) -> Generated:
    """A solvable board with its solution, and its states unless they are too many."""
    solution, flood = shortest(board, effort), cluster(board, effort, most_states)
    assert solution
    return Generated(board, solution, flood.stored() if flood else None)
