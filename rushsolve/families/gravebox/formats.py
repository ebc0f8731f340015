"""A grave box is written as a start and a goal: two rows, or two grids of three rows."""

from collections import Counter

from rushsolve.errors import PuzzleError
from rushsolve.families.gravebox.puzzle import GraveBox
from rushsolve.families.gravebox.rules import HEIGHT, WIDTHS, Cells, in_middle_row
from rushsolve.reading.cells import cut_typed
from rushsolve.reading.format import Fit, Format
from rushsolve.reading.grids import EMPTY_MARKS, Grid, check_rectangle, flat, is_number, number
from rushsolve.reading.sheet import Sheet

SHERLOCK_GOAL = (7, 8, 2, 3, 5, 4, 6, 4, 0)

_EMPTY = EMPTY_MARKS | {"", "0"}


def fit(sheet: Sheet) -> Fit:
    if len(sheet.rows) > 4 * HEIGHT + 2:
        return Fit.NO
    start, goal = _halves(sheet)
    cells = flat(start)
    numbers = sum(is_number(cell) or cell in _EMPTY for cell in cells)
    if len(start) not in (1, HEIGHT) or numbers < len(cells) - 1 or numbers < WIDTHS[0] - 1:
        return Fit.NO
    if len(start) == HEIGHT and sum(cell not in _EMPTY for cell in cells) > len(start[1]):
        return Fit.NO
    if list(map(len, start)) == [1, 2, 3]:  # The top of a peg triangle.
        return Fit.NO
    could_be_box = len(cells) in WIDTHS and len(goal) == 1 and not _names_goal(sheet)
    if _could_be_tiles(start) and not could_be_box and sheet.peek("kind") is None:
        return Fit.NO
    if len(start[0]) > WIDTHS[-1]:
        return Fit.FAINT
    if not goal:
        typed = sheet.peek("goal") and not _names_goal(sheet)
        return Fit.LIKELY if typed or len(start) == HEIGHT or sheet.labelled else Fit.FAINT
    return Fit.WHOLE if "goal" in sheet.fields or _belong_together(start, goal) else Fit.FAINT


def read(sheet: Sheet) -> GraveBox:
    start, goal = _halves(sheet)
    if sheet.peek("goal") is not None and not _names_goal(sheet):
        if goal and "goal" not in sheet.fields:
            sheet.notes.append("the goal that was given overrides the one under the start")
        goal = cut_typed(sheet.take("goal") or "")
    elif "goal" in sheet.fields and not goal:
        raise PuzzleError("`goal:` must be a row of tiles, such as 7 8 2 3 5 4 6 4 0")
    if _could_be_tiles(start) and _could_be_tiles(goal) and sheet.peek("kind") is None:
        raise PuzzleError(
            "rows that hold 0 to 8 once each could be a grave box or sliding tiles; "
            "say which with --kind gravebox or --kind tiles, or a `kind:` line"
        )
    cells = _cells(start, "start")
    if goal:
        return GraveBox(cells, _cells(goal, "goal"))
    if sorted(cells) != sorted(in_middle_row(SHERLOCK_GOAL)):
        raise PuzzleError(
            "the grave box has no goal; add a `goal:` line or give it with --goal, "
            "or if this is another puzzle, say which with --kind"
        )
    sheet.notes.append(
        "there is no goal, so that of the Sherlock Holmes lock was taken: "
        + " ".join(map(str, SHERLOCK_GOAL))
    )
    return GraveBox(cells, in_middle_row(SHERLOCK_GOAL))


def _halves(sheet: Sheet) -> tuple[Grid, Grid]:
    """The start, and the file's own goal if it has one."""
    grid = sheet.grid
    if "goal" in sheet.fields:
        own = sheet.fields["goal"]
        return grid, [] if own[:1].isalpha() else cut_typed(own)
    if len(grid) in (2, 2 * HEIGHT):
        return grid[: len(grid) // 2], grid[len(grid) // 2 :]
    typed = "goal" in sheet.given and _could_be_tiles(grid) and not _names_goal(sheet)
    return grid, cut_typed(sheet.given["goal"]) if typed and sheet.peek("kind") is None else []


def _names_goal(sheet: Sheet) -> bool:
    """A goal such as `snail` is meant for the sliding tiles of a mixed directory."""
    return (sheet.peek("goal") or "")[:1].isalpha()


def _tiles(grid: Grid) -> list[str]:
    return [cell for cell in flat(grid) if cell not in _EMPTY]


def _belong_together(start: Grid, goal: Grid) -> bool:
    """Whether the goal lies in one row and has the start's tiles, but for a typo or two."""
    tiles, wanted = Counter(_tiles(start)), Counter(_tiles(goal))
    shared = (tiles & wanted).total()
    in_one_row = len(_tiles([goal[len(goal) // 2]])) == wanted.total()
    return in_one_row and (shared * 2 > len(start[0]) or (tiles == wanted and shared > 1))


def _could_be_tiles(grid: Grid) -> bool:
    if len(grid) != 1 or len(grid[0]) not in (9, 16):
        return False
    return sorted(_tiles(grid)) == sorted(map(str, range(1, len(grid[0]))))


def _cells(grid: Grid, name: str) -> Cells:
    if len(grid) not in (1, HEIGHT):
        raise PuzzleError(f"the {name} has {len(grid)} rows; write its middle row, or all three")
    check_rectangle(grid, name)
    cells = [
        0 if cell in _EMPTY else number(cell, f"row {r}, column {c} of the {name}")
        for r, row in enumerate(grid, 1)
        for c, cell in enumerate(row, 1)
    ]
    return in_middle_row(cells) if len(grid) == 1 else tuple(cells)


FORMATS = (Format(fit, read),)
