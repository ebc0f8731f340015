"""`audit`: is a heuristic admissible, is it consistent, and how much does it help A*?"""

from collections.abc import Callable, Hashable
from copy import deepcopy
from dataclasses import dataclass
from math import fsum, inf
from typing import Any, Literal, TypedDict

from rushsolve.custom.heuristic_files import check_not_a_directory
from rushsolve.custom.scorer_file import read_scorer
from rushsolve.engine.budget import Budget, Progress, Watcher
from rushsolve.engine.expressions import compile_expression, parse_expression
from rushsolve.engine.outcome import Interrupted
from rushsolve.engine.plain.checks import exceeds
from rushsolve.engine.plain.graph import Graph
from rushsolve.engine.plain.problem import as_plain
from rushsolve.engine.run import AnyScorer
from rushsolve.engine.settings import SearchSettings, make_settings
from rushsolve.engine.solver import name_of
from rushsolve.errors import OptionError
from rushsolve.notes import Note, code_of
from rushsolve.position import Position, copy_of
from rushsolve.puzzle import Puzzle
from rushsolve.solving import (
    Report,
    check_metric,
    check_puzzle,
    fill_report,
    heuristic_of_states,
    search_puzzle,
)

# Of the time and the memory: how much may be used up by the end of each stage.
EXPLORING_SHARE, TRYING_SHARE = 0.5, 0.9
SECONDS_AFTER_CTRL_C = 0.3  # For trying the heuristic on some of what was explored.
MAX_KEPT_POSITIONS = 10_000  # Each takes about 2 kB.

Heuristic = str | Callable[..., Any]


class Worst(TypedDict):
    puzzle: str
    value: float | None  # None if the heuristic takes the position for a dead end.
    distance: float


@dataclass
class Audit(Report):
    """If not all states could be checked, a verdict is False or None, never True."""

    status: Literal["audited", "limit", "invalid"]
    scorer: str
    states: int  # How many were checked.
    admissible: bool | None
    consistent: bool | None  # Whether it is 0 at a goal, and never falls by more than a move costs.
    worst: Worst | None  # The position that is overestimated most.
    notes: list[str]
    worst_position: Puzzle[Any] | None  # The puzzle, started from that position.
    accuracy: float | None = None  # Value over true distance, on average.
    expanded: int | None = None  # By A* with this heuristic.


def audit(
    puzzle: Puzzle[Any],
    scorer: Heuristic | None = None,
    *,
    metric: str = "moves",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    max_states: int | None = None,
    progress: Watcher | None = None,
    heuristic: Heuristic | None = None,
) -> Audit:
    """Try a heuristic against the true distance of every position that a puzzle can reach.

    It is a term, a sum of terms, `FILE.py:FUNCTION`, or a function of a position, or of a position
    and the depth 0. The default is the puzzle's own `estimate`. `heuristic` is another name for
    `scorer`.
    """
    check_puzzle(puzzle, "audit")
    if scorer is not None and heuristic is not None:
        raise OptionError("`audit` takes one heuristic; use `audit_all` for several")
    settings = make_settings(None, None, time_limit, memory_limit, max_states)
    given = read_scorer(heuristic if scorer is None else scorer)
    return fill_report(puzzle, Auditor(metric).audit(puzzle, given, settings, progress))


class TrueDistances:
    """The positions that a puzzle can reach within a budget, and how far each is from a goal."""

    def __init__(self, puzzle: Puzzle[Any], metric: str, budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget
        problem = self.problem = puzzle.problem(metric)
        plain = self.plain = as_plain(problem, budget)
        # Starting at the goals gives true distances even if only a part of the graph is explored.
        self.from_goal = plain.reversible and plain.lists_goals and not problem.obstacle()
        roots = [*(plain.goals() if self.from_goal else []), plain.rules.start]
        self.graph = Graph(plain.rules, budget, map(self._copy_of, roots))
        self.is_explored = self.is_reused = False
        self._positions: dict[int, Position] = {}

    def explore(self) -> None:
        with self.budget.until_stopped(), self.budget.limited_to(EXPLORING_SHARE):
            self.graph.complete()
        self.distances = self.graph.distances()
        self.are_exact = self.graph.finished or (self.from_goal and not self.plain.has_costs)
        self.seconds, self.is_explored = self.budget.elapsed(), True

    def _copy_of(self, state: Any) -> Any:
        """A heuristic that changes a list may spoil this graph, but must not spoil the puzzle."""
        copy, key = (
            deepcopy(state) if isinstance(state, list | dict) else state,
            self.plain.rules.key,
        )
        return copy if key(copy) == key(state) else state

    def position(self, node: int) -> Any:
        """Making positions takes longer than most heuristics do, so they are kept for a class."""
        if (position := self._positions.get(node)) is None:
            made = self.puzzle.look.position(self.plain.unpack(self.graph.states[node]))
            if not (self.is_reused and node < MAX_KEPT_POSITIONS and isinstance(made, Position)):
                return made
            position = self._positions[node] = made
        return copy_of(position)

    def line(self, node: int) -> str:
        return self.puzzle.forms.line(self.plain.unpack(self.graph.states[node]))


class Auditor:
    """Keeps the true distances of the latest puzzle, for the next heuristic that is tried on it."""

    def __init__(self, metric: str) -> None:
        check_metric(metric)
        self.metric = metric
        self._known: dict[Hashable, TrueDistances] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_known": {}}  # A worker works them out for itself.

    def audit(
        self,
        puzzle: Puzzle[Any],
        heuristic: AnyScorer | None,
        limits: SearchSettings,
        watcher: Watcher | None = None,
    ) -> Audit:
        """The limits hold as if it were the only heuristic. Ctrl-C raises Interrupted."""
        identity = puzzle.forms.identity()
        if identity not in self._known:
            self._known.clear()
        true = self._known.get(identity) or TrueDistances(
            puzzle, self.metric, limits.budget(watcher)
        )
        value_of = self._function_of_nodes(true, heuristic)
        true.is_reused = true.is_explored
        if not true.is_explored:
            true.explore()
        if true.budget.interrupted:
            budget = Budget(SECONDS_AFTER_CTRL_C)
        else:
            self._known[identity] = true
            budget = true.budget.resumed(true.seconds, watcher)
        values = _try_everywhere(value_of, true.graph.expanded, budget)
        result = _judge(puzzle, true, values, name_of(heuristic) or "estimate")
        result.notes += true.budget.notes
        if true.budget.interrupted:
            raise Interrupted(result)
        result.notes += [note for note in budget.notes if note not in result.notes]
        if not budget.notes:
            self._run_astar(puzzle, heuristic, budget, result)
        if budget.interrupted:
            raise Interrupted(result)
        return result

    def _function_of_nodes(
        self, true: TrueDistances, heuristic: AnyScorer | None
    ) -> Callable[[int], float]:
        plain, states, nodes = true.plain, true.graph.states, true.graph.seen
        if heuristic is None and not plain.estimate_names:
            raise OptionError(
                "this puzzle has no heuristic of its own; name one with -s FILE.py:FUNCTION"
            )
        if heuristic is None or isinstance(heuristic, str):
            if heuristic not in (None, "depth", *plain.terms, *plain.estimate_names):
                check_not_a_directory(str(heuristic))
            compile_expression(heuristic or "estimate", plain)  # To refuse an unknown term.
            terms = plain.heuristic(parse_expression(heuristic or "estimate"))
            return lambda node: terms(states[node])
        if not callable(heuristic):
            raise OptionError("the heuristic must be text, such as 'manhattan', or a function")
        function = heuristic_of_states(heuristic, true.position, true.line)

        def value_of(node: int) -> float:
            try:
                value = function(node)
            finally:  # A model's heuristic is given the very state that the next one will get.
                if was_changed := nodes.get(plain.rules.key(states[node])) != node:
                    self._known.clear()
            if was_changed:
                raise OptionError("the heuristic changed the state that it was given")
            return value

        return value_of

    def _run_astar(
        self, puzzle: Puzzle[Any], heuristic: AnyScorer | None, budget: Budget, result: Audit
    ) -> None:
        settings = make_settings("astar", heuristic=heuristic)
        try:
            outcome = search_puzzle(puzzle, settings, self.metric, budget=budget)
        except Interrupted:
            return
        if outcome.status != "limit":
            result.expanded = outcome.expanded
            return
        limits = [note for note in outcome.notes if code_of(note) == "limit"]
        result.notes.append(Note("astar-limit", ": ".join(["A* did not finish", *limits[:1]])))


def _try_everywhere(value_of: Callable[[int], float], nodes: int, budget: Budget) -> list[float]:
    """The heuristic's value for each node, as far as the budget goes."""
    values: list[float] = []

    def work(effort: int) -> bool:
        values.extend(map(value_of, range(len(values), min(len(values) + effort, nodes))))
        return len(values) == nodes

    with budget.until_stopped(), budget.limited_to(TRYING_SHARE):
        budget.spend(work, lambda seconds: Progress(seconds, len(values)))
    return values


def _judge(puzzle: Puzzle[Any], true: TrueDistances, values: list[float], name: str) -> Audit:
    graph, all_moves = true.graph, true.problem.all_moves
    passed = True if graph.finished and all_moves and len(values) == graph.expanded else None
    status: Literal["audited", "limit"] = "audited" if passed else "limit"
    result = Audit(status, name, len(values), passed, passed, None, [*puzzle.notes], None)
    _check_values(puzzle, true, values, result)
    _check_moves(true, values, result)
    if passed:
        pairs = zip(values, true.distances, strict=True)
        ratios = [value / distance for value, distance in pairs if 0 < distance < inf]
        result.accuracy = fsum(ratios) / len(ratios) if ratios and inf not in ratios else None
    if not all_moves:
        sentence = "the search skips moves that can't matter, so not every position was checked"
        result.notes.append(Note("some-moves", sentence))
    if graph.finished and not graph.goals:
        result.notes.append(Note("no-goal", "no goal can be reached, so no value is too high"))
    if result.worst and not true.are_exact:
        sentence = "the distance is that of the best path found; the true one may be less"
        result.notes.append(Note("distance-unsure", sentence))
    return result


def _check_values(
    puzzle: Puzzle[Any], true: TrueDistances, values: list[float], result: Audit
) -> None:
    """Checks admissibility. Of the largest overestimates, it reports the one nearest a goal."""
    too_high = [
        (distance - value, distance, node)
        for node, (value, distance) in enumerate(zip(values, true.distances, strict=False))
        if value > distance and exceeds(value, distance)
    ]
    if not too_high:
        return
    _, distance, node = min(too_high)
    state = true.plain.unpack(true.graph.states[node])
    value = values[node] if values[node] < inf else None
    result.admissible = result.consistent = False
    result.worst = Worst(puzzle=puzzle.forms.line(state), value=value, distance=distance)
    result.worst_position = puzzle.at(state)
    sentence = f"it overestimates {len(too_high):,} of {result.states:,} positions"
    result.notes.append(Note("overestimate", sentence))
    if value is None:
        result.notes.append(
            Note(
                "false-dead-end",
                "it calls the worst position a dead end, although that can be solved",
            )
        )


def _check_moves(true: TrueDistances, values: list[float], result: Audit) -> None:
    """Checks consistency, and reports the move over which the heuristic falls most steeply."""
    graph, tried = true.graph, len(values)
    if any(values[goal] > 0 for goal in graph.goals if goal < tried):
        result.consistent = False
        result.notes.append(Note("positive-at-goal", "it is above 0 at a goal"))
    max_excess, worst = -inf, None
    for source, target, cost in graph.edges():
        if source < tried > target and values[source] > (allowed := cost + values[target]):
            excess = values[source] - allowed
            if excess > max_excess and exceeds(values[source], allowed):
                max_excess, worst = excess, (source, target, cost)
    if worst:
        source, target, cost = worst
        before, after = true.line(source), true.line(target)
        drop = f"it falls from {values[source]} to {values[target]} over a move that costs {cost}"
        result.consistent = False
        result.notes.append(Note("inconsistent", f"{drop}: from `{before}` to `{after}`"))
