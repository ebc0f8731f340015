"""The arguments and options that commands share."""

import os
from collections.abc import Collection, Iterable
from typing import Any, NoReturn

from typer import Argument, Option

from rushsolve.api.load import read_options
from rushsolve.cli.groups import OptionGroup
from rushsolve.cli.inputs import ModelSource, Source, looks_like_a_model
from rushsolve.cli.supervision import run_supervised
from rushsolve.custom.scorer_file import names_a_file, read_scorer
from rushsolve.drawing.themes import DARK, THEMES, Theme, theme_named
from rushsolve.engine.budget import LimitReachedError
from rushsolve.engine.run import AnyScorer
from rushsolve.engine.settings import SearchSettings, make_settings
from rushsolve.errors import CrashError, OptionError, unknown
from rushsolve.families import FAMILIES
from rushsolve.reading.options import ReadOptions
from rushsolve.solving import METRICS

RECORD_FORMATS = ("text", "json", "csv")
BY_SUFFIX = {".json": "json", ".jsonl": "json", ".csv": "csv"}
# The topics of the help. An option that has none, and is in no group, is its command's own.
SEARCHING, LIMITS, PRINTING, READING = "Searching", "Limits", "Output", "Input"
FORMAT_HELP = (
    "How to print the results. "
    "Default: text, unless the --output file ends in .csv, .json or .jsonl."
)
INPUT_HELP = (
    "A puzzle file, a picture, a folder, or the puzzle typed out. "
    "Use pack:NAME for a bundled puzzle, or - to read from a pipe."
)
MODEL_HELP = (
    "Use the puzzle that this Python file defines, instead of INPUT. "
    "If the file has a function read(text), that function reads INPUT."
)
SCORER_HELP = (
    "Always expand the state with the lowest score. The score is FILE.py:FUNCTION, or a formula "
    "made of terms such as depth, estimate, blockers, chain, misplaced and manhattan. For example, "
    "depth+2*estimate,depth uses the part after the comma to break ties."
)
METRIC_HELP = (
    "How to measure a solution's length: in moves along any path, in straight slides, or in "
    "steps of one square."
)
THEME_HELP = "Choose the colours of the saved file. The print theme is black and white."


def option(
    usage: str,
    help: str,
    default: Any = None,
    among: Iterable[str] = (),
    topic: str = "",
    **more: Any,
) -> Any:
    """`usage` has the flags and the name of the value, as in `--jobs -j N`.

    The command itself checks that a value is `among` the choices, and suggests the nearest.
    """
    flags = [word for word in usage.split() if word.startswith("-")]
    if names := list(among):
        help = f"{help} One of: {', '.join(names)}."
        usage += " NAME" * (usage.split() == flags)
        more["autocompletion"] = lambda incomplete: [n for n in names if n.startswith(incomplete)]
    return Option(
        default, *flags, metavar=usage.split()[-1], help=help, rich_help_panel=topic, **more
    )


def flag(name: str, help: str, topic: str = "") -> Any:
    return Option(False, name, help=help, rich_help_panel=topic)


INPUTS = Argument(None, metavar="INPUT...", help=INPUT_HELP)
INPUT = Argument(None, metavar="INPUT", help=INPUT_HELP)
METRIC = option("--metric", METRIC_HELP, "moves", among=METRICS, topic=SEARCHING)
JOBS = option(
    "--jobs -j N",
    "Use this many processes. Default: one for each core.",
    min=1,
    max=1024,
    topic=LIMITS,
)
OUTPUT = option("--output -o FILE", "Write the results to this file, in UTF-8.", topic=PRINTING)
RUN_TIME_LIMIT = option(
    "--time-limit SECONDS",
    "Stop the whole run after this many seconds. 0 means no limit.",
    0,
    topic=LIMITS,
)
MEMORY_LIMIT = option(
    "--memory-limit SIZE",
    "Limit the memory of the whole run, as in 2G. Default: half of what the machine has.",
    topic=LIMITS,
)
THEME = option("--theme", THEME_HELP, among=THEMES)


def format_of_file(path: str | None) -> str:
    """The format that the name of an `--output` file asks for."""
    return BY_SUFFIX.get(os.path.splitext(path or "")[1].lower(), "text")


def chosen_theme(name: str | None, save: str | None, default: Theme = DARK) -> Theme:
    if name is not None and save is None:
        raise OptionError(
            "--theme only works with --save; to turn colour off in a terminal, set NO_COLOR=1"
        )
    return theme_named(name, default)


class Limits(OptionGroup):
    topic = LIMITS
    time_limit: float | None = option(
        "--time-limit SECONDS",
        "Stop after this many seconds on each puzzle. 0 means no limit. The default is 30, or 2.5 "
        "for a tile board that is too large for a proof. There is no default limit if you choose "
        "a search or give --max-states.",
    )
    memory_limit: str | None = MEMORY_LIMIT
    max_states: int | None = option(
        "--max-states N",
        "Stop after expanding N states. "
        "Unlike a time limit, this gives the same result everywhere.",
    )

    def settings(self, algorithm: str | None = None, scorer: str | None = None) -> SearchSettings:
        return make_settings(
            algorithm, _load_scorer(scorer), self.time_limit, self.memory_limit, self.max_states
        )


class Printing(OptionGroup):
    topic = PRINTING
    format: str | None = option("--format", FORMAT_HELP, among=RECORD_FORMATS)
    json: bool = flag("--json", "The same as --format json.")
    output: str | None = OUTPUT

    def chosen(self, known: Collection[str] = RECORD_FORMATS) -> str:
        name = self.format
        if name is not None and name not in known:
            raise OptionError(unknown("format", name, known))
        if self.json and name not in (None, "json"):
            raise OptionError(
                f"--json can't be combined with the format {name}; leave one of them out"
            )
        return "json" if self.json else name or format_of_file(self.output)


class ReadingOptions(OptionGroup):
    topic = READING
    kind: str | None = option(
        "--kind",
        "Say what kind of puzzle it is. By default, rushsolve works this out.",
        among=FAMILIES,
    )
    target: str | None = option("--target LABEL", "Say which car has to get out.")
    exit: str | None = option(
        "--exit", "Say on which side that car leaves.", among=("right", "left", "top", "bottom")
    )
    size: str | None = option(
        "--size N", "Give the size of the board, as in 9 or 6x7, if its file doesn't say."
    )
    goal: str | None = option(
        "--goal GOAL",
        "Give the goal position, typed out or as a file. Write next if each puzzle in the input is "
        "followed by its goal. For tiles, you can also write blank-last, blank-first or snail.",
    )
    model: str | None = option("--model FILE.py", MODEL_HELP)
    encoding: str | None = option(
        "--encoding NAME",
        "Say how the text is encoded, as in gbk. Default: Unicode, or else Windows-1252.",
    )
    strict: bool = flag("--strict", "Refuse a puzzle if anything about it had to be guessed.")

    def options(self) -> ReadOptions:
        settings = self.kind, self.target, self.size, self.goal, self.exit
        return read_options(*settings, self.model, self.encoding, self.strict)

    def source(self, names: list[str] | str | None, may_ask: bool = True) -> Source:
        if self.model is not None:
            return ModelSource(self.model).reading(names, self.options())
        source = Source(names, self.options())
        if model := next(filter(looks_like_a_model, source.names), None):
            raise OptionError(f"{model} looks like a model; to run it, write --model {model}")
        if may_ask:
            source.ask_about_picture()
        return source


class BrokenScorer:
    """Stands for a scorer whose file can't be loaded, so that each puzzle gets a record of that."""

    def __init__(self, name: str, error: Exception) -> None:
        self.__name__, self.error = name, error

    def __call__(self, *_: Any) -> NoReturn:
        raise self.error


def _load_scorer(scorer: str | None) -> AnyScorer | None:
    try:
        return run_supervised(read_scorer, scorer) if names_a_file(scorer) else scorer
    except (LimitReachedError, CrashError) as error:
        return BrokenScorer(str(scorer), error)
