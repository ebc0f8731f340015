"""The analysis of a plain problem, whose moves may have costs or be one-way."""

from collections import Counter
from math import inf

from rushsolve.engine.budget import Budget
from rushsolve.engine.outcome import Facts, HardestState
from rushsolve.engine.plain.checks import exceeds
from rushsolve.engine.plain.graph import Graph
from rushsolve.engine.plain.problem import PlainProblem
from rushsolve.engine.plain.solver import search_plain
from rushsolve.engine.run import Run
from rushsolve.rules import replace

EXPLORING_SHARE = 0.8  # Of the time and memory. The rest is for computing the distances.
DISTANCE_BYTES = 48  # Per state, while the distances are computed.
CHECK_INTERVAL = 4096  # Steps between two checks of the memory in use.


def analyze_plain(problem: PlainProblem, budget: Budget, facts: Facts) -> HardestState | None:
    if facts.moves is None and facts.status == "limit":
        _solve(problem, budget, facts)
    graph = Graph(replace(problem.rules, heuristic=None), budget, [problem.rules.start])
    try:
        with budget.limited_to(EXPLORING_SHARE):
            graph.complete()
    finally:
        facts.count_states(graph.stored(), graph.finished)
    facts.goal_states = len(graph.goals)
    if not graph.goals:
        facts.status, facts.shortest_solutions = "unsolvable", 0
        return None
    if not problem.all_moves:
        facts.status = "solved"
        return None

    budget.claim(DISTANCE_BYTES * graph.stored() + 8 * len(graph.targets))
    distances = graph.distances()
    best_moves = _cheapest_moves(graph, distances)
    facts.cost = distances[0]
    if facts.moves is None:
        facts.moves = _fewest_moves(best_moves, 0)
    facts.shortest_solutions = _count_paths(best_moves, budget)
    facts.status = "solved"
    if facts.shortest_solutions is None:
        facts.note(
            "free-cycles", "moves that cost nothing form a cycle, so the solutions are not counted"
        )
    counts = Counter(distances)
    if dead_ends := counts.pop(inf, 0):
        facts.note("dead-ends", f"no goal can be reached from {dead_ends:,} of the states")
    if problem.has_costs:
        facts.note(
            "has-costs", "moves have costs, so the number of states at each distance is not listed"
        )
    else:
        facts.distances = [counts[distance] for distance in range(len(counts))]
    hardest = distances.index(max(counts))
    return graph.states[hardest], _fewest_moves(best_moves, hardest), distances[hardest]


def _solve(problem: PlainProblem, budget: Budget, facts: Facts) -> None:
    """The states may be infinite, so first look for a shortest solution."""
    rules = problem.rules
    rules = replace(rules, goal=None, heuristic=rules.heuristic if rules.admissible else None)
    with budget.for_solving() as share:
        search_plain(run := Run(PlainProblem(rules), share, "auto"))
        if run.settled and run.solution is not None:
            facts.moves, facts.cost = len(run.solution), run.length


def _cheapest_moves(graph: Graph, distances: list[float]) -> dict[int, list[int]]:
    """For each node that is not a goal, the children that lie on a cheapest path to a goal."""
    goals = set(graph.goals)
    best_moves: dict[int, list[int]] = {}
    for edge, (source, target, cost) in enumerate(graph.edges()):
        if edge % CHECK_INTERVAL == 0:
            graph.budget.claim(0)
        if source in goals or source == target or distances[target] == inf:
            continue
        if not exceeds(cost + distances[target], distances[source]):
            best_moves.setdefault(source, []).append(target)
    return best_moves


def _fewest_moves(best_moves: dict[int, list[int]], start: int) -> int:
    layer, moves = {start}, 0
    while all(node in best_moves for node in layer):
        layer, moves = {target for node in layer for target in best_moves[node]}, moves + 1
    return moves


def _count_paths(best_moves: dict[int, list[int]], budget: Budget) -> int | None:
    """Counts the paths from the start to a goal. Returns None if there is a cycle."""
    paths: dict[int, int | None] = {}  # None while the walk is still below that node.
    stack = [0]
    while stack:
        if len(paths) % CHECK_INTERVAL == 0:
            budget.claim(0)
        node = stack[-1]
        targets = best_moves.get(node, [])
        if node not in paths:
            paths[node] = None
            if any(paths.get(target, 0) is None for target in targets):
                return None
            stack += (target for target in targets if target not in paths)
        elif paths[stack.pop()] is None:
            paths[node] = sum(paths[target] or 0 for target in targets) or 1
    return paths[0]
