"""Runs the algorithm that was asked for, and says no more than it has proved."""

from typing import Any

from rushsolve.engine.auto import auto
from rushsolve.engine.budget import Budget, LimitReachedError, Watcher
from rushsolve.engine.expressions import compile_expression
from rushsolve.engine.functions import checked
from rushsolve.engine.outcome import Interrupted, Outcome, Status
from rushsolve.engine.presets import begin, best_first, check_suits
from rushsolve.engine.problem import Problem
from rushsolve.engine.run import Run, limits_noted
from rushsolve.engine.scorers import Function, Scorer
from rushsolve.engine.settings import Settings
from rushsolve.engine.space import FAR


def solve_problem(
    problem: Problem, settings: Settings, watcher: Watcher | None = None
) -> Outcome[Any]:
    check_suits(settings.algorithm, problem)
    name, scorer = _scorer(problem, settings)
    run = Run(problem, settings.budget(watcher), settings.algorithm)
    notes = run.budget.notes
    interrupted = False
    try:
        with limits_noted(run.budget):
            _search(run, scorer)
    except KeyboardInterrupt:
        notes.append("interrupted")
        interrupted = True

    status: Status = (
        "solved" if run.solution is not None else "unsolvable" if run.settled else "limit"
    )
    trusted = not isinstance(scorer, Function)
    outcome = Outcome(
        status,
        run.solution,
        optimal=status == "solved" and run.settled and trusted,
        lower_bound=None if status == "unsolvable" else min(run.bound, run.length),
        algorithm=run.algorithm,
        scorer=name,
        expanded=run.expanded,
        stored=run.stored,
        seconds=run.budget.elapsed(),
        notes=notes,
    )
    if interrupted:
        raise Interrupted(outcome)
    return outcome


def _search(run: Run, scorer: Scorer | None) -> None:
    problem, budget = run.problem, run.budget
    if obstacle := problem.obstacle():
        run.bound = FAR
        budget.notes.append(obstacle)
    elif scorer:
        run.advance(best_first(problem, budget, scorer))
    elif run.algorithm == "auto":
        auto(run)
    else:
        run.advance(begin(run.algorithm, problem, budget))
    if run.solution is not None and (other := problem.other_solution(run.solution)):
        budget.notes += _other_answers(other, budget)


def _scorer(problem: Problem, settings: Settings) -> tuple[str | None, Scorer | None]:
    if settings.algorithm != "best-first":
        return None, None
    scorer = settings.scorer
    if callable(scorer):
        return getattr(scorer, "__name__", "function"), Function(checked(scorer))
    text = scorer or ("estimate,depth" if problem.estimate_names else "depth")
    return text, compile_expression(text, problem)


def _other_answers(other: Problem, budget: Budget) -> list[str]:
    run = Run(other, budget, "auto")
    try:
        auto(run)
    except LimitReachedError as limit:
        return [f"it is not known whether this is the only solution: {limit}"]
    return [] if run.solution is None else ["there is more than one solution"]
