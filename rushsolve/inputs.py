"""What the command line calls an INPUT: a file, a directory, `-` or a typed puzzle."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence

from rushsolve.errors import PuzzleError
from rushsolve.reading.decoding import STDIN, cut_lines, read_lines, source_of
from rushsolve.reading.entry import Entry
from rushsolve.reading.lines import is_prose
from rushsolve.reading.options import ReadOptions
from rushsolve.reading.splitting import split

__all__ = ["entries", "file_entries", "read_lines", "text_entries"]

SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".jsonl")
ARGUMENT = "<argument>"

_FILE_NAME = re.compile(r"\.(?:txt|csv|tsv|jsonl?)$|^(?:\./[^x]|\.\./\w|/\w|~|[a-z]:\\)", re.I)


def entries(inputs: Sequence[str], options: ReadOptions, skipped: list[str]) -> Iterator[Entry]:
    """The entries of all inputs in order. Files that a directory passes over join `skipped`."""
    for name in inputs:
        if name != STDIN and os.path.isdir(name):
            found = _directory_entries(name, options, skipped, frozenset())
            yield from _or_else(found, name, f"the directory holds no {', '.join(SUFFIXES)} file")
        elif name == STDIN or os.path.lexists(name):
            yield from file_entries(name, options)
        else:
            yield from _typed_entries(name, options)


def file_entries(path: str | os.PathLike[str], options: ReadOptions) -> Iterator[Entry]:
    name = os.fspath(path)
    found = split(read_lines(name), options, source_of(name))
    if name != STDIN and os.path.isfile(name):
        found = _with_late_settings(found)
    return _or_else(found, source_of(name), "there is no puzzle in it")


def text_entries(text: str, options: ReadOptions, source: str | None = None) -> Iterator[Entry]:
    found = _with_late_settings(split(cut_lines([text]), options, source))
    return _or_else(found, source, "there is no puzzle in it")


def _or_else(found: Iterator[Entry], source: str | None, fault: str) -> Iterator[Entry]:
    yield next(found, None) or Entry(source, None, fault=fault)
    yield from found


def _with_late_settings(found: Iterable[Entry]) -> Iterator[Entry]:
    """Gives late settings to the puzzle before them. On a pipe that one is long gone."""
    last = None
    for entry in found:
        if last and last.lines and entry.late:
            entry = last._replace(lines=last.lines + entry.lines, bare=False)
        elif last:
            yield last
        last = entry
    if last:
        yield last


def _typed_entries(text: str, options: ReadOptions) -> Iterable[Entry]:
    found = list(text_entries(text, options, ARGUMENT))
    try:
        found[0].puzzle()
    except PuzzleError as error:
        one_word = len(text.split()) == 1 and text[0] not in "[{("
        wordy = is_prose(text) or (not error.kind and any(map(str.isalpha, text)))
        if "\n" not in text and (_FILE_NAME.search(text) or (one_word and wordy)):
            return file_entries(text, options)
    return found


def _directory_entries(
    folder: str, options: ReadOptions, skipped: list[str], above: frozenset[str]
) -> Iterator[Entry]:
    real = os.path.realpath(folder)
    if real in above:
        yield Entry(folder, None, fault="this link leads back to a directory above it")
        return
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError as error:
        yield Entry(folder, None, fault=f"can't read it: {str(error.strerror).lower()}")
        return
    for name in names:
        path = os.path.join(folder, name)
        # A pipe or a device that nobody asked for by name could keep the run waiting for ever.
        special = os.path.exists(path) and not os.path.isfile(path)
        if os.path.isdir(path):
            yield from _directory_entries(path, options, skipped, above | {real})
        elif name.lower().endswith(SUFFIXES) and not special:
            yield from file_entries(path, options)
        else:
            skipped.append(path)
