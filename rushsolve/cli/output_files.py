"""Files that a run writes: `--output` in place of standard output, and `--trace`."""

import io
import os
import stat
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TextIO

from rushsolve.cli import exits
from rushsolve.cli.output import tell
from rushsolve.cli.records import GRADES, RECORDS
from rushsolve.errors import OptionError
from rushsolve.inputs import PICTURES, files_in
from rushsolve.reading.limits import MAX_SOLUTION

STANDARD_INPUT = 0
DRAWN_BY = {".pdf": "show", ".png": "show", ".svg": "show", ".gif": "animate"}


class OutputFile(io.TextIOWrapper):
    """Keeps the file's old contents until there is a result to write, so a typo loses nothing."""

    def __init__(self, path: str) -> None:
        self.is_new = not os.path.lexists(path)
        super().__init__(io.BufferedWriter(io.FileIO(path, "a")), "utf-8", "backslashreplace")
        status = os.fstat(self.fileno())
        self.has_old_contents = stat.S_ISREG(status.st_mode) and status.st_size > 0
        self.held: list[str] = []  # Texts that wait for the first result.
        self.when_saved: Callable[[str], None] = lambda path: None

    def write(self, text: str) -> int:
        if text:
            self.drop_old_contents()
        return super().write(text)

    def drop_old_contents(self) -> None:
        if self.has_old_contents:
            self.has_old_contents = False
            self.truncate(0)
            self.seek(0)
            super().write("".join(self.held))


def run_into(path: str, run: Callable[[TextIO], int], saves: bool = False) -> int:
    """Gives a run the file to write to, and returns its exit code.

    A run that prints nothing has an empty result, unless it `saves` its result somewhere else.
    """
    try:
        file = OutputFile(path)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        if sys.platform == "win32" and isinstance(error, PermissionError) and os.path.isfile(path):
            reason += "; if another program has it open, close it there"  # As a spreadsheet does.
        raise OptionError(f"can't write {path}: {reason.lower()}") from None
    suffix = os.path.splitext(path)[1].lower()
    if command := DRAWN_BY.get(suffix):
        tell(
            "Note: --output only writes text; "
            f"to make a {suffix} file, run `{command} INPUT --save {path}`"
        )
    code = exits.BAD_INPUT
    try:
        with file:
            code = run(file)
            if code in (exits.OK, exits.FAILED) and not saves:
                file.drop_old_contents()
    finally:
        with suppress(OSError):
            if file.is_new and code == exits.BAD_INPUT and not os.path.getsize(path):
                os.remove(path)
    if not file.has_old_contents and os.path.isfile(path):
        with suppress(OSError):  # The results are all there, even if this fails.
            file.when_saved(path)
    if file.has_old_contents and (any(file.held) or code != exits.BAD_INPUT):
        tell(f"Note: there were no results to write, so {path} was left as it was")
    return code


def check_not_an_input(flag: str, path: str, others: Iterable[str], command: str) -> None:
    """`others` are the run's other arguments, of which any may name a file or a directory."""
    names = [name for other in others for name in (other, other.rpartition(":")[0])]
    if _is_same(path, STANDARD_INPUT) or any(_is_same(path, name) for name in names):
        raise OptionError(f"{flag} would overwrite {path}, which is an input of this run")
    if flag == "--save" and not path.lower().endswith(PICTURES):
        return  # A booklet or an animation may be made afresh beside its puzzles.
    for name in filter(os.path.isdir, names):
        if _may_be_input(path, command) and _is_in(path, name):
            raise OptionError(
                f"{flag} would overwrite {path}, which is in the input directory {name}; "
                "name another file, or delete that one first"
            )


def _is_in(path: str, folder: str) -> bool:
    """Whether the file is in or under the folder, or a link there leads to it."""
    top = os.path.join(os.path.realpath(folder), "")
    if os.path.realpath(path).startswith(top) or os.path.abspath(path).startswith(top):
        return True
    return any(
        isinstance(each, str) and _is_same(path, each) for each in files_in(folder, None, [])
    )


def _is_same(path: str, other: str | int) -> bool:
    with suppress(OSError, ValueError):
        return os.path.isfile(path) and os.path.samestat(os.stat(path), os.stat(other))
    return False


def _may_be_input(path: str, command: str) -> bool:
    """Whether there is such a file, with more in it than the results that this run replaces."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, encoding="utf-8-sig", errors="replace") as file:
                first_line = file.readline(MAX_SOLUTION)
            if command == "generate":  # It excludes the puzzles in any records.
                return first_line != ""
            earlier = GRADES if command == "verify" else RECORDS  # Other records are answers.
            return first_line != "" and not earlier.match(first_line)
    return False
