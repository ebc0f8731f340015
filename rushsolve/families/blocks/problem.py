"""Sliding blocks as a search problem."""

from collections.abc import Hashable
from math import prod
from types import MappingProxyType

from rushsolve.engine.budget import Budget
from rushsolve.engine.problem import Plan, Problem
from rushsolve.engine.space import Space
from rushsolve.families.blocks.narrow import NarrowBlockSpace
from rushsolve.families.blocks.notation import length_of
from rushsolve.families.blocks.places import UNREACHED, Layout, kinds_of
from rushsolve.families.blocks.rules import BlockRules, Placement, read_move
from rushsolve.families.blocks.scored import TERMS, ScoredSpace
from rushsolve.families.blocks.space import BlockSpace

OPENING_WORK = 1_000_000  # Divided by the number of empty cells squared, about the branching.
FEW_CELLS, FEW_EMPTY, FEW_NAMED = 36, 6, 2  # Up to these, BFS is likely to reach the goal.
# Ordered from the likeliest to find a solution to the one that finds the shortest.
GUIDED_SCORERS = (
    "guess+8*familiar",
    "depth+2*guess+4*familiar",
    "depth+0.6*guess+familiar",
    "depth+0.4*guess+0.2*familiar",
)


class BlocksProblem(Problem):
    terms = MappingProxyType(TERMS)
    estimate_names = ("estimate",)
    reversible = True
    merges_pieces = True
    can_count_skipped = False

    def __init__(self, puzzle: BlockRules, metric: str) -> None:
        self.arguments = puzzle, metric
        self.puzzle, self.metric = puzzle, metric
        self.layout = Layout.of(puzzle)
        self.lists_goals = len(puzzle.goal_places) == len(puzzle.start)
        blind = "bidirectional" if self.lists_goals else "bfs"
        self.default_comparison = (*GUIDED_SCORERS[:3], "astar", blind)
        empty = (puzzle.board.floor - sum(puzzle.start)).bit_count()
        cells, named = puzzle.board.floor.bit_count(), len(puzzle.goal_places)
        is_small = cells <= FEW_CELLS and empty <= FEW_EMPTY and named <= FEW_NAMED
        # On a crowded board the estimate is weak, and BFS is best. On a roomy one, A* is.
        self.plan = Plan(
            "astar",
            opening=blind,
            opening_states=OPENING_WORK // max(empty, 2) ** 2,
            pace=100_000,
            weighted_pace=100_000,
            opening_pace=10_000_000 if is_small else 200_000,
            beam_pace=100_000,
            path_along=self._path_along,
            shortcut_pace=100_000,
            guided=GUIDED_SCORERS,
        )

    def space(self, budget: Budget, reduced: bool, scored: bool) -> Space:
        if scored:
            return ScoredSpace(self.layout, self.metric, reduced)
        kind = NarrowBlockSpace if self.layout.places.is_narrow else BlockSpace
        return kind(self.layout, self.metric, reduced)

    def _path_along(self, solution: list[str]) -> list[int]:
        puzzle, number = self.puzzle, self.layout.places.number
        states = [puzzle.start]
        for label, path in map(read_move, solution):
            for part in path if self.metric == "steps" else [path]:
                states.append(puzzle.apply(states[-1], f"{label}:{part}"))
        space, kinds = BlockSpace(self.layout, self.metric, True), kinds_of(puzzle)
        return [space.pack([number[each] for each in zip(kinds, s, strict=True)]) for s in states]

    def without_labels(self, state: Placement) -> Hashable:
        return *sorted(state), *[state[piece] for piece in self.puzzle.goal_places]

    def obstacle(self) -> str | None:
        places, labels, start = self.layout
        puzzle = self.puzzle
        if sum(puzzle.start) == puzzle.board.floor and not puzzle.is_goal(puzzle.start):
            return "no cell is empty, so nothing can move; write . for an empty cell"
        for label, place in zip(labels, start, strict=True) if places.board.walls else ():
            if places.distances["steps"][place] == UNREACHED:
                return f"walls keep {label} from reaching its place in the goal"
        return None

    def length(self, solution: list[str]) -> int:
        return length_of(solution, self.metric)

    def present(self, solution: list[str]) -> list[str]:
        """Replaces a piece's zigzag path with a straighter one of the same length."""
        if self.metric != "steps":
            return solution
        puzzle, state, simpler = self.puzzle, self.puzzle.start, []
        for move in solution:
            (label, path), after = read_move(move), puzzle.apply(state, move)
            index = puzzle.labels.index(label)
            free = puzzle.board.floor - sum(state) + state[index]
            route = puzzle.board.routes(state[index], free)[after[index]]
            simpler.append(f"{label}:{route}" if len(route) == len(path) else move)
            state = after
        return simpler

    def max_states(self) -> int:
        kinds = [kind for kind, _ in self.layout.places.all]
        return prod(map(kinds.count, kinds_of(self.puzzle)))
