"""Makes a new puzzle of a chosen kind and tier."""

from concurrent.futures import Future
from math import inf

from rushsolve.api.generate import make_order
from rushsolve.drawing.exercise import Guide
from rushsolve.engine.budget import LimitReachedError
from rushsolve.errors import OptionError, RushsolveError, WorkerDiedError, unknown
from rushsolve.families.makers import MAKERS
from rushsolve.game.levels import Level
from rushsolve.generating.collecting import Collector
from rushsolve.parallel.pool import WorkerPool
from rushsolve.replay import confirm
from rushsolve.tiers import TIERS

KINDS = tuple(MAKERS)


def guide_of(kind: str) -> Guide:
    return MAKERS[kind].family.look.guide


def pars_of(kind: str, tier: str) -> range:
    """The pars of new games. The easiest is not trivial, and the hardest is still quick to make."""
    if kind not in KINDS:
        raise OptionError(f"a new game can't be of the kind {kind}; choose from {', '.join(KINDS)}")
    if tier not in TIERS:
        raise OptionError(unknown("tier", tier, TIERS))
    starts = guide_of(kind).tier_starts
    bounds = starts[0] // 2, *starts, starts[-1] * 5 // 4
    rank = TIERS.index(tier)
    return range(bounds[rank], bounds[rank + 1])


def make_level(kind: str, tier: str) -> Level:
    order = make_order(pars_of(kind, tier), 1, kind, None, None, (), None, 0)
    try:
        (made,) = filter(None, Collector(order, inf, 1, lambda _: None).puzzles())
    except LimitReachedError as limit:
        raise RushsolveError(f"{limit}; try again") from None
    confirm(puzzle := order.maker.puzzle(made), made.solution)
    return Level(puzzle, len(made.solution), is_new=True)


class NewGame:
    """A level that is being made. It has a worker of its own, so no key has to wait for it."""

    def __init__(self, kind: str, tier: str) -> None:
        self.pool = WorkerPool()
        self.pool.grow(1)
        self.future: Future[Level] = self.pool.submit(make_level, kind, tier)

    def level(self) -> Level | None:
        """None until it is ready."""
        try:
            return self.future.result() if self.future.done() else None
        except WorkerDiedError:
            raise RushsolveError("the process that was making the puzzle was killed") from None

    def close(self) -> None:
        self.pool.shutdown(wait=False)
