"""`solve` and `solve_all`: one puzzle, or many on several cores."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, groupby, islice
from typing import TYPE_CHECKING, Any

from rushsolve.custom.scorer_file import read_scorer
from rushsolve.engine.budget import Watcher
from rushsolve.engine.run import AnyHeuristic, AnyScorer
from rushsolve.engine.settings import SearchSettings, make_settings
from rushsolve.engine.workers import check_jobs
from rushsolve.errors import OptionError, RushsolveError, WorkerDiedError
from rushsolve.families import FAMILIES
from rushsolve.parallel import start_batch
from rushsolve.puzzle import Puzzle
from rushsolve.solving import Result, check_metric, check_puzzle, fill_report, solve_puzzle

if TYPE_CHECKING:
    from concurrent.futures import Executor

PositionScorer = Callable[[Any, Any], float | tuple[float, ...]]
"""A function of a `Position`, or of a model's own state, and its depth."""
PositionHeuristic = Callable[..., Any]
"""A function of a `Position`, or of a model's own state, that estimates what is still to pay."""
Request = tuple[Puzzle[Any], SearchSettings]


def solve(
    puzzle: Puzzle[Any],
    *,
    algorithm: str | None = None,
    scorer: str | PositionScorer | None = None,
    heuristic: str | PositionHeuristic | None = None,
    beam_width: int | None = None,
    seed: int | None = None,
    metric: str = "moves",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    max_states: int | None = None,
    progress: Watcher | None = None,
    jobs: int = 1,
) -> Result:
    """Solve a puzzle. The options are those of the command line.

    `progress` is called now and then with the counts. With `jobs` above 1, a hard puzzle may
    use further processes.
    """
    limits = time_limit, memory_limit, max_states
    settings = read_settings(
        algorithm, scorer, *limits, heuristic=heuristic, beam_width=beam_width, seed=seed
    )
    (result,) = solve_each([(puzzle, settings)], metric, jobs, progress)
    return result


def solve_all(
    puzzles: Iterable[Puzzle[Any]],
    *,
    jobs: int = 1,
    algorithm: str | None = None,
    scorer: str | PositionScorer | None = None,
    heuristic: str | PositionHeuristic | None = None,
    beam_width: int | None = None,
    seed: int | None = None,
    metric: str = "moves",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    max_states: int | None = None,
    executor: "Executor | None" = None,
) -> Iterator[Result]:
    """A result for each puzzle, in order, as they come. The options are those of `solve`.

    With `jobs` above 1, that many processes work at once, and share the memory limit. Or give an
    `executor` to do the work: any `concurrent.futures.Executor`, or a Dask client. It stays open.
    """
    if isinstance(puzzles, (str, Puzzle)):
        raise TypeError("solve_all takes several puzzles, such as load or parse return")
    limits = time_limit, memory_limit, max_states
    settings = read_settings(
        algorithm, scorer, *limits, heuristic=heuristic, beam_width=beam_width, seed=seed
    )
    requests = ((puzzle, settings) for puzzle in puzzles)
    if executor is None:
        return solve_each(requests, metric, jobs)
    check_metric(metric)
    check_jobs(jobs)
    return _on_executor(requests, settings, metric, jobs, executor)


def read_settings(
    algorithm: str | None = None,
    scorer: AnyScorer | None = None,
    *limits: Any,
    heuristic: AnyHeuristic | None = None,
    **options: Any,
) -> SearchSettings:
    """Like `make_settings`, but the scorer and the heuristic may be `FILE.py:FUNCTION`."""
    scorer, heuristic = read_scorer(scorer), read_scorer(heuristic)
    return make_settings(algorithm, scorer, *limits, heuristic=heuristic, **options)


def solve_each(
    requests: Iterable[Request], metric: str, jobs: int, progress: Watcher | None = None
) -> Iterator[Result]:
    """The arguments are checked at once, and the puzzles are solved lazily."""
    check_metric(metric)
    check_jobs(jobs)
    if progress is not None and not callable(progress):
        raise OptionError("`progress` must be a function, such as print")
    if jobs == 1:
        return (_solve(metric, None, 1, request, progress) for request in requests)
    groups = groupby(requests, _can_be_sent)
    return chain.from_iterable(
        _in_workers(group, metric, jobs if can_be_sent else 1, progress)
        for can_be_sent, group in groups
    )


def _in_workers(
    requests: Iterator[Request], metric: str, jobs: int, progress: Watcher | None
) -> Iterator[Result]:
    firsts = list(islice(requests, jobs))
    workers = len(firsts)
    memory = firsts[0][1].budget().memory // workers
    job = partial(_solve if workers == 1 else _solve_or_fail, metric, memory, jobs // workers)
    with start_batch(job, _lost, workers, watcher=progress or (lambda _: None)) as batch:
        yield from _results(batch.answers(chain(firsts, requests)))


def _on_executor(
    requests: Iterator[Request], settings: SearchSettings, metric: str, jobs: int, executor: Any
) -> Iterator[Result]:
    from concurrent.futures import ProcessPoolExecutor

    from rushsolve.custom.sending import SentFile, file_behind

    sent_file = cache(SentFile)

    def with_files(request: Request) -> tuple[list[SentFile], Request]:
        paths = map(file_behind, (request[0], settings.scorer, settings.tuning.heuristic))
        return [sent_file(path) for path in paths if path], request  # Files are unpickled first.

    # Threads count their memory together anyway, and a cluster's workers each have their own.
    is_process_pool = isinstance(executor, ProcessPoolExecutor)
    memory = settings.budget().memory // executor._max_workers if is_process_pool else None
    job = partial(_solve_sent, metric, memory)
    for can_be_sent, group in groupby(requests, lambda it: not is_process_pool or _can_be_sent(it)):
        if not can_be_sent:
            yield from solve_each(group, metric, 1)
            continue
        with start_batch(job, lambda item, error: _lost(item[1], error), jobs, executor) as batch:
            yield from _results(batch.answers(map(with_files, group)))


def _results(answers: Iterator[list[Result | Exception]]) -> Iterator[Result]:
    for answer in chain.from_iterable(answers):
        if isinstance(answer, Exception):
            raise answer
        yield answer


def _solve_sent(
    metric: str, memory: int | None, item: tuple[object, Request], watcher: Watcher
) -> Result | Exception:
    return _solve_or_fail(metric, memory, 1, item[1], watcher)


def _solve(
    metric: str, memory: int | None, cores: int, request: Request, watcher: Watcher | None
) -> Result:
    puzzle, settings = request
    check_puzzle(puzzle, "solve")
    settings = settings._replace(memory=memory or settings.memory, cores=cores)
    return fill_report(puzzle, solve_puzzle(puzzle, settings, metric, watcher))


def _solve_or_fail(*arguments: Any) -> Result | Exception:
    """An error is an answer like any other, so that the results before it are not lost."""
    from rushsolve.parallel.pool import can_be_sent

    try:
        return _solve(*arguments)
    except Exception as error:
        return error if can_be_sent(error) else RushsolveError(repr(error))


def _can_be_sent(request: Request) -> bool:
    from rushsolve.parallel.pool import can_be_sent

    puzzle, settings = request
    has_function = callable(settings.scorer) or callable(settings.tuning.heuristic)
    is_all_ours = getattr(puzzle, "kind", None) in FAMILIES and not has_function
    return is_all_ours or can_be_sent(request)  # To try takes longer than to solve a small one.


def _lost(request: Request, error: WorkerDiedError) -> Exception:
    return OptionError(
        f"a worker ended {error.how} on {request[0]!r}; try jobs=1, or in a "
        'script call solve_all under `if __name__ == "__main__":`'
    )
