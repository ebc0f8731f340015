"""On a Dask worker: hands each call on to a child process, and waits for its reply.

A worker runs its calls in threads, which share one core and one memory, and can't be stopped.
A process has its own limits, and can be ended. If it crashes, the worker goes on.
"""

import pickle
import tempfile
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from functools import partial
from multiprocessing import current_process
from pkgutil import resolve_name
from threading import Lock, Timer
from typing import Any, NamedTuple

from rushsolve.errors import RushsolveError, WorkerDiedError
from rushsolve.parallel import threads
from rushsolve.parallel.pool import WorkerPool

VERSION_NAME = "rushsolve:__version__"  # Every release can be asked for this.
VERSION = resolve_name(VERSION_NAME)
TICK = 0.1
IDLE_SECONDS = 10  # A client that was killed never says that its run has ended.


class Supervisor(NamedTuple):
    """Watches over a user's code. Both functions are given a folder for their logs."""

    start: Callable[[str], object]  # Runs in the child process, before its first call.
    explain: Callable[[WorkerDiedError, str], Exception]  # Runs in the worker, if the child dies.


class RelayProcess:
    """A child process that serves one run, with a temporary folder that ends when it does."""

    def __init__(self, run_id: str, supervisor: Supervisor | None, worker: Any) -> None:
        self.run_id, self.supervisor = run_id, supervisor
        # If the worker is killed, Dask clears its folder away later.
        self.folder = tempfile.TemporaryDirectory(
            dir=worker.local_directory, ignore_cleanup_errors=True
        )
        memory = (worker.memory_manager.memory_limit or 0) // worker.state.nthreads or None
        self.pool = WorkerPool(partial(_prepare, self.folder.name, memory, supervisor))
        self.idle_timer: Timer | None = None
        current_process().daemon = False  # Dask's workers are daemons, which may have no children.
        self.pool.grow(1)

    def explain(self, error: WorkerDiedError) -> None:
        if self.supervisor:
            explained = self.supervisor.explain(error, self.folder.name)
            error.explanation = None if explained is error else explained

    def stop(self) -> None:
        self.pool.shutdown(wait=False)
        self.folder.cleanup()


_idle: list[RelayProcess] = []
_lock = Lock()


def run(version: str, run_id: str, supervisor: bytes, request: bytes) -> bytes:
    """Keep this name and the first argument, so that other releases are told of the difference."""
    if version != VERSION:
        raise ImportError(f"it has rushsolve {VERSION}, and not {version}")
    from distributed import get_worker

    worker: Any = get_worker()
    process = _take_idle(run_id) or RelayProcess(run_id, pickle.loads(supervisor), worker)
    future = process.pool.submit(_answer, request)
    while not wait([future], TICK).done:
        if not _is_wanted(worker):
            process.pool.shutdown(wait=False)
    try:
        reply: bytes = future.result()
    except WorkerDiedError as error:
        process.explain(error)
        process.stop()
        return pack((None, error))
    _put_idle(process)
    return reply


def end_run(run_id: str) -> None:
    while process := _take_idle(run_id):
        process.stop()


def pack(value: object) -> bytes:
    """Unlike `pickle`, this can send a lambda, or a function from a script or a notebook."""
    import cloudpickle

    return bytes(cloudpickle.dumps(value))


def unpack(reply: bytes) -> Any:
    result, error = pickle.loads(reply)
    if error:
        raise error
    return result


def _is_wanted(worker: Any) -> bool:
    """Dask can't stop a call that was cancelled, or whose client has gone. It only marks it."""
    task = worker.state.tasks.get(worker.get_current_task())
    is_closing = worker.status.name in ("closing", "closed", "failed")
    return task is not None and task.state != "cancelled" and not is_closing


def _take_idle(run_id: str) -> RelayProcess | None:
    with _lock:
        process = next((each for each in _idle if each.run_id == run_id), None)
        if process and process.idle_timer:
            _idle.remove(process)
            process.idle_timer.cancel()
        return process


def _put_idle(process: RelayProcess) -> None:
    def expire() -> None:
        with _lock:
            if process in _idle:
                _idle.remove(process)
                process.stop()

    with _lock:
        _idle.append(process)
        process.idle_timer = Timer(IDLE_SECONDS, expire)
        process.idle_timer.daemon = True
        process.idle_timer.start()


def _prepare(folder: str, memory: int | None, supervisor: Supervisor | None) -> None:
    tempfile.tempdir, threads.memory_share = folder, memory
    if supervisor:
        supervisor.start(folder)


def _answer(request: bytes) -> bytes:
    try:
        return pack((pickle.loads(request)(), None))
    except Exception as error:
        with suppress(Exception):
            return pack((None, error))
        return pack((None, RushsolveError(repr(error))))
