"""Saves a puzzle as a picture, or its solution as an animation."""

import os
from typing import Any

from rushsolve.answers.strict import Answer, moves_made
from rushsolve.drawing.pictures import FilePath, save_animation, save_picture
from rushsolve.drawing.themes import theme_named
from rushsolve.errors import OptionError
from rushsolve.puzzle import Puzzle
from rushsolve.solving import check_puzzle


def render(
    puzzle: Puzzle[Any],
    path: FilePath,
    *,
    solution: Answer | None = None,
    speed: float = 1,
    theme: str | None = None,
) -> None:
    """Write a picture (`.png`, `.svg`) or, given a `solution`, an animation (`.gif`, `.svg`)."""
    check_puzzle(puzzle, "render")
    if solution is not None:
        save_animation(
            puzzle.scenes(moves_made(puzzle, solution, "`solution`")),
            path,
            speed,
            theme_named(theme),
        )
    elif os.fspath(path).lower().endswith(".gif"):
        raise OptionError(
            "a .gif plays a solution; give one, as in solution=solve(puzzle).solution"
        )
    else:
        save_picture(puzzle.scenes()[0], path, theme_named(theme))
