"""Tables that are slow to build, kept in the user's cache folder with a checksum.

`contents` says in words what a table holds. It is not stored, but goes into the checksum.
"""

import zlib
from pathlib import Path

from rushsolve.atomic import replacing

CHECKSUM_BYTES = 4


def folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("rushsolve", appauthor=False)


def read(name: str, contents: str, table: memoryview) -> bool:
    """Copies a file into `table`. Returns False if the file is missing or fails the check.

    It is the copy that is checked and used. A memory-mapped file could still change under a search
    and spoil its proof, and one that is cut short would kill the process.
    """
    try:
        with open(folder() / name, "rb") as file:
            is_whole = file.readinto(table) == table.nbytes
            return is_whole and file.read(CHECKSUM_BYTES + 1) == _checksum(contents, table)
    except (OSError, RuntimeError):  # RuntimeError means that there is no home folder.
        return False


def write(name: str, contents: str, table: memoryview) -> str | None:
    """Returns an error message on failure, and doesn't raise: the cache only saves time."""
    try:
        folder().mkdir(parents=True, exist_ok=True)
        with replacing(folder() / name) as file:
            file.write(table)
            file.write(_checksum(contents, table))
    except (OSError, RuntimeError) as error:
        return str(error)
    return None


def _checksum(contents: str, table: memoryview) -> bytes:
    return zlib.crc32(table, zlib.crc32(contents.encode())).to_bytes(CHECKSUM_BYTES, "little")
