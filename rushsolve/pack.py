"""The bundled puzzles, and the names by which an INPUT chooses some, such as `pack:rushhour/5`.

`scripts/make-pack.py` makes `pack.txt`. A line there holds the puzzle's names (its part,
which is usually its kind, and perhaps a name of its own), its par, and the puzzle. New puzzles go
at the end, so that a number always means the same puzzle.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from rushsolve.errors import PuzzleError, quoted, unknown
from rushsolve.parsing import Entry, Parsed
from rushsolve.wording import counted

PREFIX = "pack:"
EVERYTHING = "all"


class PackPuzzle(NamedTuple):
    name: str  # An INPUT that chooses just this puzzle.
    par: int  # The length of a shortest solution, in moves.
    text: str


def is_pack_name(name: str) -> bool:
    """Whether the name chooses from the pack. An existing file of that name takes priority."""
    return name.startswith(PREFIX) and not os.path.lexists(name)


def parts() -> dict[str, list[PackPuzzle]]:
    """The puzzles under each name: a kind, a puzzle's own name, or `all`."""
    from importlib.resources import files

    found: dict[str, list[PackPuzzle]] = {}
    everything = []
    for line in files("rushsolve").joinpath("pack.txt").read_text(encoding="utf-8").splitlines():
        names, par, text = line.split(maxsplit=2)
        kind, _, own_name = names.partition(",")
        part = found.setdefault(kind, [])
        puzzle = PackPuzzle(PREFIX + (own_name or f"{kind}/{len(part) + 1}"), int(par), text)
        part.append(puzzle)
        everything.append(puzzle)
        if own_name:
            found[own_name] = [puzzle]
    return found | {EVERYTHING: everything}


def choose(name: str) -> list[PackPuzzle]:
    """The puzzles of `pack:tiles`, `pack:tiles/2` or `pack:tiles/2..4`."""
    known = parts()
    part, _, numbers = name.removeprefix(PREFIX).lower().partition("/")
    if part not in known:
        raise PuzzleError(unknown("part of the pack", part, known), name)
    puzzles = known[part]
    if not numbers:
        return puzzles
    match = re.fullmatch(r"([0-9]{1,9})(?:(?:\.\.|-)([0-9]{1,9}))?", numbers)
    first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not 1 <= first <= last <= len(puzzles):
        advice = f"give a number from 1 to {len(puzzles)}, or a range like 1..{len(puzzles)}"
        raise PuzzleError(
            f"{PREFIX}{part} has {counted(len(puzzles), 'puzzle')}, and {quoted(numbers)} is not "
            f"among them; {advice if puzzles[1:] else 'leave the number out'}",
            name,
        )
    return puzzles[first - 1 : last]


def pack_entries(name: str, read: Callable[[str, str], Iterable[Entry]]) -> Iterator[Entry]:
    """`read` is given the name and the text of each puzzle that `name` chooses."""
    try:
        puzzles = choose(name)
    except PuzzleError as error:
        yield Entry(name, None, error)
    else:
        for puzzle in puzzles:
            for entry in read(puzzle.name, puzzle.text):
                yield Entry(entry.source, None, partial(_without_line_number, entry))


def _without_line_number(entry: Entry) -> Parsed:
    """The name alone says where the puzzle is."""
    try:
        found: Parsed = entry.puzzle()
    except PuzzleError as error:
        found = error
    found.line = None
    return found
