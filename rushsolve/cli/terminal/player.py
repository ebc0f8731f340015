"""Play a solution in the terminal."""

import time
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console

from rushsolve.cli.terminal.boards import print_canvas, print_steps
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.keyboard import ReadKeys, keyboard
from rushsolve.cli.terminal.look import BOLD, Ink, Look
from rushsolve.cli.terminal.playback import Playback
from rushsolve.cli.terminal.screen import Screen, deferred_signals
from rushsolve.cli.terminal.views import FAINT, draw_scene, fit
from rushsolve.drawing.colours import BLUE, GREEN, text_on
from rushsolve.drawing.motion import check_speed, counter
from rushsolve.drawing.scene import Scene

TICK = 1 / 60
LONGEST_TICK = 0.25  # After a stall, go on from where it was.
TALLEST_CELL = 5
STATUS_WIDTH = 36
HELP = "space pause   ←→ step   ↑↓ speed   q quit", "space ←→ ↑↓ q"


def play(console: Console, scenes: Sequence[Scene], title: str, speed: float) -> None:
    """Returns at the end, or at `q`. Where nothing can move, it prints each position once."""
    check_speed(speed)
    look = Look.of(console)
    title = look.words(title)
    if not console.file.isatty() or console.is_dumb_terminal or console.legacy_windows:
        console.out(title)
        print_steps(console, scenes, abreast=1)
        return

    playback = Playback(scenes, speed)
    while not playback.over:  # Once more after each Ctrl-Z.
        with deferred_signals() as signals, keyboard() as read_keys, Screen(console) as screen:
            _run(playback, title, screen, read_keys, signals)

    # The alternate screen has taken its picture with it.
    scene = scenes[playback.number]
    view = fit(scene, look, console.width, console.height - 4, tallest=3)
    status = Canvas(look, console.width, 1)
    _draw_status(status, 1, 0, playback, scene)
    console.out(title)
    print_canvas(console, view.with_goal(draw_scene(scene, look, view.layout)))
    print_canvas(console, status)


def _run(
    playback: Playback, title: str, screen: Screen, read_keys: ReadKeys, signals: list[int]
) -> None:
    look = Look.of(screen.console)
    drawn = None
    then = time.monotonic()
    while not (playback.over or signals):
        size = screen.size()
        state = size, playback.at, playback.paused, playback.speed
        if state != drawn:
            screen.show(_draw(Canvas(look, *size), playback, title))
            drawn = state
        keys = read_keys(max(0, then + TICK - time.monotonic()))
        now = time.monotonic()
        playback.advance(min(now - then, LONGEST_TICK))
        then = now
        for key in keys:
            playback.press(key)


def _draw(canvas: Canvas, playback: Playback, title: str) -> Canvas:
    """The title, the board, the status and the keys. On a short screen the status stays."""
    look, scene = canvas.look, playback.scene()
    view = fit(playback.stages[0], look, canvas.width, canvas.height - 3, TALLEST_CELL)
    spare = canvas.height - view.height
    left = max(0, (canvas.width - view.width) // 2)
    top = max(0, (spare - 4) // 2 + 1, int(spare >= 2))

    def centred(y: int, text: str, ink: Ink) -> None:
        canvas.write(max(0, (canvas.width - cell_len(text)) // 2), y, text, ink)

    centred(top - 1, title, BOLD)
    marked = scene.moved if scene.board.box else ()  # A new digit has no motion to catch the eye.
    canvas.paste(left, top, view.with_goal(draw_scene(scene, look, view.layout, marked)))

    y = min(top + view.height, canvas.height - 1)
    start, _, end, _ = view.layout.frame
    if spare >= 4:
        length = end - start - 1
        done = round(length * min(1, playback.at / playback.total) if playback.total else length)
        x = canvas.draw(left + start + 1, y, "━" * done, Ink(BLUE))
        canvas.draw(x, y, "─" * (length - done), FAINT)
        y += 1
    x = max(0, min(left + start + 1, canvas.width - STATUS_WIDTH))
    canvas.write(0, y, " " * canvas.width)
    x = _draw_status(canvas, x, y, playback, scene)
    speed = f"  x{playback.speed:g}" if playback.speed != 1 else ""
    canvas.write(x, y, speed + ("  paused" if playback.paused else ""), FAINT)
    keys = HELP[0] if len(HELP[0]) <= canvas.width else HELP[1]
    centred(max(y + 1, canvas.height - 1), look.symbols(keys), FAINT)
    return canvas


def _draw_status(canvas: Canvas, x: int, y: int, playback: Playback, scene: Scene) -> int:
    """The move counter, and the move's name in the colour of what moves."""
    x = canvas.write(x, y, counter(playback.number, playback.total), BOLD)
    if scene.move:
        colour = scene.pieces[scene.moved[0]].colour if scene.moved else GREEN
        name = f" {canvas.look.words(scene.move)} "
        x = canvas.write(x + 1, y, name, Ink(text_on(colour), colour, bold=True))
    return canvas.write(x + 1, y, "Solved", Ink(GREEN, bold=True)) if scene.solved else x
