"""Labels of pieces: making new ones, making them unique, and escaping them for writing."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_uppercase

from rushsolve.regex import regex

_ESCAPES = regex(r"(?:%[0-9A-F]{2})+")
_SAFE = regex(r"(?![0oOxX]$|0)[A-Za-z0-9][A-Za-z0-9_]*")
_UNSAFE_SIGN = regex(r"^.|[^A-Za-z0-9]")
_X_OF_EXIT = regex(r"(?<=e)x(?=it)", re.I)  # At the end of a row, `exit` would be a mark.


def escaped(label: str) -> str:
    """Escapes what could be read as a mark or a separator, as URLs do: `a;b` gives `%61%3Bb`."""
    if not _SAFE.fullmatch(label):
        label = _UNSAFE_SIGN.sub(_escape, label)
    return _X_OF_EXIT.sub(_escape, label)


def _escape(sign: re.Match[str]) -> str:
    return "%" + sign[0].encode().hex("%").upper()


def unescaped(cell: str) -> str:
    def decode(escapes: re.Match[str]) -> str:
        return bytes.fromhex(escapes[0].replace("%", "")).decode(errors="replace")

    return _ESCAPES.sub(decode, cell) if "%" in cell else cell


def new_labels() -> Iterator[str]:
    """`A` to `Z`, then `AA` and so on, for a format that has no labels of its own."""
    return ("".join(name) for n in count(1) for name in product(ascii_uppercase, repeat=n))


def unique_labels(written: Sequence[str]) -> list[str]:
    """Replaces the spaces in each label with `_`, and renames a second `B` to `B_2`."""
    labels: dict[str, None] = {}  # A set that keeps its order.
    taken = set(written)
    for old in written:
        label = base = "_".join(old.split())
        number = 1
        while label in labels or (label != old and label in taken):
            number += 1
            label = f"{base}_{number}"
        labels[label] = None
    return list(labels)
