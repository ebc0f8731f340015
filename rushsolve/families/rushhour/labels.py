"""Labels as the rules want them: unique, and free of white space."""

import re
from collections.abc import Sequence

from rushsolve.errors import PuzzleError, quoted
from rushsolve.families.rushhour.rules import Vehicle

_ESCAPES = re.compile(r"(?:%[0-9A-F]{2})+")
_SAFE = re.compile(r"(?![0oOxX]$|0)[A-Za-z0-9][A-Za-z0-9_]*")
_X_OF_EXIT = re.compile(r"(?<=e)x(?=it)", re.I)  # The word marks the exit at either end of a row.


def escaped(label: str) -> str:
    """A label that no reader can take for a mark or a separator: `a;b` as `%61%3Bb`, as in URLs."""
    if not _SAFE.fullmatch(label):
        label = "".join(
            sign if at and sign.isascii() and sign.isalnum() else _escape(sign)
            for at, sign in enumerate(label)
        )
    return _X_OF_EXIT.sub(lambda x: _escape(x[0]), label)


def _escape(sign: str) -> str:
    return "%" + sign.encode().hex("%").upper()


def unescaped(cell: str) -> str:
    def decode(escapes: re.Match[str]) -> str:
        return bytes.fromhex(escapes[0].replace("%", "")).decode(errors="replace")

    return _ESCAPES.sub(decode, cell) if "%" in cell else cell


def relabelled(vehicles: Sequence[Vehicle], notes: list[str]) -> list[Vehicle]:
    """The vehicles with `_` for the spaces in a label, and the second `B` as `B_2`."""
    taken = {vehicle.label for vehicle in vehicles}
    seen: set[str] = set()
    renamed = []
    for vehicle in vehicles:
        label = base = "_".join(vehicle.label.split())
        where = f"at row {vehicle.row + 1}, column {vehicle.col + 1}"
        if not label or not label.isprintable():
            raise PuzzleError(f"the label {quoted(vehicle.label)} {where} is not visible text")
        count = 1
        while label in seen or (label != vehicle.label and label in taken):
            count += 1
            label = f"{base}_{count}"
        if label != vehicle.label:
            which = "another " if count > 1 else ""
            notes.append(f"{which}vehicle {quoted(vehicle.label)}, {where}, is called {label}")
        seen.add(label)
        renamed.append(vehicle._replace(label=label))
    return renamed
