"""A worker process: it is sent a chunk of items, and sends back their answers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from time import perf_counter
from types import GeneratorType
from typing import Any, NamedTuple

from rushsolve.parallel.child import Child
from rushsolve.parallel.stages import Stages, finished

Job = Callable[[Any, Callable[[Any], None]], Any]
"""Answers an item. If that is slow, it calls the function now and then. It may return `Stages`."""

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

    def __init__(self, job: Job) -> None:
        super().__init__(_serve, job)
        self.chunk: list[tuple[int, Any]] = []  # Numbered items that it has not answered.
        self.stuck = False

    def give(self, chunk: list[tuple[int, Any]]) -> None:
        self.chunk = chunk
        self.send([item for _, item in chunk])

    def interrupt(self) -> None:
        """Ctrl-C for a stuck worker. Unlike a signal, it acts only between two slices."""
        self.send([])


def _serve(pipe: Connection, job: Job) -> None:
    while True:
        _work(job, pipe.recv(), pipe)


def _work(job: Job, items: Sequence[Any], pipe: Connection) -> None:
    answers: dict[int, Any] = {}
    began, stuck, told = perf_counter(), False, 0.0

    def stages(number: int, item: Any) -> Stages[None]:
        answer = job(item, partial(watch, number))
        answers[number] = (yield from answer) if isinstance(answer, GeneratorType) else answer

    def reply(is_stuck: bool, progress: object = None) -> None:
        ready = [answers.pop(number) for number in sorted(answers)]
        pipe.send(Reply(ready, perf_counter() - began, is_stuck, progress))

    def watch(number: int, progress: object) -> None:
        nonlocal stuck, told
        if pipe.poll():
            raise KeyboardInterrupt
        if not stuck:
            for later in range(number + 1, len(items)):
                under_way[later].close()
                answers.pop(later, None)
            for earlier in under_way[:number]:
                finished(earlier)
        if not stuck or perf_counter() - told > REPORT_SECONDS:
            stuck, told = True, perf_counter()
            reply(True, progress)

    under_way = [stages(number, item) for number, item in enumerate(items)]
    with suppress(KeyboardInterrupt):  # From a job that has nothing to give so far.
        left = under_way
        while left:
            left = [each for each in left if next(each, True) is None]
    reply(False)
