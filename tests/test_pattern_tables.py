"""The pattern tables, the searches that use them, and their cache."""

import os
import subprocess
import sys
from collections import deque
from random import Random

import naive
import pytest
from families import Tiles

import rushsolve
from rushsolve import cache
from rushsolve.engine.budget import Budget
from rushsolve.engine.buffers import COMPILED
from rushsolve.families.tiles import problem, tables
from rushsolve.families.tiles.pattern_search import PatternSearch
from rushsolve.families.tiles.pattern_space import PatternSpace
from rushsolve.families.tiles.patterns import TableBuilder
from rushsolve.families.tiles.rules import BLANK, neighbours

BOARD = "kind: tiles\n0 5 3 2 1\n9 4 8 7 6"
PUZZLE = Tiles(2, 5, (7, 2, 9, 3, 4, 1, 8, 6, 5, BLANK), (*range(1, 10), BLANK))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty cache, and tables that are built in no time."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(tables, "SMALL_GROUP", 3)
    monkeypatch.setattr(problem, "TRIVIAL_ESTIMATE", 12)
    tables._loaded.clear()
    cache.folder().parent.mkdir(parents=True, exist_ok=True)
    return cache.folder()


def solve_afresh(puzzle=PUZZLE, **options):
    tables._loaded.clear()
    return rushsolve.solve(puzzle, algorithm="idastar", **options)


def walked(random, puzzle, moves):
    """The puzzle from a start that is at most so many moves from its goal."""
    before, state = None, puzzle.rules.goal
    for _ in range(moves):
        options = [s for s in naive.tile_neighbours(puzzle.rules.width)(state) if s != before]
        before, state = state, random.choice(options)
    return puzzle.at(state)


def with_blank(random, height, width, blank):
    goal = random.sample(range(1, height * width), height * width - 1)
    goal.insert(blank, BLANK)
    return Tiles(height, width, goal, goal)


def group_distances(height, width, group, blank):
    """By the cells of the blank and of a group's tiles. Other tiles move for free."""
    found, queue = {}, deque([((blank, *group), 0)])
    while queue:
        state, distance = queue.popleft()
        if state not in found:
            found[state] = distance
            for cell in neighbours(state[0], height, width):
                after = (cell, *(state[0] if other == cell else other for other in state[1:]))
                if cell in state:
                    queue.append((after, distance + 1))
                else:
                    queue.appendleft((after, distance))
    return found


@pytest.mark.parametrize(("height", "width", "blank"), [(2, 5, 1), (3, 3, 0), (3, 3, 1)])
def test_each_pattern_has_its_true_distance(folder, height, width, blank):
    random = Random(blank)
    puzzle = with_blank(random, height, width, blank)
    space = PatternSpace(puzzle.rules, Budget())
    groups = tables.pattern_tables(height, width, blank, Budget()).views[0]
    for pattern, group in enumerate(groups):
        homes = [cell for cell in range(16) if group >> cell & 1]
        true = group_distances(height, width, homes, blank)
        for _ in range(20):
            state = walked(random, puzzle, random.randrange(60)).start
            cells = tuple(state.index(puzzle.rules.goal[home]) for home in (blank, *homes))
            assert space.pack(state) >> 64 + 8 * pattern & 255 == true[cells]


@pytest.mark.parametrize(("height", "width"), [(2, 3), (3, 2), (2, 4), (4, 2), (3, 3)])
def test_small_boards_have_the_lengths_that_bfs_finds(folder, monkeypatch, height, width):
    monkeypatch.setattr(problem, "CELLS_WITH_TABLES", range(6, 17))
    monkeypatch.setattr(problem, "TRIVIAL_ESTIMATE", -1)
    random, cells = Random(height), height * width
    for blank in range(cells) if COMPILED else [random.randrange(cells)]:
        monkeypatch.setattr(tables, "SMALL_GROUP", 3 + blank % 6 if COMPILED else 3)
        solved = with_blank(random, height, width, blank)
        for moves in range(0, 50, 2 + cells // 8) if COMPILED and cells < 9 else (0, 1, 9, 14, 17):
            puzzle = walked(random, solved, moves)
            shortest = rushsolve.solve(puzzle, algorithm="bfs").moves
            for algorithm in ("idastar", "astar"):
                result = rushsolve.solve(puzzle, algorithm=algorithm)
                assert (result.moves, result.optimal) == (shortest, True)
    assert folder.exists()


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("height", "width", "blank"), [(4, 3, 7), (5, 3, 14), (4, 4, 15), (4, 4, 0), (4, 4, 8)]
)
def test_tables_give_the_lengths_that_a_search_without_them_does(monkeypatch, height, width, blank):
    monkeypatch.setattr(problem, "TRIVIAL_ESTIMATE", 0)
    random = Random(blank)
    solved = with_blank(random, height, width, blank)
    with_tables = without = 0
    for _ in range(8):
        puzzle = walked(random, solved, 36)
        plain = rushsolve.solve(puzzle, scorer="depth+estimate")
        for algorithm in ("astar", "idastar"):
            result = rushsolve.solve(puzzle, algorithm=algorithm)
            assert (result.moves, result.optimal) == (plain.moves, True)
        with_tables, without = with_tables + result.expanded, without + plain.expanded
    assert 5 * with_tables < without


def test_slices_change_nothing(folder):
    outcomes = []
    for effort in (1, 7, 10**9):
        search = PatternSearch(PatternSpace(PUZZLE.rules, Budget()), Budget())
        while not search.run(effort):
            pass
        outcomes.append((search.path, search.expanded, search.bound))
    assert outcomes == [outcomes[0]] * 3
    assert search.bound == len(search.path) - 1


def test_the_search_is_traced_and_stops_at_the_limit_on_states(folder):
    lines = list(steps := rushsolve.trace(PUZZLE, "idastar"))
    traced, plain = steps.result, solve_afresh()
    assert (traced.solution, len(lines)) == (plain.solution, plain.expanded)
    assert (lines[0].as_puzzle(), lines[0].depth) == (PUZZLE, 0)
    assert (lines[-1].depth, lines[-1].score) == (plain.moves - 1, plain.moves)
    assert lines[-1].move == plain.solution[-2]
    assert solve_afresh(max_states=plain.expanded).optimal
    cut = solve_afresh(max_states=plain.expanded - 1)
    assert (cut.status, cut.expanded) == ("limit", plain.expanded - 1)


@pytest.mark.parametrize("algorithm", ["auto", "astar", "idastar"])
def test_an_easy_board_builds_no_tables(tmp_path, monkeypatch, algorithm):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    tables._loaded.clear()
    result = rushsolve.solve(naive.random_tiles(Random(1), 4, 4, walk=16), algorithm=algorithm)
    assert result.optimal
    assert not tables._loaded


@pytest.mark.compiled
def test_auto_turns_to_tables_on_a_board_that_only_looks_easy():
    (puzzle,) = rushsolve.parse("kind: tiles\n2 1 3 4 5 6\n7 8 9 11 10 0")
    assert problem.TilesProblem(puzzle.rules).estimate <= problem.TRIVIAL_ESTIMATE
    result, plain = rushsolve.solve(puzzle), rushsolve.solve(puzzle, algorithm="astar")
    assert (result.moves, result.optimal) == (plain.moves, True)
    assert 2 * result.expanded < plain.expanded


def test_a_build_that_a_limit_cuts_short_goes_on_with_the_next_puzzle(folder):
    result = solve_afresh(time_limit=1e-9)
    assert "were being built" in result.notes[0]
    (begun,) = tables._loaded.values()
    while begun.progress(0).states < 10:
        rushsolve.solve(PUZZLE, algorithm="idastar", time_limit=1e-9)
    assert rushsolve.solve(PUZZLE, algorithm="idastar").optimal
    assert begun.progress(0).done == 1
    (file,) = folder.iterdir()
    in_pieces = file.read_bytes()
    tables._loaded.clear()
    file.unlink()
    solve_afresh()
    assert file.read_bytes() == in_pieces


def test_a_build_that_is_interrupted_starts_again(folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(tables, "TableBuilder", interrupt)
    with pytest.raises(KeyboardInterrupt):
        solve_afresh()
    assert not tables._loaded
    assert not folder.exists()
    monkeypatch.setattr(tables, "TableBuilder", TableBuilder)
    assert rushsolve.solve(PUZZLE, algorithm="idastar").optimal


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:],
        lambda data: data + b"x",
    ],
    ids=["empty", "cut off", "zeroed", "one bit", "too long"],
)
def test_a_damaged_file_is_built_again(folder, damage):
    first = solve_afresh()
    (file,) = folder.iterdir()
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert solve_afresh().solution == first.solution
    assert file.read_bytes() == whole


def test_a_file_of_other_tables_is_built_again(folder):
    solve_afresh()
    (file,) = folder.iterdir()
    whole = file.read_bytes()
    tables.pattern_tables(2, 5, 1, Budget())
    (other,) = set(folder.iterdir()) - {file}
    assert other.stat().st_size == len(whole)
    other.replace(file)
    assert solve_afresh().optimal
    assert file.read_bytes() == whole


def test_a_whole_file_is_used(folder, monkeypatch):
    first = solve_afresh()
    monkeypatch.setattr(tables, "TableBuilder", None)
    again = solve_afresh()
    assert (again.solution, again.expanded) == (first.solution, first.expanded)


def test_a_folder_that_cannot_be_made_costs_only_a_note(folder):
    folder.write_text("in the way")
    result = solve_afresh()
    assert result.optimal
    assert "could not be saved" in result.notes[-1]


def test_a_full_disk_leaves_no_file(folder, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert "No space left" in cache.write("table", "three letters", memoryview(b"abc"))
    assert list(folder.iterdir()) == []


@pytest.mark.compiled
def test_two_processes_may_build_at_once(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    command = [sys.executable, "-m", "rushsolve", "solve", BOARD, "-a", "idastar"]
    both = [subprocess.Popen([*command, "--format", "moves"], stdout=subprocess.PIPE) for _ in "12"]
    answers = [process.communicate()[0].decode().split() for process in both]
    assert len(list(cache.folder().iterdir())) == 1
    assert answers == [solve_afresh(rushsolve.parse(BOARD)[0]).solution] * 2


def test_large_tables_are_opted_into(folder, monkeypatch):
    small = solve_afresh()
    monkeypatch.setenv("RUSHSOLVE_TABLES", "large")
    monkeypatch.setattr(tables, "LARGE_GROUP", 4)
    large = solve_afresh()
    assert large.moves == small.moves
    assert large.expanded < small.expanded
    assert len(list(folder.iterdir())) == 2


@pytest.mark.compiled
def test_tables_that_pass_the_memory_limit_are_not_begun(folder, monkeypatch):
    monkeypatch.setenv("RUSHSOLVE_TABLES", "large")
    puzzle = walked(Random(0), with_blank(Random(0), 4, 4, 0), 40)
    result = solve_afresh(puzzle, memory_limit=50 << 20)
    assert result.status == "limit"
    assert "--memory-limit" in result.notes[-1]
    assert not tables._loaded
