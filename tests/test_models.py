"""A puzzle of one's own, from `define` or from a file; and `analyze` from Python."""

import pickle
import re

import pytest
from running import ROOT

import rushsolve
from rushsolve import OptionError, analyze, define, load_model, parse, solve
from rushsolve.engine.outcome import Interrupted

MODELS = ROOT / "puzzles" / "models"
COUNTER = """\
initial = [0]
def moves(state):
    yield "up"
def apply(state, move):
    return [state[0] + 1]
def is_goal(state):
    return state == [3]
"""


@pytest.fixture
def model(tmp_path):
    def load(text):
        (tmp_path / "my.py").write_text(text)
        return load_model(tmp_path / "my.py")

    return load


@pytest.mark.parametrize(
    ("name", "cost", "states"), [("jugs", 6, 16), ("romania", 418, 20), ("hanoi", 15, 81)]
)
def test_the_shipped_models(name, cost, states, tmp_path):
    puzzle = load_model(MODELS / f"{name}.py")
    result, analysis = solve(puzzle), analyze(puzzle)
    assert (puzzle.kind, result.cost, result.optimal) == ("model", cost, True)
    assert (analysis.cost, analysis.states, analysis.shortest_solutions) == (cost, states, 1)
    assert puzzle.notation.length(result.solution, "moves") == cost
    assert puzzle.after(*result.solution).solved
    assert solve(analysis.hardest_position).moves == analysis.hardest["moves"]
    assert len({scene.board for scene in puzzle.look.scenes(result.solution)}) == 1
    rushsolve.render(puzzle, tmp_path / "film.svg", solution=result.solution)
    assert "<animate" in (tmp_path / "film.svg").read_text()


def test_moves_are_strings_and_states_need_no_hash():
    puzzle = define([0], lambda s: [(1, 2), (3,)], lambda s, m: [s[0] + sum(m)], tuple, [6].__eq__)
    assert puzzle.legal_moves() == ["(1, 2)", "(3,)"]
    assert (str(puzzle.after("(3,)")), solve(puzzle).final) == ("[3]", "[6]")
    assert puzzle.after("(3,)") == puzzle.after("(1, 2)") != puzzle
    assert solve(puzzle, scorer=lambda state, depth: -state[0] * (state[0] < 7)).moves == 2
    with pytest.raises(rushsolve.RushsolveError, match="not a legal move"):
        puzzle.after("(4,)")


@pytest.mark.parametrize(
    ("moves", "words"), [([1, "1"], "both written '1'"), ([object()], "__str__")]
)
def test_moves_that_cannot_be_written_are_refused(moves, words):
    with pytest.raises(OptionError, match=words):
        solve(define(0, lambda s: moves, lambda s, m: repr(m), str, lambda s: s != 0))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 2\n. 10", (("1", "2"), (".", "10"))),
        ("x.\n.x", (("x", "."), (".", "x"))),
        ("(3, 'a')", (("3", "a"),)),
        ("[[1, 2], [3, 4]]", (("1", "2"), ("3", "4"))),
        ("a b\nc", (("a", " ", "b"), ("c", " ", " "))),
        ("", ((" ",),)),
    ],
)
def test_text_is_drawn_as_a_grid_where_it_is_one(text, rows):
    puzzle = define(0, lambda s: [1], int.__add__, int, (1).__eq__, show=lambda s: text)
    assert puzzle.look.rows(0) == rows
    assert "<svg" in puzzle._repr_svg_()


def test_a_move_that_only_takes_away_or_shows_nothing_is_filmed(tmp_path):
    texts = ["x x", "x .", "x .", "y y", "z z"]
    puzzle = define(0, lambda s: [1], int.__add__, int, (4).__eq__, show=texts.__getitem__)
    rushsolve.render(puzzle, tmp_path / "film.svg", solution=["1"] * 4)
    assert ">z<" in (tmp_path / "film.svg").read_text()


def test_a_file_needs_no_key_and_prints_to_standard_error(model, capsys):
    puzzle = model(COUNTER.replace('yield "up"', 'print("hm"); yield "up"') + "print('loaded')")
    assert solve(puzzle).solution == ["up"] * 3
    told = capsys.readouterr()
    assert told.out == "" and told.err.startswith("loaded\nhm\n")


def test_a_dataclass_needs_no_key(model):
    puzzle = model(
        "import dataclasses\nJug = dataclasses.make_dataclass('Jug', ['litres'])\n"
        "initial = Jug([0])\nmoves = lambda jug: [1, 2]\nis_goal = lambda jug: False\n"
        "apply = lambda jug, more: Jug([(jug.litres[0] + more) % 7])"
    )
    assert rushsolve.analyze(puzzle).states == 7


def test_a_model_can_be_sent_to_a_worker(model):
    puzzle = model(COUNTER)
    assert solve(pickle.loads(pickle.dumps(puzzle))).moves == 3
    assert solve(pickle.loads(pickle.dumps(puzzle.after("up")))).moves == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("initial = 0\nmoves = list", "does not define `apply`, `is_goal`"),
        ("\n\ndef broken(:", r"SyntaxError at .*my.py:3"),
        (COUNTER + "import sys; sys.exit(4)", r"SystemExit at .*my.py:8"),
        (COUNTER.replace('"up"', "1 / 0"), r"`moves` raised ZeroDivisionError at .*my.py:3"),
        (COUNTER.replace("+ 1", "+ None"), r"`apply` raised TypeError at .*my.py:5"),
        (COUNTER.replace('yield "up"', "pass"), "`moves`: it returned None"),
        (COUNTER.replace('yield "up"', "return range(10**12)"), "more than 1,000,000 moves"),
        (COUNTER + "def show(state): print(state)", "`show`: it returned None"),
        (COUNTER + "class S: pass\ninitial = S()\napply = lambda s, m: S()", "no two states"),
        (COUNTER.replace("return [", "["), "`apply`: it returned None"),
        (COUNTER + "key = list", "`key` raised TypeError.*unhashable"),
        (COUNTER.replace("state == [3]", "state[0] == goal") + "goal = 3", "rename it"),
        (COUNTER + "cost = 2", "`cost` must be a function"),
        (COUNTER + "def initial(): pass", "not a function"),
        (COUNTER + "def show(state): return state.x", r"`show` raised AttributeError at .*:8"),
    ],
)
def test_a_fault_in_the_file_is_named_with_its_line(model, text, words):
    with pytest.raises(OptionError, match=words):
        solve(model(text))


def test_a_missing_file(tmp_path):
    with pytest.raises(OptionError, match="no such file"):
        load_model(tmp_path / "none.py")


def test_one_way_moves_have_distances_and_dead_ends():
    roads = {0: [1, 2, 4], 1: [3], 2: [3], 3: [], 4: []}
    found = analyze(define(0, roads.get, lambda _, to: to, int, (3).__eq__))
    assert (found.states, found.shortest_solutions, found.distances) == (5, 2, [1, 2, 1])
    assert found.notes == ["no goal can be reached from 1 of the states"]


def test_an_analysis_keeps_what_it_has_at_a_limit():
    found = analyze(*parse("1 2 3/0 4 6/7 5 8"), max_states=100)
    assert (found.status, found.moves, found.shortest_solutions) == ("limit", 3, 1)
    assert found.states is None and 100 < found.reached < 300


def test_an_analysis_keeps_what_it_has_at_ctrl_c():
    def moves(number):
        if number == 50:
            raise KeyboardInterrupt
        return [1]

    with pytest.raises(Interrupted) as caught:
        analyze(define(0, moves, int.__add__, int, (3).__eq__))
    found = caught.value.outcome
    assert (found.status, found.moves, found.reached) == ("limit", 3, 51)


@pytest.mark.parametrize(
    ("board", "notes"),
    [
        (
            "...B.C\n...B.C\nAA.B.C\n...#..\n......\n......",
            [
                "B can never leave the target's lane",
                "A never gets closer to the exit than 3 squares",
            ],
        ),
        (
            "exit: left\n#.....\nBC....\nBC..AA\n#C....\n.C....\n......",
            [
                "B and C can never leave the target's lane",
                "A never gets closer to the exit than 2 squares",
            ],
        ),
    ],
)
def test_an_unsolvable_board_names_what_is_stuck(board, notes):
    found = analyze(*parse(board))
    assert (found.status, found.notes[-2:]) == ("unsolvable", notes)


def test_a_shallow_copy_is_caught_though_the_moves_put_the_state_back():
    def apply(state, step):
        state = state.copy()
        state[0][0] += step
        return state

    rules = [[0]], lambda _: [1, -1], apply, str, lambda state: state == [[5]]
    with pytest.raises(OptionError, match="`apply` changed the state"):
        rushsolve.search(*rules)
    with pytest.raises(OptionError, match="`apply` changed the state"):
        solve(define([[0]], *rules[1:]))


def test_prose_is_drawn_as_prose_and_arrows_only_in_free_cells(cli):
    assert "│Rimnicu  │" in cli("solve", "--model", MODELS / "romania.py").out
    rows = re.findall("│(.{9})│", cli("solve", "--model", MODELS / "hanoi.py").out)
    assert len(rows) == 16 * 4 and all(set(row[::3] + row[2::3]) <= set("[ ]") for row in rows)
