"""Forms: how a puzzle is read from a file, and written to one."""

from collections.abc import Callable, Hashable
from typing import Any, ClassVar, Generic

from rushsolve.errors import PuzzleError, quoted
from rushsolve.look import Look
from rushsolve.reading.account import Account
from rushsolve.reading.block import Block
from rushsolve.reading.grids import Size, check_rectangle
from rushsolve.reading.writing import Rows, as_csv, as_grid, as_line, on_one_line, under_keys
from rushsolve.rules import AnyRules, Rules


class Forms(Generic[AnyRules]):
    """By default, a puzzle is written as it looks. That text lacks the rules, so it can't be read
    back."""

    reads_back: ClassVar[bool] = False
    """Whether `parse` gives the same puzzle for what is written."""
    signs: ClassVar[str] = ""
    """The characters of its grid. Under `kind:`, a line of these is always read as a row."""
    settings: ClassVar[tuple[str, ...]] = ("size",)
    """The settings that apply to it, besides `kind`. Any other is ignored, with a note."""
    example: ClassVar[str] = ""
    """A line that it accepts, to show when another is refused."""
    short_row_is_a_puzzle: ClassVar[bool] = False
    """Whether, under `kind:`, even one short row of numbers is a whole puzzle."""
    rows_may_be_apart: ClassVar[bool] = False
    """Whether there may be empty lines between the rows of its grid."""
    rules_name = ""
    """What tells its rules from any others, where the written position does not."""

    def __init__(self, kind: str, rules: AnyRules, look: Look[Any]) -> None:
        self.kind, self.rules, self.look = kind, rules, look

    @classmethod
    def read(cls, block: Block, notes: Account) -> Rules[Any] | list[Block] | None:
        """The puzzle in a block, the blocks that it is a stack of, or None for "not mine".

        It raises PuzzleError for a bad puzzle of its own kind, and adds its guesses to the notes.
        It tells `notes.use` the cells that went into the puzzle, and any others get a note.
        """
        return None

    @classmethod
    def blank(cls, size: Size | None) -> str:
        """The text of the board that the editor starts from, in this size or else the usual one."""
        return cls.example

    def line(self, state: Any) -> str:
        """The puzzle on one line, started from the given state."""
        return "/".join(line.rstrip() for line in self.look.text(state).splitlines())

    def grid(self) -> str:
        return self.look.text(self.rules.start)

    def csv(self) -> str:
        return as_csv(self.look.rows(self.rules.start))

    def identity(self) -> Hashable:
        """What two puzzles share if they are the same, wherever they were read."""
        rules = self.rules
        return (
            self.kind,
            rules.key(rules.start),
            rules.moves,
            rules.apply,
            rules.is_goal,
            rules.cost,
        )


class GridForms(Forms[AnyRules]):
    """For a puzzle that its rows describe in full. A subclass defines `signs` and `from_rows`."""

    reads_back = True

    @staticmethod
    def from_rows(start: Rows, goal: Rows | None) -> Rules[Any]:
        """There is a `goal` only if the file has one, and that is among the `settings`."""
        raise NotImplementedError

    @classmethod
    def read(cls, block: Block, notes: Account) -> Rules[Any] | list[Block] | None:
        if block.kind is None:  # Only `kind:` sets it apart from other grids.
            return None
        goal = block.goal_grid() if "goal" in cls.settings else None
        start = cls._checked(block.grid, "start")
        notes.use(map("".join, start))
        return cls.from_rows(start, None if goal is None else cls._checked(goal, "goal"))

    @classmethod
    def _checked(cls, grid: list[list[str]], name: str) -> Rows:
        check_rectangle(grid, name)
        for number, row in enumerate(grid, 1):
            for cell in (cell for cell in row if cell not in set(cls.signs)):
                known = ", ".join(map(repr, cls.signs))
                raise PuzzleError(
                    f"{quoted(cell)} in row {number} of the {name} is not one of {known}"
                )
        return tuple(map(tuple, grid))

    def line(self, state: Any) -> str:
        grids = {"start": self.look.rows(state), "goal": self.look.goal_rows}
        lines = {key: on_one_line(rows, signs=self.signs) for key, rows in grids.items() if rows}
        return as_line({"kind": self.kind} | lines)

    def grid(self) -> str:
        return self._written_by(as_grid)

    def csv(self) -> str:
        return self._written_by(as_csv)

    def needs_keys(self) -> bool:
        """Whether its rows must stand under `kind:` and `start:` to be read as this puzzle."""
        return True

    def identity(self) -> Hashable:
        return self.kind, self.look.rows(self.rules.start), self.look.goal_rows

    def _written_by(self, write: Callable[..., str]) -> str:
        start, goal = write(self.look.rows(self.rules.start), signs=self.signs), self.look.goal_rows
        keys = {"kind": self.kind}, start, write(goal, signs=self.signs) if goal else ""
        return under_keys(*keys) if self.needs_keys() else start
