"""`rushsolve animate`."""

from itertools import islice
from typing import Annotated, Any

from typer import Option

from rushsolve.answers.strict import play_strictly
from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.batch import examine_alone
from rushsolve.cli.inputs import Item, only, stdin_is_terminal
from rushsolve.cli.output import complain, tell
from rushsolve.cli.solutions import solution_text
from rushsolve.cli.solve_task import Solve, verdict
from rushsolve.engine.shares import usable_cores
from rushsolve.inputs import read_lines, text_entries
from rushsolve.puzzle import Puzzle

EXAMPLES = [
    "rushsolve animate",
    "rushsolve animate puzzles/gravebox/lock.txt --speed 2",
    "rushsolve animate ..B.....B...AAB..................... --solution 'B+3 A+4'",
    "rushsolve animate puzzles/rushhour/03.txt --save solution.gif",
]


def animate(
    input: o.Input = None,
    solution: Annotated[
        str | None,
        Option("--solution", metavar="MOVES", help="Play these: a file, -, or typed out."),
    ] = None,
    speed: Annotated[float, Option("--speed", metavar="FACTOR", help="2 is twice as fast.")] = 1,
    save: Annotated[
        str | None, Option("--save", metavar="FILE", help="Write a .gif or an .svg instead.")
    ] = None,
    *,
    method: o.Method,
    limits: o.Limits,
    reading: o.ReadingOrModel,
) -> int:
    """Play a solution in the terminal; with no input, a demo.

    Space pauses, left and right step, up and down change the speed, and q quits.
    """
    from rushsolve.drawing.motion import check_speed
    from rushsolve.drawing.pictures import check_path

    check_speed(speed)
    if save is not None:
        check_path(save, animated=True)
    task = Solve("text", limits.settings(method.algorithm, method.scorer), method.metric)
    written = None if solution is None else solution_text(solution, reading.model or input)
    entry = _entry(input, reading)

    if written is not None:
        puzzle = entry.puzzle()
        played = play_strictly(puzzle, written)
        _perform(puzzle, played.moves, puzzle.describe(), list(puzzle.notes), speed, save)
        if not played.solves(puzzle):
            complain(played.fault or "the moves are legal, but do not reach the goal")
            return exits.FAILED
        return exits.OK

    record, code, solved = examine_alone(task, entry, usable_cores())
    if solved is None:
        complain(record["error"])
    elif code != exits.OK:
        complain("; ".join([verdict(record), *record["notes"]]))
    else:
        title = f"{solved.describe()}: {verdict(record).removeprefix('solved in ')}"
        _perform(solved, record["solution"], title, record["notes"], speed, save)
    return code


def _entry(input: str | None, reading: o.ReadingOrModel) -> Item:
    if input is not None or reading.model is not None:
        return only(reading.source(input), "animate")
    options = reading.options()
    text = "" if stdin_is_terminal() else "\n".join(islice(read_lines("-"), 10_000))
    if text.strip():
        return only(text_entries(text, options, "<stdin>"), "animate")
    from importlib.resources import files

    demo = files("rushsolve").joinpath("demo.txt").read_text(encoding="utf-8")
    return next(text_entries(demo, options, "demo"))


def _perform(
    puzzle: Puzzle[Any],
    moves: list[str],
    title: str,
    notes: list[str],
    speed: float,
    save: str | None,
) -> None:
    for note in notes:
        tell(f"Note: {note}")
    scenes = puzzle.scenes(moves)
    if save is None:
        from rushsolve.cli.terminal.console import make_console
        from rushsolve.cli.terminal.player import play

        play(make_console(), scenes, title, speed)
    else:
        from rushsolve.drawing.pictures import save_animation

        save_animation(scenes, save, speed)
        tell(f"{title}; saved as {save}")
