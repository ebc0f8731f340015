"""Runs a prover whose work grows by a known factor for each move that it adds to the bound.

From the work so far, it can be foreseen whether the bound will ever meet the best solution. If it
won't, the finders get nearly all the time, and a user who set no time limit is not kept waiting.
"""

from math import log

from rushsolve.engine.pacing import search_in_turns
from rushsolve.engine.presets import begin
from rushsolve.engine.run import Run
from rushsolve.engine.turns import Turns

MAX_PROOF_WORK = 60_000_000  # About what the default time limit allows.
HOPELESS_PENALTY = 100  # The turns that the prover waits for each one that it takes.


def prover_turns_with_forecast(run: Run) -> Turns:
    plan, budget = run.problem.plan, run.budget
    search = begin(plan.prover, run.problem, budget)
    bound, work_for_bound = search.bound, 1  # The work that it took to prove the bound.

    def is_in_reach() -> bool:
        growth_left = (run.length - bound) * log(plan.proof_growth)
        return max(log(work_for_bound) + growth_left, log(search.work())) < log(MAX_PROOF_WORK)

    for turn in search_in_turns(run, search, plan.pace):
        if search.bound > bound:
            bound, work_for_bound = search.bound, search.work()
        for _ in range(HOPELESS_PENALTY):  # Meanwhile, a shorter solution may bring it in reach.
            budget.is_proof_in_reach = is_in_reach()
            yield turn.rounds
            if budget.is_proof_in_reach:
                break
