"""Runs the algorithm that was asked for, and says no more than it has proved."""

from math import inf
from typing import TYPE_CHECKING, Any

from rushsolve.engine.auto import auto
from rushsolve.engine.budget import Budget, LimitReachedError, Watcher
from rushsolve.engine.expressions import compile_expression
from rushsolve.engine.functions import ScoreFunction
from rushsolve.engine.outcome import Interrupted, Outcome, Status
from rushsolve.engine.presets import begin, best_first, check_suits
from rushsolve.engine.problem import Problem
from rushsolve.engine.run import Run, limits_noted
from rushsolve.engine.settings import Settings

if TYPE_CHECKING:
    from rushsolve.engine.plain.run import PlainRun

PACKED_ONLY = ("bidirectional", "dfs")
COUNT_MOVES = ("bfs", "bidirectional", "dfs")  # These take no notice of costs.


def solve_problem(
    problem: Problem, settings: Settings, watcher: Watcher | None = None
) -> Outcome[Any]:
    check_suits(settings.algorithm, problem)
    algorithm, scorer = _method(problem, settings)
    budget = settings.budget(watcher)
    run: Run | PlainRun
    if callable(scorer) or (problem.is_plain and algorithm not in PACKED_ONLY):
        from rushsolve.engine.plain import run as plain  # Most commands never need it.

        run = plain.PlainRun(problem, budget, algorithm)
    else:
        run = Run(problem, budget, algorithm)
    interrupted = False
    try:
        with limits_noted(budget):
            _search(run, scorer)
    except KeyboardInterrupt:
        budget.notes.append("interrupted")
        interrupted = True

    outcome = _outcome(run, scorer)
    if settings.algorithm == "auto" and outcome.status == "limit":
        outcome.algorithm, outcome.scorer = "auto", None
    if settings.algorithm in ("astar", "idastar") and not problem.estimate_names:
        budget.notes.append(f"there is no heuristic, so {algorithm} took every estimate as 0")
    if interrupted:
        raise Interrupted(outcome)
    return outcome


def _method(problem: Problem, settings: Settings) -> tuple[str, str | ScoreFunction | None]:
    """The algorithm and its scorer."""
    algorithm, scorer = settings.algorithm, settings.scorer
    if algorithm == "auto" and problem.is_plain:
        algorithm = problem.plan.prover
        if algorithm == "astar" and not problem.estimate_names:
            algorithm = "best-first"  # By depth alone: uniform-cost search.
    if algorithm == "best-first" and not callable(scorer):
        scorer = scorer or ("estimate,depth" if problem.estimate_names else "depth")
        compile_expression(scorer, problem)  # A bad term is an error even with no search.
    return algorithm, scorer


def _search(run: "Run | PlainRun", scorer: str | ScoreFunction | None) -> None:
    problem, budget = run.problem, run.budget
    if obstacle := problem.obstacle():
        run.bound = run.length
        budget.notes.append(obstacle)
    elif not isinstance(run, Run):
        run.search(scorer)
    elif isinstance(scorer, str):
        run.advance(best_first(problem, budget, compile_expression(scorer, problem)))
    elif run.algorithm == "auto":
        auto(run)
    else:
        run.advance(begin(run.algorithm, problem, budget))
    if run.solution is not None and (other := problem.other_solution(run.solution)):
        budget.notes += _other_answers(other, budget)


def _outcome(run: "Run | PlainRun", scorer: str | ScoreFunction | None) -> Outcome[Any]:
    problem, budget, solution = run.problem, run.budget, run.solution
    status: Status = "solved" if solution is not None else "unsolvable" if run.settled else "limit"
    bound: float = min(run.bound, run.length)
    cost = inf if solution is None else problem.cost(solution) if problem.has_costs else run.length
    if problem.has_costs and run.algorithm in COUNT_MOVES:
        bound = 0
        budget.notes.append(f"{run.algorithm} takes no notice of costs; astar finds the cheapest")
    name = getattr(scorer, "__name__", "function") if callable(scorer) else scorer
    return Outcome(
        status,
        None if solution is None else problem.present(solution),
        optimal=bound >= cost and status == "solved" and not callable(scorer),
        lower_bound=None if status == "unsolvable" else bound,
        algorithm=run.algorithm,
        scorer=name,
        # An algorithm has counted the expansion that the limit then refused.
        expanded=min(run.expanded, budget.max_states or run.expanded),
        stored=run.stored,
        seconds=budget.elapsed(),
        notes=budget.notes,
        cost=None if solution is None else cost,
    )


def _other_answers(other: Problem, budget: Budget) -> list[str]:
    budget.trace = None  # This is not the search that was asked for.
    run = Run(other, budget, "auto")
    try:
        auto(run)
    except LimitReachedError as limit:
        return [f"it is not known whether this is the only solution: {limit}"]
    return [] if run.solution is None else ["there is more than one solution"]
