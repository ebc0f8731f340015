"""`audit` of several heuristics, and of a directory of them."""

import csv
import io
import signal
import sys
from random import Random
from statistics import mean

import naive
import pytest
from running import BENT, EASY, ROOT, lines, run

import rushsolve
from rushsolve import OptionError, audit, audit_all, define, parse

FIVE = "2 3 5/1 4 0"
(TILES,) = parse(FIVE)
CLASS = {
    "a_good": ("def h(p): return int(p.rows != p.goal)", "audited", True),
    "b_loops": ("def h(p):\n    while True: pass", "limit", None),
    "c_syntax": ("def h(p) return 0", "invalid", None),
    "d_prints": ("print('hi')\ndef h(p):\n    print(end='.')\n    return 0", "audited", True),
    "e_raises": ("def h(p): return 1 / 0", "invalid", None),
    "f_exits": ("import sys\ndef h(p): sys.exit(0)", "invalid", None),
    "g_negative": ("def h(p): return -1", "invalid", None),
    "h_unnamed": ("def g(p): return 0", "invalid", None),
    "i_loops_at_once": ("while True: pass", "limit", None),
    "j_wanders": ("import os\nos.chdir(os.pardir)\ndef h(p): return 99", "audited", False),
    "k_nan": ("def h(p): return float('nan')", "invalid", None),
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture
def students(tmp_path, monkeypatch):
    write(tmp_path / "class", {f"{name}.py": text for name, (text, _, _) in CLASS.items()})
    write(tmp_path / "class", {"notes.txt": "Hello", ".hidden.py": ""})
    monkeypatch.chdir(tmp_path)
    return [(status, admissible) for _, status, admissible in CLASS.values()]


def test_no_file_stops_another(students, tmp_path):
    write(tmp_path, {"class/b_quits.py": "import os\ndef h(p): os._exit(0)"})
    students.insert(2, ("invalid", None))
    ran = run("audit", FIVE, "-s", "class:h", "--json", "--time-limit", 1, cwd=tmp_path)
    assert [(record["status"], record["admissible"]) for record in ran.records] == students
    assert ran.code == 2 and ran.column("scorer") == sorted(ran.column("scorer"))
    assert "b_loops.py:2" in " ".join(ran.records[1]["notes"])
    assert "b_quits.py:2" in ran.records[2]["error"] and "c_syntax.py:1" in ran.records[3]["error"]
    assert ran.records[0]["accuracy"] > 0 and ran.records[0]["expanded"] > 0


def test_no_file_stops_another_in_python(students):
    handlers = [signal.getsignal(each) for each in signal.Signals if "SIGUSR" in each.name]
    found = audit_all(TILES, "class:h", time_limit=0.5)
    assert [(each.status, each.admissible) for each in found] == students
    assert "-1" in found[6].error and found[6].puzzle == found[0].puzzle
    assert handlers == [signal.getsignal(each) for each in signal.Signals if "SIGUSR" in each.name]


def test_functions_that_fail_stop_no_other():
    def exits(position):
        sys.exit()

    found = audit_all([TILES, *parse(EASY)], ["manhattan", exits, lambda position, depth: 0])
    assert [each.scorer for each in found] == ["<lambda>", "exits", "manhattan"] * 2
    assert [each.admissible for each in found] == [True, None, True, True, None, None]


def test_each_student_imports_their_own_files(tmp_path):
    for name, value in ("ann", 0), ("bo", 99):
        files = {"h.py": "import helpers\nh = helpers.h", "helpers.py": f"h = lambda p: {value}"}
        write(tmp_path / name, files)
    found = audit_all(TILES, [f"{tmp_path}/{name}/h.py:h" for name in ("ann", "bo")])
    assert [each.admissible for each in found] == [True, False]


def counting_puzzle(calls):
    def moves(state):
        calls.append(state)
        return [1] if state[0] < 20 else []

    return define([0], moves, lambda state, _: [state[0] + 1], None, lambda state: state == [1])


def test_the_distances_are_worked_out_once():
    calls = []
    found = audit_all(counting_puzzle(calls), [lambda state: 0] * 3)
    assert [each.states for each in found] == [21] * 3 and calls.count([20]) == 1


def test_a_heuristic_that_changes_its_state_spoils_no_other():
    def bad(state):
        state[0] += 1
        return 0

    def good(state):
        return int(state == [0])

    first, second = audit_all(counting_puzzle([]), [bad, good])
    assert "changed the state" in first.error
    assert (second.states, second.accuracy, second.expanded) == (21, 1, 1)


def test_a_heuristic_may_change_the_vehicles_that_it_is_given():
    def estimate(position):
        return int(position.vehicles.pop(position.target).col < 4)

    found = audit_all(parse(EASY), [estimate] * 3)
    assert found[0].consistent and found == [found[0]] * 3


@pytest.mark.parametrize("metric", ["moves", "steps"])
@pytest.mark.parametrize("seed", range(3))
def test_accuracy_and_expanded(seed, metric):
    board, graph = naive.hard_board(Random(seed), metric, most=300)

    def capped(position):
        return min(graph.to_goal[tuple(position.vehicles.values())], 3)

    ratios = [min(distance, 3) / distance for distance in graph.to_goal.values() if distance]
    assert audit(board, capped, metric=metric).accuracy == pytest.approx(mean(ratios))
    for found in audit_all(board, [capped, "blockers", "1.5*chain"], metric=metric):
        heuristic = capped if found.scorer == "capped" else found.scorer
        assert found.expanded == rushsolve.solve(board, heuristic=heuristic, metric=metric).expanded
    own = rushsolve.solve(board, algorithm="astar", metric=metric)
    assert audit(board, metric=metric).expanded == own.expanded


def test_figures_that_are_not_known_are_null():
    assert audit(TILES, heuristic=lambda position: 10**400).accuracy is None
    part = audit(*parse("5 3 8/1 6 7/4 0 2"), "manhattan", max_states=50)
    assert (part.accuracy, part.expanded) == (None, None)
    assert audit(*parse("2 1 3/4 5 0"), "manhattan").accuracy is None  # It has no solution.


@pytest.mark.parametrize("value", [-1, -0.001, float("nan"), "3", None])
def test_a_value_must_be_a_number_from_zero_up(value):
    with pytest.raises(OptionError, match="0 or more"):
        audit(TILES, lambda position: value)


def test_every_s_counts_and_text_is_a_table(cli):
    options = "-s", "manhattan", "--heuristic", "2*manhattan", "--scorer", "manhattan", "-j", 1
    ran = cli("audit", FIVE, *options)
    rows = [row.split() for row in ran.out.splitlines() if row[:1].strip()]
    assert [row[:3] for row in rows[-3:]] == [
        ["heuristic", "admissible", "consistent"],
        ["2*manhattan", "no", "no"],
        ["manhattan", "yes", "yes"],
    ]
    assert ran.code == 1 and "true distance" in ran.out and "given" not in ran.err
    table = list(csv.DictReader(io.StringIO(cli("audit", FIVE, *options, "--format", "csv").out)))
    assert [row["expanded"] for row in table] == [row[4] for row in rows[-2:]]
    assert float(table[0]["accuracy"]) == 2 * float(table[1]["accuracy"])


def test_a_bad_puzzle_has_one_record():
    ran = run("audit", "-s", "chain", "-s", "blockers", "--json", stdin=lines(EASY, BENT, EASY))
    assert ran.column("scorer") == ["blockers", "chain", None, "blockers", "chain"]


def test_a_model_takes_a_directory(tmp_path):
    write(tmp_path, {"one.py": "h = lambda state: 0", "two.py": "h = lambda state: 999"})
    model = ROOT / "puzzles/models/romania.py"
    ran = run("audit", "--model", model, "-s", f"{tmp_path}:h", "--json")
    assert ran.column("admissible") == [True, False]


def test_a_directory_needs_files_and_a_function(cli, tmp_path):
    assert cli("audit", FIVE, "-s", f"{tmp_path}:h").refuses("no .py file")
    assert cli("audit", FIVE, "-s", tmp_path).refuses("add the function's name")
    assert cli("audit", FIVE, "-s", "puzzles").refuses("puzzles:estimate")


def test_compare_takes_the_directory_that_audit_takes(tmp_path):
    write(tmp_path, {f"{name}.py": CLASS[name][0] for name in ("a_good", "g_negative")})
    good, negative = (f"{tmp_path / name}.py:h" for name in ("a_good", "g_negative"))
    records = run("compare", FIVE, "--heuristic", f"{tmp_path}:h", "--json").records
    assert [(r["search"], r["status"]) for r in records] == [
        (f"astar ({good})", "solved"),
        (f"astar ({negative})", "invalid"),
    ]
    with pytest.raises(OptionError, match="is a directory"):
        rushsolve.solve(TILES, heuristic=f"{tmp_path}:h")


@pytest.mark.parametrize("function", [audit, rushsolve.solve, rushsolve.compare])
def test_a_bad_value_is_told_with_a_position_that_can_be_read(function):
    (cars,) = parse("....BC/....BC/AA..BC/....../..DDD./......")
    with pytest.raises(OptionError, match="returned -1 for `") as caught:
        function(cars, heuristic=lambda position: -1)
    assert parse(str(caught.value).split("`")[1]) == [cars]
