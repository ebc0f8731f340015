"""Cuts a search into turns of about the same length, by counting its work."""

from collections.abc import Callable, Generator
from typing import NamedTuple

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget
from rushsolve.engine.problem import Problem
from rushsolve.engine.run import Run, Search

Begin = Callable[[Problem, Budget], Algorithm]

ROUNDS_PER_TURN = 0.25
MAX_STORED = 4_000_000  # An optional search gives up at this many states.


class TurnReport(NamedTuple):
    """How long a turn took, and the state of the search after it."""

    rounds: float
    bound: float
    finished: bool
    is_large: bool  # Whether the search holds more than its share of the memory.
    effort: int  # Expansions for the next turn.


TurnReports = Generator[TurnReport, None, None]


def search_in_turns(run: Run, search: Search, pace: int, effort: int = 16) -> TurnReports:
    """Runs a search turn by turn, at `pace` units of work per round. The cost of an expansion
    varies a thousandfold between puzzles, so each turn's size is based on the last one."""
    max_stored = min(MAX_STORED, run.budget.memory // (6 * search.state_bytes()))
    while not search.finished:
        before = search.work()
        run.advance(search, effort)
        rounds = max(search.work() - before, 1) / pace
        effort = int(effort * min(ROUNDS_PER_TURN / rounds, 8)) + 1
        yield TurnReport(
            rounds, search.bound, search.finished, search.stored() > max_stored, effort
        )
