"""Two grids of tiles in a row are two puzzles, or with `goal: next` a start and its goal."""

from collections.abc import Iterable, Iterator
from typing import Any

from rushsolve.errors import PuzzleError
from rushsolve.families.tiles.formats import NEXT, goal_of
from rushsolve.families.tiles.puzzle import Tiles
from rushsolve.puzzle import Puzzle
from rushsolve.reading.block import Block

Item = tuple[Block, Puzzle[Any] | PuzzleError | Block]

NOTE = "two grids of tiles were read as two puzzles; if the second is the goal, give --goal next"


def paired(items: Iterable[Item | None]) -> Iterator[Item]:
    """Takes each block with what it holds, and pauses, at which nothing is kept back for a note."""
    held: Item | None = None
    run = 0  # Boards in a row that have no goal. Of a long list only the first two get the note.
    for item in items:
        if item and not held and item[0] is item[1]:  # It is parsed later, and pairs with none.
            run = 0
            yield item
            continue
        if held and _awaits_goal(held):
            if item is None:
                continue
            yield _with_goal(held, item if _awaits_goal(item) else None)
            held = None
            if _awaits_goal(item):
                continue
        if item is not None:
            block, found = item
            run = run + 1 if isinstance(found, Tiles) and block.settings.get("goal") is None else 0
            if held and run == 2:
                _note_both(held[1], found)
        if held:
            yield held
        held = item if item and (run == 1 or _awaits_goal(item)) else None
        if item and not held:
            yield item
    if held:
        yield _with_goal(held, None) if _awaits_goal(held) else held


def _note_both(first: object, second: object) -> None:
    if isinstance(first, Tiles) and isinstance(second, Tiles) and first.size() == second.size():
        first.notes, second.notes = (*first.notes, NOTE), (*second.notes, NOTE)


def _awaits_goal(item: Item) -> bool:
    """A faulty grid counts too, or all the pairs after it would shift."""
    block, found = item
    is_tiles = isinstance(found, Tiles) or (
        isinstance(found, PuzzleError) and found.kind in ("tiles", None)
    )
    return is_tiles and goal_of(block) == NEXT


def _with_goal(first: Item, second: Item | None) -> Item:
    block, start = first
    if not isinstance(start, Tiles):
        return first
    try:
        if second is None:
            raise PuzzleError(
                "no grid of tiles follows this start to be its goal; "
                "`goal: next` goes above the first start"
            )
        goal = second[1]
        if not isinstance(goal, Tiles):
            return block, goal
        if goal.size() != start.size():
            raise PuzzleError(
                "the goal is {}x{}, but the start is {}x{}".format(*goal.size(), *start.size())
            )
        puzzle = Tiles(start.height, start.width, start.start, goal.start)
    except PuzzleError as error:
        return block, PuzzleError(error.reason, block.source, block.line, "tiles")
    puzzle.source, puzzle.line, puzzle.notes = start.source, start.line, start.notes
    return block, puzzle
