"""Sudoku on the five parameters.

A *choice* is a digit in a cell, and a set of choices is an int with a bit for each. A *need* is a
set of which exactly one must be made: a cell needs a digit, and a unit needs each digit once.
"""

from functools import cache
from typing import NamedTuple

from rushsolve.engine.problem import FiveParameters, Problem
from rushsolve.families.sudoku.units import UNITS, Cells


class State(NamedTuple):
    made: int
    possible: int
    needs: list[int]  # Those that are not met yet.


@cache
def all_needs() -> list[int]:
    cells = [0b111111111 << 9 * cell for cell in range(81)]
    return cells + [sum(1 << 9 * cell + d for cell in unit) for unit in UNITS for d in range(9)]


def moves(state: State) -> list[str]:
    """One need is enough to branch on, and the one with the fewest choices branches least."""
    fewest, count = 0, 10
    for need in state.needs:
        if (left := (need & state.possible).bit_count()) < count:
            fewest, count = need & state.possible, left
            if count < 2:
                break
    names = []
    while fewest:
        choice = fewest.bit_length() - 1
        names.append(f"r{choice // 81 + 1}c{choice // 9 % 9 + 1}={choice % 9 + 1}")
        fewest ^= 1 << choice
    return names


@cache
def effect(move: str) -> tuple[int, list[int]]:
    """The choice that a move makes, and the four needs that it meets."""
    choice = 1 << (int(move[1]) - 1) * 81 + (int(move[3]) - 1) * 9 + int(move[5]) - 1
    return choice, [need for need in all_needs() if need & choice]


def apply(state: State, move: str) -> State:
    choice, met = effect(move)
    possible, needs = state.possible, state.needs.copy()
    for need in met:
        possible &= ~need
        needs.remove(need)
    return State(state.made | choice, possible, needs)


def key(state: State) -> int:
    return state.made


def plain(state: State) -> Cells:
    return tuple((state.made >> 9 * cell & 0b111111111).bit_length() for cell in range(81))


class SudokuProblem(FiveParameters):
    all_moves = False

    def __init__(self, start: Cells, other_than: int | None = None) -> None:
        self.start = start
        self.initial = State(0, (1 << 729) - 1, all_needs())
        for cell, digit in enumerate(start):
            if digit:
                self.initial = apply(self.initial, f"r{cell // 9 + 1}c{cell % 9 + 1}={digit}")

        def is_goal(state: State) -> bool:
            return not state.needs and state.made != other_than

        super().__init__(self.initial, moves, apply, key, is_goal, equally_long=True, plain=plain)

    def other_solution(self, solution: list[str]) -> Problem:
        found = self.initial.made | sum(effect(move)[0] for move in solution)
        return SudokuProblem(self.start, other_than=found)
