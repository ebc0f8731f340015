"""Makes sliding tiles. Those near the goal are listed, and the others are found by shuffling."""

from collections.abc import Hashable, Iterator
from functools import partial
from math import factorial
from random import Random

from rushsolve.engine.bfs import LayeredBFS
from rushsolve.engine.idastar import IterativeDeepening
from rushsolve.engine.store import Store
from rushsolve.families.tiles.family import TILES
from rushsolve.families.tiles.groups import SMALL_GROUP
from rushsolve.families.tiles.pattern_search import PatternSearch
from rushsolve.families.tiles.pattern_space import PatternSpace
from rushsolve.families.tiles.problem import CELLS_WITH_TABLES
from rushsolve.families.tiles.rules import BLANK, SIDES, TileRules
from rushsolve.families.tiles.space import TileSpace
from rushsolve.generating.climbing import climb, random_walk
from rushsolve.generating.effort import Effort
from rushsolve.generating.maker import (
    Attempts,
    Generated,
    Listing,
    Maker,
    Missed,
    Supply,
    choose_aim,
)
from rushsolve.reading.grids import Size

# The published results of complete searches, by the shorter side and the longer.
MAX_MOVES = {(2, 2): 6, (2, 3): 21, (2, 4): 36, (2, 5): 55, (2, 6): 80}
MAX_MOVES |= {(3, 3): 31, (3, 4): 53, (4, 4): 80}

LISTED_CELLS = 10  # Up to this size, all positions (under two million) are listed.
MAX_LISTED = 50_000  # Positions to list on a larger board.
MAX_EXPANDED = 2_000_000  # For one proof, and ten times as many with the pattern tables.


class TilesMaker(Maker):
    family = TILES
    noun = "sliding tiles"
    default_size = 3, 3
    sides = SIDES

    def __init__(self, size: Size | None, walls: int) -> None:
        super().__init__(size, walls)
        goal = *range(1, self.cells), BLANK
        self.solved = TileRules(*self.size, goal, goal)
        self.states = factorial(self.cells) // 2 if self.cells <= CELLS_WITH_TABLES[-1] else None
        self._bfs: LayeredBFS | None = None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_bfs": None}

    def usual_moves(self) -> tuple[int, int]:
        return (3, 6) if self.cells == 4 else (15, 25)

    def too_long(self, moves: int) -> str | None:
        (height, width), known = self.size, MAX_MOVES.get((min(self.size), max(self.size)), moves)
        if moves > known:
            return f"no {height}x{width} tile puzzle needs more than {known} moves; ask for fewer"
        return None

    def sources(self, lengths: range, random: Random, effort: Effort) -> Iterator[Supply]:
        bfs = self._search_from_goal(lengths[-1], effort)
        if bfs.finished or bfs.depth >= lengths[-1]:
            layers = bfs.layers[lengths.start : lengths.stop + 1]
            total = layers[-1] - layers[0] if layers else 0
            yield Listing(self._listed(bfs, layers, random), total)
            return
        if self.cells in CELLS_WITH_TABLES:  # Build the tables once, before any worker starts.
            PatternSpace(self.solved, effort.budget, SMALL_GROUP)
        yield Attempts(self.attempt, 300_000_000 if self.cells in CELLS_WITH_TABLES else 30_000_000)

    def _search_from_goal(self, depth: int, effort: Effort) -> LayeredBFS:
        """Continues the BFS from the goal until it reaches `depth`, or has too many states."""
        if self._bfs is None:
            space = TileSpace(self.solved, True)
            self._bfs = LayeredBFS(space, effort.budget, [space.start])
        bfs, is_small = self._bfs, self.cells <= LISTED_CELLS
        while bfs.depth < depth and (is_small or bfs.stored() < MAX_LISTED):
            if effort.run(bfs, 1000):
                break
        return bfs

    def _listed(self, bfs: LayeredBFS, layers: list[int], random: Random) -> Iterator[Generated]:
        """Each length is as likely as any other, for as long as it has puzzles left."""
        left = list(map(_in_random_order, layers, layers[1:], [random] * len(layers)))
        while left:
            if (node := next(layer := random.choice(left), None)) is None:
                left.remove(layer)
                continue
            path = bfs.store.path(node)[::-1]
            puzzle = self.solved.at(bfs.space.unpack(path[0]))
            yield Generated(puzzle, bfs.space.moves_along(path), self.states)

    def attempt(self, lengths: range, random: Random, effort: Effort) -> Generated | Missed:
        aim = choose_aim(lengths, 55, random)
        shuffled, prove = partial(self._shuffled, aim, random, effort), partial(self._prove, effort)
        found = climb(self.solved, shuffled, prove, aim, lengths)
        return found._replace(states=self.states) if isinstance(found, Generated) else found

    def _shuffled(
        self, aim: int, random: Random, effort: Effort, board: TileRules, moves: int
    ) -> TileRules:
        """A plain random walk seldom gives a hard board that can still be solved optimally. So for
        a long aim, it repeatedly tries several short walks and takes the highest estimate."""
        if aim <= (50 if self.cells in CELLS_WITH_TABLES else 30):
            return random_walk(board, moves, random)
        store = Store(TileSpace(board, True).width, effort.budget)
        for done in range(0, moves, 6):
            walks = [random_walk(board, min(6, moves - done), random) for _ in range(8)]
            board = max(walks, key=lambda each: TileSpace(each, True).start_estimate(store))
            effort.work += 10_000
        return board

    def _prove(self, effort: Effort, board: TileRules) -> list[str] | None:
        """Always uses the small tables, since the large ones may give a different solution."""
        budget = effort.budget
        if self.cells in CELLS_WITH_TABLES:
            search = PatternSearch(PatternSpace(board, budget, SMALL_GROUP), budget)
            return effort.solve(search, 10 * MAX_EXPANDED)
        return effort.solve(IterativeDeepening(TileSpace(board, True), budget), MAX_EXPANDED)

    @staticmethod
    def unlabelled(puzzle: TileRules) -> Hashable:
        return puzzle.width, bytes(map(puzzle.goal.index, (BLANK, *puzzle.start)))


def _in_random_order(first: int, end: int, random: Random) -> Iterator[int]:
    """A Fisher-Yates shuffle that stores only what it has swapped."""
    swapped: dict[int, int] = {}
    for at in range(first, end):
        other = random.randrange(at, end)
        yield swapped.get(other, other)
        swapped[other] = swapped.pop(at, at)
