"""The runs that `compare` makes: each search on each puzzle, several at once where that fits."""

from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import Any, NamedTuple

from rushsolve.api.compare import Contender, branching_factor, contender_named
from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_jobs
from rushsolve.cli.method import search_settings
from rushsolve.cli.records import Record
from rushsolve.cli.solve_task import Solve
from rushsolve.cli.supervision import USER_CODE_ERRORS, explain_death, limit_calls, run_supervised
from rushsolve.cli.task import Finding, Printout
from rushsolve.engine.budget import LimitReachedError
from rushsolve.engine.memory import default_memory_limit
from rushsolve.engine.workers import divide_resources, usable_cores, workers_that_fit
from rushsolve.errors import WorkerDiedError, place
from rushsolve.parallel.stages import Send
from rushsolve.parsing import Entry
from rushsolve.puzzle import Puzzle
from rushsolve.solving import Result

DEFAULT_SECONDS = 120  # For each search of a default list, which nobody has asked to wait for.
MIN_MEMORY = 2 << 30  # Unless -j says so, a run is not left with less for the sake of another.


class Trial(NamedTuple):
    item: Entry
    search: str | None  # None if the puzzle can't be read.
    searches: tuple[str, ...]  # All the searches that are run on this puzzle.


class TrialResult(NamedTuple):
    searches: tuple[str, ...]
    record: Record
    printout: Printout
    code: int
    search_notes: list[str]  # The record's notes, except for those on the puzzle.


RunTrials = Callable[[Callable[[TrialResult], object], Send], int]
"""Is given what to do with each result and with progress, and returns the exit code."""


class Compare(Solve):
    """`algorithm` tells what `auto` has ended with, so a record also names the search."""

    added_keys = ("search", *Solve.added_keys, "name", "branching", "spread")

    def new_record(self, item: Any) -> Record:
        return super().new_record(item) | {"name": item.name or place(item.source, item.line)}

    def facts_of(self, puzzle: Puzzle[Any], result: Result) -> Record:
        facts = super().facts_of(puzzle, result)
        return facts | {"branching": branching_factor(facts), "spread": result.spread}


class Comparison:
    """The searches are those that were asked for, or else those that suit each puzzle."""

    def __init__(
        self, format: str, metric: str, limits: o.Limits, contenders: list[Contender]
    ) -> None:
        self.format, self.metric, self.limits = format, metric, limits
        self.asked = {
            each.name: search_settings(limits, *each, keep_going=True) for each in contenders
        }
        self.jobs = 1

    def trials(self, item: Entry) -> list[Trial]:
        try:
            searches = run_supervised(self._searches_for, item)
        except USER_CODE_ERRORS as error:
            return [Trial(item._replace(content=error), None, ())]
        return [Trial(item, search, searches) for search in searches]

    def run(
        self,
        trials: Iterable[Trial],
        jobs: int | None,
        take: Callable[[TrialResult], object],
        watcher: Send,
    ) -> int:
        """A search that is cut short is a finding of the comparison, and so not a failure.

        One whose worker was killed is a failure, since it tells nothing about the search.
        """
        settings, trials, codes = self.limits.settings(), iter(trials), {exits.OK}
        fitting = min(usable_cores(), (settings.memory or default_memory_limit()) // MIN_MEMORY)
        firsts = list(islice(trials, workers_that_fit(jobs or fitting, settings)))
        self.jobs = len(firsts)

        def take_each(results: list[TrialResult]) -> None:
            for result in results:
                take(result)
                codes.add(result.code)

        def lost(trial: Trial, error: WorkerDiedError) -> TrialResult:
            result = self._result(trial, self.task(trial.search).failure(trial.item, error))
            if not isinstance(
                explain_death(error), LimitReachedError
            ):  # We end code that overruns.
                failures.add(result.code)
            return result

        failures = set[int]()
        code = run_jobs(self._try, lost, chain(firsts, trials), self.jobs, take_each, watcher)
        return exits.worst(({*codes, code} - {exits.LIMIT}) | failures)

    def task(self, search: str | None = None) -> Compare:
        settings = self.asked.get(search or "") or self.limits.settings()
        if search and search not in self.asked:
            settings = search_settings(self.limits, *contender_named(search))
            if self.limits.time_limit is None and not settings.max_states and search != "auto":
                settings = settings._replace(seconds=DEFAULT_SECONDS)
        task = Compare(self.format, divide_resources(settings, self.jobs), self.metric)
        task.blank["search"] = search
        return task

    def _searches_for(self, item: Entry) -> tuple[str, ...]:
        puzzle = item.puzzle()
        limit_calls(self.limits.settings().seconds)
        return tuple(self.asked or puzzle.problem(self.metric).default_comparison)

    def _try(self, trial: Trial, send: Send) -> TrialResult:
        return self._result(trial, self.task(trial.search).examine(trial.item, send))

    def _result(self, trial: Trial, finding: Finding) -> TrialResult:
        printout = self.task(trial.search).printout(finding)
        record, code, puzzle = finding
        notes = record["notes"][len(puzzle.notes) :] if puzzle else []
        return TrialResult(trial.searches, record, printout, code, notes)
