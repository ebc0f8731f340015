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
FORMAT_HELP = "How to print the results. Default: text, or as the ending of --output suggests."
INPUT_HELP = "A file, screenshot or folder, a typed puzzle, pack:NAME, or - for a pipe."
MODEL_HELP = "A puzzle of your own, in place of INPUT; or, with read(text), a reader of INPUT."
SCORER_HELP = (
    "Search best-first, lowest score first. Terms such as depth, estimate, blockers, chain, "
    "misplaced and manhattan, as in depth+2*estimate,depth. Or FILE.py:FUNCTION."
)
METRIC_HELP = "What is counted: moves along any path, straight slides, or one-square steps."
THEME_HELP = "The colours for --save; print is black and white."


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
    "--jobs -j N", "How many processes. Default: one for each core.", min=1, max=1024, topic=LIMITS
)
OUTPUT = option("--output -o FILE", "Write to this file, in UTF-8.", topic=PRINTING)
RUN_TIME_LIMIT = option(
    "--time-limit SECONDS", "The time for the whole run; 0 is no limit.", 0, topic=LIMITS
)
MEMORY_LIMIT = option(
    "--memory-limit SIZE",
    "The memory for the whole run, as in 2G. Default: half of what there is.",
    topic=LIMITS,
)
THEME = option("--theme", THEME_HELP, among=THEMES)


def format_of_file(path: str | None) -> str:
    """The format that the name of an `--output` file asks for."""
    return BY_SUFFIX.get(os.path.splitext(path or "")[1].lower(), "text")


def chosen_theme(name: str | None, save: str | None, default: Theme = DARK) -> Theme:
    if name is not None and save is None:
        raise OptionError("--theme is for --save; in a terminal, NO_COLOR=1 turns colour off")
    return theme_named(name, default)


class Limits(OptionGroup):
    topic = LIMITS
    time_limit: float | None = option(
        "--time-limit SECONDS",
        (
            "The time for each puzzle; 0 is no limit. "
            "Default: 30, but none if you name a search or give --max-states."
            " A large tile board that can't be proved stops after 2.5."
        ),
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
            raise OptionError(f"--json and the format {name} clash; give one of them")
        return "json" if self.json else name or format_of_file(self.output)


class ReadingOptions(OptionGroup):
    topic = READING
    kind: str | None = option("--kind", "The kind of puzzle. Default: detected.", among=FAMILIES)
    target: str | None = option("--target LABEL", "Which car has to get out.")
    exit: str | None = option(
        "--exit", "The side by which that car leaves.", among=("right", "left", "top", "bottom")
    )
    size: str | None = option("--size N", "The board's size, if its file has none: 9, or 6x7.")
    goal: str | None = option(
        "--goal GOAL",
        (
            "The goal, typed like the start or in a file; next, if each start is followed by it; "
            "for tiles also blank-last, blank-first or snail."
        ),
    )
    model: str | None = option("--model FILE.py", MODEL_HELP)
    encoding: str | None = option(
        "--encoding NAME", "How the text is encoded, as in gbk. Default: Unicode or Windows-1252."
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
