"""A peg triangle is written with one sign for a peg and another for an empty hole."""

import re

from rushsolve.errors import PuzzleError, quoted
from rushsolve.families.pegs import SIDES, Pegs, hole
from rushsolve.reading.cells import is_rule
from rushsolve.reading.format import Fit, Format
from rushsolve.reading.sheet import Sheet

# From the surest hole to the surest peg: `o` is a peg beside `.`, and a hole beside `x`.
_SIGNS = "._-0○oO1*●•pPxX"
_SURE_HOLES = "._-0○"
_LAYOUT = re.compile(r"""[\s,;|/"']""")


def fit(sheet: Sheet) -> Fit:
    rows = _rows(sheet)
    signs = "".join(rows)
    if len(rows) < SIDES[0] - 1 or sum(sign in _SIGNS for sign in signs) < len(signs) - 2:
        return Fit.NO
    wrong = sum(len(row) != length for length, row in enumerate(rows, 1))
    if wrong > 1:
        return Fit.NO
    # If empty lines part the rows, the next may be yet another.
    spread = any(not text.strip() for _, text in sheet.lines[-3:-1])
    return Fit.LIKELY if len(rows) < SIDES[0] or (spread and len(rows) < SIDES[-1]) else Fit.WHOLE


def read(sheet: Sheet) -> Pegs:
    rows = _rows(sheet)
    for length, row in enumerate(rows, 1):
        if len(row) != length:
            raise PuzzleError(
                f"row {length} of the triangle, {quoted(row)}, has {len(row)} holes; "
                f"it needs {length}"
            )
    signs = "".join(rows).replace("X", "x")
    found = sorted(set(signs), key=_SIGNS.find)
    if len(found) > 2 or not set(found) <= set(_SIGNS):
        odd = min(found, key=lambda sign: (sign in _SIGNS, signs.count(sign)))
        raise PuzzleError(
            f"hole {signs.index(odd) + 1} holds {quoted(odd)}; "
            "write x for a peg and . for an empty hole"
        )
    peg = found[-1] if found and found[-1] not in _SURE_HOLES else None
    sheet.check_size(len(rows), len(rows))
    return Pegs(len(rows), [at for at, sign in enumerate(signs, 1) if sign == peg])


def _rows(sheet: Sheet) -> list[str]:
    texts = sheet.rows[0].split("/") if len(sheet.rows) == 1 else sheet.rows
    rows = [_LAYOUT.sub("", text) for text in texts if not is_rule(text)]
    rows = [row for row in rows if row]
    for side in SIDES:
        if len(rows) == 1 and len(rows[0]) == hole(side, 0) - 1 and sheet.peek("kind"):
            return [rows[0][hole(row, 0) - 1 : hole(row, row)] for row in range(side)]
    return rows


FORMATS = (Format(fit, read),)
