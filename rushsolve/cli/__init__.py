"""Private. The command line: the only importer of Typer, Rich and Textual.

Nothing is loaded before `main` is ready for Ctrl-C.
"""

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

INTERRUPTED = 130  # As in `exits`.


def main() -> "NoReturn":
    gc.disable()  # Until all is loaded: imports leave no garbage.
    try:
        import signal

        # Within an import, a KeyboardInterrupt may be printed and lost, or become another error.
        if not (is_ignored := signal.getsignal(signal.SIGINT) == signal.SIG_IGN):
            signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
        from rushsolve.cli.app import run
        from rushsolve.cli.interrupts import handle_ctrl_c

        code = run() if is_ignored else run(when_loaded=handle_ctrl_c)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would print a traceback as it exits.
    except KeyboardInterrupt:
        code = INTERRUPTED
    sys.exit(code)
