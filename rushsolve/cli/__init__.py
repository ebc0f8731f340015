"""Private. The command line: the only importer of Typer and Rich."""

import sys
from typing import NoReturn

from rushsolve.cli import exits


def main() -> NoReturn:
    try:
        from rushsolve.cli.app import run

        code = run()
    except KeyboardInterrupt:
        code = exits.INTERRUPTED
    sys.exit(code)
