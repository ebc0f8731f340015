"""A square board on one line, row after row, perhaps among the columns of a database."""

import re
from collections.abc import Sequence
from math import isqrt

from rushsolve.errors import PuzzleError, quoted
from rushsolve.families.rushhour.formats.board import read_board
from rushsolve.families.rushhour.rules import MAX_SIDE, RushHour
from rushsolve.reading.cells import EMPTY_MARKS, fold, is_number, twinned, unquoted
from rushsolve.reading.format import Fit, Format
from rushsolve.reading.sheet import Sheet

USUAL = re.compile(r"(?:[0-9]{1,9}+ )?([A-Z.ox]{36})(?: [0-9]{1,9}+)? ?")
_COLUMN = re.compile(r"""[^\s,;:|"'`]+""")
_FUEL = re.compile(r"[A-Za-z][0-9]+")


def fit(sheet: Sheet) -> Fit:
    if len(sheet.rows) != 1:
        return Fit.NO
    if USUAL.fullmatch(sheet.rows[0]):
        return Fit.WHOLE
    cells, columns = _parts(sheet)
    if not cells:
        return Fit.NO
    alike = max(twinned(fold(cells, side)) for side in {6, isqrt(len(cells) - 1) + 1})
    lettered = any(cell.isalpha() and cell not in "xXo" for cell in cells) and " " not in cells
    if alike < 0.6 and not (lettered and alike > 0.3):
        return Fit.FAINT if lettered and len(cells) >= 16 else Fit.NO
    # Anything shorter could be one row of a wide grid, with its frame or its exit.
    if len("".join(cells).rstrip()) > MAX_SIDE + 3 or columns:
        return Fit.WHOLE
    return Fit.LIKELY if len(cells) >= 14 else Fit.NO


def read(sheet: Sheet) -> RushHour:
    if usual := USUAL.fullmatch(sheet.rows[0]):
        if "size" not in sheet.fields:
            return read_board(sheet, usual[1], 6)
    cells, columns = _parts(sheet)
    _check_columns(sheet, columns)
    if isinstance(cells, str) and " " in cells and EMPTY_MARKS.isdisjoint(cells):
        cells = _padded(sheet, cells)
    count, side = len(cells), isqrt(len(cells))
    if side * side == count and "size" not in sheet.fields:
        return read_board(sheet, cells, side)
    height, width = sheet.size() or (0, 0)
    if count != height * width:
        side = round(count**0.5)
        height, width = (height, width) if height else (side, side)
        raise PuzzleError(
            f"the board has {count} cells, but {height}x{width} needs {height * width}; "
            "check each row, or put / between the rows of a board that is not square"
        )
    return read_board(sheet, cells, width)


def _parts(sheet: Sheet) -> tuple[Sequence[str], list[str]]:
    """The board's cells, and the other columns of the line, with those after it last."""
    text = unquoted(sheet.rows[0], keep_spaces=True)
    columns = _COLUMN.findall(text)
    board = max(columns, key=len, default="")
    square = isqrt(len(board)) ** 2 == len(board)
    marked = not EMPTY_MARKS.isdisjoint(board) or board.count("o") > 3
    if len(board) >= 16 and "/" not in board:
        if (
            marked
            or len(columns) == 1
            and " " not in text
            or square
            and ("o" in board or len(board) >= 36)
        ):
            if (
                sum(len(column) > 8 and column != board and "." in column for column in columns)
                == 0
            ):
                at = columns.index(board)
                return board, [
                    f"{column}:" if _FUEL.fullmatch(column) else column for column in columns[:at]
                ] + columns[at + 1 :]
    spaced = EMPTY_MARKS.isdisjoint(text) and all(sign not in text for sign in ",;\t/|")
    if spaced and any(
        len(column) > 1 and not is_number(column[:3]) or len(column) > 2 for column in columns
    ):
        if len(columns) < 16 or len(board) > 3:
            return text, []
    return (sheet.grid[0] if len(sheet.grid) == 1 else []), []


def _check_columns(sheet: Sheet, columns: list[str]) -> None:
    if fuel := [column for column in columns if _FUEL.fullmatch(column)]:
        raise PuzzleError(
            f"the line sets fuel limits ({' '.join(fuel[:20])}), which are not supported; "
            "remove them to solve the board with unlimited fuel"
        )
    words = [column for column in columns if not is_number(column)]
    if any(len(word) >= 16 for word in words):
        raise PuzzleError("the line holds more than one board; put each on a line of its own")
    if words:
        sheet.notes.append(f"the text beside the board was skipped: {quoted(' '.join(words))}")


def _padded(sheet: Sheet, text: str) -> str:
    """A board whose empty cells are spaces, with those at its end put back."""
    kept = text.rstrip()
    size = sheet.size() if sheet.peek("size") and isqrt(len(text)) ** 2 != len(text) else None
    sides = [side for side in (6, *range(4, MAX_SIDE + 1)) if side * side >= len(kept)]
    exact = isqrt(len(text))
    side = max(
        sides,
        key=lambda side: (twinned(fold(kept, side)), side * side == len(text)),
        default=exact,
    )
    count = size[0] * size[1] if size else side * side
    if len(text) < count <= MAX_SIDE**2:
        sheet.notes.append(f"the line was padded with spaces to {count} cells")
        return text.ljust(count)
    return text[:count] if len(kept) <= count else text


FORMAT = Format(fit, read, line=USUAL)
