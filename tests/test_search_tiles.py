"""Parity, solving by hand, and the pattern tables with their cache."""

import os
import subprocess
import sys
from random import Random

import naive
import pytest

import rushsolve
from rushsolve import cache
from rushsolve.families.tiles import tables
from rushsolve.families.tiles.by_hand import ByHand
from rushsolve.families.tiles.problem import TilesProblem
from rushsolve.families.tiles.puzzle import Tiles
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
SMALL_TABLES = "kind: tiles\n0 5 3 2 1\n9 4 8 7 6"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    tables._held.clear()
    return tmp_path / "rushsolve"


def solve_afresh():
    tables._held.clear()
    return rushsolve.solve(rushsolve.parse(SMALL_TABLES)[0], algorithm="idastar")


@pytest.mark.parametrize("shape", SHAPES)
def test_parity_agrees_with_solving_by_hand(shape):
    """Of a board and its twin with two tiles swapped, just one is solvable, and that is shown."""
    random = Random(0)
    for _ in range(2 if shape == (10, 10) else 25):
        puzzle = naive.random_tiles(random, *shape)
        twin = puzzle.at(tuple({1: 2, 2: 1}.get(tile, tile) for tile in puzzle.start))
        (solvable,) = [p for p in (puzzle, twin) if not TilesProblem(p).obstacle()]
        assert confirm(solvable, ByHand(solvable).moves) == solvable.goal


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("height", "width", "blank"), [(2, 5, 7), (3, 4, 11), (4, 4, 15), (4, 4, 0), (4, 4, 13)]
)
def test_tables_give_the_lengths_that_a_search_without_them_does(height, width, blank):
    random = Random(blank)
    goal = random.sample(range(1, height * width), height * width - 1)
    goal.insert(blank, BLANK)
    start = tuple(goal)
    for _ in range(6):
        for _ in range(25):
            start = random.choice(list(naive.tile_neighbours(width)(start)))
        puzzle = Tiles(height, width, start, goal)
        plain = rushsolve.solve(puzzle, scorer="depth+estimate")
        for algorithm in ("idastar", "astar"):
            result = rushsolve.solve(puzzle, algorithm=algorithm)
            assert (result.moves, result.optimal) == (plain.moves, True)
            assert result.expanded <= 10 * plain.expanded


@pytest.mark.parametrize("algorithm", ["auto", "astar", "idastar"])
def test_an_easy_board_builds_no_tables(folder, algorithm):
    result = rushsolve.solve(naive.random_tiles(Random(1), 4, 4, walk=16), algorithm=algorithm)
    assert result.optimal
    assert not folder.exists()


@pytest.mark.compiled
def test_a_build_that_a_limit_cuts_short_goes_on_with_the_next_puzzle(folder):
    (puzzle,) = rushsolve.parse(SMALL_TABLES)
    result = rushsolve.solve(puzzle, algorithm="idastar", time_limit=0.01)
    assert "not built yet" in result.notes[0]
    for _ in range(5000):
        if not folder.exists():
            rushsolve.solve(puzzle, algorithm="idastar", time_limit=0.01)
    (file,) = folder.iterdir()
    in_pieces = file.read_bytes()
    file.unlink()
    solve_afresh()
    assert file.read_bytes() == in_pieces


@pytest.mark.compiled
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"\x63" * len(data),
        lambda data: data + b"x",
    ],
    ids=["cut off", "overwritten", "too long"],
)
def test_a_damaged_file_is_built_again(folder, damage):
    first = solve_afresh()
    (file,) = folder.iterdir()
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert solve_afresh().solution == first.solution
    assert file.read_bytes() == whole


@pytest.mark.compiled
def test_a_whole_file_is_used(folder, monkeypatch):
    first = solve_afresh()
    monkeypatch.setattr(tables, "TableBuilder", None)
    again = solve_afresh()
    assert (again.solution, again.expanded) == (first.solution, first.expanded)


@pytest.mark.compiled
def test_a_folder_that_cannot_be_made_costs_only_a_note(folder):
    folder.write_text("in the way")
    result = solve_afresh()
    assert result.optimal
    assert "not kept" in result.notes[-1]


def test_a_full_disk_leaves_no_file(folder, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert "No space left" in cache.write("table", memoryview(b"abc"))
    assert list(folder.iterdir()) == []


@pytest.mark.compiled
def test_two_processes_may_build_at_once(folder):
    command = [sys.executable, "-m", "rushsolve", "solve", SMALL_TABLES, "-a", "idastar"]
    both = [subprocess.Popen([*command, "--format", "moves"], stdout=subprocess.PIPE) for _ in "12"]
    answers = [process.communicate()[0].decode().split() for process in both]
    assert len(list(folder.iterdir())) == 1
    assert answers == [solve_afresh().solution] * 2


@pytest.mark.compiled
def test_large_tables_are_opted_into(folder, monkeypatch):
    small = solve_afresh()
    monkeypatch.setenv("RUSHSOLVE_TABLES", "large")
    monkeypatch.setattr(tables, "LARGE", 5)  # The real ones take too long to build here.
    other = solve_afresh()
    assert other.solution == small.solution
    assert other.expanded != small.expanded
    assert len(list(folder.iterdir())) == 2
