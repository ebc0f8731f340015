"""Lists a directory of students' heuristics, and keeps their imports separate."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rushsolve.custom.scorer_file import names_a_file
from rushsolve.engine.expressions import parse_expression
from rushsolve.errors import OptionError, PuzzleError
from rushsolve.inputs import files_in


def list_heuristics(names: Iterable[str]) -> list[str]:
    return sorted({each for name in names for each in expand_directory(name)})


def expand_directory(name: str) -> Iterator[str]:
    """The name itself, or a `FILE.py:FUNCTION` for each file of a `DIRECTORY:FUNCTION`."""
    folder, _, function = name.rpartition(":")
    if function and os.path.isdir(folder):
        for path in files_in(folder, (".py",), []):
            if isinstance(path, PuzzleError):
                raise OptionError(str(path))
            yield f"{path}:{function}"
        return
    if not name.isidentifier():  # A term wins over a directory of the same name.
        check_not_a_directory(name.removesuffix(":"))
    if not names_a_file(name):
        parse_expression(name)
    yield name


def check_not_a_directory(name: str) -> None:
    if os.path.isdir(name):
        raise OptionError(f"add the function's name after the directory, as in {name}:estimate")


@contextmanager
def isolated_imports() -> Iterator[None]:
    """Undoes a file's imports from its own folder, as the next may have a `helpers.py` too."""
    path, modules, directory = list(sys.path), set(sys.modules), os.getcwd()
    try:
        yield
    finally:
        added = [os.path.abspath(folder) for folder in sys.path if folder not in path]
        for name in set(sys.modules) - modules:
            top = name.partition(".")[0]
            own = tuple(os.path.join(folder, top) for folder in added)
            if (getattr(sys.modules[name], "__file__", None) or "").startswith(own):
                del sys.modules[name]
        sys.path[:] = path
        os.chdir(directory)
