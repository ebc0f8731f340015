"""Grades a solution that someone else has written."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from rushsolve.puzzle import Puzzle
from rushsolve.replay import replay
from rushsolve.search.budget import Watcher
from rushsolve.search.settings import Settings
from rushsolve.solving import Result, solve_puzzle

REMEMBERED = 256  # Many answers to few puzzles is the usual case.


class Grade(NamedTuple):
    verdict: str
    moves: int | None
    steps: int | None
    best: int | None
    at: int | None
    error: str | None
    notes: list[str]


class Grader:
    def __init__(self) -> None:
        self._solved: dict[Hashable, Result] = {}

    def grade(
        self,
        puzzle: Puzzle[Any],
        written: Sequence[str] | None,
        settings: Settings,
        metric: str,
        watcher: Watcher | None = None,
    ) -> Grade:
        """Moves count as they are written: `A+1 A+1` is two. Only legal ones are counted."""
        key = puzzle.identity(), metric
        if key not in self._solved:
            if len(self._solved) == REMEMBERED:
                self._solved.clear()
            self._solved[key] = solve_puzzle(puzzle, settings, metric, watcher)
        ours = self._solved[key]
        best = ours.lower_bound if ours.optimal else None
        notes = list(dict.fromkeys([*puzzle.notes, *ours.notes]))
        if written is None:
            return Grade("unfinished", None, None, best, None, None, notes)

        played = replay(puzzle, written)
        moves, steps = len(played.moves), sum(map(puzzle.steps, played.moves))
        if played.fault:
            verdict = "illegal"
        elif not puzzle.is_solved(played.state):
            verdict = "unfinished"
        elif (steps if metric == "steps" else moves) == ours.lower_bound:
            verdict, best = "optimal", ours.lower_bound
        else:
            verdict = "solved"
        return Grade(verdict, moves, steps, best, played.at, played.fault, notes)
