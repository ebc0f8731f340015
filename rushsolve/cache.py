"""Tables that are slow to build, kept in the user's cache folder with a checksum.

`contents` says in words what a table holds. It is not stored, but goes into the checksum.
"""

import mmap
import zlib
from pathlib import Path

from rushsolve.atomic import replacing


def folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("rushsolve", appauthor=False)


def read(name: str, contents: str, size: int) -> memoryview | None:
    """The file is mapped, so all processes share one copy of it in memory. None if it is missing,
    unreadable, cut off, damaged, or holds something else."""
    try:
        with open(folder() / name, "rb") as file:
            whole = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (OSError, RuntimeError, ValueError):  # Also: no home folder, and an empty file.
        return None
    table = whole[:size]
    return table if whole[size:] == _checksum(contents, table) else None


def write(name: str, contents: str, table: memoryview) -> str | None:
    """Returns what went wrong, if anything did: without a cache, things are only slower."""
    try:
        folder().mkdir(parents=True, exist_ok=True)
        with replacing(folder() / name) as file:
            file.write(table)
            file.write(_checksum(contents, table))
    except (OSError, RuntimeError) as error:
        return str(error)
    return None


def _checksum(contents: str, table: memoryview) -> bytes:
    return zlib.crc32(table, zlib.crc32(contents.encode())).to_bytes(4, "little")
