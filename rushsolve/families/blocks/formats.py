"""Sliding blocks are written as two grids, a start and a goal. The classic board needs no goal."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise

from rushsolve.errors import PuzzleError, check_goal_size, quoted, wrong_size
from rushsolve.families.blocks.board import MAX_SIDE, BlockBoard, Mask, shape_of
from rushsolve.families.blocks.rules import BlockRules
from rushsolve.families.labels import unescaped, unique_labels
from rushsolve.families.rushhour.formats import read as read_rushhour
from rushsolve.families.tiles.formats import NEXT
from rushsolve.families.tiles.goals import GOALS
from rushsolve.notes import Note
from rushsolve.reading.account import Account
from rushsolve.reading.block import Block
from rushsolve.reading.cells import split_cells, split_setting
from rushsolve.reading.grids import EMPTY_MARKS, NO_LABEL, TextGrid, check_rectangle, flat, fold
from rushsolve.reading.oneline import STANDARD_LINE
from rushsolve.reading.settings import PuzzleSettings
from rushsolve.regex import regex
from rushsolve.wording import counted

Masks = dict[str, Mask]  # The cells of each sign or label.

CLASSIC = 5, 4
CLASSIC_GOAL = (3, 1), (3, 2), (4, 1), (4, 2)
# The first of these that a grid has is its empty cell, if it has no `.`. The others are labels.
EMPTY_SIGNS = ("-1", "0", "o", "口", "空", "□", "⬜", "·", "*", "@")

_TORONTO_CELLS = Counter("00111122334455667777")
_EMPTY = EMPTY_MARKS | {"", " "}
_PUNCTUATED = regex(r"""(?=..)(?=.*["`()\[\]{}:=]|\w+\.$).*""")
_ADD_A_GOAL = (
    "a `goal:` line, followed by a grid of the same size that shows where the piece must end up"
)


def read(block: Block, notes: Account) -> BlockRules | list[Block] | None:
    if not block.kind and (block.is_table or STANDARD_LINE.fullmatch(block.rows[0])):
        return None
    goal = _goal(block)
    may_be_classic = len(block.grid) == 1 or list(map(len, block.grid[:1])) == [CLASSIC[1]]
    if not (block.kind or goal or may_be_classic or _has_square(block.grid)):
        return None
    taller = _with_titles(block, len(goal) if goal else CLASSIC[0])
    if taller and (block.kind or (_has_square(taller.grid) and not _is_rush_hour(block))):
        return [taller]
    start = _grid(block.grid if goal else _trimmed(block.grid), block)
    if stack := stack_of_classics(block):
        return stack
    if not (block.kind or _looks_like_blocks(block, start, goal)):
        return None
    height, width = check_rectangle(start, "start")
    if bad := next(filter(_PUNCTUATED.fullmatch, flat(start)), None):
        raise PuzzleError(
            f"{quoted(bad)} is not a valid label; remove the punctuation from its row"
        )
    check_size(height, width)
    notes.use(flat(start))
    empty = _empty_signs(start)
    signs = _cells_by_sign(start, empty)
    board = BlockBoard(height, width, signs.pop("#", 0))
    places = _goal_places(board, goal, empty, signs) if goal else {}
    pieces = _pieces(board, signs, _singles(block, board, signs), notes)
    if goal and not block.kind and _is_rush_hour(block.with_context(settings=PuzzleSettings())):
        guess = "this was read as sliding blocks, since a Rush Hour board can't have this goal"
        notes.append(Note("kind", f"{guess}; add a `kind:` line to say which it is"))
    if goal is None and (name := block.settings.get("goal")):
        if name.lower() == NEXT:
            raise PuzzleError(f"the goal can't be `next` for sliding blocks; add {_ADD_A_GOAL}")
        notes.append(Note("skipped", f"the goal {quoted(name)} was ignored: it is not a grid"))
    return BlockRules(board, pieces, places if goal else _classic_goal(block, board, pieces, notes))


def check_size(height: int, width: int) -> None:
    if max(height, width) > MAX_SIDE:
        raise wrong_size(height, width, f"sliding blocks can be at most {MAX_SIDE} by {MAX_SIDE}")


def _with_titles(block: Block, height: int) -> Block | None:
    """Takes titles back as rows if the board lacks some: a row such as `ABCD` looks like a word."""
    missing = height - len(block.grid)
    if not 0 < missing <= len(block.titles):
        return None
    taller = block.with_titles_as_rows(missing)
    return taller if len(set(map(len, taller.grid))) == 1 else None


def _trimmed(grid: TextGrid) -> TextGrid:
    """The classic board without the unused rows and columns of a spreadsheet."""
    used = [col for row in grid for col, cell in enumerate(row) if cell] or [0]
    rows = [row[min(used) : max(used) + 1] for row in grid if any(row)]
    return rows if list(map(len, rows)) == [CLASSIC[1]] * CLASSIC[0] else grid


def _grid(grid: TextGrid, block: Block) -> TextGrid:
    """Unfolds a board whose cells are all on one line."""
    height, width = block.size() or CLASSIC
    pairs = [cell for cell in grid[0] if len(cell) == 2] if len(grid) == 1 else []
    is_meant = "." in "".join(pairs) or (block.kind and "/" in block.rows[0] and pairs == grid[0])
    if pairs and is_meant:
        return list(map(list, grid[0]))  # These rows of two were mistaken for cells.
    return fold(grid[0], width) if len(grid) == 1 and len(grid[0]) == height * width else grid


def _goal(block: Block) -> TextGrid | None:
    """The goal grid, if any. A named goal such as `snail` is meant for sliding tiles."""
    for text in block.settings.get("goal"), block.settings.own.get("goal"):
        if text and text.lower() not in (*GOALS, NEXT):
            # In a spreadsheet, a field with nothing in it is a cell.
            is_sheet = "\n" in text and "[" not in text
            return _grid(split_cells(text.split("\n")) if is_sheet else split_setting(text), block)
    return None


def stack_of_classics(block: Block) -> list[Block]:
    """The parts of a grid that is really several classic boards, or an empty list."""
    grid = block.grid
    if len(grid) > CLASSIC[0] and len(grid[0]) == CLASSIC[1] and block.size() in (None, CLASSIC):
        for parts in block.split_paragraphs(), block.split_every(CLASSIC[0]):
            whole = [len(part.grid) == CLASSIC[0] and _has_square(part.grid) for part in parts]
            if sum(whole) * 2 > len(parts) > 1 and "goal" not in block.settings.own:
                return [] if _is_rush_hour(block) and not block.kind else parts
    return []


def _looks_like_blocks(block: Block, start: TextGrid, goal: TextGrid | None) -> bool:
    """Whether it has a drawn goal or a 2x2 piece, and is not valid as Rush Hour."""
    if block.settings.name_target_or_exit():
        return False
    is_drawn = goal is not None and len(goal) > 1 and not NO_LABEL.isdisjoint(flat(goal))
    return len(start) <= MAX_SIDE and (is_drawn or _has_square(start)) and not _is_rush_hour(block)


def _is_rush_hour(block: Block) -> bool:
    with suppress(PuzzleError):
        return bool(read_rushhour(block, Account(block)))
    return False


def _has_square(grid: TextGrid) -> bool:
    """Whether some label covers exactly a 2x2 square."""
    return 4 in Counter(flat(grid)).values() and any(
        upper[col] == upper[col + 1] == lower[col] == lower[col + 1]
        and upper[col] not in _empty_signs(grid) | {"#"}
        and flat(grid).count(upper[col]) == 4
        for upper, lower in pairwise(grid)
        for col in range(min(len(upper), len(lower)) - 1)
    )


def _empty_signs(start: TextGrid) -> frozenset[str]:
    signs = set(flat(start))
    if not _EMPTY.isdisjoint(signs):
        return _EMPTY
    return _EMPTY | {next((sign for sign in EMPTY_SIGNS if sign in signs), "")}


def _cells_by_sign(grid: TextGrid, empty: frozenset[str]) -> Masks:
    """The bits are numbered as in a `BlockBoard`."""
    signs: Masks = {}
    for row, cells in enumerate(grid, 1):
        for bit, sign in enumerate(cells, row * (len(cells) + 1)):
            if sign not in empty:
                signs[sign] = signs.get(sign, 0) | 1 << bit
    return signs


def _label(sign: str, board: BlockBoard, cells: Mask) -> str:
    label = sign if sign.isalnum() else "_".join(unescaped(sign).split())
    if not label or not label.isprintable():
        raise PuzzleError(f"the label {quoted(sign)} at {board.name(cells)} is not visible text")
    return label


def _singles(block: Block, board: BlockBoard, signs: Masks) -> str | None:
    """The sign of the four single cells, if all else is just the set of Huarong Dao."""
    sizes = sorted(map(int.bit_count, signs.values()))
    if (board.height, board.width) != CLASSIC or sizes != [2, 2, 2, 2, 2, 4, 4]:
        return None
    if Counter(flat(block.grid)) == _TORONTO_CELLS:
        return "7"  # Toronto's course numbers them so, even where they form a second square.
    square = shape_of(board.mask(CLASSIC_GOAL))
    fours = [sign for sign, cells in signs.items() if cells.bit_count() == 4]
    others = [sign for sign in fours if shape_of(signs[sign]) != square]
    is_one_piece = block.kind and others and len(list(board.parts(signs[others[0]]))) == 1
    return others[0] if len(others) == 1 and not is_one_piece else None


def _cut(cells: Mask, shape: Mask) -> list[Mask]:
    """The cells as pieces of one shape, or an empty list if they are not made of such."""
    pieces = []
    while cells and (piece := shape * (cells & -cells)) & cells == piece:
        pieces.append(piece)
        cells -= piece
    return [] if cells else pieces


def _pieces(board: BlockBoard, signs: Masks, singles: str | None, notes: list[str]) -> Masks:
    """The pieces in reading order. If several share a label, the second `B` becomes `B_2`."""
    named = []
    for sign, cells in signs.items():
        label, parts = _label(sign, board, cells), list(board.parts(cells))
        # A label that stands for several pieces names their shape, also where they touch.
        shape = 1 if sign == singles else shape_of(min(parts, key=int.bit_count))
        parts = _cut(cells, shape) or parts
        named += [(part, label) for part in parts]
        if parts[1:]:
            sizes = dict.fromkeys(counted(part.bit_count(), "cell") for part in parts)
            what = f"{len(parts)} pieces of {' or '.join(sizes)} each"
            notes.append(Note("pieces", f"the cells marked {label} were read as {what}"))
    named.sort(key=lambda piece: piece[0] & -piece[0])
    labels = unique_labels([label for _, label in named])
    return {label: part for label, (part, _) in zip(labels, named, strict=True)}


def _goal_places(board: BlockBoard, goal: TextGrid, empty: frozenset[str], start: Masks) -> Masks:
    check_goal_size(check_rectangle(goal, "goal"), (board.height, board.width))
    signs = _cells_by_sign(goal, empty)
    if bad := signs.pop("#", 0) & ~board.walls:
        raise PuzzleError(f"the goal has a wall at {board.name(bad)}, but the start has none there")
    for sign, cells in signs.items():
        for name, mask in ("start", start.get(sign, 0)), ("goal", cells):
            if len(parts := list(board.parts(mask))) > 1:
                raise PuzzleError(
                    f"the goal includes {_label(sign, board, cells)}, but two pieces in the "
                    f"{name} have that label, at {board.name(parts[0])} and at "
                    f"{board.name(parts[1])}; give each a label of its own, or draw in the goal "
                    "only the pieces whose places matter"
                )
    return {_label(sign, board, cells): cells for sign, cells in signs.items()}


def _classic_goal(block: Block, board: BlockBoard, pieces: Masks, notes: Account) -> Masks:
    place = board.mask(CLASSIC_GOAL)
    shape = shape_of(place) if board.width > 1 else 0
    squares = [label for label, piece in pieces.items() if shape_of(piece) == shape]
    if (board.height, board.width) == CLASSIC and len(squares) == 1:
        guess = f"no goal is given, so the 2x2 piece {squares[0]} must reach the bottom centre"
        notes.append(Note("goal", guess))
        for label, piece in pieces.items():
            if (count := piece.bit_count()) > 2 and label != squares[0]:  # Huarong Dao has none.
                notes.append(Note("pieces", f"the {count} cells of {label} were read as one piece"))
        return {squares[0]: place}
    rule = "the goal can be left out only on a board of 5 rows and 4 columns with one 2x2 piece"
    if block.kind or not squares:
        raise PuzzleError(f"the sliding blocks have no goal; add {_ADD_A_GOAL} ({rule})")
    raise PuzzleError(
        f"{squares[0]} is a 2x2 piece, so this looks like sliding blocks: add `kind: blocks`, and "
        f"{_ADD_A_GOAL} ({rule}). If it is Rush Hour, give each vehicle a label of its own"
    )
