"""Draws the line of progress. The cursor stays as it is, so there is nothing to restore."""

from functools import cache

from rich.console import Console
from rich.control import Control
from rich.progress_bar import ProgressBar
from rich.segment import ControlType, Segments
from rich.text import Text

from rushsolve.cli.terminal.console import make_console

BAR = 20
ERASE = Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2))


@cache
def _console() -> Console:
    return make_console(stderr=True)


def draw_status(words: str, done: float | None) -> None:
    console = _console()
    room = console.width - 1
    with console:
        console.control(ERASE)
        if room > len(words) + BAR and (done is not None or not console.no_color):
            bar = ProgressBar(None if done is None else 1, done or 0, width=BAR)
            console.print(Segments(console.render(bar)), end="")
            words = " " + words
        console.print(Text(words[:room]), end="", soft_wrap=True)


def erase_status() -> None:
    _console().control(ERASE)
