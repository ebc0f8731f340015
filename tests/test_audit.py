"""`audit`, against distances that are worked out without it."""

import math
from random import Random

import naive
import pytest
from running import ROOT
from test_plain_search import random_map

import rushsolve
from rushsolve import OptionError, audit, define, parse
from rushsolve.engine.outcome import Interrupted

(EIGHT,) = parse("5 3 8/1 6 7/4 0 2")
(FIVE,) = parse("2 3 5/1 4 0")


@pytest.mark.compiled
def test_manhattan_on_the_eight_puzzle():
    found = audit(EIGHT, "manhattan")
    assert (found.status, found.states, found.worst) == ("audited", 181_440, None)
    assert (found.admissible, found.consistent, found.kind) == (True, True, "tiles")


@pytest.mark.compiled
def test_twice_manhattan_on_the_eight_puzzle():
    found = audit(EIGHT, "2*manhattan")
    assert (found.states, found.admissible, found.consistent) == (181_440, False, False)
    assert (found.worst["value"], found.worst["distance"]) == (44, 22)
    assert rushsolve.solve(*parse(found.worst["puzzle"])).moves == 22


@pytest.mark.parametrize("metric", ["moves", "steps"])
@pytest.mark.parametrize("seed", range(4))
def test_one_overestimate_on_a_board_is_found(seed, metric):
    random = Random(seed)
    board, graph = naive.hard_board(random, metric, most=300)
    values = dict(graph.to_goal)

    def heuristic(position):
        return values[tuple(position.vehicles.values())]

    exact = audit(board, heuristic, metric=metric)
    assert (exact.states, exact.admissible, exact.consistent) == (len(values), True, True)
    assert audit(board, "chain", metric=metric).admissible
    state = random.choice(list(values))
    values[state] += 1
    found = audit(board, heuristic, metric=metric)
    assert found.worst_position == naive.board_with(board, state)
    assert (found.worst["value"], found.worst["distance"]) == (values[state], values[state] - 1)


def test_costs_and_one_way_moves():
    verdicts = set()
    for seed in range(150):
        roads, true, guesses = random_map(seed)
        guesses = {at: guess * (1, 1.5, 0.01)[seed % 3] for at, guess in guesses.items()}
        five = 0, roads.get, lambda _, to: to, int, (len(roads) - 1).__eq__
        puzzle = define(*five, cost=lambda a, b, roads=roads: roads[a][b], heuristic=guesses.get)
        reached = naive.distances([0], roads.get)
        admissible = all(guesses[at] <= true.get(at, math.inf) + 1e-9 for at in reached)
        consistent = all(
            guesses[a] <= cost + guesses[b] + 1e-9 for a in reached for b, cost in roads[a].items()
        )
        found = audit(puzzle)
        assert (found.states, found.admissible) == (len(reached), admissible), seed
        assert found.consistent == consistent, seed
        verdicts.add((admissible, consistent))
    assert verdicts == {(True, True), (True, False), (False, False)}


def test_a_part_of_the_states_proves_nothing_good():
    (fifteen,) = parse("5 1 2 3/9 6 7 4/13 10 11 8/0 14 15 12")
    good, bad = (audit(fifteen, name, max_states=500) for name in ("manhattan", "2*manhattan"))
    assert (good.states, good.admissible, good.consistent) == (500, None, None)
    assert (bad.status, bad.admissible, bad.consistent) == ("limit", False, False)
    assert rushsolve.solve(bad.worst_position).moves == bad.worst["distance"]


def test_a_sudoku_is_never_wholly_tried():
    (sudoku,) = rushsolve.load(ROOT / "puzzles/sudoku/minimal.txt")
    assert audit(sudoku, lambda position: 0).admissible is None


def test_a_value_above_zero_at_the_goal_is_neither():
    found = audit(FIVE, lambda position, depth: 0.5)
    assert (found.admissible, found.consistent, found.worst["distance"]) == (False, False, 0)


def test_a_false_dead_end_has_no_value():
    assert audit(FIVE, lambda position: math.inf).worst["value"] is None


def test_depth_and_tie_breakers_are_left_out(tmp_path):
    assert audit(FIVE, "depth+0.5*manhattan+0.5*misplaced,9*manhattan").admissible
    (tmp_path / "my.py").write_text("def h(position, depth): return depth, 99")
    assert audit(FIVE, f"{tmp_path}/my.py:h").admissible


@pytest.mark.parametrize(
    ("scorer", "words"),
    [("blockers", "unknown scorer term"), (lambda p: None, "return a number"), (7, "must be text")],
)
def test_a_bad_heuristic_is_refused(scorer, words):
    with pytest.raises(OptionError, match=words):
        audit(FIVE, scorer)


def test_the_depth_is_passed_only_where_it_is_required(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def one(position): return 0\ndef two(position, depth): return depth"
    )
    (puzzle,) = rushsolve.parse("1 2 3/0 4 5")
    for name in "one", "two":
        assert rushsolve.audit(puzzle, f"{tmp_path / 'mine.py'}:{name}").admissible
    assert rushsolve.audit(puzzle, lambda position, value=99: value).worst["value"] == 99


def test_ctrl_c_keeps_what_was_found():
    values = iter([9] * 20)

    def heuristic(position):
        for value in values:
            return value
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        audit(FIVE, heuristic)
    assert (caught.value.outcome.states, caught.value.outcome.admissible) == (20, False)
