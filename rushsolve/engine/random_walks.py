"""Runs one random walk or many, in either engine, and sums up how long they were."""

from collections.abc import Callable
from statistics import fmean, quantiles, stdev
from typing import TYPE_CHECKING

from rushsolve.engine.outcome import Spread
from rushsolve.engine.run import Run
from rushsolve.notes import Note
from rushsolve.wording import counted

if TYPE_CHECKING:
    from rushsolve.engine.plain.walk import PlainWalk
    from rushsolve.engine.walk import RandomWalk

MAX_MOVES = 2_000_000  # Unless `max_states` says otherwise. A walk must be written and replayed.


def walk_at_random(run: Run, make: "Callable[[int], RandomWalk | PlainWalk]") -> None:
    """`make` is given the most moves for a walk. The seeds count up from the first.

    Of several walks, the run is given the solution and the counts of the one of median length.
    """
    budget, first_seed = run.budget, run.tuning.seed
    runs = 1 if budget.trace else run.tuning.runs or 1
    walk = make(min(budget.max_states or MAX_MOVES, 1 << 62))
    arrivals: list[tuple[float, int]] = []  # The length and the seed.
    ended = 0
    with budget.until_stopped():
        for seed in range(first_seed, first_seed + runs):
            if ended:
                budget.check(run.progress)  # A short walk never checks the limits itself.
            walk.begin(seed)
            run.spend(walk)
            ended += 1
            if walk.has_arrived:
                arrivals.append((walk.length(), seed))
    if arrivals:
        _, seed = sorted(arrivals)[(len(arrivals) - 1) // 2]
        if runs > 1:
            walk.begin(seed)
            walk.run(walk.max_moves)
        run.offer(walk.solution())
        sentence = (
            f"use --seed {first_seed} to repeat {'this walk' if runs == 1 else 'these walks'}"
        )
        budget.notes.append(Note("seed", sentence, seed=first_seed))
        if run.tuning.runs:
            run.spread = _spread(ended, [length for length, _ in arrivals], seed)
    run.expanded, run.generated, run.stored = walk.expanded, walk.generated, walk.stored()
    if ended and not (arrivals or walk.generated):  # The start has no move.
        run.bound = run.length
    elif lost := ended - len(arrivals):
        who = "the walk" if runs == 1 else f"{lost:,} of {counted(ended, 'walk')}"
        moves = counted(walk.max_moves, "move")
        sentence = f"{who} reached no goal within {moves} (see --max-states)"
        budget.notes.append(Note("limit", sentence))


def _spread(runs: int, lengths: list[float], seed: int) -> Spread:
    enough = lengths if len(lengths) > 1 else lengths * 2
    q1, median, q3 = map(float, quantiles(enough, method="inclusive"))
    return Spread(
        runs=runs,
        solved=len(lengths),
        min=min(lengths),
        q1=q1,
        median=median,
        q3=q3,
        max=max(lengths),
        mean=round(fmean(lengths), 3),
        stdev=round(float(stdev(enough)), 3),
        seed=seed,
    )
