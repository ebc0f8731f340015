"""`generate`: new puzzles whose shortest solutions have a proved length."""

import os
import re
import warnings
from collections.abc import Hashable, Iterable, Iterator
from contextlib import closing
from math import inf
from time import perf_counter
from typing import Any

from rushsolve.engine.budget import LimitReachedError
from rushsolve.engine.settings import make_settings
from rushsolve.engine.workers import check_jobs
from rushsolve.errors import OptionError, PuzzleError, WorkerDiedError, quoted, shown, unknown
from rushsolve.families import FAMILIES
from rushsolve.families.makers import MAKERS
from rushsolve.generating.collecting import Collector, Order
from rushsolve.generating.effort import deadline_after
from rushsolve.generating.maker import Maker
from rushsolve.inputs import entries
from rushsolve.puzzle import Puzzle
from rushsolve.reading.grids import Size
from rushsolve.reading.options import ReadOptions
from rushsolve.reading.settings import size_option

MoveRange = int | str | tuple[int, int] | range
Excluded = str | os.PathLike[str] | Puzzle[Any]


def generate(
    moves: MoveRange | None = None,
    count: int | None = None,
    *,
    kind: str = "rushhour",
    size: int | str | Size | None = None,
    each: int | None = None,
    exclude: Excluded | Iterable[Excluded] = (),
    seed: int | None = None,
    walls: int = 0,
    time_limit: float = 0,
    jobs: int = 1,
    minimal: bool = False,
    toy: bool = False,
) -> Iterator[Puzzle[Any]]:
    """Yields new puzzles whose shortest solutions have the given number of moves.

    It makes `count` in total, or `each` of every length. `exclude` takes puzzles, files and
    directories. It stops early, with a warning, at the time limit or if it finds no new puzzle.

    A Rush Hour board is `minimal` if taking away any other vehicle or wall makes it shorter. With
    `toy`, each board can be laid out with the plastic toy's 12 cars and 4 trucks.
    """
    check_jobs(jobs)
    seconds = make_settings(time_limit=time_limit).seconds
    order = make_order(moves, count, kind, size, each, exclude, seed, walls, minimal, toy)
    return _as_puzzles(order, seconds, jobs)


def _as_puzzles(order: Order, seconds: float, jobs: int) -> Iterator[Puzzle[Any]]:
    try:
        collector = Collector(order, deadline_after(seconds), jobs, _warn_of_loss)
        with closing(collector.puzzles()) as stream:
            yield from (order.maker.puzzle(made) for made in stream if made)
    except LimitReachedError as limit:
        warnings.warn(f"fewer puzzles than asked for: {limit}", stacklevel=2)


def _warn_of_loss(error: WorkerDiedError) -> None:
    warnings.warn(f"a worker ended {error.how}, and its attempt is lost", stacklevel=1)


def make_order(
    moves: MoveRange | None,
    count: int | None,
    kind: str,
    size: int | str | Size | None,
    each: int | None,
    exclude: Excluded | Iterable[Excluded],
    seed: int | None,
    walls: int,
    minimal: bool = False,
    toy: bool = False,
    deadline: float = inf,  # For reading the excluded puzzles, by `perf_counter`.
) -> Order:
    if count is not None and each is not None:
        raise OptionError(
            "--count sets the number of puzzles in all, and --each the number of each length; "
            "give only one of them"
        )
    number = each if each is not None else 1 if count is None else count
    if not isinstance(number, int) or number < 1:
        raise OptionError(f"the count is {quoted(str(number))}; give a whole number from 1 up")
    maker = _maker(kind, size, walls)
    if minimal or toy:
        maker = maker.restricted(minimal, toy)
    if each is None:
        maker = maker.for_a_count()
    lengths = _lengths(maker.usual_moves() if moves is None else moves)
    if reason := maker.too_long(lengths[0]):
        raise OptionError(reason)
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    order = Order(maker, lengths, number, each is not None, seed, frozenset())
    if order.total > (limit := maker.max_puzzles):
        raise OptionError(f"one run can't make more than {limit:,} puzzles; ask for fewer")
    return order._replace(excluded=_excluded(exclude, kind, deadline))


def _maker(kind: str, size: int | str | Size | None, walls: int) -> Maker:
    if kind in FAMILIES and kind not in MAKERS:
        raise OptionError(f"{kind} puzzles can't be made; choose from {', '.join(MAKERS)}")
    if kind not in MAKERS:
        raise OptionError(unknown("kind", str(kind), MAKERS))
    family = MAKERS[kind]
    if walls and not family.max_walls:
        raise OptionError(f"--walls is for Rush Hour, not for {family.noun}; leave it out")
    if not isinstance(walls, int) or not 0 <= walls <= family.max_walls:
        raise OptionError(f"--walls is {walls}; give a number from 0 to {family.max_walls}")
    return family(None if size in (None, "") else size_option(size), walls)


def _lengths(moves: MoveRange) -> range:
    if isinstance(moves, range):
        if moves.step != 1:
            raise OptionError(f"moves is {moves}; give a range with a step of 1, or one length")
        moves = moves.start, moves.stop - 1
    text = "..".join(map(str, moves)) if isinstance(moves, (tuple, list)) else str(moves)
    match = re.fullmatch(r"([0-9]{1,6})(?:(?:\.\.|-)([0-9]{1,6}))?", text.strip())
    if not match:
        raise OptionError(f"--moves is {quoted(text)}; give a number, or a range like 20..30")
    low, high = int(match[1]), int(match[2] or match[1])
    if max(low, 1) > high:
        raise OptionError(f"no puzzle takes from {low} to {high} moves; give a range like 20..30")
    return range(max(low, 1), high + 1)


def _excluded(exclude: object, kind: str, deadline: float) -> set[Hashable]:
    items = exclude if isinstance(exclude, Iterable) and not isinstance(exclude, str) else [exclude]
    excluded = set()
    for puzzle in (puzzle for item in items for puzzle in _puzzles_in(item)):
        if perf_counter() > deadline:
            raise LimitReachedError(
                "the time limit was reached while the --exclude puzzles were read"
            )
        if puzzle.kind == kind:
            excluded.add(MAKERS[kind].unlabelled(puzzle.rules))
    return excluded


def _puzzles_in(item: object) -> Iterator[Puzzle[Any]]:
    if isinstance(item, Puzzle):
        yield item
        return
    if not isinstance(item, (str, os.PathLike)):
        raise OptionError(f"exclude takes puzzles, files and directories, not {shown(item)}")
    try:
        yield from (entry.puzzle() for entry in entries([os.fspath(item)], ReadOptions(), []))
    except PuzzleError as error:
        if error.code == "empty" and os.path.isfile(item):  # A collection with no puzzles yet.
            return
        if error.code == "needs-option":
            error.reason += (
                ". For --exclude, say that in the file itself, for example with a `kind:` line"
            )
        raise
