"""A worker process: it is sent a chunk of items, and sends back their answers."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from time import perf_counter
from typing import Any, NamedTuple

from rushsolve.engine.budget import Watcher
from rushsolve.parallel.threads import in_background

Job = Callable[[Any, Watcher], Any]


class Reply(NamedTuple):
    answers: list[Any]
    """For the first items of the chunk."""
    seconds: float
    stuck: bool = False
    """The next item is slow. The worker stays with it, and gives back those after it."""


class Worker:
    """The parent's handle on a worker."""

    def __init__(self, job: Job, method: str) -> None:
        context: Any = get_context(method)
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(job, theirs), daemon=True)
        self.chunk: list[tuple[int, Any]] = []  # Numbered items that it has not answered.
        self.stuck = False
        with _ctrl_c_put_off(method):
            self.process.start()
        theirs.close()

    def give(self, chunk: list[tuple[int, Any]]) -> None:
        self.chunk = chunk
        self._send([item for _, item in chunk])

    def interrupt(self) -> None:
        """Ctrl-C for a stuck worker. Unlike a signal, it strikes only between two slices."""
        self._send([])

    def reply(self) -> Reply | None:
        """None if the worker has died."""
        try:
            reply: Reply = self.pipe.recv()
        except (EOFError, OSError):
            return None
        return reply

    def stop(self) -> int:
        """Returns the exit code: minus the signal's number, if one ended it."""
        self.process.kill()
        self.process.join()
        self.pipe.close()
        return int(self.process.exitcode)

    def _send(self, items: list[Any]) -> None:
        with suppress(OSError):  # If it has died, `reply` will tell.
            self.pipe.send(items)


@contextmanager
def _ctrl_c_put_off(method: str) -> Iterator[None]:
    """A child inherits the mask, and so is safe until it gets to ignore the signal."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    if method == "spawn":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Starting it later would lift the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(job: Job, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends its workers.
    with suppress(EOFError, OSError, MemoryError):
        in_background(_end_with_parent)
        while True:
            _work(job, pipe.recv(), pipe)


def _end_with_parent() -> None:
    """A parent that is killed can't end its workers."""
    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _work(job: Job, items: Sequence[Any], pipe: Connection) -> None:
    answers: list[Any] = []
    began, stuck = perf_counter(), False

    def watch(progress: object) -> None:
        nonlocal stuck
        if pipe.poll():
            raise KeyboardInterrupt
        if not stuck:
            pipe.send(Reply(answers, perf_counter() - began, stuck=True))
            answers.clear()
            stuck = True

    with suppress(KeyboardInterrupt):  # From a job that has nothing to give so far.
        for item in items:
            answer = job(item, watch)
            answers.append(answer)
            if stuck:
                break
    pipe.send(Reply(answers, perf_counter() - began))
