"""Hands items to workers in chunks, and puts the answers back in order."""

import sys
from collections.abc import Callable, Iterator
from multiprocessing.connection import wait
from time import perf_counter
from types import GeneratorType
from typing import Any, Self

from rushsolve.errors import OptionError
from rushsolve.parallel.feed import Feed
from rushsolve.parallel.stages import finished
from rushsolve.parallel.worker import Job, Worker

CHUNK_SECONDS = 0.03  # Long enough to hide the cost of handing over, short enough not to be seen.
MOST_IN_CHUNK = 256
WINDOW = 2048  # Items that may be begun while an earlier one is unanswered. It bounds memory.
TICK = 0.1
GRACE = 2.0  # Seconds for an interrupted worker to say what it has found.
MOST_ON_WINDOWS = 61  # It can wait for only so many pipes at once.
HEAD_START = 0.0 if sys.platform == "linux" else 0.5
"""Seconds of work before there are workers. About so long takes one to start, if not forked."""


class _TooSlow(BaseException):
    """Passes through a job's own handling of errors."""


class Pool:
    """`lost(item, exit_code)` gives the answer for an item that a worker died of."""

    def __init__(self, job: Job, lost: Callable[[Any, int], Any], size: int) -> None:
        self.job, self.lost = job, lost
        self.size = min(size, MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self.workers: list[Worker] = []
        self.given_back: list[tuple[int, Any]] = []
        self.answers: dict[int, Any] = {}
        self.begun = self.done = 0
        self.chunk_size = 1
        self.head_start = HEAD_START  # What is left of it.
        self.progress: Any = None  # What the job last told of the first item that is unanswered.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self.workers:
            worker.process.kill()
        for worker in self.workers:
            worker.stop()

    def map(self, items: Iterator[Any], ahead: int | None = None) -> Iterator[list[Any]]:
        """The answers, as many at a time as are ready: none, now and then, while it waits."""
        if self.head_start <= 0:
            self._start_workers()  # While there is no thread to bar a fork.
        feed = Feed(items, ahead)
        yield from self._work_alone(feed)
        while not (feed.ended and self.done == self.begun):
            self._hand_out(feed)
            yield self._ready()
            busy = {worker.pipe: worker for worker in self.workers if worker.chunk}
            if not busy:
                feed.wait(TICK)
                continue
            hungry = len(busy) < self.size and not feed.ended
            for pipe in wait(list(busy), 0.005 if hungry else TICK):
                self._receive(busy[pipe])

    def last_answers(self, had: int) -> list[Any]:
        """After Ctrl-C: what slow jobs have come to, to follow the `had` answers so far."""
        if had != self.done:  # Some were lost on their way, and no answer may follow a gap.
            return []
        stuck = [worker for worker in self.workers if worker.stuck]
        if not stuck:  # Quick answers are not worth a wait on a pipe that nobody reads.
            return []
        for worker in stuck:
            worker.interrupt()
        for worker in stuck:
            while worker.stuck and worker.pipe.poll(GRACE):
                self._receive(worker)
        return self._ready()

    def _work_alone(self, feed: Feed[Any]) -> Iterator[list[Any]]:
        """A small batch ends here. An item that outlasts the time is begun anew by a worker."""

        def watch(_: object) -> None:
            if perf_counter() > deadline:
                raise _TooSlow

        while self.head_start > 0 and not feed.ended:
            feed.wait(TICK)
            deadline = perf_counter() + self.head_start
            for item in feed.take(1):
                self.begun += 1
                try:
                    answer = self.job(item, watch)
                    is_staged = isinstance(answer, GeneratorType)
                    self.answers[self.done] = finished(answer) if is_staged else answer
                except _TooSlow:
                    self._take_back([(self.done, item)])
                self.head_start = deadline - perf_counter()
            yield self._ready()

    def _start_workers(self) -> None:
        while len(self.workers) < self.size:
            try:
                self.workers.append(Worker(self.job))
            except OSError as error:
                raise OptionError(
                    f"can't start {self.size} workers: {error.strerror}; ask for fewer with -j"
                ) from error

    def _hand_out(self, feed: Feed[Any]) -> None:
        for worker in [w for w in self.workers if not (w.chunk or w.process.is_alive())]:
            self._remove_dead(worker)  # It died idle, so no item is to blame.
        if self.given_back or not feed.ended:
            self._start_workers()
        for worker in self.workers:
            if worker.chunk:
                continue
            chunk = self.given_back[: self.chunk_size]
            del self.given_back[: self.chunk_size]
            if not chunk and self.begun - self.done < max(WINDOW, 2 * self.size * self.chunk_size):
                chunk = list(enumerate(feed.take(self.chunk_size), self.begun))
                self.begun += len(chunk)
            if chunk:
                worker.give(chunk)

    def _receive(self, worker: Worker) -> None:
        worker.stuck = False  # If Ctrl-C cuts this short, the worker is not asked again.
        reply, chunk = worker.receive(), worker.chunk
        if reply is None:
            self._remove_dead(worker)
            return
        count = len(reply.answers)
        self.answers.update(zip((number for number, _ in chunk), reply.answers, strict=False))
        worker.chunk = chunk[count : count + reply.stuck]
        worker.stuck = reply.stuck
        if reply.stuck and worker.chunk[0][0] == self.done:
            self.progress = reply.progress
        self._take_back(chunk[count + reply.stuck :])
        if reply.stuck and len(chunk) == 1:
            return  # It only tells its progress.
        fitting = int(CHUNK_SECONDS * count / (reply.seconds + 1e-6))
        self.chunk_size = max(1, min(fitting, 4 * self.chunk_size, MOST_IN_CHUNK))

    def _remove_dead(self, worker: Worker) -> None:
        self.workers.remove(worker)
        code = worker.stop()
        if len(worker.chunk) == 1:
            ((number, item),) = worker.chunk
            self.answers[number] = self.lost(item, code)
        else:  # It is not known which item it had come to, so they are tried again.
            self._take_back(worker.chunk)
            self.chunk_size = 1

    def _take_back(self, chunk: list[tuple[int, Any]]) -> None:
        if chunk:
            self.given_back = sorted(self.given_back + chunk, key=lambda pair: pair[0])

    def _ready(self) -> list[Any]:
        ready = []
        while self.done in self.answers:
            ready.append(self.answers.pop(self.done))
            self.done += 1
            self.progress = None
        return ready
