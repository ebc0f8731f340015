"""The Textual app. It owns the terminal, and passes keys, mouse and time to the current page."""

import asyncio
import atexit
import gc
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, ClassVar

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from rushsolve.cli.screens.page import Page
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.style import TerminalStyle

TICK = 1 / 60
MAX_TICK = 0.25  # After a stall, an animation goes on from where it was.


class PageView(Widget, can_focus=True):
    """Fills the screen with what the page draws, and repaints only the rows that changed."""

    ALLOW_SELECT = False

    def __init__(self, page: Page, style: TerminalStyle) -> None:
        super().__init__()
        self.page, self.terminal_style = page, style
        self.canvas = Canvas(style, 0, 0)
        self.last_tick = time.monotonic()

    def on_mount(self) -> None:
        self.clock = self.set_interval(TICK, self.on_tick)

    def on_tick(self) -> None:
        now = time.monotonic()
        seconds, self.last_tick = min(now - self.last_tick, MAX_TICK), now
        with self.exiting_on_error():
            if self.page.tick(seconds):
                self.paint()
        if not self.page.is_busy:
            self.clock.pause()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        self.handle(self.page.press, event.character if event.is_printable else event.key)

    def on_paste(self, event: events.Paste) -> None:
        self.handle(self.page.paste, event.text)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.handle(self.page.click, event.x, event.y, event.button)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.page.is_dragging:
            self.handle(self.page.drag, event.x, event.y)

    def on_mouse_up(self) -> None:
        self.handle(self.page.drop)

    def on_resize(self) -> None:
        self.handle(lambda: None)

    def handle(self, handler: Callable[..., None], *args: object) -> None:
        if not self.page.is_busy:
            self.last_tick = time.monotonic()
        with self.exiting_on_error():
            handler(*args)
            self.paint()
        self.clock.resume()

    @contextmanager
    def exiting_on_error(self) -> Iterator[None]:
        """`show` raises the error again once the terminal is restored."""
        try:
            yield
        except Exception as error:
            self.app.exit(error)

    def paint(self) -> None:
        if (page := self.page.take_successor()) is None:
            self.app.exit()
            return
        self.page = page
        old, self.canvas = self.canvas, Canvas(self.terminal_style, *self.size)
        self.page.draw(self.canvas)
        rows = enumerate(self.canvas.rows)
        changed = [y for y, row in rows if y >= old.height or row != old.rows[y]]
        if changed:
            self.refresh(*(Region(0, y, self.canvas.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        runs = self.canvas.runs(y) if y < self.canvas.height else ()
        segments = [Segment(text, self.terminal_style.rich_style(ink)) for text, ink in runs]
        return Strip(segments).adjust_cell_length(self.size.width)


class GameApp(App[BaseException]):
    """The app's result is the exception that ended it, or None if a page asked to quit."""

    CSS = "Screen, PageView { background: ansi_default; color: ansi_default; overflow: hidden; }"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, page: Page, style: TerminalStyle) -> None:
        super().__init__(ansi_color=True)  # The terminal's own background, light or dark.
        self.view = PageView(page, style)

    def compose(self) -> ComposeResult:
        yield self.view

    def on_mount(self) -> None:
        # After Ctrl-Z and `fg` the screen is blank, and Textual doesn't repaint it.
        self.app_resume_signal.subscribe(self, lambda _: self.view.refresh())
        if sys.platform != "win32" and not self.is_headless:
            asyncio.get_running_loop().add_signal_handler(signal.SIGINT, self.action_interrupt)
            self._restore_before_dying()
            self._resume_only_after_suspending()

    def action_interrupt(self) -> None:
        self.exit(KeyboardInterrupt())

    def _restore_before_dying(self) -> None:
        """A fatal signal still kills, but only after restoring the terminal and saving the game."""
        loop = asyncio.get_running_loop()

        def end(number: int, _: object) -> None:
            signal.signal(number, signal.SIG_DFL)
            if loop.is_closed() or not os.isatty(1):  # Textual would hang on a closed window.
                signal.raise_signal(number)
            atexit.register(signal.raise_signal, number)
            loop.call_soon_threadsafe(self.exit, SystemExit(128 + number))

        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
            if signal.getsignal(number) != signal.SIG_IGN:  # nohup ignores SIGHUP.
                signal.signal(number, end)

    def _resume_only_after_suspending(self) -> None:
        """After a stray SIGCONT (`timeout` sends one), Textual would restore the wrong settings."""
        suspend: Any = signal.getsignal(signal.SIGTSTP)
        ignore_resume = partial(signal.signal, signal.SIGCONT, signal.SIG_DFL)
        resume = ignore_resume()

        def stop(*details: object) -> None:
            signal.signal(signal.SIGCONT, resume)
            suspend(*details)

        signal.signal(signal.SIGTSTP, stop)
        self.app_resume_signal.subscribe(self, lambda _: ignore_resume())


def show(page: Page, style: TerminalStyle) -> Page:
    """Run the app, and return the last page that it showed."""
    for name in "COLUMNS", "LINES":  # These would override the real size after a resize.
        os.environ.pop(name, None)
    with _on_the_terminal(), _keeping_job_control():
        app = GameApp(page, style)
        gc.freeze()  # A collection that scans every loaded module would delay a key press.
        if ending := app.run():
            raise ending
    return app.view.page


@contextmanager
def _keeping_job_control() -> Iterator[None]:
    """A command may go on after the app, and then needs its own Ctrl-C, Ctrl-Z and `fg` back."""
    numbers = [] if sys.platform == "win32" else [signal.SIGINT, signal.SIGTSTP, signal.SIGCONT]
    with ExitStack() as stack:
        for number in numbers:
            stack.callback(signal.signal, number, signal.getsignal(number))
        yield


@contextmanager
def _on_the_terminal() -> Iterator[None]:
    """Textual reads standard input and draws on standard error, and either may be redirected."""
    with ExitStack() as stack:
        if not os.isatty(0):
            try:
                keyboard = os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR)
            except OSError:
                keyboard, _ = os.pipe()  # No key is ever pressed.
            os.dup2(keyboard, 0)
        stack.callback(os.dup2, os.dup(2), 2)
        os.dup2(1, 2)
        yield
