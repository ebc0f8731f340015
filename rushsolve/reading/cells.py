"""From rows of text to rows of cells, however they are parted and framed."""

import re
from collections import Counter
from collections.abc import Sequence

from rushsolve.errors import PuzzleError, quoted
from rushsolve.reading.limits import MAX_NUMBER

Grid = list[list[str]]  # Rows may differ in length: that is for the reader to judge.

DELIMITERS = "\t;,"
EMPTY_MARKS = frozenset("._-")
_NO_PIECE = EMPTY_MARKS | {"", " ", "0", "o", "x", "#"}
_RULE = re.compile(r"(?=.*?(?:--|==|\+-|-\+))[-=+|: ]*+")
_NUMBER = re.compile(r"\+?([0-9]{1,20})(?:[.,]0*)?")


def cut(rows: Sequence[str]) -> Grid:
    """The cells of some rows, or of one line that holds them all."""
    rows = _unframed(unfold(rows[0]) if len(rows) == 1 else rows)
    for delimiter in DELIMITERS + "/|":
        if sum(delimiter in row for row in rows) * 2 > len(rows):
            grid = [[unquoted(cell) for cell in row.split(delimiter)] for row in rows]
            if any(sum(map(bool, row)) > 1 for row in grid):
                return _without_padding(grid)
    rows = [unquoted(row.strip(DELIMITERS), keep_spaces=True) for row in rows]
    if _parted_by_spaces(rows):
        return [[unquoted(cell) for cell in row.split()] for row in rows]
    inner = [row.strip() for row in rows]
    has_marks = not (EMPTY_MARKS | set("o0O")).isdisjoint("".join(rows))
    if " " not in "".join(inner) and (has_marks or len(rows) == 1):
        rows = inner
    return [list(row) for row in rows]


def unfold(line: str) -> list[str]:
    """The rows of a grid that is written on one line, such as `123/456/780`."""
    text = unquoted(line)
    for mark in "/|;, ":
        rows = [row for row in text.split(mark) if row]
        sizes = [len(unquoted(row)) for row in rows]
        if len(rows) < 2:
            continue
        if mark == "/":
            found = max(sizes) > 2 or min(sizes) == 2
        else:  # These part cells more often than rows.
            parted = mark in "|;" and all("," in row or " " in row.strip() for row in rows)
            found = (parted and len(text) > 24 * (mark == "|")) or (
                len(rows) > 2 and Counter(sizes)[len(rows)] * 4 > len(rows) * 3
            )
        if found:
            return rows
    return [line]


def unquoted(cell: str, keep_spaces: bool = False) -> str:
    inner = cell.strip()
    if len(inner) > 1 and inner[0] == inner[-1] and inner[0] in "\"'`":
        cell = inner[1:-1]
    return cell if keep_spaces else cell.strip()


def is_rule(row: str) -> bool:
    """Whether a row is a ruled line. Dashes alone may as well be empty cells."""
    return ("+" in row or "=" in row or "|" in row) and bool(_RULE.fullmatch(row))


def flat(grid: Grid) -> list[str]:
    return [cell for row in grid for cell in row]


def twinned(grid: Grid) -> float:
    """The share of labelled cells that touch an equal one, as the cells of a long piece do."""
    cells = {(r, c): cell for r, row in enumerate(grid) for c, cell in enumerate(row)}
    twins = [
        cell in map(cells.get, ((r, c - 1), (r, c + 1), (r - 1, c), (r + 1, c)))
        for (r, c), cell in cells.items()
        if cell not in _NO_PIECE
    ]
    return sum(twins) / len(twins) if twins else 0


def fold(cells: Sequence[str], width: int) -> Grid:
    return [list(cells[at : at + width]) for at in range(0, len(cells), width)]


def width_of(grid: Grid) -> int:
    """The length that most rows have."""
    return Counter(map(len, grid)).most_common(1)[0][0] if grid else 0


def check_rectangle(grid: Grid, name: str = "board") -> None:
    width = width_of(grid)
    for number, row in enumerate(grid, 1):
        if len(row) != width:
            raise PuzzleError(
                f"row {number} of the {name}, {quoted(' '.join(row))}, has {len(row)} cells "
                f"where others have {width}; give every row the same number"
            )


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def number(cell: str, what: str) -> int:
    """The whole number in a cell, which a spreadsheet may have turned into `2.0`."""
    match = _NUMBER.fullmatch(cell)
    if not match or int(match[1]) > MAX_NUMBER:
        raise PuzzleError(
            f"{what} is {quoted(cell)}; write a whole number from 0 to {MAX_NUMBER:,}"
        )
    return int(match[1])


def _unframed(rows: Sequence[str]) -> list[str]:
    rows = [row for row in rows if not is_rule(row) or _is_barred_row(row, rows)]
    inner = [row.strip() for row in rows]
    if all(len(row) > 1 and row[0] == row[-1] == "|" for row in inner):
        return [row[1:-1] for row in inner]
    return rows


def _is_barred_row(row: str, rows: Sequence[str]) -> bool:
    """Whether a line such as `|------|` is a row of empty cells."""
    return "+" not in row and any("-" in other and not is_rule(other) for other in rows)


def _parted_by_spaces(rows: Sequence[str]) -> bool:
    """Whether spaces part the cells, rather than being empty cells themselves."""
    words = [row.split() for row in rows]
    if all(len(row) <= 1 for row in words):
        return False
    count = width_of(words)
    regular = sum(len(row) == count for row in words) * 4 >= len(rows) * 3
    if (regular and count >= 4) or all(len(word) == 1 for word in flat(words)):
        return True
    return count > 1 and twinned([list(row) for row in rows]) < 0.7


def _without_padding(grid: Grid) -> Grid:
    """A spreadsheet's cells without the empty rows and columns round about."""
    width = max(map(len, grid))
    rows = [r for r, row in enumerate(grid) if any(row)]
    columns = sorted({c for row in grid for c, cell in enumerate(row) if cell})
    if not (EMPTY_MARKS | {"0"}).isdisjoint(flat(grid)):
        # Empty cells have a mark of their own here, so what holds nothing is no cell.
        return [grid[r][columns[0] : columns[-1] + 1] for r in rows]
    return [row + [""] * (width - len(row)) for row in grid]


def squared(grid: Grid) -> Grid:
    """A spreadsheet's grid, cut to a square if only empty rows or columns keep it from one."""
    for _ in ("rows", "columns"):
        spare = [r for r in reversed(range(len(grid))) if not any(grid[r])]
        excess = len(grid) - width_of(grid)
        if 0 < excess <= len(spare):
            grid = [row for r, row in enumerate(grid) if r not in spare[:excess]]
        grid = [list(column) for column in zip(*grid, strict=True)]
    return grid
