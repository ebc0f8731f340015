"""Makes sure that a Ctrl-C is never lost.

Python raises KeyboardInterrupt in whatever code happens to be running. A destructor or a weak
reference's callback can only print it and go on, and an import may drop it or turn it into another
error. In those places, we put it off until the next function call outside them.
"""

import signal
import sys
from types import FrameType
from typing import Any


def handle_ctrl_c() -> None:
    signal.signal(signal.SIGINT, _on_signal)
    sys.unraisablehook = _on_dropped_exception


def _on_signal(_: int, frame: FrameType | None) -> None:
    outermost_import = None
    while frame:
        if frame.f_code.co_filename == "<frozen importlib._bootstrap>":
            outermost_import = frame
        frame = frame.f_back
    if outermost_import is None or sys.getprofile():  # A second Ctrl-C ends an import that hangs.
        raise KeyboardInterrupt
    _interrupt_after(outermost_import)


def _on_dropped_exception(dropped: Any) -> None:
    if isinstance(dropped.exc_value, KeyboardInterrupt):
        _interrupt_after(sys._getframe())
    else:
        sys.__unraisablehook__(dropped)


def _interrupt_after(awaited: FrameType) -> None:
    """Python tells a profile function of each call and return, and removes one that raises."""
    has_returned = False

    def watch(frame: FrameType, event: str, _: object) -> None:
        nonlocal has_returned
        if has_returned and event == "call":
            raise KeyboardInterrupt
        has_returned |= frame is awaited and event == "return"

    sys.setprofile(watch)
