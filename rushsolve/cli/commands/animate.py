"""`rushsolve animate`."""

from contextlib import nullcontext
from itertools import islice
from typing import Annotated, Any, NamedTuple

from typer import Option

from rushsolve.answers.strict import play_strictly
from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.batch import examine_alone
from rushsolve.cli.inputs import Item, only, stdin_is_terminal
from rushsolve.cli.output import complain, tell
from rushsolve.cli.solutions import solution_text
from rushsolve.cli.solve_task import Solve, verdict
from rushsolve.drawing.themes import Theme
from rushsolve.engine.settings import Settings
from rushsolve.engine.shares import usable_cores
from rushsolve.inputs import read_lines, text_entries
from rushsolve.puzzle import Puzzle

EXAMPLES = [
    "rushsolve animate",
    "rushsolve animate puzzles/gravebox/lock.txt --speed 2",
    "rushsolve animate ..B.....B...AAB..................... --solution 'B+3 A+4'",
    "rushsolve animate puzzles/rushhour/03.txt --save solution.gif",
]


class Show(NamedTuple):
    speed: float
    save: str | None
    theme: Theme
    paused: bool
    stay: bool
    settings: Settings
    """These two are for a viewer who takes the game over."""
    metric: str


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
    theme: o.ThemeName = None,
    paused: Annotated[bool, Option("--paused", help="In a terminal, wait at the start.")] = False,
    stay: Annotated[bool, Option("--stay", help="In a terminal, wait at the end.")] = False,
    *,
    method: o.Method,
    limits: o.Limits,
    reading: o.ReadingOrModel,
) -> int:
    """Play a solution in the terminal; with no input, a demo.

    Space pauses, left and right step, up and down change the speed, p lets you play on from
    there, and q quits.
    """
    from rushsolve.drawing.motion import check_speed
    from rushsolve.drawing.pictures import check_path

    check_speed(speed)
    colours = o.chosen_theme(theme, save)
    if save is not None:
        check_path(save, animated=True)
    task = Solve("text", limits.settings(method.algorithm, method.scorer), method.metric)
    written = None if solution is None else solution_text(solution, reading.model or input)
    entry = _entry(input, reading)
    show = Show(speed, save, colours, paused, stay, limits.settings(), method.metric)

    if written is not None:
        puzzle = entry.puzzle()
        played = play_strictly(puzzle, written)
        _perform(puzzle, played.moves, puzzle.describe(), list(puzzle.notes), show)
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
        _perform(solved, record["solution"], title, record["notes"], show)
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
    puzzle: Puzzle[Any], moves: list[str], title: str, notes: list[str], show: Show
) -> None:
    for note in notes:
        tell(f"Note: {note}")
    if show.save is not None:
        from rushsolve.drawing.motion import check_length
        from rushsolve.drawing.pictures import save_animation

        check_length(len(moves), puzzle.scenes()[0].board)
        for note in save_animation(puzzle.scenes(moves), show.save, show.speed, show.theme):
            tell(f"Note: {note}")
        tell(f"{title}; saved as {show.save}")
        return
    from rushsolve.cli.terminal.boards import print_solution
    from rushsolve.cli.terminal.console import has_screen, make_console
    from rushsolve.cli.terminal.look import Look

    console = make_console()
    if not has_screen(console):
        console.out(Look.of(console).words(title))
        print_solution(console, puzzle, moves, abreast=1)
        return
    from rushsolve.cli.screens.playback import Playback
    from rushsolve.cli.screens.start import animate_on_screen
    from rushsolve.game.pack import Level, is_playable
    from rushsolve.game.session import Session

    playback = Playback(puzzle.scenes(moves), show.speed, show.paused, show.stay)
    session = (
        Session([Level(puzzle)], show.settings, show.metric, tell) if is_playable(puzzle) else None
    )
    with session or nullcontext():
        animate_on_screen(console, playback, title, session, moves)
