"""Decodes bytes into lines, and yields each line as soon as it has arrived."""

import codecs
import errno
import math
import os
import select
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from io import RawIOBase
from itertools import chain

from rushsolve.errors import PuzzleError
from rushsolve.notes import Note
from rushsolve.reading.limits import MAX_LINE
from rushsolve.reading.memory import COPIES, check_memory
from rushsolve.regex import regex

STDIN = "-"
PAUSE_SECONDS = 0.01  # A pipe that is silent for this long has paused.

Chunks = Iterator[bytes | None]  # None stands for a pause.

_READ_SIZE = 1 << 16
_WIDE_ENCODINGS = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_ENCODINGS = ["utf_16", "utf_32", "utf_8", "cp1252", "latin_1"]  # The first two need their BOM.
_ENCODING_ADVICE = "if it is in another encoding, such as gbk, name it with --encoding"
_ONE_PER_LINE = "put each puzzle on a line of its own"
_NOT_ASCII = bytes(range(128, 256))
_CONTROL = regex(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def source_of(name: str) -> str:
    return "<stdin>" if name == STDIN else name


def read_lines(
    name: str, encoding: str | None = None, notes: list[Note] | None = None
) -> Iterator[str]:
    """The lines of a file, or of standard input for `-`, without their line endings."""
    lines = lines_and_pauses(name, read_chunks(name), encoding, [] if notes is None else notes)
    return (line for line in lines if line is not None)


def lines_and_pauses(
    name: str, chunks: Chunks, encoding: str | None, notes: list[Note]
) -> Iterator[str | None]:
    """A guess at the encoding is added to `notes`, before the first line that it affects."""
    try:
        yield from cut_lines(_decode(chunks, encoding, notes))
    except PuzzleError as error:
        error.source = source_of(name)
        raise


def cut_lines(texts: Iterable[str | None]) -> Iterator[str | None]:
    """The lines of a text that arrives in pieces, with any kind of line ending."""
    pieces: list[str] = []
    number, length, size, after_return = 1, 0, 0, False
    for text in texts:
        if text is None and not length:
            yield None
        if not text:
            continue
        split_ending, after_return = after_return and text[0] == "\n", text[-1] == "\r"
        text = text[split_ending:].replace("\r\r\n", "\n")  # Windows may have converted twice.
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
        *lines, rest = text.split("\n")
        if lines:
            lines[0], pieces, length, size = "".join([*pieces, lines[0]]), [], 0, 0
            yield from lines
            number += len(lines)
        pieces.append(rest)
        if (length := length + len(rest)) > MAX_LINE:
            reason = f"the line is longer than {MAX_LINE:,} characters, so reading stops here"
            raise PuzzleError(f"{reason}; {_ONE_PER_LINE}", line=number)
        check_memory(size := size + COPIES * sys.getsizeof(rest), "the line", _ONE_PER_LINE, number)
    if length:
        yield "".join(pieces)


def _decode(chunks: Chunks, given: str | None, notes: list[Note]) -> Iterator[str | None]:
    head = b""
    for chunk in chunks:
        # Wait for the longest byte order mark, but not if a short typed line needs an answer.
        if len(head := head + (chunk or b"")) >= 4 or (head.isascii() and head.endswith(b"\n")):
            break
    if not head:
        return
    encoding = given or _encoding_of(head)
    if not given and not encoding.startswith("utf"):
        notes.append(Note("encoding", f"the text was read as Windows-1252; {_ENCODING_ADVICE}"))
    decoder = codecs.getincrementaldecoder(encoding)("strict" if given else "replace")
    try:
        for chunk in chain([head], chunks, [b""]):
            text = None if chunk is None else decoder.decode(chunk, final=not chunk)
            if text and "\ufffd" in text and not (given or notes):
                notes.append(
                    Note("encoding", f"some bytes were not valid {encoding}; {_ENCODING_ADVICE}")
                )
            yield text
    except UnicodeError:
        raise PuzzleError(f"the text is not in the encoding {given}; check --encoding") from None


def _encoding_of(head: bytes) -> str:
    from charset_normalizer import from_bytes

    # A full chunk may end within a character.
    sample = head if len(head) < _READ_SIZE else head[:-8] + head[-8:].rstrip(_NOT_ASCII)
    # The library expects prose: it would take `A+4` for Chinese in UTF-16, and `→` for cp1252.
    encodings = _WIDE_ENCODINGS if sample.count(0) * 8 > len(sample) else _ENCODINGS
    matches = from_bytes(sample, cp_isolation=encodings, threshold=math.inf)
    match = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    if match is None or len(_CONTROL.findall(str(match), 0, 1000)) > 3:
        advice = "or, if it is a picture, as a PNG or a JPEG"
        raise PuzzleError(f"this is a binary file; save the puzzle as plain text or CSV, {advice}")
    return match.encoding


def peek(chunks: Chunks, size: int) -> tuple[bytes, Chunks]:
    """At least the first `size` bytes or a line of text, and then all the chunks again."""
    head = b""
    for chunk in chunks:
        if len(head := head + (chunk or b"")) >= size or b"\n" in head.lstrip():
            break
    return head, chain([head], chunks)


def read_chunks(name: str) -> Chunks:
    try:
        if name != STDIN:
            with open(name, "rb", buffering=0) as file:
                yield from _read(file)
        elif sys.stdin is not None:
            try:
                descriptor = sys.stdin.fileno()
            except OSError:  # A notebook or a test runner has put a stream of its own there.
                yield sys.stdin.read().encode(errors="replace")
            else:
                # Unlike `os.read`, this gets UTF-8 and Ctrl-C from a console on Windows.
                with open(descriptor, "rb", buffering=0, closefd=False) as file:
                    yield from _read(file)
    except FileNotFoundError:
        raise PuzzleError("no such file") from None
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EINVAL and set(name) & set('*?"<>|'):
            raise PuzzleError("no such file") from None  # On Windows, for a name such as *.txt.
        reason = getattr(error, "strerror", None) or str(error)
        raise PuzzleError(f"can't read it: {reason.lower()}") from None


def _read(file: RawIOBase) -> Chunks:
    """Reads unbuffered, to get data as it arrives and to hold no lock that could block exit."""
    status = os.fstat(file.fileno())
    is_file = stat.S_ISREG(status.st_mode)
    remaining = status.st_size  # Anything appended later may be this run's own output.
    while remaining > 0 or not is_file:
        if not (is_file or _has_more(file, PAUSE_SECONDS)):
            yield None
            if sys.platform == "win32":  # A read that waits would stall Ctrl-C and new workers.
                _has_more(file, math.inf)
        if not (chunk := file.read(_READ_SIZE)):
            return
        remaining -= len(chunk)
        yield chunk


def _has_more(file: RawIOBase, seconds: float) -> bool:
    """Whether more bytes, or the end of the input, arrive within that time."""
    if sys.platform == "win32":
        from _winapi import PeekNamedPipe
        from msvcrt import get_osfhandle

        deadline = time.perf_counter() + seconds
        try:
            while not PeekNamedPipe(get_osfhandle(file.fileno()))[0]:
                if time.perf_counter() > deadline:
                    return False
                time.sleep(PAUSE_SECONDS / 10)
        except OSError as error:  # A pipe that has ended, or a console.
            return isinstance(error, BrokenPipeError)
        return True
    return bool(select.select([file], [], [], seconds)[0])
