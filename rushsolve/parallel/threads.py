"""Threads that never keep a process from ending."""

from collections.abc import Callable
from threading import Thread


def in_background(action: Callable[[], None]) -> Thread:
    thread = Thread(target=action, daemon=True)
    try:
        thread.start()
    except RuntimeError as error:  # There is no room for its stack.
        raise MemoryError from error
    return thread
