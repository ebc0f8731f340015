"""Runs several searches on the same puzzles, and sums up how each has done."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, NamedTuple

from rushsolve.api.solve import PositionScorer, read_settings, solve_each
from rushsolve.custom.heuristic_files import expand_directory
from rushsolve.custom.scorer_file import names_a_file
from rushsolve.drawing.themes import LIGHT, theme_named
from rushsolve.engine.budget import Watcher
from rushsolve.engine.presets import ALGORITHMS
from rushsolve.engine.run import AnyHeuristic, AnyScorer
from rushsolve.engine.settings import SearchSettings, takes_heuristic
from rushsolve.engine.solver import name_of
from rushsolve.errors import OptionError, place
from rushsolve.notes import code_of
from rushsolve.puzzle import Puzzle
from rushsolve.solving import Result

Figures = Mapping[str, Any]  # Of one search on one puzzle, under the keys of `solve`.


@dataclass
class Summary:
    """One search over all the puzzles."""

    search: str
    puzzles: int
    solved: int
    proved: int
    """The results that are proved shortest, or proved unsolvable."""
    stopped: int
    """The runs that a limit or an error cut short. With any, `expanded` is only a lower bound."""
    excess: float | None
    """How much longer its solutions are, on average, than the best that any search found."""
    expanded: float
    """The mean for a puzzle."""
    seconds: float
    """The total."""
    results: list[Result] = field(default_factory=list, repr=False)
    generated: float | None = None
    """The mean for a puzzle, of the runs that have this count."""
    branching: float | None = None
    """The mean effective branching factor, on the puzzles that it solved."""


class Summaries(list[Summary]):
    """A list that can also draw the comparison."""

    def __init__(
        self,
        summaries: Iterable[Summary] = (),
        puzzles: Sequence[Puzzle[Any]] = (),
        settings: Sequence[SearchSettings] = (),
        metric: str = "moves",
    ) -> None:
        super().__init__(summaries)
        self._puzzles, self._metric = puzzles, metric
        self._searches = list(zip(self, settings, strict=False))  # The list may be sorted later.

    def draw(self, path: str | PathLike[str], *, theme: str | None = None) -> None:
        """Save a figure as `.png`, `.svg` or `.pdf`, as `compare --save` does."""
        from rushsolve.graphs.figures import check_figure

        check_figure(path)
        from rushsolve.graphs.chart import save_chart
        from rushsolve.graphs.search_figure import save_searches
        from rushsolve.graphs.search_trails import Attempt

        colours = theme_named(theme, LIGHT)
        names = _unique_names([each.search for each, _ in self._searches])
        named = [(name, *search) for name, search in zip(names, self._searches, strict=True)]
        if len(self._puzzles) == 1:
            attempts = [Attempt(name, how, vars(each.results[0])) for name, each, how in named]
            save_searches(self._puzzles[0], self._metric, attempts, path, colours)
            return
        rows = [
            {name: for_chart(vars(each.results[at])) for name, each, _ in named}
            for at in range(len(self._puzzles))
        ]
        save_chart(rows, self._metric, path, colours)

    def _repr_html_(self) -> str:
        from rushsolve.notebook import comparison_html

        return comparison_html(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)  # Models and their functions can't be pickled.


def _unique_names(names: list[str]) -> list[str]:
    """Two functions may have one name, as all lambdas do."""
    return [f"{name} #{at}" if names.count(name) > 1 else name for at, name in enumerate(names, 1)]


class Contender(NamedTuple):
    """One search of a comparison. The fields are arguments of `make_settings`."""

    algorithm: str | None = None
    scorer: AnyScorer | None = None
    heuristic: AnyHeuristic | None = None
    beam_width: int | None = None
    seed: int | None = None
    runs: int | None = None

    @property
    def name(self) -> str:
        name = str(self.algorithm or name_of(self.scorer))
        return name if self.heuristic is None else f"{name} ({name_of(self.heuristic)})"


def compare(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    searches: Iterable[str | PositionScorer] | None = None,
    *,
    heuristic: AnyHeuristic | Iterable[AnyHeuristic] | None = None,
    beam_width: int | None = None,
    seed: int | None = None,
    runs: int | None = None,
    **options: Any,
) -> Summaries:
    """A summary for each search, which is an algorithm or a scorer. The options are `solve`'s.

    `heuristic` may be a list: each search that takes a heuristic is then run with each of them.
    With `runs`, `random` makes that many walks on each puzzle.
    """
    listed = [puzzles] if isinstance(puzzles, Puzzle) else list(puzzles)
    if not listed:
        raise OptionError("there is no puzzle to compare the searches on")
    metric, jobs = options.pop("metric", "moves"), options.pop("jobs", 1)
    progress: Watcher | None = options.pop("progress", None)
    named = list(map(contender_named, _as_list(searches)))
    contenders = with_options(named, _as_list(heuristic), beam_width, seed, runs)
    if searches is None and not contenders:
        raise OptionError("name the searches to compare, such as ['bfs', 'astar'], or a heuristic")
    settings = [read_settings(**each._asdict(), **options) for each in contenders]
    requests = ((puzzle, each) for puzzle in listed for each in settings)
    results = list(solve_each(requests, metric, jobs, progress))
    by_search = [results[first :: len(contenders)] for first in range(len(contenders))]
    names = [each.name for each in contenders]
    figures = [[vars(result) | {"moves": result.moves} for result in each] for each in by_search]
    summaries = summarize(names, figures)
    for summary, each in zip(summaries, by_search, strict=True):
        summary.results = each
    return Summaries(summaries, listed, settings, metric)


def _as_list(given: Any) -> list[Any]:
    is_several = isinstance(given, Iterable) and not isinstance(given, str)
    return list(given) if is_several else [] if given is None else [given]


def contender_named(search: AnyScorer) -> Contender:
    """A search is named by its algorithm, or by the scorer for best-first search."""
    return Contender(str(search)) if search in ALGORITHMS else Contender(scorer=search)


def with_options(
    searches: Sequence[Contender],
    heuristics: Sequence[AnyHeuristic],
    beam_width: int | None,
    seed: int | None,
    runs: int | None,
) -> list[Contender]:
    """Each option goes to the searches that take it. If none does, it brings its own."""

    def is_informed(search: Contender) -> bool:
        return not names_a_file(search.scorer) and takes_heuristic(search.algorithm, search.scorer)

    searches = list(searches)
    heuristics = [
        h
        for each in heuristics
        for h in (expand_directory(str(each)) if names_a_file(each) else [each])
    ]
    for algorithm, given in ("beam", beam_width), ("random", runs):
        if given is not None and Contender(algorithm) not in searches:
            searches.append(Contender(algorithm))
    if heuristics and not any(map(is_informed, searches)):
        searches.append(Contender("astar"))
    return [
        search._replace(
            heuristic=heuristic,
            beam_width=beam_width if search.algorithm == "beam" else None,
            seed=seed,
            runs=runs if search.algorithm == "random" else None,
        )
        for search in searches
        for heuristic in (heuristics if heuristics and is_informed(search) else [None])
    ]


def branching_factor(run: Figures) -> float | None:
    """The effective branching factor: the b of a uniform tree as deep as the solution, with as many
    nodes as were generated. It solves `generated = b + b**2 + ... + b**depth`, by bisection."""
    generated, depth = run["generated"], run["moves"]
    if depth and run["steps"] != depth:  # A move may join the steps or slides that were searched.
        depth = run["cost"]
    if not generated or not depth or generated < depth or was_stopped(run):
        return None
    low, high = 1.0, generated ** (1 / depth)
    while high - low > 1e-6:
        b = (low + high) / 2
        low, high = (b, high) if b * (b**depth - 1) / (b - 1) < generated else (low, b)
    return round(low, 3)


def summarize(names: Sequence[str], runs: Sequence[Sequence[Figures]]) -> list[Summary]:
    """`runs` holds, for each search, its runs on the same one or more puzzles."""
    by_puzzle = zip(*runs, strict=True)
    costs = [[run["cost"] for run in each if run["cost"] is not None] for each in by_puzzle]
    bests = [min(each, default=0) for each in costs]
    summaries = []
    for name, own in zip(names, runs, strict=True):
        pairs = zip(own, bests, strict=True)
        excesses = [run["cost"] - best for run, best in pairs if run["cost"] is not None]
        summaries.append(
            Summary(
                name,
                puzzles=len(own),
                solved=len(excesses),
                proved=sum(map(is_proved, own)),
                stopped=sum(map(was_stopped, own)),
                excess=_mean(excesses),
                expanded=sum(run["expanded"] or 0 for run in own) / len(own),
                seconds=sum(run["seconds"] or 0 for run in own),
                generated=_mean(run["generated"] for run in own),
                branching=_mean(map(branching_factor, own)),
            )
        )
    return summaries


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None


def for_chart(run: Figures) -> dict[str, Any]:
    """Just what a chart needs of a run, since there may be very many."""
    name = run.get("name") or place(run["source"], run["line"])
    has_costs = run["metric"] == "moves" and run["cost"] not in (None, len(run["solution"] or ()))
    figures = {key: run[key] for key in ("expanded", "cost", "error")}
    return figures | {"name": name, "stopped": was_stopped(run), "has_costs": has_costs}


def is_proved(run: Figures) -> bool:
    return bool(run["optimal"]) or run["status"] == "unsolvable"


def was_stopped(run: Figures) -> bool:
    """`auto` may already have a solution at a limit, so the status alone does not tell."""
    was_cut_short = any(code_of(note) in ("limit", "interrupted") for note in run["notes"])
    return not is_proved(run) and (was_cut_short or run["status"] != "solved")
