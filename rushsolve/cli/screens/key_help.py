"""The help page, which F1 opens on top of another page."""

from collections.abc import Sequence
from functools import partial
from textwrap import wrap

from rushsolve.cli.screens.page import Key, Page, centred
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.style import BOLD

Topic = tuple[str, str]  # A key and what it does, or no key and a paragraph.
MAX_WIDTH = 78


def help_key(page: Page, topics: Sequence[Topic]) -> Key:
    return Key("F1", "help", lambda: page.go(KeyHelpPage(page, topics)), ("f1",))


class KeyHelpPage(Page):
    min_key_rows = 1

    def __init__(self, back: Page, topics: Sequence[Topic]) -> None:
        super().__init__()
        self.back, self.topics, self.letters = back, topics, back.letters
        self.scrolled = self.hidden = 0  # In lines.

    def keys(self) -> list[Key]:
        back = Key("esc", "back", partial(self.go, self.back), ("escape", "f1", "enter", " "))
        scroll = [Key("↑↓", "scroll")] if self.hidden else []
        return [*scroll, back, self.quit_key()]

    def press_other(self, key: str) -> None:
        self.scrolled += {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}.get(key, 0)

    def draw(self, canvas: Canvas) -> None:
        width = max(10, min(MAX_WIDTH, canvas.width))
        indent = min(max(len(key) for key, _ in self.topics) + 2, width // 2)
        lines = self._lines(width, indent)
        room = max(1, canvas.height - 2)
        self.hidden = max(0, len(lines) - room)
        self.scrolled = max(0, min(self.scrolled, self.hidden))
        left, top = (canvas.width - width) // 2, max(0, room - len(lines)) // 2
        centred(canvas, top, ("Help", BOLD))
        for y, (key, text) in enumerate(lines[self.scrolled :][:room], top + 1):
            canvas.draw(left, y, key, BOLD)
            canvas.write(left + len(key), y, canvas.style.escape(canvas.style.symbols(text)))
        self.draw_keys(canvas)

    def _lines(self, width: int, indent: int) -> list[Topic]:
        lines: list[Topic] = []
        last_key = ""
        for key, text in self.topics:
            if lines and not (key and last_key):  # Only a list of keys has no empty lines.
                lines.append(("", ""))
            margin, last_key = indent if key else 0, key
            first, *rest = wrap(text, width - margin)
            lines += [(key.ljust(margin), first), *((" " * margin, line) for line in rest)]
        return lines
