"""Input past the stated limits, and a system that fails."""

import os
import sys

import pytest
from running import EASY, LOCK, linux, run, shell

pytestmark = linux

TOO_MUCH = {
    "a line of 1 GB": ("< <(tr '\\0' A </dev/zero | head -c 1G)", "longer than"),
    "endless zeros": ("/dev/zero", "binary"),
    "a far car": ("$'car,orientation,col,row,length\\nX,H,1000000000,3,2'", "1000000000"),
    "deep brackets": ("< <(printf '[%.0s' {1..100000})", "bracket"),
    "a long scorer": (f"{EASY} -s {'+'.join(['depth'] * 10_000)}", "too long"),
    "a huge weight": (f"{EASY} -s '1e999*depth'", "weight"),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_input_past_a_limit_is_refused_in_little_memory(case):
    args, word = TOO_MUCH[case]
    ran = shell(f"ulimit -v 2000000; rushsolve solve {args}")
    assert ran.refuses(word), ran


@pytest.mark.parametrize("args", [f"solve {EASY}", f"solve {EASY} {EASY} --json", "animate"])
def test_a_full_disk_is_told(args):
    assert shell(f"rushsolve {args} >/dev/full").refuses("no space left")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_is_told(tmp_path, unbuffered):
    solve = "rushsolve solve puzzles/sudoku/minimal.txt --json"
    variables = f"PYTHONUNBUFFERED={unbuffered} PYTHONDONTWRITEBYTECODE=1"
    assert shell(f"ulimit -f 1; {variables} {solve} >{tmp_path}/out").refuses("too large")


@pytest.mark.parametrize("module", ["typer", "rich"])
def test_ctrl_c_while_a_library_loads_is_quiet(module):
    script = (
        "import signal, sys; from rushsolve.cli import main;"
        f"sys.addaudithook(lambda event, args: event == 'import' and args[0] == {module!r}"
        " and signal.raise_signal(signal.SIGINT)); main()"
    )
    assert run("solve", EASY, command=[sys.executable, "-c", script]) == (130, "", "")


def test_ctrl_c_in_the_first_import_or_in_a_destructor_is_quiet():
    press = "_signal.raise_signal(2)"
    for module, action in (
        ("signal", press),
        ("typer", f"type('', (), dict(__del__=lambda _: {press}))()"),
    ):
        script = (
            "import _signal, sys; sys.modules.pop('signal', None);"
            f"sys.addaudithook(lambda event, args: args[:1] == ({module!r},) and {action});"
            "from rushsolve.cli import main; main()"
        )
        assert run("solve", EASY, command=[sys.executable, "-c", script]) == (130, "", "")


def test_json_has_no_half_characters_for_a_name_that_is_not_utf8(cli, tmp_path):
    for name in b"a\xff.txt", "b\N{AUTOMOBILE}\\udc80.txt".encode():
        (tmp_path / os.fsdecode(name)).write_text(EASY)
    sources = cli("solve", tmp_path, "--json", "-j", 1).column("source")
    assert list(map(os.path.basename, sources)) == [r"a\udcff.txt", "b\N{AUTOMOBILE}\\udc80.txt"]


def test_files_that_cannot_be_read_stop_no_other(tmp_path):
    (tmp_path / "a-loop").symlink_to(tmp_path)
    (tmp_path / "b-self.txt").symlink_to("b-self.txt")
    (tmp_path / "c-dangling.txt").symlink_to("nowhere")
    (tmp_path / "d-unreadable.txt").symlink_to("/proc/self/mem")  # Even root can't read its start.
    os.mkfifo(tmp_path / "e-pipe.txt")
    (tmp_path / "f-good.txt").write_text(EASY)
    ran = shell(f"rushsolve solve {tmp_path} --json")
    assert (ran.code, ran.column("status")) == (2, ["invalid"] * 4 + ["solved"])
    assert all(record["source"] in record["error"] for record in ran.records[:4])


@pytest.mark.compiled
def test_a_failed_allocation_is_a_limit():
    ran = shell(f"ulimit -v 100000; rushsolve solve {LOCK} -a bfs --json")
    assert (ran.code, ran.err, ran.record["status"]) == (3, "", "limit")
    assert "memory" in ran.record["notes"][-1]


def test_a_thread_that_cannot_start_is_a_limit():
    ran = shell("ulimit -s 1000000 -v 900000; rushsolve solve", stdin=EASY)
    assert ran.code == 3 and "out of memory" in ran.err


def test_too_many_workers_are_refused():
    ran = shell("ulimit -n 20; rushsolve solve puzzles/rushhour -j 12 --memory-limit 8G")
    assert ran.refuses("12 workers", "-j")
