"""The screen of `play`, through Textual's pilot and in a real pseudo-terminal."""

import asyncio
import functools
import random
import re
from contextlib import asynccontextmanager

import pytest
from pty_driver import CTRL_C, CTRL_Z, DOWN, RIGHT, TIMEOUT, Terminal
from rich.color import ColorSystem
from running import COMMAND, EASY, ROOT
from textual.events import Paste

import rushsolve
from rushsolve.cli.screens.app import GameApp
from rushsolve.cli.screens.start import game_page
from rushsolve.cli.screens.watching import WatchPage
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.style import TerminalStyle
from rushsolve.engine.settings import make_settings
from rushsolve.game.coach import KnownSolution, Searcher
from rushsolve.game.draft import blank_board
from rushsolve.game.levels import Level, bundled
from rushsolve.game.session import Session
from rushsolve.game.words import hint as hint_text

pytestmark = pytest.mark.compiled

JUGS = "puzzles/models/jugs.py"
# A puzzle, its par, the keys that win it, and the drags that do: from a cell to a cell.
GAMES = {
    "rushhour": (EASY, 2, "b down down down a right right right right", "02-32 20-25"),
    "tiles": ("1 2 3/4 0 6/7 5 8", 2, "up left", "21-21 22-21"),
    "gravebox": ("start: 1 2 0 0; goal: 0 0 1 2", 2, "tab right right", "10-12"),
    "pegs": ("./xx/x../....", 2, "4 up 1 down", "20-00 00-22"),
    "blocks": (
        "kind: blocks; start: AB./#../...; goal: ..A/.../...",
        2,
        "b down right a right right",
        "01-12 00-02",
    ),
    "model": (JUGS, 6, None, None),
}


@pytest.fixture(autouse=True)
def brisk_pilot(monkeypatch):
    """It would wait after each key until the processor is idle, and so for every glide."""
    for module in "textual.app", "textual.pilot":
        monkeypatch.setattr(f"{module}.wait_for_idle", lambda *_: asyncio.sleep(0))


def puzzle_of(text):
    return rushsolve.load_model(ROOT / text) if text == JUGS else rushsolve.parse(text)[0]


class Player:
    def __init__(self, pilot):
        self.pilot, self.stage = pilot, pilot.app.view

    @property
    def text(self):
        return "\n".join(self.stage.render_line(y).text for y in range(self.stage.size.height))

    async def press(self, keys):
        await self.pilot.press(*keys.split())

    async def see(self, words):
        async with asyncio.timeout(TIMEOUT):
            while words not in self.text:
                await asyncio.sleep(0.005)

    def cell(self, row, col):
        """Where it is on the screen."""
        page = self.stage.page
        board = page.layout.board
        rows = sorted({cell.row for cell in board.cells})
        cell = [cell for cell in board.cells if cell.row == rows[int(row)]][int(col)]
        x, y = page.layout.centre(cell.row, cell.col)
        return page.origin[0] + x, page.origin[1] + y

    async def drag(self, drags):
        for drag in drags.split():
            start, end = (self.cell(*cell) for cell in drag.split("-"))
            await self.pilot.mouse_down(offset=start)
            await self.pilot.hover(offset=end)
            await self.pilot.mouse_up(offset=end)

    async def click(self, words):
        y, line = next(each for each in enumerate(self.text.splitlines()) if words in each[1])
        await self.pilot.mouse_down(offset=(line.index(words), y))


@asynccontextmanager
async def playing(*puzzles, levels=None, **options):
    with Session(levels or list(map(Level, puzzles)), make_settings(), "moves", print) as session:
        session.open(0)
        app = GameApp(game_page(session, **options), TerminalStyle(ColorSystem.TRUECOLOR, "utf-8"))
        async with app.run_test() as pilot:
            yield Player(pilot)
        assert app.return_value is None


def piloted(test):
    @functools.wraps(test)
    def run(**fixtures):
        asyncio.run(test(**fixtures))

    return run


@pytest.mark.parametrize("kind", GAMES)
@piloted
async def test_a_game_is_won_by_keys_by_mouse_and_by_hints_alone(kind):
    text, par, keys, drags = GAMES[kind]
    puzzle = puzzle_of(text)
    solution = rushsolve.solve(puzzle).solution
    async with playing(puzzle) as player:
        if kind == "model":
            for done, move in enumerate(solution):
                place = puzzle.after(*solution[:done]).legal_moves().index(move)
                await player.press("right " * place + "enter")
        else:
            await player.press(keys)
        await player.see(f"★★★ Solved in {par} moves: that is par")

        await player.click("r restart")
        await player.see("Moves 0")
        for move in solution if kind == "model" else ():
            await player.click(move)
        await player.drag(drags or "")
        await player.see(f"★★★ Solved in {par} moves: that is par")

        await player.press("ctrl+r")
        for _ in range(par):
            await player.press("?")
            if kind != "model":
                await player.see("which way")
                await player.press("?")
            await player.see("Next: ")
            await player.press("enter")
        assert re.search(rf"Solved in {par} moves with \d+ hints: that is par", player.text)


@piloted
async def test_a_hint_lasts_through_a_slide_and_the_rest_can_be_taken_over():
    async with playing(puzzle_of(EASY), puzzle_of(GAMES["tiles"][0])) as player:
        await player.press("t ?")
        await player.see("Move vehicle B.")
        assert "[B]" in player.text and "2 left" in player.text
        await player.press("? down")
        assert "Next: truck B down 3" in player.text
        await player.press("? end p")
        await player.see("Solved in 2 moves with 3 hints")
        await player.press("enter")
        await player.see("2/2 Sliding tiles")
        await player.press("p left")
        assert "1 of 2 solved" in player.text and "1: Rush Hour 6x6, best 2" in player.text
        await player.press("enter")
        await player.see("best 2")


@piloted
async def test_the_hardest_boards_have_a_heading_of_their_own():
    async with playing(levels=bundled("pack:rushhour/1") + bundled("pack:hardest")) as player:
        await player.press("p")
        await player.see("0 of 4 solved")
        assert re.search(r"Rush Hour .*\n.*\[1\].*\n +The hardest Rush Hour boards", player.text)


@piloted
async def test_a_board_is_laid_out_saved_and_played(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("precious")
    async with playing(blank_board("rushhour", "6"), edit=True) as player:
        await player.drag("02-22")
        await player.see("Solvable in 2 moves")
        await player.press("down down right right w")
        await player.see("Solvable in 2 moves")
        await player.press("up up w")
        await player.see("Unsolvable")
        await player.press("u u s")
        player.pilot.app.post_message(Paste(str(tmp_path / "mine.png")))
        await player.see("mine.png")
        await player.press("enter")
        await player.see("saved as text")
        await player.press("escape s")
        player.pilot.app.post_message(Paste(str(path)))
        await player.see("mine.txt")
        await player.press("enter n")
        assert path.read_text() == "precious"
        await player.press("enter y")
        assert rushsolve.load(path) == [puzzle_of(EASY)]
        await player.press("p")
        await player.see("par 2")


@piloted
async def test_a_key_in_mid_drag_lets_go_of_the_piece():
    async with playing(puzzle_of(EASY)) as player:
        await player.pilot.mouse_down(offset=player.cell(0, 2))
        await player.press("escape")
        await player.pilot.hover(offset=player.cell(3, 2))
        await player.see("Moves 0")


def test_in_a_terminal_it_survives_a_resize_and_ctrl_z_and_leaves_all_as_it_was():
    script = '"$@"; echo in the shell; read line; bg; wait; echo stopped again; read line; fg'
    command = ["bash", "-mc", script, "bash", *COMMAND, "play", EASY]
    with Terminal(command, env={"COLUMNS": "80", "LINES": "24", "NO_COLOR": "1"}) as terminal:
        terminal.wait_for("par 2")
        terminal.send("b" + DOWN)
        terminal.wait_for("Moves 1")
        assert "[B]" in terminal.text
        for columns, rows, inside in (24, 13, 18), (120, 40, 61):
            terminal.resize(columns, rows)
            terminal.wait_for("╰" + "─" * inside + "╯")
        terminal.send(CTRL_Z)
        for words in "in the shell", "stopped again":
            terminal.wait_for(words)
            assert terminal.restored
            terminal.send("\n")
        terminal.wait_for("Moves 1")
        terminal.send("u")
        terminal.wait_for("Moves 0")
        terminal.send(CTRL_C)
        assert terminal.finish() == 130
        assert terminal.restored


def test_a_board_that_was_not_saved_is_printed_on_quitting():
    with Terminal([*COMMAND, "play", "--edit"]) as terminal:
        terminal.wait_for("Editor")
        terminal.send(f"{RIGHT * 2} {DOWN * 2} q")
        assert terminal.finish() == 0
        assert f"Your board: {EASY}" in terminal.text


def test_a_fault_in_a_model_is_told_once_the_terminal_is_restored(tmp_path):
    model = tmp_path / "model.py"
    source = (ROOT / JUGS).read_text()
    model.write_text(f"{source}\n\ndef show(jugs):\n    return 1 // (3 - jugs['large'])\n")
    with Terminal([*COMMAND, "play", "--model", str(model)]) as terminal:
        terminal.wait_for("fill-large")
        terminal.send("\r")
        assert terminal.finish() == 2
        assert terminal.restored and "ZeroDivisionError" in terminal.text


def test_an_unproved_hint_says_so_and_gives_way_to_a_proved_one():
    with Session([Level(puzzle_of(EASY))], make_settings(), "moves", print) as session:
        session.open(0)
        session.coach.known[session.game.now.key] = KnownSolution(
            ["B+1", "B+2", "A+4"], False, False
        )
        page = game_page(session)
        page.press("?")
        page.press("?")
        assert (hint_text(page.hint), session.par) == (
            "Next: truck B down 1 (B+1). A shorter solution may exist.",
            None,
        )
        while page.is_busy:
            page.tick(0)
        assert (hint_text(page.hint), session.par) == ("Next: truck B down 3 (B+3).", 2)


@pytest.mark.parametrize("kind", GAMES)
def test_any_keys_and_clicks_on_any_screen_keep_the_game_legal(kind, monkeypatch):
    reply = Searcher.reply  # It is always waited for, so that every run takes the same course.
    monkeypatch.setattr(Searcher, "reply", lambda searcher, _: reply(searcher, None))
    chance = random.Random(kind)
    keys = "up down left right " * 3 + "tab enter escape ? ? u y ctrl+r t p p ctrl+e x w a 1 4 end"
    keys += " c f1 ctrl+n"
    puzzles = puzzle_of(GAMES[kind][0]), puzzle_of(EASY)
    with Session(list(map(Level, puzzles)), make_settings(), "moves", print) as session:
        session.open(0)
        page = game_page(session)
        for step in range(300):
            if step % 30 == 0:
                size = chance.choice([(80, 24), (80, 24), (30, 10), (3, 2)])
                look = TerminalStyle(chance.choice([None, ColorSystem.STANDARD]), "utf-8")
            page.draw(Canvas(look, *size))
            x, y = chance.randrange(size[0]), chance.randrange(max(1, size[1] - 3))
            if step % 4 or isinstance(page, WatchPage):
                page.press(chance.choice(keys.split()))
            elif page.is_dragging:
                page.drag(x, y)
                page.drop()
            else:
                page.click(x, y, 1)
            page.tick(0.05)
            page = page.take_successor() or page
            game = session.game
            assert game.puzzle.after(*game.moves).start == game.now.state
