"""`rushsolve animate`."""

from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple

from rushsolve.answers.strict import play_strictly, read_within_limits
from rushsolve.cli import exits, supervision
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_jobs
from rushsolve.cli.inputs import only, read_once, solution_text, stdin_is_terminal
from rushsolve.cli.method import Method
from rushsolve.cli.output import complain, tell
from rushsolve.cli.progress import StatusLine
from rushsolve.cli.records import Record
from rushsolve.cli.solve_task import Solve, verdict
from rushsolve.cli.task import Finding
from rushsolve.drawing.scene import Scene
from rushsolve.drawing.themes import theme_named
from rushsolve.engine.settings import SearchSettings
from rushsolve.engine.workers import divide_resources, usable_cores
from rushsolve.inputs import chunk_entries, text_entries
from rushsolve.page import is_page
from rushsolve.parsing import Entry
from rushsolve.puzzle import Puzzle
from rushsolve.reading.decoding import STDIN, peek, read_chunks
from rushsolve.screenshots.formats import HEAD_BYTES

EXAMPLES = [
    "rushsolve animate  # watch a demo",
    "rushsolve animate pack:lock --speed 2  # go twice as fast",
    "rushsolve animate pack:rushhour/1 --solution 'B-1 A+1'  # play your moves",
    "rushsolve animate pack:rushhour/3 --save moves.gif  # save a GIF",
    "rushsolve animate pack:rushhour/3 --save moves.html  # save a web page",
]


class AnimationOptions(NamedTuple):
    speed: float
    save: str | None
    theme: str | None
    paused: bool
    stay: bool
    words: bool
    settings: SearchSettings
    metric: str  # This and the settings are for a viewer who takes the game over.
    drawing_seconds: float  # Only a limit that the user has given holds for a saved animation.


def animate(
    input: str | None = o.INPUT,
    solution: str | None = o.option(
        "--solution MOVES", "Play these moves. Type them out, name a file, or use - for a pipe."
    ),
    speed: float = o.option("--speed FACTOR", "Change the speed. 2 is twice as fast.", 1),
    save: str | None = o.option(
        "--save FILE",
        "Save the animation as a .gif, an .svg or an .html page, instead of playing it.",
    ),
    theme: str | None = o.THEME,
    paused: bool = o.flag(
        "--paused", "In a terminal, wait at the start. An .html page always does."
    ),
    stay: bool = o.flag("--stay", "In a terminal, wait at the end. An .html page always does."),
    words: bool = o.flag(
        "--words",
        "Give the moves in words only, without their notation. An .html page always does.",
    ),
    *,
    method: Method,
    limits: o.Limits,
    reading: o.ReadingOptions,
) -> int:
    """Watch a solution, move by move.

    Press space to pause, left and right to step, and up and down to change the speed. Press p to
    play on from there yourself, or q to quit.
    """
    from rushsolve.drawing.motion import check_speed
    from rushsolve.drawing.pictures import check_path

    check_speed(speed)
    o.chosen_theme(theme, save)
    if save is not None and is_page(save):
        from rushsolve.page.document import check_page

        check_page(save, theme)
    elif save is not None:
        check_path(save, animated=True)
    task = Solve("text", method.settings(limits), method.metric)
    written = None if solution is None else solution_text(solution, input or reading.model)
    entry = read_once(_entry(input, reading))
    options = AnimationOptions(
        speed,
        save,
        theme,
        paused,
        stay,
        words,
        limits.settings(),
        method.metric,
        limits.time_limit or 0,
    )

    if written is not None:
        puzzle = entry.puzzle()
        settings = divide_resources(options.settings, 1)
        played = read_within_limits(settings, written, partial(play_strictly, puzzle, written))
        _play_back(puzzle, played.moves, puzzle.look.describe(), list(puzzle.notes), None, options)
        if not played.solves(puzzle):
            complain(played.error or "the moves are legal, but do not reach the goal")
            return exits.FAILED
        return exits.OK

    task.settings, found = divide_resources(task.settings, 1, usable_cores()), list[Finding]()
    with StatusLine() as status:
        job = task.examine_in_worker
        code = run_jobs(job, task.failure, [entry], 1, found.extend, status.searching)
    for record, _, _ in found:
        if code != exits.OK:
            complain(record["error"] or "; ".join([verdict(record), *record["notes"]]))
        else:
            puzzle = entry.puzzle()
            title = f"{puzzle.look.describe()}: {verdict(record, opening='')}"
            _play_back(puzzle, record["solution"], title, record["notes"], _par(record), options)
    return code


def _par(record: Record) -> float | None:
    is_par = record["optimal"] and record["metric"] == "moves" and not record["filled_in"]
    return record["cost"] if is_par else None


def _entry(input: str | None, reading: o.ReadingOptions) -> Entry:
    if input is not None or reading.model is not None:
        return only(reading.source(input), "animate")
    options = reading.options()
    if not stdin_is_terminal():
        head, chunks = peek(read_chunks(STDIN), HEAD_BYTES)
        if head.strip() or len(head) >= HEAD_BYTES:
            return only(chunk_entries(STDIN, chunks, options), "animate")
    from importlib.resources import files

    demo = files("rushsolve").joinpath("demo.txt").read_text(encoding="utf-8")
    return next(text_entries(demo, options, "demo"))


def _scenes(puzzle: Puzzle[Any], moves: list[str], options: AnimationOptions) -> list[Scene]:
    scenes = puzzle.look.scenes(moves)
    for at, words in enumerate(puzzle.notation.say_all(moves) if options.words else (), 1):
        scenes[at] = scenes[at]._replace(caption=words)
    return scenes


def _save(
    puzzle: Puzzle[Any], moves: list[str], par: float | None, path: str, options: AnimationOptions
) -> list[str]:
    """Returns notes."""
    from rushsolve.drawing.motion import check_length
    from rushsolve.drawing.pictures import save_animation
    from rushsolve.engine.overrun import run_within_limits

    check_length(len(moves), puzzle.look.scenes()[0].board)
    if not is_page(path):
        scenes = _scenes(puzzle, moves, options)
        save = partial(save_animation, scenes, path, options.speed, theme_named(options.theme))
        budget = divide_resources(
            options.settings._replace(seconds=options.drawing_seconds), 1
        ).budget()
        return run_within_limits(budget, "the animation was drawn, so nothing was saved", save)
    from rushsolve.page.document import save_puzzles
    from rushsolve.page.puzzles import page_puzzle

    page = page_puzzle(puzzle, options.settings, moves, par)
    save_puzzles([page], path, options.theme, watching=options.speed)
    return [page.warning] if page.warning else []


def _play_back(
    puzzle: Puzzle[Any],
    moves: list[str],
    title: str,
    notes: list[str],
    par: float | None,
    options: AnimationOptions,
) -> None:
    for note in notes:
        tell(f"Note: {note}")
    if options.save is not None:
        for note in _save(puzzle, moves, par, options.save, options):
            tell(f"Note: {note}")
        tell(f"{title}; saved as {options.save}")
        return
    from rushsolve.cli.terminal.boards import max_steps, print_ends, print_steps
    from rushsolve.cli.terminal.console import has_screen, make_console
    from rushsolve.cli.terminal.solution import print_moves
    from rushsolve.cli.terminal.style import TerminalStyle

    console = make_console()
    if not has_screen(console):
        console.out(TerminalStyle.of(console).escape(title))
        if len(moves) <= max_steps(puzzle):
            print_steps(console, _scenes(puzzle, moves, options), per_row=1)
        else:
            print_ends(console, puzzle, moves)
            print_moves(console, puzzle, moves, options.words)
        return
    from rushsolve.cli.screens.playback import Playback
    from rushsolve.cli.screens.start import animate_on_screen
    from rushsolve.game.levels import Level, is_playable
    from rushsolve.game.session import Session

    playback = Playback(
        _scenes(puzzle, moves, options), options.speed, options.paused, options.stay
    )
    session = (
        Session([Level(puzzle)], options.settings, options.metric, tell, supervision.pool)
        if is_playable(puzzle)
        else None
    )
    with session or nullcontext():
        animate_on_screen(console, playback, title, session, moves)
