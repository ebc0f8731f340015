"""The pages on which the user checks a doubtful reading of a picture, and corrects it."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from rushsolve.cli.output import tell
from rushsolve.cli.screens.app import show
from rushsolve.cli.screens.editing import EDITOR_HELP, Editor
from rushsolve.cli.screens.key_help import help_key
from rushsolve.cli.screens.page import WARNING, Key, Page
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.layout import TerminalLayout
from rushsolve.cli.terminal.style import TerminalStyle
from rushsolve.cli.terminal.views import draw_scene
from rushsolve.engine.settings import make_settings
from rushsolve.errors import UnclearPictureError, first_few
from rushsolve.game import words
from rushsolve.game.draft import CellAddress
from rushsolve.game.session import Session
from rushsolve.game.state import Game
from rushsolve.notes import Note
from rushsolve.puzzle import Puzzle

MAX_DOUBTS_SHOWN = 2
MARK = WARNING._replace(reverse=True)
HELP = [*EDITOR_HELP, ("enter", "go on with this board")]
CORRECTED = Note("picture", "the board was read from a picture, and corrected in the editor")


def ask_about(error: UnclearPictureError, style: TerminalStyle) -> Puzzle[Any] | None:
    """The board that the user has settled on, or None if they have quit."""
    with Session([], make_settings(), "moves", tell) as session:
        checking = PictureCheckPage(error, session)
        show(checking, style)
    return checking.answer


class PictureCheckPage(Page):
    min_key_rows = 1

    def __init__(self, error: UnclearPictureError, session: Session) -> None:
        super().__init__()
        self.guess: Puzzle[Any] = error.guess
        self.choices: tuple[Puzzle[Any], ...] = error.choices
        self.doubts, self.session = error.doubts, session
        self.cells = sorted({cell for doubt in self.doubts for cell in doubt.values["cells"]})
        self.scene = self.guess.look.scenes()[0]
        self.answer: Puzzle[Any] | None = None

    def keys(self) -> list[Key]:
        keys = [Key("enter", "accept", partial(self.finish, self.guess), ("enter", "y"))]
        for number, choice in enumerate(self.choices if self.choices[1:] else (), 1):
            label = f"{choice.position.target}, exit {choice.position.exit}"
            keys.append(Key(str(number), label, partial(self.finish, choice), (str(number),)))
        edit = self.command("e", "edit", lambda: self.go(CorrectionPage(self)))
        return [*keys, edit, self.command("q", "quit", partial(self.go, None), "escape", "n")]

    def finish(self, board: Puzzle[Any]) -> None:
        self.answer = board
        self.go(None)

    def draw(self, canvas: Canvas) -> None:
        y = self.draw_frame(canvas, ["Is this the board in your picture?"], [], self.scene, 2)
        message = words.sentence(first_few([*self.doubts], MAX_DOUBTS_SHOWN))
        if self.cells:
            message += " Check the cells with a question mark."
        if self.choices[1:]:
            message += " Press a number to choose the target and its exit."
        self.draw_message(canvas, y, message, WARNING)

    def draw_board(self, layout: TerminalLayout) -> Canvas:
        labels = {choice.position.target for choice in self.choices}
        targets = [key for key, piece in self.scene.pieces.items() if piece.label in labels]
        canvas = draw_scene(self.scene, layout, targets if self.choices[1:] else ())
        _draw_marks(canvas, layout, self.cells)
        return canvas


class CorrectionPage(Editor):
    grip = (" ",)

    def __init__(self, checking: PictureCheckPage) -> None:
        super().__init__(checking.session, checking.guess)
        self.checking, self.as_read = checking, self.draft.sketch
        self.cursor = min(checking.cells, default=self.cursor)

    def last_keys(self) -> list[Key]:
        return [
            Key("enter", "go on", partial(self.if_valid, self.finish), ("enter",)),
            Key("esc", "back", partial(self.go, self.checking), ("escape",)),
            help_key(self, HELP),
        ]

    def finish(self, game: Game) -> None:
        game.puzzle.notes = (CORRECTED,) if self.draft.history else self.checking.guess.notes
        self.checking.answer = game.puzzle
        self.go(None)

    def draw_board(self, layout: TerminalLayout) -> Canvas:
        canvas, now = super().draw_board(layout), self.draft.sketch.cells
        unchanged = (at for at in self.checking.cells if now[at] == self.as_read.cells[at])
        _draw_marks(canvas, layout, (at for at in unchanged if at != self.cursor))
        return canvas


def _draw_marks(canvas: Canvas, layout: TerminalLayout, cells: Iterable[CellAddress]) -> None:
    """Beside the middle of each cell, which may hold a label."""
    for row, col in cells:
        x, y = layout.centre(row, col)
        canvas.write(x - 1 if x > layout.x(col) else x + 1, y, "?", MARK)
