"""`rushsolve hint`."""

from typing import Annotated, Any

from typer import Option

from rushsolve.api import read_options
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_task
from rushsolve.cli.inputs import Source
from rushsolve.cli.output import counted
from rushsolve.cli.records import Record
from rushsolve.cli.solutions import read_solution
from rushsolve.cli.task import Task
from rushsolve.engine.budget import Watcher
from rushsolve.engine.settings import Settings
from rushsolve.errors import IllegalMoveError
from rushsolve.puzzle import Puzzle
from rushsolve.replay import Replay, replay
from rushsolve.solving import Result, check_metric, solve_puzzle

UNKNOWN = "it is not known whether the moves so far have cost anything"
EXAMPLES = [
    "rushsolve hint puzzles/rushhour/05.txt",
    "rushsolve hint ..B.....B...AAB..................... --after 'B+1 B-1'",
]


def hint(
    input: o.Input = None,
    after: Annotated[
        str, Option("--after", metavar="MOVES", help="The moves made so far: typed out, or a file.")
    ] = "",
    metric: o.Metric = "moves",
    format: o.Format = None,
    json: o.Json = False,
    time_limit: o.TimeLimit = None,
    memory_limit: o.MemoryLimit = None,
    jobs: o.Jobs = None,
    kind: o.Kind = None,
    target: o.Target = None,
    size: o.Size = None,
    goal: o.Goal = None,
) -> int:
    """Give the next move of a shortest solution, and how many remain."""
    settings = o.search_settings(None, None, time_limit, memory_limit)
    task = Hint(o.chosen_format(format, json), settings, metric, read_solution(after, input))
    return run_task(task, Source(input, read_options(kind, target, size, goal)), jobs)


class Hint(Task):
    keys = ("status", "move", "remaining", "optimal")

    def __init__(self, format: str, settings: Settings, metric: str, after: list[str]) -> None:
        super().__init__(format, settings)
        check_metric(metric)
        self.metric = metric
        self.unit = metric[:-1]
        self.after = after

    def facts(self, puzzle: Puzzle[Any], item: Any, watcher: Watcher | None) -> Record:
        played = replay(puzzle, self.after)
        if played.fault:
            raise IllegalMoveError(f"--after is illegal at {played.fault}")
        rest = solve_puzzle(puzzle.at(played.state), self.settings, self.metric, watcher)
        if played.moves and not (rest.optimal or rest.status == "unsolvable"):
            rest.notes.append(UNKNOWN)
        elif played.moves:
            whole = solve_puzzle(puzzle, self.settings, self.metric, watcher)
            rest.notes += self._cost(puzzle, played, rest, whole)
        return {
            "status": rest.status,
            "move": rest.solution[0] if rest.solution else None,
            "remaining": getattr(rest, self.metric),
            "optimal": rest.optimal,
            "notes": rest.notes,
        }

    def _cost(self, puzzle: Puzzle[Any], played: Replay, rest: Result, whole: Result) -> list[str]:
        if whole.status == "unsolvable":
            return ["it was unsolvable from the start"]
        if rest.status == "unsolvable" and whole.status == "solved":
            return ["the moves so far have led to a dead end; take some back"]
        if not (rest.optimal and whole.optimal):
            return [UNKNOWN]
        made = puzzle.length(played.moves, self.metric)
        if lost := made + getattr(rest, self.metric) - getattr(whole, self.metric):
            return [f"the moves so far have cost {counted(lost, 'extra ' + self.unit)}"]
        return ["the moves so far have cost nothing: they are on a shortest solution"]

    def sentence(self, record: Record) -> str:
        if record["status"] != "solved":
            return "unsolvable, proved" if record["status"] == "unsolvable" else "no solution found"
        if record["move"] is None:
            return "solved: no move is left to make"
        doubt = "" if record["optimal"] else " (not proved shortest)"
        left = counted(record["remaining"], self.unit)
        return f"next: {record['move']}, with {left} to go, this one included{doubt}"

    def present(self, puzzle: Puzzle[Any], record: Record) -> None:
        from rushsolve.cli.terminal.boards import print_board, print_hint
        from rushsolve.cli.terminal.headlines import print_headline

        console = print_headline(self.sentence(record), record["status"], puzzle, record["notes"])
        console.print()
        now = puzzle.at(replay(puzzle, self.after).state)
        scenes = now.scenes([record["move"]] if record["move"] else [])
        if record["move"]:
            print_hint(console, *scenes)
        else:
            print_board(console, scenes[0])
