"""`auto`: find a solution, shorten it, and prove that it is a shortest one.

*Finders* look for ever shorter solutions, and *provers* raise the lower bound. They take turns
until the two numbers meet, and share nothing but the `Run`.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from typing import Any

from rushsolve.engine.expressions import compile_expression
from rushsolve.engine.forecast import prover_turns_with_forecast
from rushsolve.engine.pacing import TurnReports, search_in_turns
from rushsolve.engine.presets import beam, begin, best_first, shortcut, weighted_astar
from rushsolve.engine.run import Run
from rushsolve.engine.turns import Turns, finder_turns, on_any_core, prover_turns, take_turns

FIRST_WIDTHS = 16, 24  # Two series of beam searches, so that each can have a core.
FIRST_NEIGHBOURHOOD = 1000  # Expansions around a solution, in the first search for shortcuts.
MAX_DOUBLINGS = 20  # In a small space, a search never gets too large, so something must end it.


def auto(run: Run) -> None:
    try:
        _search(run)
    finally:
        _use_any_solution(run)
        if not run.settled:  # Name an algorithm only if it has proved the result.
            run.algorithm = "auto"


def _search(run: Run) -> None:
    problem, budget, plan = run.problem, run.budget, run.problem.plan
    opening = None
    if plan.opening:
        run.algorithm = plan.opening
        opening = begin(plan.opening, problem, budget, strong=False)
        run.advance(opening, plan.opening_states)
        if run.settled:
            return
    run.algorithm = plan.prover
    if not plan.pace:
        run.advance(begin(plan.prover, problem, budget))
        return
    prover = prover_turns_with_forecast(run) if plan.proof_growth else _prover(run)
    searches = [*(plan.more(run) if plan.more else ()), *finders(run), prover]
    if plan.opening and opening and plan.opening_pace:
        restart = partial(begin, plan.opening, strong=False)
        searches.append(prover_turns(run, plan.opening, restart, plan.opening_pace, opening))
    del opening
    take_turns(run, searches)


def _prover(run: Run) -> Turns:
    plan = run.problem.plan
    yield 1  # It may take seconds to prepare, so the finders have a round first.
    _use_any_solution(run)
    if not run.settled:
        make = plan.begin_prover or partial(begin, plan.prover)
        yield from prover_turns(run, plan.prover, make, plan.pace)


def _use_any_solution(run: Run) -> None:
    if run.solution is None and not run.settled:
        run.offer(run.problem.any_solution())


def finders(run: Run) -> list[Turns]:
    plan = run.problem.plan
    searches = [finder_turns(run, _weighted(run, weight)) for weight in plan.weights]
    searches += [finder_turns(run, _guided(run, scorer)) for scorer in plan.guided]
    if plan.beam_pace:
        searches += [_beams(run, width) for width in FIRST_WIDTHS]
    if plan.path_along:
        searches.append(finder_turns(run, _shortcuts(run, plan.path_along)))
    return searches


def _weighted(run: Run, weight: float) -> Turns:
    """Restarts weighted A* after each solution, since a lower ceiling may lead to a shorter one."""
    while True:
        search = weighted_astar(run.problem, run.budget, weight)
        yield from _until_too_large(
            run, search_in_turns(run, search, run.problem.plan.weighted_pace)
        )
        if search.path is None:
            return


def _guided(run: Run, scorer: str) -> Turns:
    """Where the estimate is too weak to find a solution, a family's own scorer may find one."""
    search = best_first(run.problem, run.budget, compile_expression(scorer, run.problem))
    yield from _until_too_large(run, search_in_turns(run, search, run.problem.plan.weighted_pace))


def _beams(run: Run, first_width: int) -> Turns:
    """Ever wider beam searches."""
    for doublings in range(MAX_DOUBLINGS):
        make = partial(beam, width=first_width << doublings, max_depth=int(run.length))
        turns = on_any_core(run, make, run.problem.plan.beam_pace, lambda _: not run.is_near_proof)
        if not (yield from _until_too_large(run, turns)):
            return


def _shortcuts(run: Run, path_along: Callable[[list[Any]], list[int]]) -> Turns:
    """Searches near the best solution, and twice as widely whenever that finds nothing."""
    size, pace = FIRST_NEIGHBOURHOOD, run.problem.plan.shortcut_pace
    while run.solution is None:
        yield 1
    while size < FIRST_NEIGHBOURHOOD << MAX_DOUBLINGS:
        before = run.length
        search = shortcut(run.problem, run.budget, path_along(run.solution), size)
        if not (yield from _until_too_large(run, search_in_turns(run, search, pace))):
            return
        if run.length == before:
            size *= 2


def _until_too_large(run: Run, turns: TurnReports) -> Generator[float, None, bool]:
    """Returns whether the search finished. Once a solution is known, a large search is dropped."""
    with closing(turns):
        for turn in turns:
            yield turn.rounds
            if run.solution is not None and turn.is_large:
                return False
    return True
