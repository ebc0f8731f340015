"""Keys as they are pressed, read from the terminal itself: standard input may hold the puzzle."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

ReadKeys = Callable[[float], list[str]]  # Waits for keys, so many seconds at most.


def _no_keys(seconds: float) -> list[str]:
    time.sleep(seconds)
    return []


if sys.platform == "win32":
    import msvcrt

    _NAMES = {"H": "up", "P": "down", "M": "right", "K": "left", "G": "home", "O": "end"}

    @contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        def read(seconds: float) -> list[str]:
            keys = _no_keys(seconds)
            while msvcrt.kbhit():
                key = msvcrt.getwch()
                keys.append(_NAMES.get(msvcrt.getwch(), "") if key in "\0\xe0" else key)
            return keys

        yield read

else:
    import select
    import termios
    import tty

    _NAMES = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
    _NAMES |= {"1~": "home", "4~": "end"}
    _KEY = re.compile(r"\x1b[\[O](?:[0-9;]*([A-Za-z])|([0-9;]*~))|(.)", re.S)
    _UNFINISHED = re.compile(r"\x1b(?:[\[O][0-9;]*)?\Z")

    @contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        """With no terminal to read, or in the background, no key is ever pressed."""
        with ExitStack() as stack:
            read: ReadKeys = _no_keys
            with suppress(OSError, termios.error):
                terminal = os.open("/dev/tty", os.O_RDONLY)
                stack.callback(os.close, terminal)
                if os.tcgetpgrp(terminal) == os.getpgrp():
                    stack.callback(_restore, terminal, termios.tcgetattr(terminal))
                    tty.setcbreak(terminal, termios.TCSANOW)
                    read = lambda seconds: _read(terminal, seconds)  # noqa: E731
            yield read

    def _restore(terminal: int, mode: list[int | list[bytes | int]]) -> None:
        with suppress(termios.error):  # The terminal may have hung up.
            termios.tcsetattr(terminal, termios.TCSAFLUSH, mode)

    def _read(terminal: int, seconds: float) -> list[str]:
        text = ""
        while select.select([terminal], [], [], seconds)[0]:
            if not (data := os.read(terminal, 1024)):
                return ["q"]  # Hung up.
            text += data.decode("latin-1")
            if not _UNFINISHED.search(text):  # An arrow key's bytes may come apart.
                break
        return [char or _NAMES.get(letter or code, "") for letter, code, char in _KEY.findall(text)]
