"""Grades a solution that someone else has written."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from rushsolve.engine.budget import Watcher
from rushsolve.engine.settings import Settings
from rushsolve.puzzle import Puzzle
from rushsolve.replay import replay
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
    """Unless `always_best`, a solution that fails is graded without waiting for a search."""

    def __init__(self, always_best: bool = True) -> None:
        self.always_best = always_best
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
        played = replay(puzzle, written or [])
        moves, steps = len(played.moves), puzzle.length(played.moves, "steps")
        done = written is not None and puzzle.is_goal(played.state)
        verdict = "illegal" if played.fault else "solved" if done else "unfinished"
        best, notes = None, list(puzzle.notes)
        if verdict == "solved" or self.always_best:
            key = puzzle.identity(), metric
            if key not in self._solved:
                if len(self._solved) == REMEMBERED:
                    self._solved.clear()
                self._solved[key] = solve_puzzle(puzzle, settings, metric, watcher)
            ours = self._solved[key]
            if verdict == "solved" and puzzle.length(played.moves, metric) == ours.lower_bound:
                verdict = "optimal"
            if ours.optimal or verdict == "optimal":
                best = ours.lower_bound
            notes = list(dict.fromkeys([*notes, *ours.notes]))
        if written is None:
            return Grade(verdict, None, None, best, None, None, notes)
        return Grade(verdict, moves, steps, best, played.at, played.fault, notes)
