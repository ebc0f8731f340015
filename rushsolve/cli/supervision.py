"""Keeps a user's own code out of the command's process, so that the command always answers.

A command that names a model or a scorer's file runs them in workers, each with a watchdog.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from rushsolve.engine.budget import LimitReachedError
from rushsolve.errors import RushsolveError, WorkerDiedError

if TYPE_CHECKING:
    from rushsolve.custom.watchdog import Watchdog
    from rushsolve.parallel.cluster import Cluster
    from rushsolve.parallel.pool import WorkerPool

Value = TypeVar("Value")

USER_CODE_ERRORS = RushsolveError, LimitReachedError, WorkerDiedError

pool: "WorkerPool | None" = None
"""The supervised workers, if this command runs a user's code."""
_watchdog: "Watchdog | None" = None  # Set in those workers.
_log_folder, _seconds = "", 0.0


@contextmanager
def supervising(seconds: float, runs_here_too: bool) -> Iterator[None]:
    """A command that draws or plays a model has to call it in this process as well."""
    from tempfile import TemporaryDirectory

    from rushsolve.custom.watchdog import Watchdog
    from rushsolve.parallel.pool import WorkerPool

    global pool, _log_folder, _seconds
    _seconds = seconds
    with ExitStack() as stack:
        _log_folder = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        pool = WorkerPool(partial(_start_watchdog, seconds, _log_folder))
        try:
            sys.stdout.flush()  # A forked worker would write it a second time.
            pool.grow(1)
            if runs_here_too:
                stack.callback(Watchdog(seconds).stop)
            yield
        finally:
            pool.shutdown(wait=False)
            pool = None


def supervise_cluster(cluster: "Cluster") -> None:
    """If this command runs a user's code, the cluster's workers get the same watchdog."""
    from rushsolve.custom.watchdog import explain_worker_death
    from rushsolve.parallel.relay import Supervisor

    if pool:
        cluster.supervisor = Supervisor(partial(_start_watchdog, _seconds), explain_worker_death)


def _start_watchdog(seconds: float, log_folder: str) -> None:
    from rushsolve.custom.watchdog import Watchdog

    global _watchdog
    _watchdog = Watchdog(seconds, log_folder)


def limit_calls(seconds: float | None) -> None:
    if _watchdog:
        _watchdog.limit_calls(seconds)


def run_supervised(function: Callable[..., Value], *arguments: Any) -> Value:
    """Call a function that may run a user's code. Its result must be one that can be pickled."""
    if pool is None:
        return function(*arguments)
    try:
        value: Value = pool.call(partial(_without_call_limit, function, *arguments))
    except WorkerDiedError as error:
        raise explain_death(error) from None
    return value


def _without_call_limit(function: Callable[..., Value], *arguments: Any) -> Value:
    limit_calls(None)
    return function(*arguments)


def explain_death(error: WorkerDiedError) -> Exception:
    """The error with the line of the user's code that caused it, if any did."""
    if pool is None or error.explanation:
        return error.explanation or error
    from rushsolve.custom.watchdog import explain_worker_death

    return explain_worker_death(error, _log_folder)
