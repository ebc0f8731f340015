"""`rushsolve generate`."""

import sys
from contextlib import closing
from time import perf_counter
from typing import Annotated

from typer import Option

from rushsolve.api.generate import make_order, new_boards
from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.output import complain, tell, write
from rushsolve.cli.progress import StatusLine
from rushsolve.engine.budget import LimitReachedError
from rushsolve.engine.settings import make_settings
from rushsolve.engine.shares import usable_cores
from rushsolve.wording import counted, duration

EXAMPLES = [
    "rushsolve generate --moves 10..15 --count 3 --seed 1",
    "rushsolve generate --moves 12 --walls 1 | rushsolve solve",
]


def generate(
    moves: Annotated[
        str, Option("--moves", metavar="RANGE", help="The shortest solution's length, or a range.")
    ] = "15..25",
    count: Annotated[int, Option("--count", metavar="N", min=1, help="How many.")] = 1,
    seed: Annotated[
        int | None, Option("--seed", metavar="N", help="The same seed gives the same puzzles.")
    ] = None,
    walls: Annotated[int, Option("--walls", metavar="N", help="Walls on each board.")] = 0,
    time_limit: Annotated[
        float, Option("--time-limit", metavar="SECONDS", help="For the whole run; 0 is none.")
    ] = 0,
    jobs: o.Jobs = None,
    output: o.Output = None,
) -> int:
    """Make new Rush Hour puzzles, as lines of `moves board states`."""
    seconds = make_settings(time_limit=time_limit).seconds
    order = make_order(moves, walls, seed)
    boards = new_boards(order, count, seconds, jobs or usable_cores(), _lost)
    began, code, reason = perf_counter(), exits.OK, ""
    status = StatusLine(lambda: count)
    try:
        with status, closing(boards):
            for made in boards:
                if made:
                    if sys.stdout.isatty():
                        status.clear()
                    write(f"{made.moves:02} {made.board} {made.states}\n")
                    status.done += 1
                status.tick()
    except LimitReachedError as limit:
        code, reason = exits.LIMIT, f"; {limit}"
    except KeyboardInterrupt:
        code, reason = exits.INTERRUPTED, "; interrupted"
    took = duration(perf_counter() - began)
    tell(f"{status.done:,} of {counted(count, 'puzzle')} in {took}, seed {order.seed}{reason}")
    return code


def _lost(number: int, exit_code: int) -> None:
    complain(f"a worker ended with code {exit_code}, so this run may differ from its seed's")
