"""Saves a puzzle as a picture, its solution as an animation, or many as a booklet or a page."""

import os
import warnings
from collections.abc import Iterable
from functools import partial
from typing import Any

from rushsolve.answers.strict import Answer, legal_moves_of
from rushsolve.drawing.exercise import BookletOptions
from rushsolve.drawing.motion import check_length, check_speed
from rushsolve.drawing.pictures import (
    FilePath,
    check_booklet,
    is_booklet,
    save_animation,
    save_booklet,
    save_picture,
)
from rushsolve.drawing.themes import LIGHT, theme_named
from rushsolve.engine.overrun import run_within_limits
from rushsolve.engine.settings import SearchSettings, make_settings
from rushsolve.errors import OptionError
from rushsolve.page import is_page
from rushsolve.puzzle import Puzzle
from rushsolve.solving import check_puzzle


def render(
    puzzle: Puzzle[Any] | Iterable[Puzzle[Any]],
    path: FilePath,
    *,
    solution: Answer | None = None,
    speed: float = 1,
    theme: str | None = None,
    solutions: bool = False,
    title: str = "",
    paper: str = "a4",
    per_page: int = 6,
    jobs: int = 1,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    max_states: int | None = None,
) -> None:
    """Write a picture (`.png`, `.svg`) or, given a `solution`, an animation (`.gif`, `.svg`).

    A `.pdf` is a booklet of one puzzle or many, which are solved for their par. The options from
    `solutions` on are for that. An `.html` is a page in which to play one puzzle or many or, given
    a `solution`, to watch it. It takes `title` and the limits. What could not be drawn well is
    reported in a warning.
    """
    design = BookletOptions(title, paper, per_page, solutions)
    if is_booklet(path):
        from rushsolve.api.solve import solve_all
        from rushsolve.exercises import exercise_of, list_for_booklet

        if solution is not None:
            raise OptionError("a booklet finds its own solutions; write solutions=True")
        check_booklet(path, design)
        design = design._replace(theme=theme_named(theme, LIGHT))
        puzzles = list_for_booklet([puzzle] if isinstance(puzzle, Puzzle) else puzzle)
        for each in puzzles:
            check_puzzle(each, "render")
        results = solve_all(
            puzzles,
            jobs=jobs,
            time_limit=time_limit,
            memory_limit=memory_limit,
            max_states=max_states,
        )
        exercises = [exercise_of(*pair) for pair in zip(puzzles, results, strict=True)]
        notes = save_booklet(exercises, path, design)
    elif design != BookletOptions(title if is_page(path) else ""):
        raise OptionError(
            "`solutions`, `title`, `paper` and `per_page` are for a .pdf, "
            "except that `title` also works for an .html"
        )
    elif is_page(path):
        settings = make_settings(None, None, time_limit, memory_limit, max_states)
        notes = _save_page(puzzle, path, solution, speed, theme, title, settings)
    else:
        budget = make_settings(None, None, time_limit or 0, memory_limit).budget()
        save = partial(_save_one, puzzle, path, solution, speed, theme)
        notes = run_within_limits(budget, "the picture was drawn, so nothing was saved", save)
    for note in notes:
        warnings.warn(note, stacklevel=2)


def _save_page(
    puzzle: Any,
    path: FilePath,
    solution: Answer | None,
    speed: float,
    theme: str | None,
    title: str,
    settings: SearchSettings,
) -> list[str]:
    from rushsolve.page.document import check_page, save_puzzles
    from rushsolve.page.puzzles import list_for_page, page_puzzle

    check_page(path, theme, title)
    check_speed(speed)
    is_one = isinstance(puzzle, Puzzle) or solution is not None
    puzzles = list_for_page([puzzle] if is_one else puzzle)
    for each in puzzles:
        check_puzzle(each, "render")
    moves = None if solution is None else legal_moves_of(puzzle, solution, "`solution`")
    pages = [page_puzzle(each, settings, moves) for each in puzzles]
    save_puzzles(pages, path, theme, title, None if solution is None else speed)
    return [f"puzzle {at}: {page.warning}" for at, page in enumerate(pages, 1) if page.warning]


def _save_one(
    puzzle: Any, path: FilePath, solution: Answer | None, speed: float, theme: str | None
) -> list[str]:
    check_puzzle(puzzle, "render")
    start = puzzle.look.scenes()[0]
    if solution is not None:
        moves = legal_moves_of(puzzle, solution, "`solution`")
        check_length(len(moves), start.board)
        return save_animation(puzzle.look.scenes(moves), path, speed, theme_named(theme))
    if os.fspath(path).lower().endswith(".gif"):
        raise OptionError(
            "a .gif needs a solution to play; give one, as in solution=solve(puzzle).solution"
        )
    return save_picture(start, path, theme_named(theme))
