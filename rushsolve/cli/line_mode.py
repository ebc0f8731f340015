"""Play a line at a time, for screen readers and scripts. Every input line gets an answer."""

from collections.abc import Callable, Iterable

from rushsolve.answers.strict import play_strictly
from rushsolve.cli.output import write
from rushsolve.drawing.text import printable
from rushsolve.errors import RushsolveError, unknown
from rushsolve.game import words
from rushsolve.game.coach import GameHint, KnownSolution
from rushsolve.game.new_game import KINDS, make_level
from rushsolve.game.session import Session
from rushsolve.game.state import Game, Turn
from rushsolve.reading.writing import as_grid
from rushsolve.tiers import TIERS
from rushsolve.wording import counted

QUIT = ("quit", "exit", "q")
ALIASES = {"?": "hint", "": "board"}
HELP = f"""\
hint: say which piece to move. Ask again for the move, and once more for the whole solution.
undo, redo, restart: take back a move, make it again, or go back to the start.
board: show the board. An empty line does the same.
moves: list the moves that you can make now.
distance: say how many moves you still need, if you make the best ones.
next: open the next puzzle that you haven't solved.
new: make a new game like this one. You may add a tier and a kind, as in: new expert tiles.
The tiers are {", ".join(TIERS)}. The kinds are {", ".join(KINDS)}.
quit: stop. The game is kept for next time."""


class LineMode:
    def __init__(self, session: Session, tracking: bool, wait_for_proof: bool) -> None:
        self.session, self.tracking, self.wait_for_proof = session, tracking, wait_for_proof
        self.hint: GameHint | None = None
        self.commands: dict[str, Callable[[], None]] = {
            "hint": self.give_hint,
            "undo": lambda: self.undo_or_redo(self.game.undo, "undo"),
            "redo": lambda: self.undo_or_redo(self.game.redo, "redo"),
            "restart": self.restart,
            "board": self.show_board,
            "moves": lambda: say(f"Legal moves: {', '.join(self.game.now.legal_moves) or 'none'}."),
            "distance": self.tell_left,
            "next": self.open_next,
            "new": self.open_new,
            "help": self.show_help,
        }

    @property
    def game(self) -> Game:
        return self.session.game

    def run(self, lines: Iterable[str]) -> bool:
        """Returns whether the puzzle ends solved."""
        self.introduce()
        self.list_commands()
        for line in map(str.strip, lines):
            word = ALIASES.get(line, line.lower())
            # A puzzle's own moves come first: a model may have one called `next`.
            is_command = word in (*self.commands, *QUIT)
            if word.startswith("new ") and self.game.puzzle.notation.has_syntax:
                self.open_new(*word.split()[1:])
            elif not is_command or (not self.game.won and line in self.game.now.legal_moves):
                self.make_moves(line)
            elif word in QUIT:
                break
            else:
                self.commands[word]()
        say("Solved." if self.game.won else f"Not solved, after {words.length(self.game)}.")
        return self.game.won

    def introduce(self) -> None:
        session, game = self.session, self.game
        if session.par is None:
            session.coach.wait(game.turns[0], final=False)
        say(f"{session.titles[0]}: {words.par(session)}.")
        for note in game.puzzle.notes:
            say(f"Note: {note}")
        if game.moves:
            say(f"Your game goes on after {' '.join(game.moves)}. Type restart to begin again.")
        self.show_board()
        if goal := game.puzzle.look.goal_rows:
            say("Goal:", *as_grid(goal).splitlines())

    def show_help(self) -> None:
        say(words.rules(self.game))
        self.list_commands()
        say(*HELP.splitlines(), words.STARS_RULE)

    def list_commands(self) -> None:
        example = next((f", such as {move}" for move in self.game.now.legal_moves), "")
        say(f"Type a move{example}, or one of: {', '.join(self.commands)}, quit.")

    def show_board(self) -> None:
        say(*self.game.puzzle.look.text(self.game.now.state).splitlines())

    def make_moves(self, line: str) -> None:
        """Play all the moves on a line or, if one is illegal, none of them."""
        game = self.game
        if game.won:
            say("It is solved already. Type next, undo, restart or quit.")
            return
        here = game.puzzle.at(game.now.state)
        played = play_strictly(here, line)
        if played.error and not (in_capitals := play_strictly(here, line.upper())).error:
            played = in_capitals
        if played.error or not played.moves:
            say(f"Not played: {played.error or 'that moves nothing'}. Type help for the commands.")
            return
        for move in played.moves:
            if not game.won:
                said = words.move(game.now, move)
                game.play(move)
                say(words.sentence(f"played {said}: {words.length(game)} so far"))
        self.changed()

    def undo_or_redo(self, step: Callable[[], bool], name: str) -> None:
        if step():
            move = self.game.undone[-1] if name == "undo" else self.game.moves[-1]
            say(f"{name.capitalize()}ne {move}: {words.length(self.game)} so far.")
            self.changed()
        else:
            say(f"There is nothing to {name}.")

    def restart(self) -> None:
        self.game.restart()
        say("Back at the start.")
        self.changed()

    def changed(self) -> None:
        self.hint = None
        self.session.save()
        if self.game.won:
            say(words.win(self.session))
            stars = words.stars(self.game.score, self.session.par).count("★")
            say(f"That earns {counted(stars, 'star')} of 3.")
        elif self.tracking:
            self.tell_left()
        elif self.game.now.is_stuck:
            say("No move is left. Type undo or restart.")

    def search(self, turn: Turn) -> KnownSolution:
        """A person gets the first solution that is found. A script can wait for the proof."""
        known = self.session.coach.wait(turn, final=self.wait_for_proof)
        return known if known.solution else self.session.coach.wait(turn)

    def tell_left(self) -> None:
        coach, game = self.session.coach, self.game
        for turn in game.turns[-2:]:
            self.search(turn)
        say(f"{words.sentence(words.moves_left(coach, game.now))} {words.last_move(coach)}".strip())

    def give_hint(self) -> None:
        if self.hint:
            self.hint.deepen()
        elif (known := self.search(self.game.now)).solution:
            self.hint = GameHint(self.game, known)
        else:
            say("It is solved already." if self.game.won else words.why_no_hint(self.game, known))
            return
        self.session.save()
        say(words.hint(self.hint))

    def open_next(self) -> None:
        if (number := self.session.next_unsolved()) is None:
            say("There is no puzzle to go on to.")
            return
        self.open(number)

    def open_new(self, *wishes: str) -> None:
        kind, tier = self.session.like_this()
        for wish in wishes:
            if wish not in (*KINDS, *TIERS):
                say(words.sentence(unknown("tier or kind", wish, (*TIERS, *KINDS))))
                return
            kind, tier = (wish, tier) if wish in KINDS else (kind, wish)
        say("Making your puzzle.")
        try:
            level = make_level(kind, tier)
        except RushsolveError as error:
            say(words.sentence(str(error)))
        else:
            self.open(self.session.add(level))

    def open(self, number: int) -> None:
        self.session.open(number)
        self.hint = None
        self.introduce()


def say(*lines: str) -> None:
    write("".join(f"{printable(line)}\n" for line in lines))
