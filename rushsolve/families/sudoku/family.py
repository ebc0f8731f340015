"""Sudoku's notation, look and forms, and the family that puts them together."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from rushsolve.drawing.colours import BLUE, WHITE
from rushsolve.drawing.exercise import Guide
from rushsolve.drawing.scene import Piece, Scene, grid
from rushsolve.engine.problem import Problem
from rushsolve.families.sudoku import formats
from rushsolve.families.sudoku.rules import (
    SIDE,
    SudokuCells,
    SudokuRules,
    cell_in_words,
    write_move,
)
from rushsolve.forms import GridForms
from rushsolve.look import GridLook, cut_into_rows
from rushsolve.notation import SyntaxNotation
from rushsolve.puzzle import Family
from rushsolve.reading.mentions import Mention
from rushsolve.reading.writing import Rows

_LAYOUT = r"""[\s,;|+=/'"\[\]()-]+"""
_SAID = "([0-9]) in row ([0-9]),? column ([0-9])"
_CELLS = "[0-9._]+"


class SudokuNotation(SyntaxNotation[SudokuRules]):
    """An answer is written as moves such as `r1c2=5`, or as the filled grid."""

    pattern = rf"(?i:r[0-9] ?c[0-9] ?= ?[0-9]|{_SAID})"

    def spell(self, state: SudokuCells, written: str, last: bool) -> str:
        said = re.fullmatch(_SAID, written, re.I)
        return said.expand(r"r\2c\3=\1") if said else written

    def say(self, state: SudokuCells, move: str) -> str:
        cell, digit = self.rules.read_move(move)
        return f"{digit} in {cell_in_words(cell)}"

    def hint(self, state: SudokuCells, solution: Sequence[str]) -> tuple[str, str | None]:
        # Imported late, for a faster start-up.
        from rushsolve.families.sudoku.hints import next_digit

        candidate, why = next_digit(state, dict(map(self.rules.read_move, solution)))
        return write_move(*candidate), why

    def read_answer(self, text: str) -> list[str] | None:
        """The moves that fill in the grid, or None if the text is not just a grid."""
        cells, start = re.sub(_LAYOUT, "", text), self.rules.start
        if len(cells) != len(start) or not re.fullmatch(_CELLS, cells):
            return None
        return [
            write_move(cell, int(digit))
            for cell, digit in enumerate(cells)
            if digit not in f"0._{start[cell]}"
        ]

    def find(self, text: str) -> list[Mention]:
        """The moves of the last grid that fills anything in, or else those written as moves."""
        for start, end, cells in reversed(list(_grids(text))):
            if moves := self.read_answer(cells):
                return [Mention(start, end, move) for move in moves]
        return list(super().find(text))


def _grids(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each grid starts and ends, and its cells: on one line, or on nine."""
    lines = [
        (*line.span(), re.sub(_LAYOUT, "", line[0].rpartition(":")[2]))  # `Row 1: 5 3 4`
        for line in re.finditer(".+", text)
    ]
    for are_rows, run in groupby((line for line in lines if line[2]), _is_row):
        rows = list(run)
        if are_rows:  # Extra rows at the top are column numbers.
            for top in range(len(rows) % SIDE, len(rows), SIDE):
                grid = rows[top : top + SIDE]
                yield grid[0][0], grid[-1][1], "".join(cells for _, _, cells in grid)
            continue
        for start, end, cells in rows:
            if whole := re.search(rf"(?<![0-9])[0-9._]{{{SIDE * SIDE}}}(?![0-9])", cells):
                yield start, end, whole[0]


def _is_row(line: tuple[int, int, str]) -> bool:
    return len(line[2]) == SIDE and bool(re.fullmatch(_CELLS, line[2]))


class SudokuLook(GridLook[SudokuRules]):
    guide = Guide(
        "Sudoku",
        "Fill the grid so that every row, every column and every box holds the digits 1 to 9.",
        filled_in=True,
    )

    def rows(self, state: SudokuCells) -> Rows:
        return cut_into_rows([str(digit or ".") for digit in state], SIDE)

    def describe(self) -> str:
        return f"sudoku with {sum(map(bool, self.rules.start))} digits given"

    def scene(self, state: SudokuCells) -> Scene:
        digits = {}
        for cell, digit in enumerate(state):
            if self.rules.start[cell]:
                digits[cell] = Piece("clue", str(digit), WHITE, *divmod(cell, SIDE))
            elif digit:
                digits[cell] = Piece("digit", str(digit), BLUE, *divmod(cell, SIDE))
        return Scene(grid(SIDE, SIDE)._replace(box=3), digits)


class SudokuForms(GridForms[SudokuRules]):
    example = "..78.12...2....5......3..6." + "." * 54
    read = staticmethod(formats.read)

    def line(self, state: SudokuCells) -> str:
        return "".join(map("".join, self.look.rows(state)))

    def needs_keys(self) -> bool:
        return False


def _fast(rules: SudokuRules, metric: str) -> Problem:
    # Imported late, for a faster start-up.
    from rushsolve.families.sudoku.problem import SudokuProblem

    return SudokuProblem(rules)


SUDOKU = Family("sudoku", SudokuNotation, SudokuLook, SudokuForms, _fast)
