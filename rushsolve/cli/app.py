"""The table of commands, and the one place where an exception becomes an exit code."""

import errno
import gc
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from rushsolve import __version__
from rushsolve.cli import exits
from rushsolve.cli.commands import analyze, animate, compare, generate, hint, show, solve, verify
from rushsolve.cli.output import complain, drop_output, prepare_streams, write
from rushsolve.engine.buffers import COMPILED
from rushsolve.errors import NO_MEMORY, RushsolveError

COMMANDS: list[tuple[Callable[..., int], list[str]]] = [
    (solve.solve, solve.EXAMPLES),
    (animate.animate, animate.EXAMPLES),
    (hint.hint, hint.EXAMPLES),
    (show.show, show.EXAMPLES),
    (verify.verify, verify.EXAMPLES),
    (compare.compare, compare.EXAMPLES),
    (analyze.analyze, analyze.EXAMPLES),
    (generate.generate, generate.EXAMPLES),
]


def guarded(command: Callable[..., int]) -> Callable[..., None]:
    """Typer has its own ideas of how to exit, so no exception may reach it."""

    @wraps(command)
    def run_command(**options: Any) -> None:
        raise typer.Exit(_exit_code(lambda: command(**options)))

    return run_command


def _exit_code(action: Callable[[], int]) -> int:
    try:
        code = action()
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        return exits.INTERRUPTED
    except RushsolveError as error:
        complain(str(error))
        return exits.BAD_INPUT
    except MemoryError:
        complain(NO_MEMORY)
        return exits.LIMIT
    except OSError as error:
        drop_output()
        # Windows tells of a closed pipe as an invalid argument.
        if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
            return exits.CLOSED_PIPE
        complain(f"can't go on writing the results: {(error.strerror or str(error)).lower()}")
        return exits.BAD_INPUT
    except Exception as error:
        import traceback

        where = traceback.extract_tb(error.__traceback__)[-1]
        complain(f"this is a bug of ours: {error!r} at {where.filename}:{where.lineno}")
        return exits.BUG


def _version() -> int:
    build = "compiled" if COMPILED else "uncompiled, so searches are far slower"
    write(f"rushsolve {__version__} ({build})\n")
    return exits.OK


def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=lambda asked: asked and guarded(_version)(),
            is_eager=True,
            help="Show the version, and whether the search core is compiled.",
        ),
    ] = False,
) -> None:
    """Solve and animate Rush Hour, the grave box, sliding tiles, peg solitaire and sudoku.

    Try `rushsolve animate` for a demo, and `rushsolve COMMAND -h` for examples.
    """


def make_app(only: str | None = None) -> typer.Typer:
    """Typer takes some milliseconds over each command, so it is given `only` one if possible."""
    app = typer.Typer(
        callback=_options,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    chosen = [pair for pair in COMMANDS if pair[0].__name__ == only]
    for command, examples in chosen or COMMANDS:
        epilog = "\b\nExamples:\n" + "\n".join(f"  {example}" for example in examples)
        app.command(epilog=epilog)(guarded(command))
    return app


def run() -> int:
    prepare_streams()
    app = make_app(sys.argv[1] if sys.argv[1:] else None)
    gc.freeze()  # What is loaded stays, so the collector need not look at it, nor at exit.
    return _exit_code(lambda: _dispatch(app))


def _dispatch(app: typer.Typer) -> int:
    try:
        app(prog_name="rushsolve")
    except SystemExit as exit:
        if isinstance(exit.__context__, BrokenPipeError):  # Under its help, Typer makes that 1.
            return exits.CLOSED_PIPE
        return int(exit.code or 0)
    return exits.OK
