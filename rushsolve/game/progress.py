"""Best results and games in progress, in one JSON file in the user's data folder.

The file holds `version`, `last` (the puzzle played last) and `puzzles`, an entry for each position.
"""

import json
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from filelock import FileLock
from platformdirs import user_data_path

from rushsolve.atomic import replacing
from rushsolve.puzzle import Puzzle

VERSION = 1
LOCK_TIMEOUT = 5  # Seconds to wait for another game's lock.
PARSE_ERRORS = ValueError, RecursionError


class Score(NamedTuple):
    length: float
    hints: int
    guided: bool = False  # Whether hints gave most of the moves.

    def rank(self) -> tuple[bool, float, int]:
        """Lower is better. Any game of the player's own beats one that the hints played."""
        return self.guided, self.length, self.hints


class SavedGame(NamedTuple):
    best: Score | None = None
    moves: tuple[str, ...] = ()
    undone: tuple[str, ...] = ()
    hints: int = 0
    hinted: tuple[int, ...] = ()  # A hint was given after each of these numbers of moves.
    new_par: float | None = None  # The par of a new game. Only its key says what the puzzle is.


class _TooNewError(Exception):
    """The file was written by a later version, and must be left alone."""


def key_of(puzzle: Puzzle[Any], metric: str) -> str:
    """A puzzle's key in the file: its start and, for a model, the name of its rules."""
    key = puzzle.forms.line(puzzle.rules.start)
    if puzzle.forms.rules_name:
        key += f"; {puzzle.forms.rules_name}"
    return key if metric == "moves" else f"{key}; metric: {metric}"


def line_of(key: str) -> str:
    """The puzzle that a key stands for, unless it is a model's."""
    return key.partition("; metric: ")[0]


class SavedGames:
    """Saves in a thread, so that no key press waits for the disk. `close` waits for the thread."""

    def __init__(self) -> None:
        self.path = user_data_path("rushsolve", appauthor=False) / "progress.json"
        self.notes: list[str] = []  # Problems with the file, none of which stops the game.
        self.last, self.entries = "", dict[str, SavedGame]()
        self._writer = ThreadPoolExecutor(1)
        # A read-only folder can't be locked, so first read without the lock.
        with suppress(OSError, *PARSE_ERRORS, _TooNewError):
            self.last, self.entries = self._parse()
        self._locked(self._load)

    def entry(self, key: str) -> SavedGame:
        return self.entries.get(key, SavedGame())

    def save(self, key: str, entry: SavedGame) -> None:
        self.last, self.entries[key] = key, _merged(self.entry(key), entry)
        self._writer.submit(self._locked, partial(self._write, key, self.entries[key]))

    def close(self) -> None:
        self._writer.shutdown()

    def _locked(self, action: Callable[[], None]) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=LOCK_TIMEOUT):
                action()
        except _TooNewError:
            self._note(
                f"progress is not saved: {self.path} was written by a newer version of rushsolve"
            )
        except OSError as error:
            reason = (error.strerror or "it is locked").lower()
            self._note(f"progress is not saved in {self.path}: {reason}")

    def _note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def _load(self) -> None:
        self.last, self.entries = self._read()

    def _write(self, key: str, entry: SavedGame) -> None:
        """Read the file again first, as another game may have added to it."""
        if entry is not self.entries[key]:  # A later write is waiting.
            return
        _, entries = self._read()
        entries[key] = _merged(entries.get(key, SavedGame()), entry)
        puzzles = {key: _as_json(entry) for key, entry in entries.items() if entry != SavedGame()}
        with replacing(self.path) as file:
            file.write(json.dumps({"version": VERSION, "last": key, "puzzles": puzzles}).encode())

    def _parse(self) -> tuple[str, dict[str, SavedGame]]:
        match json.loads(self.path.read_bytes()):
            case {"version": int(version)} if version > VERSION:
                raise _TooNewError
            case {"version": 1, "last": str(last), "puzzles": dict(puzzles)}:
                return last, {key: _entry(entry) for key, entry in puzzles.items()}
        raise ValueError("not a progress file")

    def _read(self) -> tuple[str, dict[str, SavedGame]]:
        try:
            return self._parse()
        except FileNotFoundError:
            pass
        except PARSE_ERRORS:
            names = (self.path.with_name(f"progress-damaged-{number}.json") for number in count(1))
            aside = self.path.rename(next(name for name in names if not name.exists()))
            self._note(f"the progress file was damaged, so it was renamed to {aside}")
        return "", {}


def _merged(old: SavedGame, new: SavedGame) -> SavedGame:
    return new._replace(best=min(filter(None, (old.best, new.best)), key=Score.rank, default=None))


def _as_json(entry: SavedGame) -> dict[str, Any]:
    """Version 1.1 can still read this, as it skips the keys that it doesn't know."""
    best = entry.best
    return entry._asdict() | {"best": best and best[:2], "guided": bool(best and best.guided)}


def _entry(data: Any) -> SavedGame:
    if isinstance(data, dict):
        data = {"guided": False, "hinted": [], "new_par": None} | data  # Version 1.1 had none.
    match data:
        case {
            "best": None | [int() | float(), int()] as best,
            "guided": bool(guided),
            "moves": list(moves),
            "undone": list(undone),
            "hints": int(hints),
            "hinted": list(hinted),
            "new_par": None | int() as par,
        } if all(isinstance(move, str) for move in moves + undone):
            numbers = *(best or ()), hints, par or 0
            are_counts = all(0 <= number <= sys.float_info.max for number in numbers)
            if are_counts and all(isinstance(number, int) for number in hinted):
                score = Score(best[0], int(best[1]), guided) if best else None
                return SavedGame(score, tuple(moves), tuple(undone), hints, tuple(hinted), par)
    raise ValueError("not an entry")
