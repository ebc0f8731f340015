"""Runs several searches on the same puzzles, and sums up how each has done."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rushsolve.api.solve import Scorer, solve
from rushsolve.engine.presets import ALGORITHMS
from rushsolve.errors import NO_MEMORY, OptionError
from rushsolve.puzzle import Puzzle
from rushsolve.solving import Result

Run = Mapping[str, Any]  # The keys of `solve`.


@dataclass
class Summary:
    """One search over all the puzzles."""

    search: str
    puzzles: int
    solved: int
    proved: int
    """Shortest, or unsolvable."""
    stopped: int
    """Runs that a limit or an error cut short. With any, `expanded` is only a lower bound."""
    excess: float | None
    """The mean, over those solved, of its length less the best that any of the searches found."""
    expanded: float
    """The mean for a puzzle."""
    seconds: float
    """In all."""
    results: list[Result] = field(default_factory=list, repr=False)


def compare(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]], searches: Iterable[str | Scorer], **options: Any
) -> list[Summary]:
    """A summary for each search, which is an algorithm or a scorer. `options` go to `solve`."""
    listed = [puzzles] if isinstance(puzzles, Puzzle) else list(puzzles)
    if not listed:
        raise OptionError("there is no puzzle to compare the searches on")
    names, results = [], []
    for search in [searches] if isinstance(searches, str) else searches:
        how: dict[str, Any] = {"algorithm" if search in ALGORITHMS else "scorer": search}
        names.append(search if isinstance(search, str) else getattr(search, "__name__", "function"))
        results.append([solve(puzzle, **how, **options) for puzzle in listed])
    summaries = summarize(names, [list(map(vars, each)) for each in results])
    for summary, each in zip(summaries, results, strict=True):
        summary.results = each
    return summaries


def summarize(names: Sequence[str], runs: Sequence[Sequence[Run]]) -> list[Summary]:
    """`runs` holds, for each search, its runs on the same puzzles: one or more."""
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
                excess=sum(excesses) / len(excesses) if excesses else None,
                expanded=sum(run["expanded"] or 0 for run in own) / len(own),
                seconds=sum(run["seconds"] or 0 for run in own),
            )
        )
    return summaries


def is_proved(run: Run) -> bool:
    return bool(run["optimal"]) or run["status"] == "unsolvable"


def was_stopped(run: Run) -> bool:
    """`auto` may have a solution by then, so the status alone does not tell."""
    cut = any(note in ("interrupted", NO_MEMORY) or "was reached" in note for note in run["notes"])
    return not is_proved(run) and (cut or run["status"] != "solved")
