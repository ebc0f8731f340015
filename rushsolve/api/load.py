"""`load` and `parse`: the puzzles in a file, a directory or a string."""

import os
from functools import partial
from typing import Any

from rushsolve.errors import OptionError, unknown
from rushsolve.families import FAMILIES
from rushsolve.families.rushhour.target import SIDES
from rushsolve.inputs import entries, file_entries, goal_in_file, text_entries
from rushsolve.pack import is_pack_name
from rushsolve.puzzle import Puzzle
from rushsolve.reading.options import ReadOptions

USUAL_ENCODINGS = ("utf-8", "utf-16", "cp1252", "gbk", "big5", "shift_jis")
GOAL_SUFFIXES = (".txt", ".csv", ".json", ".goal")  # No typed goal ends so.


def load(
    path: str | os.PathLike[str],
    *,
    kind: str | None = None,
    target: str | None = None,
    size: int | str | None = None,
    goal: str | None = None,
    exit: str | None = None,
    model: str | os.PathLike[str] | None = None,
    encoding: str | None = None,
    strict: bool = False,
) -> list[Puzzle[Any]]:
    """Every puzzle in a file, a picture or a directory. Raises PuzzleError at the first bad one.

    A name such as `pack:rushhour/5` gives puzzles of the bundled pack.
    With `model`, the files are read by the function `read(text)` in that Python file.
    With `strict`, a puzzle for which anything had to be guessed is a bad one.
    """
    name = os.fspath(path)
    options = read_options(kind, target, size, goal, exit, model, encoding, strict)
    if model is not None:
        from rushsolve.custom import model_file, model_inputs

        model_file.forget_models()
        if not model_file.abilities(model := os.fspath(model)).has_read:
            raise model_file.no_reader_error(model)
        read = partial(model_file.read_entries, model)
        found = model_inputs.file_entries(name, read, options, [])
    elif os.path.isdir(name) or is_pack_name(name):
        found = entries([name], options, [])
    else:
        found = file_entries(name, options)
    return [entry.puzzle() for entry in found]


def parse(
    text: str,
    *,
    kind: str | None = None,
    target: str | None = None,
    size: int | str | None = None,
    goal: str | None = None,
    exit: str | None = None,
    strict: bool = False,
) -> list[Puzzle[Any]]:
    """Every puzzle in a string. Raises PuzzleError at the first that is bad."""
    options = read_options(kind, target, size, goal, exit, strict=strict)
    return [entry.puzzle() for entry in text_entries(text, options)]


def read_options(
    kind: str | None,
    target: str | None,
    size: int | str | None,
    goal: str | None,
    exit: str | None,
    model: object = None,
    encoding: str | None = None,
    strict: bool = False,
) -> ReadOptions:
    if model is not None and (kind, target, size, goal, exit) != (None,) * 5:
        raise OptionError("--kind, --target, --exit, --size and --goal don't apply to --model")
    if kind is not None and kind not in FAMILIES:
        raise OptionError(unknown("kind", kind, FAMILIES))
    if exit is not None and exit.lower() not in SIDES:
        raise OptionError(unknown("exit", exit, SIDES))
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise OptionError(
            unknown("encoding", str(encoding), USUAL_ENCODINGS) + ", or another"
        ) from None
    if goal is not None and (os.path.isfile(goal) or str(goal).endswith(GOAL_SUFFIXES)):
        goal = goal_in_file(os.fspath(goal), encoding)
    return ReadOptions(kind, target, size, goal, exit, encoding, strict)
