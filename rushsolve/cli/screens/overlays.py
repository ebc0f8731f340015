"""What is drawn with a game's board: guides, the score, the menu of moves, and confetti."""

from collections.abc import Iterator, Sequence
from random import Random

from rich.cells import cell_len

from rushsolve.cli.screens.page import HINT, InkedText, wrap_rows
from rushsolve.cli.terminal.canvas import BLANK, Canvas
from rushsolve.cli.terminal.layout import TerminalLayout
from rushsolve.cli.terminal.style import BOLD, CHOSEN, FAINT, PLAIN, Ink
from rushsolve.cli.terminal.views import draw_arrows, draw_reach
from rushsolve.drawing.colours import PALETTE
from rushsolve.drawing.scene import Scene
from rushsolve.game import words
from rushsolve.game.coach import GameHint, HintLevel
from rushsolve.game.session import Session
from rushsolve.game.state import Shift
from rushsolve.game.steering import Steering
from rushsolve.wording import format_number

MENU_ROWS = 2
CONFETTI_SECONDS = 2.5
CHARACTERS_PER_FLAKE = 16


def draw_guides(
    canvas: Canvas, layout: TerminalLayout, scene: Scene, steering: Steering, hint: GameHint | None
) -> None:
    """Arrows for the hinted move, or else dots where the chosen pieces can go."""
    if hint and hint.level >= HintLevel.MOVE:
        shift = hint.shift
        for old in (hint.turn.scene.pieces[key] for key in shift.group):
            draw_arrows(canvas, layout, old, shift.applied_to(old), shift.path, scene)
    elif steering.chosen:
        options = steering.options
        places = [shift.applied_to(scene.pieces[key]) for shift in options for key in shift.group]
        draw_reach(canvas, layout, places, scene)


def score_line(session: Session, with_moves_left: bool) -> list[InkedText]:
    game = session.game
    spans = [(f"{game.unit.capitalize()} {format_number(game.count)}", BOLD)]
    spans.append((f"   {words.par(session)}", PLAIN))
    if best := session.entry(session.number).best:
        spans.append((f"   best {format_number(best.length)}", FAINT))
    if with_moves_left and not game.won:
        spans.append((f"   {words.moves_left(session.coach, game.now)}", HINT))
    return spans


def draw_menu(
    canvas: Canvas, top: int, shifts: Sequence[Shift], chosen: int
) -> Iterator[tuple[Shift, tuple[int, int, int]]]:
    """List the moves near the chosen one. Yields each with its left, right and y, for clicking."""
    names = [canvas.style.escape(shift.move) for shift in shifts]
    widths = [cell_len(name) + 3 for name in names]
    rows = wrap_rows(range(len(names)), widths.__getitem__, canvas.width)
    first = next((number for number, row in enumerate(rows) if chosen in row), 0)
    for y, row in enumerate(rows[first - first % MENU_ROWS :][:MENU_ROWS], top):
        x = max(0, (canvas.width - sum(widths[at] for at in row)) // 2)
        for at in row:
            text, ink = (f"[{names[at]}]", CHOSEN) if at == chosen else (f" {names[at]} ", PLAIN)
            yield shifts[at], (x, canvas.write(x, y, text, ink), y)
            x += widths[at]


def draw_confetti(canvas: Canvas, seconds_left: float, bottom: int) -> None:
    """Confetti falls wherever nothing else is drawn."""
    random, share = Random(0), 1 - seconds_left / CONFETTI_SECONDS
    for _ in range(canvas.width * bottom // CHARACTERS_PER_FLAKE):
        start, speed, drift = random.random(), random.uniform(2, 3), random.uniform(-8, 8)
        x = round(random.randrange(canvas.width) + drift * share)
        y = round((speed * share - start) * bottom)
        sign, colour = random.choice("★•◆▪"), random.choice(PALETTE)
        if 0 < y < bottom and canvas.rows[y][max(0, x - 2) : x + 3] == [BLANK] * 5:
            canvas.draw(x, y, sign, Ink(colour))
