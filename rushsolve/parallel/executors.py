"""The kinds of executor that a batch can run on. All that differs between them is here."""

import os
from collections.abc import Iterable
from concurrent.futures import Executor, Future
from typing import Any

from rushsolve.errors import OptionError, shown
from rushsolve.parallel.pool import WorkerPool
from rushsolve.parallel.stages import Send


class Workers:
    """Any standard executor. If it `is_ours`, it was made for this batch, and ends with it."""

    chunk_seconds = 0.05  # Long enough to hide the cost of handing over, and too short to notice.
    has_messages = False  # Whether a running chunk can report its progress, and be interrupted.
    is_remote = False  # Whether a worker may vanish for reasons that have nothing to do with us.

    def __init__(self, executor: Any, is_ours: bool = False) -> None:
        self.executor, self.is_ours = executor, is_ours

    def start(self, jobs: int, listener: Send) -> int:
        """Returns how many chunks can run at once. The standard library's pools know that."""
        return getattr(self.executor, "_max_workers", None) or max(jobs, os.cpu_count() or 1)

    def stop(self, unfinished: Iterable[Future[Any]]) -> None:
        if self.is_ours:
            self.executor.shutdown(wait=False, cancel_futures=True)
        elif not self.has_messages:
            for future in unfinished:
                future.cancel()


class PoolWorkers(Workers):
    has_messages = True

    def start(self, jobs: int, listener: Send) -> int:
        self.executor.listener = listener
        self.executor.grow(jobs)
        return jobs


class ClusterWorkers(Workers):
    chunk_seconds = 0.25  # Handing over to a cluster costs far more.
    is_remote = True

    def start(self, jobs: int, listener: Send) -> int:
        return max(1, int(self.executor.count_threads()))  # One chunk waits for the first worker.


def workers_of(executor: Executor | None) -> Workers:
    """With no executor, a new pool. A Dask client counts as an executor too."""
    if executor is None:
        return PoolWorkers(WorkerPool(), is_ours=True)
    if isinstance(executor, WorkerPool):
        return PoolWorkers(executor)
    if hasattr(executor, "count_threads"):  # A `Cluster`, whose module is slow to import.
        return ClusterWorkers(executor)
    if any(kind.__module__.startswith("distributed.") for kind in type(executor).__mro__):
        from rushsolve.parallel.cluster import as_cluster

        return ClusterWorkers(as_cluster(executor), is_ours=True)
    if not callable(getattr(executor, "submit", None)):
        raise OptionError(f"executor is {shown(executor)}; give a concurrent.futures.Executor")
    return Workers(executor)
