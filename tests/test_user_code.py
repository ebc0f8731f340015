"""On the command line, a user's code that hangs or crashes still gets a record, with its line."""

import os
import signal

import pytest
from running import EASY, HARDEST, finish, lines, posix, run, started

HEAD = "import ctypes, os, sys, time\n"
MODEL = f"""{HEAD}initial = 0
def moves(state):
    if state == 3:
        {{}}
    return [1]
def apply(state, move): return state + move
def is_goal(state): return state == 9
"""
SCORER = f"""{HEAD}def score(position, depth):
    if "K" in position.vehicles:
        pass
        {{}}
    return 0
"""
SWALLOWING = "exec('for _ in iter(int, 1):\\n try: time.sleep(99)\\n except BaseException: pass')"
MISDEEDS = {
    "while True: pass": "limit",
    "time.sleep(999)": "limit",
    "10**10**10": "limit",  # A loop in C, which no exception can end.
    SWALLOWING: "limit",
    "sys.exit()": "invalid",
    "raise GeneratorExit": "invalid",  # It is no `Exception`.
    "os._exit(0)": "invalid",
    "os.abort()": "invalid",
    "ctypes.string_at(0)": "invalid",
}
CODES = {"limit": 3, "invalid": 2}
QUICK = "--time-limit", 0.6


@pytest.fixture
def write(tmp_path):
    def write(text):
        (tmp_path / "my.py").write_text(text)
        return tmp_path / "my.py"

    return write


def told(record):
    return " ".join([record["error"] or "", *record["notes"]])


@pytest.mark.parametrize("misdeed", MISDEEDS)
def test_a_model(write, misdeed):
    ran = run("solve", "--model", write(MODEL.format(misdeed)), "--json", *QUICK)
    assert (ran.record["status"], ran.code) == (MISDEEDS[misdeed], CODES[MISDEEDS[misdeed]])
    assert "my.py:5" in told(ran.record) and "Traceback" not in ran.err


@pytest.mark.parametrize("misdeed", ["while True: pass", "10**10**10", "os._exit(0)"])
def test_a_scorer_stops_no_other_puzzle(write, misdeed):
    scorer = f"{write(SCORER.format(misdeed))}:score"
    ran = run("solve", "-s", scorer, "--json", "-j", 1, *QUICK, stdin=lines(EASY, HARDEST, EASY))
    assert ran.column("status") == ["solved", MISDEEDS[misdeed], "solved"]
    assert "my.py:5" in told(ran.records[1])


@pytest.mark.parametrize("misdeed", ["while True: pass", "os._exit(0)"])
@pytest.mark.parametrize("use", [["--model", "{}"], [EASY, "-s", "{}:score"]])
def test_a_file_that_never_finishes_loading(write, misdeed, use):
    path = write(f"{HEAD}{misdeed}\n")
    ran = run("solve", *(word.format(path) for word in use), "--json", *QUICK)
    assert ran.record["status"] == MISDEEDS[misdeed] and "my.py:2" in told(ran.record)


def test_a_function_that_turns_slow(write):
    text = MODEL.format("time.sleep(0.01)").replace("== 3", "> 1000").replace("== 9", "< 0")
    record = run("solve", "--model", write(text), "--json", *QUICK).record
    assert record["status"] == "limit" and 1000 < record["expanded"] < 1500


def test_a_function_that_fills_the_memory(write):
    path = write(MODEL.format("[bytearray(b'x' * 10**5) for _ in iter(int, 1)]"))
    record = run("solve", "--model", path, "--json", "--memory-limit", "200M").record
    assert "memory limit" in told(record) and "my.py:5" in told(record)


@pytest.mark.parametrize(
    "command",
    [
        "hint",
        "analyze",
        "audit -s depth",
        "compare -a bfs",
        "solve --all",
        "animate",
        "verify 1,1,1,1",
    ],
)
def test_every_command_ends_and_names_the_line(write, command):
    ran = run(*command.split(), "--model", write(MODEL.format("while True: pass")), *QUICK)
    assert "my.py:5" in ran.out + ran.err and ran.code == (0 if "compare" in command else 3)


def test_a_heuristic_under_audit(write):
    ran = run("audit", HARDEST, "-s", f"{write(SCORER.format('while True: pass'))}:score", *QUICK)
    assert ran.code == 3 and "my.py:5" in ran.out


def test_a_game_ends_when_its_own_move_hangs(write):
    path = write(MODEL.format("while True: pass"))
    ran = run("play", "--model", path, *QUICK, stdin=lines("1", "1", "1", "1"))
    assert ran.code == 3 and "my.py:5" in ran.err


def test_drawing_that_hangs(write):
    text = MODEL.format("pass") + "def show(state):\n    while state == 4: pass\n    return state\n"
    ran = run("solve", "--model", write(text), *QUICK)
    assert ran.code == 3 and "my.py:10" in ran.err


def test_a_reader_that_hangs_on_one_file_stops_no_other(write, tmp_path):
    text = "import rushsolve\ndef read(text):\n    while 'x' in text: pass\n"
    path = write(text + "    return rushsolve.parse(text)\n")
    (tmp_path / "a.txt").write_text("x")
    ran = run("solve", "--model", path, tmp_path / "a.txt", EASY, "--json", *QUICK)
    assert ran.column("status") == ["limit", "solved"] and "my.py:3" in told(ran.records[0])


@posix
@pytest.mark.parametrize("command", ["solve", "hint"])
@pytest.mark.parametrize(
    ("text", "line"), [(MODEL, 5), (HEAD + "{}\n", 2)], ids=["searching", "loading"]
)
def test_ctrl_c_tells_where_the_code_was(write, command, text, line):
    path = write(text.format("print('here', flush=True); time.sleep(999)"))
    with started(command, "--model", path, "--time-limit", 0) as process:
        assert process.stderr.readline() == b"here\n"
        os.killpg(process.pid, signal.SIGINT)
        ran = finish(process)
    assert ran.code == 130 and f"my.py:{line}" in ran.out + ran.err


@posix
@pytest.mark.parametrize("command", ["solve", "hint"])
def test_ctrl_c_in_a_batch_tells_where_the_code_was(write, command, tmp_path):
    reader = "def read(text): return rushsolve.define(0, moves, apply, None, is_goal)\n"
    hangs = MODEL.format("print('here', flush=True); time.sleep(999)")
    path = write(f"{hangs}import rushsolve\n{reader}")
    (tmp_path / "another").touch()
    with started(command, "--model", path, tmp_path, "-j", 1, "--time-limit", 0) as process:
        assert process.stderr.readline() == b"here\n"
        os.killpg(process.pid, signal.SIGINT)
        ran = finish(process)
    assert (ran.code, ran.out) == (130, "") and "my.py:5" in ran.err


def test_a_crash_in_a_library_names_the_line_that_called_it(tmp_path):
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages" / "library.py").write_text("import os\ndef crash(): os.abort()\n")
    call = f"sys.path.append({str(tmp_path / 'site-packages')!r}); __import__('library').crash()"
    (path := tmp_path / "énigme.py").write_text(MODEL.format(call), "utf-8")
    assert f"the code at {path}:5 " in run("solve", "--model", path, "--json").record["error"]


def test_a_model_is_loaded_just_once(write):
    ran = run("solve", "--model", write("print('loading')\n" + MODEL.format("pass")))
    assert (ran.code, ran.err) == (0, "loading\n") and "Solved in 9 moves" in ran.out


def test_a_trace_comes_from_the_worker(write, tmp_path):
    run("solve", "--model", write(MODEL.format("pass")), "--trace", tmp_path / "trace.jsonl")
    assert len((tmp_path / "trace.jsonl").read_text().splitlines()) == 9
