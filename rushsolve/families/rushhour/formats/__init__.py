"""Readers for the ways in which people write a Rush Hour board."""

from rushsolve.errors import PuzzleError
from rushsolve.families.rushhour.formats.grid import read_grid
from rushsolve.families.rushhour.formats.jam import read_jam
from rushsolve.families.rushhour.formats.line import read_line
from rushsolve.families.rushhour.formats.table import read_table
from rushsolve.families.rushhour.rules import RushHourRules
from rushsolve.reading.account import Account
from rushsolve.reading.block import Block
from rushsolve.reading.grids import TextGrid, flat


def read(block: Block, notes: Account) -> RushHourRules | list[Block] | None:
    board = read_line(block, notes) if len(block.rows) == 1 else None
    found = board or read_jam(block, notes) or read_table(block, notes) or read_grid(block, notes)
    if isinstance(found, RushHourRules) and not block.kind and block.settings.get("goal"):
        _check_goal(found, block.goal_grid() or [])
    return found


def _check_goal(board: RushHourRules, goal: TextGrid) -> None:
    """A drawn goal can be ignored only if it shows the target at the exit."""
    cells, (target, _, _, length, horizontal) = flat(goal), board.vehicles[board.target]
    step = (1 if horizontal else board.width) * (1 if board.exit in ("left", "top") else -1)
    at_exit = [board.exit_cell() + step * number for number in range(length)]
    if len(cells) == len(board.start) and any(cells[at] != target for at in at_exit):
        raise PuzzleError(
            f"the grid looks like Rush Hour, but its goal does not have the target {target} at "
            "the exit; add `kind: rushhour` to ignore the goal, or `kind: blocks` to solve it as "
            "sliding blocks"
        )
