"""`audit_all`: the heuristics of a whole class, of which some may be broken."""

import threading
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any, Literal

from rushsolve.api.audit import Audit, Auditor, Heuristic
from rushsolve.custom.heuristic_files import isolated_imports, list_heuristics
from rushsolve.custom.python_file import guarded
from rushsolve.custom.scorer_file import read_scorer
from rushsolve.custom.watchdog import Watchdog
from rushsolve.engine.budget import LimitReachedError, Watcher
from rushsolve.engine.settings import make_settings
from rushsolve.engine.solver import name_of
from rushsolve.errors import NO_MEMORY, OptionError, RushsolveError
from rushsolve.puzzle import Puzzle
from rushsolve.solving import check_puzzle, fill_report


def audit_all(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    heuristics: Heuristic | Iterable[Heuristic],
    *,
    metric: str = "moves",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    max_states: int | None = None,
    progress: Watcher | None = None,
) -> list[Audit]:
    """An audit for each puzzle and heuristic, with the heuristics in name order.

    They are what `audit` takes, or `DIRECTORY:FUNCTION` for every `.py` file in a directory. One
    that fails has the status `invalid` and an `error`, and one that is too slow has `limit`.
    """
    limits = make_settings(None, None, time_limit, memory_limit, max_states)
    auditor, listed = Auditor(metric), _in_name_order(heuristics)

    def audit(puzzle: Puzzle[Any], heuristic: Heuristic) -> Audit:
        check_puzzle(puzzle, "audit_all")
        try:
            with isolated_imports():
                return fill_report(
                    puzzle, auditor.audit(puzzle, _loaded(heuristic), limits, progress)
                )
        except (RushsolveError, LimitReachedError, MemoryError) as error:
            return fill_report(puzzle, _failure(puzzle, heuristic, error))

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():  # Only it can take a signal.
            stack.callback(Watchdog(limits.seconds).stop)
        each_puzzle = [puzzles] if isinstance(puzzles, Puzzle) else puzzles
        return [audit(puzzle, heuristic) for puzzle in each_puzzle for heuristic in listed]


def _in_name_order(heuristics: Heuristic | Iterable[Heuristic]) -> list[Heuristic]:
    given = [heuristics] if isinstance(heuristics, str) or callable(heuristics) else [*heuristics]
    functions = [each for each in given if not isinstance(each, str)]
    if not all(map(callable, functions)):
        raise OptionError("each heuristic must be text, such as 'manhattan', or a function")
    names = list_heuristics(each for each in given if isinstance(each, str))
    listed: list[Heuristic] = [*names, *functions]
    return sorted(listed, key=lambda each: str(name_of(each)))


def _loaded(heuristic: Heuristic) -> Any:
    """A function is guarded like one from a file, so that it can be stopped and can't exit."""
    if isinstance(heuristic, str):
        return read_scorer(heuristic)
    path = getattr(getattr(heuristic, "__code__", None), "co_filename", "")
    function = guarded(heuristic, f"the heuristic {name_of(heuristic)}", path)
    function.__name__ = str(name_of(heuristic))
    return function


def _failure(puzzle: Puzzle[Any], heuristic: Heuristic, error: Exception) -> Audit:
    status: Literal["invalid", "limit"] = (
        "invalid" if isinstance(error, RushsolveError) else "limit"
    )
    reason = NO_MEMORY if isinstance(error, MemoryError) else str(error)
    name = str(name_of(heuristic))
    return Audit(status, name, 0, None, None, None, [*puzzle.notes], None, error=reason)
