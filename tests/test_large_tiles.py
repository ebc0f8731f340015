"""Boards of more than 16 cells: the small tables, the beam, and when `auto` stops."""

import pickle
from itertools import count, permutations
from random import Random

import pytest
from test_pattern_tables import group_distances, walked, with_blank

import rushsolve
from rushsolve.engine.budget import Budget
from rushsolve.engine.buffers import COMPILED
from rushsolve.engine.run import Run
from rushsolve.engine.space import INFINITE
from rushsolve.families.tiles import finders
from rushsolve.families.tiles.beam import TileBeam
from rushsolve.families.tiles.detours import detour_table
from rushsolve.families.tiles.guide import GROUP_SIZE, PARTITIONS, guide_for
from rushsolve.families.tiles.line_by_line import LineByLine
from rushsolve.families.tiles.space import TileSpace
from rushsolve.replay import confirm

ADVICE = "such as --time-limit"
SHORT_WAIT = 0.0005


def shuffled(height, width, blank, moves=3000, seed=0):
    random = Random(seed)
    return walked(random, with_blank(random, height, width, blank), moves)


def beam(puzzle, width, max_depth=INFINITE):
    budget = Budget()
    space, guide = TileSpace(puzzle.rules, True), guide_for(puzzle.rules, budget)
    return TileBeam(space, space.start, guide, budget, width, max_depth)


def solution_by_beam(puzzle, width, max_depth=INFINITE):
    search = beam(puzzle, width, max_depth)
    assert search.run(10**9)
    return search.solution() if search.path else None


@pytest.mark.parametrize(
    ("height", "width", "homes", "blank"),
    [(3, 4, (1, 4, 5), 0), (4, 3, (8, 10, 11), 0), (2, 5, (2, 7), 4), (3, 3, (4,), 8)],
)
def test_a_table_has_the_moves_beyond_manhattan_distance(height, width, homes, blank):
    cells, fewest = height * width, {}
    for (_, *places), moves in group_distances(height, width, homes, blank).items():
        fewest.setdefault(tuple(places), moves)
    table = detour_table(height, width, homes, blank)
    for places in permutations(range(cells), len(homes)):
        pairs = zip(places, homes, strict=True)
        manhattan = sum(abs(a // width - b // width) + abs(a % width - b % width) for a, b in pairs)
        index = sum(place * cells**digit for digit, place in enumerate(places))
        assert table[index] == fewest.get(places, manhattan) - manhattan


def test_the_partitions_differ_and_each_has_every_tile_once():
    guide = guide_for(shuffled(5, 5, 24).rules, Budget())
    partitions = set()
    for partition in range(PARTITIONS):
        groups = {}
        for tile in range(24):
            groups.setdefault(guide.group_of[tile * PARTITIONS + partition], []).append(tile)
        assert max(map(len, groups.values())) == GROUP_SIZE
        partitions.add(frozenset(map(tuple, groups.values())))
    assert len(partitions) >= (PARTITIONS if COMPILED else 4)


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("height", "width", "blank"),
    [
        (5, 5, 0),
        (5, 5, 12),
        (6, 3, 4),
        (2, 9, 13),
        (10, 2, 19),
        (4, 7, 8),
        (7, 6, 35),
        (10, 10, 99),
    ],
)
def test_any_shape_and_goal_is_solved_in_far_fewer_moves_than_by_hand(height, width, blank):
    puzzle = shuffled(height, width, blank, 20_000)
    solution = solution_by_beam(puzzle, 500)
    assert confirm(puzzle, solution) == puzzle.rules.goal
    assert len(solution) < 0.7 * len(LineByLine(puzzle.rules).moves)


@pytest.mark.parametrize("moves", [1, 2, 15, 16, 17, 18, 33, 34] if COMPILED else [1, 17, 18])
def test_a_board_near_its_goal_gets_a_shortest_solution_and_none_under_that(moves):
    puzzle, width = shuffled(5, 5, 24, moves, seed=moves), 3000 if COMPILED else 50
    shortest = rushsolve.solve(puzzle, algorithm="idastar").moves
    solution = solution_by_beam(puzzle, width, shortest + 1)
    assert (confirm(puzzle, solution), len(solution)) == (puzzle.rules.goal, shortest)
    assert solution_by_beam(puzzle, width, shortest) is None


def test_slices_change_nothing():
    outcomes, puzzle = [], shuffled(5, 5, 24, 40)
    for effort in (1, 7, 10**9):
        search = beam(puzzle, 30)
        while not search.run(effort):
            pass
        outcomes.append((search.path, search.expanded))
    assert search.path and outcomes == [outcomes[0]] * 3


@pytest.mark.compiled
def test_more_work_gives_shorter_solutions():
    puzzle = shuffled(6, 6, 35)
    results = [rushsolve.solve(puzzle, max_states=states) for states in (60_000, 600_000)]
    assert [result.expanded for result in results] == [60_000, 600_000]
    assert results[1].moves < results[0].moves


@pytest.mark.compiled
def test_beams_from_both_ends_are_traced(monkeypatch):
    monkeypatch.setattr(finders, "PACE", 5000)
    puzzle = shuffled(5, 5, 24)
    steps = list(rushsolve.trace(puzzle, max_states=30_000))
    in_beam = [step for step in steps if step.score is None]
    roots = {step.as_puzzle().start for step in in_beam if step.parent is None}
    assert roots == {puzzle.start, puzzle.rules.goal}
    for step in in_beam[::50]:
        if step.parent is not None:
            parent = steps[step.parent]
            assert parent.as_puzzle().after(step.move) == step.as_puzzle()
            assert step.depth == parent.depth + 1


@pytest.mark.compiled
def test_a_spawned_process_can_begin_a_beam_from_either_end(monkeypatch):
    puzzle, begun = shuffled(5, 5, 24), []
    monkeypatch.setattr(finders, "on_any_core", lambda _, begin, *__: begun.append(begin) or [])
    run = Run(puzzle.problem("moves"), Budget(memory=1 << 30), "auto")
    run.offer(run.problem.any_solution())
    for series in finders.beam_series(puzzle.rules, run):
        begun.clear()
        list(series)
        search = pickle.loads(pickle.dumps(begun[1]))(run.problem, run.budget)
        search.run(10**9)
        assert confirm(puzzle, search.solution()) == puzzle.rules.goal


@pytest.fixture
def short_wait(monkeypatch):
    """The clock counts how often it is read, so every machine stops after the same work."""
    monkeypatch.setattr("rushsolve.engine.budget.perf_counter", count(0, 1e-6).__next__)
    monkeypatch.setattr("rushsolve.engine.budget.NO_PROOF_SECONDS", SHORT_WAIT)


@pytest.mark.compiled
def test_with_no_proof_in_reach_and_no_time_limit_it_stops_early_and_says_so(short_wait):
    puzzle = shuffled(5, 5, 24)
    result, hint = rushsolve.solve(puzzle), rushsolve.hint(puzzle)
    assert (result.status, result.optimal) == ("solved", False)
    assert SHORT_WAIT <= result.seconds < 1.1 * SHORT_WAIT
    assert ADVICE in result.notes[-1] and ADVICE in hint.notes[-1]


@pytest.mark.compiled
def test_a_time_limit_is_used_to_its_end(short_wait):
    result = rushsolve.solve(shuffled(5, 5, 24), time_limit=2 * SHORT_WAIT)
    assert result.seconds >= 2 * SHORT_WAIT and ADVICE not in result.notes[-1]


@pytest.mark.compiled
def test_a_proof_that_is_in_reach_is_waited_for(short_wait):
    result = rushsolve.solve(shuffled(5, 5, 24, 56, seed=9))
    assert (result.optimal, result.moves, result.algorithm) == (True, 46, "idastar")
    assert result.seconds > SHORT_WAIT
