"""The named searches against the loops of a textbook, with the tie rules of docs/search.md."""

from collections import deque
from heapq import heappop, heappush
from itertools import count
from math import inf
from random import Random
from statistics import mean

import pytest
from running import ROOT

import rushsolve
from rushsolve.engine.budget import Budget
from rushsolve.engine.plain.problem import as_plain
from rushsolve.engine.store import Store

PUZZLES = {
    "rushhour": "rushhour/01.txt",
    "rushhour 2": "rushhour/03.txt",
    "wide": "..B..C...../..B..C...../AAB..C...../..DD......./.........../"
    "EE........./FF........./GG.........",
    "stuck": "..B.CC/..B.../AAB.../DDEEF./....F./......".replace("DDEEF.", "DD#.F."),
    "tiles": "2 3 5/1 4 0",
    "eight": "4 1 3/7 0 6/5 2 8",
    "gravebox": "kind: gravebox; start: 0 0 0 0/3 4 1 2/0 0 0 0; goal: 1 2 3 4",
    "blocks": "kind: blocks; start: BAAC/BAAC/DEFG/H..I; goal: ..../..../.AA./.AA.",
    "pegs": "kind: pegs\n0\n11\n111\n1111\n11111",
    "hanoi": "models/hanoi.py",
    "romania": "models/romania.py",
}


def puzzle_of(name):
    text = PUZZLES[name]
    if text.endswith(".py"):
        return rushsolve.load_model(ROOT / "puzzles" / text)
    return (rushsolve.load(ROOT / "puzzles" / text) if ".txt" in text else rushsolve.parse(text))[0]


class Textbook:
    """A problem that counts, made of the puzzle's plain rules. Only `estimate` is the engine's."""

    def __init__(self, puzzle, algorithm, metric="moves"):
        self.puzzle, self.rules, self.metric = puzzle, puzzle.rules, metric
        self.start, self.key, self.is_goal = self.rules.start, self.rules.key, self.rules.is_goal
        self.expanded = self.generated = 0
        self.is_bfs = algorithm == "bfs"
        problem = puzzle.problem(metric)
        self.plain = as_plain(problem, Budget())
        self.is_narrow = getattr(problem, "narrow", False)
        if puzzle.kind == "blocks":  # Like pieces are one state, which only the space can tell.
            self.rules = self.plain.rules
            self.start, self.key, self.is_goal = self.rules.start, int, self.rules.is_goal

    def moves(self, state):
        moves = list(self.rules.moves(state))
        if self.puzzle.kind == "gravebox":
            moves.sort(key=lambda move: (move[:-1], "LRUD".index(move[-1])))
        if self.puzzle.kind == "rushhour" and self.metric == "steps":
            moves = [move for move in moves if move[-1] == "1"]
        if self.is_narrow and self.is_bfs:
            labels = [move[0] for move in moves]
            moves.sort(key=lambda move: (labels.index(move[0]), int(move[1:])))
        return moves

    def children(self, state):
        self.expanded += 1
        for move in self.moves(state):
            self.generated += 1
            child = self.rules.apply(state, move)
            if self.is_bfs and self.puzzle.kind == "gravebox":
                child = self.upright(child)
            yield child, self.rules.cost(state, move) if self.rules.cost else 1

    def upright(self, box):
        """Of a box and its mirror image, the one that the engine keeps."""
        space = self.puzzle.problem("moves").space(Budget(), reduced=True, scored=False)
        return space.unpack(space.pack(box))

    def estimate(self, state):
        if self.plain.rules.heuristic is None:
            return 0
        if self.puzzle.kind in ("model", "blocks"):
            return self.plain.rules.heuristic(state)
        space = self.puzzle.at(state).problem(self.metric).space(Budget(), False, True)
        return space.start_estimate(Store(space.width, Budget()))


def bfs(problem):
    start = problem.upright(problem.start) if problem.puzzle.kind == "gravebox" else problem.start
    frontier, seen = deque([(start, 0)]), {problem.key(start)}
    while frontier:
        state, depth = frontier.popleft()
        for child, cost in problem.children(state):
            if problem.key(child) not in seen:
                if problem.is_goal(child):
                    return depth + cost
                seen.add(problem.key(child))
                frontier.append((child, depth + cost))
    return None


def best_first(problem, estimate, uses_depth):
    order = count()
    frontier, best = [(0, 0, next(order), 0, problem.start)], {problem.key(problem.start): 0}
    while frontier:
        *_, depth, state = heappop(frontier)
        if depth > best[problem.key(state)]:
            continue
        if problem.is_goal(state):
            return depth
        for child, cost in problem.children(state):
            key, after = problem.key(child), depth + cost
            is_better = key not in best or (uses_depth and after < best[key])
            if is_better and (h := estimate(child)) < 1 << 29:
                best[key] = after
                heappush(frontier, (h + after * uses_depth, h, next(order), after, child))
    return None


def iddfs(problem):
    is_tree = problem.puzzle.kind == "tiles"
    for limit in count(1):
        stack, seen = [(problem.start, None, 0, 0)], {problem.key(problem.start): 0}
        while stack:
            state, parent, depth, total = stack.pop()
            if problem.is_goal(state):
                return total
            children = []
            for child, cost in problem.children(state) if depth < limit else ():
                if is_tree and child == parent:
                    problem.generated -= 1  # That move is never made.
                elif is_tree or depth + 1 < seen.get(problem.key(child), inf):
                    seen[problem.key(child)] = depth + 1
                    children.append((child, state, depth + 1, total + cost))
            stack += reversed(children)
        if not is_tree and limit not in seen.values():
            return None


LOOPS = {
    "bfs": bfs,
    "ucs": lambda problem: best_first(problem, lambda _: 0, True),
    "greedy": lambda problem: best_first(problem, problem.estimate, False),
    "astar": lambda problem: best_first(problem, problem.estimate, True),
    "iddfs": iddfs,
}


@pytest.mark.parametrize("algorithm", LOOPS)
@pytest.mark.parametrize(
    ("name", "metric"), [*((name, "moves") for name in PUZZLES), ("rushhour", "steps")]
)
def test_the_counts_are_the_textbooks(name, metric, algorithm):
    puzzle = puzzle_of(name)
    result = rushsolve.solve(puzzle, algorithm=algorithm, metric=metric)
    problem = Textbook(puzzle, algorithm, metric)
    if name == "stuck" and algorithm in ("greedy", "astar"):  # Its start is a known dead end.
        assert result.status == "unsolvable"
        return
    cost = LOOPS[algorithm](problem)
    assert (result.expanded, result.generated) == (problem.expanded, problem.generated)
    if algorithm == "greedy":  # It may slide a vehicle twice running, which is written as one move.
        assert (result.cost or 0) <= (cost or 0)
    else:
        assert result.cost == cost
        ignores_costs = name == "romania" and algorithm in ("bfs", "iddfs")
        assert result.optimal == (cost is not None and not ignores_costs)


def manhattan(position):
    homes = {tile: (r, c) for r, row in enumerate(position.goal) for c, tile in enumerate(row)}
    tiles = [(r, c, t) for r, row in enumerate(position.rows) for c, t in enumerate(row)]
    return sum(abs(r - homes[t][0]) + abs(c - homes[t][1]) for r, c, t in tiles if t not in "0_.")


@pytest.mark.parametrize("weight", [1, 3])
@pytest.mark.parametrize("algorithm", ["astar", "greedy", "beam"])
def test_a_function_searches_as_the_term_that_it_equals(algorithm, weight):
    (puzzle,) = rushsolve.parse("7 2 4/5 0 6/8 3 1")
    options = {"algorithm": algorithm, "beam_width": 7 if algorithm == "beam" else None}
    term = rushsolve.solve(puzzle, heuristic=f"{weight}*manhattan", **options)
    own = rushsolve.solve(puzzle, heuristic=lambda p: weight * manhattan(p), **options)
    assert (own.solution, own.expanded) == (term.solution, term.expanded)
    assert own.generated == term.generated > 0
    assert not own.optimal and own.lower_bound == 0
    assert term.optimal == ((algorithm, weight) == ("astar", 1))


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
@pytest.mark.parametrize("heuristic", ["5*manhattan", "4.5*manhattan", lambda p: 5 * manhattan(p)])
def test_an_overestimate_proves_nothing(algorithm, heuristic):
    (puzzle,) = rushsolve.parse("8 6 7/2 5 4/3 0 1")
    result = rushsolve.solve(puzzle, algorithm=algorithm, heuristic=heuristic)
    assert result.moves > 31 == rushsolve.solve(puzzle).moves
    assert (result.optimal, result.lower_bound) == (False, 0)
    assert "not known to be admissible" in result.notes[-1]


@pytest.mark.parametrize("algorithm", ["astar", "idastar", "greedy", "beam"])
def test_a_users_dead_end_is_not_believed(algorithm):
    result = rushsolve.solve(puzzle_of("tiles"), algorithm=algorithm, heuristic=lambda _: inf)
    assert (result.status, result.optimal) == ("solved", False)


@pytest.mark.parametrize("heuristic", ["manhattan", "0.5*manhattan+0.5*misplaced"])
@pytest.mark.parametrize("algorithm", [None, "idastar"])
def test_lower_bounds_prove(algorithm, heuristic):
    result = rushsolve.solve(puzzle_of("eight"), algorithm=algorithm, heuristic=heuristic)
    assert (result.cost, result.optimal) == (bfs(Textbook(puzzle_of("eight"), "bfs")), True)
    assert (result.algorithm, result.heuristic) == (algorithm or "astar", heuristic)


def test_a_heuristic_stands_for_estimate_in_a_scorer():
    puzzle = puzzle_of("eight")
    own = rushsolve.solve(puzzle, scorer="depth+2*estimate,estimate", heuristic=manhattan)
    assert own.expanded == rushsolve.solve(puzzle, heuristic="2*manhattan").expanded
    model = puzzle_of("hanoi")
    assert not rushsolve.solve(model, scorer="depth+estimate", heuristic=lambda _: 0).optimal


def test_a_models_promise_does_not_cover_another_heuristic():
    result = rushsolve.solve(puzzle_of("romania"), heuristic=lambda city: 999 * (city == "Pitesti"))
    assert (result.cost, result.optimal) == (450, False)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"algorithm": "bfs", "heuristic": "manhattan"}, "bfs does not use a heuristic"),
        ({"scorer": "misplaced", "heuristic": "manhattan"}, "replaces the term `estimate`"),
        ({"heuristic": "manhatan"}, "heuristic term.*manhattan"),
        ({"heuristic": 3}, "text or a function"),
        ({"heuristic": lambda _: -1}, "0 or more"),
        ({"heuristic": lambda _: None}, "0 or more"),
        ({"algorithm": "bfs", "beam_width": 3}, "not use a beam width"),
        ({"beam_width": 0}, "at least 1"),
        ({"algorithm": "random", "seed": "x"}, "whole number"),
    ],
)
def test_options_that_do_not_fit(options, words):
    with pytest.raises(rushsolve.OptionError, match=words):
        rushsolve.solve(puzzle_of("tiles"), **options)


@pytest.mark.parametrize("name", [name for name in PUZZLES if name not in ("stuck", "eight")])
def test_beam_and_random_solve_every_kind(name):
    puzzle = puzzle_of(name)
    assert puzzle.after(*rushsolve.solve(puzzle, algorithm="beam").solution).solved
    walk, again = (rushsolve.solve(puzzle, algorithm="random", seed=2) for _ in "12")
    assert walk.solution == again.solution and puzzle.after(*walk.solution).solved
    assert walk.moves == walk.expanded or name == "pegs"  # Which starts again when it is stuck.
    assert walk.optimal == (name == "pegs")


@pytest.mark.parametrize("options", [{"beam_width": 1}, {"algorithm": "random", "max_states": 50}])
def test_giving_up_is_no_proof(options):
    (puzzle,) = rushsolve.load(ROOT / "puzzles/rushhour/10.txt")
    for each in (
        puzzle,
        rushsolve.define(
            puzzle, type(puzzle).legal_moves, type(puzzle).after, str, lambda p: p.solved
        ),
    ):
        result = rushsolve.solve(each, **options)
        assert (result.status, result.notes[0].code) == ("limit", "limit")


@pytest.mark.parametrize("name", ["tiles", "hanoi"])
def test_random_walks_are_as_long_as_a_plain_loops(name):
    puzzle = puzzle_of(name) if name == "hanoi" else rushsolve.parse("0 3/2 1")[0]
    if name == "hanoi":
        puzzle = rushsolve.define(0, lambda n: [-1, 1] if n else [1], int.__add__, int, (6).__eq__)
    rules, random, lengths = puzzle.rules, Random(1), []
    for _ in range(600):
        state, length = rules.start, 0
        while not rules.is_goal(state):
            state, length = rules.apply(state, random.choice(rules.moves(state))), length + 1
        lengths.append(length)
    (summary,) = rushsolve.compare(puzzle, runs=600, seed=1)
    (result,) = summary.results
    spread = result.spread
    assert spread["mean"] == pytest.approx(mean(lengths), abs=5)  # Both are near 6 * 6.
    assert (spread["runs"], spread["solved"], spread["min"]) == (600, 600, 6)
    assert abs(result.moves - spread["median"]) <= 1
    seed = spread["seed"]
    assert rushsolve.solve(puzzle, algorithm="random", seed=seed).solution == result.solution


def test_the_branching_factor_of_a_uniform_tree():
    tree = rushsolve.define("", lambda _: "abc", str.__add__, str, "cccc".__eq__)
    (summary,) = rushsolve.compare(tree, "bfs")
    assert (summary.generated, summary.branching) == (3 + 9 + 27 + 81, pytest.approx(3, abs=2e-3))


def test_compare_gives_each_heuristic_to_each_search_that_takes_one():
    puzzle, heuristics = puzzle_of("eight"), ["misplaced", manhattan]
    names = [s.search for s in rushsolve.compare(puzzle, ["bfs", "greedy"], heuristic=heuristics)]
    assert names == ["bfs", "greedy (misplaced)", "greedy (manhattan)"]
    weak, strong = rushsolve.compare(puzzle, heuristic=heuristics)
    assert weak.search == "astar (misplaced)" and weak.generated > strong.generated
