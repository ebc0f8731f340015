"""The lines of text that go above a drawing."""

from typing import Any

from rich.console import Console
from rich.text import Text

from rushsolve.cli.terminal.boards import print_board
from rushsolve.cli.terminal.console import make_console
from rushsolve.drawing.text import printable
from rushsolve.errors import place
from rushsolve.puzzle import Puzzle

STYLES = {
    "solved": "bold green",
    "optimal": "bold green",
    "limit": "bold yellow",
    "unfinished": "bold yellow",
    "unsolvable": "bold red",
    "illegal": "bold red",
    "invalid": "bold red",
}


def print_headline(sentence: str, status: str, puzzle: Puzzle[Any], notes: list[str]) -> Console:
    """What was found, then what it was found of, then the notes. Returns the console."""
    console = make_console()
    lines = [(sentence[:1].upper() + sentence[1:], STYLES.get(status, "bold"))] if sentence else []
    lines.append((f"{place(puzzle.source, puzzle.line)}: {puzzle.describe()}", "dim"))
    lines += [(f"Note: {note}", "yellow") for note in notes]
    for words, style in lines:
        console.print(Text(printable(words), style))
    return console


def print_position(console: Console, title: str, puzzle: Puzzle[Any]) -> None:
    """Drawn, and as a line that can be given to another command."""
    console.print(f"\n{title}", style="bold")
    console.print(printable(puzzle.write_line(puzzle.start)), soft_wrap=True)
    print_board(console, puzzle.scenes()[0])
