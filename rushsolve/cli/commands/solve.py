"""`rushsolve solve`."""

import sys
from typing import TextIO

from rushsolve.cli import options as o
from rushsolve.cli.batch import run_task
from rushsolve.cli.cluster import CLUSTER, connected
from rushsolve.cli.method import Method
from rushsolve.cli.solve_task import Solve
from rushsolve.errors import OptionError

FORMATS = (*o.RECORD_FORMATS, "moves", "car-move")
EXAMPLES = [
    "rushsolve solve pack:rushhour/5  # draw every step",
    "rushsolve solve '1 2 3/4 0 6/7 5 8'  # type it out, with / between rows",
    "rushsolve solve pack:lock --words  # list just the moves, in words",
    "rushsolve solve pack:rushhour --json  # print JSON for each puzzle",
    "rushsolve solve pack:tiles/2 -a astar  # choose the search yourself",
    "rushsolve solve pack:rushhour/3 --all  # list every shortest solution",
]


class SolvePrinting(o.Printing):
    format: str | None = o.option("--format", o.FORMAT_HELP, among=FORMATS)
    words: bool = o.flag("--words", "Give the moves in words, as in `red car right 3`.")


def solve(
    inputs: list[str] | None = o.INPUTS,
    *,
    method: Method,
    every: bool = o.flag("--all", "List every shortest solution."),
    count: int | None = o.option("--count N", "Like --all, but stop after N solutions.", min=1),
    trace: str | None = o.option(
        "--trace FILE", "Write a line of JSON for each state that is expanded."
    ),
    printing: SolvePrinting,
    limits: o.Limits,
    jobs: int | None = o.JOBS,
    cluster: str | None = CLUSTER,
    reading: o.ReadingOptions,
) -> int:
    """Solve one puzzle step by step, or many with one line for each."""
    settings = method.settings(limits)
    options = printing.chosen(FORMATS), settings, method.metric, printing.words, bool(trace)
    source = reading.source(inputs)
    if (every or count) and settings.algorithm != "auto":
        raise OptionError("--all uses its own search; leave out -a, -s and --heuristic")
    if cluster is not None and (every or count or trace):
        name = "--trace" if trace else "--all" if every else "--count"
        raise OptionError(f"{name} can't run on a cluster; leave out {name} or --cluster")
    with connected(cluster, jobs) as executor:
        if executor:
            from rushsolve.cli.cluster_task import run_task_on

            return run_task_on(executor, Solve(*options), source)

    def run(trace_file: TextIO | None) -> int:
        if not (every or count):
            return run_task(Solve(*options), source, 1 if trace else jobs, trace_file)
        from rushsolve.cli.all_solutions import SolveAll

        return SolveAll(*options).run(source, count and min(count, sys.maxsize), trace_file)

    if trace is None or trace == "-":
        return run(sys.stdout if trace else None)
    from rushsolve.cli.output_files import run_into

    return run_into(trace, run)
