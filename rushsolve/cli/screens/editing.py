"""The board editor, which shows whether the board is solvable."""

from collections.abc import Callable
from functools import partial
from math import dist
from typing import Any

from rushsolve.cli.screens.colour_choice import ColourPage
from rushsolve.cli.screens.key_help import help_key
from rushsolve.cli.screens.page import ARROWS, GOOD, WARNING, InkedText, Key, Page
from rushsolve.cli.screens.playing import PlayPage
from rushsolve.cli.screens.saving import SavePage
from rushsolve.cli.terminal.canvas import Canvas
from rushsolve.cli.terminal.layout import TerminalLayout
from rushsolve.cli.terminal.style import FAINT
from rushsolve.cli.terminal.views import draw_cursor, draw_scene
from rushsolve.drawing.colouring import distinct_colours, recoloured
from rushsolve.errors import RushsolveError
from rushsolve.game import words
from rushsolve.game.coach import Coach
from rushsolve.game.draft import CellAddress, Draft
from rushsolve.game.levels import Level
from rushsolve.game.session import Session
from rushsolve.game.state import Game
from rushsolve.game.steering import Point
from rushsolve.puzzle import Puzzle
from rushsolve.wording import amount

RIGHT_BUTTON = 3
EDITOR_HELP = [
    ("", "Lay out a board. After each change, the editor says whether it can be solved."),
    ("←↑↓→", "move the cursor"),
    (
        "space",
        "start a piece on an empty cell, or pick up the piece under the cursor. Draw it or move it "
        "with the arrows, and press space again to finish",
    ),
    ("mouse", "drag to draw or move a piece, and right-click to remove one"),
    ("x", "remove the piece"),
    ("w", "put a wall down, or take it away"),
    (
        "t",
        "make this vehicle the target; press again to move the exit to the other side. "
        "On a block, make its present place its goal",
    ),
    ("c", "give the piece a colour, which also becomes its name"),
    ("u", "undo"),
]
HELP = [
    *EDITOR_HELP,
    ("p, s", "play the board, or save it in a file"),
    ("", "Tiles can't be added or removed. Move one onto another to swap them."),
]


class Editor(Page):
    """Changes a board. A subclass adds the keys that say what becomes of it."""

    grip: tuple[str, ...] = ("enter", " ")  # The keys that pick a piece up.

    def __init__(self, session: Session, puzzle: Puzzle[Any]) -> None:
        super().__init__()
        self.session, self.draft = session, Draft(puzzle)
        self.cursor: CellAddress = min(self.draft.spots)
        self.message: InkedText | None = None
        self.check()

    def check(self) -> None:
        """Parse the draft again and, if it is a puzzle, give it a coach to search it."""
        self.checked, self.error, self.is_busy = self.draft.sketch, "", True
        self.coach: Coach | None = None
        try:
            game = Game(self.draft.puzzle(), self.session.metric)
        except RushsolveError as error:
            self.error, scene = str(error), self.draft.plain_scene()
        else:
            self.coach, scene = self.session.coach_for(game), game.now.scene
            if self.draft.history:
                self.session.drawn = game.puzzle
        self.scene = recoloured(scene, distinct_colours([scene], {}))

    def keys(self) -> list[Key]:
        draft, grip = self.draft, self.grip
        if draft.held:
            label = "draw" if draft.drawn else "carry"
            return [
                Key("←↑↓→", label),
                Key("space", "done", draft.release, ("enter", " ", "escape")),
            ]
        label = "pick up" if draft.piece(self.cursor) or draft.is_fixed_set else "draw a piece"
        keys = [Key("←↑↓→", "cursor"), Key("space", label, partial(draft.press, self.cursor), grip)]
        if not draft.is_fixed_set:
            remove = partial(draft.remove, self.cursor)
            keys.append(self.command("x", "remove", remove, "backspace", "delete"))
        if draft.has_walls:
            keys.append(self.command("w", "wall", partial(draft.toggle_wall, self.cursor), "#"))
            keys.append(self.command("t", "target", partial(draft.make_target, self.cursor)))
            keys.append(self.command("c", "colour", self.ask_for_colour))
        keys.append(self.command("u", "undo", draft.undo))
        return [*keys, *self.last_keys(), self.quit_key()]

    def last_keys(self) -> list[Key]:
        raise NotImplementedError

    def press(self, key: str) -> None:
        self.message = None
        super().press(key)

    def press_other(self, key: str) -> None:
        if key in ARROWS:
            (row, col), (down, right) = self.cursor, ARROWS[key]
            ahead = [  # A peg board may have gaps to step over.
                (abs(r - row), abs(c - col), (r, c))
                for r, c in self.draft.spots
                if (r - row) * down > 0 or (r == row and (c - col) * right > 0)
            ]
            self._move_to(min(ahead)[2] if ahead else self.cursor)

    def _move_to(self, place: CellAddress) -> None:
        self.cursor = place
        self.draft.drag(place)

    def _nearest(self, point: Point) -> tuple[float, CellAddress]:
        corner = point[0] - 0.5, point[1] - 0.5
        return min((dist(spot, corner), place) for place, spot in self.draft.spots.items())

    def click_board(self, point: Point, button: int) -> None:
        distance, place = self._nearest(point)
        if distance < 0.75:
            self.draft.release()
            self.cursor, self.message, self.is_dragging = place, None, button != RIGHT_BUTTON
            (self.draft.press if self.is_dragging else self.draft.remove)(place)

    def drag(self, x: int, y: int) -> None:
        self._move_to(self._nearest(self.point(x, y))[1])

    def drop(self) -> None:
        if self.is_dragging:
            self.draft.release()
        self.is_dragging = False

    def ask_for_colour(self) -> None:
        draft, at = self.draft, self.cursor
        if draft.has_label(at):
            self.go(ColourPage(self, draft.sketch.cells[at], partial(draft.paint, at)))
        else:
            self.message = "First put the cursor on the piece that you want to colour.", WARNING

    def if_valid(self, action: Callable[[Game], None]) -> None:
        if self.coach:
            action(self.coach.game)
        else:
            self.message = words.sentence(f"first fix this: {self.error}"), WARNING

    def tick(self, seconds: float) -> bool:
        has_news = bool(self.coach and self.coach.work(self.coach.game.turns))
        self.is_busy = bool(self.coach) and self.session.searcher.busy
        return has_news

    def draw(self, canvas: Canvas) -> None:
        if self.draft.sketch != self.checked:
            self.check()
        y = self.draw_frame(canvas, ["Editor"], [self._verdict()], self.scene)
        self.draw_message(canvas, y, *(self.message or self._advice()))

    def draw_board(self, layout: TerminalLayout) -> Canvas:
        canvas = draw_scene(self.scene, layout)
        draw_cursor(canvas, layout, *self.draft.spots[self.cursor], bool(self.draft.held))
        return canvas

    def _advice(self) -> InkedText:
        if self.error and not self.draft.held:
            return words.sentence(self.error), WARNING
        known = self.coach and self.coach.known_solution(self.coach.game.now)
        if known and known.reason:
            return words.sentence(known.reason), FAINT
        if self.draft.is_fixed_set:
            return "Drag a tile to its place.", FAINT
        return "Drag over empty cells to draw a piece, or drag a piece to move it.", FAINT

    def _verdict(self) -> InkedText:
        if self.coach is None:
            return "Not a puzzle yet", FAINT
        game = self.coach.game
        known = self.coach.known_solution(game.now)
        if game.won:
            return "Already solved", WARNING
        if known and known.solution:
            length = amount(game.length(game.now, known.solution), game.unit)
            return f"Solvable in {length}{words.caveat(known)}", GOOD
        if known and known.final:
            return "Unsolvable" if known.proved else "No solution found", WARNING
        return "Searching", FAINT


class EditorPage(Editor):
    """The editor of `play`, whose board can be played or saved."""

    def __init__(self, playing: PlayPage, can_go_back: bool = True) -> None:
        super().__init__(playing.session, playing.game.puzzle.at(playing.game.now.state))
        self.playing, self.can_go_back = playing, can_go_back

    def last_keys(self) -> list[Key]:
        keys = [
            self.command("p", "play", partial(self.if_valid, self.play)),
            self.command("s", "save", partial(self.if_valid, self.save)),
        ]
        if self.can_go_back:
            keys.append(Key("esc", "back", self.leave, ("escape",)))
        return [*keys, help_key(self, HELP)]

    def play(self, game: Game) -> None:
        if not self.can_go_back:
            self.session.clear()  # The board that the editor opened with is not a level.
        self.go(self.playing.open(self.session.add(Level(game.puzzle))))

    def save(self, game: Game) -> None:
        self.go(SavePage(self, f"{game.puzzle.forms.grid()}\n", self.tell_saved))

    def tell_saved(self, path: str) -> None:
        self.message = f"Saved as {path}", GOOD

    def leave(self) -> None:
        self.playing.is_busy = True
        self.go(self.playing)
