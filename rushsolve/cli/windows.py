"""What Windows leaves to each program: wildcards, the encoding of a pipe, and escape codes."""

import glob
import io
import os
import sys
from collections.abc import Iterable, Iterator
from typing import IO


def expanded(arguments: Iterable[str]) -> Iterator[str]:
    """As a Unix shell would give them. Typer's own way takes `board[1].txt` for `board1.txt`."""
    for argument in arguments:
        # Windows PowerShell completes a directory as 'my boards\', and passes on `my boards"`.
        if argument.endswith('"') and os.path.isdir(argument[:-1]):
            argument = argument[:-1]
        argument = os.path.expanduser(argument)
        is_pattern = "*" in argument or "?" in argument
        found = glob.glob(argument.replace("[", "[[]"), recursive=True) if is_pattern else []
        yield from sorted(found) or [argument]


def write_utf8(stream: io.TextIOWrapper) -> None:
    """Python would give a file or a pipe the code page, which lacks most letters."""
    if not os.environ.get("PYTHONIOENCODING"):
        stream.reconfigure(encoding="utf-8")


def may_be_misread(stream: IO[str]) -> bool:
    """PowerShell and `more` take a pipe's UTF-8 for the code page, which would garble a drawing."""
    try:
        return stream.fileno() == 1 and not (stream.isatty() or os.environ.get("PYTHONIOENCODING"))
    except OSError:
        return False


def is_old_console(stream: IO[str]) -> bool:
    """One that can't do escape codes. Those of Windows 10 can, but only once they are asked to."""
    if sys.platform == "win32" and stream.isatty():
        from colorama.winterm import enable_vt_processing

        return not enable_vt_processing(stream.fileno())
    return False
