"""What the command line calls an INPUT: a file, a directory, `-`, a pack name or a puzzle."""

import os
import re
import stat
import sys
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from rushsolve.errors import ARGUMENT, PuzzleError
from rushsolve.families import FAMILIES
from rushsolve.families.pairs import paired
from rushsolve.notes import Note, code_of
from rushsolve.pack import is_pack_name, pack_entries
from rushsolve.parsing import Entry, Parsed, merge_format_errors, notes_on_settings, parse_stream
from rushsolve.puzzle import Puzzle
from rushsolve.reading.block import Block
from rushsolve.reading.decoding import (
    STDIN,
    Chunks,
    cut_lines,
    lines_and_pauses,
    peek,
    read_chunks,
    read_lines,
    source_of,
)
from rushsolve.reading.limits import MAX_LINE, MAX_PUZZLE_TEXT
from rushsolve.reading.lines import (
    Line,
    has_lowercase_word,
    is_fence,
    is_words,
    join_lines,
    plain,
    without_comment,
)
from rushsolve.reading.margins import make_block
from rushsolve.reading.names import Names
from rushsolve.reading.oneline import STANDARD_LINE
from rushsolve.reading.options import ReadOptions
from rushsolve.reading.settings import PuzzleSettings, read_fields
from rushsolve.reading.splitting import split
from rushsolve.regex import regex
from rushsolve.screenshots.formats import HEAD_BYTES, check_file_size, picture_format

SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".sdk", ".sdm", ".ss")
PICTURES = (".png", ".jpg", ".jpeg", ".webp")  # Taken for pictures even when they are damaged.

_FILE_NAME = regex(r".*\.(?:txt|csv|tsv|jsonl?)|[\w./\\-]*\w\.[a-z]{2,5}", re.I)
_PATH = regex(r"\./[^x.]|\.\./\w|/\w|~|[a-z]:\\", re.I)


def looks_like_a_file(text: str) -> bool:
    """Whether an argument looks like the name of a file, rather than a typed puzzle."""
    has_folder = "/" in text and " " not in text and is_words(text) and has_lowercase_word(text)
    is_name = _FILE_NAME.fullmatch(text) and text.count(".") < 4
    return "\n" not in text and bool(is_name or _PATH.match(text) or has_folder)


def entries(inputs: Sequence[str], options: ReadOptions, skipped: list[str]) -> Iterator[Entry]:
    """The entries of all inputs in order. Skipped files in a directory are added to `skipped`."""
    for name in inputs:
        if is_pack_name(name):
            yield from pack_entries(name, lambda source, text: text_entries(text, options, source))
            continue
        is_empty_grid = "...." in name and not name.strip("./")  # Windows takes it for `.`.
        if is_empty_grid or not (name == STDIN or os.path.lexists(name)):
            yield from _typed_entries(name, options)
            continue
        is_folder = name != STDIN and os.path.isdir(name)
        for path in files_in(name, SUFFIXES, skipped) if is_folder else [name]:
            if isinstance(path, PuzzleError):
                yield Entry(path.source, None, path)
            else:
                yield from file_entries(path, options)


def file_entries(path: str | os.PathLike[str], options: ReadOptions) -> Iterator[Entry]:
    name = os.fspath(path)
    return chunk_entries(name, read_chunks(name), options)


def chunk_entries(name: str, chunks: Chunks, options: ReadOptions) -> Iterator[Entry]:
    """The entries in the bytes of a file or a pipe, which hold either a picture or text."""
    source, picture = source_of(name), None
    try:
        head, chunks = peek(chunks, HEAD_BYTES)
        if picture_format(head) or name.lower().endswith(PICTURES):
            picture = name if name != STDIN and os.path.isfile(name) else _whole_picture(chunks)
    except PuzzleError as error:
        error.source = source
        yield Entry(source, None, error)
        return
    if picture is None:
        notes: list[Note] = []
        lines = lines_and_pauses(name, chunks, options.encoding, notes)
        yield from line_entries(lines, options, source, notes)
    else:
        yield Entry(source, None, partial(_read_picture, picture, source, options), options)


def is_pipe_or_device(path: str) -> bool:
    """Such an input may be slow to come, and can be read only once."""
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def is_picture_file(name: str) -> bool:
    with suppress(PuzzleError):
        is_file = name != STDIN and os.path.isfile(name)  # A pipe would lose what is peeked at.
        return is_file and picture_format(peek(read_chunks(name), HEAD_BYTES)[0]) is not None
    return False


def is_from_picture(puzzle: Puzzle[Any]) -> bool:
    return "picture" in map(code_of, puzzle.notes)


def _whole_picture(chunks: Chunks) -> bytes:
    """A pipe can be read only once, and only by this process."""
    contents = bytearray()
    for chunk in filter(None, chunks):
        contents += chunk
        check_file_size(len(contents))
    return bytes(contents)


def _read_picture(picture: str | bytes, source: str, options: ReadOptions) -> Parsed:
    try:
        from rushsolve.screenshots.board import read_screenshot  # NumPy is slow to import.
    except ImportError as error:
        cause = str(error).strip().splitlines()[-1]
        fix = "run `pip install numpy pillow`, or type the board out"
        return PuzzleError(f"pictures need NumPy and Pillow ({cause}); {fix}", source)

    settings = PuzzleSettings(options.given())
    try:
        board = read_screenshot(picture, settings)
    except PuzzleError as error:
        error.source = source
        return error
    board.source = source
    board.notes += tuple(notes_on_settings(Block(None, settings=settings), board))
    return board


def text_entries(text: str, options: ReadOptions, source: str | None = None) -> Iterator[Entry]:
    return line_entries(cut_lines([text]), options, source)


def line_entries(
    lines: Iterable[str | None],
    options: ReadOptions,
    source: str | None,
    notes: Sequence[Note] = (),
) -> Iterator[Entry]:
    """`notes` are about the whole text, and may grow as it is read."""
    done = 0
    if not options.given():
        lines, done = yield from _database_entries(iter(lines), options, source, notes)
    names = Names()
    blocks = _split(lines, options, source, names, done)
    block = None
    for block, found in paired(merge_format_errors(parse_stream(blocks))):
        content = (found is block and block.bare_line()) or found
        yield Entry(block.source, block.line, content, options, tuple(notes), names.of(block))
    if block is None:
        reason = "there is no puzzle in it, because it is empty or has only comments"
        yield Entry(source, None, PuzzleError(reason, source, code="empty"))


def _database_entries(
    lines: Iterator[str | None], options: ReadOptions, source: str | None, notes: Sequence[Note]
) -> Generator[Entry, None, tuple[Iterable[str | None], int]]:
    """A short cut past the reader for the 36-cell lines at the top of a database.

    Such a line is surely a whole puzzle if the next is one too. Returns the lines that are left for
    the reader, and how many came before them.
    """
    count, held = 0, list[str]()
    try:
        for line in lines:
            if not (line and STANDARD_LINE.fullmatch(line)):
                return chain(held, [line], lines), count
            if held:
                count += 1
                yield Entry(source, count, held.pop(), options, tuple(notes))
            held.append(line)
    except PuzzleError as error:
        return chain(held, _failing(error)), count
    return held, count


def _failing(error: PuzzleError) -> Iterator[str]:
    """Stands for the rest of an input that could not be read, for the reader to report."""
    yield from ()
    raise error


def _split(
    lines: Iterable[str | None], options: ReadOptions, source: str | None, names: Names, done: int
) -> Iterator[Block | None]:
    """The reader imports no family, so it is told how each lays out its rows."""
    signs = {kind: family.forms.signs for kind, family in FAMILIES.items() if family.forms.signs}
    listed = [kind for kind, family in FAMILIES.items() if family.forms.short_row_is_a_puzzle]
    spaced = [kind for kind in signs if FAMILIES[kind].forms.rows_may_be_apart]
    given = options.given()
    return split(
        lines, given, source, listed, signs=signs, spaced_kinds=spaced, names=names, done=done
    )


def _typed_entries(text: str, options: ReadOptions) -> Iterable[Entry]:
    found = list(text_entries(text, options, ARGUMENT))
    try:
        found[0].puzzle()
    except PuzzleError as error:
        is_name = looks_like_a_file(text) or (re.fullmatch(r"[\w-]+", text) and is_words(text))
        if is_name and error.code != "strict":
            return file_entries(text, options)
    return found


def files_in(
    folder: str, suffixes: tuple[str, ...] | None, skipped: list[str]
) -> Iterator[str | PuzzleError]:
    """The files in and below a folder, except hidden ones. Other suffixes go to `skipped`."""
    began = time.time()

    def walk(folder: str, parents: set[str]) -> Iterator[str | PuzzleError]:
        if (real := os.path.realpath(folder)) in parents:
            yield PuzzleError("this link leads back to a directory above it", folder)
            return
        try:
            names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
        except OSError as error:
            yield PuzzleError(f"can't read it: {str(error.strerror).lower()}", folder)
            return
        for name in names:
            path, is_wanted = os.path.join(folder, name), name.lower().endswith(suffixes or "")
            # Reading a pipe or a device could block for ever, so they must be given by name.
            if os.path.isdir(path):
                yield from walk(path, parents | {real})
            elif is_wanted and not is_pipe_or_device(path) and not _is_own_output(path, began):
                yield path
            else:
                skipped.append(path)

    found = walk(folder, set())
    wanted = f"{', '.join(suffixes)} file" if suffixes else "file"
    yield next(found, None) or PuzzleError(f"the directory holds no {wanted}", folder)
    yield from found


def whole_text(
    name: str,
    what: str = "file",
    limit: int = MAX_LINE,
    encoding: str | None = None,
    notes: list[Note] | None = None,
) -> str:
    """A file's lines, or those of standard input, joined by line feeds."""
    too_long = PuzzleError(f"the {what} is longer than {limit:,} characters", name)
    return join_lines(read_lines(name, encoding, notes), limit, too_long)


def goal_in_file(name: str, encoding: str | None) -> str:
    """The text of a goal, without what may stand around it: comments, `goal:` or its size."""
    texts = whole_text(name, "goal", MAX_PUZZLE_TEXT, encoding).splitlines()
    texts = [plain(text) for text in texts if not is_fence(text)]
    texts = [dict(read_fields(text)).get("goal", text) for text in texts]
    block = make_block([Line(number, text) for number, text in enumerate(texts, 1)])
    if not (rows := [*(line.text for line in block.titles), *block.rows]):
        raise PuzzleError("the file holds no goal", name)
    return "\n".join(map(without_comment, rows))


def _is_own_output(path: str, began: float) -> bool:
    """Whether this run writes to the file. If it does so through `tee`, only the time shows it."""
    for stream in sys.stdout, sys.stderr:
        with suppress(OSError, ValueError, AttributeError):
            file, output = os.stat(path), os.fstat(stream.fileno())
            is_new = file.st_size and began < file.st_mtime <= time.time()
            if os.path.samestat(file, output) or (is_new and stat.S_ISFIFO(output.st_mode)):
                return True
    return False
