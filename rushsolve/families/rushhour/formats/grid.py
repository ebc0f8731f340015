"""A board drawn as a grid, perhaps under its size and with its exit marked."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise

from rushsolve.errors import PuzzleError, wrong_size
from rushsolve.families.rushhour.formats.board import read_board
from rushsolve.families.rushhour.formats.exits import take_exit
from rushsolve.families.rushhour.formats.line import read_line
from rushsolve.families.rushhour.rules import MAX_SIDE, RushHourRules
from rushsolve.families.rushhour.target import RIGHT, THIRD_ROW, Exit
from rushsolve.notes import Note
from rushsolve.reading.account import Account
from rushsolve.reading.block import Block
from rushsolve.reading.cells import split_cells, squared, unfold
from rushsolve.reading.gaps import USUAL_SIDE
from rushsolve.reading.grids import (
    NO_LABEL,
    Size,
    TextGrid,
    check_rectangle,
    flat,
    is_rectangle,
    touching_fraction,
    width_of,
)
from rushsolve.regex import regex

_MAY_MARK_EXIT = regex(r"[<>|+^↑↓]|##|(?i:exit)")
_EMPTY_SIGNS = "._-0oOxX*"  # The likeliest first.


def read_grid(block: Block, notes: Account) -> RushHourRules | list[Block] | None:
    if stack := _stack(block):
        return stack
    try:
        return _read(block, notes)
    except PuzzleError:
        if block.kind or _looks_like_a_board(block):
            raise
        return None


def _read(block: Block, notes: Account) -> RushHourRules:
    grid, exit = _cells_and_exit(block, notes)
    if block.has_stripped_spaces(grid):
        grid = _restore_spaces(block, grid, notes)
    elif "\n\n" in "\n".join([line.text.strip(" ") for line in block.lines]).strip("\n"):
        notes.append(Note("skipped", "empty lines within the board were skipped", harmless=True))
    height, width = check_rectangle(grid)
    if height != width and block.size() != (height, width):
        if (square := squared(grid)) != grid:
            sentence = "empty rows or columns were dropped, to leave a square board"
            grid, width = square, len(square)
        elif not block.kind and min(height, width) < 2:
            raise wrong_size(height, width, "if that is right, say so with a `size:` line")
        else:
            sentence = f"the board is not square: it has {height} rows and {width} columns"
        notes.append(Note("size", sentence))
    board = read_board(block, flat(grid), width, exit, notes)
    is_usual = len(grid) == width == USUAL_SIDE and board.vehicles[board.target].row == THIRD_ROW
    if board.is_goal(board.start) and not (is_usual or block.settings.get("exit") or exit != RIGHT):
        guess = "the exit was assumed to be on the right, so the target is already at the exit"
        notes.append(Note("exit", guess))
    return board


def _cells_and_exit(block: Block, notes: Account) -> tuple[TextGrid, Exit]:
    size, rows, grid = block.size(), block.rows, block.grid
    if size and size[1] == 1:  # In a single column, each row is one label, however long.
        return [[cell.strip()] for row in rows for cell in row.split("/")], RIGHT
    text = "\n".join(rows)
    is_sized = size and size == (len(grid), width_of(grid)) and "|" not in text
    is_plain = {" ", ""}.isdisjoint(flat(grid)) and not _MAY_MARK_EXIT.search(text)
    if is_rectangle(grid) and (is_sized or is_plain):
        return grid, RIGHT
    rows = unfold(rows[0]) if len(rows) == 1 else rows
    unmarked, exit = take_exit(rows, notes)
    notes.use((Counter("".join(rows)) - Counter("".join(unmarked))).elements())  # Marks and frame.
    return grid if unmarked == rows else split_cells(unmarked), exit or RIGHT


def _restore_spaces(block: Block, grid: TextGrid, notes: Account) -> TextGrid:
    """For a grid whose empty cells are spaces: puts back those that an editor has stripped."""
    rows = ["".join(row) for row in grid]
    texts = [line.text for line in block.lines]
    filled = [at for at, text in enumerate(texts) if text.strip()] or [len(texts), -1]
    above, below = filled[0], len(texts) - 1 - filled[-1]  # The numbers of empty lines.
    between = texts[above : len(texts) - below]
    if len(rows) == len(block.rows) and len(between) <= max(USUAL_SIDE, *map(len, rows)):
        rows = [rows.pop(0) if text.strip() else "" for text in between]

    widest = max(len(row.rstrip()) for row in rows)
    indent = min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)
    if len(rows) == widest - indent and (indent > 1 or widest > USUAL_SIDE):
        rows, widest = [row[indent:] for row in rows], widest - indent

    height, width = block.size() or _unstripped_size(rows, widest, above + below)
    if len(rows) > height or widest > width or max(height, width) > MAX_SIDE:
        reason = f"can't fit {len(rows)} rows of up to {widest} cells"
        raise PuzzleError(f"{reason} on a board of {height}x{width}; write . for each empty cell")
    rows = [""] * min(above, height - len(rows)) + rows
    rows += [""] * (height - len(rows))
    if any(len(row) < width for row in rows):
        guess = f"the board was padded with spaces to {height}x{width}"
        notes.append(Note("size", f"{guess}; use --size if it has another size"))
    return [list(row.ljust(width)[:width]) for row in rows]


def _unstripped_size(rows: list[str], widest: int, spare_lines: int) -> Size:
    """The likeliest size of a board whose last rows and columns may have been stripped away."""
    height, lengths = len(rows), {len(row) for row in rows if row}
    if height == widest or height == USUAL_SIDE > widest:
        return height, height
    if len(lengths) == 1:  # Nothing was stripped.
        width = lengths.pop()
        return (width, width) if height <= width <= height + spare_lines else (height, width)
    if max(height, widest) <= USUAL_SIDE:
        return USUAL_SIDE, USUAL_SIDE
    side = max(height, widest)
    return (side, side) if widest + 1 >= side <= height + spare_lines else (height, widest)


def _looks_like_a_board(block: Block) -> bool:
    """Whether a grid that can't be read was meant as one: it has letters, or long pieces."""
    grid = block.grid
    labels = [cell for cell in flat(grid) if cell not in NO_LABEL]
    regular = sum(len(row) == width_of(grid) for row in grid) * 2 > len(grid)
    if len(grid) < 2 or width_of(grid) < 2:
        return False
    return touching_fraction(grid) >= 0.6 or (regular and any(map(str.isalpha, labels)))


def _stack(block: Block) -> list[Block]:
    """The parts of a grid that is really several boards, or an empty list."""
    height, width = len(block.grid), width_of(block.grid)
    size = block.size()
    if block.is_single or size == (height, width):
        return []
    lines = block.split_every(1) if width == MAX_SIDE else []  # Each may be a 4x4 board.
    if sum(map(_is_board, lines)) * 2 > len(lines):
        return lines
    if size and height > size[0] and size[1] == width and (parts := block.split_every(size[0])):
        return parts
    if parts := block.split_paragraphs():
        all_boards, repeated = all(map(_is_board, parts)), _labels_repeat(parts)
        is_double_spaced = len(parts) * 2 > height
        is_likely = all_boards or (repeated and not is_double_spaced)
        if (all_boards and repeated) or (is_likely and height != width):
            return parts
    if (parts := block.split_squares()) and (_labels_repeat(parts) or _empty_signs_differ(parts)):
        count = sum(map(_is_board, parts))
        # If the grid is too tall for one board, cut it, so that each bad part gets an error.
        if count == len(parts) or (height > MAX_SIDE and count * 2 > len(parts)):
            note = (
                f"the tall grid was cut into {width}x{width} boards; add a `size:` line if it is "
                "one board"
            )
            return [part.with_note(Note("size", note)) for part in parts]
    return []


def _is_board(block: Block) -> bool:
    with suppress(PuzzleError):
        return bool((_read if len(block.grid) > 1 else read_line)(block, Account(block)))
    return False


def _labels_repeat(parts: list[Block]) -> bool:
    """Whether a label is in two parts, and not as one vehicle that crosses between them."""
    counts = Counter(label for part in parts for label in set(flat(part.grid)) - NO_LABEL)
    for above, below in pairwise(parts):
        ends = zip(flat(above.grid[-1:]), flat(below.grid[:1]), strict=False)
        counts.subtract({upper for upper, lower in ends if upper == lower})
    return max(counts.values(), default=0) > 1


def _empty_signs_differ(parts: list[Block]) -> bool:
    """Nobody changes the sign for an empty cell halfway down one board."""
    cells = [set(flat(part.grid)) for part in parts]
    signs = {next((sign for sign in _EMPTY_SIGNS if sign in each), "") for each in cells} - {""}
    return len(signs) > 1
