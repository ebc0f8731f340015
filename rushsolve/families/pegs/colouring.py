"""The colouring argument, which proves many peg puzzles unsolvable without a search.

Paint the diagonals in three colours in turn. A jump covers one hole of each colour, so it changes
each colour's number of pegs by one, from even to odd or back. The number of jumps is known, and so
it is known which colours end with an odd number. There are two ways to choose the diagonals.
"""

from rushsolve.families.pegs.rules import PegBoard, PegRules
from rushsolve.wording import counted

# The colour of a hole is (row + slope * column) % 3.
RISING, FALLING = 1, -1


def slopes(board: PegBoard) -> list[int]:
    """A triangle has jumps along its falling diagonals, so those can't be painted."""
    return [RISING] if board.is_triangle else [RISING, FALLING]


def counts(board: PegBoard, state: int, slope: int) -> list[int]:
    """The number of pegs on each colour."""
    colours = [
        (row + slope * col) % 3 for row, col in map(board.places.__getitem__, board.pegs(state))
    ]
    return [colours.count(colour) for colour in range(3)]


def parities(board: PegBoard, state: int, slope: int, jumps: int = 0) -> list[int]:
    """For each colour, 1 if it has an odd number of pegs after that many jumps."""
    return [(count + jumps) % 2 for count in counts(board, state, slope)]


def possible_ends(rules: PegRules) -> list[int]:
    """The goal states that no colouring rules out."""
    board, jumps = rules.board, rules.jumps_needed()
    ends = [rules.finish] if rules.finish else [1 << hole for hole in board.places]
    for slope in slopes(board):
        wanted = parities(board, rules.start, slope, jumps)
        ends = [end for end in ends if parities(board, end, slope) == wanted]
    return ends


def why_impossible(rules: PegRules) -> str | None:
    board, jumps = rules.board, rules.jumps_needed()
    if jumps <= 0 and not rules.is_goal(rules.start):
        return "every jump takes a peg away, so the goal must have fewer pegs than the start"
    if possible_ends(rules):
        return None
    for slope in slopes(board):
        end = parities(board, rules.start, slope, jumps)
        if rules.finish and end != parities(board, rules.finish, slope):
            goal = "the goal has {}, {} and {}".format(*counts(board, rules.finish, slope))
        elif not rules.finish and sum(end) != 1:
            goal = "with one peg left they would be 1, 0 and 0"
        else:
            continue
        now = "{}, {} and {}".format(*counts(board, rules.start, slope))
        then = "{}, {} and {}".format(*("odd" if odd else "even" for odd in end))
        return (
            f"to see why, paint {_painted(board, slope)}. The colours hold {now} pegs. Every jump "
            f"changes each of those numbers by one, so after {counted(jumps, 'jump')} they must "
            f"be {then}, but {goal}"
        )
    return (
        "to see why, paint the diagonals in three repeating colours. Every jump changes the "
        "number of pegs on each colour by one, which determines the colour that the last peg "
        "stands on. The same holds for the diagonals in the other direction, and no hole of this "
        "board has the required colour both times"
    )


def _painted(board: PegBoard, slope: int) -> str:
    if board.is_triangle:
        return "the holes in three colours so that neighbours always differ"
    direction = "rise" if slope == RISING else "fall"
    return f"the diagonals that {direction} to the right in three repeating colours"
