"""Peg solitaire as a search problem. Beams find a solution, and BFS proves that there is none."""

from collections import Counter
from math import dist

from rushsolve.engine.beam import Beam
from rushsolve.engine.budget import Budget
from rushsolve.engine.pacing import search_in_turns
from rushsolve.engine.problem import Plan, Problem
from rushsolve.engine.run import Run
from rushsolve.engine.space import INFINITE, Space
from rushsolve.engine.turns import Turns
from rushsolve.engine.watched import watched
from rushsolve.families.pegs.colouring import why_impossible
from rushsolve.families.pegs.rules import PegRules
from rushsolve.families.pegs.space import PegSpace

OPENING_STATES = 4000  # More than the usual triangle has.
PACE = 2000
WIDTHS = [16 << doublings for doublings in range(14)]
FULL_SHARE_WIDTH = 1024


class PegProblem(Problem):
    default_comparison = "dfs", "bfs", "idastar"
    equally_long = True

    def __init__(self, rules: PegRules) -> None:
        self.arguments = (rules,)
        self.rules = rules
        self.plan = Plan("bfs", "dfs", OPENING_STATES, pace=8 * PACE, more=self._finders)

    def obstacle(self) -> str | None:
        return why_impossible(self.rules)

    def space(self, budget: Budget, reduced: bool, scored: bool) -> Space:
        return central(self.rules, reduced)

    def _finders(self, run: Run) -> list[Turns]:
        """Beam searches with both guesses. Each quickly solves some boards that are hard for the
        other."""
        return [_beams(run, guided(self.rules, True)) for guided in (central, compact)]


def central(rules: PegRules, reduced: bool) -> Space:
    """A space whose guess prefers pegs near the middle of the board, and near those of the goal."""
    centres = {hole: rules.board.centre(hole) for hole in rules.board.places}
    rows, cols = zip(*centres.values(), strict=True)
    middle = sum(rows) / len(rows), sum(cols) / len(cols)
    homes = [centres[hole] for hole in rules.board.pegs(rules.finish or 0)]
    weights = {}
    for hole, centre in centres.items():
        to_home = min(dist(centre, home) for home in homes or [middle])
        weight = 5 + 2 * dist(centre, middle) ** 2 + to_home**2
        weights[hole] = 1 if centre in homes else round(weight)
    return PegSpace(rules, reduced, weights, 0)


def compact(rules: PegRules, reduced: bool) -> Space:
    """A space whose guess prefers pegs that stand together, in holes where many jumps can take
    them."""
    jumps_over = Counter(over for _, over, _ in rules.board.jumps.values())
    weights = {hole: 6 - jumps_over[hole] for hole in rules.board.places}
    return PegSpace(rules, reduced, weights, 2)


def _beams(run: Run, space: Space) -> Turns:
    """Ever wider beam searches. Wide ones get less time, since there may be no solution."""
    for width in WIDTHS:
        search = Beam(watched(space, run.budget), run.budget, width, INFINITE)
        for turn in search_in_turns(run, search, PACE):
            if run.solution is not None:
                run.algorithm = "beam"
            if turn.is_large and run.solution is None:
                return
            yield turn.rounds * max(1, width / FULL_SHARE_WIDTH)
