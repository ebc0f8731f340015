"""Finds hard puzzles by simulated annealing, for families in which the pieces can vary.

Each step changes a piece or two, and scores the board by the hardest position of its cluster. A
change for the worse is sometimes accepted, to escape from local optima. See Kirkpatrick, Gelatt and
Vecchi, "Optimization by Simulated Annealing", 1983. Here the temperature stays constant.
"""

from collections.abc import Callable
from math import exp, inf
from random import Random
from typing import Any, NamedTuple

from rushsolve.engine.bfs import BreadthFirst, LayeredBFS
from rushsolve.engine.counting import count_goals, layers_from_goals
from rushsolve.engine.space import Space
from rushsolve.generating.effort import SETUP_WORK, UNLIMITED, Effort
from rushsolve.generating.maker import Generated
from rushsolve.puzzle import Family
from rushsolve.rules import AnyRules, Rules

FLAW_COST = 8  # How many moves each flaw takes off the score.


class Schedule(NamedTuple):
    aim: int  # The search ends at a board that takes this many moves.
    max_moves: int
    temperature: float  # In moves.
    tries: int
    max_states: int  # Boards with larger clusters are slow to score, and are skipped.
    min_share: float = 0  # Skip a change that leaves less than this share of the moves.
    max_work: int = UNLIMITED

    def chance(self, gain: float) -> float:
        """The probability of accepting a change that adds this much to the score."""
        return exp(min(gain, 0) / self.temperature)


class Annealer:
    def __init__(self, family: Family, effort: Effort) -> None:
        self.family, self.effort = family, effort

    def anneal(
        self,
        board: AnyRules,
        mutate: Callable[[AnyRules, Random], AnyRules],
        schedule: Schedule,
        random: Random,
        count_flaws: Callable[[AnyRules, int], int] | None = None,
    ) -> tuple[AnyRules, int]:
        """Returns the hardest flawless position found, and the length of its shortest solution."""
        best, best_moves, moves, score = board, 0, 0, -inf
        for _ in range(schedule.tries):
            other, min_moves = mutate(board, random), int(moves * schedule.min_share)
            if bfs := self.distances(self.cluster(other, schedule.max_states, min_moves)):
                depth = min(bfs.depth, schedule.max_moves)
                roll = random.random()
                if roll < schedule.chance(depth - score):  # Flaws are slow to count.
                    other = position(other, bfs, bfs.layers[depth])
                    flaws = count_flaws(other, depth) if count_flaws else 0
                    if roll < schedule.chance(depth - FLAW_COST * flaws - score):
                        board, moves, score = other, depth, depth - FLAW_COST * flaws
                        if moves > best_moves and not flaws:
                            best, best_moves = board, moves
            if best_moves >= schedule.aim or self.effort.work > schedule.max_work:
                break
        return best, best_moves

    def cluster(
        self, board: Rules[Any], max_states: int = UNLIMITED, min_moves: int = 0
    ) -> LayeredBFS | None:
        """Lists the board's cluster. Returns None if it is too large, or the board too easy."""
        space = self._space(board)
        bfs, next_layer = LayeredBFS(space, self.effort.budget, [space.start]), 0
        self.effort.work += SETUP_WORK
        while next_layer < min_moves and not bfs.finished and bfs.expanded < max_states:
            self.effort.run(bfs, 100 + bfs.expanded // 2)
            if 0 <= count_goals(bfs, next_layer)[0] < min_moves:
                return None
            next_layer = bfs.depth + 1
        return bfs if self.effort.run(bfs, max_states - bfs.expanded) else None

    def distances(self, forward: LayeredBFS | None) -> LayeredBFS | None:
        """Sorts a cluster into layers by distance from a goal. Returns None if it has no goal."""
        if not forward or not count_goals(forward, 0)[1]:
            return None
        backward = layers_from_goals(forward, self.effort.budget)
        self.effort.run(backward)
        return backward

    def random_position(self, board: AnyRules, moves: int, random: Random) -> AnyRules:
        """Picks one of the positions in the board's cluster that take exactly `moves` moves."""
        bfs = self.distances(self.cluster(board))
        assert bfs
        return position(board, bfs, random.randrange(*bfs.layers[moves : moves + 2]))

    def shortest(self, board: Rules[Any], max_states: int = UNLIMITED) -> list[str] | None:
        space = self._space(board)
        return self.effort.solve(BreadthFirst(space, self.effort.budget), max_states)

    def finish(self, board: Rules[Any], max_states: int = UNLIMITED) -> Generated:
        """Adds the solution to a solvable board, and the size of its cluster if that is small."""
        solution, bfs = self.shortest(board), self.cluster(board, max_states)
        assert solution
        return Generated(board, solution, bfs.stored() if bfs else None)

    def _space(self, board: Rules[Any]) -> Space:
        assert self.family.fast
        return self.family.fast(board, "moves").counting_space(self.effort.budget)


def position(board: AnyRules, bfs: LayeredBFS, node: int) -> AnyRules:
    return board.at(bfs.space.unpack(bfs.store.state(node)))
