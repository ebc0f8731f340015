"""`solve` and `solve_all`: one puzzle, or many on several cores."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby, islice
from typing import Any

from rushsolve.custom.scorer_file import read_scorer
from rushsolve.engine.budget import Watcher
from rushsolve.engine.settings import Settings, make_settings
from rushsolve.engine.shares import check_jobs
from rushsolve.errors import OptionError, RushsolveError
from rushsolve.puzzle import Puzzle
from rushsolve.solving import Result, about, check_metric, check_puzzle, solve_puzzle

Scorer = Callable[[Any, Any], float | tuple[float, ...]]
"""Of a `Position`, or a model's own state, and its depth."""


def solve(
    puzzle: Puzzle[Any],
    *,
    algorithm: str | None = None,
    scorer: str | Scorer | None = None,
    metric: str = "moves",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    max_states: int | None = None,
    progress: Watcher | None = None,
    jobs: int = 1,
) -> Result:
    """Solve a puzzle. The options are those of the command line.

    `progress` is called now and then with the counts. With `jobs` above 1, a hard puzzle may
    take further processes.
    """
    check_puzzle(puzzle, "solve")
    check_metric(metric)
    check_jobs(jobs)
    if progress is not None and not callable(progress):
        raise OptionError("`progress` must be a function, such as print")
    settings = make_settings(algorithm, read_scorer(scorer), time_limit, memory_limit, max_states)
    return about(puzzle, solve_puzzle(puzzle, settings._replace(cores=jobs), metric, progress))


def solve_all(
    puzzles: Iterable[Puzzle[Any]],
    *,
    jobs: int = 1,
    algorithm: str | None = None,
    scorer: str | Scorer | None = None,
    metric: str = "moves",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    max_states: int | None = None,
) -> Iterator[Result]:
    """A result for each puzzle, in order, as they come. The options are those of `solve`.

    With `jobs` above 1, so many processes work at once, and share the memory limit.
    """
    if isinstance(puzzles, (str, Puzzle)):
        raise TypeError("solve_all takes several puzzles, such as load or parse return")
    check_jobs(jobs)
    check_metric(metric)
    settings = make_settings(algorithm, read_scorer(scorer), time_limit, memory_limit, max_states)
    if jobs == 1:
        return (_solve(settings, metric, puzzle, None) for puzzle in puzzles)
    runs = groupby(puzzles, lambda puzzle: _is_built_in(puzzle) or _can_be_sent(puzzle))
    return (result for _, run in runs for result in _in_workers(run, settings, metric, jobs))


def _solve(settings: Settings, metric: str, puzzle: Puzzle[Any], watcher: Watcher | None) -> Result:
    check_puzzle(puzzle, "solve")
    return about(puzzle, solve_puzzle(puzzle, settings, metric, watcher))


def _in_workers(
    puzzles: Iterator[Puzzle[Any]], settings: Settings, metric: str, jobs: int
) -> Iterator[Result]:
    from rushsolve.parallel.pool import Pool

    firsts = list(islice(puzzles, jobs))
    puzzles = chain(firsts, puzzles)
    if len(firsts) < 2 or not _can_be_sent((firsts, settings)):
        yield from (_solve(settings, metric, puzzle, None) for puzzle in puzzles)
        return
    share = settings._replace(memory=settings.budget().memory // len(firsts))
    with Pool(partial(_solve_or_fail, share, metric), _lost, len(firsts)) as pool:
        for answer in chain.from_iterable(pool.map(puzzles)):
            if isinstance(answer, Exception):
                raise answer
            yield answer


def _is_built_in(puzzle: object) -> bool:
    return isinstance(puzzle, Puzzle) and puzzle.kind != "model"


def _can_be_sent(value: object) -> bool:
    """A lambda can't, nor can a puzzle that is defined by one."""
    import pickle

    try:
        pickle.dumps(value)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


def _solve_or_fail(
    settings: Settings, metric: str, puzzle: Puzzle[Any], watcher: Watcher
) -> Result | Exception:
    try:
        return _solve(settings, metric, puzzle, watcher)
    except Exception as error:
        return error if _can_be_sent(error) else RushsolveError(repr(error))


def _lost(puzzle: Puzzle[Any], exit_code: int) -> Exception:
    return OptionError(
        f"a worker ended with code {exit_code} on {puzzle!r}; try jobs=1, or in a script "
        'call solve_all under `if __name__ == "__main__":`'
    )
