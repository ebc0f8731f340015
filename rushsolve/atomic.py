"""Write a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` only once the block has ended well.

    Readers see the old file or the new one. Of two writers at once, the later wins.
    """
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as file:  # A device or a pipe must stay what it is.
            yield file
        return

    final = os.path.realpath(path)  # A link goes on pointing at the file.
    draft = os.path.join(os.path.dirname(final), f".rushsolve-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:  # Unlike tempfile, this gives the usual permissions.
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            os.chmod(draft, os.stat(final).st_mode & 0o777)
        os.replace(draft, final)
    finally:
        with suppress(OSError):
            os.unlink(draft)
