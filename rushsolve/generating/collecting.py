"""Collects distinct puzzles on several cores. The seed alone decides which, and in what order."""

from collections.abc import Callable, Generator, Hashable, Set
from contextlib import closing
from functools import partial
from itertools import count
from operator import attrgetter
from random import Random
from typing import NamedTuple

from rushsolve.engine.budget import LimitReachedError
from rushsolve.errors import WorkerDiedError
from rushsolve.generating.effort import Effort
from rushsolve.generating.maker import Attempts, Generated, Listing, Maker, Missed
from rushsolve.parallel import start_batch
from rushsolve.parallel.stages import Job, Send
from rushsolve.puzzle import Puzzle
from rushsolve.wording import counted

BATCH_SIZE = 1000  # Attempts handed to the pool at once. Its reader thread needs a finite input.
MAX_SHORTFALLS = 3  # To list in one message.

MIN_FAILURES = 8
HOPELESS_DIVISOR = 10  # Divides the work limit while no attempt comes near the wanted length.
MAX_REPEATS = 300
REPEATS_PER_NEW = 20  # Each new puzzle takes this many off the count of repeats.
VERSION_1_REPEATS = 40  # Repeats in a row that version 1.0 allowed, per puzzle made.

PuzzleStream = Generator[Generated | None, None, None]  # None only shows that work goes on.
Tried = tuple[Generated | Missed, int]  # What an attempt returned, and the work it took.
OnWorkerDied = Callable[[WorkerDiedError], None]  # The worker's attempt is lost.


class Order(NamedTuple):
    maker: Maker
    lengths: range
    number: int
    is_each: bool  # Whether `number` applies to each length separately.
    seed: int
    excluded: Set[Hashable]

    @property
    def total(self) -> int:
        return self.number * (len(self.lengths) if self.is_each else 1)


class StoppingRule:
    """Decides when to give up. It looks only at the attempts in their order, never at the clock."""

    def __init__(self, attempts: Attempts, min_moves: int) -> None:
        self.attempts, self.min_moves = attempts, min_moves
        self.longest = 0  # The longest solution of any attempt.
        self.new = self.repeats = 0
        self.failures = self.work = 0  # Since the last new puzzle.

    def record(self, found: Generated | Missed, work: int, is_new: bool) -> None:
        self.longest = max(self.longest, _as_missed(found).moves)
        if is_new:
            self.new += 1
            self.failures = self.work = 0
            self.repeats = 0 if self.attempts.as_version_1 else self.repeats - REPEATS_PER_NEW
            self.repeats = max(self.repeats, 0)
        else:
            self.failures += 1
            self.work += work
            self.repeats += isinstance(found, Generated)

    def should_stop(self) -> bool:
        work_limit = self.attempts.work_limit
        if self.attempts.as_version_1:
            return self.repeats >= VERSION_1_REPEATS * max(self.new, 5) or self.work > work_limit
        if 3 * self.longest < 2 * self.min_moves:
            work_limit //= HOPELESS_DIVISOR
        is_stuck = self.failures >= MIN_FAILURES and self.work > work_limit
        return is_stuck or self.repeats >= MAX_REPEATS


class Collector:
    """The `deadline` is a time of `perf_counter`, or infinite."""

    def __init__(self, order: Order, deadline: float, jobs: int, lost: OnWorkerDied) -> None:
        self.order, self.jobs, self.lost = order, jobs, lost
        self.effort = Effort(deadline)
        self.seen: set[Hashable] = set()
        self.longest = Missed()  # The hardest board met while searching for the current lengths.
        self.total: int | None = None  # How many puzzles of those lengths exist, if that is known.

    def puzzles(self) -> PuzzleStream:
        """If there are too few, it ends with a LimitReachedError that says why."""
        order, shortfalls = self.order, []
        parts = (range(n, n + 1) for n in order.lengths) if order.is_each else [order.lengths]
        for lengths in parts:
            if reason := order.maker.too_long(lengths[0]):
                shortfalls.append(reason)
                break
            try:
                found = yield from self._fill(lengths)
            except LimitReachedError as limit:
                if not 0 < self.longest.moves < lengths[0]:
                    raise
                raise LimitReachedError(f"{limit}; {self._describe_longest()}") from None
            if found < order.number:
                shortfalls.append(self._shortfall(lengths, found))
                if self.total is None and self.longest.moves < lengths[0]:
                    break
        if len(shortfalls) > MAX_SHORTFALLS + 1:
            more = counted(len(shortfalls) - MAX_SHORTFALLS - 1, "more length")
            shortfalls[MAX_SHORTFALLS:-1] = [f"{more} had too few puzzles"]
        if shortfalls:
            raise LimitReachedError("; ".join(shortfalls))

    def _fill(self, lengths: range) -> Generator[Generated | None, None, int]:
        order, found = self.order, 0
        seed = f"{order.seed} of {lengths[0]}" if order.is_each else str(order.seed)
        self.longest, self.total = Missed(), None
        for source in order.maker.sources(lengths, Random(seed), self.effort):
            if isinstance(source, Listing):
                new = self._listed(source)
            else:
                new = self._searched(source, lengths, seed)
            with closing(new):
                for made in new:
                    yield made
                    found += made is not None
                    if found == order.number:
                        return found
                    self.effort.check_time()
        return found

    def _listed(self, listing: Listing) -> PuzzleStream:
        self.total = listing.total
        for made in listing.puzzles:
            yield None if self.order.maker.unlabelled(made.rules) in self.order.excluded else made

    def _searched(self, attempts: Attempts, lengths: range, seed: str) -> PuzzleStream:
        rule = StoppingRule(attempts, lengths[0])
        with closing(self._results(partial(_attempt, attempts, lengths, seed))) as results:
            for result in results:
                if result is None:
                    yield None
                    continue
                made = None if isinstance(result[0], Missed) else result[0]
                key = made and self.order.maker.unlabelled(made.rules)
                # An excluded puzzle counts as new, since it shows that more may come.
                is_new = made is not None and key not in self.seen
                self.seen.add(key)
                rule.record(*result, is_new)
                self.longest = max(self.longest, _as_missed(result[0]), key=attrgetter("moves"))
                yield made if is_new and key not in self.order.excluded else None
                if rule.should_stop():
                    return

    def _results(self, attempt: Job) -> Generator[Tried | None, None, None]:
        with start_batch(attempt, self._lose, self.jobs, watcher=self._watch) as batch:
            for first in count(0, BATCH_SIZE):
                for results in batch.answers(iter(range(first, first + BATCH_SIZE))):
                    yield from results or [None]

    def _watch(self, _: object) -> None:
        self.effort.check_time()

    def _lose(self, number: int, error: WorkerDiedError) -> Tried:
        self.lost(error)
        return Missed(), 1_000_000

    def _shortfall(self, lengths: range, found: int) -> str:
        first, last = lengths[0], lengths[-1]
        moves = counted(first, "move") if first == last else f"{first:,} to {last:,} moves"
        if self.total is not None:
            verb, total = "is" if self.total == 1 else "are", counted(self.total, "puzzle")
            excluded = f", and --exclude rules out {self.total - found:,}" * (found < self.total)
            return f"there {verb} only {total} of {moves}{excluded}"
        if self.longest.moves < first:
            skipped = ", so no longer one was tried" * (last < self.order.lengths[-1])
            return f"no puzzle of {moves} was found{skipped}; {self._describe_longest()}"
        after = f" after the first {found:,}" * self.order.is_each
        return f"no new puzzle of {moves} could be found{after}"

    def _describe_longest(self) -> str:
        """The board comes last, so that it is easy to copy."""
        (rules, moves), maker = self.longest, self.order.maker
        if rules is None:
            return "no puzzle of any other length was found either"
        puzzle = Puzzle(maker.tidied(rules, moves), maker.family)
        line = puzzle.forms.line(puzzle.rules.start)
        return f"the longest that was found takes {counted(moves, 'move')}, and is {line}"


def _as_missed(found: Generated | Missed) -> Missed:
    return found if isinstance(found, Missed) else Missed(found.rules, len(found.solution))


def _attempt(attempts: Attempts, lengths: range, seed: str, number: int, send: Send) -> Tried:
    effort = Effort(watch=send)  # No deadline: the collector checks the time.
    return attempts.attempt(lengths, Random(f"{seed} {number}"), effort), effort.work
