"""In a terminal, the user settles what a picture leaves in doubt, and the command goes on."""

import os
import sys
from contextlib import suppress

from rushsolve.errors import PuzzleError, UnclearPictureError
from rushsolve.parsing import Entry


def is_interactive() -> bool:
    """Whether the command has a terminal to itself: not in a pipe, nor in the background."""
    with suppress(OSError, ValueError):
        if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
            return sys.platform == "win32" or os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return False


def confirm_picture(entry: Entry) -> Entry:
    """The entry of a picture with its board, or with its error if the user does not accept one."""
    from rushsolve.cli.terminal.console import has_screen, make_console

    try:
        return entry._replace(content=entry.puzzle())
    except PuzzleError as error:
        console = make_console()
        if isinstance(error, UnclearPictureError) and has_screen(console):
            from rushsolve.cli.screens.picture_check import ask_about
            from rushsolve.cli.terminal.style import TerminalStyle

            _drop_typed_keys()
            if board := ask_about(error, TerminalStyle.of(console)):
                board.source, board.line = entry.source, None
                return entry._replace(content=board)
        return entry._replace(content=error)


def _drop_typed_keys() -> None:
    """An Enter that was pressed while the picture was being read must not accept it unseen."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
