"""A newcomer's likely mistakes get advice that fits, and cost no earlier results."""

from itertools import count

import pytest
from running import EASY

import rushsolve
from rushsolve.answers.records import table_error

OLD = "yesterday's results\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        return path

    return write


def test_a_table_without_a_column_of_answers_is_told_so(cli, write):
    table, advice = write("c.csv", "student,moves\nBo,B+3 A+4\n"), "`solution` or `answer`"
    ran = cli("verify", EASY, table, "--json")
    assert ran.code == 1 and advice in ran.record["error"]
    assert cli("verify", "pack:rushhour/1..3", table).refuses(advice)


@pytest.mark.parametrize("text", ["car,move\nZ,1", "Z+1,A+4\nB+1,A+1", "Sure, try\nB+1, A+1", ""])
def test_other_answers_are_not_taken_for_such_a_table(text):
    assert table_error(text) is None


def test_records_with_their_own_puzzles_are_to_be_graded_alone(cli, write):
    table = write("c.csv", f"student,puzzle,answer\nBo,{EASY},B+3 A+4\n")
    assert cli("verify", "pack:rushhour/1..3", table).refuses(f"verify {table}` alone")


def test_text_names_the_student(cli, write):
    table = write("c.csv", f"student,group,answer\nJosé,a,B+3 A+4\n[b]\x1b{'o' * 99},b,B+3\n")
    first, second = cli("verify", EASY, table, "-j", 1).out.splitlines()
    assert "c.csv:2 (José): optimal" in first
    assert f"c.csv:3 ([b]\\x1b{'o' * 33}...): unfinished" in second


def test_a_heuristic_given_as_a_scorer_is_pointed_to_its_option(cli, write):
    code = write("mine.py", "def h(position): return 0\ndef bad(position, depth): return h()")
    assert cli("solve", EASY, "-s", f"{code}:h").refuses("a position and its depth", "--heuristic")
    assert cli("solve", EASY, "-s", f"{code}:bad").refuses("raised TypeError")


def test_in_python_a_scorer_of_one_argument_is_still_a_type_error():
    with pytest.raises(TypeError, match="a position and its depth"):
        rushsolve.solve(rushsolve.parse(EASY)[0], scorer=lambda position: 0)


@pytest.mark.parametrize("argument", ["AA...O", "ten.txt:3"])
def test_an_argument_that_is_no_puzzle_gets_advice_for_an_argument(cli, write, argument):
    assert cli("hint", argument).refuses("no such file", "joined by /")
    assert cli("hint", write("a.txt", argument)).refuses("put # before it")


def test_a_picture_is_to_be_checked(cli, tmp_path):
    cli("show", EASY, "--save", picture := tmp_path / "card.png")
    ran = cli("solve", picture)
    assert "check that the drawing matches it" in ran.out and "guess about" not in ran.out


def test_a_comparison_that_is_slow_to_draw_names_the_limit(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("rushsolve.cli.compare_figure.perf_counter", count(step=100).__next__)
    ran = cli("compare", EASY, "-a", "bfs", "--save", tmp_path / "a.html", "--time-limit", 10)
    assert ran.code == 0 and "--time-limit stops each search" in ran.err


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (f"compare {EASY} -s typo.py:f --format text", 2),
        (f"compare {EASY} {EASY} -s typo.py:f --format text -j 1", 2),
        (f"show {EASY} --save board.svg", 0),
        ("solve empty.txt", 2),
        ("verify empty.txt", 2),
    ],
)
def test_a_run_without_results_keeps_the_old_file(cli, write, monkeypatch, command, code):
    monkeypatch.chdir(write("empty.txt", "").parent)
    ran = cli(*command.split(), "-o", results := write("results.txt", OLD))
    assert (ran.code, results.read_text()) == (code, OLD)
