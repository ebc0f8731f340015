"""A Rich console that prints text as it is given."""

import errno
import io
import os
import sys

from rich.console import Console


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with 1, which here means unsolvable."""
        self.quiet = True
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


def make_console(stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
        stream.reconfigure(errors="backslashreplace")  # A label must not crash an ASCII stream.
    console = _Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    console.soft_wrap = not console.is_terminal
    return console


def has_screen(console: Console) -> bool:
    """Whether it is a terminal in which things can move."""
    return console.file.isatty() and not (console.is_dumb_terminal or console.legacy_windows)
