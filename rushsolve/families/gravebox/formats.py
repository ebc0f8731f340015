"""A grave box is written as a start and a goal: two rows, or two grids of three rows."""

from collections import Counter

from rushsolve.errors import PuzzleError
from rushsolve.families.gravebox.rules import HEIGHT, WIDTHS, BoxCells, BoxRules, in_middle_row
from rushsolve.notes import Note
from rushsolve.reading.account import Account
from rushsolve.reading.block import Block
from rushsolve.reading.cells import is_number, number, split_setting
from rushsolve.reading.grids import EMPTY_MARKS, TextGrid, check_rectangle, flat, width_of
from rushsolve.reading.oneline import is_shuffle

SHERLOCK_GOAL = (7, 8, 2, 3, 5, 4, 6, 4, 0)

_EMPTY = EMPTY_MARKS | {"", "0"}
_GAP_ADDED = "the empty cell was added at the end of the row"


def read(block: Block, notes: Account) -> BoxRules | list[Block] | None:
    if not (block.kind or block.is_numeric):
        return None
    text = block.settings.get("goal")
    typed = [] if text is None or text[:1].isalpha() else split_setting(text)
    if stack := _stack(block):
        return stack
    has_own_goal = "goal" in block.settings.own
    start, below = (block.grid, []) if has_own_goal and typed else _halves(block.grid)
    goal = typed or below
    if block.kind is None and not _is_box(start, below, typed, block):
        return None
    if block.kind is None and _is_shuffle(start) and _is_shuffle(goal):
        reason = (
            "these rows hold each number from 0 to 8 once, so they could be a grave box or "
            "sliding tiles"
        )
        advice = "say which with --kind gravebox or --kind tiles, or a `kind:` line"
        raise PuzzleError(f"{reason}; {advice}", code="needs-option")
    if typed and below:
        notes.append(
            Note("ignored", "the goal that you gave was used instead of the one under the start")
        )
    elif text and not typed and not (text == "next" and below):
        own = block.settings.own.get("goal", "a")
        if has_own_goal and own[:1].isalpha() and not below:
            raise PuzzleError("`goal:` must be a row of tiles")
        notes.append(Note("ignored", f"--goal {text} was ignored: it is for sliding tiles"))
        goal = goal if own[:1].isalpha() else split_setting(own)
    notes.use(flat(start + below))
    if typed and len(start) == len(goal) == 1 and "goal" in block.settings.options:
        # Players copy the tiles from the screen, and leave out the empty cell at the end.
        is_lock = sorted(_tiles(start)) == sorted(map(str, SHERLOCK_GOAL[:-1]))
        width = max(len(start[0]), len(goal[0]), is_lock * len(SHERLOCK_GOAL))
        for row in start[0], goal[0]:
            if len(row) == width - 1 and _EMPTY.isdisjoint(row):
                notes.append(Note("size", _GAP_ADDED, harmless=is_lock))
                start, goal = ([[*each, "0"] if each is row else each] for each in start + goal)
    cells = _cells(start, "start")
    return BoxRules(cells, _cells(goal, "goal")) if goal else _sherlock_lock(cells, notes)


def _sherlock_lock(cells: BoxCells, notes: Account) -> BoxRules:
    """A start without a goal is accepted only if it has the tiles of the Sherlock Holmes lock."""
    if sorted(filter(None, cells)) == sorted(filter(None, SHERLOCK_GOAL)):
        width = len(SHERLOCK_GOAL)
        if len(cells) == HEIGHT * (width - 1) and all(row := cells[width - 1 : 2 * width - 2]):
            notes.append(Note("size", _GAP_ADDED, harmless=True))
            cells = in_middle_row((*row, 0))
        if len(cells) == HEIGHT * width:
            goal = " ".join(map(str, SHERLOCK_GOAL))
            guess = f"no goal is given, so the goal of the Sherlock Holmes lock was used: {goal}"
            notes.append(Note("goal", guess, harmless=True))  # No other box has these tiles.
            return BoxRules(cells, in_middle_row(SHERLOCK_GOAL))
    reason = "the grave box has no goal; add a `goal:` line or give it with --goal"
    advice = "or if this is another puzzle, say which with --kind"
    raise PuzzleError(f"{reason}, {advice}", code="needs-option")


def _halves(grid: TextGrid) -> tuple[TextGrid, TextGrid]:
    half = len(grid) // 2
    return (grid[:half], grid[half:]) if len(grid) in (2, 2 * HEIGHT) else (grid, [])


def _stack(block: Block) -> list[Block]:
    """Splits a stack of boxes, provided that most parts have the same tiles in start and goal."""
    if len(block.grid) < 4 or (block.kind is None and is_shuffle(block.grid[0])):
        return []
    for parts in block.split_every(2), block.split_every(2 * HEIGHT), block.split_paragraphs():
        pairs = [map(_tiles, _halves(part.grid)) for part in parts if "0" in flat(part.grid)]
        alike = [start != goal and Counter(start) == Counter(goal) for start, goal in pairs]
        if sum(alike) * 2 > len(parts):
            return parts
    return []


def _is_box(start: TextGrid, below: TextGrid, typed: TextGrid, block: Block) -> bool:
    """Whether the start is one row of tiles, and any goal below it has mostly the same tiles."""
    cells, width = flat(start), width_of(start)
    typos = sum(not is_number(cell) and cell not in _EMPTY for cell in cells)
    if len(start) not in (1, HEIGHT) or width not in WIDTHS or typos > 1:
        return False
    if len(_tiles(start)) > max(map(len, start)) or block.stated_size:
        return False
    if _is_shuffle(start):
        return len(typed or below) == 1 and (bool(typed) or not block.settings.get("goal"))
    if not below:
        return bool(typed) or len(start) == HEIGHT or block.settings.get("size") is None
    tiles, wanted = Counter(_tiles(start)), Counter(_tiles(below))
    shared = (tiles & wanted).total()
    in_one_row = len(_tiles([below[len(below) // 2]])) == wanted.total()
    return in_one_row and (shared * 2 > width or (tiles == wanted and shared > 1))


def _tiles(grid: TextGrid) -> list[str]:
    return [cell for cell in flat(grid) if cell not in _EMPTY]


def _is_shuffle(grid: TextGrid) -> bool:
    return len(grid) == 1 and is_shuffle(["0" if cell in _EMPTY else cell for cell in grid[0]])


def _cells(grid: TextGrid, name: str) -> BoxCells:
    if len(grid) not in (1, HEIGHT):
        raise PuzzleError(f"the {name} has {len(grid)} rows; write its middle row, or all three")
    check_rectangle(grid, name)
    cells = [
        0 if cell in _EMPTY else number(cell, f"row {r}, column {c} of the {name}")
        for r, row in enumerate(grid, 1)
        for c, cell in enumerate(row, 1)
    ]
    return in_middle_row(cells) if len(grid) == 1 else tuple(cells)
