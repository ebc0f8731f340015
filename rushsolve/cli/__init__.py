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
        if (usual := signal.getsignal(signal.SIGINT)) != signal.SIG_IGN:
            signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
        from rushsolve.cli.app import run

        code = run(when_loaded=lambda: signal.signal(signal.SIGINT, usual))
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would print a traceback as it exits.
    except KeyboardInterrupt:
        code = INTERRUPTED
    sys.exit(code)
