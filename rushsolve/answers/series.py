"""Reads a series of boards as a solution: each board must follow from the last by one legal move.

A program draws with signs of its own, so their meaning is taken from its first board.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, cycle
from typing import Any, NamedTuple

from rushsolve.answers.boards import Board, find_boards
from rushsolve.notes import Note
from rushsolve.puzzle import Puzzle
from rushsolve.replay import Replay
from rushsolve.wording import counted

Legend = dict[str, tuple[str, ...]]  # For a label: its sign, or the signs of its two halves.

HALVES = ("<", ">"), ("^", "v")
FIRST_BOARDS = 4  # A series that leaves out the start may come after a few other boards.

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_GOAL_HEADING = re.compile(r"(?i)\W*(?:goal|target)(?: (?:state|board|position|configuration))?\W*")


class Series(NamedTuple):
    played: Replay
    note: Note
    rest: str  # The text, with spaces in place of its boards.
    has_steps: bool  # False if it might only show the start and the end.


def play_boards(puzzle: Puzzle[Any], text: str) -> Series | None:
    """The last series of boards in a text. None if it draws no more than the start and the goal."""
    start = puzzle.look.rows(puzzle.rules.start)
    if len(start) < 2 or puzzle.look.guide.filled_in:  # Then the last grid is the whole answer.
        return None
    lines = _COLOUR.sub("", text).split("\n")
    found = find_boards(start, lines)
    if not found:
        return None
    reader = _SeriesReader(puzzle)
    # A list of moves can have the shape of a board, but it has no empty cell.
    empty = reader.empty_signs(found)
    sure = [board for board in found if not (board.cells and empty.isdisjoint(board.cells))]
    boards = sure or found
    # A board that is headed "Goal" only states the task, unless a series ends with it.
    steps = [board for board in boards if not _is_headed_goal(board, lines)]
    if all(reader.legend_for(puzzle.rules.start, board) for board in steps):
        return None
    if boards[-1] is not steps[-1] and not reader.legend_for(puzzle.rules.start, steps[-1]):
        steps.append(boards[-1])
    played, used = reader.last_attempt(steps)
    last_line = used[-1].spans[-1].line + 1
    took = (
        f"the moves were taken from {counted(len(used), 'board')} at lines {used[0].line} to "
        f"{last_line}"
    )
    if len(used) < len(boards):
        took += f", skipping {counted(len(boards) - len(used), 'other board')}"
    if played.error and reader.last_attempt(steps[::-1])[0].solves(puzzle):
        took += "; they would be a solution in the opposite order"
    has_steps = bool(played.moves) or (bool(sure) and len(used) > 2)
    return Series(played, Note("boards", took), _without(boards, lines), has_steps)


def _is_headed_goal(board: Board, lines: Sequence[str]) -> bool:
    at, start, _ = board.spans[0]
    above = [*lines[max(at - 2, 0) : at], lines[at][max(start - 80, 0) : start]]
    worded = [line for line in above if re.search(r"\w", line)]
    return bool(worded and _GOAL_HEADING.fullmatch(worded[-1]))


def _without(boards: list[Board], lines: list[str]) -> str:
    signs = list(map(list, lines))
    for at, start, end in {span for board in boards if board.cells for span in board.spans}:
        signs[at][start:end] = " " * (end - start)
    return "\n".join(map("".join, signs))


class _SeriesReader:
    def __init__(self, puzzle: Puzzle[Any]) -> None:
        self.puzzle = puzzle
        scene = puzzle.look.scene(puzzle.rules.start)
        pieces = [piece for piece in scene.pieces.values() if piece.shape != "wall"]
        self.names = {piece.label for piece in pieces}
        self.target = next((piece.label for piece in pieces if piece.shape == "target"), None)
        # Tiles are told apart only by their labels. Pieces of several shapes may have any signs.
        self.may_rename = any(piece.height * piece.width > 1 for piece in pieces)

    def empty_signs(self, boards: list[Board]) -> set[str]:
        """The signs for whatever is not a named piece: ours, and those of each first board."""
        start = self.puzzle.rules.start
        legends = [self.legend_for(start, board) for board in boards]
        for _, state in self._steps(start):
            legends += (self.legend_for(state, board) for board in boards[:FIRST_BOARDS])
        pairs = (pair for legend in legends if legend for pair in legend.items())
        theirs = {signs[0] for label, signs in pairs if label not in self.names}
        return theirs | set(self._labels(start)) - self.names

    def last_attempt(self, boards: list[Board]) -> tuple[Replay, list[Board]]:
        """A new attempt begins where the start is drawn again, unless a move leads back to it."""
        played, at = self._follow(boards, 0)
        last = played, boards[:at]
        while at < len(boards):
            first = at
            played, at = self._follow(boards, first)
            if played.moves or played.error:
                last = played, boards[first:at]
        return last

    def _follow(self, boards: list[Board], first: int) -> tuple[Replay, int]:
        """Plays one attempt, and tells where the next begins."""
        start = state = self.puzzle.rules.start
        moves: list[str] = []
        legend: Legend = {}
        has_left = False  # Whether the target has been driven off the board.
        for at in range(first, len(boards)):
            board = boards[at]
            if not moves and (learned := self.legend_for(start, board)):
                legend = learned
                continue
            for move, after in self._steps(state):
                known = legend if moves else self.legend_for(after, board) or legend
                drawn = self._drawn(after, known)
                leaves = board.cells != drawn and self._drives_off(after, board, known)
                if (leaves or board.cells == drawn) and not (has_left and (move or not leaves)):
                    state, legend, has_left = after, known, leaves
                    moves += filter(None, [move])
                    break
            else:
                if self.legend_for(start, board):
                    return Replay(moves, state), at
                error = self._error(boards[at - 1] if at > first else None, board, state, legend)
                number = len(moves) + 1
                again = (n for n in range(at, len(boards)) if self.legend_for(start, boards[n]))
                failed = Replay(moves, state, number, f"move {number}: {error}", "not-allowed")
                return failed, next(again, len(boards))
        return Replay(moves, state), len(boards)

    def _steps(self, state: Any) -> Iterator[tuple[str | None, Any]]:
        """The same board may be drawn twice, so the first step is no move at all."""
        yield None, state
        for move in self.puzzle.notation.legal(state):
            yield move, self.puzzle.notation.play(state, move)

    def _labels(self, state: Any) -> list[str]:
        return list(chain(*self.puzzle.look.rows(state)))

    def legend_for(self, state: Any, board: Board) -> Legend | None:
        """The signs with which a board shows this state, or None if it doesn't show it."""
        labels = self._labels(state)
        if len(labels) != len(board.cells):
            return None
        seen: dict[str, list[str]] = {}
        for label, sign in zip(labels, board.cells, strict=True):
            seen.setdefault(label, []).append(sign)
        legend = {k: tuple(v if tuple(v) in HALVES else set(v)) for k, v in seen.items()}
        has_own_names = self.names & set(labels) <= set(board.cells) and self.names != {""}
        for label, signs in legend.items():
            if len(signs) > 1 and tuple(seen[label]) not in HALVES:
                return None
            if label not in self.names:  # Empty cells, walls and pegs each need their own sign.
                # With pegs and holes swapped, a game that is played backward would be legal.
                is_swapped = signs != (label,) == legend.get(signs[0])
                if is_swapped or board.cells.count(signs[0]) != len(seen[label]):
                    return None
            elif signs != (label,) and (has_own_names or not self.may_rename):
                return None
        return legend

    def _drawn(self, state: Any, legend: Legend) -> tuple[str, ...]:
        signs = {label: cycle(each) for label, each in legend.items()}
        return tuple(next(signs[k]) if k in signs else k for k in self._labels(state))

    def _drives_off(self, state: Any, board: Board, legend: Legend) -> bool:
        """Whether a board shows a goal, but with the target partly or wholly out of the exit."""
        if self.target is None or not board.cells or not self.puzzle.rules.is_goal(state):
            return False
        cells = zip(self._labels(state), self._drawn(state, legend), board.cells, strict=True)
        empty = legend.get(".", (".",))
        return all(sign == ours or (k == self.target and sign in empty) for k, ours, sign in cells)

    def _error(self, before: Board | None, board: Board, state: Any, legend: Legend) -> str:
        if not board.cells:
            return f"the board at line {board.line} has a missing row, or a row of the wrong length"
        if before is None:
            return (
                f"the board at line {board.line} is not the start, and is not one move away from it"
            )
        pairs = zip(self._drawn(state, legend), board.cells, strict=False)
        changed = {sign for pair in pairs if pair[0] != pair[1] for sign in pair}
        named = {sign for label in self.names for sign in legend.get(label, ())}
        signs = sorted(changed & named)
        differ = f"; they differ in {', '.join(signs)}" if 0 < len(signs) <= 6 else ""
        return (
            f"no legal move leads from the board at line {before.line} "
            f"to the one at line {board.line}{differ}"
        )
