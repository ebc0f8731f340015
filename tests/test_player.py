"""The animation, driven through a real pseudo-terminal."""

import pickle
import re
import signal
import sys

import pytest
from pty_driver import CTRL_C, CTRL_Z, END, HOME, LEFT, RIGHT, UP, Terminal
from test_scenes import GAMES, crowd, jam, scenes_of

from rushsolve.cli.terminal.playback import Playback
from rushsolve.drawing.colours import RED

SCRIPT = """
import pickle, sys
from rushsolve.cli.terminal.console import make_console
from rushsolve.cli.terminal.player import play
try:
    with open(sys.argv[1], "rb") as file:
        play(make_console(), pickle.load(file), "The title", float(sys.argv[2]))
except KeyboardInterrupt:
    sys.exit(130)
"""
STILL = 0.001  # A speed at which the start stays up for longer than any test.


@pytest.fixture
def command(tmp_path):
    def make(scenes=None, speed=STILL):
        path = tmp_path / "scenes.pickle"
        path.write_bytes(pickle.dumps(scenes or scenes_of(*jam())))
        return [sys.executable, "-c", SCRIPT, str(path), str(speed)]

    return make


def place(terminal, label):
    """The row and column of a label on the board."""
    for row, line in enumerate(terminal.screen.display):
        if (match := re.search(f" {label} ", line)) and "│" in line:
            return row, match.start() + 1
    return None


@pytest.mark.parametrize("kind", GAMES)
def test_it_ends_by_itself_and_leaves_the_last_board(command, kind):
    puzzle, moves = GAMES[kind]
    with Terminal(command(scenes_of(puzzle, moves), speed=30)) as terminal:
        assert terminal.finish() == 0
        assert terminal.restored
        assert f"Move {len(moves)}/{len(moves)}  {moves[-1]}" in terminal.text
        assert terminal.text.startswith("The title\n╭")
        assert ("Goal" in terminal.text) == (puzzle.goal_rows() is not None)


def test_keys_work_though_standard_input_is_a_pipe(command):
    with Terminal(command(), stdin="q", env={"COLORTERM": "truecolor"}) as terminal:
        terminal.wait_for("q quit")
        assert "Start, 2 moves" in terminal.text
        assert not terminal.restored
        row, col = place(terminal, "X")
        assert terminal.screen.buffer[row][col].bg == RED.rgb[1:]
        start = place(terminal, "B")

        terminal.send(" ")
        terminal.wait_for("paused")
        terminal.send(UP * 11 + RIGHT)
        terminal.wait_for("Move 1/2  B+2   x2.048  paused")
        terminal.wait_for(lambda: (place(terminal, "B") or start)[0] == start[0] + 8)
        terminal.send(LEFT)
        terminal.wait_for("Start")
        assert place(terminal, "B") == start
        terminal.send(END)
        terminal.wait_for("Move 2/2  X+2  Solved")
        terminal.send(RIGHT)
        terminal.wait_for(lambda: place(terminal, "X") is None)
        terminal.send(HOME)
        terminal.wait_for("Start")
        assert terminal.output.count(b"\x1b[2J") == 1  # Each clearing would be a flicker.

        terminal.send("q")
        assert terminal.finish() == 0
        assert terminal.restored


def test_it_plays_with_no_keyboard(command):
    with Terminal(command(speed=30), stdin="", controlling=False) as terminal:
        assert terminal.finish() == 0
        assert "Solved" in terminal.text


def test_a_dumb_terminal_gets_each_position_once(command):
    with Terminal(command(), env={"TERM": "dumb"}) as terminal:
        assert terminal.finish() == 0
        assert b"\x1b" not in terminal.output
        assert re.findall(r"Start|\d\. \S+", terminal.text) == ["Start", "1. B+2", "2. X+2"]


def test_ctrl_c_restores_the_terminal_and_propagates(command):
    with Terminal(command()) as terminal:
        terminal.wait_for("Start")
        terminal.send(CTRL_C)
        assert terminal.finish() == 130
        assert terminal.restored


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_restores_the_terminal_and_then_kills(command, name):
    with Terminal(command()) as terminal:
        terminal.wait_for("Start")
        terminal.process.send_signal(signal.Signals[name])
        assert terminal.finish() == -signal.Signals[name]
        assert terminal.restored


def test_an_exception_restores_the_terminal(command):
    start, first, _ = scenes_of(*jam())
    with Terminal(command([start, first._replace(moved=(99,))], speed=30)) as terminal:
        assert terminal.finish() == 1
        assert "KeyError: 99" in terminal.text
        assert terminal.restored


def test_ctrl_z_gives_the_terminal_back_until_fg(command):
    shell = ["sh", "-mc", '"$@"; echo in the shell; read line; fg >/dev/null', "sh"]
    with Terminal(shell + command()) as terminal:
        terminal.wait_for("Start")
        terminal.send(CTRL_Z)
        terminal.wait_for("in the shell")
        assert terminal.restored
        terminal.send("\n")
        terminal.wait_for("q quit")
        terminal.send("q")
        assert terminal.finish() == 0
        assert terminal.restored


def test_the_board_follows_the_size_of_the_terminal(command):
    with Terminal(command(), env={"COLUMNS": "80", "LINES": "24"}) as terminal:
        terminal.wait_for("╰" + "─" * 33 + "╯")
        for columns, rows, inside in (24, 9, 12), (3, 2, None), (120, 40, 41):
            terminal.resize(columns, rows)
            terminal.wait_for("╰" + "─" * inside + "╯" if inside else re.compile(r"\nSt\Z"))
        terminal.wait_for("q quit")
        assert terminal.text.count("Start") == terminal.text.count("X") == 1


def test_the_largest_board_fits_a_plain_terminal(command):
    puzzle, moves = crowd()
    plain = {"NO_COLOR": "1", "PYTHONIOENCODING": "ascii"}
    with Terminal(command(scenes_of(puzzle, moves)), env=plain) as terminal:
        terminal.wait_for("q quit")
        assert all(terminal.text.count(car.label) == 2 for car in puzzle.vehicles)
        assert terminal.output.isascii()
        assert not re.search(rb"\x1b\[[0-9;]*m", terminal.output)


def test_playback_slides_through_the_places_between():
    playback = Playback(scenes_of(*jam()), speed=1)
    rows = []
    while not playback.over:
        rows.append(playback.scene().pieces[1].row)
        playback.advance(1 / 60)
    assert rows == sorted(rows)
    assert len(set(rows)) > 16


def test_a_pause_lets_the_move_finish_and_then_holds():
    playback = Playback(scenes_of(*jam()), speed=1)
    playback.advance(1.1)
    playback.press(" ")
    playback.advance(1000)
    assert (playback.at, playback.over) == (1, False)
    playback.press(" ")
    playback.advance(1000)
    assert (playback.number, playback.over) == (2, True)


def test_steps_stop_at_both_ends():
    playback = Playback(scenes_of(*GAMES["tiles"]), speed=1)
    for key, end in ("right", 2), ("left", 0):
        for _ in range(5):
            playback.press(key)
        playback.advance(1000)
        assert (playback.at, playback.over) == (end, False)
