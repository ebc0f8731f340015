"""Makes new 6x6 puzzles by simulated annealing.

A board is changed by a vehicle or two, and scored by the hardest position that can be reached
from it. A change for the worse is sometimes kept, which lets the search leave a dead end.
"""

from math import exp
from random import Random
from typing import NamedTuple

from rushsolve.engine.bfs import BreadthFirst, Flood
from rushsolve.engine.budget import Budget
from rushsolve.engine.census import count_goals, flood_from_goals
from rushsolve.errors import OptionError
from rushsolve.families.rushhour.mutation import changed, make_board, solved_board, spots_of
from rushsolve.families.rushhour.problem import RushHourProblem
from rushsolve.families.rushhour.puzzle import RushHour

MOST_MOVES = 51  # Without walls. This and the next are from Michael Fogleman's enumeration...
MOST_MOVES_WITH_WALLS = 60  # ...of all boards with up to two walls.
MOST_WALLS = 6

TRIES = 3000
MOST_STATES = 10_000  # Larger clusters are slow to list, and seldom hard.
CROWD = 11  # Vehicles to begin with. Emptier boards have larger clusters.
COMMON = 24  # Boards of up to so many moves are quickly found, so they are aimed for evenly.
ALL = 1 << 40


class Order(NamedTuple):
    least: int
    most: int
    walls: int
    seed: int


class Generated(NamedTuple):
    moves: int
    board: str
    states: int


def check_order(order: Order) -> None:
    if not 0 <= order.walls <= MOST_WALLS:
        raise OptionError(f"--walls is {order.walls}; give 0 to {MOST_WALLS}")
    if not max(order.least, 1) <= order.most:
        raise OptionError(
            f"no puzzle takes from {order.least} to {order.most} moves; give a range like 20..30"
        )
    if not order.walls and order.least > MOST_MOVES:
        raise OptionError(
            f"no 6x6 board without walls needs more than {MOST_MOVES} moves; "
            "ask for fewer, or allow --walls"
        )
    if order.least > MOST_MOVES_WITH_WALLS:
        raise OptionError(
            f"no 6x6 board is known to need more than {MOST_MOVES_WITH_WALLS} moves; ask for fewer"
        )


def attempt(order: Order, number: int) -> Generated | None:
    """One run of annealing. What it makes depends on the order and the number alone."""
    random, budget = Random(f"{order.seed} {number}"), Budget()
    least = max(order.least, 1)
    aim = random.randint(least, max(least, min(order.most, COMMON)))
    temperature = max(1, least / 22)  # In moves. Rarer boards lie beyond deeper valleys.
    board, moves = solved_board(random, CROWD, order.walls), 0
    best, best_moves = board, moves
    for _ in range(TRIES):
        found = _hardest(changed(board, random), order.most, budget)
        if found and random.random() < exp(min(found[1] - moves, 0) / temperature):
            board, moves = found
            if moves > best_moves:
                best, best_moves = found
            if moves >= aim:
                break
    if best_moves < least:
        return None
    best = _minimal(best, best_moves, budget)
    return Generated(best_moves, _written(best), _cluster(best, ALL, budget).stored())


def _cluster(board: RushHour, most_states: int, budget: Budget) -> Flood:
    space = RushHourProblem(board, "moves").census_space(budget)
    flood = Flood(space, budget, [space.start])
    flood.run(most_states)
    return flood


def _hardest(board: RushHour, most_moves: int, budget: Budget) -> tuple[RushHour, int] | None:
    """The cluster's farthest position from a goal, within a number of moves, and its distance."""
    cluster = _cluster(board, MOST_STATES, budget)
    if not cluster.finished or not count_goals(cluster, 0)[1]:
        return None
    backward = flood_from_goals(cluster, budget)
    backward.run(ALL)
    moves = min(backward.depth, most_moves)
    return board.at(backward.space.unpack(backward.store.state(backward.layers[moves]))), moves


def _minimal(board: RushHour, moves: int, budget: Budget) -> RushHour:
    """One pass is enough: a vehicle that is needed stays needed when others are taken away."""
    for at in range(len(board.vehicles) - 1, 0, -1):
        spots = spots_of(board)
        without = make_board(spots[:at] + spots[at + 1 :], board.walls)
        search = BreadthFirst(RushHourProblem(without, "moves").census_space(budget), budget)
        search.run(ALL)
        if search.bound == moves:
            board = without
    return board


def _written(board: RushHour) -> str:
    """With labels in reading order, so that equal boards are written alike."""
    target, *others = spots_of(board)
    board = make_board([target, *sorted(others)], board.walls)
    text = "".join(label for row in board.rows(board.start) for label in row)
    return text.replace(".", "o").replace("#", "x")
