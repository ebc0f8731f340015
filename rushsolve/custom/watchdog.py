"""Applies the limits to a user's functions. A search itself checks them only between calls.

A thread checks ten times a second, and raises an exception inside a function that has overrun.
That can't stop a loop in C, or one that catches everything. So in a worker, a timer that needs no
Python also ends the whole process, after it has written to a log where the code was.
"""

import faulthandler
import os
import re
import signal
import sys
import threading
from contextlib import suppress
from math import inf
from time import perf_counter
from types import FrameType
from typing import NoReturn

from rushsolve.custom.python_file import StopUserCode
from rushsolve.engine import budget as limits
from rushsolve.engine.budget import LimitReachedError, time_limit_message
from rushsolve.errors import CrashError, WorkerDiedError
from rushsolve.parallel.pool import is_interrupted
from rushsolve.parallel.threads import in_background

TICK = 0.1
GRACE = 0.2  # Seconds past a limit, in which a search gets the chance to stop by itself.
MAX_TIMER_SECONDS = 4e6  # Windows refuses to wait for more than 49 days.
SIGNAL = signal.Signals["SIGBREAK" if sys.platform == "win32" else "SIGUSR1"]
OUR_FOLDER, PYTHON_FOLDER = os.path.dirname(os.path.dirname(__file__)), os.path.dirname(os.__file__)
LIBRARY_FOLDERS = OUR_FOLDER + os.sep, PYTHON_FOLDER + os.sep, "<"


class Watchdog:
    """Applies the limits of the running search. Outside a search, one call may take `seconds`."""

    def __init__(self, seconds: float, log_folder: str | None = None) -> None:
        self.seconds = self.given_seconds = seconds
        self.log = None if log_folder is None else _open_log(log_folder)
        self.to_raise: BaseException | None = None
        self.stopped = threading.Event()
        self._handler_before = signal.signal(SIGNAL, self._raise_in_user_code)
        self._set_timer(seconds or inf, seconds)
        self._thread = in_background(self._watch)

    def stop(self) -> None:
        self.stopped.set()
        self._thread.join()  # It may be about to send the signal.
        signal.signal(SIGNAL, self._handler_before)

    def limit_calls(self, seconds: float | None) -> None:
        """A search's default limit holds for the calls around it too. None goes back to the limit
        that the user gave, as a model may rightly take long to load."""
        seconds = self.given_seconds if seconds is None else seconds
        if seconds != self.seconds:
            self.seconds = seconds
            self._set_timer(seconds or inf, seconds)

    def _set_timer(self, left: float, limit: float) -> None:
        """It allows for our own compiled code, which may keep the thread waiting after a search."""
        if self.log is not None:
            seconds = min(max(left, 0) + 1 + limit / 4, MAX_TIMER_SECONDS)
            faulthandler.dump_traceback_later(seconds, file=self.log, exit=True)

    def _watch(self) -> None:
        main = threading.main_thread().ident or 0
        call, began, was_interrupted = None, 0.0, False
        while not self.stopped.wait(TICK):
            earlier, call = call, _user_call(sys._current_frames().get(main))
            began = began if call and call is earlier else perf_counter()
            budget = limits.running
            limit = budget.seconds if budget else self.seconds
            left = budget.seconds_left() if budget else (limit or inf) - (perf_counter() - began)
            self.to_raise = None
            if call and was_interrupted:
                self.to_raise = KeyboardInterrupt()
            elif call and left < -GRACE:
                self.to_raise = StopUserCode(time_limit_message(limit))
            elif call and budget:
                try:
                    budget.claim(0)
                except LimitReachedError as error:
                    self.to_raise = StopUserCode(error)
            was_interrupted = bool(call) and is_interrupted()
            if self.to_raise:
                _send_signal(main)
            else:
                self._set_timer(left, limit)

    def _raise_in_user_code(self, _: int, frame: FrameType | None) -> None:
        if self.to_raise and _user_call(frame):
            raise self.to_raise


def explain_worker_death(error: WorkerDiedError, log_folder: str) -> Exception:
    """A better error for the death of a worker, if its log shows that a user's code caused it."""
    log = ""
    with suppress(OSError), open(os.path.join(log_folder, str(error.process_id))) as file:
        log = file.read()
    for path, line in _user_frames(log):
        if log.startswith("Timeout"):
            return LimitReachedError(
                f"the code at {path}:{line} was still running at the time limit "
                "(see --time-limit), so its process was ended"
            )
        return CrashError(f"the code at {path}:{line} ended its process {error.how}")
    return error


def _user_frames(log: str) -> list[tuple[str, str]]:
    """The paths and lines in a log, innermost first, but those in installed libraries last."""
    log = log.partition(" in _serve\n")[0]  # What follows was the parent's stack, before the fork.
    log = re.sub(  # `faulthandler` writes only ASCII.
        r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U[0-9a-f]{8})", lambda m: chr(int(m[1][1:], 16)), log
    )
    frames = re.findall(r'File "(.*)", line ([0-9]+)', log)
    frames = [frame for frame in frames if not frame[0].startswith(LIBRARY_FOLDERS)]
    return sorted(frames, key=lambda frame: bool(re.search("(site|dist)-packages", frame[0])))


def _open_log(folder: str) -> int:
    """From now on, a crash or a call of `os._exit` writes there where it happened."""
    log = os.open(os.path.join(folder, str(os.getpid())), os.O_WRONLY | os.O_CREAT)
    faulthandler.enable(log)
    exit_at_once = os._exit

    def log_and_exit(status: int) -> NoReturn:
        faulthandler.dump_traceback(log, all_threads=False)
        exit_at_once(status)

    os._exit = log_and_exit
    return log


def _user_call(frame: FrameType | None) -> FrameType | None:
    """The frame of our call into a user's function, if this frame runs within one."""
    while frame and frame.f_code.co_name != "guarded_call":
        frame = frame.f_back
    return frame


def _send_signal(thread: int) -> None:
    if sys.platform == "win32":
        from _thread import interrupt_main

        interrupt_main(SIGNAL)
    else:
        signal.pthread_kill(thread, SIGNAL)  # This also wakes it from a sleep.
