"""The page on which the kind and the tier of a new game are chosen."""

from functools import partial

from rushsolve.cli.screens.key_help import help_key
from rushsolve.cli.screens.page import ARROWS, HINT, WARNING, InkedText, Key, Page, centred
from rushsolve.cli.screens.playing import PlayPage
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.style import BOLD, CHOSEN, FAINT, PLAIN
from rushsolve.errors import RushsolveError
from rushsolve.game import words
from rushsolve.game.new_game import KINDS, NewGame, guide_of, pars_of
from rushsolve.tiers import TIERS

COLUMN_WIDTH = 16
HELP = [
    ("", "A new game is made just for you. Its par, the length of a shortest solution, is proved."),
    ("←↑↓→", "choose the kind of puzzle, and how hard it is"),
    ("Enter", "make the game; a hard one can take some seconds"),
    ("Esc", "stop making it, or go back to the game that you came from"),
]


class NewGamePage(Page):
    min_key_rows = 1

    def __init__(self, playing: PlayPage) -> None:
        super().__init__()
        self.playing, self.session = playing, playing.session
        self.kind, self.tier = self.session.like_this()
        self.waited, self.error = 0.0, ""

    def keys(self) -> list[Key]:
        if self.is_busy:
            return [Key("esc", "stop", self.stop, ("escape",)), self.quit_key()]
        return [
            Key("←↑↓→", "choose"),
            Key("enter", "play", self.start, ("enter", " ")),
            Key("esc", "back", partial(self.go, self.playing), ("escape", "n", "ctrl+n")),
            help_key(self, HELP),
            self.quit_key(),
        ]

    def press_other(self, key: str) -> None:
        if key in ARROWS and not self.is_busy:
            down, right = ARROWS[key]
            self.kind = KINDS[(KINDS.index(self.kind) + down) % len(KINDS)]
            self.tier = TIERS[(TIERS.index(self.tier) + right) % len(TIERS)]
            self.error = ""

    def pick(self, kind: str, tier: str) -> None:
        self.stop()
        self.kind, self.tier = kind, tier
        self.start()

    def start(self) -> None:
        self.session.making = NewGame(self.kind, self.tier)
        self.waited, self.error, self.is_busy = 0.0, "", True

    def stop(self) -> None:
        self.session.stop_making()
        self.is_busy = False

    def tick(self, seconds: float) -> bool:
        if not (making := self.session.making):
            return False
        before, self.waited = self.waited, self.waited + seconds
        try:
            if (level := making.level()) is None:
                return int(self.waited) > int(before)
            self.go(self.playing.open(self.session.add(level)))
        except RushsolveError as error:
            self.error = words.sentence(str(error))
        self.stop()
        return True

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_keys(canvas)
        pitch = 2 if room >= 2 * len(KINDS) + 6 else 1
        top = max(0, (room - pitch * (len(KINDS) + 2) - 2) // 2)
        centred(canvas, top, ("New game", BOLD))
        # A narrow screen shows only the chosen tier.
        fits = canvas.width >= COLUMN_WIDTH * (len(TIERS) + 1) - 2
        tiers = TIERS if fits else (self.tier,)
        left = max(0, (canvas.width - COLUMN_WIDTH * (len(tiers) + 1)) // 2) + 1
        for row, kind in enumerate(KINDS, 2):
            canvas.write(left, top + row * pitch, guide_of(kind).name, BOLD)
        for column, tier in enumerate(tiers, 1):
            x = left + column * COLUMN_WIDTH
            canvas.write(x + 1, top + pitch, tier.capitalize(), BOLD)
            for row, kind in enumerate(KINDS, 2):
                self._draw_choice(canvas, x, top + row * pitch, kind, tier)
        self.draw_message(canvas, top + (len(KINDS) + 2) * pitch, *self._message())

    def _draw_choice(self, canvas: Canvas, x: int, y: int, kind: str, tier: str) -> None:
        pars = pars_of(kind, tier)
        name = f"{pars[0]}-{pars[-1]} moves"
        is_chosen = (kind, tier) == (self.kind, self.tier)
        text, ink = (f"[{name}]", CHOSEN) if is_chosen else (f" {name} ", PLAIN)
        self.add_button(x, canvas.write(x, y, text, ink), y, partial(self.pick, kind, tier))

    def _message(self) -> InkedText:
        if self.error:
            return self.error, WARNING
        if self.is_busy:
            so_far = f" ({int(self.waited)} s)" if self.waited >= 1 else ""
            return f"Making your puzzle{so_far}...", HINT
        return "The more moves a puzzle needs, the harder it is.", FAINT
