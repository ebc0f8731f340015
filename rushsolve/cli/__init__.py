"""Private. The command line: the only importer of Typer, Rich and Textual."""

import gc
import signal
import sys
from typing import NoReturn

from rushsolve.cli import exits


def main() -> NoReturn:
    gc.disable()  # Until all is loaded: imports leave no garbage.
    try:
        from rushsolve.cli.app import run

        code = run()
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would print a traceback as it exits.
    except KeyboardInterrupt:
        code = exits.INTERRUPTED
    sys.exit(code)
