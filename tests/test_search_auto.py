"""The searches that only `auto` runs, against plain BFS, and how they take turns."""

from itertools import count, pairwise
from pathlib import Path
from random import Random

import naive
import pytest
from families import GraveBox, RushHour

import rushsolve
from rushsolve.engine.auto import auto
from rushsolve.engine.budget import Budget, LimitReachedError
from rushsolve.engine.buffers import COMPILED
from rushsolve.engine.presets import beam, begin, shortcut
from rushsolve.engine.run import Run
from rushsolve.engine.turns import prover_turns, take_turns
from rushsolve.families.gravebox.rules import in_middle_row
from rushsolve.families.rushhour.partial.search import PartialOrder
from rushsolve.families.rushhour.partial.turns import PlanFinder
from rushsolve.families.rushhour.rules import Vehicle
from rushsolve.replay import replay

SEEDS = range(30 if COMPILED else 3)
METRICS = ["moves", "steps"]
BOARDS = Path(__file__).parent / "crowded"


def solves(puzzle, solution):
    played = replay(puzzle, solution)
    return played.error is None and puzzle.rules.is_goal(played.state)


def new_run(puzzle, metric="moves", **limits):
    return Run(puzzle.problem(metric), Budget(**limits), "auto")


def plan_search(board, metric, effort):
    run = new_run(board, metric)
    run.advance(PartialOrder(run.problem.lanes, metric == "steps", run.budget), effort)
    return run


def agrees(board, metric, shortest, effort):
    """Checks what partial-order planning says after so many plans. Returns whether it is done."""
    run = plan_search(board, metric, effort)
    if shortest is None:
        assert run.solution is None
    else:
        assert run.bound <= shortest, board.forms.line(board.rules.start)
    if run.solution is not None:
        assert solves(board, run.solution) and run.length == run.bound == shortest
    return run.settled


def spend_rounds(turns, rounds):
    for taken in turns:
        rounds -= taken
        if rounds <= 0:
            return


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("seed", SEEDS)
def test_partial_order_agrees_with_a_naive_search(seed, metric):
    random = Random(f"partial {seed}")
    board, graph = naive.hard_board(random, metric, least=7, most=400)
    states = random.sample(list(graph.to_goal.items()), min(60, len(graph.to_goal)))
    effort = 20_000 if COMPILED else 300
    done = [agrees(naive.board_with(board, at), metric, far, effort) for at, far in states]
    assert any(done)


@pytest.mark.compiled
@pytest.mark.parametrize("metric", METRICS)
def test_partial_order_agrees_with_bfs_on_any_board(metric):
    random = Random(f"any {metric}")
    statuses = []
    for _ in range(1000):
        height, width = random.randint(4, 8), random.randint(4, 8)
        board = naive.random_board(random, height, width, random.uniform(0.6, 0.9), walls=1)
        plain = new_run(board, metric)
        plain.advance(begin("bfs", plain.problem, plain.budget), 5000)
        shortest = None if plain.solution is None else plain.length
        searched = plain.settled and not plain.problem.obstacle()
        if searched and agrees(board, metric, shortest, 2000):
            statuses.append(shortest is None)
    assert min(statuses.count(True), statuses.count(False)) > 100


def test_a_way_that_is_stuck_far_out_may_still_be_gone_a_little():
    # Going up, L would need itself two squares down, which can't be. One square down will do.
    (board,) = rushsolve.parse(".BBB..\nI..KCC\nIAAK.L\nI#EE.L\nJ...FF\nJ..#HH")
    assert agrees(board, "moves", 5, 1000)


@pytest.mark.compiled
@pytest.mark.parametrize("number", ["02", "07", "11", "12"])
def test_partial_order_agrees_with_a_naive_search_on_tangled_boards(number):
    (board,) = rushsolve.load(Path(__file__).parent.parent / "puzzles/rushhour" / f"{number}.txt")
    near = [pair for pair in naive.rush_hour_graph(board).to_goal.items() if pair[1] <= 16]
    states = Random(0).sample(near, min(150, len(near)))
    assert sum(agrees(naive.board_with(board, at), "moves", far, 5000) for at, far in states)


@pytest.mark.compiled
def test_a_plan_with_too_many_moves_proves_no_more_than_it_has_seen():
    cars = [Vehicle("X", 0, 0, 2, True)]
    cars += [Vehicle(f"v{r}-{c}", r, c, 2, False) for r in range(0, 14, 2) for c in range(2, 16)]
    board = RushHour(16, 16, cars, 0)
    run = plan_search(board, "moves", 10**6)
    assert (run.solution, run.bound) == (None, 99)
    result = rushsolve.solve(board)
    assert (result.moves, result.optimal) == (99, True)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("seed", SEEDS[:10])
def test_every_repair_is_a_solution(seed, metric):
    board, graph = naive.hard_board(Random(f"repair {seed}"), metric, least=6, most=400)
    run = new_run(board, metric)
    run.offer(rushsolve.solve(board, algorithm="dfs").solution)
    turns = PlanFinder(run, run.problem.lanes, metric == "steps").turns()
    for _ in range(40 if COMPILED else 4):
        next(turns)
        assert solves(board, run.solution) and run.length >= graph.shortest
    assert run.bound == 0


@pytest.mark.compiled
def test_a_crowded_board_is_solved_at_once_and_then_shortened():
    (board,) = rushsolve.load(BOARDS / "16x16.csv")
    run = new_run(board)
    turns = PlanFinder(run, run.problem.lanes, False).turns()
    while run.solution is None:
        next(turns)
    assert run.expanded < 5000 and run.length > 33
    spend_rounds(turns, 2)
    assert solves(board, run.solution) and run.length <= 33


@pytest.mark.compiled
def test_a_proof_is_the_same_however_the_run_is_sliced(monkeypatch):
    (board,) = rushsolve.load(BOARDS / "12x12.csv")
    first = rushsolve.solve(board)
    monkeypatch.setattr("rushsolve.engine.budget.SLICE", 2e-4)
    second = rushsolve.solve(board)
    assert (first.moves, first.optimal, first.algorithm) == (23, True, "partial-order")
    assert (first.solution, first.expanded) == (second.solution, second.expanded)


@pytest.mark.parametrize("seed", SEEDS[:15])
def test_a_beam_that_drops_nothing_finds_a_solution_if_there_is_one(seed):
    box = naive.random_box(Random(seed))
    run = new_run(box)
    run.advance(beam(run.problem, run.budget, 10**6))
    assert run.length == naive.box_graph(box).shortest or run.solution is None
    assert (run.solution is None) == (naive.box_graph(box).shortest is None)
    assert run.bound == 0


@pytest.mark.compiled
def test_a_narrow_beam_solves_the_widest_box():
    start = [2, 7, 11, 4, 9, 12, 1, 6, 3, 10, 8, 5]
    box = GraveBox(in_middle_row(start), in_middle_row(sorted(start)))
    run = new_run(box)
    run.advance(beam(run.problem, run.budget, 1000))
    assert solves(box, run.solution) and run.length <= 60 and run.stored < 200_000


@pytest.mark.parametrize("seed", SEEDS[:15])
def test_a_wide_enough_shortcut_is_the_shortest_path(seed):
    box = naive.random_box(Random(seed))
    detour = rushsolve.solve(box, algorithm="dfs").solution
    if detour is None:
        assert naive.box_graph(box).shortest is None
        return
    run = new_run(box)
    run.advance(shortcut(run.problem, run.budget, run.problem.plan.path_along(detour), 10**6))
    assert solves(box, run.solution) and run.length == naive.box_graph(box).shortest


@pytest.mark.parametrize("seed", SEEDS[:15])
@pytest.mark.parametrize("kind", ["box", *METRICS])
def test_auto_is_right_without_its_opening(seed, kind):
    random = Random(f"turns {seed}")
    if kind == "box":
        puzzle = naive.random_box(random)
        run, shortest = new_run(puzzle), naive.box_graph(puzzle).shortest
    else:
        puzzle, graph = naive.hard_board(random, kind, least=6, most=400)
        run, shortest = new_run(puzzle, kind), graph.shortest
    run.problem.plan = run.problem.plan._replace(opening_states=1)
    auto(run)
    assert run.settled
    assert (run.solution is None) if shortest is None else (run.length == shortest)
    assert shortest is None or solves(puzzle, run.solution)


def test_searches_get_turns_by_the_rounds_that_they_take():
    order = []

    def turns(name, rounds):
        for _ in range(4):
            order.append(name)
            yield rounds

    take_turns(new_run(naive.random_box(Random(0))), [turns("a", 3), turns("b", 1)])
    assert "".join(order) == "abbbabaa"


def test_the_time_limit_holds_however_short_the_turns_are():
    run = new_run(naive.random_box(Random(0)), seconds=0.01)
    with pytest.raises(LimitReachedError, match="time limit"):
        take_turns(run, [(1.0 for _ in count())])


@pytest.mark.compiled
def test_a_spare_prover_that_lags_gives_way_before_the_memory_limit():
    (board,) = rushsolve.load(BOARDS / "16x16.csv")
    run = new_run(board, memory=60 << 20)
    run.bound = 20
    search = begin("bfs", run.problem, run.budget)
    sizes = [search.stored() for _ in prover_turns(run, "bfs", None, 100_000, search)]
    assert not search.finished and all(one < two for one, two in pairwise(sizes))


@pytest.mark.compiled
def test_a_tight_board_with_no_solution_is_left_to_bfs():
    (board,) = rushsolve.parse(
        "..PP.L.U/ERCCCLNU/ERYYQLNS/AAJHQ..S/aaJH.TTS/FFMWBBII/ZZMWKDDD/VVMWK.GG"
    )
    bfs, result = rushsolve.solve(board, algorithm="bfs"), rushsolve.solve(board)
    assert bfs.status == result.status == "unsolvable"
    assert result.expanded < 4 * bfs.expanded


@pytest.mark.compiled
def test_a_first_solution_comes_as_soon_when_steps_are_counted():
    (board,) = rushsolve.parse(
        "aa.ZZ.TTQ/.FFFDDffQ/VV.hSSPCQ/AAMh.cPC./e.MJJcYYY/eKKR.HHE./IINRBBWEL/dgNUb.WEL/dgNUbGG.L"
    )
    assert solves(board, rushsolve.solve(board, metric="steps", max_states=20_000).solution)


def test_a_box_whose_tiles_cover_the_wrong_colours_needs_no_search():
    (box,) = rushsolve.parse("start: 3 9 5 6 0 4 1 8 7 2 0 0; goal: 1 2 3 4 5 6 7 8 9 0 0 0")
    result = rushsolve.solve(box, max_states=1000)
    assert (result.status, result.expanded) == ("unsolvable", 0)
    assert "the start has 4 and the goal has 5" in result.notes[-1]


def test_no_move_in_a_box_leads_to_an_obstacle():
    random, goal = Random(1), in_middle_row([1, 1, 0, 2, 3, 3, 0])
    box, state = GraveBox(goal, goal), goal
    for _ in range(100):
        state = box.notation.play(state, random.choice(list(box.notation.legal(state))))
        assert GraveBox(state, goal).problem("moves").obstacle() is None
