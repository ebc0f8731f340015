"""Save a scene or an animation in the format that the file's name asks for."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO

from rushsolve.atomic import replacing
from rushsolve.drawing import svg
from rushsolve.drawing.motion import check_speed
from rushsolve.drawing.scene import Scene
from rushsolve.drawing.text import printable
from rushsolve.drawing.themes import DARK, Theme
from rushsolve.errors import OptionError

FilePath = str | os.PathLike[str]


def check_path(path: FilePath, animated: bool) -> None:
    """Refuse a path that can't work, before any time is spent on solving or drawing."""
    what, raster = ("an animation", ".gif") if animated else ("a picture", ".png")
    folder = os.path.dirname(path) or "."
    if _suffix(path) not in (raster, ".svg"):
        raise _refusal(path, f"the name of {what} must end in {raster} or .svg")
    if os.path.isdir(path):
        raise _refusal(path, "it is a folder; name a file")
    if not os.path.isdir(folder):
        raise _refusal(path, f"there is no folder {folder}; make it first")
    if not os.access(path if os.path.exists(path) else folder, os.W_OK):
        raise _refusal(path, "permission denied; choose another place")


def save_picture(scene: Scene, path: FilePath, theme: Theme = DARK) -> None:
    with _saving(path, animated=False) as file:
        if _suffix(path) == ".svg":
            svg.write_picture(file, scene, theme)
        else:
            from rushsolve.drawing import raster  # Pillow is slow to import.

            raster.write_picture(file, scene, theme)


def save_animation(
    scenes: Sequence[Scene], path: FilePath, speed: float = 1, theme: Theme = DARK
) -> None:
    check_speed(speed)
    with _saving(path, animated=True) as file:
        if _suffix(path) == ".svg":
            svg.write_animation(file, scenes, speed, theme)
        else:
            from rushsolve.drawing import gif

            gif.write_animation(file, scenes, speed, theme)


@contextmanager
def _saving(path: FilePath, animated: bool) -> Iterator[BinaryIO]:
    check_path(path, animated)
    try:
        with replacing(path) as file:
            yield file
    except OSError as error:
        raise _refusal(path, (error.strerror or str(error)).lower()) from error


def _suffix(path: FilePath) -> str:
    return os.path.splitext(path)[1].lower()


def _refusal(path: FilePath, reason: str) -> OptionError:
    return OptionError(printable(f"can't save {os.fspath(path)}: {reason}"))
