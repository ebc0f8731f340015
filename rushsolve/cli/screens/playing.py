"""The page on which a game is played."""

from collections.abc import Callable
from functools import partial

from rushsolve.cli.screens import overlays
from rushsolve.cli.screens.key_help import Topic, help_key
from rushsolve.cli.screens.page import ARROWS, GOOD, HINT, WARNING, InkedText, Key, Page
from rushsolve.cli.screens.playback import Glide, Playback
from rushsolve.cli.screens.watching import WatchPage
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.layout import TerminalLayout
from rushsolve.cli.terminal.style import BOLD, FAINT, PLAIN
from rushsolve.cli.terminal.views import draw_scene
from rushsolve.drawing.colouring import distinct_colours, recoloured
from rushsolve.drawing.colours import Colour
from rushsolve.drawing.scene import Scene
from rushsolve.game import words
from rushsolve.game.coach import GameHint, HintLevel
from rushsolve.game.session import Session
from rushsolve.game.state import Shift
from rushsolve.game.steering import Point, Steering

HELP = [
    ("?", "hint at a piece; press again for its move, and again for the rest"),
    ("Enter", "make the hinted move; after a win, open the next puzzle"),
    ("u, y, r", "undo, redo, restart"),
    ("t", "show how many moves are left, and warn of a wrong turn"),
    ("n", "start a new game, as hard as you like"),
    ("p, e", "open the list of puzzles, or the editor"),
    ("q", "quit; the game is kept for next time"),
    (
        "",
        "If a piece has the same letter as a command, hold Ctrl for the command. "
        "Ctrl+E is shown as ^e.",
    ),
    ("", words.STARS_RULE),
]


class PlayPage(Page):
    """`others` returns the keys that lead to other pages. `tracking` shows the moves left."""

    def __init__(
        self, session: Session, others: Callable[["PlayPage"], list[Key]], tracking: bool = False
    ) -> None:
        super().__init__()
        self.session, self.others, self.tracking = session, others, tracking
        self.begin()

    def begin(self) -> None:
        """Start on the session's current game."""
        self.game, self.coach = self.session.game, self.session.coach
        self.steering = Steering(self.game)
        self.has_menu = not self.steering.can_steer
        self.rules = words.rules(self.game)
        self.menu_index = 0
        self.hint: GameHint | None = None
        self.wants_hint = False
        self.grip: Point | None = None  # Where the pointer holds the piece, from its corner.
        self.confetti_left = 0.0  # In seconds.
        self.colours: dict[int, Colour] = {}
        self.glide = Glide(self._coloured())
        self.letters = "" if self.has_menu else "".join(self.steering.names().values()).casefold()
        self.message: InkedText | None = (text, PLAIN) if (text := self._welcome()) else None
        self.is_busy = True

    def open(self, number: int) -> "PlayPage":
        self.session.open(number)
        self.begin()
        return self

    def _welcome(self) -> str:
        if self.game.moves:
            return "The game goes on from here. Its earlier moves can be undone."
        if notes := self.game.puzzle.notes:
            return f"Note: {'; '.join(notes)}"
        return "Pick a move from the list." if self.has_menu else words.objective(self.game.now)

    # Keys and the mouse.

    def keys(self) -> list[Key]:
        game, hint, enter = self.game, self.hint, ("enter", " ")
        if game.won:
            keys = []
            number = self.session.next_unsolved()
            if number is not None and not self.session.level.is_new:
                keys.append(Key("enter", "next puzzle", partial(self.open, number), enter))
        else:
            more = ("hint", "which way", "show the rest")[hint.level if hint else 0]
            keys = [*self._movement_keys(), Key("?", more, self.ask, ("?", "/"))]
            shown = "enter" if self.has_menu or (hint and hint.level >= HintLevel.MOVE) else ""
            keys.append(Key(shown, "do it", self.confirm, enter))
        return [
            *keys,
            self.command("u", "undo", partial(self._undo_or_redo, game.undo, "undo"), "backspace"),
            self.command("y", "redo", partial(self._undo_or_redo, game.redo, "redo")),
            self.command("r", "restart", self.restart),
            *[self.command("t", "moves left", self.toggle_tracking)] * (not game.won),
            *self.others(self),
            help_key(self, [("", self.rules), *self._movement_help(), *HELP]),
            self.quit_key(),
        ]

    def _movement_keys(self) -> list[Key]:
        if self.has_menu:
            return [Key("←→", "choose")]
        if self.steering.one_gap:
            return [Key("←↑↓→", "slide")]
        label = "number" if all(map(str.isdigit, self.letters)) else "letter"
        return [Key(f"{label}/tab", "choose"), Key("←↑↓→", "move")]

    def _movement_help(self) -> list[Topic]:
        if self.has_menu:
            return [("←→, mouse", "choose a move from the list; Enter or a click makes it")]
        if self.steering.one_gap:
            return [("←↑↓→, mouse", "slide a tile into the gap, or click it")]
        return [
            ("label, Tab", "choose a piece by its letter or number; dots show where it can go"),
            ("←↑↓→, mouse", "move it, or drag it, or click it and then where it should go"),
        ]

    def press(self, key: str) -> None:
        self.drop()  # A key may choose another piece, or none, while one is held.
        super().press(key)

    def click(self, x: int, y: int, button: int) -> None:
        self.drop()
        super().click(x, y, button)

    def press_other(self, key: str) -> None:
        steering, step = self.steering, {"tab": 1, "shift+tab": -1}.get(key, 0)
        if self.game.won:
            return
        self.message = None
        if self.has_menu:
            self.menu_index += step + sum(ARROWS.get(key, ()))
            self.menu_index %= len(self.game.now.shifts) or 1
        elif step:
            steering.cycle(step)
        elif key == "escape":
            steering.choose(())
        elif key in ARROWS:
            self._push(key)
        elif len(key) == 1 and not steering.type(key):
            self.message = f"No piece is called {key.upper()}.", FAINT

    def _push(self, arrow: str) -> None:
        steering = self.steering
        if not (steering.chosen or steering.one_gap):
            steering.cycle(1)
        elif shift := steering.push(*ARROWS[arrow]):
            self.make(shift)
        elif steering.tied:
            self.message = "Two moves go that way. Press a second arrow to choose.", BOLD
        elif steering.one_gap:
            self.message = f"No tile can move {arrow}.", FAINT
        else:
            name = words.pieces(self.game.now, steering.chosen)
            self.message = words.sentence(f"{name} can't move {arrow}"), FAINT

    def confirm(self) -> None:
        if self.has_menu and self.game.now.shifts:
            self.make(self.game.now.shifts[self.menu_index])
        elif self.hint and self.hint.level >= HintLevel.MOVE:
            self.hint.rewind()
            self.make(self.hint.shift)
        elif len(self.steering.options) == 1:
            self.make(self.steering.options[0])

    def click_board(self, point: Point, button: int) -> None:
        steering = self.steering
        if self.game.won:
            return
        self.message = None
        if steering.grab(point):
            if steering.one_gap and steering.options:
                self.make(steering.options[0])
            else:
                row, col = steering.corner()
                self.grip, self.is_dragging = (point[0] - row, point[1] - col), True
        elif shift := steering.move_to(point):
            self.make(shift)

    def drag(self, x: int, y: int) -> None:
        row, col = self.point(x, y)
        while self.grip and (shift := self.steering.pull((row - self.grip[0], col - self.grip[1]))):
            self.make(shift)
            if shift.captures:
                self.drop()

    def drop(self) -> None:
        self.grip, self.is_dragging = None, False

    # Moves and hints.

    def make(self, shift: Shift) -> None:
        if self.hint:  # A hinted slide may be made in several steps.
            self.game.hinted.add(self.game.now.key)
        is_from_menu = self.has_menu and not self.grip  # Such a move is never merged with the last.
        (self.game.play if is_from_menu else self.game.slide)(shift.move)
        self.steering.choose(shift.group)
        self.changed()

    def _undo_or_redo(self, step: Callable[[], bool], name: str) -> None:
        if step():
            self.hint = None
            self.changed()
        else:
            self.message = f"There is nothing to {name}.", FAINT

    def restart(self) -> None:
        self.game.restart()
        self.steering.choose(())
        self.hint = None
        self.changed()

    def changed(self) -> None:
        game, steering = self.game, self.steering
        self.session.save()
        if game.won or not all(key in game.now.scene.pieces for key in steering.chosen):
            steering.chosen = ()
            self.drop()
        steering.choose(steering.chosen)  # This forgets a half-typed label, and any tied moves.
        self.hint = self.hint if self.hint and self.hint.is_current else None
        self.wants_hint, self.menu_index, self.message = False, 0, None
        self.confetti_left = overlays.CONFETTI_SECONDS * game.won
        self.glide.head_for(self._coloured())
        self.is_busy = True

    def _coloured(self) -> Scene:
        scene = self.game.now.scene
        self.colours = distinct_colours([scene], self.colours, scene.moved)
        return recoloured(scene, self.colours)

    def toggle_tracking(self) -> None:
        self.tracking, self.is_busy = not self.tracking, True

    def ask(self) -> None:
        self.message = None
        if not self.hint:
            self.wants_hint = self.is_busy = True
            self._update_hint()
            return
        self.hint.deepen()
        self._point_at(self.hint)
        if self.hint.level == HintLevel.REST:
            self._show_rest(self.hint)

    def _update_hint(self) -> None:
        """Give the hint that was asked for, or improve the current one, if a search allows."""
        hint, known = self.hint, self.coach.known_solution(self.game.now)
        if hint and hint.turn is self.game.now and known and known != hint.known:
            hint.follow(known)
            self._point_at(hint)
        if not (self.wants_hint and known and (known.solution or known.final)):
            return
        self.wants_hint = False
        if known.solution:
            self.hint = GameHint(self.game, known)
            self._point_at(self.hint)
        else:
            self.message = words.why_no_hint(self.game, known), WARNING

    def _point_at(self, hint: GameHint) -> None:
        self.session.save()
        self.steering.choose(hint.shift.group)
        if self.has_menu:
            self.menu_index = [shift.move for shift in self.game.now.shifts].index(hint.shift.move)

    def _show_rest(self, hint: GameHint) -> None:
        def take_over(done: int) -> Page:
            hint.rewind()
            for move in hint.solution[:done]:
                self.game.play(move)
            self.steering.choose(())
            self.changed()
            return self

        self.hint = None
        scenes = self.game.puzzle.at(hint.turn.state).look.scenes(hint.solution)
        title = f"The rest{words.caveat(hint.known)}"
        self.go(WatchPage(Playback(scenes, stay=True), title, take_over, back=self))

    def tick(self, seconds: float) -> bool:
        was_moving = self.glide.is_moving or self.confetti_left > 0
        self.glide.advance(seconds)
        self.confetti_left -= seconds
        # Search for a hint first, then for the moves left, and then for par.
        turns = self.game.turns
        for_hint = turns[-1:] if self.wants_hint or self.hint else []
        for_tracking = turns[:-3:-1] if self.tracking else []
        if has_news := self.coach.work([*for_hint, *for_tracking, turns[0]]):
            self._update_hint()
        self.is_busy = was_moving or self.session.searcher.busy
        return was_moving or has_news

    # Drawing.

    def draw(self, canvas: Canvas) -> None:
        menu = overlays.MENU_ROWS * self.has_menu
        score = overlays.score_line(self.session, self.tracking)
        y = self.draw_frame(canvas, self.session.titles, score, self.game.now.scene, 1 + menu)
        if menu and not self.game.won:
            shifts = self.game.now.shifts
            for shift, where in overlays.draw_menu(canvas, y, shifts, self.menu_index):
                self.add_button(*where, partial(self.make, shift))
        if self.confetti_left > 0:
            overlays.draw_confetti(canvas, self.confetti_left, canvas.height - 2)
        self.draw_message(canvas, y + menu, *self._message())

    def draw_board(self, layout: TerminalLayout) -> Canvas:
        scene = self.glide.scene()
        canvas = draw_scene(scene, layout, self.steering.chosen, chosen=True)
        if not self.glide.is_moving:
            overlays.draw_guides(canvas, layout, scene, self.steering, self.hint)
        return canvas

    def _message(self) -> InkedText:
        game, notes = self.game, self.session.progress.notes
        if game.won:
            stars = words.stars(game.score, self.session.par)
            return f"{stars} {words.win(self.session)}", GOOD
        if notes and len(game.turns) < 3 and not (self.hint or self.wants_hint):
            return words.sentence(notes[-1]), WARNING
        if self.message:
            return self.message
        if self.hint:
            return words.hint(self.hint), HINT
        if self.wants_hint:
            return "Searching for a hint. You can go on playing.", FAINT
        if game.now.is_stuck:
            return "No move is left. You can undo or restart.", WARNING
        return words.last_move(self.coach) if self.tracking else "", WARNING
