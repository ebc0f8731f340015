"""The grave box as a search problem."""

from itertools import accumulate
from types import MappingProxyType

from rushsolve.engine.budget import Budget
from rushsolve.engine.problem import Plan, Problem
from rushsolve.engine.space import Space
from rushsolve.families.gravebox.rules import BoxCells, BoxRules
from rushsolve.families.gravebox.space import BoxSpace
from rushsolve.families.parity import is_odd

MAX_PROVABLE_WIDTH = 10  # For a wider box, `auto` favours a short solution over a proof.
GREEDY_AND_BLIND = "misplaced", "depth", "depth,misplaced", "misplaced,depth"


class BoxProblem(Problem):
    default_comparison = (*GREEDY_AND_BLIND, "depth+misplaced", "depth+manhattan", "bidirectional")
    terms = MappingProxyType({"misplaced": False, "manhattan": False})
    estimate_names = ("estimate",)
    reversible = True
    lists_goals = True

    def __init__(self, box: BoxRules) -> None:
        self.arguments = (box,)
        self.box = box
        self.plan = Plan(
            "bidirectional",
            opening="bidirectional",
            opening_states=2000,
            pace=20_000 if box.width <= MAX_PROVABLE_WIDTH else 5000,
            beam_pace=2500 if box.width <= MAX_PROVABLE_WIDTH else 15_000,
            path_along=self._path_along,
            shortcut_pace=5000,
        )

    def _path_along(self, solution: list[str]) -> list[int]:
        states = accumulate(solution, self.box.apply, initial=self.box.start)
        return list(map(BoxSpace(self.box, True).pack, states))

    def space(self, budget: Budget, reduced: bool, scored: bool) -> Space:
        return BoxSpace(self.box, reduced)

    def obstacle(self) -> str | None:
        # A pair that passes other tiles in reading order passes each of them twice.
        start, goal = list(filter(None, self.box.start)), list(filter(None, self.box.goal))
        if len(set(start)) == len(start) and is_odd(start, goal):
            return (
                "tiles move in pairs, so no series of moves swaps just two of them, and this goal "
                "needs such a swap; check that you have not copied two tiles in the wrong order"
            )
        now, wanted = map(self._on_dark_cells, (self.box.start, self.box.goal))
        if now != wanted:
            return (
                "the empty cells can't end up where the goal has them; check their places. "
                "Colour the box like a chessboard: a pair always covers one dark cell, so the "
                f"number of tiles on dark cells never changes, but the start has {now} and the "
                f"goal has {wanted}"
            )
        return None

    def _on_dark_cells(self, state: BoxCells) -> int:
        width = self.box.width
        return sum(sum(divmod(cell, width)) % 2 for cell, tile in enumerate(state) if tile)
