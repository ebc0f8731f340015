"""Puts the pages together for each command."""

from collections.abc import Sequence

from rich.console import Console

from rushsolve.cli.screens.app import show
from rushsolve.cli.screens.choosing import PuzzleListPage
from rushsolve.cli.screens.editing import EditorPage
from rushsolve.cli.screens.new_game import NewGamePage
from rushsolve.cli.screens.page import Key, Page
from rushsolve.cli.screens.playback import Playback
from rushsolve.cli.screens.playing import PlayPage
from rushsolve.cli.screens.watching import WatchPage, status
from rushsolve.cli.terminal.boards import print_board, print_canvas
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.style import TerminalStyle
from rushsolve.game import words
from rushsolve.game.levels import is_editable
from rushsolve.game.session import Session


def game_page(session: Session, tracking: bool = False, edit: bool = False) -> Page:
    playing = PlayPage(session, _other_pages, tracking)
    return EditorPage(playing, can_go_back=False) if edit else playing


def _other_pages(playing: PlayPage) -> list[Key]:
    keys = [playing.command("n", "new", lambda: playing.go(NewGamePage(playing)))]
    if playing.game.won and playing.session.level.is_new:
        keys = [Key("enter", "new game", keys[0].action, (*keys[0].names, "enter", " "))]
    if len(playing.session.levels) > 1:
        keys.append(playing.command("p", "puzzles", lambda: playing.go(PuzzleListPage(playing))))
    if is_editable(playing.game.puzzle):
        keys.append(playing.command("e", "edit", lambda: playing.go(EditorPage(playing))))
    return keys


def play_on_screen(console: Console, session: Session, tracking: bool, edit: bool) -> None:
    show(game_page(session, tracking, edit), TerminalStyle.of(console))
    _say_goodbye(console, session)


def _say_goodbye(console: Console, session: Session) -> None:
    game = session.game
    # A board from the editor or a new game is in no file, so this line is the way back to it.
    if board := game.puzzle if session.level.is_new else session.drawn:
        line = board.forms.line(board.rules.start)
        console.out(TerminalStyle.of(console).escape(f"Your board: {line}"))
    if game.won and game.moves:
        console.out(words.win(session))
    elif session.entry(session.number).moves and game.moves and not session.progress.notes:
        console.out(f"Your game is kept, after {words.length(game)}.")


def animate_on_screen(
    console: Console, playback: Playback, title: str, session: Session | None, moves: Sequence[str]
) -> None:
    """With a session on the same puzzle, the viewer can take over and play."""

    def take_over(done: int) -> Page:
        assert session
        session.open(0, resume=False)
        for move in moves[:done]:
            session.game.play(move)
        session.game.hints = done  # Moves that were made for the player.
        session.game.hinted = {turn.key for turn in session.game.turns[:done]}
        return game_page(session)

    style = TerminalStyle.of(console)
    watching = WatchPage(playback, title, take_over if session else None)
    if show(watching, style) is not watching:
        assert session
        _say_goodbye(console, session)
        return
    # Leaving the full screen has erased the board, so print it again.
    scene, line, x = playback.stages[playback.number], Canvas(style, console.width, 1), 1
    for text, ink in status(playback, scene):
        x = line.write(x, 0, style.escape(text), ink)
    console.out(style.escape(title))
    print_board(console, scene)
    print_canvas(console, line)
