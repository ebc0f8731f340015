"""The editor's prompt for a file name, which is drawn on top of it."""

import os
from collections.abc import Callable
from functools import partial

from rushsolve.atomic import replacing
from rushsolve.cli.output_files import DRAWN_BY
from rushsolve.cli.screens.page import WARNING, Key, Page, centred
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.style import BOLD, CHOSEN, FAINT, PLAIN
from rushsolve.inputs import PICTURES

DEFAULT_NAME = "board.txt"


class SavePage(Page):
    def __init__(self, editor: Page, text: str, on_saved: Callable[[str], None]) -> None:
        super().__init__()
        self.editor, self.text, self.on_saved = editor, text, on_saved
        self.typed = self.error = ""
        self.is_asking = False  # Whether to overwrite an existing file.

    @property
    def path(self) -> str:
        return os.path.expanduser(self.typed.strip() or DEFAULT_NAME)

    def keys(self) -> list[Key]:
        if self.is_asking:
            return [
                Key("y", "overwrite", self.write, ("y", "Y")),
                Key("n", "choose another name", self.decline, ("n", "N", "escape")),
            ]
        return [
            Key("enter", "save", self.submit, ("enter",)),
            Key("esc", "back", partial(self.go, self.editor), ("escape",)),
        ]

    def press_other(self, key: str) -> None:
        if key == "backspace" and not self.is_asking:
            self.typed = self.typed[:-1]
        self.paste(key if len(key) == 1 else "")

    def paste(self, text: str) -> None:
        if not self.is_asking:
            self.typed += "".join(filter(str.isprintable, text))
            self.error = ""

    def submit(self) -> None:
        if self.path.lower().endswith((*PICTURES, *DRAWN_BY)):
            self.error = (
                "The board is saved as text, so name a .txt file. To draw it, use `show --save`."
            )
        elif os.path.isfile(self.path):
            self.is_asking = True
        else:
            self.write()

    def decline(self) -> None:
        self.is_asking = False

    def write(self) -> None:
        self.is_asking = False
        try:
            with replacing(self.path) as file:
                file.write(self.text.encode())
        except OSError as error:
            self.error = f"Can't save as {self.path}: {(error.strerror or str(error)).lower()}."
        else:
            self.on_saved(self.path)
            self.go(self.editor)

    def draw(self, canvas: Canvas) -> None:
        self.editor.draw(canvas)
        for row in range(canvas.height - 3, canvas.height):
            canvas.write(0, row, " " * canvas.width)
        y = self.draw_keys(canvas)
        if self.is_asking:
            self.draw_message(canvas, y, f"{self.path} exists. Overwrite it?", WARNING)
            return
        self.draw_message(canvas, y - 1, self.error, WARNING)
        name = (self.typed[12 - canvas.width :], PLAIN) if self.typed else (DEFAULT_NAME, FAINT)
        centred(canvas, y, ("Save as: ", BOLD), name, (" ", CHOSEN))
