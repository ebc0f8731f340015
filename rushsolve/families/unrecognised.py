"""Makes a helpful error for input that is not a puzzle that we can solve."""

import re
from collections import Counter

from rushsolve.errors import ARGUMENT, PuzzleError, quoted
from rushsolve.families import FAMILIES
from rushsolve.families.rushhour.formats.table import is_header
from rushsolve.families.sudoku.formats import side_of_other_sudoku
from rushsolve.reading.block import Block
from rushsolve.reading.grids import (
    TextGrid,
    check_rectangle,
    flat,
    is_rectangle,
    touching_fraction,
    width_of,
)
from rushsolve.reading.limits import MAX_SIDE
from rushsolve.reading.lines import is_frame_line, is_words
from rushsolve.regex import regex

_LISTED = regex(r"[A-Za-z]+(?:[,; ]+[0-9]{1,2}){4}[,; ]*")
_MOVE = regex(r"\w{1,3}(?: ?(?:[+-]|[LRUD]|(?i:left|right|up|down)) ?[0-9]{1,2}|,-?[0-9]$)")


def explain_other_input(block: Block) -> PuzzleError | None:
    """The error for another game, a solution or prose, where a family's own error would mislead."""
    rows, grid = [row for row in block.rows if not is_frame_line(row)], block.grid
    text, example, is_foreign = "".join(rows), "", False
    if "#" in text and set(text) <= set("#$@&.*+ -_BX") and not set(text).isdisjoint("$@&"):
        reason = "this is a Sokoban level; to solve it, add --model puzzles/models/sokoban.py"
    elif _is_brick_puzzle(grid):
        reason = (
            "these are sliding blocks inside a wall of 1s, where only piece 2 may enter the "
            "cells marked -1; rushsolve does not support that rule"
        )
    elif len(block.rows) > 2 and _is_maze(block):
        reason = "this is a maze, or another drawing that rushsolve can't read"
        is_foreign = True
    elif not rows or block.is_table or is_header(rows[0]):
        return None
    elif all(map(_LISTED.fullmatch, rows)):
        reason = "this looks like a list of vehicles, but no H or V gives their orientation"
        example = "X,H,1,3,2 under the header car,orientation,col,row,length"
    elif _is_list_of_numbers(block):
        reason = (
            "this seems to list pieces as rows of numbers, but there is no header to say what "
            "the numbers mean"
        )
        is_foreign = True
    elif _is_side_by_side(grid):
        reason = "these are two grids side by side; put the goal under the start"
        example = "start: 1 2 3/4 0 6/7 5 8; goal: 1 2 3/4 5 6/7 8 0"
    elif side := side_of_other_sudoku(grid):
        reason = f"this looks like a {side}x{side} sudoku; rushsolve solves only 9x9"
    elif not block.is_record and not any(_MOVE.sub("", row).strip(" ,;") for row in rows[-3:]):
        reason = "these are moves, not a puzzle; to check them, use `rushsolve verify PUZZLE MOVES`"
    else:
        return _not_a_puzzle(rows[0], block) if all(map(is_words, rows)) else None
    return PuzzleError(reason, example=example, is_foreign=is_foreign)


def explain_unrecognised(block: Block) -> PuzzleError:
    """The error for a block that no family has recognised."""
    rows = [row for row in block.rows if not is_frame_line(row)] or block.rows
    if not rows and not block.titles:
        return PuzzleError("no rows follow `start:`", example=_example(block))
    if not rows or len(block.grid) < (2 if block.is_numeric else 4):
        return _not_a_puzzle(rows[0] if rows else block.titles[0].text, block)
    try:
        height, width = check_rectangle(block.grid, "grid")
    except PuzzleError as error:
        return error.suggest(_example(block))
    reason = (
        f"this grid of {height} rows and {width} columns is not a puzzle that rushsolve "
        "recognises: sliding tiles have each number once, a sudoku has nine rows of nine cells, "
        "and a Rush Hour vehicle covers two cells or more; use --kind to say what it is meant to "
        "be"
    )
    return PuzzleError(reason, code="needs-option", example=_example(block), is_foreign=True)


def error_for_whole_file(
    errors: list[tuple[Block, PuzzleError]], blocks: list[Block]
) -> PuzzleError | None:
    """Sums up the many errors of one file in a single error. Returns None if the file really is a
    collection of puzzles, each of which deserves its own error."""
    source, first = blocks[0].source, blocks[0].line
    rows = [block.grid[0] for block in blocks if len(block.grid) == 1]
    width = width_of(rows)
    height = sum(abs(len(row) - width) <= 1 for row in rows)  # One may have a mark for the exit.
    if min(height, width) > MAX_SIDE and height < 2 * width and len(blocks) < height + 4:
        reason = f"this looks like one board of {height} rows and {width} columns"
        return PuzzleError(
            f"{reason}; a board can be at most {MAX_SIDE} by {MAX_SIDE}", source, first
        )
    if len(errors) < len(blocks) or all(error.kind for _, error in errors):
        return None
    _, error = max(errors, key=lambda each: (len(each[0].rows), bool(each[1].kind)))
    reason = (
        f"none of the {len(errors):,} parts of the input is a puzzle. For example, on this line, "
        f"{error.cause}"
    )
    whole = PuzzleError(reason, source, error.line, error.kind, code=error.code, is_foreign=True)
    return whole.suggest(error.example)


def _not_a_puzzle(text: str, block: Block) -> PuzzleError:
    advice = (
        "if it is a comment, put # before it, or else say what kind of puzzle it is with --kind"
    )
    if block.source == ARGUMENT:
        advice = (
            "there is no such file either. To type a puzzle, write it as one argument, with its "
            "rows joined by /"
        )
    reason = f"{quoted(text.strip())} is not a puzzle; {advice}"
    return PuzzleError(reason, code="needs-option", example=_example(block))


def _example(block: Block) -> str:
    """A line of the kind that the block seems to be."""
    digits = sum(map(str.isdigit, "".join(block.rows)))
    is_large = len(block.rows) == 9 or len(flat(block.grid)) > 60
    of_numbers = "sudoku" if is_large else "tiles"
    kind = of_numbers if block.is_numeric and digits > 3 else "rushhour"
    return FAMILIES.get(block.kind or kind, FAMILIES[kind]).forms.example


def _is_list_of_numbers(block: Block) -> bool:
    """Whether it has more rows than columns, of numbers that repeat but form no pieces."""
    cells, height, width = flat(block.grid), len(block.grid), width_of(block.grid)
    are_numbers = sum(map(str.isdigit, cells)) * 3 > len(cells) * 2
    repeat = len(set(cells)) * 2 < len(cells) and " " in "".join(block.rows).replace(",", " ")
    is_other_size = block.stated_size and block.stated_size != (height, width)
    has_pieces = touching_fraction(block.grid) >= (1 if is_other_size else 0.75)
    return 2 < width < min(height, 7) and are_numbers and repeat and not has_pieces


def _is_brick_puzzle(grid: TextGrid) -> bool:
    border = flat([*grid[:1], *grid[-1:], *(row[:1] + row[-1:] for row in grid)])
    return len(grid) > 3 and set(border) == {"1", "-1"} and "0" in flat(grid)


def _is_maze(block: Block) -> bool:
    """Whether it has many walls, and few other signs besides the paths."""
    if sum(bool(re.search(r"\+ {2,}\+", row)) for row in block.rows) > 1:
        return True  # Its walls are thin lines.
    cells = Counter(re.sub(r"[\s,;]|-1", "", "".join(block.rows)))
    wall = max("#█▓%XW*+1", key=cells.__getitem__)
    others = [count for sign, count in cells.items() if sign not in (wall, *".0-|")]
    is_drawn = wall in "#█" or is_rectangle(block.grid)
    return is_drawn and cells[wall] * 4 >= max(cells.total(), 24) and sum(others) == len(others) < 5


def _is_side_by_side(grid: TextGrid) -> bool:
    """Whether the left and right halves of the grid hold the same tiles."""
    rows = [[cell for cell in row if cell not in ("->", "=>", "|")] for row in grid]
    half = len(rows[0]) // 2 if rows[1:] and is_rectangle(rows) else 0
    left, right = flat([row[:half] for row in rows]), flat([row[half:] for row in rows])
    return half > 1 and len(set(left)) == len(left) and sorted(left) == sorted(right)
