"""Plain output, which bypasses Rich: results to standard output, the rest to standard error."""

import io
import os
import select
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from typing import Any, TextIO, cast

from rushsolve.drawing.text import printable
from rushsolve.errors import OptionError

ATOMIC_BYTES = getattr(select, "PIPE_BUF", 512)  # A pipe takes this many in one piece.

erasers: list[Callable[[bool], None]] = []
"""Each clears its part of the screen before a write. It is told whether results will be written."""


def prepare_streams() -> None:
    # Empty means unset. But Textual would drop the colours, and Rich would see no terminal.
    for name in ("NO_COLOR", "FORCE_COLOR"):
        if os.environ.get(name) == "":
            del os.environ[name]
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Closed by the caller.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            if sys.platform == "win32":
                from rushsolve.cli.windows import write_utf8

                write_utf8(stream)
            stream.reconfigure(errors="backslashreplace")
    # Under PYTHONUNBUFFERED, a write that a full disk cuts short would seem to succeed.
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.FileIO):
        buffered = io.BufferedWriter(io.FileIO(raw.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffered, sys.stdout.encoding, "backslashreplace")


def terminal_width() -> int | None:
    """The width of standard output, if that is a terminal that knows it."""
    with suppress(OSError, ValueError):
        return os.get_terminal_size(sys.stdout.fileno()).columns
    return None


def drop_output() -> None:
    """After a failed write: Python would try again as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def erase_status_lines(for_results: bool) -> None:
    for erase in erasers:
        erase(for_results)


def write(text: str) -> None:
    if erasers and text:
        erase_status_lines(for_results=True)
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except KeyboardInterrupt:  # The reader may have stalled, and must not hold up the exit.
        drop_output()
        raise


def can_open(path: str) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)


def would_replace_a_file() -> bool:
    """Whether the next text would take the place of what an `--output` file held before."""
    return getattr(sys.stdout, "has_old_contents", False)


def write_with_results(text: str) -> None:
    """Write a text that is no result, such as a header. It replaces no file on its own."""
    if would_replace_a_file():
        cast(Any, sys.stdout).held.append(text)
    else:
        write(text)


def when_saved(action: Callable[[str], None]) -> None:
    """If the results go to an `--output` file, call `action` with its path once it is complete."""
    if hasattr(sys.stdout, "when_saved"):
        sys.stdout.when_saved = action


def write_each(texts: Iterable[str]) -> None:
    """Never splits a text between writes, so processes that share a pipe don't garble it."""
    piece = ""
    for text in texts:
        if len(piece) + len(text) > ATOMIC_BYTES:
            write(piece)
            piece = ""
        piece += text
    write(piece)


def tell(message: str) -> None:
    with suppress(OSError):
        erase_status_lines(for_results=False)
        print(printable(message) + "\n", end="", file=sys.stderr, flush=True)


def complain(message: str) -> None:
    tell(f"rushsolve: {message}")


def write_trace(file: TextIO, line: str) -> None:
    if file is sys.stdout:
        erase_status_lines(for_results=True)
    try:
        file.write(line)
    except BrokenPipeError:
        raise  # As for results: whoever reads has had enough, and that is no error.
    except OSError as error:
        reason = (error.strerror or str(error)).lower()
        raise OptionError(f"can't write the rest of the trace: {reason}") from None


class OutputCapture:
    """Collects what a function would print on this standard output, in any process."""

    def __init__(self) -> None:
        self.encoding, self.is_terminal = sys.stdout.encoding, sys.stdout.isatty()
        self.descriptor = None
        with suppress(OSError):
            self.descriptor = sys.stdout.fileno()

    def text_of(self, function: Callable[..., object], *arguments: Any) -> str:
        capture = self

        class StandIn(io.StringIO):
            encoding = capture.encoding

            def isatty(self) -> bool:
                return capture.is_terminal

            def fileno(self) -> int:
                return capture.descriptor or super().fileno()

        with redirect_stdout(StandIn()) as stream:
            function(*arguments)
        return stream.getvalue()
