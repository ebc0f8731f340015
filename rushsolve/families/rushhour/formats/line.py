"""A square board on one line, row after row, perhaps among the columns of a database."""

from collections.abc import Sequence
from itertools import pairwise
from math import sqrt

from rushsolve.errors import PuzzleError
from rushsolve.families.rushhour.cells import scan
from rushsolve.families.rushhour.formats.board import read_board
from rushsolve.families.rushhour.rules import MAX_SIDE, RushHourRules
from rushsolve.families.rushhour.target import RIGHT, Exit, likely_targets
from rushsolve.notes import Note
from rushsolve.reading.account import Account
from rushsolve.reading.block import Block
from rushsolve.reading.cells import is_number, unquoted
from rushsolve.reading.grids import EMPTY_MARKS, fold, touching_fraction
from rushsolve.reading.lines import TOKEN, is_long_token, is_words
from rushsolve.reading.oneline import DATABASE_LINE
from rushsolve.regex import regex

_USUAL = regex(r"(?:[0-9]{1,9}+ )?(?=[.ox]*+[A-Z])([A-Z.ox]{36})(?: [0-9]{1,9}+)? ?")
_FUEL = regex(r"[A-Za-z][0-9]+")
_MIN_CELLS = 16  # A 4x4 board.
_DATABASE = Exit("right", label="A")


def read_usual(text: str) -> RushHourRules | None:
    """A fast path for 6x6 lines with a usual target. None if the line needs `read_line`."""
    usual = _USUAL.fullmatch(text)
    cells = usual[1] if usual else ""
    has_numbers = len(text) > 37
    if has_numbers and not (text[0].isdigit() and _exit(cells, True).label):
        return None
    label = "A" if has_numbers or "x" in cells or "AA" in cells[12:18] else "X"
    if label * 2 not in cells[12:18] or not (scanned := scan(cells.encode(), 6)):
        return None
    vehicles, walls = scanned
    target = [vehicle.label for vehicle in vehicles].index(label)
    is_sure = has_numbers or likely_targets(vehicles, RIGHT, (6, 6)) == [label]
    return RushHourRules(6, 6, vehicles, target, "right", walls) if is_sure else None


def read_line(block: Block, notes: Account) -> RushHourRules | None:
    sized, text = "size" in block.settings.own, block.rows[0]
    cells, before, after = _parts(block)
    if len(cells) < _MIN_CELLS - 2:
        return None
    if not (block.kind or _USUAL.fullmatch(text) or _is_board(cells, text)):
        return None
    _check_columns(before, after)
    exit = _exit(cells, any(map(is_number, before + after)))
    if exit.label and before:  # A database has the length before the board, and the states after.
        notes.use(filter(is_number, before[-1:] + after[:1]))
    if isinstance(cells, str) and " " in cells:
        cells = _padded(block, cells, notes)
    side = _side(cells)
    size = block.size() if sized or side * side != len(cells) else None
    height, width = size or (side, side)
    if len(cells) != height * width:
        reason = f"the board has {len(cells)} cells, but {height}x{width} needs {height * width}"
        advice = "check each row, or put / between the rows of a board that is not square"
        raise PuzzleError(f"{reason}; {advice}")
    return read_board(block, cells, width, exit, notes)


def _is_board(cells: Sequence[str], text: str) -> bool:
    """Whether the cells have letters that are not words, or else form long pieces."""
    if " " not in cells and any(cell.isalpha() and cell not in "xXo" for cell in cells):
        return bool(DATABASE_LINE.fullmatch(text)) or not is_words(text)
    side = 6 if " " in cells and len(cells) < 40 else _side(cells)
    return touching_fraction(fold(cells, side)) > 0.6


def _exit(cells: Sequence[str], has_numbers: bool) -> Exit:
    """In the form of Michael Fogleman's database, the target is `A`."""
    is_database = has_numbers and "o" in cells and "." not in cells and "AA" in cells
    return _DATABASE if is_database else RIGHT


def _side(cells: Sequence[str]) -> int:
    """The side of the square whose area is closest to the number of cells."""
    return round(sqrt(len(cells)))


def _parts(block: Block) -> tuple[Sequence[str], list[str], list[str]]:
    """The board's cells, and the columns before and after it."""
    text = unquoted(block.rows[0], keep_spaces=True)
    words = TOKEN.findall(text)
    board = max(words, key=len, default="")
    separated = "/" in board or ("," in text and "size" in block.settings.own)
    if len(board) >= _MIN_CELLS and not separated and (" " not in text or _is_whole_board(board)):
        at = words.index(board)
        return board, words[:at], words[at + 1 :]
    if _spaces_are_cells(text):
        return text, [], []
    return (block.grid[0] if len(block.grid) == 1 else []), [], []


def _is_whole_board(board: str) -> bool:
    """Whether a word can be the whole board, so that the spaces around it separate columns."""
    square = _side(board) ** 2 == len(board)
    marked = not EMPTY_MARKS.isdisjoint(board) or board.count("o") > 3
    return marked or (square and ("o" in board or len(board) >= 36))


def _spaces_are_cells(text: str) -> bool:
    """Whether the spaces of a line are empty cells, rather than gaps between labels."""
    if " " not in text or not (EMPTY_MARKS | set(",;\t/|")).isdisjoint(text):
        return False
    words = text.split()
    if any(len(word) > 1 and word == next_one for word, next_one in pairwise(words)):
        return False
    longest = max(map(len, words), default=0)
    return longest > 3 or (longest > 1 and "    " in text and len(words) < 9)


def _check_columns(before: list[str], after: list[str]) -> None:
    if fuel := [column for column in after if _FUEL.fullmatch(column)]:
        reason = f"the line sets fuel limits ({' '.join(fuel[:20])}), which are not supported"
        raise PuzzleError(f"{reason}; remove them to solve the board with unlimited fuel")
    if any(is_long_token(column) and not is_number(column) for column in before + after):
        raise PuzzleError("the line has more than one board; put each on a line of its own")


def _padded(block: Block, text: str, notes: Account) -> str:
    """For a line whose empty cells are spaces: puts back those stripped from its end."""
    kept = text.rstrip()
    sides = [side for side in (6, *range(4, MAX_SIDE + 1)) if side * side >= len(kept)]
    scores = {n: (touching_fraction(fold(kept, n)), n * n == len(text)) for n in sides}
    side = max(sides, key=scores.__getitem__, default=MAX_SIDE)
    height, width = (side * side != len(text) and block.size()) or (side, side)
    count = min(height * width, MAX_SIDE**2)
    if len(text) < count:
        notes.append(Note("size", f"the line was padded with spaces to {count} cells"))
    return kept.ljust(count)
