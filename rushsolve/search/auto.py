"""`auto`: answer soon, then prove. Turns are counted in expansions, so every run is alike."""

from collections.abc import Iterator
from itertools import count

from rushsolve.search.presets import begin, best_first, weighted
from rushsolve.search.run import Run

FIRST_TURN = 1000
WEIGHTS = (50, 30, 20, 15)  # Of the estimate in tenths, from the greediest down.


def auto(run: Run) -> None:
    problem, budget, plan = run.problem, run.budget, run.problem.plan
    if plan.opening:
        run.algorithm = plan.opening
        run.advance(begin(plan.opening, problem, budget, strong=False), plan.patience)
        if run.settled:
            return
    run.algorithm = plan.prover
    if not plan.share:
        run.advance(begin(plan.prover, problem, budget))
        return

    run.offer(problem.any_solution())
    prover = None
    for effort in _improve(run):
        if run.settled:
            return
        prover = prover or begin(plan.prover, problem, budget)
        run.advance(prover, int(effort / plan.share))
        if run.settled:
            return


def _improve(run: Run) -> Iterator[int]:
    """Look for ever shorter solutions, with ever more effort. Yields what each turn spent."""
    for turn in count():
        before = run.expanded
        for weight in WEIGHTS:
            run.advance(
                best_first(run.problem, run.budget, weighted(10, weight)), FIRST_TURN << turn
            )
        yield max(run.expanded - before, FIRST_TURN << turn)
