"""`rushsolve census`."""

import os
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple, TextIO

from rushsolve.api.census import PartJob, estimate_seconds, plan_census, run_parts
from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.census_file import CensusFile, Tally
from rushsolve.cli.cluster import CLUSTER, connected
from rushsolve.cli.output import complain, tell, write
from rushsolve.cli.output_files import run_into
from rushsolve.cli.progress import StatusLine
from rushsolve.cli.records import made_puzzle_as_json
from rushsolve.engine.budget import LimitReachedError, time_limit_message
from rushsolve.engine.settings import SearchSettings, make_settings
from rushsolve.engine.workers import usable_cores, workers_that_fit
from rushsolve.errors import ClusterError, OptionError
from rushsolve.families.rushhour.census.parts import Census, MinimalPuzzle
from rushsolve.families.rushhour.forms import database_line
from rushsolve.wording import counted, duration, rough_duration

if TYPE_CHECKING:
    from concurrent.futures import Executor

EXAMPLES = [
    "rushsolve census --size 4  # list all 32 puzzles of size 4x4",
    "rushsolve census --size 5 -o all.txt  # you can stop this and resume it",
    "rushsolve census --size 5x3 --walls 1  # 5 rows and 3 columns, with one wall",
    "rushsolve census --size 5 --shard 2/3  # do the second third of the work",
]

SIZE_HELP = "The size of the board, as in 5 or 5x6 (rows by columns). Each side can be 3 to 7."
OUTPUT_HELP = (
    "Write the puzzles to this file. "
    "If the run is stopped, give the same command again to resume it."
)
MANY_PARTS = 100_000  # A census with more may take hours, so a sample is timed first.
SAMPLE_SECONDS = 1.5


def census(
    size: str | None = o.option("--size N", SIZE_HELP),
    walls: int = o.option("--walls N", "List the boards that have exactly this many walls.", 0),
    shard: str | None = o.option(
        "--shard K/N", "Divide the work into N shares, and do only share K."
    ),
    json: bool = o.flag("--json", "Print each puzzle as JSON, with a solution.", o.PRINTING),
    file: str | None = o.option("--output -o FILE", OUTPUT_HELP, topic=o.PRINTING),
    time_limit: float = o.RUN_TIME_LIMIT,
    memory_limit: str | None = o.MEMORY_LIMIT,
    jobs: int | None = o.JOBS,
    cluster: str | None = CLUSTER,
) -> int:
    """List every minimal Rush Hour puzzle of a given size.

    A puzzle is minimal if taking away any other vehicle or wall makes its solution shorter. Of all
    the positions that can reach each other, only the hardest is listed. Each line has the length
    of the shortest solution, the board, and the number of positions. At the end, the hardest
    puzzle is drawn.
    """
    if size is None:
        raise OptionError("give the size of the board, as in --size 5")
    settings = make_settings(time_limit=time_limit, memory_limit=memory_limit)
    is_json = json or o.format_of_file(file) == "json"
    plan = plan_census(size, walls, shard)
    with connected(cluster, jobs) as executor:
        jobs = workers_that_fit(jobs or usable_cores(), settings)
        return _run_into(CensusRun(plan, is_json, settings, jobs, executor), file)


def _run_into(run: "CensusRun", file: str | None) -> int:
    if file is None or file == "-":
        return run.into(write, Tally())
    if os.path.exists(file) and not os.path.isfile(file):  # A pipe or a device keeps nothing.
        return run_into(file, run.into_stream)
    with closing(CensusFile(file, run.command())) as output:
        if output.tally.parts:
            tell(f"Going on with {file}, which has {counted(output.tally.total(), 'puzzle')}")
        code = run.into(output.write, output.tally)
        if code == exits.OK:
            output.complete()
        else:
            if code != exits.INTERRUPTED:  # Ctrl-C may have come between counting and writing.
                output.save()
            tell("Give the same command again to go on from here")
    return code


class CensusLine(NamedTuple):
    moves: int
    database_line: str
    text: str  # As it is printed.


def _as_line(is_json: bool, found: MinimalPuzzle) -> CensusLine:
    puzzle, moves, solution, states = found
    line = database_line(puzzle, moves, states)
    text = made_puzzle_as_json(puzzle, solution, states) if is_json else line + "\n"
    return CensusLine(moves, line, text)


class CensusRun:
    def __init__(
        self,
        census: Census,
        is_json: bool,
        settings: SearchSettings,
        jobs: int,
        executor: "Executor | None",
    ) -> None:
        self.census, self.is_json, self.settings = census, is_json, settings
        self.jobs, self.executor = jobs, executor
        self.began = perf_counter()

    def command(self) -> str:
        """The options that decide what is written."""
        height, width, walls, shard, shards = self.census
        options = f" --walls {walls}" * bool(walls) + f" --shard {shard}/{shards}" * (shards > 1)
        return f"census --size {height}x{width}{options}{' --json' * self.is_json}"

    def into_stream(self, stream: TextIO) -> int:
        with redirect_stdout(stream):
            return self.into(write, Tally())

    def into(self, output: Callable[[str], None], tally: Tally) -> int:
        code = exits.OK
        try:
            if self.census.count_parts() > MANY_PARTS and not tally.parts:
                self._tell_estimate()
            self._run(output, tally)
        except LimitReachedError as limit:
            complain(str(limit))
            code = exits.LIMIT
        except ClusterError as error:
            complain(str(error))
            code = exits.BAD_INPUT
        except KeyboardInterrupt:
            code = exits.INTERRUPTED
        self._print_summary(tally)
        return code

    def _tell_estimate(self) -> None:
        sample = min(SAMPLE_SECONDS, self.settings.seconds / 4 or SAMPLE_SECONDS)
        seconds = estimate_seconds(self.census, sample, self.settings.memory)
        cores = 1 if self.executor else self.jobs  # A cluster's workers come and go.
        advice = "" if self.executor else "You can divide the work with --shard or --cluster. "
        tell(
            f"Judging by a sample, this {'share' if self.census.shards > 1 else 'census'} takes "
            f"about {rough_duration(seconds / cores)} on {counted(cores, 'core')}. "
            f"{advice}Ctrl-C stops it."
        )

    def _run(self, output: Callable[[str], None], tally: Tally) -> None:
        first, parts, began = tally.parts, self.census.count_parts(), perf_counter()

        def tick(_: object = None) -> None:
            if 0 < self.settings.seconds < perf_counter() - self.began:
                raise LimitReachedError(time_limit_message(self.settings.seconds))
            status.say(progress, tally.parts / parts if parts else 1)

        def progress() -> str:
            words = f"{counted(tally.total(), 'puzzle')}, {_percent(tally.parts, parts)} done"
            if tally.parts == first:
                return words
            left = (perf_counter() - began) * (parts - tally.parts) / (tally.parts - first)
            return f"{words}, about {rough_duration(left)} left"

        job = PartJob(self.census, partial(_as_line, self.is_json))
        stream = run_parts(job, first, self.settings, self.jobs, self.executor, tick)
        with StatusLine() as status, closing(stream):
            for answers in stream:
                lines = [line for answer in answers for line in answer]
                tally.parts += len(answers)
                for line in lines:
                    tally.count(line.moves, line.database_line)
                output("".join(line.text for line in lines))
                if tally.parts < parts:
                    tick()

    def _print_summary(self, tally: Tally) -> None:
        from rushsolve.cli.terminal.census import print_census

        parts, took = self.census.count_parts(), duration(perf_counter() - self.began)
        found = counted(tally.total(), "minimal puzzle")
        if tally.parts < parts:
            headline = f"Stopped with {_percent(tally.parts, parts)} done: {found} so far"
        elif self.census.shards > 1:
            headline = f"{found} in share {self.census.shard} of {self.census.shards}"
        else:
            headline = found
        is_whole = tally.parts == parts and self.census.shards == 1
        print_census(f"{headline} ({took})", tally.lengths, tally.hardest, is_whole)


def _percent(done: int, total: int) -> str:
    """Rounded down, so that 100% means finished."""
    return f"{1000 * done // total / 10}%"
