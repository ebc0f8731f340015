"""Searches that share one core.

Each is a generator, which does a little work and yields how much that was, in *rounds*. A round is
what one search may do for each round of the others. Work is counted, never timed, so that every
run is alike.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heapreplace

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.run import Run

Turns = Iterator[float]

GROWTH = 1.04  # With each round in vain, an improver's rounds count this much more...
MOST_GROWTH = 32  # ...up to this factor.
MOST_LAG = 4  # A prover's rounds count double for each move that it lags, up to so many.
MOST_STORED = 4_000_000  # A search that can be spared gives up at this size.


def take_turns(run: Run, searches: list[Turns]) -> None:
    """Whichever has had the fewest rounds goes next."""
    queue = [(0.0, rank, turns) for rank, turns in enumerate(searches)]

    def turn(_: int) -> bool:
        rounds, rank, turns = queue[0]
        taken = next(turns, None)
        if taken is None:
            heappop(queue)
        else:
            heapreplace(queue, (rounds + taken, rank, turns))
        return run.settled or not queue

    # A turn may be too short to look at the limits itself.
    run.budget.spend(turn, run.progress)


def advancing(run: Run, search: Algorithm, pace: int) -> Turns:
    """A search to its end, at `pace` units of work a round. The cost of an expansion may vary a
    thousandfold between puzzles, so each turn is sized by the one before."""
    effort = 16
    while not search.finished:
        before = search.work()
        run.advance(search, effort)
        rounds = max(search.work() - before, 1) / pace
        effort = int(effort * min(0.25 / rounds, 8)) + 1
        yield rounds


def proving(
    run: Run, name: str, begin: Callable[[], Algorithm], pace: int, spare: bool = False
) -> Turns:
    """A search that raises the lower bound. Where there are several, the one that has proved the
    most is likely to finish first, and gets the most time."""
    search = begin()
    for rounds in advancing(run, search, pace):
        lag = 0 if run.settled and search.finished else max(run.bound - search.bound, 0)
        if not lag:
            run.algorithm = name
        if spare and lag and is_large(run, search):
            return
        yield rounds * 2 ** min(lag, MOST_LAG)


def improving(run: Run, turns: Turns) -> Turns:
    """A search for shorter solutions. The longer it finds none, the less time it gets."""
    growth, before = 1.0, run.length
    for rounds in turns:
        stale = run.solution is not None and run.length == before
        growth = min(growth * GROWTH ** min(rounds, 100), MOST_GROWTH) if stale else 1
        yield rounds * growth
        before = run.length


def is_large(run: Run, search: Algorithm) -> bool:
    """Whether a search holds more than its part of the memory."""
    size = 8 * search.space.width + 24  # Bytes for a state.
    return search.stored() > min(MOST_STORED, run.budget.memory // (6 * size))
