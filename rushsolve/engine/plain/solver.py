"""Chooses the plain search for a run, and decides what may be claimed of its result."""

from math import inf
from typing import Any

from rushsolve.engine.budget import LimitReachedError
from rushsolve.engine.expressions import compile_expression, parse_expression
from rushsolve.engine.pacing import search_in_turns
from rushsolve.engine.plain.beam import PlainBeam
from rushsolve.engine.plain.best_first import PlainBestFirst
from rushsolve.engine.plain.bfs import PlainBFS
from rushsolve.engine.plain.bidirectional import BrokenPromiseError, PlainBidirectional
from rushsolve.engine.plain.checks import checked_scorer, cost_of, estimate_of, exceeds
from rushsolve.engine.plain.dfs import PlainDFS
from rushsolve.engine.plain.idastar import PlainIDAStar, PlainIDDFS
from rushsolve.engine.plain.problem import PlainProblem, as_plain
from rushsolve.engine.plain.search import PlainSearch
from rushsolve.engine.plain.walk import PlainWalk
from rushsolve.engine.presets import INFORMED
from rushsolve.engine.run import Run
from rushsolve.engine.turns import Turns, take_turns
from rushsolve.notes import Note
from rushsolve.rules import Rules, replace

SEARCHES: dict[str, type[PlainSearch]] = {
    "bfs": PlainBFS,
    "dfs": PlainDFS,
    "bidirectional": PlainBidirectional,
    "astar": PlainBestFirst,
    "idastar": PlainIDAStar,
    "iddfs": PlainIDDFS,
}
IGNORE_COSTS = ("bfs", "bidirectional", "dfs", "iddfs")
PROVE_NOTHING = ("dfs", "greedy", "beam")

OPENING_STATES = 1000  # That BFS expands before `auto` relies on the promise of `goal`.
OPENING_WORK = 10_000  # That A* does alone, so that a small puzzle gets the textbook's search.
PACE = 2000  # Work in a round of turns.
WEIGHTS = (3, 2, 1.5, 1.2)
# The weighted searches begin with twice A*'s share of the work, and end with a fortieth of it.
FIRST_PRICE, PRICE_GROWTH, MAX_PRICE = 0.5, 1.15, 40


def search_plain(run: Run) -> None:
    problem = as_plain(run.problem, run.budget)
    if run.tuning.heuristic is not None:
        problem = problem.guided_by(run.tuning.heuristic)
    run.problem, run.length = problem, inf
    rules = problem.rules
    if run.algorithm == "random":
        from rushsolve.engine.random_walks import walk_at_random  # `statistics` is slow to import.

        walk_at_random(run, lambda max_moves: PlainWalk(rules, run.budget, max_moves))
    elif run.algorithm != "auto":
        _run_alone(run, problem)
    elif rules.heuristic:
        _auto_with_heuristic(run, problem)
    elif rules.cost:
        run.algorithm, run.scorer = "best-first", "depth"  # Uniform-cost search.
        _run_alone(run, problem)
    elif rules.goal is not None and not rules.equally_long:
        _auto_with_goal(run, problem)
    else:
        run.algorithm = "dfs" if rules.equally_long else "bfs"
        _run_alone(run, problem)


def _run_alone(run: Run, problem: PlainProblem) -> None:
    if problem.has_costs and run.algorithm in IGNORE_COSTS:
        sentence = (
            f"{run.algorithm} ignores the costs of moves; use astar to find the cheapest solution"
        )
        run.budget.notes.append(Note("ignores-costs", sentence))
    search = _begin(run, problem)
    try:
        run.advance(search)
    except (LimitReachedError, MemoryError, KeyboardInterrupt):
        if isinstance(search, PlainBidirectional) and search.backward.depth:
            run.budget.notes.append(_assumption_note("the lower bound"))
        raise
    _conclude(run, problem, search)


def _auto_with_goal(run: Run, problem: PlainProblem) -> None:
    """BFS needs no promise, so it settles small puzzles, and those that break the promise."""
    run.algorithm = "bfs"
    forward = _begin(run, problem)
    run.advance(forward, OPENING_STATES)
    if run.settled:
        return
    proved_without_promise = run.bound
    run.algorithm = "bidirectional"
    try:
        _run_alone(run, problem)
    except BrokenPromiseError as error:
        run.budget.notes.append(
            Note("broken-promise", f"{error}; the search therefore did not use `goal`")
        )
        run.algorithm, run.bound = "bfs", proved_without_promise
        run.advance(forward)


def _auto_with_heuristic(run: Run, problem: PlainProblem) -> None:
    """A* takes turns with weighted A*, which has a solution far sooner, if not a shortest one.

    With a `goal`, a search from both ends takes turns too, in case the heuristic is weak.
    """
    run.algorithm = "astar"
    rules, astar = problem.rules, _begin(run, problem)
    both_ends = None if rules.goal is None or rules.cost else PlainBidirectional(rules, run.budget)

    def astar_turns() -> Turns:
        for turn in search_in_turns(run, astar, PACE, effort=1):
            yield turn.rounds if astar.work() > OPENING_WORK else 0
        for turns in others:
            turns.close()

    others = [
        _weighted_searches(run, problem),
        *([_bidirectional_turns(run, both_ends)] if both_ends else []),
    ]
    try:
        take_turns(run, [astar_turns(), *others])
    finally:
        if not (astar.finished or run.settled):  # An algorithm is named only for its own result.
            run.algorithm = "auto"
    _conclude(run, problem, astar)


def _bidirectional_turns(run: Run, search: PlainBidirectional) -> Turns:
    """It proves nothing until its two ends have met, as a move may yet turn out to be
    irreversible."""
    try:
        for turn in search_in_turns(run, search, PACE, effort=1):
            if turn.finished and (search.path is None or len(search.path) == run.length):
                run.algorithm, run.bound = "bidirectional", run.length
            yield turn.rounds
    except BrokenPromiseError as error:
        run.budget.notes.append(
            Note("broken-promise", f"{error}; the search therefore did not use `goal`")
        )


def _weighted_searches(run: Run, problem: PlainProblem) -> Turns:
    """Weighted A* searches. They get less and less time, so they never slow a long proof by
    much."""
    price = FIRST_PRICE
    for weight in WEIGHTS:
        search = PlainBestFirst(problem.rules, run.budget, weight=weight)
        for turn in search_in_turns(run, search, PACE, effort=1):
            yield turn.rounds * price
            price = min(price * PRICE_GROWTH ** min(turn.rounds, 100), MAX_PRICE)
            if turn.is_large:
                return


def _begin(run: Run, problem: PlainProblem) -> PlainSearch:
    rules, budget, scorer = problem.rules, run.budget, run.scorer
    search: PlainSearch
    if scorer == "depth" or run.algorithm == "ucs":  # That is A* with no heuristic.
        search = PlainBestFirst(replace(rules, heuristic=None), budget)
    elif run.algorithm == "greedy":
        search = PlainBestFirst(rules, budget, lambda s, _: (estimate_of(rules, s),), reopens=False)
    elif run.algorithm == "beam":
        search = PlainBeam(rules, budget, run.tuning.beam_width)
    elif isinstance(scorer, str):
        search = PlainBestFirst(rules, budget, problem.scorer(parse_expression(scorer)))
    elif scorer:
        score, unpack = checked_scorer(scorer), problem.unpack
        search = PlainBestFirst(rules, budget, lambda state, depth: score(unpack(state), depth))
    else:
        search = SEARCHES[run.algorithm](rules, budget)
    uses_heuristic = _uses_heuristic(run, rules)
    search.proves = _has_proving_order(run) and (rules.admissible or not uses_heuristic)
    if rules.admissible and (uses_heuristic or problem.trusts_estimate):
        search.start_estimate = estimate_of(rules, rules.start)
    return search


def _conclude(run: Run, problem: PlainProblem, search: PlainSearch) -> None:
    """Take the search's result as proved, or add a note on what it lacks or rests on."""
    if run.solution is None:
        return
    rules, notes = problem.rules, run.budget.notes
    if search.proves and search.finished:
        run.bound = run.length
    if rules.admissible and _uses_heuristic(run, rules):
        if note := _overestimate(rules, run.solution, run.length):
            run.bound = 0
            notes.append(note)
    elif _has_proving_order(run) and not run.settled and run.tuning.heuristic is None:
        sentence = (
            "a shorter solution may exist, because the heuristic is not declared admissible; if "
            "it never overestimates, set admissible=True"
        )
        notes.append(Note("not-admissible", sentence))
    elif run.algorithm == "bidirectional" and run.settled and len(run.solution) > 1:
        notes.append(_assumption_note("the proof"))


def _assumption_note(claim: str) -> Note:
    promise = "that `goal` is the only goal state, and that every move can be undone"
    return Note("rests-on-promise", f"{claim} assumes {promise}")


def _uses_heuristic(run: Run, rules: Rules[Any]) -> bool:
    if rules.heuristic is None:
        return False
    if isinstance(run.scorer, str):
        return any(weight and term != "depth" for weight, term in parse_expression(run.scorer)[0])
    return run.algorithm in INFORMED


def _has_proving_order(run: Run) -> bool:
    """Whether the first goal that the search finds is a nearest one, if estimates are right."""
    if isinstance(run.scorer, str):
        return compile_expression(run.scorer, run.problem).proves
    ignores_costs = run.problem.has_costs and run.algorithm in IGNORE_COSTS
    return run.scorer is None and run.algorithm not in PROVE_NOTHING and not ignores_costs


def _overestimate(rules: Rules[Any], solution: list[Any], length: float) -> Note | None:
    """A note, if the solution itself shows that the heuristic is not admissible."""
    state = rules.start
    spent: float = 0
    for index in range(len(solution) + 1):
        if exceeds(spent + (estimate := estimate_of(rules, state)), length):
            return Note(
                "overestimate",
                f"the heuristic is not admissible: after {index} of the solution's moves it "
                f"estimates {estimate}, but the remaining moves cost only {length - spent}; a "
                "shorter solution may exist",
            )
        if index < len(solution):
            spent += cost_of(rules, state, solution[index])
            state = rules.apply(state, solution[index])
    return None
