"""The grave box as a search problem."""

from types import MappingProxyType

from rushsolve.engine.budget import Budget
from rushsolve.engine.plan import Plan
from rushsolve.engine.problem import Problem
from rushsolve.engine.space import Space
from rushsolve.families.gravebox.rules import BoxRules
from rushsolve.families.gravebox.space import BoxSpace
from rushsolve.families.parity import is_odd


class BoxProblem(Problem):
    plan = Plan("bidirectional", weights=(10, 5, 3), pace=20_000)
    contenders = (
        "misplaced",
        "depth",
        "depth,misplaced",
        "misplaced,depth",
        "depth+misplaced",
        "depth+manhattan",
        "bidirectional",
    )
    terms = MappingProxyType({"misplaced": False, "manhattan": False})
    estimate_names = ("estimate",)
    reversible = True
    lists_goals = True

    def __init__(self, box: BoxRules) -> None:
        self.box = box

    def space(self, budget: Budget, reduced: bool, scored: bool) -> Space:
        return BoxSpace(self.box, reduced)

    def obstacle(self) -> str | None:
        # A pair that passes other tiles in reading order passes each of them twice.
        start, goal = list(filter(None, self.box.start)), list(filter(None, self.box.goal))
        if len(set(start)) == len(start) and is_odd(start, goal):
            return "the goal is an odd rearrangement of the tiles, and every move is an even one"
        return None
