"""The commands in a real pseudo-terminal: progress, Ctrl-C and the animation."""

import re
import signal

import pytest
from pty_driver import CTRL_C, Terminal
from running import COMMAND, EASY, LOCK, ROOT, UNPROVABLE


def terminal(*args, **options):
    return Terminal([*COMMAND, *args], cwd=ROOT, **options)


def test_a_slow_search_shows_progress_and_ctrl_c_gives_the_best_so_far():
    with terminal("solve", UNPROVABLE, "--time-limit", "0", "--format", "moves", rows=50) as screen:
        screen.wait_for(re.compile(r"states, needs at least \d+, best so far \d+"))
        screen.send(CTRL_C)
        assert screen.finish() == 130
        assert screen.restored and "best so far" not in screen.text
        assert re.search(r"(?m)^(\d+ ){20}", screen.text)
        assert "not proved" in screen.text.replace("\n", "")


@pytest.mark.compiled
@pytest.mark.parametrize("jobs, answers", [("1", 2), ("2", 3)])
def test_ctrl_c_in_a_batch_keeps_the_best_so_far(jobs, answers):
    inputs = EASY, UNPROVABLE, EASY
    with terminal("solve", *inputs, "--time-limit", "0", "-j", jobs, rows=60) as screen:
        screen.wait_for(re.compile(r"1 of 3 puzzles, ([2-9]|\d\d+)\.\d s"))
        screen.send(CTRL_C)
        assert screen.finish() == 130
        assert "not proved" in screen.text and " of 3" not in screen.text
        assert f"{answers} solved; interrupted" in screen.text


@pytest.mark.compiled
def test_compare_fills_in_as_runs_finish():
    with terminal("compare", LOCK, "-a", "bidirectional", "-a", "bfs", "-a", "dfs") as screen:
        screen.wait_for(re.compile(r"(?s)bidirectional +20 .*bfs +\.\.\..*searching: "))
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
    with terminal("generate", "--moves", "15..25", "--count", "99999") as screen:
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
