"""Compiles each module that has a `.pxd` file beside it. Without a C compiler, it compiles none."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

INLINE = Path("rushsolve/engine/bitwise.pxd")  # Its functions are compiled into their callers.
TYPED = sorted(pxd.with_suffix(".py") for pxd in Path("rushsolve").rglob("*.pxd") if pxd != INLINE)
# These have no C types and keep Python's checks, but a batch calls them often enough to gain.
UNTYPED = [
    Path("rushsolve", f"{name}.py")
    for name in (
        *("engine/auto", "engine/budget", "engine/buffers", "engine/presets", "engine/run"),
        *("engine/solver", "replay", "families/rushhour/problem", "families/rushhour/rules"),
    )
]
# Holds the support code that Cython would otherwise repeat in every module.
SHARED = "rushsolve._cython"

# Where processes are not forked, each would run this file again.
CYTHON_JOBS = os.cpu_count() if sys.platform == "linux" and sys.version_info < (3, 14) else 0

CHECKED = {"language_level": 3, "annotation_typing": False}  # The annotations are for mypy.
UNCHECKED = {
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
}
UNIX_FLAGS = [
    # Most loops run over a word or two, where memcpy or vectorising only slows them down.
    "-fno-builtin",
    "-fno-tree-vectorize",
    # Cython's comparison has a branch for bytes. Inlined for None, it is dead, but gcc warns of it.
    "-Wno-array-bounds",
]
if not any(flag.startswith("-g") for flag in os.environ.get("CFLAGS", "").split()):
    UNIX_FLAGS.append("-g0")  # Debugging tables slow the build and swell the wheel.


class AllOrNothing(build_ext):
    """Compiled modules call each other in C, so if one fails to build, none may be used."""

    def run(self) -> None:
        in_place = self.inplace
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            if os.environ.get("RUSHSOLVE_REQUIRE_COMPILED"):
                raise
            self.warn(f"{error}; rushsolve will run uncompiled, and far slower")
            for extension in self.extensions:
                module = self.get_ext_filename(extension.name)
                Path(self.build_lib, module).unlink(missing_ok=True)
                if in_place:  # What an earlier build left would shadow the source.
                    Path(module).unlink(missing_ok=True)
            self.extensions = []

    def build_extensions(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        if self.compiler.compiler_type == "unix":
            for extension in self.extensions:
                extension.extra_compile_args += UNIX_FLAGS
        super().build_extensions()


def extensions(paths: list[Path], directives: dict, *more: Extension) -> list[Extension]:
    modules = [Extension(".".join(path.with_suffix("").parts), [path.as_posix()]) for path in paths]
    return cythonize(
        [*modules, *more],
        build_dir="build/c",
        nthreads=CYTHON_JOBS,
        compiler_directives=directives,
        shared_utility_qualified_name=SHARED,
    )


Path("build/c").mkdir(parents=True, exist_ok=True)
setup(
    ext_modules=extensions(TYPED, CHECKED | UNCHECKED, Extension(SHARED, ["build/c/_cython.c"]))
    + extensions(UNTYPED, CHECKED),
    cmdclass={"build_ext": AllOrNothing},
)
