"""One line of progress on standard error: only in a terminal, and only for slow work."""

import os
import stat
import sys
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Self, TextIO

from rushsolve.cli.output import complain, erasers
from rushsolve.engine.budget import Progress
from rushsolve.engine.buffers import COMPILED

DELAY = 0.5  # Seconds, before the line first appears.
REFRESH = 0.1
SLOW = 2.0  # Seconds, after which an uncompiled build warns that it is slow.


class StatusLine:
    """Shows one search, or how many puzzles are `done`. `count` finds their total, slowly."""

    def __init__(self, count: Callable[[], int] | None = None) -> None:
        self.done = 0
        self._count = count
        self._total: int | None = None
        self._began = perf_counter()
        self._due = DELAY
        self._wanted = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._shown = False
        self._must_warn = not COMPILED

    def __enter__(self) -> Self:
        if self._wanted:
            erasers.append(self._before_write)
        return self

    def __exit__(self, *_: object) -> None:
        if self._before_write in erasers:
            erasers.remove(self._before_write)
        self.clear()

    def searching(self, progress: Progress) -> None:
        if self._is_due():
            self._show(describe(progress), progress.done)

    def say(self, words: Callable[[], str], done: float) -> None:
        if self._is_due():
            self._show(words(), done)

    def advance(self, puzzles: int) -> None:
        self.done += puzzles
        self.tick()

    def tick(self, _: object = None) -> None:
        if not self._is_due():
            return
        if self._count:
            from rushsolve.parallel.threads import in_background

            in_background(partial(self._find_total, self._count))
            self._count = None
        seconds, total = perf_counter() - self._began, self._total
        words = f"{self.done:,}{f' of {total:,}' if total else ''} puzzles, {seconds:.1f} s"
        self._show(words, self.done / total if total else None)

    def clear(self) -> None:
        if self._shown:
            from rushsolve.cli.terminal.status import erase_status

            erase_status()
            self._shown = False

    def _before_write(self, for_results: bool) -> None:
        if for_results and not sys.stdout.isatty():
            if _is_file(sys.stdout):
                return
            self._wanted = False  # The next command in the pipe may now print at any moment.
        self.clear()

    def _find_total(self, count: Callable[[], int]) -> None:
        self._total = count()

    def _is_due(self) -> bool:
        seconds = perf_counter() - self._began
        if seconds < self._due:
            return False
        self._due = seconds + REFRESH
        if self._must_warn and seconds > SLOW:
            self._must_warn = False
            complain(
                "this build is uncompiled, so it is far slower; "
                "to fix that, install a C compiler and then reinstall rushsolve"
            )
        return self._wanted

    def _show(self, words: str, done: float | None) -> None:
        from rushsolve.cli.terminal.status import draw_status

        self._shown = True
        draw_status(words, done)


def _is_file(stream: TextIO) -> bool:
    """A device such as /dev/null counts as a file too."""
    mode = os.fstat(stream.fileno()).st_mode
    return stat.S_ISREG(mode) or stat.S_ISCHR(mode)


def describe(progress: Progress) -> str:
    parts = [f"{progress.task}: {progress.states:,} states"]
    if progress.bound:
        parts.append(f"needs at least {progress.bound}")
    if progress.best is not None:
        parts.append(f"best so far {progress.best}")
    return ", ".join([*parts, f"{progress.seconds:.1f} s"])
