"""Searches in a child process, as a search in this one would hold up the keys."""

import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from rushsolve.engine.budget import Progress
from rushsolve.engine.settings import Settings
from rushsolve.errors import RushsolveError
from rushsolve.parallel.child import Child
from rushsolve.puzzle import Puzzle
from rushsolve.solving import solve_puzzle

STOP = "stop"


class Job(NamedTuple):
    puzzle: Puzzle[Any]
    moves: list[str]
    """They lead to the position to search from. A model's states may be impossible to send."""
    settings: Settings
    metric: str


class Reply(NamedTuple):
    solution: list[str] | None = None
    proved: bool = False
    """That the solution is a shortest one, or that there is none."""
    fault: str = ""
    stopped: bool = False


class Searcher:
    """Takes one job at a time, and replies once to each."""

    def __init__(self) -> None:
        self.child: Child | None = Child(_serve)  # Now, while there are no threads to bar a fork.
        self.job: Job | None = None  # The latest.
        self.busy = self.stopping = False

    def start(self, job: Job) -> None:
        if self.child is None:
            with redirect_stderr(sys.__stderr__):  # Textual's stand-in can't be handed down.
                self.child = Child(_serve)
        self.child.send(job)
        self.job, self.busy = job, True

    def stop(self) -> None:
        if self.child and self.busy and not self.stopping:
            self.child.send(STOP)
            self.stopping = True

    def reply(self, wait: float | None) -> Reply | None:
        if not (self.child and self.busy and self.child.pipe.poll(wait)):
            return None
        self.busy = self.stopping = False
        reply: Reply | None = self.child.receive()
        if reply is None:
            self.close()
        return reply or Reply(fault="the search was ended from outside")

    def close(self) -> None:
        if self.child:
            self.child.stop()
        self.child = None


class _StoppedError(Exception):
    pass


def _serve(pipe: Connection) -> None:
    def watch(_: Progress) -> None:
        if pipe.poll():
            raise _StoppedError

    if sys.platform != "win32":
        os.nice(5)  # On a busy machine, keys come first.
    # What a model prints would land on the board.
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        while True:
            if (job := pipe.recv()) == STOP:
                continue
            try:
                state = job.puzzle.start
                for move in job.moves:
                    state = job.puzzle.apply(state, move)
                result = solve_puzzle(job.puzzle.at(state), job.settings, job.metric, watch)
                pipe.send(Reply(result.solution, result.optimal or result.status == "unsolvable"))
            except _StoppedError:
                pipe.send(Reply(stopped=True))
            except RushsolveError as error:
                pipe.send(Reply(fault=str(error)))
