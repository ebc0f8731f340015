"""Sliding tiles are written as a grid, perhaps under its size, or as one row after its number."""

from math import isqrt

from rushsolve.errors import PuzzleError, check_goal_size, unknown
from rushsolve.families.tiles.goals import GOALS, likelier_goal, named_goal
from rushsolve.families.tiles.rules import BLANK, TileRules
from rushsolve.notes import Note
from rushsolve.reading.account import Account
from rushsolve.reading.block import Block
from rushsolve.reading.cells import is_number, number, split_setting, squared
from rushsolve.reading.grids import EMPTY_MARKS, TextGrid, check_rectangle, flat, fold, width_of
from rushsolve.reading.oneline import is_shuffle
from rushsolve.wording import cell_name

NEXT = "next"  # As a goal: the grid that follows.

_BLANKS = EMPTY_MARKS | {"", " ", "x", "X", "*", "b", "B", "__", "-1"}


def read(block: Block, notes: Account) -> TileRules | list[Block] | None:
    if not (block.kind or block.is_numeric):
        return None
    grid = squared(block.grid)
    if not _are_tiles(grid) and (stack := _stack(block)):
        return stack
    if block.kind is None and not _is_board(grid, block):
        return None
    if len(grid) == 1:
        grid = _folded(block, grid[0])
    height, width = check_rectangle(grid)
    start = _tiles(flat(grid), width, "start")
    notes.use(flat(block.grid if block.size() and len(block.grid) == 1 else grid))
    text = goal_of(block)
    if any(map(str.isdigit, text)):
        goal = split_setting(text)
        if (size := check_rectangle(goal, "goal"))[0] > 1:
            check_goal_size(size, (height, width))
        return TileRules(height, width, start, _tiles(flat(goal), width, "goal"))
    if text not in GOALS and text != NEXT:
        raise PuzzleError(
            unknown("goal", text, [*GOALS, NEXT])
            + ", or write the goal's tiles in the same form as the start"
        )
    without_goal = TileRules(height, width, start, start)  # Reports a duplicate tile first.
    if text == NEXT:
        return without_goal
    _check_numbering(start, width)
    if not block.settings.get("goal") and (other := likelier_goal(start, width)):
        guess = (
            f"no goal is given, so {text} was assumed, although the start looks closer to {other}"
        )
        notes.append(Note("goal", guess))
    return TileRules(height, width, start, named_goal(text, start, width))


def goal_of(block: Block) -> str:
    """The goal's name or its rows. A puzzle's own goal overrides `--goal next`."""
    text = block.settings.get("goal") or "blank-last"
    if text.lower() == NEXT:
        text = block.settings.own.get("goal", NEXT)
    return text if any(map(str.isdigit, text)) else "-".join(text.lower().replace("_", " ").split())


def _are_tiles(grid: TextGrid) -> bool:
    """Whether the cells are distinct numbers, allowing for a few typos."""
    cells = flat(grid)
    if width_of(grid) == 3 and sum(len(cell) == 3 for cell in cells) * 2 > len(cells):
        return False  # A sudoku, box by box.
    return len(cells) > 3 and min(sum(map(is_number, cells)), len(set(cells))) * 4 >= len(cells) * 3


def _is_board(grid: TextGrid, block: Block) -> bool:
    count = len(flat(grid))
    return _are_tiles(grid) and (len(grid) > 1 or count == 9 or count > 12 or bool(block.size()))


def _stack(block: Block) -> list[Block]:
    """Cuts a stack of boards apart: at each line, at empty lines, or into equal grids."""
    if sum(map(is_shuffle, block.grid)) * 2 > len(block.grid):
        return block.split_every(1)
    size = block.settings.size()
    equal_parts = block.split_every(size[0]) if size else block.split_squares()
    for parts in block.split_paragraphs(), equal_parts:
        if sum(_is_board(part.grid, part) for part in parts) * 2 > len(parts):
            return parts
    return []


def _folded(block: Block, cells: list[str]) -> TextGrid:
    """Folds one row of cells into a board. In benchmark lists, a serial number comes first."""
    side = isqrt(len(cells))
    numbered = len(cells) == side * side + 1 and len(set(cells[1:])) == side * side
    sized = block.stated_size or "size" in block.settings.own
    if ((numbered and side > 2) or len(cells) == side * side > 1) and not sized:
        return fold(cells[numbered:], side)
    size = block.size()
    if not size or len(cells) % size[1]:
        reason = f"{len(cells)} cells don't fill a {'board of that size' if size else 'square'}"
        raise PuzzleError(f"{reason}; check them, or put / between the rows")
    return fold(cells, size[1])


def _tiles(cells: list[str], width: int, name: str) -> list[int]:
    tiles = [
        BLANK if cell in _BLANKS else number(cell, f"{cell_name(at, width)} of the {name}")
        for at, cell in enumerate(cells)
    ]
    return tiles if BLANK in tiles else [tile or BLANK for tile in tiles]


def _check_numbering(start: list[int], width: int) -> None:
    """Refuses a gap among the tiles' numbers, which is most likely a typo."""
    first = 0 if 0 in start else 1
    tiles = range(first, first + len(start) - 1)
    for cell, tile in enumerate(start):
        if tile != BLANK and tile not in tiles:
            raise PuzzleError(
                f"tile {tile} at {cell_name(cell, width)} is not in the range {tiles[0]} to "
                f"{tiles[-1]}, and {min(set(tiles) - set(start))} is missing; fix it, or give a "
                "--goal"
            )
