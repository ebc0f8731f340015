"""The next digit that a person would find, and the reasoning that finds it.

A *candidate* is a digit that may still go in a cell. A *single* fills a cell. Where there is none,
*locked candidates* and *pairs* rule candidates out until one appears. Each of these steps holds
for every solution of the grid.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product
from typing import NamedTuple

from rushsolve.families.sudoku.rules import (
    DIGITS,
    SIDE,
    UNITS,
    UNITS_OF,
    SudokuCells,
    candidates,
    cell_in_words,
)
from rushsolve.wording import listed

Candidate = tuple[int, int]  # A cell and a digit.
PencilMarks = dict[int, set[int]]  # The candidates of each empty cell.

BOXES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)
UNIT_NAMES = (
    *(f"row {number}" for number in DIGITS),
    *(f"column {number}" for number in DIGITS),
    *(f"the {name} box" for name in BOXES),
)
BOXES_FIRST = *range(2 * SIDE, 3 * SIDE), *range(2 * SIDE)  # People scan the boxes first.


class Deduction(NamedTuple):
    sentence: str
    premises: list[Candidate]  # It holds because none of these is a candidate.
    targets: list[Candidate]  # What it rules out or, for a single, the digit that it fills in.


def next_digit(grid: SudokuCells, solution: Mapping[int, int]) -> tuple[Candidate, str]:
    """`solution` has a digit for each empty cell. It is needed only where reasoning fails."""
    pencil_marks = {cell: candidates(grid, cell) for cell, digit in enumerate(grid) if not digit}
    steps: list[Deduction] = []
    while not (singles := list(_singles(pencil_marks))):
        before = len(steps)
        for step in [*_locked_candidates(pencil_marks), *_pairs(pencil_marks)]:
            targets = [(c, digit) for c, digit in step.targets if digit in pencil_marks.get(c, ())]
            for cell, digit in targets:
                pencil_marks[cell].remove(digit)
            if targets:
                steps.append(step._replace(targets=targets))
        if len(steps) == before:
            return _trial(grid, solution)
    chain = min((_leading_to(single, steps) for single in singles), key=len)
    sentences = [step.sentence for step in chain]
    if len(chain) > 1:
        sentences[-1] = f"Now {sentences[-1][0].lower()}{sentences[-1][1:]}"
    return chain[-1].targets[0], " ".join(sentences)


def _leading_to(single: Deduction, steps: list[Deduction]) -> list[Deduction]:
    """Only the steps that the single rests on, and then the single."""
    chain, needed = [single], set(single.premises)
    for step in reversed(steps):
        if not needed.isdisjoint(step.targets):
            chain.append(step)
            needed.update(step.premises)
    return chain[::-1]


def _singles(pencil_marks: PencilMarks) -> Iterator[Deduction]:
    """Those that are easiest to see come first."""
    for unit in BOXES_FIRST:
        if len(empty := [cell for cell in UNITS[unit] if cell in pencil_marks]) == 1:
            (digit,) = pencil_marks[cell := empty[0]]
            sentence = f"In {UNIT_NAMES[unit]}, only {cell_in_words(cell)} is empty"
            yield Deduction(f"{sentence}, and {digit} is missing.", [], [(cell, digit)])
    for unit, digit in product(BOXES_FIRST, DIGITS):
        if len(places := _places(pencil_marks, unit, digit)) == 1:
            sentence = f"In {UNIT_NAMES[unit]}, {digit} fits only in {cell_in_words(places[0])}"
            premises = _outside(unit, places, [digit])
            yield Deduction(f"{sentence} (a hidden single).", premises, [(places[0], digit)])
    for cell, digits in pencil_marks.items():
        if len(digits) == 1:
            (digit,) = digits
            sentence = (
                f"Every digit but {digit} is ruled out for {cell_in_words(cell)} (a naked single)."
            )
            yield Deduction(sentence, _other_digits([cell], digits), [(cell, digit)])


def _locked_candidates(pencil_marks: PencilMarks) -> Iterator[Deduction]:
    """All the places for a digit in one unit lie in a second unit too."""
    for unit, digit in product(BOXES_FIRST, DIGITS):
        places = _places(pencil_marks, unit, digit)
        for other in UNITS_OF[places[0]] if places else ():
            if other != unit and set(places) <= set(UNITS[other]):
                here, there = UNIT_NAMES[unit], UNIT_NAMES[other]
                yield Deduction(
                    f"In {here}, {digit} fits only in {there}, so it can go nowhere else in "
                    f"{there} (locked candidates).",
                    _outside(unit, UNITS[other], [digit]),
                    _outside(other, UNITS[unit], [digit]),
                )


def _pairs(pencil_marks: PencilMarks) -> Iterator[Deduction]:
    """Naked and hidden pairs: two digits that must go into two cells of a unit."""
    for unit in BOXES_FIRST:
        name = UNIT_NAMES[unit]
        for cells in combinations([cell for cell in UNITS[unit] if cell in pencil_marks], 2):
            one, other = (pencil_marks[cell] for cell in cells)
            if one == other and len(one) == 2:
                low, high = digits = sorted(one)
                yield Deduction(
                    f"Only {low} and {high} fit in {_both(cells)}, so they can go nowhere else in "
                    f"{name} (a naked pair).",
                    _other_digits(cells, digits),
                    _outside(unit, cells, digits),
                )
        places = {digit: _places(pencil_marks, unit, digit) for digit in DIGITS}
        for low, high in combinations(DIGITS, 2):
            if places[low] == places[high] and len(places[low]) == 2:
                yield Deduction(
                    f"In {name}, {low} and {high} fit only in {_both(places[low])}, so no other "
                    "digit can go in those cells (a hidden pair).",
                    _outside(unit, places[low], [low, high]),
                    _other_digits(places[low], [low, high]),
                )


def _trial(grid: SudokuCells, solution: Mapping[int, int]) -> tuple[Candidate, str]:
    cell = min(sorted(solution), key=lambda cell: len(candidates(grid, cell)))
    choices = listed([str(digit) for digit in sorted(candidates(grid, cell))], "or")
    return (cell, solution[cell]), (
        "Singles, locked candidates and pairs don't fill any cell here, so you have to try a "
        f"digit. The choice in {cell_in_words(cell)} is {choices}, and {solution[cell]} leads to "
        "a solution."
    )


def _places(pencil_marks: PencilMarks, unit: int, digit: int) -> list[int]:
    return [cell for cell in UNITS[unit] if digit in pencil_marks.get(cell, ())]


def _outside(unit: int, cells: Iterable[int], digits: Iterable[int]) -> list[Candidate]:
    """These digits, in the other cells of a unit."""
    return list(product(set(UNITS[unit]).difference(cells), digits))


def _other_digits(cells: Iterable[int], digits: Iterable[int]) -> list[Candidate]:
    return list(product(cells, set(DIGITS).difference(digits)))


def _both(cells: Iterable[int]) -> str:
    return " and ".join(map(cell_in_words, cells))
