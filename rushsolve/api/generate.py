"""Makes new puzzles, on several cores, in an order that depends on the seed alone."""

import itertools
import os
import re
import warnings
from collections.abc import Callable, Generator, Iterator
from functools import partial
from time import perf_counter
from typing import Any

from rushsolve.api.load import parse
from rushsolve.engine.budget import LimitReachedError
from rushsolve.engine.settings import make_settings
from rushsolve.engine.shares import check_jobs
from rushsolve.errors import OptionError, quoted
from rushsolve.families.rushhour.generator import Generated, Order, attempt, check_order
from rushsolve.parallel.pool import Pool
from rushsolve.puzzle import Puzzle

REPEATS = 40  # After so many old boards in a row for each one made, no new one is likely.


def generate(
    moves: int | str | tuple[int, int] | range = (15, 25),
    count: int = 1,
    *,
    seed: int | None = None,
    walls: int = 0,
    time_limit: float = 0,
    jobs: int = 1,
) -> Iterator[Puzzle[Any]]:
    """New 6x6 Rush Hour puzzles whose shortest solutions take so many moves, as they are made.

    They end early, with a warning, at the time limit or where no new board turns up.
    """
    check_jobs(jobs)
    if not isinstance(count, int) or count < 1:
        raise OptionError(f"the count is {quoted(str(count))}; give a whole number from 1 up")
    order, seconds = make_order(moves, walls, seed), make_settings(time_limit=time_limit).seconds
    return _as_puzzles(new_boards(order, count, seconds, 0 if jobs == 1 else jobs, _warn_of_loss))


def _as_puzzles(boards: Iterator[Generated | None]) -> Iterator[Puzzle[Any]]:
    try:
        for made in filter(None, boards):
            yield parse(made.board, kind="rushhour", target="A")[0]
    except LimitReachedError as limit:
        warnings.warn(f"fewer puzzles than asked for: {limit}", stacklevel=2)


def _warn_of_loss(number: int, exit_code: int) -> None:
    warnings.warn(f"a worker ended with code {exit_code}, and its attempt is lost", stacklevel=1)


def make_order(moves: int | str | tuple[int, int] | range, walls: int, seed: int | None) -> Order:
    order = Order(*_bounds(moves), walls, int.from_bytes(os.urandom(3)) if seed is None else seed)
    check_order(order)
    return order


def _bounds(moves: int | str | tuple[int, int] | range) -> tuple[int, int]:
    if isinstance(moves, range):
        moves = moves.start, moves.stop - 1
    text = "..".join(map(str, moves)) if isinstance(moves, (tuple, list)) else str(moves)
    match = re.fullmatch(r"([0-9]{1,6})(?:(?:\.\.|-)([0-9]{1,6}))?", text.strip())
    if not match:
        raise OptionError(f"--moves is {quoted(text)}; give a number, or a range like 20..30")
    return int(match[1]), int(match[2] or match[1])


def new_boards(
    order: Order, count: int, seconds: float, jobs: int, lost: Callable[[int, int], None]
) -> Generator[Generated | None, None, None]:
    """`count` different boards, and None now and then while it works, or LimitReachedError.

    With `jobs` of 0 it works in this process. `lost(number, exit_code)` is told of an
    attempt whose worker died.
    """
    boards: set[str] = set()
    began, repeats = perf_counter(), 0
    for made in _attempts(order, jobs, lost):
        if made:
            repeats = repeats + 1 if made.board in boards else 0
            boards.add(made.board)
        yield None if repeats else made
        if len(boards) >= count:
            return
        if repeats >= REPEATS * max(len(boards), 5):
            raise LimitReachedError("no new board turns up in this range")
        if seconds and perf_counter() - began >= seconds:
            raise LimitReachedError("the time limit was reached")


def _attempts(
    order: Order, jobs: int, lost: Callable[[int, int], None]
) -> Iterator[Generated | None]:
    if not jobs:
        yield from map(partial(attempt, order), itertools.count())
    with Pool(partial(_attempt, order), lost, jobs) as pool:
        for batch in pool.map(itertools.count()):
            yield from batch or [None]


def _attempt(order: Order, number: int, watcher: object) -> Generated | None:
    """An attempt takes a second or so, and needs no watching."""
    return attempt(order, number)
