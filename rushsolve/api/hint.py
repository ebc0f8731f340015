"""The next move of a shortest solution, and what the moves so far have cost."""

from dataclasses import dataclass
from typing import Any

from rushsolve.answers.strict import Answer, as_answer, legal_moves_of, read_within_limits
from rushsolve.engine.budget import Watcher
from rushsolve.engine.outcome import Outcome, Status
from rushsolve.engine.settings import SearchSettings, make_settings
from rushsolve.notes import Note
from rushsolve.puzzle import Puzzle
from rushsolve.solving import Report, check_metric, check_puzzle, fill_report, measure, solve_puzzle
from rushsolve.wording import counted, format_number

UNKNOWN = Note("loss-unknown", "it is not known whether your moves so far were a detour")


@dataclass
class Hint(Report):
    status: Status
    move: str | None
    remaining: float | None  # The length of the rest of the solution, including that move.
    optimal: bool
    notes: list[str]
    why: str | None = None  # The reason for the move, where the puzzle can give one.


def hint(
    puzzle: Puzzle[Any],
    *,
    after: Answer = "",
    metric: str = "moves",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    max_states: int | None = None,
) -> Hint:
    """The next move of a shortest solution, `after` the moves made so far."""
    check_puzzle(puzzle, "hint")
    check_metric(metric)
    settings = make_settings(None, None, time_limit, memory_limit, max_states)
    answer = as_answer(after)
    made = read_within_limits(settings, answer, lambda: legal_moves_of(puzzle, answer, "`after`"))
    return fill_report(puzzle, find_hint(puzzle, made, settings, metric))


def find_hint(
    puzzle: Puzzle[Any],
    made: list[str],
    settings: SearchSettings,
    metric: str,
    watcher: Watcher | None = None,
) -> Hint:
    """`made` are the legal moves so far."""
    now = read_within_limits(settings, made, lambda: puzzle.after(*made))
    rest = solve_puzzle(now, settings, metric, watcher)
    if made and not (rest.optimal or rest.status == "unsolvable"):
        rest.notes.append(UNKNOWN)
    elif made:
        whole = solve_puzzle(puzzle, settings, metric, watcher)
        spent = puzzle.notation.length(made, metric)
        rest.notes.append(_loss(spent, rest, whole, measure(puzzle, metric)))
    move, why = now.notation.hint(now.rules.start, rest.solution) if rest.solution else (None, None)
    remaining = None if rest.solution is None else now.notation.length(rest.solution, metric)
    return Hint(rest.status, move, remaining, rest.optimal, rest.notes, why)


def _loss(spent: float, rest: Outcome[str], whole: Outcome[str], unit: str) -> Note:
    if whole.status == "unsolvable":
        return Note("never-solvable", "it was unsolvable from the start")
    if rest.status == "unsolvable" and whole.status == "solved":
        return Note("dead-end", "the moves so far have led to a dead end; take some back")
    if not (rest.optimal and whole.optimal):
        return UNKNOWN
    if lost := round(spent + (rest.lower_bound or 0) - (whole.lower_bound or 0), 9):
        extra = (
            f"{format_number(lost)} extra"
            if unit == "cost"
            else counted(lost, f"extra {unit[:-1]}")
        )
        return Note("loss", f"the moves so far have cost {extra}")
    return Note(
        "no-loss",
        "the moves so far have cost nothing extra, as they are part of a shortest solution",
    )
