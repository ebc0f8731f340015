"""From bytes to lines, each as soon as it has arrived."""

import codecs
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import chain

from rushsolve.errors import PuzzleError
from rushsolve.reading.limits import MAX_LINE

STDIN = "-"
_CHUNK = 1 << 16
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_TEXT_BYTES = bytes([*b"\t\n\f\r\x1a\x1b", *range(32, 256)])


def source_of(name: str) -> str:
    return "<stdin>" if name == STDIN else name


def read_lines(name: str) -> Iterator[str]:
    """The lines of a file, or of standard input for `-`, without their ends."""
    try:
        yield from cut_lines(_decode(_chunks(name)))
    except PuzzleError as error:
        error.source = source_of(name)
        raise


def cut_lines(texts: Iterable[str]) -> Iterator[str]:
    """The lines of a text that comes in pieces, whichever way they end."""
    rest, number, after_return = "", 1, False
    for text in filter(None, texts):
        split_ending = after_return and text[0] == "\n"
        after_return = text[-1] == "\r"
        text = text[split_ending:].replace("\r\r\n", "\n")  # As when Windows converts twice.
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        *lines, rest = (rest + text.replace("\ufeff", "")).split("\n")
        yield from lines
        number += len(lines)
        if len(rest) > MAX_LINE:
            raise PuzzleError(
                f"the line is longer than {MAX_LINE:,} characters, so reading stops here; "
                "put each puzzle on a line of its own",
                line=number,
            )
    if rest:
        yield rest


def _chunks(name: str) -> Iterator[bytes]:
    # Unbuffered: a read gives what has arrived, and holds no lock that could block the exit.
    try:
        if name == STDIN:
            yield from _standard_input()
        else:
            with open(name, "rb", buffering=0) as file:
                yield from iter(lambda: file.read(_CHUNK), b"")
    except FileNotFoundError:
        raise PuzzleError("no such file") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise PuzzleError(f"can't read it: {reason.lower()}") from None


def _standard_input() -> Iterator[bytes]:
    if sys.stdin is None:
        return iter(())
    try:
        descriptor = sys.stdin.fileno()
    except OSError:  # A notebook or a test runner has put a stream of its own there.
        return (line.encode(errors="replace") for line in sys.stdin)
    return iter(lambda: os.read(descriptor, _CHUNK), b"")


def _decode(chunks: Iterator[bytes]) -> Iterator[str]:
    head = b""
    while len(head) < 4 and (chunk := next(chunks, b"")):
        head += chunk
    encoding = _encoding(head)
    errors = "rushsolve-legacy" if encoding == "utf-8" else "replace"
    return codecs.iterdecode(chain([head], chunks), encoding, errors)


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    sample = head[:1024]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 3 > len(sample) and min(even, odd) * 20 < len(sample):
        return "utf-16-be" if even > odd else "utf-16-le"
    if len(sample.translate(None, _TEXT_BYTES)) > 3 + len(sample) // 25:
        raise PuzzleError("this is a binary file; save the puzzle as plain text or CSV")
    return "utf-8"


def _as_legacy(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are no UTF-8 are read as Windows' superset of Latin-1."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("rushsolve-legacy", _as_legacy)
