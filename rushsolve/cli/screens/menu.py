"""The legal moves by name, for a puzzle whose pieces can't be steered."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from rushsolve.cli.screens.page import shelved
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.look import CHOSEN, PLAIN

MENU_ROWS = 2


def draw_menu(
    canvas: Canvas, top: int, moves: Sequence[str], chosen: int
) -> Iterator[tuple[int, tuple[int, int, int]]]:
    """Draws the rows around the chosen move. Yields each one's number, and where it stands."""
    names = [canvas.look.words(move) for move in moves]

    def width(at: int) -> int:
        return cell_len(names[at]) + 3

    rows = shelved(range(len(names)), width, canvas.width)
    first = next((number for number, row in enumerate(rows) if chosen in row), 0)
    for y, row in enumerate(rows[first - first % MENU_ROWS :][:MENU_ROWS], top):
        x = max(0, (canvas.width - sum(map(width, row))) // 2)
        for at in row:
            text, ink = (f"[{names[at]}]", CHOSEN) if at == chosen else (f" {names[at]} ", PLAIN)
            yield at, (x, canvas.write(x, y, text, ink), y)
            x += width(at)
