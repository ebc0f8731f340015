"""A worker process: it is sent a chunk of items, and sends back their answers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from time import perf_counter
from typing import Any, NamedTuple

from rushsolve.parallel.child import Child

Job = Callable[[Any, Callable[[Any], None]], Any]
"""Answers an item. If that is slow, it calls the function now and then."""
Prepare = Callable[[Any], Any] | None

REPORT_SECONDS = 0.2


class Reply(NamedTuple):
    answers: list[Any]
    """For the first items of the chunk."""
    seconds: float
    stuck: bool = False
    """The next item is slow. The worker stays with it, and gives back those after it."""
    progress: Any = None
    """How far it has come with that one."""


class Worker(Child):
    """The parent's handle on a worker."""

    def __init__(self, job: Job, prepare: Prepare) -> None:
        super().__init__(_serve, job, prepare)
        self.chunk: list[tuple[int, Any]] = []  # Numbered items that it has not answered.
        self.stuck = False

    def give(self, chunk: list[tuple[int, Any]]) -> None:
        self.chunk = chunk
        self.send([item for _, item in chunk])

    def interrupt(self) -> None:
        """Ctrl-C for a stuck worker. Unlike a signal, it acts only between two slices."""
        self.send([])


def _serve(pipe: Connection, job: Job, prepare: Prepare) -> None:
    while True:
        _work(job, prepare, pipe.recv(), pipe)


def _work(job: Job, prepare: Prepare, items: Sequence[Any], pipe: Connection) -> None:
    answers: list[Any] = []
    began, stuck, told = perf_counter(), False, 0.0

    def watch(progress: object) -> None:
        nonlocal stuck, told
        if pipe.poll():
            raise KeyboardInterrupt
        if not stuck or perf_counter() - told > REPORT_SECONDS:
            stuck, told = True, perf_counter()
            pipe.send(Reply(answers, told - began, stuck, progress))
            answers.clear()

    with suppress(KeyboardInterrupt):  # From a job that has nothing to give so far.
        for item in list(map(prepare, items)) if prepare else items:
            answer = job(item, watch)
            answers.append(answer)
            if stuck:
                break
    pipe.send(Reply(answers, perf_counter() - began))
