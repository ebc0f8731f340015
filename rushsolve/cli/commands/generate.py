"""`rushsolve generate`."""

from contextlib import closing
from time import perf_counter

from rushsolve.api.generate import make_order
from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.output import complain, tell, write
from rushsolve.cli.progress import StatusLine
from rushsolve.cli.records import made_puzzle_as_json
from rushsolve.engine.budget import LimitReachedError
from rushsolve.engine.settings import make_settings
from rushsolve.engine.workers import usable_cores
from rushsolve.errors import WorkerDiedError
from rushsolve.families.makers import MAKERS
from rushsolve.generating.collecting import Collector
from rushsolve.generating.effort import deadline_after
from rushsolve.replay import confirm
from rushsolve.wording import counted, duration

EXAMPLES = [
    "rushsolve generate --moves 10..15 --count 3  # make three boards",
    "rushsolve generate --kind tiles --moves 5..8 --each 2  # two of each length",
    "rushsolve generate --seed 1 --exclude pack:rushhour  # none from the pack",
    "rushsolve generate --walls 1 | rushsolve solve  # solve a new board",
]

MOVES_HELP = "How many moves it must take, as in 25 or 20..30. The default depends on the size."
SIZE_HELP = (
    "The size of the board, as in 7 or 3x4. For a grave box, give its width. "
    "The default is 3 for tiles, 5x4 for blocks, and 6 for the others."
)
EXCLUDE_HELP = "Leave out these puzzles, even with other labels. You can give this several times."


def generate(
    kind: str = o.option("--kind", "The kind of puzzle to make.", "rushhour", among=MAKERS),
    size: str | None = o.option("--size N", SIZE_HELP),
    moves: str | None = o.option("--moves RANGE", MOVES_HELP),
    count: int | None = o.option("--count N", "Make N puzzles in all. Default: 1.", min=1),
    each: int | None = o.option("--each N", "Make N puzzles of each length.", min=1),
    exclude: list[str] | None = o.option("--exclude INPUT", EXCLUDE_HELP),
    seed: int | None = o.option("--seed N", "Give the same seed to get the same puzzles again."),
    walls: int = o.option("--walls N", "Put N walls on each Rush Hour board.", 0),
    minimal: bool = o.flag("--minimal", "Make only boards that need every vehicle and wall."),
    toy: bool = o.flag("--toy", "Make only boards that the plastic toy can lay out."),
    time_limit: float = o.RUN_TIME_LIMIT,
    json: bool = o.flag("--json", "Print each puzzle as JSON, with a solution.", o.PRINTING),
    jobs: int | None = o.JOBS,
    output: str | None = o.OUTPUT,
) -> int:
    """Make new puzzles that take as many moves as you choose.

    For each puzzle, rushsolve proves that there is no shorter solution.
    """
    deadline = deadline_after(make_settings(time_limit=time_limit).seconds)
    order = make_order(
        moves, count, kind, size, each, exclude or (), seed, walls, minimal, toy, deadline
    )
    is_json = json or o.format_of_file(output) == "json"
    stream = Collector(order, deadline, jobs or usable_cores(), _lost).puzzles()
    began, code, reason = perf_counter(), exits.OK, ""
    status = StatusLine(lambda: order.total)
    try:
        with status, closing(stream):
            for made in stream:
                if made:
                    confirm(puzzle := order.maker.puzzle(made), made.solution)
                    if is_json:
                        write(made_puzzle_as_json(puzzle, made.solution, made.states))
                    else:
                        write(order.maker.line(made) + "\n")
                status.advance(made is not None)
    except LimitReachedError as limit:
        code, reason = exits.LIMIT, f"; {limit}"
    except KeyboardInterrupt:
        code, reason = exits.INTERRUPTED, "; interrupted"
    took = duration(perf_counter() - began)
    total = counted(order.total, "puzzle")
    tell(f"{status.done:,} of {total} in {took}, seed {order.seed}{reason}")
    return code


def _lost(error: WorkerDiedError) -> None:
    complain(f"a worker ended {error.how}, so this seed may give other puzzles")
