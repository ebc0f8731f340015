"""Runs one of `auto`'s searches on a second core, ahead of its turns.

The search must not depend on what the others find. It sends a report for each turn, and the parent
reads that report only when the turn would have come. So the outcome is the same as on one core.
"""

import os
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import SLICE, Budget, LimitReachedError
from rushsolve.engine.pacing import Begin, TurnReport, TurnReports, search_in_turns
from rushsolve.engine.problem import Problem
from rushsolve.engine.run import Run
from rushsolve.parallel.child import Child
from rushsolve.parallel.threads import can_fork


class AheadReport(NamedTuple):
    turn: TurnReport
    bound: float
    solution: list[Any] | None
    expanded: int
    generated: int
    stored: int


def running_ahead(run: Run, search: Algorithm, begin: Begin, pace: int, effort: int) -> TurnReports:
    """Continues in a child process a search that `search_in_turns` has started."""
    budget = run.budget
    budget.cores -= 1
    state = search if can_fork() else (begin, search.expanded)
    try:
        child = Child(_search_in_child, run.problem, budget, state, pace, effort)
    except OSError:  # The system allows no more processes.
        yield from search_in_turns(run, search, pace, effort)
        return
    try:
        del search, state
        budget.partners.add(child.process.pid)
        while not (turn := _take_turn(run, child)).finished:
            yield turn
    finally:
        child.stop()
        budget.partners.discard(child.process.pid)
        budget.cores += 1
    yield turn


def _take_turn(run: Run, child: Child) -> TurnReport:
    run.budget.spend(lambda _: child.pipe.poll(SLICE), run.progress)
    report: AheadReport | Exception | None = child.receive()
    if report is None:
        raise LimitReachedError(
            "the process that was searching on the second core was killed; try --jobs 1"
        )
    if isinstance(report, Exception):
        raise report
    run.offer(report.solution)
    run.bound = max(run.bound, report.bound)
    run.expanded += report.expanded
    run.generated += report.generated
    run.stored = max(run.stored, report.stored)
    return report.turn


def _search_in_child(
    pipe: Connection,
    problem: Problem,
    budget: Budget,
    state: Algorithm | tuple[Begin, int],
    pace: int,
    effort: int,
) -> None:
    """Only a forked process inherits the search. Any other must restart it and catch up."""
    # The parent keeps the time, and shows the progress.
    budget.seconds, budget.is_default_time, budget.watcher = 0, False, None
    budget.partners.add(os.getppid())
    run = Run(problem, budget, "auto")
    try:
        if isinstance(state, Algorithm):
            search = state
        else:
            begin, expanded = state
            search = begin(problem, budget)
            run.spend(search, expanded)
        run.expanded = run.generated = 0
        for turn in search_in_turns(run, search, pace, effort):
            counts = run.expanded, run.generated, run.stored
            pipe.send(AheadReport(turn, run.bound, run.solution, *counts))
            run.expanded = run.generated = 0
    except (LimitReachedError, MemoryError) as error:
        pipe.send(error)
