"""The INPUTs of a model that reads files: each file, whatever its name, is handed over as text."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence

from rushsolve.errors import ARGUMENT, PuzzleError
from rushsolve.inputs import files_in, looks_like_a_file, whole_text
from rushsolve.notes import Note
from rushsolve.pack import is_pack_name, pack_entries
from rushsolve.parsing import Entry
from rushsolve.reading.decoding import STDIN, source_of
from rushsolve.reading.options import ReadOptions

ReadText = Callable[[str, str], Iterable[Entry]]  # Is given the name of a source, and its text.


def model_entries(
    inputs: Sequence[str], read: ReadText, options: ReadOptions, skipped: list[str]
) -> Iterator[Entry]:
    for name in inputs:
        is_typed = name != STDIN and not os.path.lexists(name) and not looks_like_a_file(name)
        if is_typed and not is_pack_name(name):
            yield from (entry._replace(options=options) for entry in read(ARGUMENT, name))
        else:
            yield from file_entries(name, read, options, skipped)


def file_entries(
    name: str, read: ReadText, options: ReadOptions, skipped: list[str]
) -> Iterator[Entry]:
    if is_pack_name(name):
        yield from pack_entries(name, read)
        return
    for path in files_in(name, None, skipped) if os.path.isdir(name) else [name]:
        try:
            if isinstance(path, PuzzleError):
                raise path
            notes: list[Note] = []
            text = whole_text(path, encoding=options.encoding, notes=notes)
            for entry in read(source_of(path), text + "\n"):
                yield entry._replace(options=options, notes=tuple(notes))
        except PuzzleError as error:
            yield Entry(error.source, None, error)
