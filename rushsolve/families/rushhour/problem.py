"""Rush Hour as a search problem."""

from collections.abc import Iterable
from math import prod
from types import MappingProxyType

from rushsolve.engine.budget import Budget
from rushsolve.engine.problem import Plan, Problem
from rushsolve.engine.run import Run
from rushsolve.engine.space import Space
from rushsolve.engine.turns import Turns
from rushsolve.families.rushhour import grouping
from rushsolve.families.rushhour.lanes import Lanes
from rushsolve.families.rushhour.narrow import MAX_PLACES, NarrowSpace
from rushsolve.families.rushhour.notation import length_of
from rushsolve.families.rushhour.rules import EMPTY, WALL, Grid, RushHourRules
from rushsolve.families.rushhour.wide import WideSpace
from rushsolve.notes import Note
from rushsolve.wording import counted, listed


def _partial_order(run: Run) -> list[Turns]:
    # Imported late, as few boards need it.
    from rushsolve.families.rushhour.partial.turns import partial_order

    assert isinstance(run.problem, RushHourProblem)
    return partial_order(run, run.problem.lanes, run.problem.steps)


# BFS is quickest until a board has very many states. Of the three provers, partial-order
# planning is best on sparse boards, BFS on crowded ones, and A* in between.
WIDE = Plan(
    "astar",
    opening="bfs",
    opening_states=20_000,
    weights=(3, 2, 1.5),
    pace=300_000,
    weighted_pace=30_000,
    opening_pace=400_000,
    more=_partial_order,
)
NARROW = WIDE._replace(opening_states=1_000_000)
LARGE = WIDE._replace(opening_states=1000)
MANY_VEHICLES = 20

ANY_BOARD = ("astar", "depth+1.5*chain", "depth+3*chain", "chain,depth")
SMALL_BOARD = ("depth+blockers", "blockers,depth", "bfs", "dfs")


class RushHourProblem(Problem):
    terms = MappingProxyType({"blockers": True})
    estimate_names = ("chain", "estimate")
    reversible = True

    def __init__(self, board: RushHourRules, metric: str) -> None:
        self.arguments = board, metric
        self.board = board
        self.metric = metric
        self.steps = metric == "steps"
        self.lanes = Lanes(board)
        self.narrow = self.lanes.count_places() <= MAX_PLACES
        self.plan = NARROW if self.narrow else LARGE if self.lanes.count > MANY_VEHICLES else WIDE
        self.default_comparison = ANY_BOARD + SMALL_BOARD if self.narrow else ANY_BOARD

    def space(self, budget: Budget, reduced: bool, scored: bool) -> Space:
        kind = NarrowSpace if self.narrow and not scored else WideSpace
        return kind(self.lanes, self.steps, reduced)

    def counting_space(self, budget: Budget) -> Space:
        return self.space(budget, reduced=True, scored=False)  # It skips moves, never states.

    def obstacle(self) -> str | None:
        if self.lanes.has_way_out():
            return None
        return "a wall, or a vehicle in the same lane, stands between the target and the exit"

    def length(self, solution: list[str]) -> int:
        return length_of(solution, self.metric)

    def present(self, solution: list[str]) -> list[str]:
        return grouping.regroup(self.board, solution) if self.steps else solution

    def explain(self, states: Iterable[Grid]) -> list[str]:
        """Names what stands between the target and the exit in every reachable state."""
        board = self.board
        target, exit = board.target + 1, board.exit_cell()
        stride = 1 if board.vehicles[board.target].horizontal else board.width
        inward = -stride if board.exit in ("right", "bottom") else stride
        always_ahead: set[int] | None = None
        nearest = len(board.start)
        for state in states:
            ahead, cell = [], exit
            while state[cell] != target:
                ahead.append(state[cell])
                cell += inward
            nearest = min(nearest, len(ahead))
            always_ahead = set(ahead) if always_ahead is None else always_ahead.intersection(ahead)

        blockers = sorted((always_ahead or set()) - {EMPTY})
        names = ["a wall" if n == WALL else board.vehicles[n - 1].label for n in blockers]
        squares = counted(nearest, "square")
        closest = (
            f"{board.vehicles[board.target].label} never gets closer to the exit than {squares}"
        )
        if names:
            reason = f"{listed(names)} can never leave the target's lane"
        else:
            reason = (
                "every vehicle can leave the target's lane, but they are never all out of its "
                "way at once"
            )
        return [Note("stuck", reason), Note("closest", closest)]

    def max_states(self) -> int:
        board = self.board
        return prod(
            (board.width if vehicle.horizontal else board.height) - vehicle.length + 1
            for vehicle in board.vehicles
        )
