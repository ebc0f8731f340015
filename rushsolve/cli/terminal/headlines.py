"""The lines of text that go with a drawing."""

from typing import Any

from rich.console import Console
from rich.text import Text

from rushsolve.cli.terminal.boards import print_board
from rushsolve.cli.terminal.console import make_console
from rushsolve.drawing.text import printable
from rushsolve.errors import ARGUMENT, place
from rushsolve.inputs import is_from_picture
from rushsolve.notes import guess_warning
from rushsolve.puzzle import Puzzle

STYLES = (
    dict.fromkeys(["solved", "optimal"], "bold green")
    | dict.fromkeys(["limit", "unfinished"], "bold yellow")
    | dict.fromkeys(["unsolvable", "illegal", "invalid"], "bold red")
)
ALL_TRIED = "the search has ruled out every way to the goal; check that you copied it right"


def print_headline(sentence: str, status: str, puzzle: Puzzle[Any], notes: list[str]) -> Console:
    """Print the result, then which puzzle it is about, then the notes. Returns the console."""
    console = make_console()
    _print_sentence(console, sentence, status, puzzle)
    _print_about(console, puzzle, notes)
    if sentence:
        print_if_picture(console, puzzle)
    return console


def print_verdict(
    console: Console, sentence: str, status: str, puzzle: Puzzle[Any], notes: list[str]
) -> None:
    """Like `print_headline`, for use under a drawing. The result comes last, to stay in view."""
    if status == "unsolvable" and set(notes) <= set(puzzle.notes):  # No reason has been given.
        notes = [*notes, ALL_TRIED]
    _print_about(console, puzzle, notes)
    _print_sentence(console, sentence, status, puzzle)


def _print_sentence(console: Console, sentence: str, status: str, puzzle: Puzzle[Any]) -> None:
    if sentence:
        words = printable(sentence[:1].upper() + sentence[1:])
        console.print(Text(words, STYLES.get(status, "bold")))
        is_failure = status in ("unsolvable", "illegal")
        if puzzle.notes and (doubt := guess_warning(puzzle.notes, is_failure or puzzle.solved)):
            console.print(Text(doubt, "bold yellow"))


def _print_about(console: Console, puzzle: Puzzle[Any], notes: list[str]) -> None:
    about = puzzle.look.describe()
    if puzzle.source != ARGUMENT:  # Whoever typed the puzzle knows where it came from.
        about = f"{place(puzzle.source, puzzle.line)}: {about}"
    console.print(Text(printable(about), "dim"))
    for note in notes:
        console.print(Text(printable(f"Note: {note}"), "yellow"))


def print_if_picture(console: Console, puzzle: Puzzle[Any]) -> bool:
    """Only the user can tell whether a picture was read right. Returns whether it was drawn."""
    if drawn := is_from_picture(puzzle):
        print_position(console, "What was read", puzzle)
    return drawn


def print_position(console: Console, title: str, puzzle: Puzzle[Any]) -> None:
    """Print a position as a drawing, and as one line that can be given to another command."""
    console.print(f"\n{title}", style="bold")
    console.print(printable(puzzle.forms.line(puzzle.rules.start)), soft_wrap=True)
    print_board(console, puzzle.look.scenes()[0])
