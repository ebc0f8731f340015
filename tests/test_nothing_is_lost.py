"""A run that has nothing to write, or that would write over its own input, leaves files whole."""

import csv

import pytest
from running import BENT, EASY, LOCK, posix, shell

OLD = "yesterday's results\n"
MISTYPED = [
    "solve typo.txt",
    "solve typo.txt other.txt -j 1 --format text",
    "solve typo.png",
    "solve p1",
    "solve pack:typo",
    "solve --model typo.py",
    "solve typo.txt --all",
    "solve EMPTY",
    "hint typo.txt",
    "compare typo.txt",
    "analyze typo.txt",
    "show typo.txt --json",
    f"audit {EASY} -s typo.py:estimate",
    "verify typo.csv",
    f"verify {EASY} typo.txt other.txt -j 1",
    f"verify {EASY} EMPTY",
]


@pytest.fixture
def results(tmp_path):
    (path := tmp_path / "results.csv").write_text(OLD)
    return path


def interrupt(*_):
    raise KeyboardInterrupt


def statuses(path):
    return [row["status"] for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())]


@pytest.mark.parametrize("command", MISTYPED)
def test_the_old_file_stays_if_no_input_could_be_opened(cli, results, command):
    (empty := results.parent / "empty").mkdir()
    ran = cli(*(empty if word == "EMPTY" else word for word in command.split()), "-o", results)
    assert (ran.code, results.read_text()) == (2, OLD)
    assert ran.err.startswith("rushsolve: ") and "was left as it was" in ran.err


def test_one_input_that_opens_brings_out_every_row(cli, results):
    assert cli("solve", "typo.txt", EASY, "other.txt", "-j", 1, "-o", results).code == 2
    assert statuses(results) == ["invalid", "solved", "invalid"]


def test_a_bad_puzzle_is_a_result(cli, results):
    (bent := results.parent / "bent.txt").write_text(BENT)
    for puzzle in bent, BENT:
        results.write_text(OLD)
        cli("solve", puzzle, "-o", results)
        assert statuses(results) == ["invalid"]


def test_a_new_file_gets_the_error_but_a_refused_run_makes_no_file(cli, tmp_path):
    assert cli("solve", EASY, "-a", "slip", "-o", tmp_path / "new.csv").refuses("slip")
    assert not (tmp_path / "new.csv").exists()
    cli("solve", "typo.txt", "-o", tmp_path / "new.csv")
    assert statuses(tmp_path / "new.csv") == ["invalid"]


def test_ctrl_c_before_the_first_result_keeps_the_old_file(cli, results, monkeypatch):
    monkeypatch.setattr("rushsolve.cli.solve_task.Solve.search", interrupt)
    assert cli("solve", EASY, "-o", results).code == 130
    assert results.read_text() == OLD


def test_a_census_keeps_the_old_file_until_it_has_found_a_puzzle(cli, results, monkeypatch):
    census = "census", "--size", "3x4", "-j", 1
    with monkeypatch.context() as patched:
        patched.setattr("rushsolve.api.census.PartJob.do", interrupt)
        assert cli(*census, "-o", results).code == 130
    assert results.read_text() == OLD
    assert cli(*census, "-o", results).code == 0
    assert results.read_text() == cli(*census).out != ""


def test_records_that_a_run_reads_from_a_folder_are_not_overwritten(cli, tmp_path):
    cli("solve", EASY, "-o", solved := tmp_path / "solved.jsonl")
    before = solved.read_text()
    assert cli("generate", "--exclude", tmp_path, "-o", solved).refuses("would overwrite")
    assert cli("verify", EASY, tmp_path, "-o", solved).refuses("would overwrite")
    assert solved.read_text() == before


def test_other_inputs_in_a_folder_are_not_overwritten(cli, tmp_path):
    cli("show", EASY, "--save", picture := tmp_path / "board.png")
    assert cli("show", tmp_path, "--save", picture).refuses("would overwrite")
    (code := tmp_path / "ann.py").write_text("def estimate(position): return 0")
    assert cli("audit", EASY, "-s", f"{tmp_path}:estimate", "-o", code).refuses("would overwrite")


@posix
def test_a_file_that_a_folder_links_to_is_not_overwritten(cli, tmp_path):
    (used := tmp_path / "used.txt").write_text(EASY)
    (folder := tmp_path / "folder").mkdir()
    (folder / "link.txt").symlink_to(used)
    assert cli("generate", "--exclude", folder, "-o", used).refuses("would overwrite")


@posix
@pytest.mark.parametrize("trace", ["-", "/dev/stdout"])
def test_a_trace_into_a_closed_pipe_ends_silently(trace):
    ran = shell(f"rushsolve solve {LOCK} -a bfs --trace {trace} | head -1")
    assert (ran.code, ran.err, ran.column("id")) == (141, "", [0])
