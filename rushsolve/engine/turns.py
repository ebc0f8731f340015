"""Lets several searches take turns on one problem.

Each search is a generator that does a little work and yields how much, in *rounds*: its work
divided by its pace. To get less time, a search reports more rounds than it took. Work is counted,
never timed, so every run gives the same result.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from heapq import heappop, heapreplace

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.pacing import Begin, TurnReport, TurnReports, search_in_turns
from rushsolve.engine.run import Run

Turns = Generator[float, None, None]

PENALTY_GROWTH = 1.04  # Each round without a shorter solution multiplies a finder's rounds...
MAX_PENALTY = 32  # ...by that much, up to this factor.
MAX_BOUND_GAP = 4  # A prover's rounds double per move that its bound trails, up to this many.
NO_SOLUTION_DISCOUNT = 0.5  # The factor for an optional prover, while no solution is known.


def take_turns(run: Run, searches: list[Turns]) -> None:
    """Runs the searches until the problem is settled. The one with the fewest rounds goes next."""
    queue = [(0.0, rank, turns) for rank, turns in enumerate(searches)]

    def turn(_: int) -> bool:
        rounds, rank, turns = queue[0]
        taken = next(turns, None)
        if taken is None:
            heappop(queue)
        else:
            heapreplace(queue, (rounds + taken, rank, turns))
        return run.settled or not queue

    try:
        run.budget.spend(turn, run.progress)  # A short turn doesn't check the limits itself.
    finally:
        for turns in searches:
            turns.close()


def prover_turns(
    run: Run, name: str, begin: Begin, pace: int, opening: Algorithm | None = None
) -> Turns:
    """Runs a prover. Of several, the one that has proved the most is likely to finish first, so it
    gets the most time, and a core of its own if there is one.

    A prover that continues the `opening` search is optional: it gives up once it is large and
    another has proved more.
    """

    def is_leading(turn: TurnReport) -> bool:
        return turn.bound >= run.bound and (run.is_near_proof or not run.problem.plan.beam_pace)

    turns = on_any_core(run, begin, pace, is_leading, opening)
    optional = opening is not None
    del opening  # So that its memory is freed if it moves to another core.
    with closing(turns):
        for turn in turns:
            gap = 0 if run.settled and turn.finished else max(run.bound - turn.bound, 0)
            if gap and optional and turn.is_large:
                return
            if not gap:
                run.algorithm = name
            # An optional prover is a BFS, the quickest way to show that there is no solution.
            if optional and run.solution is None:
                yield turn.rounds * NO_SOLUTION_DISCOUNT
            else:
                yield turn.rounds * 2 ** min(gap, MAX_BOUND_GAP)


def on_any_core(
    run: Run,
    begin: Begin,
    pace: int,
    deserves_core: Callable[[TurnReport], bool],
    search: Algorithm | None = None,
) -> TurnReports:
    """Like `search_in_turns`, but moves the search to a spare core once `deserves_core` says so."""
    began = run.budget.elapsed()
    search = search or begin(run.problem, run.budget)
    for turn in search_in_turns(run, search, pace):
        yield turn
        can_move = not (turn.finished or search.uses_ceiling)
        if can_move and deserves_core(turn) and run.budget.has_spare_core(began):
            break
    else:
        return
    from rushsolve.engine.second_core import running_ahead  # Slow to import, and seldom needed.

    turns = running_ahead(run, search, begin, pace, turn.effort)
    del search  # From here on, the other process holds it.
    yield from turns


def finder_turns(run: Run, turns: Turns) -> Turns:
    """Wraps a finder, so that it gets less time the longer it finds no shorter solution."""
    penalty, before = 1.0, run.length
    for rounds in turns:
        stalled = run.solution is not None and run.length == before
        penalty = min(penalty * PENALTY_GROWTH ** min(rounds, 100), MAX_PENALTY) if stalled else 1
        yield rounds * penalty
        before = run.length
