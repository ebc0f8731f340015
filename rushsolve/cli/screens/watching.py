"""The page that plays a solution: for `animate`, and for the last level of hint."""

from collections.abc import Callable
from functools import partial

from rushsolve.cli.screens.page import GOOD, InkedText, Key, Page, centred
from rushsolve.cli.screens.playback import Playback
from rushsolve.cli.terminal.boards import draw_coming_move
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.layout import TerminalLayout
from rushsolve.cli.terminal.style import BOLD, FAINT, PLAIN, Ink
from rushsolve.cli.terminal.views import draw_scene
from rushsolve.drawing.colours import BLUE, GREEN, text_on
from rushsolve.drawing.motion import move_counter
from rushsolve.drawing.scene import Scene

STATUS_WIDTH = 56


class WatchPage(Page):
    """`take_over(n)` returns a page on which the viewer plays on after the first n moves."""

    is_busy = True
    min_key_rows = 1

    def __init__(
        self,
        playback: Playback,
        title: str,
        take_over: Callable[[int], Page] | None = None,
        back: Page | None = None,
    ) -> None:
        super().__init__()
        self.playback, self.title, self.take_over, self.back = playback, title, take_over, back

    def keys(self) -> list[Key]:
        playback, take_over = self.playback, self.take_over
        keys = [
            Key("space", "go on" if playback.paused else "pause", partial(self.press_other, " ")),
            Key("←→", "step"),
            Key("↑↓", "speed"),
        ]
        if take_over:
            play = self.command("p", "play from here", lambda: self.go(take_over(playback.made)))
            keys.append(play)
        if self.back:
            keys.append(Key("esc", "back", partial(self.go, self.back), ("escape",)))
        return [*keys, self.command("q", "quit", partial(self.go, None), "Q")]

    def press_other(self, key: str) -> None:
        self.playback.press(key)
        self.is_busy = True

    def tick(self, seconds: float) -> bool:
        playback = self.playback
        before = playback.at, playback.paused, playback.coming
        playback.advance(seconds)
        self.is_busy = not playback.paused or playback.at != playback.next_stop
        if playback.over:
            self.go(None)
        return playback.over or before != (playback.at, playback.paused, playback.coming)

    def draw_board(self, layout: TerminalLayout) -> Canvas:
        scene = self.playback.scene()
        if coming := self.playback.coming:
            return draw_coming_move(layout, scene, coming)
        marked = scene.moved if scene.board.box else ()  # A new digit doesn't move, so mark it.
        return draw_scene(scene, layout, marked)

    def draw(self, canvas: Canvas) -> None:
        playback, rows = self.playback, 2 if canvas.height >= 24 else 1
        y = self.draw_frame(canvas, [self.title], (), playback.stages[0], rows)
        if rows == 2:  # There is room for a progress bar.
            length = min(STATUS_WIDTH, canvas.width)
            done = round(length * (min(1, playback.at / playback.total) if playback.total else 1))
            centred(canvas, y, ("━" * done, Ink(BLUE)), ("─" * (length - done), FAINT))
        spans = status(playback, playback.scene())
        if playback.coming:  # Two moves in words would not fit on the line.
            spans[1:] = [(" next ", FAINT), *_move(playback.coming)]
        spans.append((f"  x{playback.speed:g}" * (playback.speed != 1), FAINT))
        spans.append(("  paused" * playback.paused, FAINT))
        # Padded, so that it doesn't jump about as it changes.
        padding = " " * (STATUS_WIDTH - sum(len(text) for text, _ in spans))
        centred(canvas, y + rows - 1, *spans, (padding, PLAIN))


def status(playback: Playback, scene: Scene) -> list[InkedText]:
    counter = move_counter(playback.number, playback.total)
    return [(f"{counter} ", BOLD), *_move(scene), (" Solved" * scene.solved, GOOD)]


def _move(scene: Scene) -> list[InkedText]:
    """The move in words, in the colour of the piece that moves."""
    colour = scene.pieces[scene.moved[0]].colour if scene.moved else GREEN
    return (
        [(f" {scene.caption} ", Ink(text_on(colour), colour, bold=True))] if scene.caption else []
    )
