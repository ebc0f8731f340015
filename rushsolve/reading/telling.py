"""Tells which family and format a sheet is in, and has it read."""

from collections.abc import Sequence
from typing import Any

from rushsolve.errors import PuzzleError, quoted, unknown
from rushsolve.families import FAMILIES
from rushsolve.puzzle import Puzzle
from rushsolve.reading.format import Fit, Format
from rushsolve.reading.sheet import Sheet

FORMATS = [(kind, format) for kind, formats in FAMILIES.items() for format in formats]


def fit(sheet: Sheet) -> Fit:
    return _best(sheet)[0] if sheet.rows else Fit.NO


def read(sheet: Sheet) -> Puzzle[Any]:
    named = sheet.peek("kind")
    if named is not None and _spelled(named) not in FAMILIES:
        raise PuzzleError(unknown("kind", named, FAMILIES))
    sheet.check_keys()
    if not sheet.rows:
        raise PuzzleError(_nothing_to_read(sheet))
    how, kind, format = _best(sheet)
    if how is Fit.NO and named is None:
        raise PuzzleError(_no_puzzle(sheet.rows[0]))
    try:
        return format.read(sheet)
    except PuzzleError as error:
        error.kind = kind
        raise


def _best(sheet: Sheet) -> tuple[Fit, str, Format]:
    named = sheet.peek("kind")
    if named is not None and (kind := _spelled(named)) in FAMILIES:
        best = _best_of(sheet, [(kind, format) for format in FAMILIES[kind]])
        # A `kind:` further up the file need not be meant for a puzzle of quite another look.
        if best[0] > Fit.FAINT or "kind" in sheet.given or "kind" in sheet.fields:
            return best
        other = _best_of(sheet, FORMATS)
        return other if other[0] is Fit.WHOLE else best
    return _best_of(sheet, FORMATS)


def _best_of(sheet: Sheet, formats: Sequence[tuple[str, Format]]) -> tuple[Fit, str, Format]:
    """The first format that fits best. If none fits, the last: a family's most general one."""
    if len(sheet.rows) == 1:
        for kind, format in formats:
            if format.line and format.line.fullmatch(sheet.rows[0]):
                return Fit.WHOLE, kind, format
    best = Fit.NO, *formats[-1]
    for kind, format in formats:
        how = format.fit(sheet)
        if how is Fit.WHOLE:
            return how, kind, format
        if how > best[0]:
            best = how, kind, format
    return best


def _spelled(kind: str) -> str:
    """`Rush Hour` as `rushhour`."""
    return "".join(filter(str.isalpha, kind.lower()))


def _nothing_to_read(sheet: Sheet) -> str:
    if sheet.titles:
        return _no_puzzle(sheet.titles[0][1])
    if sheet.fields and not sheet.labelled:
        return (
            f"`{next(iter(sheet.fields))}:` belongs to no puzzle; "
            "put it above its puzzle, or label that with `start:`"
        )
    return "there is no puzzle in it"


def _no_puzzle(text: str) -> str:
    return (
        f"{quoted(text.strip())} is no puzzle that can be read; "
        "put # before a comment, or say what it is with --kind"
    )
