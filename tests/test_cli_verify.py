"""`verify`: strict, in every notation."""

import json
from random import Random

import pytest
from running import BENT, EASY, HARDEST, STUCK, lines, run

GRADES = [
    # The solution, then the verdict, the legal moves, the first bad move and words of the reason.
    ("B+3 A+4", "optimal", 2, None, None),
    (["B+3", "A+4"], "optimal", 2, None, None),
    ("BD3 AR4", "optimal", 2, None, None),
    ("B down 3, A right 4", "optimal", 2, None, None),
    ("car,move\nB,3\nA,4", "optimal", 2, None, None),
    ("B+3 A+6", "optimal", 2, None, None),
    ("B+3 A+4 A+2", "optimal", 2, None, None),
    ("B+1 B+2 A+4", "solved", 3, None, None),
    ("B+3", "unfinished", 1, None, None),
    ("B+3 A+4 A-1", "unfinished", 3, None, None),
    ("", "unfinished", 0, None, None),
    (None, "unfinished", None, None, None),
    ("A+4", "illegal", 0, 1, "runs into B at row 3, column 3"),
    ("A+6", "illegal", 0, 1, "runs into B"),
    ("B+4 A+4", "illegal", 0, 1, "leave the board"),
    ("B+3 A+6 B-1", "illegal", 1, 2, "leave the board"),
    ("B+3 A+99", "illegal", 1, 2, "leave the board"),
    ("BR3 AR4", "illegal", 0, 1, "only slides"),
    ("B+3 Z+1 A+4", "illegal", 1, 2, "no vehicle 'Z'"),
    ("B+3 A+0 A+4", "illegal", 1, 2, "can't read"),
    ("B+3 A+4 done", "illegal", 2, 3, "can't read"),
    (True, "illegal", 0, 1, "can't read"),
]


def graded(pairs, *options):
    stdin = lines(*(json.dumps({"puzzle": puzzle, "solution": moves}) for puzzle, moves in pairs))
    return run("verify", "-", "--json", *options, stdin=stdin)


@pytest.fixture(scope="module")
def grades():
    return graded((EASY, solution) for solution, *_ in GRADES).records


@pytest.mark.parametrize("number", range(len(GRADES)))
def test_each_solution_gets_its_grade(grades, number):
    record, (_, *expected, reason) = grades[number], GRADES[number]
    assert [record[key] for key in ("verdict", "moves", "at")] == expected
    assert (record["line"], record["best"]) == (number + 1, 2)
    assert reason in record["error"] if reason else record["error"] is None


def test_no_random_list_of_moves_passes():
    random = Random(1)

    def move():
        return f"{random.choice('ABCDEFGHIJKLM')}{random.choice('+-')}{random.randint(1, 6)}"

    ran = graded((HARDEST, [move() for _ in range(random.randint(1, 60))]) for _ in range(1000))
    assert ran.code == 1 and len(ran.records) == 1000
    assert set(ran.column("verdict")) <= {"illegal", "unfinished"}


def test_what_solve_writes_verifies_in_its_own_metric():
    solved = run("solve", HARDEST, STUCK, BENT, "--metric", "steps", "--json")
    ran = run("verify", "--json", stdin=solved.out + "not JSON\n")
    assert ran.column("verdict") == ["optimal", "unfinished", "invalid", "invalid"]
    assert ran.column("best") == [solved.records[0]["steps"], None, None, None]
    assert ran.code == 2


def test_best_is_null_where_it_is_not_proved():
    solved = run("solve", HARDEST, "--json")
    ran = run("verify", "--time-limit", 1e-9, "--json", stdin=solved.out)
    assert (ran.code, ran.record["verdict"], ran.record["best"]) == (0, "solved", None)


def test_text_says_where_and_why(tmp_path):
    (tmp_path / "moves.txt").write_text("B+1\nA+4\n")
    ran = run("verify", EASY, tmp_path / "moves.txt")
    assert ran.code == 1 and ran.out.startswith("Illegal at move 2, 'A+4': A runs into B")


def test_several_puzzles_take_a_line_of_moves_each(tmp_path):
    (tmp_path / "three.txt").write_text(lines(EASY, STUCK, EASY))
    ran = run("verify", tmp_path / "three.txt", "-", "--json", stdin=lines("B+3 A+4", "", "A+1"))
    assert ran.column("verdict") == ["optimal", "unfinished", "illegal"]
    assert run("verify", tmp_path / "three.txt", "B+3 A+4").refuses("a line for each")


@pytest.mark.parametrize("answer", ["# Di\nB+3 A+4\nA+1\n", "B+3 A+4\n\n// Next\nA+1\n\n"])
def test_comments_and_empty_lines_may_stand_among_those_lines(cli, tmp_path, answer):
    (tmp_path / "two.txt").write_text(lines(EASY, EASY))
    (tmp_path / "di.txt").write_text(answer)
    ran = cli("verify", tmp_path / "two.txt", tmp_path / "di.txt", "--json", "-j", 1)
    assert ran.column("verdict") == ["optimal", "illegal"]
    (tmp_path / "di.txt").write_text("Name: Di\n" + answer)
    assert "it has 3 lines" in run("verify", tmp_path / "two.txt", tmp_path / "di.txt").err


def test_one_argument_may_be_typed():
    assert run("verify", json.dumps({"puzzle": EASY, "solution": "B+3 A+4"})).code == 0
    assert run("verify", EASY).refuses("second argument")


@pytest.mark.parametrize("args", ["verify - -", "hint --after -", "animate --solution -"])
def test_standard_input_is_read_only_once(args):
    assert run(*args.split(), stdin=EASY).refuses("both come from standard input")
