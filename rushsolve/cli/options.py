"""The arguments and options that commands share."""

from collections.abc import Iterable
from typing import Annotated, Any

from typer import Argument, Option

from rushsolve.engine.presets import ALGORITHMS
from rushsolve.engine.settings import Settings, make_settings
from rushsolve.errors import OptionError, unknown
from rushsolve.families import FAMILIES
from rushsolve.scorer_files import read_scorer
from rushsolve.solving import METRICS

RECORD_FORMATS = ("text", "json", "csv")
INPUT_HELP = "A file, a directory, - for standard input, or a puzzle typed out."


def choice(*flags: str, among: Iterable[str], help: str) -> Any:
    """An option with a few values. Its command checks it, so that a slip gets a suggestion."""
    names = list(among)

    def complete(incomplete: str) -> list[str]:
        return [name for name in names if name.startswith(incomplete)]

    listed = f"{help} One of: {', '.join(names)}."
    return Option(*flags, metavar="NAME", autocompletion=complete, help=listed)


Inputs = Annotated[list[str] | None, Argument(metavar="INPUT...", help=INPUT_HELP)]
Input = Annotated[str | None, Argument(metavar="INPUT", help=INPUT_HELP)]

ALGORITHM_HELP = "How to search; auto is the fastest way to a proved shortest solution."
SCORER_HELP = (
    "What best-first search takes first, lowest best: terms such as depth, estimate, blockers, "
    "chain, misplaced and manhattan, as in depth+2*estimate,depth. Or FILE.py:FUNCTION."
)
Algorithm = Annotated[
    str | None, choice("--algorithm", "-a", among=ALGORITHMS, help=ALGORITHM_HELP)
]
Scorer = Annotated[str | None, Option("--scorer", "-s", metavar="SCORER", help=SCORER_HELP)]
METRIC_HELP = "What is minimised: whole slides, or single squares."
Metric = Annotated[str, choice("--metric", among=METRICS, help=METRIC_HELP)]
TimeLimit = Annotated[
    float | None,
    Option(
        "--time-limit",
        metavar="SECONDS",
        help="For each puzzle; 0 is none. Default: 30, or none for a named algorithm.",
    ),
]
MemoryLimit = Annotated[
    str | None,
    Option(
        "--memory-limit", metavar="SIZE", help="For the whole run, as in 2G. Default: half of all."
    ),
]
Jobs = Annotated[
    int | None,
    Option("--jobs", "-j", metavar="N", min=1, max=1024, help="Workers. Default: the cores."),
]

Format = Annotated[str | None, choice("--format", among=RECORD_FORMATS, help="Default: text.")]
Json = Annotated[bool, Option("--json", help="The same as --format json.")]

Kind = Annotated[str | None, choice("--kind", among=FAMILIES, help="Default: detected.")]
Target = Annotated[str | None, Option("--target", metavar="LABEL", help="The car to free.")]
Size = Annotated[
    str | None,
    Option("--size", metavar="N", help="Of a board whose file doesn't give it, as in 9 or 6x7."),
]
Goal = Annotated[
    str | None,
    Option(
        "--goal",
        metavar="GOAL",
        help="Typed like the start; for tiles also blank-last, blank-first or snail.",
    ),
]


def chosen_format(name: str | None, json: bool, known: Iterable[str] = RECORD_FORMATS) -> str:
    if name is not None and name not in known:
        raise OptionError(unknown("format", name, known))
    if json and name not in (None, "json"):
        raise OptionError(f"--json and the format {name} clash; give one of them")
    return "json" if json else name or "text"


def search_settings(
    algorithm: str | None, scorer: str | None, time_limit: float | None, memory_limit: str | None
) -> Settings:
    return make_settings(algorithm, read_scorer(scorer), time_limit, memory_limit)
