"""Starts the algorithm that a user has named, on packed states.

Its counts are to be those of a student's own loop. So, unlike the searches of `auto`, it runs on
a space that skips no move, unless skipping leaves the counts as they are.
"""

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.beam import Beam
from rushsolve.engine.best_first import TextbookBestFirst
from rushsolve.engine.bfs import ExactBreadthFirst
from rushsolve.engine.expressions import SCALE, compile_heuristic
from rushsolve.engine.guided import GuidedSpace
from rushsolve.engine.idastar import IterativeDeepening
from rushsolve.engine.presets import begin
from rushsolve.engine.run import Run
from rushsolve.engine.scorers import DEPTH, ESTIMATE, Expression
from rushsolve.engine.space import INFINITE, Space
from rushsolve.engine.walk import RandomWalk
from rushsolve.engine.watched import DEPTH_ALONE, watched

ESTIMATE_ALONE = ([(SCALE, ESTIMATE)],)  # The scores that a trace shows.
DEPTH_AND_ESTIMATE = ([(SCALE, DEPTH), (SCALE, ESTIMATE)],)


def search_by_name(run: Run) -> None:
    if run.algorithm != "random":
        run.advance(_begin(run))
        return
    from rushsolve.engine.random_walks import walk_at_random  # `statistics` is slow to import.

    budget = run.budget
    space = run.problem.space(budget, reduced=False, scored=False)
    space = watched(space, budget) if budget.trace else space  # A walk counts its own moves.
    walk_at_random(run, lambda max_moves: RandomWalk(space, budget, max_moves))


def _begin(run: Run) -> Algorithm:
    name, problem, budget = run.algorithm, run.problem, run.budget
    if name == "bfs":
        return ExactBreadthFirst(problem.space(budget, problem.can_count_skipped, False), budget)
    if name in ("dfs", "bidirectional") or (name == "idastar" and run.tuning.heuristic is None):
        return begin(name, problem, budget)
    if name == "ucs":
        space = watched(_space(run), budget, DEPTH_ALONE)
        return TextbookBestFirst(space, budget, True, False, admissible=True)
    if name == "iddfs":  # With the blind estimate, IDA* cuts off at a depth.
        space = watched(GuidedSpace(_space(run), None), budget, DEPTH_ALONE)
        return IterativeDeepening(space, budget, in_order=True)

    space, admissible = _informed_space(run)
    uses_depth = name in ("astar", "idastar")
    space = watched(space, budget, DEPTH_AND_ESTIMATE if uses_depth else ESTIMATE_ALONE)
    if name == "idastar":
        return IterativeDeepening(space, budget, admissible)
    if name == "beam":
        return Beam(space, budget, run.tuning.beam_width, INFINITE, textbook=True)
    return TextbookBestFirst(space, budget, uses_depth, True, admissible)


def _space(run: Run) -> Space:
    """A depth-first search that remembers no states must at least not undo its last move."""
    space = run.problem.space(run.budget, reduced=False, scored=True)
    if space.few_cycles and run.algorithm in ("iddfs", "idastar"):
        return run.problem.space(run.budget, reduced=True, scored=True)
    return space


def _informed_space(run: Run) -> tuple[Space, bool]:
    """The space whose estimate is the run's heuristic, and whether that is a lower bound."""
    if isinstance(run.tuning.heuristic, str):
        terms, admissible = compile_heuristic(run.tuning.heuristic, run.problem)
        whole = Expression([[(weight // SCALE, term) for weight, term in terms]], ())
        return GuidedSpace(_space(run), whole), admissible
    if run.algorithm == "astar":
        return run.problem.strong_space(run.budget, reduced=False), True
    return _space(run), True
