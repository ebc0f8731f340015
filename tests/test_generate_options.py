"""`generate --minimal` and `--toy`, and the board that it gives when it falls short."""

import re
from collections import Counter
from itertools import count
from random import Random

import naive
import pytest

from rushsolve import OptionError, generate, parse, solve
from rushsolve.families.rushhour.generator import RushHourMaker
from rushsolve.families.rushhour.rules import RushHourRules
from rushsolve.puzzle import Puzzle

compiled = pytest.mark.compiled


def without_one(rules):
    """The board without each of its walls in turn, and each of its vehicles but the target."""
    target = rules.vehicles[rules.target]
    others = [vehicle for vehicle in rules.vehicles if vehicle != target]
    for gone in *others, *rules.walls:
        vehicles = [target, *(vehicle for vehicle in others if vehicle != gone)]
        walls = tuple(wall for wall in rules.walls if wall != gone)
        smaller = RushHourRules(rules.height, rules.width, vehicles, 0, "right", walls)
        yield Puzzle(smaller, RushHourMaker.family)


def is_minimal(board):
    moves = naive.rush_hour_graph(board).shortest
    shorter = (naive.rush_hour_graph(each).shortest < moves for each in without_one(board.rules))
    return moves > 0 and all(shorter)


@pytest.mark.parametrize(
    "size, moves, walls",
    [
        (4, (2, 3), 0),
        pytest.param(5, (6, 9), 1, marks=compiled),
    ],
)
def test_minimal_boards_need_every_vehicle_and_wall(size, moves, walls):
    options = {"size": size, "walls": walls, "seed": 1}
    boards = list(generate(moves, 2, minimal=True, **options))
    assert [len(board.rules.walls) for board in boards] == [walls] * 2
    assert all(map(is_minimal, boards))
    assert not all(map(is_minimal, generate(moves, 2, **options)))


@compiled
def test_toy_boards_have_the_toys_pieces_and_read_back(cli):
    command = "generate", "--toy", "--minimal", "--moves", "6..12", "--count", 4, "--seed", 1
    ran = cli(*command, "-j", 1)
    boards = parse(ran.out)
    assert boards == list(generate((6, 12), 4, toy=True, minimal=True, seed=1))
    for board, line in zip(boards, ran.out.splitlines(), strict=True):
        result = solve(board, algorithm="bfs")
        assert line.endswith(f" # {result.moves} moves") and not board.notes
        assert board.rules.vehicles[board.rules.target].label == "X"
        for vehicle in board.rules.vehicles:
            assert vehicle.label in {2: "XABCDEFGHIJK", 3: "OPQR"}[vehicle.length]
        assert "mint car" in " ".join(board.say(*result.solution))


@pytest.mark.parametrize("toy", [True, False])
def test_only_the_toy_runs_out_of_cars_and_trucks(toy):
    sampler, random, most = RushHourMaker(None, 0, toy=toy).boards, Random(1), Counter()
    for _ in range(150):
        board = sampler.solved(random, 20, 0)
        for _ in range(10):
            board = sampler.mutated(board, random)
            most |= Counter(vehicle.length for vehicle in board.vehicles)
    assert most == {2: 12, 3: 4} if toy else most[2] > 12 and most[3] > 4


@pytest.mark.parametrize(
    "options, words",
    [
        ({"toy": True, "size": 7}, "leave out --size or --toy"),
        ({"toy": True, "walls": 1}, "leave out --walls or --toy"),
        ({"toy": True, "kind": "tiles"}, "--toy is for Rush Hour"),
        ({"minimal": True, "kind": "blocks"}, "--minimal is for Rush Hour"),
        ({"toy": True, "moves": 52}, "ask for fewer$"),
    ],
)
def test_options_that_clash_are_refused(options, words):
    with pytest.raises(OptionError, match=words):
        generate(**options)


def check_longest(message):
    moves, line = re.search(r"the longest .* takes (\d+) moves?, and is (.*)", message).groups()
    (board,) = parse(line)
    assert solve(board, algorithm="bfs").moves == int(moves) and not board.notes
    return int(moves)


@compiled
def test_falling_short_gives_the_longest_board(cli):
    ran = cli("generate", "--size", 4, "--moves", 60, "--seed", 1, "-j", 1)
    assert (ran.code, ran.out, check_longest(ran.err)) == (3, "", 7)


@compiled
@pytest.mark.parametrize(
    "kind, size, seconds", [("rushhour", 4, 9), ("blocks", 3, 9), ("gravebox", 4, 3)]
)
def test_so_does_the_time_limit_in_python(kind, size, seconds, monkeypatch):
    clock = count(0, 0.01).__next__
    monkeypatch.setattr("rushsolve.generating.effort.perf_counter", clock)
    with pytest.warns(UserWarning, match="the time limit was reached; ") as warned:
        assert not list(generate(90, kind=kind, size=size, seed=1, time_limit=seconds))
    assert check_longest(str(warned[0].message)) < 90
