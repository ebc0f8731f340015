"""The page on which the editor asks for a piece's colour."""

from collections.abc import Callable
from functools import partial

from rushsolve.cli.screens.page import ARROWS, Key, Page, centred
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.style import BOLD, CHOSEN, FAINT, PLAIN, Ink
from rushsolve.drawing.colours import NAMED_COLOURS, colour_named

NAMES = [*NAMED_COLOURS, ""]  # The last is no colour, but a letter.
COLUMN_WIDTH, MAX_COLUMNS = 19, 4


class ColourPage(Page):
    min_key_rows = 1

    def __init__(self, back: Page, label: str, paint: Callable[[str], None]) -> None:
        super().__init__()
        self.back, self.label, self.paint = back, label, paint
        colour = colour_named(label)
        self.chosen = NAMES.index(colour.name) if colour and colour.name in NAMES else 0
        self.columns = MAX_COLUMNS

    def keys(self) -> list[Key]:
        return [
            Key("←↑↓→", "choose"),
            Key("enter", "paint", partial(self.pick, self.chosen), ("enter", " ")),
            Key("esc", "back", partial(self.go, self.back), ("escape",)),
        ]

    def press_other(self, key: str) -> None:
        """A letter goes to the next colour that begins with it."""
        down, right = ARROWS.get(key, (0, 0))
        later = [(self.chosen + step) % len(NAMES) for step in range(1, len(NAMES))]
        moved = max(0, min(self.chosen + down * self.columns + right, len(NAMES) - 1))
        self.chosen = next((at for at in later if NAMES[at][:1] == key.lower()), moved)

    def pick(self, number: int) -> None:
        self.paint(NAMES[number])
        self.go(self.back)

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_keys(canvas) - 3
        self.columns = max(1, min(MAX_COLUMNS, canvas.width // COLUMN_WIDTH))
        rows = -(-len(NAMES) // self.columns)
        pitch = 2 if room >= 2 * rows else 1
        first = max(0, self.chosen // self.columns - room + 1)  # A small screen scrolls.
        top = max(0, room - rows * pitch) // 2
        left = max(0, canvas.width - self.columns * COLUMN_WIDTH) // 2
        centred(canvas, top, (f"Which colour is {self.label}?", BOLD))
        for number, name in enumerate(NAMES):
            row, column = divmod(number, self.columns)
            if first <= row < first + room:
                x, y = left + column * COLUMN_WIDTH, top + 2 + (row - first) * pitch
                canvas.write(x, y, "   ", Ink(background=NAMED_COLOURS.get(name)))
                text = name or "no colour"
                text, ink = (f"[{text}]", CHOSEN) if number == self.chosen else (f" {text} ", PLAIN)
                self.add_button(x, canvas.write(x + 3, y, text, ink), y, partial(self.pick, number))
        advice = "The colour becomes the piece's label, so it is saved with the board."
        centred(canvas, top + 2 + min(rows * pitch, room), (advice, FAINT))
