"""Writes a Rush Hour board. Settings are left out if the reader would assume them anyway."""

from collections.abc import Callable, Hashable
from functools import cached_property

from rushsolve.errors import OptionError, PuzzleError
from rushsolve.families.labels import escaped
from rushsolve.families.rushhour import formats
from rushsolve.families.rushhour.formats.table import COLUMNS
from rushsolve.families.rushhour.rules import EMPTY, WALL, Grid, RushHourRules, side_needed
from rushsolve.families.rushhour.target import RIGHT, THIRD_ROW, likely_targets
from rushsolve.forms import GridForms
from rushsolve.look import cut_into_rows
from rushsolve.puzzle import Puzzle
from rushsolve.reading.grids import Size
from rushsolve.reading.lines import is_long_token, plain
from rushsolve.reading.settings import read_fields
from rushsolve.reading.writing import Rows, as_csv, as_grid, as_line, on_one_line, under_keys


class RushHourForms(GridForms[RushHourRules]):
    settings = ("size", "target", "exit")
    example = "..B.../..B.../AAB.../....../....../......"
    read = staticmethod(formats.read)

    @classmethod
    def blank(cls, size: Size | None) -> str:
        height, width = size or (6, 6)
        if min(height, width) < 3:
            raise PuzzleError("each side must be 3 or more")
        rows = ["AA" if row == (height - 1) // 2 else "" for row in range(height)]
        board = "/".join(row.ljust(width, ".") for row in rows)
        return as_line(
            {"size": f"{height}x{width}", "target": "A", "exit": "right", "board": board}
        )

    def line(self, state: Grid) -> str:
        if signs := self._standard_signs:
            return state.translate(signs).decode()
        board = self.rules
        is_packed = _can_pack(board, "".join([vehicle.label for vehicle in board.vehicles]))
        write, between = (str, "") if is_packed else (escaped, ",")
        rows = on_one_line(rows_of(board, state, write), between)
        return as_line(_settings(board, write) | {"board": rows})

    def grid(self) -> str:
        board = self.rules
        labels = "".join(vehicle.label for vehicle in board.vehicles)
        if not _can_pack(board, labels):
            rows = as_grid(rows_of(board, board.start, escaped))
            return under_keys(_settings(board, escaped), rows, key="board")
        rows = "\n".join(map("".join, rows_of(board, board.start)))
        # Small letters could be read as a title, and digits as another kind of puzzle.
        is_clear = labels.isalpha() and labels.isupper() and len(board.walls) < board.width
        # Otherwise the reader would add a note about the exit.
        is_clear = is_clear and not board.is_goal(board.start)
        if is_clear and board.height == board.width > 3 and _has_default_target(board):
            return rows
        return under_keys(_settings(board, str), rows, key="board")

    def csv(self) -> str:
        board = self.rules
        if board.walls:
            raise OptionError("CSV can't represent the board's walls; use --as grid or --as line")
        rows = [
            [label, "H" if horizontal else "V", str(col + 1), str(row + 1), str(length)]
            for label, row, col, length, horizontal in board.vehicles
        ]
        labels = [vehicle.label for vehicle in board.vehicles]
        if any(plain(name) != name or read_fields(name) or is_long_token(name) for name in labels):
            raise OptionError("CSV can't represent the board's labels; use --as line")
        side = max(6, *map(side_needed, board.vehicles))
        has_x = "X" in labels or "x" in labels
        target = board.vehicles[board.target].label
        usual = target == "X" and board.exit == "right" if has_x else _has_default_target(board)
        more = {} if usual and self.look.size() == (side, side) else _settings(board, escaped)
        more.pop("kind", None)
        table = [[*COLUMNS, *more], *([*row, *more.values()] for row in rows)]
        return as_csv(table, quote_all=not "".join(labels).replace("_", "").isalnum())

    def identity(self) -> Hashable:
        board = self.rules
        cars = frozenset(board.vehicles), board.vehicles[board.target]
        return self.kind, board.height, board.width, cars, board.exit, frozenset(board.walls)

    @cached_property
    def _standard_signs(self) -> bytes | None:
        """A table for `bytes.translate`, if 36 characters are enough to describe the puzzle."""
        board = self.rules
        labels = "".join([vehicle[0] for vehicle in board.vehicles])
        if not (board.height == board.width == 6 and _can_pack(board, labels)):
            return None
        in_third_row = board.vehicles[board.target].row == THIRD_ROW
        # A batch writes millions of these, and the first test is far quicker than the second.
        is_usual = in_third_row and labels[board.target] == "A" and "X" not in labels
        if not ((is_usual and board.exit == "right") or _has_default_target(board)):
            return None
        capitals = labels.isalpha() and labels.isupper() and EMPTY in board.start
        # Among capitals a wall is `x`, unless two in the third row would look like a red car.
        wall = "x" if capitals and (in_third_row or WALL not in board.start[12:18]) else "#"
        if wall == "#" and board.start[0] == WALL:
            return None
        return f".{labels}".ljust(WALL + 1, wall).encode()


def rows_of(board: RushHourRules, state: Grid, write: Callable[[str], str] = str) -> Rows:
    labels = dict(enumerate((write(vehicle.label) for vehicle in board.vehicles), 1))
    labels |= {EMPTY: ".", WALL: "#"}
    return cut_into_rows([labels[number] for number in state], board.width)


def _can_pack(board: RushHourRules, labels: str) -> bool:
    """Whether cells need no separators: each label is one character, and can't be misread."""
    if not (len(labels) == len(board.vehicles) and labels.isalnum() and labels.isascii()):
        return False
    if board.height == 1 or board.width < 3:
        return False
    others = labels.replace("x", "")
    if "x" in labels and others == others.upper() and board.vehicles[board.target].label != "x":
        return False
    return EMPTY in board.start or set(labels).isdisjoint("o0")


def _has_default_target(board: RushHourRules) -> bool:
    """Whether the reader would find the same target and exit without any settings."""
    likely = likely_targets(board.vehicles, RIGHT, (board.height, board.width))
    return board.exit == "right" and likely[:1] == [board.vehicles[board.target].label]


def _settings(board: RushHourRules, write: Callable[[str], str]) -> dict[str, str]:
    size, target = f"{board.height}x{board.width}", write(board.vehicles[board.target].label)
    return {"kind": "rushhour", "size": size, "target": target, "exit": board.exit}


def database_line(puzzle: Puzzle[Grid], moves: int, states: int | None) -> str:
    """As in Michael Fogleman's database. A board that is not square has `/` between its rows."""
    rows = ["".join(row) for row in puzzle.look.rows(puzzle.rules.start)]
    cells = ("" if len(rows) == len(rows[0]) else "/").join(rows)
    return f"{moves:02} {cells.replace('.', 'o').replace('#', 'x')} {states or ''}".rstrip()
