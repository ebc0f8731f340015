"""What differs on Windows. It all runs anywhere, and for real under scripts/test-wine."""

import io
import os
import sys

import pytest
from running import EASY, TIMEOUT, finish, lines, run, started

from rushsolve.cli import output, windows
from rushsolve.cli.terminal import console, status
from rushsolve.cli.terminal.style import TerminalStyle
from rushsolve.generating import collecting, effort
from rushsolve.generating.maker import Attempts
from rushsolve.parallel import batch, start_batch

NO_ENCODING = {"PYTHONIOENCODING": ""}
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="is the shell's job elsewhere")


class Screen(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


@pytest.mark.parametrize(
    "given, wanted",
    [
        ("*.txt", ["a1.txt", "a[1].txt", "b.txt"]),
        ("?.txt", ["b.txt"]),
        ("a[1].txt", ["a[1].txt"]),
        ("a[1].*", ["a[1].txt"]),
        ("*.csv", ["*.csv"]),
        ("2*depth", ["2*depth"]),
        ("$$%%", ["$$%%"]),
        ('my boards"', ["my boards"]),
    ],
)
def test_wildcards_are_expanded_and_nothing_else(tmp_path, monkeypatch, given, wanted):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my boards").mkdir()
    for name in "b.txt", "a[1].txt", "a1.txt":
        (tmp_path / name).touch()
    assert list(windows.expanded([given])) == wanted


@on_windows
def test_a_command_gets_its_wildcards_and_drive_letters(tmp_path):
    (tmp_path / "f.py").write_text("def h(position, depth):\n    return depth\n")
    ran = run("solve", r"puzzles\rushhour\0?.csv", r"puzzles\*\01.txt", "--json", "-s",
              f"{tmp_path / 'f.py'}:h", "--max-states", 200)  # fmt: skip
    assert ran.records[0]["error"] == r"puzzles\rushhour\0?.csv: no such file"
    assert ran.records[-1]["source"].endswith(r"\01.txt") and "solved" in ran.column("status")


@pytest.mark.parametrize("asked, wanted", [("", "é车".encode()), ("cp1252", b"\xe9\\u8f66")])
def test_redirected_output_is_utf8_unless_another_is_asked_for(monkeypatch, asked, wanted):
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONIOENCODING", asked)
        patch.setattr(sys, "platform", "win32")
        for name in "stdout", "stderr":
            patch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\n"))
        output.prepare_streams()
        output.write("é车")
        output.tell("é车")
        assert sys.stdout.buffer.getvalue() == sys.stderr.buffer.getvalue().strip() == wanted


def test_a_pipe_gets_names_in_utf8_and_on_windows_lines_in_ascii(tmp_path):
    (tmp_path / "é车.txt").write_text(EASY)
    ran = run("solve", tmp_path / "é车.txt", env=NO_ENCODING | {"LC_ALL": "C.UTF-8"})
    assert "é车.txt" in ran.out
    assert ran.out.replace("é车", "").isascii() == (sys.platform == "win32")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
@pytest.mark.parametrize("format", ["json", "csv", "moves", "car-move"])
def test_what_powershell_has_written_goes_back_into_verify(cli, tmp_path, format, encoding):
    saved = tmp_path / "out.txt"
    saved.write_text(cli("solve", EASY, "--format", format).out, encoding, newline="\r\n")
    puzzle = [EASY] if "move" in format else []
    assert cli("verify", *puzzle, saved, "--json").record["verdict"] == "optimal"


def test_a_pipe_may_be_utf16():
    with started("solve", "--format", "csv") as process:
        out, _ = process.communicate(f"{EASY}\r\n".encode("utf-16"), TIMEOUT)
    _, row, end = out.decode().split(os.linesep)
    assert "B+3 A+4" in row and "\r" not in row and not end


def test_line_mode_answers_a_first_line_that_is_shorter_than_a_byte_order_mark():
    with started("play", EASY) as process:
        process.stdin.write(b"q\n")
        process.wait(TIMEOUT)
        assert finish(process).out.endswith("Not solved, after 0 moves.\n")


def test_a_reader_that_leaves_ends_the_run_silently():
    with started("solve", "--json", "-j", 1) as process:
        process.stdout.close()
        process.stdin.write(lines(EASY).encode())
        assert (process.wait(TIMEOUT), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize("is_old", [False, True])
def test_a_console_without_escape_codes_gets_none(monkeypatch, is_old):
    for name in "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(console, "is_old_console", lambda _: is_old)
    monkeypatch.setattr(sys, "stdout", screen := Screen())
    made = console.make_console()
    monkeypatch.setattr(status, "_console", lambda: made)
    made.print("Solved", style="bold green")
    status.draw_status("searching", 0.5)
    status.erase_status()
    assert (screen.getvalue() == "Solved\n") == is_old
    assert (TerminalStyle.of(made).colours is None) == is_old != console.has_screen(made)


def where(item, watch):
    """An item is a number, or the process that is too slow for it."""
    while item == os.getpid():
        batch.perf_counter = lambda: 1e9
        watch(None)
    return item, os.getpid()


def answers(*items):
    with start_batch(where, print, 2) as run:
        found = [answer for ready in run.answers(iter(items)) for answer in ready]
        assert [item for item, _ in found] == list(items)
        assert (run.head_start > 0) != bool(run.workers.executor.size)  # No later item waits.
        return [process == os.getpid() for _, process in found], run.workers.executor.size


def test_where_workers_are_slow_to_start_only_a_slow_batch_gets_any(monkeypatch):
    monkeypatch.setattr(batch, "HEAD_START", 1)
    monkeypatch.setattr(batch, "perf_counter", lambda: 0)
    assert answers(-1, -2, -3) == ([True] * 3, 0)
    assert answers(-1, os.getpid(), -3) == ([True, False, False], 2)


def test_workers_start_while_the_pipe_is_silent():
    code = "from rushsolve import cli; import rushsolve.parallel.batch as p; p.HEAD_START = 1e-9"
    command = [sys.executable, "-c", f"{code}; cli.main()"]
    with started("solve", "--format", "moves", "-j", 2, command=command) as p:
        for _ in range(3):
            p.stdin.write(lines(EASY).encode())
            assert p.stdout.readline().strip() == b"B+3 A+4"
        assert finish(p).code == 0


def test_what_windows_leaves_in_a_directory_is_not_graded(cli, tmp_path):
    for name in "ann.txt", "desktop.ini", "Thumbs.db":
        (tmp_path / name).write_text("B+3 A+4")
    assert cli("verify", EASY, tmp_path, "--json").record["solution_source"].endswith("ann.txt")


@pytest.mark.parametrize("grid", ["." * 81, "/".join(["." * 9] * 9)])
def test_an_empty_grid_is_not_taken_for_a_directory(cli, monkeypatch, grid):
    monkeypatch.setattr(os.path, "isdir", lambda name: not name.strip("./"))
    assert cli("solve", grid, "--json").record["kind"] == "sudoku"


def test_generate_hands_a_slow_attempt_over_and_so_can_keep_its_time_limit(monkeypatch):
    def watch(_):
        raise TimeoutError

    def attempt(lengths, random, attempt_effort):
        attempt_effort.check_time()

    monkeypatch.setattr(effort, "WATCH_SECONDS", -1)
    with pytest.raises(TimeoutError):
        collecting._attempt(Attempts(attempt, 1), range(1), "seed", 0, watch)
