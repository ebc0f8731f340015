"""Pairs each start with the grid after it, under `goal: next`. Without that setting, two similar
grids in a row are two puzzles, and get a note."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, TypeGuard

from rushsolve.errors import PuzzleError, check_goal_size
from rushsolve.families.tiles.family import TILES
from rushsolve.families.tiles.formats import NEXT, goal_of
from rushsolve.families.tiles.rules import TileRules
from rushsolve.notes import Note
from rushsolve.puzzle import Puzzle
from rushsolve.reading.block import Block

ParsedBlock = tuple[Block, Puzzle[Any] | PuzzleError | Block]

_TO_GIVE_A_GOAL = {"tiles": "give --goal next", "blocks": "put `goal:` above it"}


def paired(items: Iterable[ParsedBlock | None]) -> Iterator[ParsedBlock]:
    """Joins starts to their goals. At a pause, only a start that needs its goal is held back."""
    held: ParsedBlock | None = None
    run = 0  # Counts consecutive boards without a goal. Only the first two get a note.
    for item in items:
        if item and not held and item[0] is item[1]:  # An unparsed block is never in a pair.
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
            needs_goal = isinstance(found, Puzzle) and found.kind in _TO_GIVE_A_GOAL
            run = run + 1 if needs_goal and block.settings.get("goal") is None else 0
            if held and run == 2:
                _note_both(held[1], found)
        if held:
            yield held
        held = item if item and (run == 1 or _awaits_goal(item)) else None
        if item and not held:
            yield item
    if held:
        yield _with_goal(held, None) if _awaits_goal(held) else held


def _is_tiles(found: object) -> TypeGuard[Puzzle[Any]]:
    return isinstance(found, Puzzle) and isinstance(found.rules, TileRules)


def _note_both(first: Any, second: Any) -> None:
    if _size_and_pieces(first) == _size_and_pieces(second):
        advice = f"if the second is the goal, {_TO_GIVE_A_GOAL[first.kind]}"
        note = Note("goal", f"two grids of {first.kind} were read as two puzzles; {advice}")
        first.notes, second.notes = (*first.notes, note), (*second.notes, note)


def _size_and_pieces(puzzle: Puzzle[Any]) -> object:
    cells = Counter(chain(*puzzle.look.rows(puzzle.rules.start)))
    return puzzle.kind, puzzle.look.size(), sorted(cells.values())


def _awaits_goal(item: ParsedBlock) -> bool:
    """An invalid grid counts too, or all the pairs after it would shift."""
    block, found = item
    may_be_tiles = isinstance(found, PuzzleError) and found.kind in ("tiles", None)
    return (may_be_tiles or _is_tiles(found)) and goal_of(block) == NEXT


def _with_goal(first: ParsedBlock, second: ParsedBlock | None) -> ParsedBlock:
    block, start = first
    if not _is_tiles(start):
        return first
    try:
        if second is None:
            advice = "put `goal: next` above the first start, and a goal after each start"
            raise PuzzleError(
                f"this start is not followed by a grid of tiles that could be its goal; {advice}"
            )
        if not _is_tiles(goal := second[1]):
            return block, goal
        check_goal_size(goal.look.size(), start.look.size())
        puzzle = Puzzle(TileRules(*start.look.size(), start.rules.start, goal.rules.start), TILES)
    except PuzzleError as error:
        return block, PuzzleError(error.reason, block.source, block.line, "tiles")
    puzzle.source, puzzle.line, puzzle.notes = start.source, start.line, start.notes
    return block, puzzle
