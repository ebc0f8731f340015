"""From a command's arguments to its puzzles."""

import os
import sys
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice
from typing import Any

from rushsolve.errors import OptionError, place
from rushsolve.inputs import entries
from rushsolve.parsing import Entry
from rushsolve.reading.options import ReadOptions


def stdin_is_terminal() -> bool:
    return sys.stdin is None or sys.stdin.isatty()


class Source:
    """The INPUTs of a command. With none, piped standard input is read."""

    def __init__(self, names: list[str] | str | None, options: ReadOptions) -> None:
        if names is None or names == []:
            if stdin_is_terminal():
                raise OptionError("no puzzle was given; name a file, type one out, or pipe one in")
            names = "-"
        self.names = [names] if isinstance(names, str) else names
        self.options = options
        self.skipped: list[str] = []

    def __iter__(self) -> Iterator[Any]:
        return entries(self.names, self.options, self.skipped)

    @property
    def is_stream(self) -> bool:
        """Whether some input may be slow to come, and can be read only once."""
        return any(
            name == "-"
            or (os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name)))
            for name in self.names
        )

    def count(self) -> int:
        again = copy(self)
        again.skipped = []
        return sum(1 for _ in again)


def only(found: Iterable[Entry], command: str) -> Entry:
    first, *more = islice(found, 2)
    if more:
        raise OptionError(
            f"{command} takes one puzzle, and there is another at "
            f"{place(more[0].source, more[0].line)}; "
            "pick one out, as with `rushsolve show FILE --as line | head -1`"
        )
    return first
