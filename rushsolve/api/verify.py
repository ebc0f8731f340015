"""Grades a solution that someone else has written."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial
from math import isclose
from typing import Any

from rushsolve.answers.lenient import MOVERS, play_leniently
from rushsolve.answers.records import json_error, table_error
from rushsolve.answers.strict import (
    MAX_PROSE_LENGTH,
    Answer,
    as_answer,
    play_strictly,
    read_within_limits,
    text_of,
)
from rushsolve.engine.budget import Watcher
from rushsolve.engine.settings import SearchSettings, make_settings
from rushsolve.errors import OptionError, unknown
from rushsolve.notes import Note
from rushsolve.puzzle import Puzzle
from rushsolve.replay import Replay, replay
from rushsolve.rules import replace
from rushsolve.solving import (
    Report,
    Result,
    check_metric,
    check_puzzle,
    count_steps,
    fill_report,
    solve_puzzle,
)

MAX_REMEMBERED = 1024  # Results. A class hands in many answers to a few puzzles.
QUICK_SEARCH_SECONDS = 0.5  # Seconds, for a search that is not worth a wait.


@dataclass
class Grade(Report):
    verdict: str  # `optimal`, `solved`, `unfinished` or `illegal`.
    moves: int | None = None
    steps: int | None = None
    best: float | None = None
    at: int | None = None
    notes: list[str] = field(default_factory=list)
    solution_source: str | None = None
    reason: str | None = None
    remaining: float | None = None
    extra: dict[str, Any] = field(default_factory=dict)
    cost: float | None = None  # What the legal moves count for, to be compared with `best`.


def verify(
    puzzle: Puzzle[Any],
    solution: Answer | None,
    *,
    metric: str = "moves",
    lenient: bool = False,
    directions: str = "blank",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    max_states: int | None = None,
) -> Grade:
    """Replay a solution, given as text or as a list of moves, and grade it.

    Raises LimitReachedError if the solution is too long to read within the limits.
    """
    check_puzzle(puzzle, "verify")
    check_metric(metric)
    settings = make_settings(None, None, time_limit, memory_limit, max_states)
    grader = Grader(lenient, directions)
    return fill_report(puzzle, grader.grade(puzzle, as_answer(solution), settings, metric))


class Grader:
    """Without `always_search`, a solution that fails is graded without a long search."""

    def __init__(
        self, lenient: bool = False, directions: str = "blank", always_search: bool = True
    ) -> None:
        if directions not in MOVERS:
            raise OptionError(unknown("directions", directions, MOVERS))
        self.lenient = lenient
        self.directions = directions
        self.always_search = always_search
        self._solved: dict[Hashable, Result] = {}

    def grade(
        self,
        puzzle: Puzzle[Any],
        answer: Answer | None,
        settings: SearchSettings,
        metric: str,
        watcher: Watcher | None = None,
    ) -> Grade:
        """Moves count as they are written: `A+1 A+1` is two. Only legal ones are counted."""
        judge = partial(self._judge, puzzle, answer, metric)
        grade, played = read_within_limits(settings, answer, judge)
        length, proved = grade.cost or 0, False
        if grade.verdict == "solved" or self.always_search:
            ours = self._solve(puzzle, settings, metric, watcher)
            proved = ours.optimal
            if grade.verdict == "solved" and _is_at_most(length, ours.lower_bound):
                grade.verdict = "optimal"
            if ours.optimal or grade.verdict == "optimal":
                grade.best = ours.lower_bound
            grade.notes = list(dict.fromkeys([*grade.notes, *ours.notes]))

        if grade.verdict in ("solved", "optimal"):
            grade.remaining = 0
        elif played.moves or not self.always_search:
            # If the start was too hard to prove, a long search for each answer would fail too.
            quick = settings._replace(
                seconds=min(settings.seconds or QUICK_SEARCH_SECONDS, QUICK_SEARCH_SECONDS)
            )
            rest = self._solve(
                puzzle.at(played.state), settings if proved else quick, metric, watcher
            )
            grade.remaining = rest.lower_bound if rest.optimal else None
            if rest.status == "unsolvable":
                grade.notes.append(
                    Note("dead-end", "the goal can't be reached from the last legal position")
                )
        else:
            grade.remaining = grade.best
        return grade

    def _judge(
        self, puzzle: Puzzle[Any], answer: Answer | None, metric: str
    ) -> tuple[Grade, Replay]:
        """Grade an answer as far as the rules alone can, with no search."""
        grade = Grade("unfinished", notes=list(puzzle.notes))
        if answer is None:
            return grade, replay(puzzle, [])
        reader = _with_directions(puzzle, self.directions)
        played, note = _play(reader, answer, self.lenient)
        grade.moves, grade.steps = len(played.moves), count_steps(puzzle, played.moves)
        grade.cost = puzzle.notation.length(played.moves, metric)
        grade.at, grade.error, grade.reason = played.at, played.error, played.reason
        grade.notes += filter(None, [note])
        if played.solves(puzzle):
            grade.verdict, grade.reason = "solved", None
            return grade, played

        if played.error:
            grade.verdict = "illegal"
        (mover,) = set(MOVERS) - {self.directions}
        other = _with_directions(puzzle, mover)
        if other is not puzzle and _play(other, answer, self.lenient)[0].solves(puzzle):
            grade.notes.append(
                Note(
                    "directions",
                    f"it solves the puzzle if each direction says which way the {mover} moves; "
                    f"for that, use --directions {mover}",
                )
            )
        elif isinstance(answer, str) and played.at == 1 and (error := json_error(answer)):
            grade.notes.append(error)
        elif isinstance(answer, str) and played.at == 1 and (error := table_error(answer)):
            grade.error = f"move 1: {error}"
        elif not self.lenient and played.reason == "unreadable" and _hides_solution(reader, answer):
            grade.notes.append(
                Note(
                    "hidden-solution",
                    "the text contains a solution, but other words too; use --lenient to accept it",
                )
            )
        return grade, played

    def _solve(
        self, puzzle: Puzzle[Any], settings: SearchSettings, metric: str, watcher: Watcher | None
    ) -> Result:
        key = puzzle.forms.identity(), metric, settings.seconds
        if key not in self._solved:
            if len(self._solved) == MAX_REMEMBERED:
                self._solved.clear()
            self._solved[key] = solve_puzzle(puzzle, settings, metric, watcher)
        return self._solved[key]


def _with_directions(puzzle: Puzzle[Any], mover: str) -> Puzzle[Any]:
    notation = puzzle.notation.with_directions(mover)
    return puzzle if notation is puzzle.notation else replace(puzzle, notation=notation)


def _play(puzzle: Puzzle[Any], answer: Answer, lenient: bool) -> tuple[Replay, str | None]:
    played = play_strictly(puzzle, answer)
    if not lenient or played.solves(puzzle):
        return played, None
    text = text_of(answer)
    if not played.error:  # All of it is legal, but a count above the moves can pass for a tile.
        has_count = text.lstrip().partition("\n")[0].strip() == str(len(played.moves) - 1)
        found = play_leniently(puzzle, text) if has_count else None
        return found if found and found[0].solves(puzzle) else (played, None)
    if found := play_leniently(puzzle, text):
        return found
    if played.moves:  # Its notation is one that only the strict reading knows.
        return played, None
    return Replay([], puzzle.rules.start, reason="unreadable"), "no move was found in the text"


def _hides_solution(puzzle: Puzzle[Any], answer: Answer) -> bool:
    text = text_of(answer)
    found = play_leniently(puzzle, text) if len(text) <= MAX_PROSE_LENGTH else None
    return bool(found and found[0].solves(puzzle))


def _is_at_most(length: float, bound: float | None) -> bool:
    """The same costs, added up in another order, may differ in their last digits."""
    return bound is not None and (length <= bound or isclose(length, bound, rel_tol=1e-12))
