"""The limits also hold while input is read, an answer is replayed and an animation is drawn."""

import json
import sys
import time
import tracemalloc

import pytest
from running import EASY, ROOT, linux, run

import rushsolve
from rushsolve.engine.budget import Budget, LimitReachedError
from rushsolve.engine.overrun import run_within_limits

BACK_AND_FORTH = "B+1 B-1 "
BLACK_WEBP = bytes.fromhex(  # It has 7,000x7,000 pixels.
    "524946461a000000574542505650384c0e0000002f57dbd506071011fd0f4444ff03"
)
TOO_LARGE = {
    "numbers": lambda: "[" + "12," * 1_000_000 + "12]",
    "lines": lambda: "[" + f"{1:100},\n" * 200_000 + "12]",
    "python": lambda: "[" + "'a'," * 100_000 + "'a']",
    "line": lambda: "1 " * 8_000_000,
}


@linux
@pytest.mark.parametrize("name", TOO_LARGE)
def test_input_that_would_not_fit_is_refused_within_the_memory_limit(tmp_path, name):
    (path := tmp_path / "big.json").write_text(TOO_LARGE[name]())
    solve = "-m", "rushsolve", "solve", path, "--json", "--memory-limit", "60M"
    ran = run(*solve, command=[sys.executable, ROOT / "benchmarks/peak.py", sys.executable])
    assert int(ran.err.split()[1]) < 60 << 20 and "--memory-limit" in ran.record["error"]


@linux
def test_a_tiny_picture_of_many_pixels_is_refused_within_the_memory_limit(tmp_path):
    (path := tmp_path / "black.webp").write_bytes(BLACK_WEBP)
    solve = "-m", "rushsolve", "solve", path, "--json", "--memory-limit", "100M"
    ran = run(*solve, command=[sys.executable, ROOT / "benchmarks/peak.py", sys.executable])
    assert int(ran.err.split()[1]) < 100 << 20 and "--memory-limit" in ran.record["error"]


def test_an_answer_that_would_not_fit_stops_no_other(tmp_path):
    (tmp_path / "a.txt").write_text(BACK_AND_FORTH * 500_000)
    (tmp_path / "b.txt").write_text("B+3 A+4")
    ran = run("verify", EASY, tmp_path, "--memory-limit", "60M", "--json")
    assert ran.column("verdict") == ["invalid", "optimal"] and "--memory-limit" in ran.err


@pytest.mark.parametrize("shape", ["{}", "[{}]", '{{"puzzle": {}}}'])
def test_a_list_far_larger_than_a_puzzle_is_not_turned_into_lines(shape):
    text = shape.format(json.dumps([1] * 100_000))
    tracemalloc.start()
    with pytest.raises(ValueError, match="longer than any puzzle"):
        rushsolve.parse(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(text)


@pytest.mark.parametrize("command", ["verify", "hint --after", "animate --solution"])
def test_a_long_answer_stops_at_the_time_limit(cli, command):
    name, *option = command.split()
    ran = cli(name, EASY, *option, BACK_AND_FORTH * 50_000, "--time-limit", 0.01)
    assert ran.code == 3 and "--time-limit) while the moves were read" in ran.err


def test_an_answer_that_reaches_the_time_limit_is_named(cli, tmp_path):
    (answer := tmp_path / "ann.txt").write_text(BACK_AND_FORTH * 50_000)
    ran = cli("verify", EASY, answer, "--time-limit", 0.01)
    assert ran.code == 3 and f"{answer}, the time limit" in ran.err


@pytest.fixture
def use_up_the_time(monkeypatch):
    """Stands for slow work: the clock jumps past the limit, and the work goes on until stopped."""
    clock = [0]
    monkeypatch.setattr("rushsolve.engine.budget.perf_counter", lambda: clock[0])

    def work(*_):
        clock[0] += 100
        for _ in range(6000):
            time.sleep(0.01)

    return work


def test_writing_the_states_stops_at_the_time_limit(cli, tmp_path, monkeypatch, use_up_the_time):
    monkeypatch.setattr("rushsolve.graphs.graph.StateGraph.best", use_up_the_time)
    ran = cli("analyze", EASY, "--states", tmp_path / "states.csv", "--time-limit", 10)
    assert ran.code == 3 and "so it was not saved" in ran.err and not list(tmp_path.iterdir())


def test_a_page_that_is_slow_to_make_can_be_watched(cli, tmp_path, monkeypatch, use_up_the_time):
    monkeypatch.setattr("rushsolve.page.graph.PageGraph.data", use_up_the_time)
    ran = cli("show", EASY, "--save", tmp_path / "page.html", "--time-limit", 10)
    assert ran.code == 0 and "watched but not played" in ran.err


def test_the_time_limit_of_generate_covers_reading_the_excluded_puzzles(cli):
    ran = cli("generate", "--exclude", "pack:rushhour", "--time-limit", 1e-9)
    assert ran.code == 3 and "while the --exclude puzzles were read" in ran.err


def test_a_long_gif_stops_at_the_time_limit_and_leaves_no_file(cli, tmp_path):
    moves, path = BACK_AND_FORTH * 200, tmp_path / "a.gif"
    ran = cli("animate", EASY, "--solution", moves, "--save", path, "--time-limit", 0.05)
    assert ran.code == 3 and "--time-limit" in ran.err
    with pytest.raises(LimitReachedError, match="nothing was saved"):
        rushsolve.render(*rushsolve.parse(EASY), path, solution=moves, time_limit=0.05)
    assert not list(tmp_path.iterdir())


def test_other_work_is_stopped_when_it_fills_the_memory():
    def fill():
        kept = []
        while len(kept) < 10_000_000:
            kept.append(str(len(kept)))

    with pytest.raises(LimitReachedError, match=r"--memory-limit\) while filling"):
        run_within_limits(Budget(memory=1 << 20), "filling", fill)
