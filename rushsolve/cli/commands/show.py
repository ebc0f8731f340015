"""`rushsolve show`."""

from typing import Annotated, Any

from typer import Option

from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_task
from rushsolve.cli.inputs import Source, only
from rushsolve.cli.output import complain, tell
from rushsolve.cli.records import Record
from rushsolve.cli.task import Finding, Task
from rushsolve.engine.budget import Watcher
from rushsolve.engine.settings import make_settings
from rushsolve.errors import OptionError, PuzzleError
from rushsolve.puzzle import Puzzle

FORMATS = ("grid", "line", "csv", "json")
EXAMPLES = [
    "rushsolve show puzzles/rushhour/05.txt",
    "rushsolve show puzzles/rushhour/05.txt --as csv",
    "rushsolve show puzzles --as line",
    "rushsolve show puzzles/gravebox/lock.txt --save lock.png",
]


class Converting(o.Printing):
    format: Annotated[str | None, o.choice("--as", among=FORMATS, help="Convert instead.")] = None
    json: Annotated[bool, Option("--json", help="The same as --as json.")] = False


def show(
    inputs: o.Inputs = None,
    save: Annotated[
        str | None, Option("--save", metavar="FILE", help="Write a .png or an .svg instead.")
    ] = None,
    theme: o.ThemeName = None,
    *,
    converting: Converting,
    reading: o.Reading,
) -> int:
    """Draw puzzles as they were understood, or convert them."""
    format, source = converting.chosen(FORMATS), reading.source(inputs)
    colours = o.chosen_theme(theme, save)
    if save is None:
        return _draw(source) if format == "text" else run_task(Convert(format), source, 1)
    if format != "text":
        raise OptionError("--save writes a picture and --as writes text; give one of them")
    from rushsolve.drawing.pictures import save_picture

    puzzle = only(source, "show --save").puzzle()
    save_picture(puzzle.scenes()[0], save, colours)
    tell("; ".join([puzzle.describe(), *puzzle.notes, f"saved as {save}"]))
    return exits.OK


def _draw(source: Source) -> int:
    from rushsolve.cli.terminal.boards import print_board
    from rushsolve.cli.terminal.headlines import print_headline

    code = exits.OK
    for entry in source:
        try:
            puzzle = entry.puzzle()
        except PuzzleError as error:
            complain(str(error))
            code = exits.BAD_INPUT
            continue
        console = print_headline("", "read", puzzle, list(puzzle.notes))
        print_board(console, puzzle.scenes()[0])
        console.print()
    return code


class Convert(Task):
    formats_with_notes = ("json",)

    def __init__(self, format: str) -> None:
        super().__init__(format, make_settings())
        self.written = ""
        self.parting = ""

    def header(self) -> str:
        return ""

    def facts(self, puzzle: Puzzle[Any], item: Any, watcher: Watcher | None) -> Record:
        if self.format in ("line", "json"):
            self.written = puzzle.write_line(puzzle.start) + "\n"
        else:
            text = puzzle.write_grid() if self.format == "grid" else puzzle.write_csv()
            self.written = f"{self.parting}{text}\n"
            self.parting = "\n"
        return {}

    def status(self, record: Record) -> str:
        return "invalid" if record["error"] else "read"

    def render(self, finding: Finding) -> str:
        if self.format == "json":
            return super().render(finding)
        return "" if finding.puzzle is None else self.written
