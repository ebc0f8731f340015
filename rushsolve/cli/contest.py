"""The runs that `compare` makes: each search on each puzzle, several at once where that fits."""

from collections.abc import Generator, Iterable
from itertools import chain, islice
from typing import NamedTuple

from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.inputs import Item
from rushsolve.cli.solve_task import Solve
from rushsolve.cli.task import Finding
from rushsolve.engine.budget import Watcher
from rushsolve.engine.memory import default_memory_limit
from rushsolve.engine.presets import ALGORITHMS
from rushsolve.engine.settings import Settings
from rushsolve.engine.shares import affordable, share_out, usable_cores
from rushsolve.errors import RushsolveError

LISTED_SECONDS = 120  # For each run of a default list, which nobody asked to wait for by name.
ROOM = 2 << 30  # Unless -j says so, a run is not left with less memory for the sake of another.


class Run(NamedTuple):
    item: Item
    search: str | None
    """None if the puzzle can't be read."""
    searches: tuple[str, ...]
    """All that are run on this puzzle."""


Done = tuple[tuple[str, ...], Finding]


class Contest:
    """The searches are those asked for, or else those that suit each puzzle."""

    def __init__(
        self, format: str, metric: str, limits: o.Limits, algorithms: list[str], scorers: list[str]
    ) -> None:
        self.format, self.metric, self.limits = format, metric, limits
        self.asked = {a: limits.settings(a) for a in algorithms if a != "best-first" or not scorers}
        self.asked |= {scorer: limits.settings(scorer=scorer) for scorer in scorers}
        self.jobs = 1

    def searches_for(self, item: Item) -> tuple[str, ...]:
        """None at all if the puzzle can't be read."""
        try:
            puzzle = item.puzzle()
        except RushsolveError:
            return ()
        return tuple(self.asked or puzzle.problem(self.metric).contenders)

    def task(self, search: str | None = None) -> Solve:
        """`algorithm` tells what `auto` has ended with, so a record also names the search."""
        task = Solve(self.format, share_out(self._settings(search), self.jobs), self.metric)
        task.blank["search"] = search
        return task

    def findings(
        self, items: Iterable[Item], jobs: int | None, watcher: Watcher
    ) -> Generator[Done, None, None]:
        """In order. After Ctrl-C, what the runs under way have come to is the last."""
        runs = (
            Run(item, search, searches)
            for item in items
            for searches in [self.searches_for(item)]
            for search in searches or [None]
        )
        settings = self.limits.settings()
        fitting = min(usable_cores(), (settings.memory or default_memory_limit()) // ROOM)
        firsts = list(islice(runs, affordable(jobs or fitting, settings)))
        self.jobs = len(firsts)
        if self.jobs > 1:
            yield from self._in_workers(chain(firsts, runs), watcher)
            return
        for run in chain(firsts, runs):
            yield (done := self._examine(run, watcher))
            if done[1].code == exits.INTERRUPTED:
                return

    def _in_workers(self, runs: Iterable[Run], watcher: Watcher) -> Generator[Done, None, None]:
        from rushsolve.parallel.pool import Pool

        had = 0
        with Pool(self._examine, self._lost, self.jobs) as pool:
            try:
                for answers in pool.map(iter(runs)):
                    yield from answers
                    had += len(answers)
                    if any(finding.code == exits.INTERRUPTED for _, finding in answers):
                        return  # The pool had no workers yet, so Ctrl-C has struck the run itself.
                    if pool.progress:
                        watcher(pool.progress)
            except KeyboardInterrupt:
                last = pool.last_answers(had)
                yield from last
                if not any(finding.code == exits.INTERRUPTED for _, finding in last):
                    raise

    def _examine(self, run: Run, watcher: Watcher) -> Done:
        return run.searches, self.task(run.search).examine(run.item, watcher)

    def _lost(self, run: Run, exit_code: int) -> Done:
        return run.searches, self.task(run.search).failure(run.item, exit_code)

    def _settings(self, search: str | None) -> Settings:
        limits = self.limits
        if search is None or search in self.asked:
            return self.asked[search] if search else limits.settings()
        settings = limits.settings(*((search, None) if search in ALGORITHMS else (None, search)))
        if limits.time_limit is None and limits.max_states is None and search != "auto":
            settings = settings._replace(seconds=LISTED_SECONDS)
        return settings
