"""Parity, solving by hand, and the estimate that needs no tables."""

from itertools import combinations
from random import Random

import naive
import pytest

from rushsolve.families.tiles.line_by_line import LineByLine
from rushsolve.families.tiles.problem import TilesProblem
from rushsolve.families.tiles.rules import BLANK
from rushsolve.replay import confirm

SHAPES = [
    (2, 2),
    (2, 3),
    (3, 2),
    (2, 10),
    (10, 2),
    (3, 3),
    (4, 3),
    (4, 4),
    (3, 7),
    (6, 5),
    (10, 10),
]


@pytest.mark.parametrize("shape", SHAPES)
def test_parity_agrees_with_solving_by_hand(shape):
    """Of a board and its twin with two tiles swapped, just one is solvable, and that is shown."""
    random = Random(0)
    for _ in range(1 if shape == (10, 10) else 25):
        puzzle = naive.random_tiles(random, *shape)
        twin = puzzle.at(tuple({1: 2, 2: 1}.get(tile, tile) for tile in puzzle.rules.start))
        (solvable,) = [p for p in (puzzle, twin) if not TilesProblem(p.rules).obstacle()]
        assert confirm(solvable, LineByLine(solvable.rules).moves) == solvable.rules.goal


def must_leave(places):
    """All but a longest rising run."""
    runs = (run for count in range(len(places) + 1) for run in combinations(places, count))
    return len(places) - max(len(run) for run in runs if list(run) == sorted(run))


@pytest.mark.parametrize("shape", SHAPES)
def test_the_estimate_is_manhattan_distance_and_linear_conflicts(shape):
    random = Random(0)
    height, width = shape
    for walk in (None, None, None, 20, 60):
        puzzle = naive.random_tiles(random, height, width, walk)
        tiles = [
            (*divmod(cell, width), *divmod(puzzle.rules.goal.index(tile), width))
            for cell, tile in enumerate(puzzle.rules.start)
            if tile != BLANK
        ]
        manhattan = sum(abs(row - y) + abs(col - x) for row, col, y, x in tiles)
        lines = [[x for row, _, y, x in tiles if row == y == line] for line in range(height)]
        lines += [[y for _, col, y, x in tiles if col == x == line] for line in range(width)]
        assert TilesProblem(puzzle.rules).estimate == manhattan + 2 * sum(map(must_leave, lines))
