"""Take over the terminal, and give it back whatever happens."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rich.console import Console

from rushsolve.cli.terminal.canvas import Canvas

# The alternate screen, with no cursor and no wrapping; and back again.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"
LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
CLEAR = "\x1b[2J"
ERASE_TO_END = "\x1b[K"
BEGIN_FRAME, END_FRAME = "\x1b[?2026h", "\x1b[?2026l"  # Terminals that can, show it all at once.

SIGNALS = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGCONT"


class Screen:
    """Rewrites only the lines that changed, so nothing flickers."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.shown: list[str] = []
        self.width = 0

    def __enter__(self) -> "Screen":
        self._send(ENTER)
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):  # The terminal may have hung up.
            self._send(LEAVE)

    def size(self) -> tuple[int, int]:
        """Asked of the terminal, as Rich would believe a COLUMNS from before a resize."""
        width, height = os.get_terminal_size(self.console.file.fileno())
        # Leave the last column: a line that filled it would lose a character to ERASE_TO_END.
        return (width or self.console.width) - 1, height or self.console.height

    def show(self, canvas: Canvas) -> None:
        lines, changes = canvas.lines(), ""
        if (canvas.width, canvas.height) != (self.width, len(self.shown)):
            self.width, self.shown, changes = canvas.width, [""] * canvas.height, CLEAR
        for row, (old, new) in enumerate(zip(self.shown, lines, strict=True), 1):
            if old != new:
                changes += f"\x1b[{row};1H{new}{ERASE_TO_END}"
        if changes:
            self._send(BEGIN_FRAME + changes + END_FRAME)
        self.shown = lines

    def _send(self, codes: str) -> None:
        self.console.file.write(codes)
        self.console.file.flush()


@contextmanager
def deferred_signals() -> Iterator[list[int]]:
    """Collect the signals that end or stop a program, and let them act when the block is left."""
    caught: list[int] = []
    handlers = {}
    if threading.current_thread() is threading.main_thread():
        for number in (getattr(signal, name) for name in SIGNALS if hasattr(signal, name)):
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                handlers[number] = signal.signal(number, lambda number, _: caught.append(number))
    try:
        yield caught
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in dict.fromkeys(caught):
            signal.raise_signal(number)
