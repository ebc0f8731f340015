"""`rushsolve play`."""

import sys
from itertools import islice
from typing import TYPE_CHECKING, Any

from rushsolve.cli import exits, supervision
from rushsolve.cli import options as o
from rushsolve.cli.output import tell
from rushsolve.errors import OptionError, UnclearPictureError
from rushsolve.pack import EVERYTHING, PREFIX, is_pack_name
from rushsolve.parsing import Entry
from rushsolve.puzzle import Puzzle
from rushsolve.reading.decoding import read_lines
from rushsolve.reading.options import ReadOptions
from rushsolve.solving import check_metric
from rushsolve.tiers import TIERS

if TYPE_CHECKING:
    from rushsolve.game.levels import Level

EXAMPLES = [
    "rushsolve play  # play the bundled puzzles",
    "rushsolve play --new expert  # get a new, hard puzzle",
    "rushsolve play pack:lock --moves-left  # be warned of a wrong turn",
    "rushsolve play --edit --kind blocks  # lay out a board of your own",
]
MAX_LEVELS = 999
DEFAULT_KIND = "rushhour"


def play(
    input: str | None = o.INPUT,
    level: int | None = o.option("--level N", "If there are several puzzles, open the Nth.", min=1),
    new: str | None = o.option("--new TIER", "Make a new puzzle of this difficulty.", among=TIERS),
    edit: bool = o.flag("--edit", "Lay out a board of your own first. --kind says what kind."),
    moves_left: bool = o.flag("--moves-left", "Say after each move how many remain."),
    fresh: bool = o.flag("--fresh", "Start again, instead of going on where you left off."),
    lines: bool = o.flag("--lines", "Type moves as lines of text, without the full screen."),
    metric: str = o.METRIC,
    *,
    limits: o.Limits,
    reading: o.ReadingOptions,
) -> int:
    """Play a puzzle yourself, with hints, or lay out your own.

    Choose a piece by its letter, by Tab or with the mouse, and move it with the arrow keys or by
    dragging. Press ? for a hint, and F1 for help. Your games and best results are kept for next
    time.
    """
    from rushsolve.cli.terminal.console import has_screen, make_console
    from rushsolve.game.levels import is_editable
    from rushsolve.game.new_game import make_level
    from rushsolve.game.session import Session

    check_metric(metric)
    console, settings = make_console(), limits.settings()
    is_typed = bool(sys.stdin and sys.stdin.isatty())
    lines = lines or not (is_typed and has_screen(console))
    if edit and lines:
        raise OptionError("--edit needs a terminal; without one, type the board into a file")
    if new and (input or level or reading.options() != ReadOptions(reading.kind) or reading.model):
        raise OptionError(
            "--new makes the puzzle itself, so leave out INPUT, --level and the input options "
            "other than --kind"
        )
    new_level = new and make_level(reading.kind or DEFAULT_KIND, new)
    levels = _levels(input, reading, edit, lines, blank=edit and level is None)
    if level and level > len(levels):
        raise OptionError(f"--level is {level}, but the last puzzle is number {len(levels)}")
    if edit and not is_editable(levels[0].puzzle):
        raise OptionError("a model can't be laid out on screen; change `initial` in its file")

    with Session(levels, settings, metric, tell, supervision.pool) as session:
        if input is None and reading.model is None and not edit:
            session.add_unfinished(reading.kind)
        number = session.add(new_level) if new_level else level - 1 if level else session.first()
        session.open(number, resume=not (fresh or edit))
        if lines:
            from rushsolve.cli.line_mode import LineMode

            solved = LineMode(session, moves_left, wait_for_proof=not is_typed).run(read_lines("-"))
            return exits.OK if solved else exits.FAILED
        from rushsolve.cli.screens.start import play_on_screen

        play_on_screen(console, session, moves_left, edit)
        return exits.OK


def _puzzle(item: Entry, edit: bool) -> Puzzle[Any]:
    """In the editor, the best guess at an unclear picture can be corrected."""
    try:
        return item.puzzle()
    except UnclearPictureError as error:
        if not edit:
            raise
        guess: Puzzle[Any] = error.guess
        tell("Note: the picture is unclear, so the editor opens on the best guess")
        return guess


def _levels(
    input: str | None, reading: o.ReadingOptions, edit: bool, lines: bool, blank: bool
) -> list["Level"]:
    from rushsolve.game.draft import blank_board
    from rushsolve.game.levels import Level, bundled, is_playable

    if input == "-":
        raise OptionError(
            "play reads its moves from standard input; name a file, or type the puzzle"
        )
    options = reading.options()
    if input and is_pack_name(input) and options == ReadOptions() and reading.model is None:
        levels = bundled(input)  # Their pars are known.
    elif input is not None or reading.model is not None:
        source = reading.source(input, may_ask=not (edit or lines))
        entries = list(islice(source, MAX_LEVELS + 1))
        if entries[MAX_LEVELS:]:
            tell(f"Note: only the first {MAX_LEVELS} puzzles are offered")
        levels = [Level(_puzzle(entry, edit)) for entry in entries[:MAX_LEVELS]]
    elif blank and not (reading.target or reading.goal or reading.exit):
        levels = [Level(blank_board(reading.kind or DEFAULT_KIND, reading.size))]
    elif options != ReadOptions(reading.kind):
        raise OptionError(
            "only --kind applies to the bundled pack; to use the other input options, name a puzzle"
        )
    else:
        levels = bundled(PREFIX + (reading.kind or EVERYTHING))
    if levels := [each for each in levels if is_playable(each.puzzle)]:
        return levels
    raise OptionError("sudoku can't be played here; `rushsolve hint` gives its next digit")
