"""Write a file whole or not at all."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

# These end a process at once, with no `finally`. Windows lacks the last two.
FATAL = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]

_drafts: set[str] = set()


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` only once the block has ended well.

    Readers see the old file or the new one. Of two writers at once, the later wins.
    """
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as file:  # A device or a pipe must stay what it is.
            yield file
        return

    final = os.path.realpath(path)  # A link goes on pointing at the file.
    draft = os.path.join(os.path.dirname(final), f".rushsolve-{os.urandom(8).hex()}.tmp")
    with _temporary(draft):
        with open(draft, "xb") as file:  # Unlike tempfile, this gives the usual permissions.
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            os.chmod(draft, os.stat(final).st_mode & 0o777)
        os.replace(draft, final)


@contextmanager
def _temporary(draft: str) -> Iterator[None]:
    """Removes the file at the end, also if that comes by a signal that nothing else handles."""
    unhandled = [number for number in FATAL if signal.getsignal(number) == signal.SIG_DFL]
    try:
        _drafts.add(draft)
        _handle(unhandled, _clean_up_and_die)
        yield
    finally:
        _remove(draft)
        _handle(unhandled, signal.SIG_DFL)


def _handle(numbers: list[signal.Signals], handler: Any) -> None:
    with suppress(ValueError):  # Only the main thread may.
        for number in numbers:
            signal.signal(number, handler)


def _clean_up_and_die(number: int, _: object) -> None:
    for draft in list(_drafts):
        _remove(draft)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def _remove(draft: str) -> None:
    with suppress(OSError):
        os.unlink(draft)
    _drafts.discard(draft)
