"""`rushsolve show`."""

from typing import Any

from rushsolve.cli import exits
from rushsolve.cli import options as o
from rushsolve.cli.batch import run_task
from rushsolve.cli.groups import OptionGroup
from rushsolve.cli.inputs import Source, only
from rushsolve.cli.output import complain, tell
from rushsolve.cli.records import Record
from rushsolve.cli.task import Finding, Task
from rushsolve.drawing.exercise import PAPERS, BookletOptions
from rushsolve.drawing.themes import DARK, LIGHT
from rushsolve.engine.settings import make_settings
from rushsolve.errors import OptionError, PuzzleError
from rushsolve.page import is_page
from rushsolve.parallel.stages import Send
from rushsolve.puzzle import Puzzle

FORMATS = ("grid", "line", "csv", "json")
EXAMPLES = [
    "rushsolve show pack:rushhour/5  # draw it",
    "rushsolve show pack:rushhour/5 --as csv  # convert it to CSV",
    "rushsolve show pack:lock --save lock.png  # save a picture",
    "rushsolve show pack:tiles --save book.pdf --solutions  # make a booklet",
    "rushsolve show pack:rushhour --save play.html  # make a web page",
]


class Converting(o.Printing):
    format: str | None = o.option(
        "--as", "Print the puzzle in this form, instead of drawing it.", among=FORMATS
    )
    json: bool = o.flag("--json", "The same as --as json.")


class BookletFlags(OptionGroup):
    topic = "Booklets"
    solutions: bool = o.flag("--solutions", "End a booklet with an answer key.")
    title: str = o.option("--title TEXT", "Give the booklet or the .html page a title.", "")
    paper: str = o.option("--paper", "The paper size of a booklet.", "a4", among=PAPERS)
    per_page: int = o.option("--per-page N", "Put N puzzles on each page, up to 20.", 6)

    def design(self) -> BookletOptions:
        return BookletOptions(self.title, self.paper.lower(), self.per_page, self.solutions)


def show(
    inputs: list[str] | None = o.INPUTS,
    save: str | None = o.option(
        "--save FILE", "Save a .png or .svg picture, a .pdf booklet, or an .html game."
    ),
    theme: str | None = o.THEME,
    *,
    booklet: BookletFlags,
    limits: o.Limits,
    jobs: int | None = o.JOBS,
    converting: Converting,
    reading: o.ReadingOptions,
) -> int:
    """Draw puzzles, convert them, or print a booklet of them.

    To make a booklet or a page, rushsolve first solves the puzzles. The limits and --jobs apply to
    that step.
    """
    format, source = converting.chosen(FORMATS), reading.source(inputs)
    is_pdf = save is not None and save.lower().endswith(".pdf")
    colours, design = o.chosen_theme(theme, save, LIGHT if is_pdf else DARK), booklet.design()
    if design != BookletOptions(design.title if is_page(save) else "") and not is_pdf:
        raise OptionError(
            "--solutions, --title, --paper and --per-page only work with --save FILE.pdf, "
            "except that --title also works with FILE.html"
        )
    if save is None:
        return _draw(source) if format == "text" else run_task(Convert(format), source, 1)
    if format != "text":
        raise OptionError("--save writes a picture and --as writes text; leave one of them out")
    if is_pdf:
        from rushsolve.cli.booklet import make_booklet

        return make_booklet(source, save, design._replace(theme=colours), limits.settings(), jobs)
    if is_page(save):
        from rushsolve.cli.html_page import make_page

        return make_page(source, save, theme, design.title, limits.settings(), jobs)
    from rushsolve.drawing.pictures import save_picture

    puzzle = only(source, "show --save, unless it writes a .pdf or an .html,").puzzle()
    notes = save_picture(puzzle.look.scenes()[0], save, colours)
    tell("; ".join([puzzle.look.describe(), *puzzle.notes, *notes, f"saved as {save}"]))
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
        print_board(console, puzzle.look.scenes()[0])
        console.print()
    return code


class Convert(Task):
    formats_with_notes = ("json",)

    def __init__(self, format: str) -> None:
        super().__init__(format, make_settings())
        self.written = ""
        self.separator = ""

    def header(self) -> str:
        return ""

    def facts(self, puzzle: Puzzle[Any], item: Any, send: Send) -> Record:
        if self.format in ("line", "json"):
            self.written = puzzle.forms.line(puzzle.rules.start) + "\n"
        else:
            text = puzzle.forms.grid() if self.format == "grid" else puzzle.forms.csv()
            self.written = f"{self.separator}{text}\n"
            self.separator = "\n"
        return {}

    def status(self, record: Record) -> str:
        return "invalid" if record["error"] else "read"

    def render(self, finding: Finding) -> str:
        if self.format == "json":
            return super().render(finding)
        return "" if finding.puzzle is None else self.written
