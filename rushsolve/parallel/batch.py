"""The one batch runner: a job over many items, on any `Executor`, with the answers in order.

Items are sent in chunks, each sized to take a few hundredths of a second.
"""

import pickle
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from queue import Empty, SimpleQueue
from threading import Semaphore
from time import perf_counter
from typing import Any

from rushsolve.errors import WorkerDiedError
from rushsolve.parallel import pool
from rushsolve.parallel.chunks import Chunk, SlowItem, TooSlow, run_chunk
from rushsolve.parallel.executors import workers_of
from rushsolve.parallel.feed import Feed
from rushsolve.parallel.stages import Job, Send, SerialBatch, as_stages, finished

MAX_CHUNK = 256
WINDOW = 2048  # Items that may be begun while an earlier one is unanswered. It bounds the memory.
MAX_UNREAD = 256  # Messages. Beyond that, workers wait for a slow reader of the output.
TICK = 0.1
HEAD_START = 0.0 if sys.platform == "linux" else 0.5
"""Seconds of work in this process before workers start, which takes that long without a fork."""


class Batch(SerialBatch):
    """Runs `jobs` chunks at once on an executor, or on a pool of its own if it is given none.

    `lost(item, error)` gives the answer for an item that killed its worker. `watcher` gets the
    messages of the first item that is unanswered; with `every_message`, none is left out.
    Only our own `WorkerPool` can pass on messages.
    """

    def __init__(
        self,
        job: Job,
        lost: Callable[[Any, WorkerDiedError], Any],
        jobs: int,
        executor: Executor | None,
        watcher: Send,
        every_message: bool,
    ) -> None:
        super().__init__(job, watcher)
        self.lost, self.jobs, self.every_message = lost, jobs, every_message
        self.workers = workers_of(executor)
        self.futures: dict[int, Future[Any]] = {}
        self.suspects: Chunk = {}  # Items that wait to be tried again, with nothing beside them.
        self.last_suspect: int | None = None
        self.head_start = 0.0 if executor else HEAD_START
        self.chunk_size, self.is_interrupted = 1, False
        self.running: dict[int, Chunk] = {}  # By the number of the chunk's first item.
        self.slow: set[int] = set()
        self.handed_back: Chunk = {}
        self.ready: Chunk = {}
        self.begun = self.done = 0
        self.events: SimpleQueue[SlowItem | tuple[int, Future[Any]]] = SimpleQueue()
        self.room_for_messages = Semaphore(MAX_UNREAD)

    def __exit__(self, *_: object) -> None:
        self.workers.stop(self.futures.values())

    def answers(self, items: Iterator[Any], read_ahead: int | None = None) -> Iterator[list[Any]]:
        """As many answers at a time as are ready. While it waits, it yields empty lists."""
        if self.head_start <= 0:
            self._start_workers()  # Before the feed's thread, which would rule out a fork.
        feed = Feed(items, read_ahead)
        yield from self._work_alone(feed)
        packed_job = pickle.dumps(self.job)
        while not (feed.ended and self.done == self.begun):
            self._start_workers()
            self._hand_out(packed_job, feed)
            if not self.running:
                feed.wait(TICK)
            else:
                self._take_event(0.005 if len(self.running) < self.jobs else TICK)
            yield self._take_ready()

    def last_answers(self, had: int) -> list[Any]:
        """After Ctrl-C: what the slow items have come to, to follow the `had` answers so far."""
        if had != self.done or not self.workers.has_messages:
            return []  # Some answers were lost on their way, and none may follow a gap.
        # Quick answers are not worth a wait on a pipe that nobody reads. But a user's code that
        # hangs has not even reported that it is slow.
        awaited = set(self.slow if self.workers.is_ours else self.running)
        self.is_interrupted = True
        self.workers.executor.interrupt()
        while not awaited.isdisjoint(self.running) and self._take_event(pool.INTERRUPT_SECONDS):
            pass
        return self._take_ready()

    def _work_alone(self, feed: Feed[Any]) -> Iterator[list[Any]]:
        """A small batch ends here. An item that outlasts the time is begun again by a worker."""

        def watch(_: object) -> None:
            if perf_counter() > deadline:
                raise TooSlow

        while self.head_start > 0 and not feed.ended:
            feed.wait(TICK)
            deadline = perf_counter() + self.head_start
            for item in feed.take(1):
                self.begun += 1
                try:
                    self.ready[self.done] = finished(as_stages(self.job, item, watch))
                except TooSlow:
                    self.handed_back[self.done] = item
                self.head_start = deadline - perf_counter()
            yield self._take_ready()

    def _start_workers(self) -> None:
        self.jobs = self.workers.start(self.jobs, self._receive_message)

    def _receive_message(self, message: SlowItem) -> None:
        self.room_for_messages.acquire()
        self.events.put(message)

    def _hand_out(self, packed_job: bytes, feed: Feed[Any]) -> None:
        if self.suspects and not self.running:
            self.last_suspect = number = min(self.suspects)
            self._submit(packed_job, {number: self.suspects.pop(number)})
        if self.suspects or self.last_suspect in self.running:
            return
        # Where items are quick, spare chunks wait for the first workers that are free.
        is_quick = self.chunk_size > 1 and not self.slow
        spare = is_quick * (self.jobs if self.workers.is_remote else 1)
        while len(self.running) < self.jobs + spare:
            numbers = sorted(self.handed_back)[: self.chunk_size]
            chunk = {number: self.handed_back.pop(number) for number in numbers}
            if not chunk and self.begun - self.done < max(WINDOW, 2 * self.jobs * self.chunk_size):
                chunk = dict(enumerate(feed.take(self.chunk_size), self.begun))
                self.begun += len(chunk)
            if not chunk:
                return
            self._submit(packed_job, chunk)

    def _submit(self, packed_job: bytes, chunk: Chunk) -> None:
        first = min(chunk)
        self.running[first] = chunk
        arguments = packed_job, chunk, self.workers.has_messages, self.every_message
        future = self.futures[first] = self.workers.executor.submit(run_chunk, *arguments)
        future.add_done_callback(lambda _: self.events.put((first, future)))

    def _take_event(self, timeout: float) -> bool:
        try:
            event = self.events.get(timeout=timeout)
        except Empty:
            return False
        if isinstance(event, SlowItem):
            self._take_message(event)
        else:
            self._take_result(*event)
        return True

    def _take_message(self, slow: SlowItem) -> None:
        self.room_for_messages.release()
        chunk = self.running[slow.chunk]
        if len(chunk) > 1:
            self.ready |= slow.earlier_answers
            self.handed_back |= {number: chunk[number] for number in chunk if number > slow.number}
            self.running[slow.chunk] = {slow.number: chunk[slow.number]}
            self.chunk_size = max(1, len(slow.earlier_answers))
        self.slow.add(slow.chunk)
        if slow.number == self.done:
            self.watcher(slow.message)

    def _take_result(self, first: int, future: Future[Any]) -> None:
        chunk = self.running.pop(first)
        self.slow.discard(first)
        del self.futures[first]
        try:
            answers, seconds, gave_up = future.result()
        except WorkerDiedError as error:
            self._take_loss(chunk, error)
            return
        self.ready |= answers
        if gave_up:
            self._split({number: chunk[number] for number in chunk.keys() - answers.keys()})
            return
        if chunk.keys() - answers.keys() and not self.is_interrupted:
            raise KeyboardInterrupt  # The job has raised it.
        target = self.workers.chunk_seconds
        fitting = 0 if self.every_message else int(target * len(answers) / (seconds + 1e-6))
        self.chunk_size = max(1, min(fitting, 4 * self.chunk_size, MAX_CHUNK))

    def _take_loss(self, chunk: Chunk, error: WorkerDiedError) -> None:
        if len(chunk) > 1:  # It is not known which item is to blame.
            self._split(chunk)
        elif self.workers.is_remote and not error.explanation and self.last_suspect not in chunk:
            self.suspects |= chunk  # Its machine may have shut down, or another item crashed it.
        else:
            self.ready |= {number: self.lost(item, error) for number, item in chunk.items()}

    def _split(self, chunk: Chunk) -> None:
        """These items are tried again, one at a time."""
        self.handed_back |= chunk
        self.chunk_size = 1

    def _take_ready(self) -> list[Any]:
        answers = []
        while self.done in self.ready:
            answers.append(self.ready.pop(self.done))
            self.done += 1
        return answers
