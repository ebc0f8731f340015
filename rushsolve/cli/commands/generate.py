"""`rushsolve generate`."""

import itertools
import os
import re
import sys
from functools import partial
from time import perf_counter
from typing import Annotated, Any

from typer import Option

from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.batch import usable_cores
from rushsolve.cli.output import complain, counted, duration, tell, write
from rushsolve.cli.progress import StatusLine
from rushsolve.engine.settings import make_settings
from rushsolve.errors import OptionError, quoted

REPEATS = 40  # After so many old boards in a row for each one made, no new one is likely.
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
) -> int:
    """Make new Rush Hour puzzles, as lines of `moves board states`."""
    from rushsolve.families.rushhour.generator import Order, check_order
    from rushsolve.parallel.pool import Pool

    seconds = make_settings(time_limit=time_limit).seconds
    order = Order(*_range(moves), walls, int.from_bytes(os.urandom(3)) if seed is None else seed)
    check_order(order)
    boards: set[str] = set()
    began, repeats = perf_counter(), 0
    code, reason = exits.OK, ""
    try:
        with (
            StatusLine(lambda: count) as status,
            Pool(partial(_attempt, order), _lost, jobs or usable_cores()) as pool,
        ):
            for batch in pool.map(itertools.count()):
                for made in filter(None, batch):
                    repeats = repeats + 1 if made.board in boards else 0
                    if not repeats and len(boards) < count:
                        if sys.stdout.isatty():
                            status.clear()
                        write(f"{made.moves:02} {made.board} {made.states}\n")
                        boards.add(made.board)
                status.done = len(boards)
                status.tick()
                if len(boards) == count:
                    break
                if repeats >= REPEATS * max(len(boards), 5):
                    code, reason = exits.LIMIT, "; no new board turns up in this range"
                    break
                if seconds and perf_counter() - began >= seconds:
                    code, reason = exits.LIMIT, "; the time limit was reached"
                    break
    except KeyboardInterrupt:
        code, reason = exits.INTERRUPTED, "; interrupted"
    took = duration(perf_counter() - began)
    tell(f"{len(boards):,} of {counted(count, 'puzzle')} in {took}, seed {order.seed}{reason}")
    return code


def _range(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,6})(?:(?:\.\.|-)([0-9]{1,6}))?", text.strip())
    if not match:
        raise OptionError(f"--moves is {quoted(text)}; give a number, or a range like 20..30")
    return int(match[1]), int(match[2] or match[1])


def _attempt(order: Any, number: int, watcher: object) -> Any:
    """An attempt takes a second or so, and needs no watching."""
    from rushsolve.families.rushhour.generator import attempt

    return attempt(order, number)


def _lost(number: int, exit_code: int) -> None:
    complain(f"a worker ended with code {exit_code}, so this run may differ from its seed's")
