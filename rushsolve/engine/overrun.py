"""Applies the limits to work other than a search, such as reading an answer or drawing a GIF.

A search checks its budget between slices. Such work has no slices, so a thread watches the budget
for it, and raises an exception in it at a limit.
"""

import threading
from collections.abc import Callable
from ctypes import c_ulong, py_object, pythonapi
from typing import TypeVar

from rushsolve.engine.budget import Budget, LimitReachedError, time_limit_message
from rushsolve.parallel.threads import in_background

Value = TypeVar("Value")

TICK = 0.02  # Seconds between two looks at the budget.


class _Overrun(BaseException):
    """No `except Exception` within the work can swallow this."""


def run_within_limits(budget: Budget, task: str, work: Callable[[], Value]) -> Value:
    """Call `work`. At a limit, raise a LimitReachedError that names the limit and the `task`."""
    worker, finished, reasons = threading.get_ident(), threading.Event(), list[str]()

    def watch() -> None:
        try:
            while not finished.wait(TICK):
                if budget.seconds_left() < 0:
                    raise LimitReachedError(time_limit_message(budget.seconds))
                budget.claim(0)
        except LimitReachedError as limit:
            reasons.append(str(limit))
            pythonapi.PyThreadState_SetAsyncExc(c_ulong(worker), py_object(_Overrun))

    budget.claim(0)  # The first claim notes how much memory is in use already.
    try:
        watcher = in_background(watch)
        try:
            return work()
        finally:
            finished.set()
            watcher.join()  # An exception that it has just sent arrives by now.
    except (_Overrun, Exception):  # A model's guard turns any exception into an error of ours.
        if not reasons:
            raise
    raise LimitReachedError(f"{reasons[0]} while {task}")
