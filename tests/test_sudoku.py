"""Sudoku's search, its hints, and the digits that it names in an unsolvable grid."""

import re
from collections import Counter
from itertools import islice
from random import Random

import pytest

import rushsolve
from rushsolve import hint, parse, solve
from rushsolve.notes import code_of

CELLS = [(row, col) for row in range(1, 10) for col in range(1, 10)]
BOXES = "top left,top middle,top right,middle left,centre,middle right,bottom left,bottom middle"
UNITS = {
    **{f"row {n}": {cell for cell in CELLS if cell[0] == n} for n in range(1, 10)},
    **{f"column {n}": {cell for cell in CELLS if cell[1] == n} for n in range(1, 10)},
    **{
        f"the {name} box": {(r, c) for r, c in CELLS if (r - 1) // 3 * 3 + (c - 1) // 3 == n}
        for n, name in enumerate([*BOXES.split(","), "bottom right"])
    },
}
PEERS = {cell: set().union(*(u for u in UNITS.values() if cell in u)) - {cell} for cell in CELLS}
PARTS = {"U": r"(row \d|column \d|the [a-z ]+ box)", "C": r"(row \d column \d)", "D": r"(\d)"}


def puzzle_of(grid):
    return parse("".join(str(grid.get(cell, ".")) for cell in CELLS), kind="sudoku")[0]


def grid_of(line):
    return {cell: int(sign) for cell, sign in zip(CELLS, line, strict=True) if sign != "."}


def pencil(grid):
    return {
        cell: set(range(1, 10)) - {grid.get(peer) for peer in PEERS[cell]}
        for cell in CELLS
        if cell not in grid
    }


def fillings(grid):
    """Every solution, by the plainest backtracking."""
    if not (marks := pencil(grid)):
        yield grid
        return
    cell = min(marks, key=lambda cell: len(marks[cell]))
    for digit in marks[cell]:
        yield from fillings(grid | {cell: digit})


def full_grid(random):
    first_row = dict(zip(CELLS, random.sample(range(1, 10), 9), strict=False))
    return grid_of(solve(puzzle_of(first_row | {(5, 5): first_row[1, 1]})).final)


def proper_grid(random, givens=0):
    """A grid with one solution, and that solution."""
    grid = full = full_grid(random)
    for cell in random.sample(CELLS, 81 - givens):
        fewer = {other: digit for other, digit in grid.items() if other != cell}
        if not solve(puzzle_of(fewer)).notes:
            grid = fewer
    return grid, full


def said(form, sentence):
    """The units, cells and digits in a sentence of this form, or None."""
    pattern = re.sub("[UCD]", lambda part: PARTS[part[0]], re.escape(form))
    if match := re.fullmatch(pattern, sentence.lower().removeprefix("now ")):
        numbers = [tuple(map(int, re.findall(r"\d", part))) for part in match.groups()]
        return [
            UNITS.get(part) or (found if found[1:] else found[0])
            for part, found in zip(match.groups(), numbers, strict=True)
        ]
    return None


def follow(why, grid):
    """Checks each sentence against the grid. Returns the digit found, and the techniques used."""
    marks, used = pencil(grid), []

    def places(unit, digit):
        return {cell for cell in unit if digit in marks.get(cell, ())}

    def rule_out(cells, digits, technique):
        assert any(places(cells, digit) for digit in digits)
        marks.update({cell: marks[cell] - digits for cell in cells if cell in marks})
        used.append(technique)

    *steps, last = why.removesuffix(".").split(". ")
    for step in steps:
        if parts := said(
            "in U, D fits only in U, so it can go nowhere else in U (locked candidates)", step
        ):
            here, digit, there, again = parts
            assert there == again and set() < places(here, digit) <= there
            rule_out(there - here, {digit}, "locked")
        elif parts := said(
            "only D and D fit in C and C, so they can go nowhere else in U (a naked pair)", step
        ):
            low, high, one, other, unit = parts
            assert marks[one] == marks[other] == {low, high} and {one, other} < unit
            rule_out(unit - {one, other}, {low, high}, "naked pair")
        else:
            form = "in U, D and D fit only in C and C, so no other digit can go in those cells"
            unit, low, high, one, other = said(f"{form} (a hidden pair)", step)
            assert places(unit, low) == places(unit, high) == {one, other}
            rule_out({one, other}, set(range(1, 10)) - {low, high}, "hidden pair")
    if parts := said("in U, only C is empty, and D is missing", last):
        unit, cell, digit = parts
        assert unit - grid.keys() == {cell} and marks[cell] == {digit}
        return cell, digit, [*used, "last cell"]
    if parts := said("in U, D fits only in C (a hidden single)", last):
        unit, digit, cell = parts
        assert places(unit, digit) == {cell}
        return cell, digit, [*used, "hidden single"]
    digit, cell = said("every digit but D is ruled out for C (a naked single)", last)
    assert marks[cell] == {digit}
    return cell, digit, [*used, "naked single"]


def test_the_search_agrees_with_plain_backtracking():
    random, counts = Random(1), set()
    for _ in range(25):
        grid = dict(random.sample(sorted(full_grid(random).items()), random.randint(34, 45)))
        cell, digits = random.choice(sorted(pencil(grid).items()))
        grid[cell] = random.choice(sorted(digits))
        found = list(islice(fillings(grid), 30))
        result = solve(puzzle_of(grid), algorithm=random.choice(["auto", "bfs"]))
        assert (result.status == "solved") == bool(found)
        assert ("not-unique" in map(code_of, result.notes)) == (len(found) > 1)
        assert len(list(islice(rushsolve.solutions(puzzle_of(grid)), 30))) == len(found)
        counts.add(min(len(found), 2))
    assert counts == {0, 1, 2}


@pytest.mark.compiled
def test_each_hint_fits_the_solution_and_its_reason_fits_the_grid():
    used = Counter()
    for seed in 7, 33, 46, 56, 70, 77:  # Most random grids need only singles, but not these.
        grid, full = proper_grid(Random(seed))
        puzzle, made = puzzle_of(grid), []
        while len(grid) < 81:
            found = hint(puzzle, after=made) if len(made) % 9 == 1 else hint(puzzle_of(grid))
            row, col, digit = map(int, re.findall(r"\d", found.move))
            assert full[row, col] == digit and found.remaining == 81 - len(grid)
            marks = pencil(grid)
            if "you have to try a digit" in found.why:
                choice = re.search(rf"row {row} column {col} is (.*), and {digit} leads", found.why)
                assert set(map(int, re.findall(r"\d", choice[1]))) == marks[row, col]
                assert min(map(len, marks.values())) > 1
                for unit in UNITS.values():
                    assert 1 not in Counter(d for c in unit for d in marks.get(c, ())).values()
                used["trial"] += 1
            else:
                *fill, techniques = follow(found.why, grid)
                assert fill == [(row, col), digit]
                used.update(techniques)
            grid, made = grid | {(row, col): digit}, [*made, found.move]
    assert len(used) == 7, used


def test_a_hint_says_that_there_are_several_solutions():
    found = hint(puzzle_of({(1, 1): 5}))
    assert "not-unique" in map(code_of, found.notes) and "try a digit" in found.why


def named(note):
    return {CELLS[cell] for cell in note.values["cells"]}


@pytest.mark.compiled
def test_a_mistyped_digit_is_among_those_to_check():
    random, sizes = Random(3), []
    while len(sizes) < 5:
        grid, _ = proper_grid(random, random.choice([0, 30]))
        cell = random.choice(sorted(grid))
        for digit in sorted(set(range(1, 10)) - {grid.get(c) for c in PEERS[cell] | {cell}})[:1]:
            if (result := solve(puzzle_of(grid | {cell: digit}))).status == "unsolvable":
                (note,) = result.notes
                assert cell in named(note)
                assert "the {} in row {} column {}".format(digit, *cell) in note
                sizes.append(len(named(note)))
    assert sorted(sizes)[len(sizes) // 2] <= 3


def test_with_two_mistakes_it_names_digits_that_conflict():
    """Neither the first row nor the last has a place for its missing digit."""
    grid = grid_of("12345678." + "........9" + "." * 45 + "........1" + "23456789.")
    (note,) = solve(puzzle_of(grid)).notes
    kept = {cell: grid[cell] for cell in named(note)}
    assert note.code == "conflict" and len(kept) < 10
    assert solve(puzzle_of(kept)).status == "unsolvable"


def test_after_wrong_entries_the_hint_names_just_those():
    grid, full = proper_grid(Random(4), 30)
    puzzle, made, wrong = puzzle_of(grid), [], set()
    for cell in sorted(pencil(grid))[::5]:
        others = pencil(grid)[cell] - {full[cell]}
        digit = min(others) if others and len(wrong) < 2 else full[cell]
        if digit in pencil(grid)[cell]:
            grid[cell] = digit
            made.append("r{}c{}={}".format(*cell, digit))
            wrong |= {cell} if digit != full[cell] else set()
    found = hint(puzzle, after=made)
    assert (found.status, found.move, len(wrong)) == ("unsolvable", None, 2)
    assert named(found.notes[0]) == wrong
