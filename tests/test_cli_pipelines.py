"""Many puzzles: their order, slow pipes, and workers that die or are left alone."""

import json
import os
import signal
import sys

import pytest
from running import BENT, EASY, HARDEST, STUCK, TIMEOUT, finish, lines, posix, run, shell, started

MARKED = EASY.replace("B", "Z")
SCORERS = """
import os, signal, threading

def deadly(position, depth):
    if "Z" in position.rows[2]:
        os.kill(os.getpid(), signal.SIGKILL)
    return depth

def endless(position, depth):
    os.write(2, b"%d\\n" % os.getpid())
    threading.Event().wait()

def telling(position, depth):
    if depth == 0:
        os.write(2, b"%d\\n" % os.getpid())
    return depth
"""
# A process with a second thread does not fork its workers, but spawns them.
SPAWNING = [
    sys.executable,
    "-c",
    "import threading; threading.Thread(target=threading.Event().wait, daemon=True).start();"
    "from rushsolve.cli import main; main()",
]


@pytest.fixture
def scorers(tmp_path):
    (tmp_path / "scorers.py").write_text(SCORERS)
    return tmp_path / "scorers.py"


@pytest.fixture
def many(tmp_path):
    """More than any pipe holds the answers to."""
    (tmp_path / "many.txt").write_text(lines(EASY) * 100_000)
    return tmp_path / "many.txt"


def test_the_answers_are_the_same_however_they_are_shared_out():
    stdin = lines(HARDEST, *[EASY, STUCK, BENT, MARKED] * 40, HARDEST, EASY)
    alone = run("solve", "--format", "moves", "-j", 1, stdin=stdin)
    assert alone.out.splitlines()[1:5] == ["B+3 A+4", "", "", "Z+3 A+4"]
    assert run("solve", "--format", "moves", "-j", 3, stdin=stdin)[:2] == alone[:2]
    spawned = run("solve", "--format", "moves", "-j", 2, stdin=stdin, command=SPAWNING)
    assert spawned[:2] == alone[:2]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_slow_pipe_gets_each_answer_before_it_sends_more(jobs):
    with started("solve", "--json", "-j", jobs) as process:
        for line in 1, 2, 3:
            process.stdin.write(lines(EASY).encode())
            assert json.loads(process.stdout.readline())["line"] == line
        ran = finish(process)
    assert (ran.code, ran.out) == (0, "") and "3 solved" in ran.err


@posix
def test_runs_that_share_a_pipe_keep_their_lines_whole(tmp_path):
    (tmp_path / "some.txt").write_text(lines(EASY) * 1500)
    solve = f"rushsolve solve {tmp_path}/some.txt --json -j 2"
    slow_reader = "while read -r line; do printf '%s\\n' \"$line\"; done"
    ran = shell(f"{{ {solve} & {solve} & wait; }} | {slow_reader}")
    assert ran.column("status") == ["solved"] * 3000


def test_a_mixed_directory_needs_no_options(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "tiles.txt").write_text("1 2\n0 3")
    (tmp_path / "a.txt").write_text(EASY)
    (tmp_path / "c.txt").write_text("")
    (tmp_path / "notes.md").write_text("Hello")
    ran = run("solve", tmp_path, "--json")
    assert ran.column("kind") == ["rushhour", "tiles", None]
    assert ran.code == 2 and "2 solved, 1 invalid; 1 other file skipped" in ran.err


@posix
@pytest.mark.parametrize("command", ["solve --json {}", "show {}"])
def test_a_closed_pipe_ends_the_run_silently(many, command):
    ran = shell(f"rushsolve {command.format(many)} | head -1")
    assert (ran.code, ran.err, ran.out.count("\n")) == (141, "", 1)


@posix
@pytest.mark.parametrize(
    "args", [["-h"], ["animate"], ["generate", "--moves", 2], ["compare", EASY, "-a", "bfs"]]
)
def test_a_pipe_that_is_closed_from_the_start_is_no_failure(args):
    closing = "import os, sys; r, w = os.pipe(); os.dup2(w, 1); os.execv(sys.argv[1], sys.argv[1:])"
    ran = run(*args, command=[sys.executable, "-c", closing, sys.executable, "-m", "rushsolve"])
    assert (ran.code, ran.err) == (141, "")


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_ends_a_batch_though_nobody_reads_it(many, jobs):
    with started("solve", many, "--json", "-j", jobs) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        process.wait(TIMEOUT)
        ran = finish(process)
    assert ran.code == 130
    assert ran.err.endswith("; interrupted\n") and "Traceback" not in ran.err


@posix
def test_a_dead_worker_is_reported_for_its_puzzle_alone(scorers):
    stdin = lines(*[EASY] * 60, MARKED, *[EASY] * 60)
    ran = run("solve", "--json", "-j", 2, "-s", f"{scorers}:deadly", stdin=stdin)
    assert ran.column("status") == ["solved"] * 60 + ["limit"] + ["solved"] * 60
    assert ran.code == 3 and "<stdin>:61: its worker process ended by signal 9" in ran.err


@posix
def test_a_worker_that_dies_idle_costs_no_puzzle(scorers):
    with started("solve", "--json", "-j", 2, "-s", f"{scorers}:telling") as process:
        process.stdin.write(lines(EASY).encode())
        process.stdout.readline()
        worker = int(process.stderr.readline())
        os.kill(worker, signal.SIGKILL)
        with pytest.raises(ProcessLookupError):
            while True:  # Until the pool has buried it.
                os.kill(worker, 0)
        ran = finish(process, lines(EASY, EASY))
    assert (ran.code, ran.column("status")) == (0, ["solved"] * 2)


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
@pytest.mark.parametrize("options", [{}, {"command": SPAWNING}], ids=["forked", "spawned"])
def test_no_worker_outlives_a_killed_run(scorers, name, options):
    with started("solve", EASY, EASY, "-j", 2, "-s", f"{scorers}:endless", **options) as process:
        assert process.stderr.readline() != process.stderr.readline()
        process.send_signal(getattr(signal, name))
        ran = finish(process)
    assert ran.code == -getattr(signal, name) and "Traceback" not in ran.err
