"""The table of commands, and the one place where an exception becomes an exit code."""

import errno
import gc
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import import_module
from inspect import Signature
from typing import Any, TextIO

import typer
from typer.core import TyperGroup

from rushsolve import __version__
from rushsolve.cli import exits
from rushsolve.cli.groups import flat_parameters, grouped_arguments
from rushsolve.cli.output import complain, drop_output, prepare_streams, write
from rushsolve.cli.repeats import WarnsOfRepeats
from rushsolve.cli.supervision import supervising
from rushsolve.custom.scorer_file import names_a_file
from rushsolve.engine.budget import LimitReachedError
from rushsolve.engine.buffers import COMPILED
from rushsolve.engine.memory import default_memory_limit, memory_in_use
from rushsolve.engine.settings import read_size
from rushsolve.errors import NO_MEMORY, OptionError, RushsolveError, WorkerDiedError
from rushsolve.reading.memory import limit_reading_memory

COMMAND_GROUPS = {
    "When you are stuck": ("solve", "hint", "animate"),
    "To play, make and print puzzles": ("play", "generate", "census", "show"),
    "To study searches and check answers": ("compare", "audit", "analyze", "verify"),
}
COMMANDS = tuple(name for names in COMMAND_GROUPS.values() for name in names)
"""Each is a module in `commands/`, with a function of that name and a list of `EXAMPLES`."""
DRAWING_COMMANDS = "play", "animate", "show"
EXAMPLES = [
    "rushsolve play  # play a game, with hints",
    "rushsolve solve pack:rushhour/5  # solve a bundled board, or give a file",
    "rushsolve solve 26375448  # solve the Sherlock Holmes game's lock",
]
OUTPUT_OPTIONS = "output", "trace", "save", "states"  # The options that name a file to write.


def for_typer(command: Callable[..., int]) -> Callable[..., None]:
    """The command with flat parameters. Typer would choose its own exit code for an exception."""

    def run_command(**options: Any) -> None:
        with limit_reading_memory(lambda: _memory_left(options.get("memory_limit"))):
            raise typer.Exit(_exit_code(lambda: _supervise(command, options)))

    parameters = list(flat_parameters(command))
    run_command.__name__, run_command.__doc__ = command.__name__, command.__doc__
    run_command.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(run_command)["__signature__"] = Signature(parameters)
    return run_command


def _memory_left(limit: str | None) -> int:
    return (read_size(limit) if limit else default_memory_limit()) - memory_in_use()


def _supervise(command: Callable[..., int], options: dict[str, Any]) -> int:
    scorers = [options.get("scorer"), *(options.get("scorers") or [])]
    scorers += [options.get("heuristic"), *(options.get("heuristics") or [])]
    if options.get("model") is None and not any(map(names_a_file, scorers)):
        return _call(command, options)
    from rushsolve.custom.model_file import forget_models

    forget_models()
    draws_a_model = command.__name__ in DRAWING_COMMANDS and options["model"] is not None
    with supervising(max(0, options["time_limit"] or 0), draws_a_model):
        return _call(command, options)


def _call(command: Callable[..., int], options: dict[str, Any]) -> int:
    arguments = grouped_arguments(command, options)
    paths = {key: options[key] for key in OUTPUT_OPTIONS if options.get(key) not in (None, "-")}
    if not paths:
        return command(**arguments)
    from rushsolve.cli.output_files import check_not_an_input, run_into

    given = [value for key, value in options.items() if key not in OUTPUT_OPTIONS]
    words = [word for value in given for word in (value if isinstance(value, list) else [value])]
    names = [word for word in words if isinstance(word, str)]
    for key, path in paths.items():
        check_not_an_input(f"--{key}", path, names, command.__name__)
    if len(set(map(os.path.realpath, paths.values()))) < len(paths):
        raise OptionError(
            f"--{' and --'.join(paths)} name the same file; use a different one for each"
        )

    def redirected(file: TextIO) -> int:
        with redirect_stdout(file):
            return command(**arguments)

    if "output" not in paths:
        return command(**arguments)
    return run_into(paths["output"], redirected, saves="save" in paths)


def _exit_code(action: Callable[[], int]) -> int:
    try:
        code = action()
        sys.stdout.flush()
        return code
    except KeyboardInterrupt as interrupt:
        for line in interrupt.args:  # Where a user's code was.
            complain(f"interrupted; {line}")
        return exits.INTERRUPTED
    except RushsolveError as error:
        complain(str(error))
        return exits.BAD_INPUT
    except (MemoryError, LimitReachedError, WorkerDiedError) as error:
        complain(NO_MEMORY if isinstance(error, MemoryError) else str(error))
        return exits.LIMIT
    except OSError as error:
        drop_output()
        # Windows reports a closed pipe as an invalid argument.
        if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
            return exits.CLOSED_PIPE
        complain(f"can't write the rest of the results: {(error.strerror or str(error)).lower()}")
        return exits.BAD_INPUT
    except Exception as error:
        if isinstance(error.__cause__, KeyboardInterrupt):  # Ctrl-C came while a class was made.
            return exits.INTERRUPTED
        import traceback

        where = traceback.extract_tb(error.__traceback__)[-1]
        complain(f"this is a bug in rushsolve: {error!r} at {where.filename}:{where.lineno}")
        return exits.BUG


def _version() -> int:
    build = "compiled" if COMPILED else "uncompiled, so searches are far slower"
    write(f"rushsolve {__version__} ({build})\n")
    return exits.OK


VERSION = typer.Option(
    False,
    "--version",
    callback=lambda asked: asked and for_typer(_version)(),
    is_eager=True,
    help="Show the version, and whether the search core is compiled.",
)


def _options(version: bool = VERSION) -> None:
    """Solve Rush Hour, grave boxes, sliding tiles and blocks, pegs and sudoku.

    `rushsolve COMMAND -h` has examples for each command, and `--help` explains all its options.
    """


class WithHelp:
    """Our own help pages in place of Typer's. They are loaded only when one is asked for."""

    def parse_args(self, ctx: Any, args: list[str]) -> Any:
        self.is_brief = "--help" not in args
        return super().parse_args(ctx, args)  # type: ignore[misc]

    def get_help(self, ctx: Any) -> str:
        from rushsolve.cli.help import HelpPage

        if isinstance(self, TyperGroup):
            return HelpPage().of_program(self, COMMAND_GROUPS, self.is_brief)
        return HelpPage().of_command(self, self.is_brief)


class Program(WithHelp, TyperGroup):
    pass


class Command(WithHelp, WarnsOfRepeats):
    pass


def make_app(only: str | None = None) -> typer.Typer:
    """Each command takes some milliseconds to load, so Typer is given just the one asked for."""
    app = typer.Typer(
        cls=Program,
        callback=_options,
        epilog="\n".join(EXAMPLES),
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in [only] if only in COMMANDS else COMMANDS:
        module = import_module(f"rushsolve.cli.commands.{name}")
        command = for_typer(getattr(module, name))
        app.command(cls=Command, epilog="\n".join(module.EXAMPLES))(command)
    return app


def run(when_loaded: Callable[[], object] = lambda: None) -> int:
    prepare_streams()
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        from rushsolve.cli.windows import expanded

        arguments = list(expanded(arguments))
    app = make_app(arguments[0] if arguments else None)
    gc.freeze()  # What is loaded stays, so the collector need not look at it, nor at exit.
    gc.enable()
    when_loaded()
    return _exit_code(lambda: _dispatch(app, arguments))


def _dispatch(app: typer.Typer, arguments: list[str]) -> int:
    try:
        app(arguments, prog_name="rushsolve")
    except SystemExit as exit:
        if isinstance(
            exit.__context__, BrokenPipeError
        ):  # While printing help, Typer exits with 1.
            return exits.CLOSED_PIPE
        return int(exit.code or 0)
    return exits.OK
