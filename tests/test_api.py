import re
import subprocess
import sys
import traceback
from pathlib import Path

import pytest

import rushsolve
from rushsolve import OptionError, parse, search, solve

PUZZLES = Path(__file__).parent.parent / "puzzles"
BOARD = "..B.....B...AAB....................."


def count_up(goal=10, most=30, **options):
    """From 1 to a number by adding one and doubling. A state is a list, which can't be hashed."""
    return search(
        [1],
        lambda state: ["+1", "*2"] if state[0] < most else [],
        lambda state, move: [state[0] + 1 if move == "+1" else state[0] * 2],
        tuple,
        lambda state: state == [goal],
        **options,
    )


@pytest.mark.parametrize("path", sorted(PUZZLES.rglob("*.txt")), ids=lambda path: path.name)
def test_each_puzzle_has_the_optimum_in_its_comment(path):
    result = solve(*rushsolve.load(path), time_limit=0)
    assert result.optimal
    assert result.moves == int(re.search(r"Optimum: (\d+)", path.read_text())[1])


def test_importing_loads_neither_typer_nor_rich():
    code = (
        "import sys; from rushsolve import *; "  # The names load lazily, so all are asked for.
        f"(puzzle,) = parse({BOARD!r}); solve(puzzle); puzzle._repr_svg_(); "
        "print({'typer', 'rich', 'PIL', 'rushsolve.cli', 'rushsolve.answers'} & set(sys.modules))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert loaded == "{'rushsolve.answers'}\n"


@pytest.mark.parametrize("algorithm", [None, "bfs", "astar", "idastar", "best-first"])
def test_search_finds_a_shortest_way(algorithm):
    result = count_up(algorithm=algorithm)
    assert (result.status, result.moves, result.optimal) == ("solved", 4, True)
    assert result.path == [[1], [2], [4], [5], [10]]
    assert result.solution[1:] == ["*2", "+1", "*2"]
    assert result.expanded and result.stored


@pytest.mark.parametrize("algorithm", ["bfs", "astar", "idastar", "dfs"])
def test_search_proves_that_there_is_no_way(algorithm):
    result = count_up(goal=0, algorithm=algorithm)
    assert (result.status, result.solution, result.path) == ("unsolvable", None, None)


def test_search_from_a_goal():
    result = count_up(goal=1)
    assert (result.solution, result.path, result.optimal) == ([], [[1]], True)


def test_search_takes_a_scorer_and_does_not_take_it_for_a_proof():
    result = count_up(scorer=lambda state, depth: (depth, abs(10 - state[0])))
    assert (result.moves, result.optimal) == (4, False)


def test_search_stops_at_its_limits():
    endless = {"goal": 0, "most": 10**99}
    assert "time limit" in count_up(**endless, time_limit=0.05).notes[0]
    assert "memory limit" in count_up(**endless, memory_limit="5M").notes[0]


def test_a_state_may_have_any_number_of_moves():
    result = search(0, lambda n: range(10_000), lambda n, m: m, int, lambda n: n == 9999)
    assert result.solution == [9999]


def test_the_path_is_of_real_states_where_the_key_merges_some():
    result = search(0, lambda n: [-1, 1], lambda n, m: n + m, abs, lambda n: abs(n) == 3)
    assert result.path == [0, -1, -2, -3]


@pytest.mark.parametrize("broken", ["moves", "apply", "key", "is_goal", "scorer"])
def test_an_exception_reaches_the_user_with_its_own_traceback(broken):
    def theirs(*_):
        raise ZeroDivisionError

    parts = {"moves": lambda n: [1], "apply": int.__add__, "key": int, "is_goal": (5).__eq__}
    with pytest.raises(ZeroDivisionError) as caught:
        search(0, **parts | {broken: theirs})
    assert traceback.extract_tb(caught.tb)[-1].name == "theirs"


@pytest.mark.parametrize("score", [None, "far", [1], (1, None), float("nan"), 1j])
def test_a_score_that_cannot_be_ordered_is_refused(score):
    with pytest.raises(OptionError, match="can't be ordered"):
        count_up(scorer=lambda state, depth: score)


def test_a_scorer_function_sees_rows_and_the_goal():
    seen = []
    (box,) = parse("start: 1 2 0 0\ngoal: 0 0 1 2")
    solve(box, scorer=lambda position, depth: seen.append((position, depth)) or depth)
    position, depth = seen[0]
    assert (position.rows[1], position.goal[1], depth) == (tuple("1200"), tuple("0012"), 0)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"scorer": "blokers"}, "did you mean 'blockers'"),
        ({"scorer": "manhattan"}, "unknown scorer term 'manhattan'"),
        ({"scorer": "depth+"}, "a term is missing"),
        ({"scorer": "depth-chain"}, "can't read"),
        ({"scorer": "1e999*depth"}, "weight '1e999'"),
        ({"scorer": "0.0001*depth"}, "3 decimals"),
        ({"scorer": "+".join(["depth"] * 10_000)}, "too long"),
        ({"scorer": "depth", "algorithm": "bfs"}, "does not use a scorer"),
        ({"algorithm": "astr"}, "did you mean 'astar'"),
        ({"metric": "step"}, "did you mean 'steps'"),
        ({"time_limit": -1}, "time limit"),
        ({"memory_limit": "lots"}, "memory limit"),
    ],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises(OptionError, match=words):
        solve(parse(BOARD)[0], **options)


def test_the_heaviest_scorer_does_not_overflow():
    result = solve(parse(BOARD)[0], scorer="+".join(["1000000*depth"] * 32))
    assert (result.moves, result.optimal) == (2, True)


@pytest.mark.parametrize("hole", range(15))
def test_the_triangle_is_goal_from_each_hole(hole):
    holes = iter("1" * hole + "0" + "1" * (14 - hole))
    rows = ["".join(next(holes) for _ in range(length)) for length in range(1, 6)]
    result = solve(*parse("\n".join(rows), kind="pegs"))
    assert (result.moves, result.optimal, result.algorithm) == (13, True, "dfs")


def test_a_sudoku_with_several_solutions_says_so():
    assert solve(*rushsolve.load(PUZZLES / "sudoku" / "minimal.txt")).notes == []
    assert solve(*parse("123456789" + "." * 72)).notes == ["there is more than one solution"]


def test_a_sudoku_without_a_solution():
    assert solve(*parse("12345678." + "........9" + "." * 63)).status == "unsolvable"


@pytest.mark.parametrize("copy", [lambda state: state, list], ids=["itself", "shallow copy"])
def test_an_apply_that_changes_its_state_is_refused_not_called_unsolvable(copy):
    def swap(state, at):
        row = state[0]
        row[at], row[at + 1] = row[at + 1], row[at]
        return copy(state)

    with pytest.raises(OptionError, match="must copy"):
        search([[3, 1, 2, 0]], lambda s: range(3), swap, str, [[0, 1, 2, 3]].__eq__)


def test_a_scorer_file_may_import_print_and_be_edited(tmp_path, capsys):
    (tmp_path / "beside_the_scorer.py").write_text("WEIGHT = 1")
    file = tmp_path / "my.py"
    file.write_text("from beside_the_scorer import WEIGHT\ndef f(s, d): return print('hm') or d")
    assert count_up(scorer=f"{file}:f").moves == 4
    told = capsys.readouterr()
    assert told.out == "" and "hm" in told.err
    file.write_text("def f(s, d): return None")
    with pytest.raises(OptionError, match="can't be ordered"):
        solve(parse(BOARD)[0], scorer=f"{file}:f")


def test_four_cells_are_a_square_of_tiles():
    assert solve(*parse("1 2 0 3", kind="tiles")).solution == ["3"]
