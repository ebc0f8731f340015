"""Private. A file or a folder for each family of puzzles, and the table of them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rushsolve.families.blocks.formats import read as read_blocks
from rushsolve.families.gravebox.formats import read as read_gravebox
from rushsolve.families.pegs import read as read_pegs
from rushsolve.families.rushhour.formats import read as read_rushhour
from rushsolve.families.sudoku.formats import read as read_sudoku
from rushsolve.families.tiles.formats import read as read_tiles
from rushsolve.puzzle import Puzzle
from rushsolve.reading.block import Block


class Family(NamedTuple):
    read: Callable[[Block, list[str]], Puzzle[Any] | list[Block] | None]
    """The puzzle in a block, the blocks that it is a stack of, or None for "not mine".

    It raises PuzzleError for a faulty puzzle of its own, and adds what it assumes to the notes.
    """
    example: str
    """A line that it accepts, to show in a refusal."""


# Where no kind is named they are asked in this order, so the most general comes last.
FAMILIES = {
    "pegs": Family(read_pegs, "./xx/xxx/xxxx/xxxxx"),
    "gravebox": Family(read_gravebox, "start: 1 2 3 4 0; goal: 3 4 1 2 0"),
    "tiles": Family(read_tiles, "1 2 3/4 0 6/7 5 8"),
    "sudoku": Family(read_sudoku, "..78.12...2....5......3..6." + "." * 54),
    "blocks": Family(read_blocks, "kind: blocks; start: AAB/AAC/D..; goal: .../.AA/.AA"),
    "rushhour": Family(read_rushhour, "..B.../..B.../AAB.../....../....../......"),
}
