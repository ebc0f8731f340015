"""Limits on time, memory and states. Searches run in slices, and are checked between them."""

import sys
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager
from math import inf
from time import perf_counter
from typing import Any, NamedTuple

from rushsolve.engine.memory import default_memory_limit, memory_in_use
from rushsolve.errors import NO_MEMORY
from rushsolve.notes import Note

AUTO_SECONDS = 30.0
NO_PROOF_SECONDS = 2.5  # The default time limit, once a proof is seen to be out of reach.
SLICE = 0.005  # Seconds.
MAX_EFFORT = 1 << 16  # Expansions in a slice. However quick the last was, the next may be slower.
FORK_SECONDS, SPAWN_SECONDS = 0.1, 1.0  # Of searching, before a second process is worth starting.
ROOM_FOR_TWO = 0.5  # A second process starts only if both fit in this fraction of the memory.
NEARLY_FULL = 34  # Bytes for each item. A full dict has 30, and a full set 27.


class LimitReachedError(Exception):
    """Says which limit was reached."""

    line: Note | None = None  # Where a user's code was, if it had to be stopped.


class Progress(NamedTuple):
    """How far a search has come. `states` counts the states that it has expanded."""

    seconds: float
    states: int
    bound: float | None = None
    best: float | None = None
    task: str = "searching"
    done: float | None = None  # From 0 to 1, where the end is known.


Watcher = Callable[[Progress], None]
Tracer = Callable[[Any, Any, Any, Any, Any, Any], Any]
"""Is given the source, state, depth, score, parent and move of each expansion.

The source is the `Space` or `PlainProblem` that the state is of. A score is a number, a tuple of
numbers where ties are broken, or None for a search that has no scores. The parent is what the
tracer returned for the parent's expansion. Only a plain problem tells the move."""


class Budget:
    """`seconds` of 0 is no limit. `memory` is in bytes, on top of what the process holds now."""

    def __init__(
        self,
        seconds: float = 0,
        memory: int | None = None,
        watcher: Watcher | None = None,
        max_states: int | None = None,
        trace: Tracer | None = None,
        cores: int = 1,
        is_default_time: bool = False,
    ) -> None:
        self.seconds = seconds
        self.is_default_time = is_default_time  # Whether the user has set no time limit.
        self.is_proof_in_reach = True
        self.memory = default_memory_limit() if memory is None else memory
        self.watcher = watcher
        self.max_states = self.states_left = max_states
        self.trace = trace
        self.watched = max_states is not None or trace is not None
        self.cores = cores  # This core and the spare ones.
        self.partners: set[int] = set()  # Other processes, whose memory counts too.
        self.notes: list[str] = []  # What the user should be told about the search.
        self.interrupted = False
        self._share: float = 1
        self._began = perf_counter()
        self._held_before: int | None = None  # Measured late: most searches end within a slice.

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"watcher": None}

    def resumed(self, elapsed: float, watcher: Watcher | None) -> "Budget":
        """The budget that was left after `elapsed` seconds, for each job that continues from
        there."""
        rest = Budget(self.seconds, self.memory, watcher, self.max_states)
        rest._began, rest._held_before = rest._began - elapsed, self._held_before
        return rest

    def elapsed(self) -> float:
        return perf_counter() - self._began

    def seconds_left(self) -> float:
        return self.seconds * self._share - self.elapsed() if self.seconds else inf

    @contextmanager
    def until_stopped(self) -> Iterator[None]:
        """A limit or Ctrl-C ends the block early, and leaves a note."""
        try:
            yield
        except LimitReachedError as limit:
            self.notes.append(Note("limit", str(limit)))
        except MemoryError:
            self.notes.append(Note("limit", NO_MEMORY))
        except KeyboardInterrupt as interrupt:
            self.interrupted = True
            self.notes += [Note("interrupted", "interrupted"), *interrupt.args]

    @contextmanager
    def clock_stopped(self) -> Iterator[None]:
        """Keeps a block from counting against the time limit."""
        seconds, self.seconds, before = self.seconds, 0, self.elapsed()
        yield
        self.seconds = seconds
        self._began += self.elapsed() - before

    @contextmanager
    def limited_to(self, share: float) -> Iterator[None]:
        """Lets a block use only a share of the time and memory, leaving the rest for later work."""
        self._share = share
        try:
            yield
        finally:
            self._share = 1

    @contextmanager
    def for_solving(self) -> Iterator["Budget"]:
        """A budget with a third of the time, for an optional search during an analysis."""
        seconds = self.seconds or (0 if self.max_states else AUTO_SECONDS)
        memory = self.memory - self._used()
        try:
            yield Budget(seconds / 3, memory, self.watcher, self.max_states, None, self.cores)
        except (LimitReachedError, MemoryError) as limit:
            self.notes += filter(None, [getattr(limit, "line", None)])

    def has_spare_core(self, since: float) -> bool:
        """True only for a search that has run far longer than it takes to start a process."""
        seconds = self.elapsed() - since
        if self.cores == 1 or self.watched or seconds < FORK_SECONDS:
            return False
        from rushsolve.parallel.threads import can_fork

        if not can_fork() and seconds < SPAWN_SECONDS:
            return False
        # A forked process starts as a copy of this one, and keeps that copy to its end.
        return self._used() + memory_in_use() < self.memory * ROOM_FOR_TWO

    def note_expansion(
        self,
        state: Any,
        depth: float,
        score: Any,
        parent: Any = None,
        move: Any = None,
        source: Any = None,
    ) -> Any:
        """A search calls this before each expansion, if the budget is `watched`.

        Returns what to give as the `parent` of this state's children.
        """
        if self.states_left is not None:
            if not self.states_left:
                states = "1 state" if self.max_states == 1 else f"{self.max_states:,} states"
                raise LimitReachedError(f"the limit of {states} was reached (see --max-states)")
            self.states_left -= 1
        if self.trace is None:
            return None
        alone = isinstance(score, tuple) and len(score) == 1
        return self.trace(source, state, depth, score[0] if alone else score, parent, move)

    def claim(self, size: int) -> None:
        """Raise LimitReachedError unless there is room for `size` more bytes. Partners may claim
        at the same moment, so each process can have only its share of what is left."""
        if self._used() + size * (1 + len(self.partners)) > self.memory * self._share:
            raise LimitReachedError("the memory limit was reached (see --memory-limit)")

    def claim_growth(self, table: Sized) -> None:
        """Claims memory for a nearly full set or dict, which Python is about to double in size."""
        size = sys.getsizeof(table)
        if 1 << 20 < size < NEARLY_FULL * len(table):
            self.claim(2 * size if isinstance(table, set) else size * 5 // 4)  # A dict fills later.

    def _used(self) -> int:
        in_use = memory_in_use() + sum(map(memory_in_use, self.partners))
        if self._held_before is None:
            self._held_before = in_use
        return in_use - self._held_before

    def check(self, progress: Callable[[float], Progress]) -> None:
        """Between two slices of work: raise LimitReachedError, or tell the watcher."""
        now = self.elapsed()
        if self.seconds and now >= self.seconds * self._share:
            raise LimitReachedError(time_limit_message(self.seconds))
        if self.is_default_time and not self.is_proof_in_reach and now >= NO_PROOF_SECONDS:
            raise LimitReachedError(
                "proving the shortest solution would take too long, so the search stopped early; "
                "to keep looking for a shorter solution, give a time limit, such as --time-limit "
                "60"
            )
        if now > SLICE:
            self.claim(0)
            if self.watcher:
                self.watcher(progress(now))

    def spend(
        self, work: Callable[[int], bool], progress: Callable[[float], Progress], effort: int = 1
    ) -> None:
        """Call `work(effort)` until it returns True, with an effort that lasts about a slice."""
        global running
        before, outer, running = self.elapsed(), running, self
        try:
            while not work(effort):
                self.check(progress)
                now = self.elapsed()
                took, before = now - before, now
                effort = min(int(effort * min(SLICE / (took + 1e-9), 32)) + 1, MAX_EFFORT)
        finally:
            running = outer


running: Budget | None = None  # The budget of the search under way, for the watchdog to look at.


def time_limit_message(seconds: float) -> str:
    return f"the time limit of {seconds:g} s was reached (see --time-limit)"
