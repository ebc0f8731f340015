"""Solutions and hints during a game. A worker process searches, so no key press has to wait."""

import os
import sys
from collections.abc import Hashable, Sequence
from concurrent import futures
from contextlib import redirect_stderr, redirect_stdout
from enum import IntEnum
from itertools import accumulate
from typing import Any, NamedTuple

from rushsolve.engine.budget import LimitReachedError
from rushsolve.engine.settings import SearchSettings
from rushsolve.errors import RushsolveError, WorkerDiedError
from rushsolve.game.state import Game, Turn, exact_key
from rushsolve.parallel.pool import WorkerPool, is_interrupted
from rushsolve.puzzle import Puzzle
from rushsolve.solving import solve_puzzle

QUICK_SEARCH_SECONDS = 2.0  # A short search comes first, so a hard position gets an answer soon.


class KnownSolution(NamedTuple):
    solution: list[str] | None
    proved: bool  # Whether the solution is proved shortest, or it is proved that there is none.
    final: bool  # Whether there is no point in searching again.
    reason: str = ""  # Why there is no solution, or why none was found.


class SearchJob(NamedTuple):
    puzzle: Puzzle[Any]
    moves: list[str]  # They lead to the position to search, as a model's states may not pickle.
    settings: SearchSettings
    metric: str


class Searcher:
    """Runs one job at a time in the worker process."""

    def __init__(self, pool: WorkerPool | None = None) -> None:
        self.pool = pool or WorkerPool()
        self.pool.grow(1)  # Fork now, before any thread is started.
        self.job: SearchJob | None = None  # The latest job, even if it has ended.
        self.future: futures.Future[KnownSolution | None] | None = None

    @property
    def busy(self) -> bool:
        return self.future is not None

    def start(self, job: SearchJob) -> None:
        self.job, self.future = job, self.pool.submit(_search, job)

    def reply(self, timeout: float | None) -> KnownSolution | None:
        """None if the search is still running, or was interrupted."""
        if self.future is None or not futures.wait([self.future], timeout).done:
            return None
        future, self.future = self.future, None
        try:
            return future.result()
        except WorkerDiedError:
            return KnownSolution(None, False, True, "the search process was killed")
        except (RushsolveError, LimitReachedError) as error:
            return KnownSolution(None, False, True, str(error))


def _search(job: SearchJob) -> KnownSolution | None:
    def watch(_: object) -> None:
        if is_interrupted():
            raise KeyboardInterrupt

    if sys.platform != "win32":
        os.nice(max(0, 5 - os.nice(0)))  # On a busy machine, key presses come first.
    # Anything that a model prints would land on the board.
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        try:
            state = job.puzzle.notation.play_all(job.puzzle.rules.start, job.moves)
            result = solve_puzzle(job.puzzle.at(state), job.settings, job.metric, watch)
        except KeyboardInterrupt:
            return None
    proved = result.optimal or result.status == "unsolvable"
    reasons = result.notes[len(job.puzzle.notes) :] if result.status == "unsolvable" else []
    return KnownSolution(result.solution, proved, final=proved, reason="; ".join(reasons))


class Coach:
    """Knows the solutions found so far for one game, and decides which search to run next."""

    def __init__(self, searcher: Searcher, settings: SearchSettings, game: Game) -> None:
        self.searcher, self.settings, self.game = searcher, settings, game
        seconds = min(settings.seconds or QUICK_SEARCH_SECONDS, QUICK_SEARCH_SECONDS)
        self.quick_settings = settings._replace(seconds=seconds)
        self.known: dict[Hashable, KnownSolution] = {}
        self.running: tuple[Turn, SearchSettings] | None = None
        self.job: SearchJob | None = None

    def known_solution(self, turn: Turn) -> KnownSolution | None:
        return KnownSolution([], True, True) if turn.scene.solved else self.known.get(turn.key)

    def distance(self, turn: Turn) -> float | None:
        """The length of a shortest solution, if that is proved."""
        known = self.known_solution(turn)
        if known and known.proved and known.solution is not None:
            return self.game.length(turn, known.solution)
        return None

    def is_dead_end(self, turn: Turn) -> bool:
        known = self.known_solution(turn)
        return bool(known and known.proved and known.solution is None)

    def is_final(self, turn: Turn) -> bool:
        known = self.known_solution(turn)
        return bool(known and known.final)

    def work(self, turns: Sequence[Turn], wait: float | None = 0) -> bool:
        """Search these positions in order, quickly at first. Returns whether a search ended."""
        if self.searcher.job is not self.job:  # Another game has used the searcher since.
            self.running = None
        reply = self.searcher.reply(wait)
        if reply and self.running:
            self._learn(*self.running, reply)
        wanted = [(turn, self.quick_settings) for turn in turns if not self.known_solution(turn)]
        wanted += [(turn, self.settings) for turn in turns if not self.is_final(turn)]
        if not self.searcher.busy:
            self.running = wanted[0] if wanted else None
            if self.running:
                game, (turn, settings) = self.game, self.running
                moves = game.moves[: game.turns.index(turn)]
                self.job = SearchJob(game.puzzle, moves, settings, game.metric)
                self.searcher.start(self.job)
        elif self.running not in wanted[:1]:
            self.searcher.pool.interrupt()
        return reply is not None

    def wait(self, turn: Turn, final: bool = True) -> KnownSolution:
        """Block until there is a final answer or, with `final` false, any answer."""
        while not (known := self.known_solution(turn)) or (final and not known.final):
            self.work([turn], wait=None)
        return known

    def _learn(self, turn: Turn, settings: SearchSettings, found: KnownSolution) -> None:
        """The rest of a (shortest) solution is a (shortest) solution for each position along it."""
        found = found._replace(final=found.final or settings.seconds == self.settings.seconds)
        state, moves = turn.state, found.solution or []
        self._remember(state, found)
        for done, move in enumerate(moves, 1):
            state = self.game.puzzle.notation.play(state, move)
            self._remember(state, found._replace(solution=moves[done:]))

    def _remember(self, state: Any, new: KnownSolution) -> None:
        """A solution is only replaced by a better one, or hints could lead in circles."""
        key = exact_key(self.game.puzzle, state)
        old = self.known.get(key)
        if old and old.proved:
            return
        if old and old.solution is not None and not new.proved:
            notation = self.game.puzzle.at(state).notation
            both = [moves for moves in (old.solution, new.solution) if moves is not None]
            best = min(both, key=lambda moves: notation.length(moves, self.game.metric))
            new = KnownSolution(best, False, old.final or new.final)
        self.known[key] = new


class HintLevel(IntEnum):
    PIECE = 1  # Which piece to move.
    MOVE = 2
    REST = 3  # The rest of the solution.


class GameHint:
    """A hint for the position in which it was asked for. Each level counts as one hint."""

    def __init__(self, game: Game, known: KnownSolution) -> None:
        self.game, self.turn, self._depth = game, game.now, len(game.turns)
        self.follow(known)
        names_a_piece = self.shift.group and game.puzzle.notation.has_syntax
        self.level = HintLevel.PIECE if names_a_piece else HintLevel.MOVE
        game.hints += 1
        game.hinted.add(self.turn.key)

    def follow(self, known: KnownSolution) -> None:
        """Switch to another solution, as a longer search may find a better one."""
        assert known.solution
        self.known, self.solution = known, known.solution
        self.shift = self.turn.shift(self.solution[0])
        move, why = self.game.puzzle.notation.hint(self.turn.state, self.solution)
        self.why = why if move == self.shift.move else None

    def deepen(self) -> None:
        if self.level < HintLevel.REST:
            self.level = HintLevel(self.level + 1)
            self.game.hints += 1
        if self.level == HintLevel.REST:
            puzzle = self.game.puzzle
            states = accumulate(self.solution, puzzle.notation.play, initial=self.turn.state)
            self.game.hinted |= {exact_key(puzzle, state) for state in states}

    @property
    def is_current(self) -> bool:
        """A slide may take several key presses, so the hint lasts until its piece has arrived."""
        game = self.game
        if self.turn not in game.turns or game.now.key == self.shift.key:
            return False
        later = game.turns[self._depth :]
        if later and (self.shift.captures or not game.puzzle.notation.has_syntax):
            return False
        return all(set(turn.scene.moved) == set(self.shift.group) for turn in later)

    def rewind(self) -> None:
        """Take back the part of the move that the player has made already."""
        del self.game.turns[self._depth :]
