"""A session of play: the levels on offer, the current game, its coach and the saved progress."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from typing import Any

from rushsolve.api.load import parse
from rushsolve.engine.settings import SearchSettings
from rushsolve.errors import IllegalMoveError, RushsolveError
from rushsolve.game.coach import Coach, Searcher
from rushsolve.game.levels import Level
from rushsolve.game.new_game import KINDS, NewGame
from rushsolve.game.progress import SavedGame, SavedGames, key_of, line_of
from rushsolve.game.state import Game
from rushsolve.parallel.pool import WorkerPool
from rushsolve.puzzle import Puzzle
from rushsolve.tiers import TIERS, tier_of


class Session(AbstractContextManager["Session"]):
    """Call `open` to start a game. `tell` is given any notes when the session ends."""

    game: Game
    coach: Coach
    number: int  # The current level, counted from 0.

    def __init__(
        self,
        levels: Sequence[Level],
        settings: SearchSettings,
        metric: str,
        tell: Callable[[str], None],
        pool: WorkerPool | None = None,
    ) -> None:
        self.levels, self.settings, self.metric, self.tell = list(levels), settings, metric, tell
        self.keys = [key_of(level.puzzle, metric) for level in levels]
        self.searcher = Searcher(pool)
        self.drawn: Puzzle[Any] | None = None  # The last board that was laid out in the editor.
        self.making: NewGame | None = None

    @cached_property
    def progress(self) -> SavedGames:
        """Loaded on first use, as someone who only watches an animation doesn't need it."""
        return SavedGames()

    def __exit__(self, *_: object) -> None:
        self.searcher.pool.shutdown(wait=False)
        self.stop_making()
        if "progress" in vars(self):
            self.progress.close()
            for note in self.progress.notes:
                self.tell(f"Note: {note}")

    @property
    def level(self) -> Level:
        return self.levels[self.number]

    def entry(self, number: int) -> SavedGame:
        return self.progress.entry(self.keys[number])

    def first(self) -> int:
        """The level that was left in mid-game, or else the first unsolved one."""
        last = self.progress.last
        if last in self.keys and self.progress.entry(last).moves:
            return self.keys.index(last)
        return self._first_unsolved(range(len(self.levels))) or 0

    def next_unsolved(self) -> int | None:
        """After the last level, the search wraps round to the first."""
        later = range(self.number + 1, len(self.levels))
        return self._first_unsolved([*later, *range(self.number)])

    def _first_unsolved(self, numbers: Iterable[int]) -> int | None:
        unwon = (number for number in numbers if not self.entry(number).best)
        return next((number for number in unwon if not self.levels[number].puzzle.solved), None)

    def clear(self) -> None:
        self.levels, self.keys = [], []

    def add(self, level: Level) -> int:
        """Add a level, unless its puzzle is one already. Returns the level's number."""
        key = key_of(level.puzzle, self.metric)
        if key not in self.keys:
            self.keys.append(key)
            self.levels.append(level)
        return self.keys.index(key)

    def add_unfinished(self, kind: str | None) -> None:
        """Add the new games of earlier sessions that were left in the middle."""
        for key, saved in self.progress.entries.items():
            if saved.new_par and saved.moves:
                with suppress(RushsolveError):  # The file may have been edited by hand.
                    puzzle = parse(line_of(key))[0]
                    if kind in (None, puzzle.kind) and key_of(puzzle, self.metric) == key:
                        self.add(Level(puzzle, saved.new_par, is_new=True))

    def like_this(self) -> tuple[str, str]:
        """The kind and tier for a new game that is as similar to the current one as possible."""
        kind = self.game.puzzle.kind
        return kind if kind in KINDS else KINDS[0], self.tier or TIERS[0]

    def stop_making(self) -> None:
        if self.making:
            self.making.close()
        self.making = None

    def open(self, number: int, resume: bool = True) -> None:
        self.number, saved = number, self.entry(number)
        self.game = game = Game(self.levels[number].puzzle, self.metric)
        self.coach, self.best_before = self.coach_for(game), saved.best
        if resume:
            with suppress(IllegalMoveError):  # The file may have been edited by hand.
                for move in saved.moves + saved.undone[::-1]:
                    game.play(move)
            game.hinted = {turn.key for done, turn in enumerate(game.turns) if done in saved.hinted}
            while len(game.turns) > len(saved.moves) + 1:
                game.undo()
            game.hints = saved.hints

    def coach_for(self, game: Game) -> Coach:
        return Coach(self.searcher, self.settings, game)

    def save(self) -> None:
        """Call this after every change. Once a game is won, only its score is kept."""
        game, level = self.game, self.level
        if game.won:
            entry = SavedGame(game.score)
        else:
            self.best_before = self.entry(self.number).best
            moves, undone = tuple(game.moves), tuple(game.undone)
            hinted = tuple(done for done, turn in enumerate(game.turns) if turn.key in game.hinted)
            new_par = level.par if level.is_new else None
            entry = SavedGame(None, moves, undone, game.hints, hinted, new_par)
        self.progress.save(self.keys[self.number], entry)

    def par_of(self, number: int) -> float | None:
        """The length of a level's shortest solution, if that is proved."""
        known = self.levels[number].par if self.metric == "moves" else None
        if known is None and number == self.number:
            return self.coach.distance(self.game.turns[0])
        return known

    @property
    def par(self) -> float | None:
        return self.par_of(self.number)

    @property
    def tier(self) -> str | None:
        return self.level.tier or tier_of(self.game.puzzle, self.par, self.metric)

    def short_name(self, number: int) -> str:
        look = self.levels[number].puzzle.look
        return "{} {}x{}".format(look.guide.name, *look.size())

    @property
    def titles(self) -> list[str]:
        """The game's title, and shorter ones for a narrow screen."""
        count = f"{self.number + 1}/{len(self.levels)} " if len(self.levels) > 1 else ""
        count = "New game: " if self.level.is_new else count
        name, tier = self.game.puzzle.look.describe(), f" ({self.tier})" if self.tier else ""
        short = count + self.short_name(self.number)
        return [count + name[:1].upper() + name[1:] + tier, short + tier, short]
