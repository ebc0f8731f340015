"""`search()` with costs and heuristics, against networkx."""

import math
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

import naive
import networkx
import pytest
from running import ROOT

import rushsolve
from rushsolve import OptionError, search

ROMANIA = {}
exec((ROOT / "puzzles/models/romania.py").read_text(), ROMANIA)
PROVING = [{}, {"algorithm": "astar"}, {"algorithm": "idastar"}, {"scorer": "depth"}]
PROVING += [{"scorer": "depth+estimate"}, {"scorer": "2*depth+0.5*estimate,depth"}]
OTHERS = [{"algorithm": name} for name in ("bfs", "dfs", "best-first")]
OTHERS += [{"scorer": "depth+3*estimate"}]


def route(roads, start, end, **options):
    """`roads` maps a place to the cost of going to each of its neighbours."""
    options.setdefault("cost", lambda here, to: roads[here][to])
    five = start, roads.__getitem__, lambda _, to: to, lambda at: at, lambda at: at == end
    return search(*five, **options)


def to_bucharest(**options):
    return route(ROMANIA["ROADS"], "Arad", "Bucharest", **options)


def random_map(seed):
    """One-way roads, many of them free, and a heuristic that is admissible but erratic."""
    random = Random(seed)
    size = random.randint(2, 40)
    graph = networkx.gnm_random_graph(size, random.randint(size, 4 * size), seed, directed=True)
    toll = random.choice([random.randint, random.uniform])
    for _, _, road in graph.edges(data=True):
        road["weight"] = 0 if random.random() < 0.25 else toll(1, 9)
    true = networkx.shortest_path_length(graph, target=size - 1, weight="weight")
    guesses = {at: true.get(at, math.inf) * random.choice([0.1, 0.5, 1]) for at in graph}
    roads = {at: {to: road["weight"] for to, road in graph[at].items()} for at in graph}
    return roads, true, guesses


def test_random_weighted_graphs_cost_what_networkx_says():
    inconsistent = unsolvable = 0
    for seed in range(300):
        roads, true, guesses = random_map(seed)
        inconsistent += any(guesses[a] > c + guesses[b] for a in true for b, c in roads[a].items())
        unsolvable += 0 not in true
        for how in PROVING + OTHERS:
            found = route(roads, 0, len(roads) - 1, heuristic=guesses.get, admissible=True, **how)
            if 0 not in true:
                assert (found.status, found.cost) == ("unsolvable", None), (seed, how)
                continue
            # From Python 3.12, `sum` rounds floats otherwise than adding one by one.
            *_, paid = accumulate((roads[a][b] for a, b in pairwise(found.path)), initial=0)
            assert found.cost == paid, (seed, how)
            assert found.optimal or how in OTHERS, (seed, how)
            assert found.cost == pytest.approx(true[0]) or not found.optimal, (seed, how)
            assert found.lower_bound <= true[0] + 1e-9, (seed, how)
    assert inconsistent > 100 and unsolvable > 20


def test_a_scorer_function_of_depth_plus_a_bound_finds_the_cheapest():
    for seed in range(100):
        roads, true, guesses = random_map(seed)
        found = route(roads, 0, len(roads) - 1, scorer=lambda at, g, h=guesses: g + h[at])
        assert (found.cost, found.optimal) == (pytest.approx(true.get(0)), found.cost == 0)


def test_arad_to_bucharest():
    blind, informed = to_bucharest(), to_bucharest(heuristic=ROMANIA["heuristic"], admissible=True)
    assert (blind.cost, blind.optimal, blind.expanded) == (418, True, 12)
    assert (informed.cost, informed.optimal, informed.expanded) == (418, True, 5)
    assert informed.algorithm == "astar"
    assert informed.path == ["Arad", "Sibiu", "Rimnicu", "Pitesti", "Bucharest"]


def test_without_costs_the_cost_is_the_number_of_moves():
    assert to_bucharest(cost=None).cost == 3


@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional"])
def test_a_search_that_counts_moves_claims_nothing_about_costs(algorithm):
    found = to_bucharest(algorithm=algorithm, goal="Bucharest")
    assert (found.cost, found.optimal, found.lower_bound) == (450, False, 0)
    assert "ignores the costs" in found.notes[0]


def test_a_heuristic_proves_nothing_without_the_users_word():
    found = to_bucharest(heuristic=ROMANIA["heuristic"])
    assert (found.cost, found.optimal, found.lower_bound) == (418, False, 0)
    assert "admissible" in found.notes[0]


def test_a_word_that_the_solution_disproves_is_not_taken():
    found = to_bucharest(heuristic=lambda city: 2 * ROMANIA["heuristic"](city), admissible=True)
    assert (found.cost, found.optimal, found.lower_bound) == (450, False, 0)
    assert "not admissible" in found.notes[0]


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
def test_a_dead_end_is_believed_only_of_an_admissible_heuristic(algorithm):
    found = to_bucharest(heuristic=lambda city: math.inf, algorithm=algorithm)
    assert (found.status, found.optimal) == ("solved", False)


def test_astar_with_no_heuristic_says_so():
    assert "no heuristic" in to_bucharest(algorithm="astar").notes[0]
    assert to_bucharest().notes == []


@pytest.mark.parametrize("unit", [1, Fraction(1, 10**30), 10**400])
def test_costs_that_floats_cannot_tell_apart(unit):
    roads = {"a": {"b": (2**60 + 1) * unit, "c": 2**60 * unit}, "b": {"z": 0}, "c": {"z": 0}}
    found = route(roads, "a", "z")
    assert (found.solution, found.cost, found.optimal) == (["c", "z"], 2**60 * unit, True)


@pytest.mark.parametrize("lengths", [[1], [1, 2], [0, 1, 2, 3]])
@pytest.mark.parametrize("numbers", [[0, 1, -2.5], [1, Fraction(1, 3), 10**400, 10**400 + 1]])
def test_states_come_in_the_order_of_their_scores_and_then_of_their_age(lengths, numbers):
    random, popped = Random(0), []
    scores = [tuple(random.choices(numbers, k=random.choice(lengths))) for _ in range(300)]
    five = 0, lambda at: [] if at else range(1, 300), lambda _, to: to, int, popped.append
    search(*five, scorer=lambda at, depth: scores[at])
    assert popped[1:] == sorted(range(1, 300), key=scores.__getitem__)


@pytest.mark.parametrize("how", [{}, {"algorithm": "idastar"}, {"algorithm": "dfs"}])
@pytest.mark.parametrize("cost", [-1, -0.5, math.nan, math.inf, None, "1"])
def test_a_bad_cost_is_refused(cost, how):
    with pytest.raises(OptionError, match=r"has the cost .* 0 or more"):
        to_bucharest(cost=lambda city, move: cost, **how)


@pytest.mark.parametrize("value", [-1, math.nan, None, (1, 2)])
def test_a_bad_estimate_is_refused(value):
    with pytest.raises(OptionError, match=r"the heuristic returned .* 'Sibiu'"):
        to_bucharest(heuristic=lambda city: value if city == "Sibiu" else 0)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"heuristic": {"Arad": 1}}, "`heuristic` must be a function"),
        ({"admissible": "no"}, "True or False"),
        ({"goal": "Sibiu"}, "`is_goal` rejects it"),
        ({"algorithm": "bidirectional"}, "its `goal`"),
        ({"scorer": "estimate"}, "unknown scorer term"),
        ({"progress": True}, "must be a function"),
        *[({"max_states": bad}, "whole number") for bad in (0, -3, 1.5, "9", math.nan)],
    ],
)
def test_a_bad_keyword_is_named(options, words):
    with pytest.raises(OptionError, match=words):
        to_bucharest(**options)


def test_a_goal_allows_a_search_from_both_ends():
    five = 0, lambda n: [-1, 1], int.__add__, int, (50).__eq__
    both = search(*five, goal=50, algorithm="bidirectional")
    assert (both.algorithm, both.moves, both.optimal) == ("bidirectional", 50, True)
    one_way = {0: [1, 2], 1: [], 2: [], 3: [1]}
    assert route(one_way, 0, 3, goal=3, cost=None).status == "unsolvable"
    with pytest.raises(OptionError, match="undo"):
        route(one_way, 0, 3, goal=3, cost=None, algorithm="bidirectional")


@pytest.mark.parametrize("algorithm", ["bfs", "astar", "idastar"])
@pytest.mark.parametrize("copy", [lambda state: state, list])
def test_each_search_refuses_an_apply_that_changes_its_state(algorithm, copy):
    def grow(state, move):
        state[0].append(move)
        return copy(state)

    with pytest.raises(OptionError, match="must copy"):
        search([[]], lambda state: [1], grow, str, lambda state: False, algorithm=algorithm)


def test_progress_is_told_the_counts(steady_clock):
    told = []
    endless = 0, lambda n: [1], int.__add__, int, lambda n: False
    found = search(*endless, time_limit=0.2, progress=told.append)
    counts = [progress.states for progress in told]
    assert counts and counts == sorted(set(counts)) and counts[-1] <= found.expanded
    assert told[-1].bound == told[-1].states


def manhattan(position, depth):
    homes = {tile: (r, c) for r, row in enumerate(position.goal) for c, tile in enumerate(row)}
    tiles = [(t, r, c) for r, row in enumerate(position.rows) for c, t in enumerate(row)]
    return depth + sum(abs(r - homes[t][0]) + abs(c - homes[t][1]) for t, r, c in tiles if t != "0")


def test_depth_plus_manhattan_as_a_function_takes_nineteen_moves():
    (puzzle,) = rushsolve.parse("5 3 8/1 6 7/4 0 2")
    assert rushsolve.solve(puzzle, scorer=manhattan).moves == 19


@pytest.mark.parametrize("metric", ["moves", "steps"])
@pytest.mark.parametrize("seed", range(5))
def test_an_erratic_bound_as_a_function_finds_the_shortest_on_a_board(seed, metric):
    random = Random(seed)
    board, graph = naive.hard_board(random, metric, most=300)
    bounds = {state: random.randint(0, left) for state, left in graph.to_goal.items()}

    def score(position, depth):
        return depth + bounds[tuple(position.vehicles.values())]

    assert rushsolve.solve(board, scorer=score, metric=metric).cost == graph.shortest
