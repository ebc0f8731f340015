"""From a command's arguments to its puzzles and solutions."""

import os
import sys
from collections.abc import Iterable, Iterator
from copy import copy
from functools import partial
from itertools import islice
from typing import Any

from rushsolve.cli import supervision
from rushsolve.cli.asking import confirm_picture, is_interactive
from rushsolve.cli.supervision import USER_CODE_ERRORS, run_supervised
from rushsolve.errors import OptionError, PuzzleError, place
from rushsolve.inputs import (
    entries,
    is_picture_file,
    is_pipe_or_device,
    looks_like_a_file,
    whole_text,
)
from rushsolve.parsing import Entry
from rushsolve.reading.decoding import read_lines
from rushsolve.reading.limits import MAX_SOLUTION
from rushsolve.reading.options import ReadOptions


def read_once(entry: Entry) -> Entry:
    """For an entry that is used many times. A model's code may run only in a worker, though."""
    try:
        return entry if supervision.pool else entry._replace(content=entry.puzzle())
    except PuzzleError as error:
        return entry._replace(content=error)


def check_readable(entry: Entry) -> None:
    """Raises the entry's error, if it has one. A model's code is run in a worker."""
    run_supervised(_parse, entry)


def _parse(entry: Entry) -> None:
    entry.puzzle()  # It is not returned, since a model's puzzle can't be sent back.


def looks_like_a_model(name: str) -> bool:
    """A Python file that is no model is a valid INPUT, as it may hold a puzzle as a list."""
    if not (name.endswith(".py") and os.path.isfile(name)):
        return False
    return any(line.startswith("def is_goal(") for line in read_lines(name))


def stdin_is_terminal() -> bool:
    return sys.stdin is None or sys.stdin.isatty()


class Source:
    """The INPUTs of a command. With none, piped standard input is read."""

    picture: Entry | None = None  # The only input, once the user has had a say on it.

    def __init__(self, names: list[str] | str | None, options: ReadOptions) -> None:
        if names is None or names == []:
            if stdin_is_terminal():
                raise OptionError("no puzzle was given; name a file, type one out, or pipe one in")
            names = "-"
        self.names = [names] if isinstance(names, str) else names
        self.options = options
        self.skipped: list[str] = []

    def __iter__(self) -> Iterator[Any]:
        if self.picture:
            return iter([self.picture])
        return entries(self.names, self.options, self.skipped)

    def ask_about_picture(self) -> None:
        """Call this before anything is printed. A batch is never held up by a question."""
        name, *others = self.names
        if not (others or self.options.strict) and is_interactive() and is_picture_file(name):
            self.picture = confirm_picture(next(iter(self)))

    @property
    def can_be_counted(self) -> bool:
        """To count the puzzles, the input is read a second time, which a model must not do."""
        return supervision.pool is None and not self.is_stream

    @property
    def is_stream(self) -> bool:
        """Whether some input may be slow to come, and can be read only once."""
        return any(name == "-" or is_pipe_or_device(name) for name in self.names)

    def count(self) -> int:
        again = copy(self)
        again.skipped = []
        return sum(1 for _ in again)


class ModelSource(Source):
    """What a model reads from the INPUTs or, with none, the puzzle that it defines itself."""

    def __init__(self, path: str) -> None:
        from rushsolve.custom.model_file import ModelAbilities, abilities

        self.path, self.error = path, None
        try:
            self.abilities = run_supervised(abilities, path)
        except USER_CODE_ERRORS as error:  # It becomes the only record.
            self.abilities, self.error = ModelAbilities(True, True, False), error

    def reading(self, names: list[str] | str | None, options: ReadOptions) -> "ModelSource":
        from rushsolve.custom.model_file import no_reader_error

        if names and not self.abilities.has_read:
            raise no_reader_error(self.path)
        self.reads = bool(names or not self.abilities.has_puzzle) and not self.error
        super().__init__(names if self.reads else self.path, options)
        return self

    def __iter__(self) -> Iterator[Any]:
        from rushsolve.custom.model_file import own_puzzle
        from rushsolve.custom.model_inputs import model_entries

        if self.reads:
            return model_entries(self.names, self._read, self.options, self.skipped)
        return iter([Entry(self.path, None, self.error or partial(own_puzzle, self.path))])

    def _read(self, source: str, text: str) -> list[Entry]:
        from rushsolve.custom.model_file import read_entries

        try:
            return run_supervised(read_entries, self.path, source, text)
        except USER_CODE_ERRORS as error:
            return [Entry(source, None, error)]


def only(found: Iterable[Entry], command: str) -> Entry:
    first, *more = islice(found, 2)
    if more:
        raise OptionError(
            f"{command} takes one puzzle, and there is another at "
            f"{place(more[0].source, more[0].line)}; "
            "you can pick one out with a command like `rushsolve show FILE --as line | head -1`"
        )
    return first


def is_typed(name: str) -> bool:
    """Whether a solution is given as its moves, and not as a file or as `-`."""
    return not (name == "-" or os.path.lexists(name) or looks_like_a_file(name))


def solution_text(name: str, puzzle_input: str | None) -> str:
    if is_typed(name):
        return name
    if name == "-" and puzzle_input in (None, "-"):
        raise OptionError("the puzzle and the moves can't both come from standard input")
    return file_text(name)


def file_text(name: str) -> str:
    from rushsolve.answers.records import check_answer_fits

    check_answer_fits(text := whole_text(name, "solution", MAX_SOLUTION))
    return text
