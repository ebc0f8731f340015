"""Threads that never keep a process from ending."""

import sys
from collections.abc import Callable
from threading import Thread, active_count, local

memory_share: int | None = None
"""In a process that works for one thread of a cluster: the bytes that this thread may use."""


class _ThisThread(local):
    shares_process = False  # Whether it is an executor's, and so works beside the caller's threads.


this_thread = _ThisThread()


def can_fork() -> bool:
    """Forking is far quicker than spawning, but safe only on Linux and with one thread."""
    return sys.platform == "linux" and active_count() == 1


def in_background(action: Callable[[], None]) -> Thread:
    thread = Thread(target=action, daemon=True)
    try:
        thread.start()
    except RuntimeError as error:
        if isinstance(error.__context__, KeyboardInterrupt):  # Ctrl-C upset one of its locks.
            raise error.__context__ from None
        raise MemoryError from error  # There is no room for its stack.
    return thread
