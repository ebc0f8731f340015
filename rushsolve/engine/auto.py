"""`auto`: answer soon, then prove.

Weighted A* searches look for ever shorter solutions, and take turns with one algorithm that
raises the lower bound, until the two meet. Turns are counted in expansions and not in seconds, so
that every run is alike.
"""

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.presets import begin, weighted_astar
from rushsolve.engine.run import Run

TURN = 1000  # Expansions of each weighted search.
MOST_STORED = 4_000_000  # Once there is a solution, a weighted search gives up at this size.
GROWTH = 1.04  # While nothing improves, the prover's turns grow by this factor...
MOST_GROWTH = 32  # ...up to this one.


def auto(run: Run) -> None:
    try:
        _take_turns(run)
    finally:
        _fall_back(run)
        if not run.settled:  # An algorithm is named only for what it has proved.
            run.algorithm = "auto"


def _take_turns(run: Run) -> None:
    problem, budget, plan = run.problem, run.budget, run.problem.plan
    if plan.opening:
        run.algorithm = plan.opening
        run.advance(begin(plan.opening, problem, budget, strong=False), plan.patience)
        if run.settled:
            return
    run.algorithm = plan.prover
    improvers = {weight: weighted_astar(problem, budget, weight) for weight in plan.weights}
    prover, growth = None, 1.0
    while not run.settled:
        before = run.length
        _improve(run, improvers)
        growth = min(growth * GROWTH, MOST_GROWTH) if run.solution and run.length == before else 1
        _fall_back(run)
        if not run.settled:
            prover = prover or begin(plan.prover, problem, budget)
            run.advance(prover, int(plan.pace * growth) if improvers else None)


def _improve(run: Run, improvers: dict[float, Algorithm]) -> None:
    for weight, search in list(improvers.items()):
        if run.settled:
            return
        run.advance(search, TURN)
        if search.path is not None:  # Under its new ceiling, it may find a shorter one still.
            improvers[weight] = weighted_astar(run.problem, run.budget, weight)
        elif search.finished or (run.solution and search.stored() > MOST_STORED):
            del improvers[weight]


def _fall_back(run: Run) -> None:
    if run.solution is None and not run.settled:
        run.offer(run.problem.any_solution())
