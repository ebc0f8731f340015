"""The Unix signals after which Textual alone would not leave the terminal as it was found."""

import asyncio
import atexit
import os
import signal
from typing import Any

from textual.app import App


def restore_before_dying(app: App[BaseException]) -> None:
    """The signal still kills, but only once the terminal is restored and the game is saved."""
    loop = asyncio.get_running_loop()

    def end(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        if loop.is_closed() or not os.isatty(1):  # Textual would wait for ever on a closed window.
            signal.raise_signal(number)
        atexit.register(signal.raise_signal, number)
        loop.call_soon_threadsafe(app.exit, SystemExit(128 + number))

    for number in signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
        if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, end)


def resume_only_after_suspending(app: App[BaseException]) -> None:
    """On a stray SIGCONT, as `timeout` sends, Textual would take its own settings for the old."""
    suspend: Any = signal.getsignal(signal.SIGTSTP)
    resume = signal.signal(signal.SIGCONT, signal.SIG_DFL)

    def stop(*details: object) -> None:
        signal.signal(signal.SIGCONT, resume)
        suspend(*details)

    signal.signal(signal.SIGTSTP, stop)
    app.app_resume_signal.subscribe(app, lambda _: signal.signal(signal.SIGCONT, signal.SIG_DFL))
