"""`solve` on the command line: its formats, limits and refusals."""

import csv
import io
import sys

import pytest
from running import BENT, EASY, HARDEST, LOCK, STUCK, UNPROVABLE, lines, linux, posix, run

FORMULAS = "..@.....@...==@....................."  # As EASY, with labels that a spreadsheet runs.


def test_one_puzzle_gets_every_board_and_then_the_verdict():
    ran = run("solve", stdin=lines(EASY))
    assert (ran.code, ran.err) == (0, "")
    assert ran.out.splitlines()[-1].startswith("Solved in 2 moves (7 steps), proved shortest")
    assert all(words in ran.out for words in ("Rush Hour", "target A", "(B+3)", "(A+4)"))
    assert "\x1b" not in ran.out


def test_many_puzzles_get_a_line_each_and_a_summary():
    ran = run("solve", stdin=lines(EASY, BENT, STUCK))
    solved, invalid, unsolvable = ran.out.splitlines()
    assert solved == "<stdin>:1: solved in 2 moves (7 steps), proved shortest: B+3 A+4"
    assert invalid.startswith("<stdin>:2: vehicle B is bent")
    assert unsolvable.startswith("<stdin>:3: unsolvable")
    assert ran.err.endswith(": 1 solved, 1 invalid, 1 unsolvable\n")


def test_the_metric_is_what_is_minimised():
    moves, steps = (
        run("solve", HARDEST, "--json", "--metric", metric).record for metric in ("moves", "steps")
    )
    assert (moves["moves"], moves["lower_bound"], moves["optimal"]) == (51, 51, True)
    assert steps["steps"] == steps["lower_bound"] <= moves["steps"]
    assert len(steps["solution"]) == steps["moves"] < steps["steps"]


def test_moves_keeps_a_line_for_a_puzzle_with_none():
    ran = run("solve", BENT, STUCK, EASY, "--format", "moves")
    assert ran.out == "\n\nB+3 A+4\n"
    assert "bent" in ran.err and "unsolvable" in ran.err


def test_car_move_is_for_rush_hour_alone():
    assert run("solve", EASY, "--format", "car-move").out == "car,move\nB,3\nA,4\n"
    ran = run("solve", LOCK, "--format", "car-move")
    assert ran.code == 2 and "--format moves" in ran.err


@posix
def test_csv_holds_no_formula_whatever_the_names_and_labels(tmp_path):
    names = ["=1+1.txt", "@a.txt", '+a,"b";c.txt', "\t=a\n=b.txt", " -a.txt"]
    for name in names:
        (tmp_path / name).write_text(EASY)
    (tmp_path / "labels.txt").write_text(f"target: =\n{FORMULAS}")
    ran = run("solve", "--format", "csv", *names, "labels.txt", cwd=tmp_path)
    rows = list(csv.DictReader(io.StringIO(ran.out)))
    assert [row["solution"] for row in rows] == ["B+3 A+4"] * len(names) + ["'@+3 =+4"]
    assert len(ran.out.splitlines()) == len(rows) + 1
    assert not [cell for row in rows for cell in row.values() if cell.lstrip()[:1] in set("=+-@")]


@pytest.mark.parametrize("format", ["moves", "car-move", "json"])
def test_a_solution_reads_back_whatever_its_labels(format):
    written = run("solve", FORMULAS, "--target", "=", "--format", format).out
    ran = run("verify", FORMULAS, "-", "--target", "=", "--json", stdin=written)
    assert ran.record["verdict"] == "optimal"


@posix
def test_names_are_shown_as_text_even_in_ascii(tmp_path):
    name = "[red]:smile:é\x1b[2J.txt"
    (tmp_path / name).write_text(EASY)
    ran = run("solve", name, cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"})
    assert ran.code == 0 and r"[red]:smile:\xe9\x1b[2J.txt" in ran.out


@pytest.mark.parametrize(
    "args, words",
    [
        ([EASY[:-1]], ["35"]),
        ([BENT], ["bent", "B", "row 2, column 2"]),
        (["tests/typed/typo-one-cell.txt"], ["typo-one-cell.txt:", "row "]),
        (["tests/typed/box-other-tiles.txt"], ["same tiles"]),
        ([EASY, "--target", "Z"], ["Z"]),
        (["missing.txt"], ["missing.txt: no such file"]),
        ([], ["no puzzle"]),
        ([EASY, "-a", "bidirectional"], ["goal states"]),
        ([EASY, "-s", "missing.py:score"], ["missing.py: no such file"]),
        ([EASY, "--json", "--format", "csv"], ["can't be combined"]),
    ],
)
def test_bad_input_gets_one_clear_message(args, words):
    ran = run("solve", *args)
    assert ran.refuses(*words), ran


@pytest.mark.parametrize(
    "inputs, code", [([STUCK], 1), ([STUCK, LOCK], 3), ([STUCK, BENT, LOCK], 2)]
)
def test_the_exit_code_is_two_before_three_before_one(inputs, code):
    ran = run("solve", EASY, *inputs, "-a", "bfs", "--max-states", 1000, "--json")
    assert ran.code == code
    assert ran.column("status")[:2] == ["solved", "unsolvable"]


@pytest.mark.compiled
def test_at_a_limit_auto_gives_its_best_as_not_proved():
    ran = run("solve", UNPROVABLE, "--time-limit", 1, "--json")
    assert (ran.code, ran.err) == (0, "")  # Nor is there any progress in a pipe.
    assert (ran.record["status"], ran.record["optimal"]) == ("solved", False)
    assert ran.record["lower_bound"] < ran.record["moves"]


@linux
@pytest.mark.compiled
def test_the_memory_limit_holds_for_the_process():
    measured = (
        "import resource, subprocess, sys; code = subprocess.call(sys.argv[1:]);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss); sys.exit(code)"
    )
    command = [sys.executable, "-c", measured, sys.executable, "-m", "rushsolve"]
    ran = run("solve", LOCK, "-a", "bfs", "--memory-limit", "80M", "--json", command=command)
    record, kilobytes = ran.records
    assert (ran.code, record["status"]) == (3, "limit")
    assert kilobytes < 1.4 * 80 * 1024


def test_one_answer_in_json_loads_nothing_slow():
    ran = run("solve", EASY, "--json", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.split("|")[-1].strip() for line in ran.err.splitlines()}
    assert ran.code == 0 and "typer" in loaded
    assert not loaded & {"rich", "PIL", "multiprocessing"}
