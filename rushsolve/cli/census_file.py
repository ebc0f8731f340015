"""The file that `census -o` writes, and the bookmark beside it that lets a run go on."""

import json
import os
import sys
import zlib
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from time import perf_counter
from typing import BinaryIO

from rushsolve.atomic import replacing
from rushsolve.errors import OptionError

BOOKMARK_VERSION = 1  # It must change if the order of the parts ever does.
SAVE_SECONDS = 1.0


@dataclass
class Tally:
    """What a census has found so far."""

    parts: int = 0
    lengths: Counter[int] = field(default_factory=Counter)  # How many puzzles take so many moves.
    hardest: str = ""  # The first puzzle of the greatest length, as one line.

    def total(self) -> int:
        return self.lengths.total()

    def count(self, moves: int, puzzle: str) -> None:
        if not self.lengths or moves > max(self.lengths):
            self.hardest = puzzle
        self.lengths[moves] += 1


class CensusFile:
    """The bookmark says how much of the file is whole. A run that goes on cuts off the rest."""

    def __init__(self, path: str, command: str) -> None:
        self.path, self.command = path, command
        self.bookmark = f"{path}.progress"
        self.tally = Tally()
        self._size = self._checksum = 0
        self._has_old_text = True  # What follows `_size` is kept until there is a new line.
        self._saved_at = perf_counter()
        try:
            is_begun = os.path.exists(path) and os.path.exists(self.bookmark)
            with ExitStack() as on_error:
                self._file: BinaryIO = on_error.enter_context(open(path, "a+b"))
                self._lock()
                if is_begun:
                    self._read_bookmark()
                self.save()
                on_error.pop_all()
        except OSError as error:
            name, reason = error.filename or path, error.strerror or str(error)
            raise OptionError(f"can't write {name}: {reason.lower()}") from None

    def write(self, text: str) -> None:
        """Adds the lines of the parts that `tally` has just counted."""
        if data := text.encode():
            self._drop_old_text()
        self._file.write(data)
        self._size, self._checksum = self._size + len(data), zlib.crc32(data, self._checksum)
        if perf_counter() - self._saved_at > SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        self._file.flush()
        os.fsync(self._file.fileno())  # The bookmark must never be ahead of the file.
        fields = {"version": BOOKMARK_VERSION, "command": self.command}
        fields |= {"size": self._size, "checksum": self._checksum, **vars(self.tally)}
        with replacing(self.bookmark) as file:
            file.write(json.dumps(fields).encode())
        self._saved_at = perf_counter()

    def complete(self) -> None:
        self._drop_old_text()
        self.save()
        os.unlink(self.bookmark)

    def close(self) -> None:
        self._file.close()

    def _drop_old_text(self) -> None:
        if self._has_old_text:
            self._file.truncate(self._size)
            self._has_old_text = False

    def _lock(self) -> None:
        """Two runs at once would mix their lines. The lock ends when our process does."""
        if sys.platform != "win32":
            try:
                os.lockf(self._file.fileno(), os.F_TLOCK, 0)
            except (BlockingIOError, PermissionError):
                raise OptionError(
                    f"another census is still writing {self.path}; stop it, or name another file"
                ) from None
            except OSError:
                pass  # Some network drives have no locks.

    def _read_bookmark(self) -> None:
        advice = f"To start again, delete {self.bookmark}"
        try:
            with open(self.bookmark, "rb") as file:
                fields = json.load(file)
            version, command = fields["version"], fields["command"]
            self._size, self._checksum = int(fields["size"]), int(fields["checksum"])
            lengths = Counter({int(moves): int(n) for moves, n in fields["lengths"].items()})
            self.tally = Tally(int(fields["parts"]), lengths, str(fields["hardest"]))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise OptionError(f"{self.bookmark} is damaged. {advice}") from None
        if version != BOOKMARK_VERSION:
            raise OptionError(f"{self.path} was started by another version of rushsolve. {advice}")
        if command != self.command:
            raise OptionError(
                f"{self.path} holds an unfinished `{command}`. Run that command to finish it, "
                f"or name another file. {advice}"
            )
        if self._checksum != self._checksum_of_file():
            raise OptionError(f"{self.path} has been changed since its run stopped. {advice}")

    def _checksum_of_file(self) -> int | None:
        checksum, left = 0, self._size
        self._file.seek(0)  # To open and close the file again would release its lock.
        while left > 0 and (data := self._file.read(min(left, 1 << 20))):
            checksum, left = zlib.crc32(data, checksum), left - len(data)
        return None if left else checksum
