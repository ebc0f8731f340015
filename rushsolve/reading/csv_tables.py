"""Reads a CSV table that has a puzzle in each row, such as the output of `solve --format csv`."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, zip_longest

from rushsolve.errors import quoted
from rushsolve.reading.block import Block
from rushsolve.reading.cells import delimiter_of, unquoted
from rushsolve.reading.limits import (
    MAX_SIDE,
)
from rushsolve.reading.lines import Line, has_lowercase_word, is_fence
from rushsolve.reading.oneline import STANDARD_LINE
from rushsolve.reading.records import key_of, record, take_settings
from rushsolve.reading.signs import Signs
from rushsolve.reading.writing import unguarded
from rushsolve.regex import regex

_HEADER = regex(r"""[A-Za-z_" ]*+[\t;,]["A-Za-z_ ][\w" \t;,]*+""")
_PUZZLE_COLUMNS = ("puzzle", "board", "puzzles", "boards", "quizzes", "quiz", "question", "sudoku")


def may_be_header(text: str) -> bool:
    if _HEADER.fullmatch(text):
        return has_lowercase_word(text.lower())
    return text.strip('",;\t').lower() in _PUZZLE_COLUMNS


def read_puzzle_table(
    header: Line, lines: Iterator[Line | None], pending: list[Line | None], signs: Signs
) -> Iterator[Line | Block | None]:
    """Reads a CSV table of puzzles, up to a code fence. If it is no table, yields the header."""
    delimiter = delimiter_of(header.text)
    names = [key_of(unquoted(name)) for name in header.text.rstrip(delimiter).split(delimiter)]
    first = next(filter(None, lines), None)
    cells = first.text.split(delimiter) if first else []
    # A finished sudoku has no empty cell, and is the answer rather than the puzzle.
    boards = [
        STANDARD_LINE.fullmatch(unquoted(cell)) and re.search("[.0o]", cell) for cell in cells
    ]
    usual = [name for name, board in zip(names, boards, strict=False) if board]
    is_long = any(len(cell) > 2 * MAX_SIDE for cell in cells)
    accepted = _PUZZLE_COLUMNS if is_long else ("puzzle", "board")
    named = [name for name in accepted if name in names and cells[1:]]
    if len(max(cells, key=len, default="")) > 6 and not {"goal", "final", "end"}.isdisjoint(names):
        named += [name for name in ("start", "initial") if name in names]
    if not first or len(names) < 2 or not (named or usual):
        pending += [first] if first else []
        yield from [] if usual else [header]  # The name of a lone column is skipped.
        return
    column = (named or usual)[0]
    for line in chain([first], lines):
        if line is None:
            yield None
            continue
        if is_fence(line.text):
            return
        more = (later.text + "\n" for later in filter(None, lines))  # A cell may span lines.
        try:
            cells = next(csv.reader(chain([line.text + "\n"], more), delimiter=delimiter))
        except csv.Error as error:
            yield Block(line.number, error=f"this is not a valid CSV row: {error}")
            continue
        if any(map(str.strip, cells)) and list(map(key_of, cells)) != names:
            row: dict[str, str] = {}
            for name, cell in zip_longest(names, map(unguarded, cells), fillvalue=""):
                # A cell with no heading of its own is listed under its own text.
                row.setdefault(name if name and name not in row else cell and quoted(cell), cell)
            block = record(row.pop(column, None), line.number, take_settings(row), signs)
            yield block.with_unused({name: row[name] for name in row if name})
