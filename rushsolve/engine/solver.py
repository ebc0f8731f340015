"""Runs the algorithm that was asked for, and reports only what it has proved."""

from contextlib import suppress
from typing import Any

from rushsolve.engine.auto import auto
from rushsolve.engine.budget import Budget, LimitReachedError, Watcher
from rushsolve.engine.expressions import SCALE, compile_expression, compile_heuristic
from rushsolve.engine.outcome import Interrupted, Outcome, Status
from rushsolve.engine.presets import INFORMED, best_first, check_applicable
from rushsolve.engine.problem import Problem
from rushsolve.engine.run import Run
from rushsolve.engine.settings import SearchSettings
from rushsolve.notes import Note


def solve_problem(
    problem: Problem,
    settings: SearchSettings,
    watcher: Watcher | None = None,
    budget: Budget | None = None,
) -> Outcome[Any]:
    """Ctrl-C raises Interrupted, with the outcome so far. By default `settings` give the budget."""
    algorithm, scorer, heuristic = settings.algorithm, settings.scorer, settings.tuning.heuristic
    is_informed = bool(problem.estimate_names) or heuristic is not None
    check_applicable(algorithm, problem)
    if algorithm == "best-first" and not callable(scorer):
        scorer = scorer or ("estimate,depth" if is_informed else "depth")
        if problem.estimate_names or not is_informed:
            compile_expression(scorer, problem)  # A bad term is an error even with no search.
    if isinstance(heuristic, str):
        compile_heuristic(heuristic, problem)
    budget = budget or settings.budget(watcher)
    run = Run(problem, budget, algorithm, scorer, settings.tuning)
    with budget.until_stopped():
        if obstacle := problem.obstacle():
            run.bound = run.length
            budget.notes.append(Note("obstacle", obstacle))
        else:
            _search(run)
            if run.settled and run.solution is None:
                budget.trace = None
                with suppress(LimitReachedError):  # The answer is still valid without the notes.
                    budget.notes += problem.diagnose(budget)
        moves = run.solution
        if moves is not None and not problem.is_plain and run.problem is not problem:
            moves = run.problem.present(moves)  # The plain loops have given packed states.
        if moves is not None and (other := problem.other_solution(moves)):
            _look_for_another_answer(other, budget)
    if algorithm == "beam" and run.solution is None and not (run.settled or budget.notes):
        sentence = "the beam ran out of states; a wider beam may find a solution (see --beam-width)"
        budget.notes.append(Note("limit", sentence))
    if algorithm in INFORMED and not is_informed:
        sentence = f"there is no heuristic, so {algorithm} used 0 as every estimate"
        budget.notes.append(Note("no-heuristic", sentence))
    if run.solution is not None and not run.settled:
        _say_why_unproved(run)
    outcome = _outcome(run)
    if algorithm == "auto" and outcome.status == "limit":
        outcome.algorithm, outcome.scorer = "auto", None
    if budget.interrupted:
        raise Interrupted(outcome)
    return outcome


def _search(run: Run) -> None:
    problem, budget = run.problem, run.budget
    if _needs_plain_states(run):
        # Imported late, as most commands never need it.
        from rushsolve.engine.plain.solver import search_plain

        search_plain(run)
    elif run.scorer is not None:
        run.advance(best_first(problem, budget, compile_expression(str(run.scorer), problem)))
    elif run.algorithm == "auto":
        auto(run)
    else:
        from rushsolve.engine.textbook import search_by_name

        search_by_name(run)


def _needs_plain_states(run: Run) -> bool:
    """The packed searches call no function, and their estimates are whole numbers."""
    heuristic = run.tuning.heuristic
    if run.problem.is_plain or callable(run.scorer) or callable(heuristic):
        return True
    if heuristic is None:
        return False
    terms, _ = compile_heuristic(heuristic, run.problem)
    return run.scorer is not None or any(weight % SCALE for weight, _ in terms)


def _say_why_unproved(run: Run) -> None:
    if run.tuning.heuristic is not None and run.algorithm in ("astar", "idastar"):
        sentence = (
            "a shorter solution may exist, because the heuristic is not known to be admissible; "
            "`rushsolve audit` can check that"
        )
        run.budget.notes.append(Note("not-admissible", sentence))


def name_of(given: Any) -> str | None:
    """The name of a scorer or a heuristic in a record."""
    return getattr(given, "__name__", "function") if callable(given) else given


def _outcome(run: Run) -> Outcome[Any]:
    budget, solution, scorer = run.budget, run.solution, run.scorer
    status: Status = "solved" if solution is not None else "unsolvable" if run.settled else "limit"
    is_as_made = run.algorithm == "random" and not run.problem.is_plain  # A walk is not tidied.
    return Outcome(
        status,
        solution if solution is None or is_as_made else run.problem.present(solution),
        optimal=run.settled and status == "solved",
        lower_bound=None if status == "unsolvable" else min(run.bound, run.length),
        algorithm=run.algorithm,
        scorer=name_of(scorer),
        # The expansion that the limit refused has already been counted.
        expanded=min(run.expanded, budget.max_states or run.expanded),
        stored=run.stored,
        seconds=budget.elapsed(),
        notes=budget.notes,
        cost=None if solution is None else run.length,
        generated=None if run.algorithm == "partial-order" else run.generated,
        heuristic=name_of(run.tuning.heuristic),
        spread=run.spread,
    )


def _look_for_another_answer(other: Problem, budget: Budget) -> None:
    budget.trace = None  # This is not the search that was asked for.
    run = Run(other, budget, "auto")
    try:
        _search(run)
    except LimitReachedError as limit:
        sentence = f"it is not known whether this is the only solution: {limit}"
        budget.notes.append(Note("limit", sentence))
    if run.solution is not None:
        budget.notes.append(Note("not-unique", "there is more than one solution"))
