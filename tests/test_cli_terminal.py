"""The commands in a real pseudo-terminal: progress, Ctrl-C and the animation."""

import itertools
import os
import re
import signal
import sys
from types import SimpleNamespace

import pytest
from pty_driver import CTRL_C, Terminal
from running import EASY, LOCK, ROOT, UNHURRIED, UNPROVABLE, linux, processor_seconds

from rushsolve.cli import progress
from rushsolve.cli.output import write
from rushsolve.cli.terminal import status


def terminal(*args, **options):
    return Terminal([*UNHURRIED, *args], cwd=ROOT, **options)


def let_it_work(screen, seconds):
    enough = processor_seconds(screen.process) + seconds
    screen.wait_for(lambda: processor_seconds(screen.process) > enough)


def test_a_slow_search_shows_progress_and_ctrl_c_gives_the_best_so_far():
    with terminal("solve", UNPROVABLE, "--time-limit", "0", "--format", "moves", rows=50) as screen:
        screen.wait_for(re.compile(r"states, needs at least \d+, best so far \d+"))
        screen.send(CTRL_C)
        assert screen.finish() == 130
        assert screen.restored and "best so far" not in screen.text
        assert re.search(r"(?m)^(\d+ ){20}", screen.text)
        assert "not proved" in screen.text.replace("\n", "")


@linux
@pytest.mark.compiled
@pytest.mark.parametrize("jobs, answers", [("1", 2), ("2", 3)])
def test_ctrl_c_in_a_batch_keeps_the_best_so_far(jobs, answers):
    inputs = EASY, UNPROVABLE, EASY
    with terminal("solve", *inputs, "--time-limit", "0", "-j", jobs, rows=60) as screen:
        screen.wait_for("1 of 3 puzzles")
        let_it_work(screen, 1)
        screen.send(CTRL_C)
        assert screen.finish() == 130
        assert "not proved" in screen.text and " of 3" not in screen.text
        assert f"{answers} solved; interrupted" in screen.text


def test_a_search_that_is_killed_leaves_no_progress():
    with terminal("solve", UNPROVABLE, "--time-limit", "0", "-j", "1") as screen:
        screen.wait_for(" states")
        screen.process.terminate()
        assert screen.finish() == -signal.SIGTERM
        assert screen.text.strip() == ""


@pytest.mark.parametrize("target, draws", [("file", 2), ("pipe", 1)])
def test_progress_ends_once_results_go_into_a_pipe(monkeypatch, tmp_path, target, draws):
    """Whatever reads them may print at any moment, and would do so after the line of progress."""
    events = []
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(status, "draw_status", lambda *_: events.append("draw"))
    monkeypatch.setattr(status, "erase_status", lambda: events.append("erase"))
    monkeypatch.setattr(progress, "perf_counter", itertools.count(step=0.6).__next__)
    reader, writer = os.pipe()
    with open(reader), open(writer, "w") as pipe, open(tmp_path / "out", "w") as file:
        monkeypatch.setattr(sys, "stdout", pipe if target == "pipe" else file)
        monkeypatch.setattr(sys, "stderr", SimpleNamespace(isatty=lambda: True))
        with progress.StatusLine() as line:
            line._owes_warning = False
            line.tick()
            write("a result\n")
            assert events == ["draw", "erase"][: 3 - draws]
            line.tick()
    assert events == ["draw"] * draws + ["erase"]


@linux
@pytest.mark.compiled
def test_compare_fills_in_as_runs_finish():
    searches = "-a", "bidirectional", "-a", "bfs", "-a", "dfs"
    with terminal("compare", LOCK, *searches, "-j", "2") as screen:
        screen.wait_for(re.compile(r"(?s)bidirectional +20 .*bfs +\.\.\..*searching: "))
        let_it_work(screen, 0.2)
        screen.send(CTRL_C)
        assert screen.finish() == 130
        assert screen.restored and screen.text.count("stored") == 1
        assert re.search(r"bfs +limit", screen.text)


def test_a_killed_compare_leaves_the_cursor():
    with terminal("compare", UNPROVABLE, "-a", "idastar") as screen:
        screen.wait_for("searching: ")
        screen.process.terminate()
        assert screen.finish() == -signal.SIGTERM
        assert screen.restored


@pytest.mark.compiled
def test_generate_keeps_what_it_has_found_at_ctrl_c():
    with terminal("generate", "--moves", "15..25", "--count", "99999", "--seed", "1") as screen:
        screen.wait_for(re.compile(r"[1-9]\d* of 99,999 puzzles"))
        screen.send(CTRL_C)
        assert screen.finish() == 130
        assert re.search(r"(?m)^\d\d \w{36} \d+$", screen.text) and "interrupted" in screen.text


def test_with_no_input_solve_does_not_wait_on_the_keyboard():
    with terminal("solve") as screen:
        assert screen.finish() == 2
        assert "no puzzle was given" in screen.text


@pytest.mark.compiled
def test_the_demo_plays_to_its_end():
    with terminal("animate", "--speed", "40") as screen:
        assert screen.finish() == 0
        assert screen.restored and "Solved" in screen.text
