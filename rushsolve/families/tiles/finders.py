"""How `auto` looks for short solutions of a board of more than 16 cells."""

from collections.abc import Callable
from functools import partial

from rushsolve.engine.budget import Budget
from rushsolve.engine.problem import Problem
from rushsolve.engine.run import Run
from rushsolve.engine.turns import Turns, on_any_core
from rushsolve.families.tiles.beam import TileBeam, bytes_per_state
from rushsolve.families.tiles.guide import guide_for
from rushsolve.families.tiles.rules import TileRules
from rushsolve.families.tiles.space import TileSpace

FORWARD_WIDTH, BACKWARD_WIDTH = 64, 110  # The first widths differ, so that results come in turn.
GROWTH = 3
MAX_WIDTH = 1 << 26  # The beam numbers its moves and its slots in 31 bits.
MEMORY_SHARE = 0.25  # For one beam.
PACE = 40_000


class BackwardBeam(TileBeam):
    """Searches from the goal to the start. A move is undone by moving the same tile again."""

    def solution(self) -> list[str]:
        return super().solution()[::-1]


def beam_series(puzzle: TileRules, run: Run) -> list[Turns]:
    """One series from each end, so that each can have a core. Two beams from the same end would
    make much the same mistakes."""
    backward = _widening_beams(_backward_beam, puzzle, BACKWARD_WIDTH, run)
    return [_widening_beams(_forward_beam, puzzle, FORWARD_WIDTH, run), _once_solved(run, backward)]


def _once_solved(run: Run, turns: Turns) -> Turns:
    """Backward beams need tables of their own, which must not delay the first solution."""
    while run.solution is None:
        yield 1
    yield from turns


def _widening_beams(
    beam: Callable[..., TileBeam], puzzle: TileRules, width: int, run: Run
) -> Turns:
    """Beam searches, for as long as they fit in memory."""
    size = bytes_per_state(guide_for(puzzle, run.budget))
    while width <= min(run.budget.memory * MEMORY_SHARE / size, MAX_WIDTH):
        begin = partial(beam, puzzle, width, int(run.length))
        for turn in on_any_core(run, begin, PACE, lambda _: True):
            yield turn.rounds
        width *= GROWTH


def _forward_beam(
    puzzle: TileRules, width: int, max_depth: int, _: Problem, budget: Budget
) -> TileBeam:
    space = TileSpace(puzzle, True)
    return TileBeam(space, space.start, guide_for(puzzle, budget), budget, width, max_depth)


def _backward_beam(
    puzzle: TileRules, width: int, max_depth: int, _: Problem, budget: Budget
) -> TileBeam:
    to_start = TileRules(puzzle.height, puzzle.width, puzzle.start, goal=puzzle.start)
    space, guide = TileSpace(to_start, True), guide_for(to_start, budget)
    return BackwardBeam(space, space.pack(puzzle.goal), guide, budget, width, max_depth)
