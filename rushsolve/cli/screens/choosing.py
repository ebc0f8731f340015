"""The page that lists the levels, with the stars won and a preview of the chosen one."""

from functools import partial
from itertools import groupby

from rushsolve.cli.screens.key_help import help_key
from rushsolve.cli.screens.page import ARROWS, Key, Page, centred, wrap_rows
from rushsolve.cli.screens.playing import PlayPage
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.style import BOLD, CHOSEN, FAINT, PLAIN, Ink
from rushsolve.cli.terminal.views import draw_scene, fit
from rushsolve.drawing.colours import AMBER
from rushsolve.game import words
from rushsolve.game.levels import Level
from rushsolve.tiers import TIERS
from rushsolve.wording import format_number, listed

PREVIEW_WIDTHS = 24, 46  # On a narrow screen, and on a wide one.
MAX_PER_ROW = 10
HELP = [
    ("←↑↓→", "choose a puzzle; or click it once to choose it, and again to play"),
    ("Enter", "play it"),
    ("···", "not solved yet"),
    ("▶", "unfinished; you can go on where you left off"),
    ("★★☆", "the stars of your best game"),
    ("", words.STARS_RULE),
    ("", f"The tiers are {listed(TIERS)}. A puzzle's tier depends on its par."),
]


class PuzzleListPage(Page):
    min_key_rows = 1

    def __init__(self, playing: PlayPage) -> None:
        super().__init__()
        self.playing, self.session = playing, playing.session
        self.number = self.session.number
        self.rows: list[list[int] | str] = []  # Each is some level numbers, or a heading.

    def keys(self) -> list[Key]:
        return [
            Key("←↑↓→", "choose"),
            Key("enter", "play", lambda: self.pick(self.number), ("enter", " ")),
            Key("esc", "back", partial(self.go, self.playing), ("escape", "p", "ctrl+p")),
            help_key(self, HELP),
            self.quit_key(),
        ]

    def press_other(self, key: str) -> None:
        down, right = ARROWS.get(key, (0, 0))
        rows = [row for row in self.rows if isinstance(row, list)]
        at = next(at for at, row in enumerate(rows) if self.number in row)
        row = rows[(at + down) % len(rows)]
        self.number = row[min(rows[at].index(self.number), len(row) - 1)]
        self.number = (self.number + right) % len(self.session.levels)

    def pick(self, number: int) -> None:
        """A first click shows a level, and a second opens it."""
        if number == self.number:
            self.go(self.playing if number == self.session.number else self.playing.open(number))
        self.number = number

    def draw(self, canvas: Canvas) -> None:
        session, room = self.session, self.draw_keys(canvas) - 3
        digits = len(str(len(session.levels)))
        pitch, preview = digits + 5, PREVIEW_WIDTHS[canvas.width >= 120] * (canvas.width >= 60)
        per_row = max(1, min((canvas.width - preview) // pitch, MAX_PER_ROW))
        self._arrange(per_row)
        chosen = [isinstance(row, list) and self.number in row for row in self.rows].index(True)
        first = max(0, min(chosen - room // 2, len(self.rows) - room))
        shown = self.rows[first : first + max(1, room)]
        left = max(0, (canvas.width - per_row * pitch - preview) // 2)
        top = 2 + max(0, (room - len(shown)) // 2)

        solved = sum(bool(session.entry(number).best) for number in range(len(session.levels)))
        centred(canvas, top - 2, (f"{solved} of {len(session.levels)} solved", BOLD))
        for y, row in enumerate(shown, top):
            if isinstance(row, str):
                canvas.write(left + 1, y, canvas.style.escape(row), BOLD)
                continue
            for at, number in enumerate(row):
                self._draw_level(canvas, left + at * pitch, y, number, digits)
        if first + len(shown) < len(self.rows):
            canvas.draw(left + per_row * pitch + 1, top + len(shown) - 1, "▼ more", FAINT)
        if preview:
            puzzle = session.levels[self.number].puzzle
            scene = puzzle.look.scene(puzzle.rules.start)._replace(goal=None)
            view = fit(scene, canvas.style, preview - 1, room - 1, tallest=3)
            canvas.paste(left + per_row * pitch + 1, top, draw_scene(scene, view.layout))
        self.draw_message(canvas, min(top + max(len(shown), 20), room + 2), self._details())

    def _arrange(self, per_row: int) -> None:
        """A family that needs more than one row is divided into its tiers."""
        levels, self.rows = self.session.levels, []
        for family, group in groupby(range(len(levels)), lambda at: _family_of(levels[at])):
            numbers = list(group)
            is_divided = len(numbers) > per_row and not levels[numbers[0]].is_new
            tiers = {at: levels[at].tier if is_divided else None for at in numbers}
            for tier, part in groupby(numbers, tiers.get):
                self.rows.append(f"{family}: {tier}" if tier else family)
                self.rows += wrap_rows(list(part), lambda _: 1, per_row)

    def _draw_level(self, canvas: Canvas, x: int, y: int, number: int, digits: int) -> None:
        entry, is_chosen = self.session.entry(number), number == self.number
        name = f"{number + 1:>{digits}}"
        text, ink = (f"[{name}]", CHOSEN) if is_chosen else (f" {name} ", PLAIN)
        end = canvas.write(x, y, text, ink)
        if entry.best:
            canvas.draw(end, y, words.stars(entry.best, self.session.par_of(number)), Ink(AMBER))
        else:
            canvas.draw(end, y, "▶" if entry.moves else "···", FAINT)
        self.add_button(x, end + 3, y, partial(self.pick, number))

    def _details(self) -> str:
        session, number = self.session, self.number
        entry, par = session.entry(number), session.par_of(number)
        facts = [session.short_name(number)]
        facts += filter(None, [session.levels[number].tier])
        facts += [] if par is None else [f"par {format_number(par)}"]
        facts += [f"best {format_number(entry.best.length)}"] if entry.best else []
        return f"{number + 1}: {', '.join(facts + ['in progress'] * bool(entry.moves))}"


def _family_of(level: Level) -> str:
    return "New games" if level.is_new else level.heading or level.puzzle.look.guide.name
