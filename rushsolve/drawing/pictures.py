"""Save a scene, an animation or a booklet in the format that the file's name asks for.

Each `save_` function returns notes on what could not be drawn well.
"""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO

from rushsolve.atomic import replacing
from rushsolve.drawing import svg
from rushsolve.drawing.exercise import BookletOptions, Exercise
from rushsolve.drawing.motion import check_length, check_speed
from rushsolve.drawing.scene import Scene
from rushsolve.drawing.text import printable
from rushsolve.drawing.themes import DARK, Theme
from rushsolve.errors import OptionError
from rushsolve.wording import listed

FilePath = str | os.PathLike[str]


def is_booklet(path: FilePath) -> bool:
    return suffix_of(path) == ".pdf"


def check_path(path: FilePath, animated: bool) -> None:
    """Refuse a path that can't work, before any time is spent on solving or drawing."""
    if animated and suffix_of(path) not in (".gif", ".svg"):
        raise _error(path, "the name of an animation must end in .gif or .svg")
    if not animated and suffix_of(path) not in (".png", ".svg"):
        raise _error(
            path, "the name of a picture must end in .png or .svg, or in .pdf for a booklet"
        )
    _check_writable(path)


def check_file(path: FilePath, suffixes: Collection[str], what: str) -> None:
    if suffix_of(path) not in suffixes:
        raise _error(path, f"the name of {what} must end in {listed(list(suffixes), 'or')}")
    _check_writable(path)


def check_booklet(path: FilePath, design: BookletOptions) -> None:
    design.check()
    _check_writable(path)


def save_picture(scene: Scene, path: FilePath, theme: Theme = DARK) -> list[str]:
    check_path(path, animated=False)
    with saving(path) as file:
        if suffix_of(path) == ".svg":
            file.write(svg.picture(scene, theme).encode())
            return []
        from rushsolve.drawing import raster  # Pillow is slow to import.

        raster.write_picture(file, scene, theme)
        return _font_notes([scene])


def save_animation(
    scenes: Sequence[Scene], path: FilePath, speed: float = 1, theme: Theme = DARK
) -> list[str]:
    check_speed(speed)
    check_path(path, animated=True)
    check_length(len(scenes) - 1, scenes[0].board)
    with saving(path) as file:
        if suffix_of(path) == ".svg":
            svg.write_animation(file, scenes, speed, theme)
            return []
        from rushsolve.drawing import raster

        raster.write_animation(file, scenes, speed, theme)
        return _font_notes(scenes)


def save_booklet(
    exercises: Sequence[Exercise], path: FilePath, design: BookletOptions
) -> list[str]:
    from rushsolve.drawing.booklet import write_booklet

    with saving(path) as file:
        return write_booklet(file, exercises, design)


def _font_notes(scenes: Sequence[Scene]) -> list[str]:
    texts = {piece.label for scene in scenes for piece in scene.pieces.values()}
    texts.update(scene.caption for scene in scenes)
    if all(map(str.isascii, texts)):
        return []
    from rushsolve.drawing.fonts import notes_on

    notes = notes_on(sorted(texts), in_pdf=False)
    return [f"{note}; you can also save an SVG, which uses the viewer's fonts" for note in notes]


def _check_writable(path: FilePath) -> None:
    folder = os.path.dirname(path) or "."
    if os.path.isdir(path):
        raise _error(path, "it is a folder; give the name of a file")
    if not os.path.isdir(folder):
        raise _error(path, f"there is no folder {folder}; create it first")
    if not os.access(path if os.path.exists(path) else folder, os.W_OK):
        raise _error(path, "permission denied; choose another place")


@contextmanager
def saving(path: FilePath) -> Iterator[BinaryIO]:
    try:
        with replacing(path) as file:
            yield file
    except OSError as error:
        raise _error(path, (error.strerror or str(error)).lower()) from error


def suffix_of(path: FilePath) -> str:
    return os.path.splitext(path)[1].lower()


def _error(path: FilePath, reason: str) -> OptionError:
    return OptionError(printable(f"can't save {os.fspath(path)}: {reason}"))
