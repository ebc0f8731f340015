"""`auto` on a user's own puzzle uses its goal and its heuristic, and checks what they promise."""

import re
from random import Random

import networkx
import pytest

from rushsolve import OptionError, compare, define, parse, search, solve
from rushsolve.engine.plain import solver


def walk(graph, goal, **options):
    five = 0, lambda at: list(graph[at]), lambda _, to: to, None, lambda at: at == goal
    return search(*five, goal=goal, **options)


def pancakes(count, seed):
    stack, goal = Random(seed).sample(range(count), count), tuple(range(count))

    def gaps(stack):
        return sum(abs(a - b) > 1 for a, b in zip(stack, (*stack[1:], count), strict=True))

    def flip(stack, size):
        return stack[:size][::-1] + stack[size:]

    return (tuple(stack), lambda _: range(2, count + 1), flip, None, goal.__eq__), gaps, goal


def test_with_a_goal_it_searches_from_both_ends():
    five, _, goal = pancakes(8, seed=3)
    both, forward = search(*five, goal=goal), search(*five)
    assert (both.algorithm, forward.algorithm) == ("bidirectional", "bfs")
    assert both.optimal and both.moves == forward.moves and both.expanded * 5 < forward.expanded
    assert "assumes that `goal`" in both.notes[0]


def test_with_a_heuristic_it_has_a_solution_long_before_a_proof():
    five, gaps, goal = pancakes(60, seed=1)
    found = search(*five, heuristic=gaps, admissible=True, max_states=1500)
    assert (found.status, found.optimal, found.algorithm) == ("solved", False, "auto")
    assert found.path[-1] == goal and gaps(five[0]) <= found.lower_bound < found.moves < 90
    alone = search(*five, heuristic=gaps, admissible=True, max_states=1500, algorithm="astar")
    assert alone.status == "limit"


def test_a_weak_heuristic_leaves_the_proof_to_the_search_from_both_ends():
    five, _, goal = pancakes(9, seed=2)
    found = search(*five, heuristic=lambda _: 0, admissible=True, goal=goal)
    assert (found.algorithm, found.optimal) == ("bidirectional", True)
    assert found.moves == search(*five, goal=goal).moves


@pytest.mark.parametrize("seed", range(8))
def test_taking_turns_still_ends_in_a_shortest_solution(seed, monkeypatch):
    monkeypatch.setattr(solver, "OPENING_WORK", 0)
    monkeypatch.setattr(solver, "PACE", 10)
    five, gaps, goal = pancakes(7, seed)
    shortest = search(*five).moves
    for more in {}, {"goal": goal}:
        found = search(*five, heuristic=gaps, admissible=True, **more)
        assert (found.moves, found.optimal) == (shortest, True)
    unproved = search(*five, heuristic=lambda stack: 3 * gaps(stack))
    assert unproved.status == "solved" and not unproved.optimal


def test_two_way_graphs_agree_with_networkx():
    for seed in range(300):
        graph = networkx.gnm_random_graph(30, 25 + seed % 30, seed)
        true = networkx.shortest_path_length(graph, 0).get(29)
        found = walk(graph, 29, algorithm="bidirectional")
        assert (found.moves, found.optimal) == (true, true is not None), seed
        assert found.status == ("unsolvable" if true is None else "solved")


def test_one_way_graphs_are_never_falsely_unsolvable(monkeypatch):
    named = 0
    for seed in range(500):
        graph = networkx.gnm_random_graph(20, 24, seed).to_directed()
        graph.remove_edges_from(Random(seed).sample(sorted(graph.edges), 1 + seed % 12))
        true = networkx.shortest_path_length(graph, 0).get(19)
        assert walk(graph, 19).moves == true, seed  # Small enough for BFS to settle.
        with monkeypatch.context() as patch:
            patch.setattr(solver, "OPENING_STATES", 1)
            assert (walk(graph, 19).status == "unsolvable") == (true is None), seed
        try:
            found = walk(graph, 19, algorithm="bidirectional")
        except OptionError as error:
            source, target = map(int, re.search(r"from (\d+) to (\d+)", str(error)).groups())
            assert graph.has_edge(source, target) and not graph.has_edge(target, source), seed
            named += 1
        else:
            assert (found.status == "unsolvable") == (true is None), seed
    assert 100 < named < 490


def test_the_move_that_cannot_be_undone_is_named():
    roads = {"S": ["A", "B"], "A": ["G"], "B": [], "G": []}
    five = "S", roads.get, lambda _, to: to, None, "G".__eq__
    with pytest.raises(OptionError, match=r"nothing undoes the move '[AB]' from 'S'"):
        search(*five, goal="G", algorithm="bidirectional")
    assert search(*five, goal="G").solution == ["A", "G"]


def test_auto_goes_on_without_a_promise_that_is_broken():
    found = search(0, lambda n: [1, 2], int.__add__, None, (5000).__eq__, goal=5000)
    assert (found.moves, found.optimal, found.algorithm) == (2500, True, "bfs")
    assert "nothing undoes the move" in found.notes[0]


def test_a_second_goal_state_breaks_the_promise_too():
    five = 0, lambda n: [-1, 1], int.__add__, None, lambda n: n in (-700, 5000)
    assert search(*five, goal=5000).moves == 700


def test_a_key_of_none_compares_states_by_their_contents():
    five = {"at": [0]}, lambda _: [1, -1], lambda s, m: {"at": [(s["at"][0] + m) % 9]}, None, bool
    five = *five[:4], lambda state: False
    assert search(*five).stored == solve(define(*five)).stored == 9


def test_the_wording_of_a_note_decides_nothing():
    (puzzle,) = parse("Level 5 was reached today\n..B...\n..B...\nAAB...\n" + "......\n" * 3)
    assert "was reached" in puzzle.notes[0]
    (summary,) = compare(puzzle, ["dfs"])
    assert (summary.solved, summary.proved, summary.stopped) == (1, 0, 0)


def test_a_lower_bound_from_both_ends_says_what_it_rests_on():
    """From 2 there is a one-way move to the goal, which the backward search can't see."""

    def moves(state):
        return [n for n in (state - 1, state + 1) if -9 <= n <= 20] + [20] * (state == 2)

    five = 0, moves, lambda state, move: move, None, lambda state: state == 20
    result = search(*five, goal=20, algorithm="bidirectional", max_states=6)
    assert result.status == "limit" and result.lower_bound > search(*five).moves
    assert "the lower bound assumes" in result.notes[0]
