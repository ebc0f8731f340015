"""Tables that are slow to build, kept in the user's cache folder with a checksum."""

import zlib
from pathlib import Path

from rushsolve.atomic import replacing


def folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("rushsolve", appauthor=False)


def read_into(name: str, table: memoryview) -> bool:
    """False if the file is missing, unreadable, cut off or damaged."""
    try:
        with open(folder() / name, "rb") as file:
            return file.readinto(table) == len(table) and file.read(5) == _checksum(name, table)
    except (OSError, RuntimeError):  # The latter where there is no home folder.
        return False


def write(name: str, table: memoryview) -> str | None:
    """Returns what went wrong, if anything did: without a cache, things are only slower."""
    try:
        folder().mkdir(parents=True, exist_ok=True)
        with replacing(folder() / name) as file:
            file.write(table)
            file.write(_checksum(name, table))
    except (OSError, RuntimeError) as error:
        return str(error)
    return None


def _checksum(name: str, table: memoryview) -> bytes:
    return zlib.crc32(table, zlib.crc32(name.encode())).to_bytes(4, "little")
