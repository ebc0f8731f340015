"""What becomes of a reading: a puzzle, a refusal with safe advice, or a question in a terminal."""

import sys

import pytest
from PIL import Image
from pty_driver import CTRL_C, Terminal

from rushsolve import PuzzleError
from rushsolve.cli.screens.picture_check import PictureCheckPage
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.console import make_console
from rushsolve.cli.terminal.style import TerminalStyle
from rushsolve.engine.settings import make_settings
from rushsolve.errors import UnclearPictureError
from rushsolve.game.session import Session
from rushsolve.reading.settings import PuzzleSettings
from rushsolve.screenshots import board
from rushsolve.screenshots.reading import Doubt, NoReading, Reading, SeenVehicle

pytestmark = pytest.mark.compiled  # Nothing here is compiled, so one run is enough.

RED, BLUE = (220, 30, 30), (30, 60, 220)
LINE = "...B.....B..AA.B........C.....C..DD."
ACROSS, UPRIGHT = 1, 2  # The indexes of A and C.
SEEN = Reading(
    height=6,
    width=6,
    vehicles=(
        SeenVehicle(0, 3, 3, False, BLUE, None),
        SeenVehicle(2, 0, 2, True, RED, "right"),
        SeenVehicle(4, 0, 2, False, BLUE, None),
        SeenVehicle(5, 3, 2, True, BLUE, None),
    ),
    walls=(),
    targets=(ACROSS,),
    target_reason=None,
    doubts=(),
)
SMUDGED = SEEN._replace(doubts=(Doubt("cells", "a cell is smudged", ((5, 3), (3, 1))),))
TWO_TARGETS = SEEN._replace(targets=(ACROSS, UPRIGHT), doubts=(Doubt("target", "no red car"),))


def with_target(*place, exit=None):
    return SEEN._replace(vehicles=(SeenVehicle(*place, RED, exit),), targets=(0,))


def puzzle(reading, **options):
    return board.puzzle_of(reading, PuzzleSettings(options))


def unclear(reading, **options):
    with pytest.raises(UnclearPictureError) as raised:
        puzzle(reading, **options)
    return raised.value


def line(found):
    return found.forms.line(found.rules.start)


def aim(found):
    return found.position.target, found.position.exit


def test_a_sure_reading_is_the_puzzle():
    assert line(puzzle(SEEN)) == LINE


@pytest.mark.parametrize("code", ["cells", "cut-off", "extent"])
def test_no_option_settles_a_doubt_about_the_cells_and_none_is_advised(code):
    reading = SEEN._replace(doubts=(Doubt(code, "it is unclear"),))
    error = unclear(reading, target="A", exit="right", size="6")
    assert error.reason.endswith(LINE)
    assert not any(advice in error.reason for advice in ("--target", "--exit", "--size", "crop"))


def test_a_doubtful_target_is_settled_by_naming_it_and_not_by_the_exit():
    error = unclear(TWO_TARGETS)
    assert list(map(aim, error.choices)) == [("A", "right"), ("C", "top"), ("C", "bottom")]
    assert "C is the blue vehicle at row 5, column 1" in error.reason
    assert aim(unclear(TWO_TARGETS, exit="bottom").guess) == ("C", "bottom")
    assert aim(puzzle(TWO_TARGETS, target="C", exit="top")) == ("C", "top")


def test_an_exit_that_was_given_does_not_confirm_a_guessed_target():
    upright = SEEN._replace(targets=(UPRIGHT,), target_reason="stands out")
    assert "which vehicle is the target" in unclear(upright, exit="bottom").reason
    facing = SEEN._replace(target_reason="faces the exit")
    assert aim(puzzle(facing, exit="right")) == ("A", "right")
    assert "which vehicle is the target" in unclear(facing, exit="left").reason
    assert aim(unclear(SEEN, exit="top").guess) == ("B", "top")  # The red car can't go there.
    with pytest.raises(PuzzleError, match="no vehicle in the picture can slide"):
        puzzle(with_target(2, 0, 2, True), exit="top")


@pytest.mark.parametrize(
    ("place", "exits"),
    [
        ((3, 4, 2, True), ["left", "right"]),  # The toy, upside down.
        ((3, 3, 2, True), ["left", "right"]),
        ((0, 3, 2, False), ["bottom", "top"]),
        ((4, 2, 2, False), ["top", "bottom"]),
    ],
)
def test_an_unseen_exit_is_not_assumed_where_the_board_may_be_turned(place, exits):
    assert [choice.position.exit for choice in unclear(with_target(*place)).choices] == exits
    assert puzzle(with_target(*place, exit=exits[1])).position.exit == exits[1]


@pytest.mark.parametrize("place", [(2, 3, 2, True), (2, 4, 2, True), (3, 0, 2, True)])
def test_otherwise_an_unseen_exit_is_on_the_right(place):
    found = puzzle(with_target(*place))
    assert (found.position.exit, found.notes[-1].code) == ("right", "exit")


def test_what_a_puzzle_would_hardly_be_is_doubted():
    assert "6x6 cells, not 7x7" in unclear(SEEN, size="7").reason
    assert unclear(SEEN._replace(walls=((2, 5),))).doubts[0].values["cells"] == ((2, 5),)
    assert "no solution" in unclear(with_target(2, 0, 2, True)._replace(walls=((2, 3),))).reason
    assert "no solution" in puzzle(SEEN._replace(walls=((2, 4),))).notes[-1]  # Nothing is guessed.


@pytest.fixture
def picture(tmp_path):
    Image.new("RGB", (64, 64)).save(tmp_path / "board.png")
    return tmp_path / "board.png"


@pytest.mark.parametrize(
    ("nothing", "cause"),
    [(NoReading.NO_BOARD, "no Rush Hour board"), (NoReading.SEVERAL_BOARDS, "several boards")],
)
def test_without_one_board_there_is_no_guess(picture, monkeypatch, nothing, cause):
    monkeypatch.setattr(board, "read_board", lambda *_: nothing)
    with pytest.raises(PuzzleError, match=cause) as raised:
        board.read_screenshot(str(picture), PuzzleSettings({}))
    assert not isinstance(raised.value, UnclearPictureError)


def answered(reading, *keys):
    """The answer after these keys, and the last screen."""
    with Session([], make_settings(), "moves", print) as session:
        page = first = PictureCheckPage(unclear(reading), session)
        for key in (*keys, None):
            if page:
                page.draw(canvas := Canvas(TerminalStyle.of(make_console()), 80, 24))
                page.press(key or "")
                page = page.take_successor()
    return first.answer, "\n".join("".join(char for char, _ in row) for row in canvas.rows)


def test_the_doubtful_cells_are_marked_and_one_key_accepts():
    answer, screen = answered(SMUDGED)
    assert answer is None
    assert sum(row.count("?") for row in screen.splitlines() if "│" in row) == 2
    assert line(answered(SMUDGED, "enter")[0]) == LINE
    assert answered(SMUDGED, "q", "enter")[0] is None


def test_one_key_picks_the_target_and_its_exit():
    answer, screen = answered(TWO_TARGETS, "2")
    assert "2 C, exit top" in screen and "[C]" in screen
    assert aim(answer) == ("C", "top")


def test_the_editor_opens_at_the_doubt_and_its_board_is_the_answer():
    answer, _ = answered(SMUDGED, "e", " ", "right", " ", "enter")
    assert line(answer) == "...B.....B..AA.B...EE...C.....C..DD."
    assert "corrected in the editor" in answer.notes[0]
    assert aim(answered(SMUDGED, "e", "up", "t", "enter")[0]) == ("A", "left")
    answer, screen = answered(SMUDGED, "e", "up", "x", "enter")
    assert answer is None and "there is no target" in screen


def command(*arguments):
    """The command line, with a reader that always sees the smudged board."""
    code = (
        "from rushsolve.screenshots import board; from rushsolve.screenshots.reading import *;"
        f"board.read_board = lambda *_: {SMUDGED!r}; from rushsolve.cli import main; main()"
    )
    return [sys.executable, "-c", code, *map(str, arguments)]


@pytest.mark.parametrize(
    ("key", "code", "printed"), [("\r", 0, "Solved in"), ("q", 2, "unclear"), (CTRL_C, 130, "")]
)
def test_in_a_terminal_the_command_goes_on_after_the_question(picture, key, code, printed):
    with Terminal(command("solve", picture)) as terminal:
        terminal.wait_for("Is this the board in your picture?")
        terminal.send(key)
        assert terminal.finish() == code
        assert printed in terminal.text and terminal.restored


@pytest.mark.parametrize("how", ["pipe", "batch", "strict"])
def test_nothing_is_asked(picture, how):
    more = {"pipe": [], "batch": [picture, "-j", "1"], "strict": ["--strict"]}[how]
    with Terminal(
        command("solve", picture, *more), stdin="" if how == "pipe" else None
    ) as terminal:
        assert terminal.finish() == 2
        assert "unclear" in terminal.text
