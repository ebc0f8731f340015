"""Finds lists, JSON objects and tables of puzzles among the lines of an input."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from rushsolve.errors import PuzzleError
from rushsolve.reading.brackets import Brackets
from rushsolve.reading.cells import delimiter_of, unquoted
from rushsolve.reading.fields import read_fields
from rushsolve.reading.limits import MAX_NESTING, MAX_PUZZLE_LINES
from rushsolve.reading.lines import Line, plain, unguarded
from rushsolve.reading.records import Record, is_puzzle, records, rows_of

_OPENING = re.compile(
    r"""\s*+ (?:([\w ]{1,40}+) [:=] \s*+)?   # board =
    (?:(?:np\.|numpy\.)?array\()?
    (?=[\[{] | \((?:[(\['"]|\d++,|$))        # A round bracket may as well open a title.""",
    re.X,
)
_AFTER = re.compile(r"(?:[\s,;)]|dtype=[\w.]++)*+")
_PUZZLE_LINE = re.compile(r"""[^\s,'"\[\](){}]{16}[^,'"\[\](){}]*+""")
_HEADER = re.compile(r"""[A-Za-z_" ]*+[\t;,][\w" \t;,]*+""")


def unwrap(texts: Iterable[str]) -> Iterator[Line | Record]:
    """The lines, with the rows of a list as plain lines, and a record for each puzzle in it."""
    lines = enumerate(texts, 1)
    again: list[Line] = []  # Read ahead, and still to be looked at.
    for line in lines:
        again.append(line)
        while again:
            number, text = line = again.pop()
            if ("[" in text or "{" in text or "(" in text) and (opening := _OPENING.match(text)):
                if read_fields(f"{opening[1]}:"):
                    yield number, f"{opening[1]}:"
                yield from _bracketed((number, text[opening.end() :]), lines, again)
            elif ("," in text or ";" in text or "\t" in text) and (names := _column_names(text)):
                yield from _table(line, names, lines, again)
            else:
                yield line


def _bracketed(first: Line, lines: Iterator[Line], again: list[Line]) -> Iterator[Line | Record]:
    start, bracket = first[0], first[1][0]
    if (record := _json_object(first[1])) is not None:
        yield from records(record, start)
        return
    brackets, items, many = Brackets(), [], False
    try:
        for number, text in chain([first], lines):
            if number > start and (text[:1] == "{" == bracket or _PUZZLE_LINE.fullmatch(text)):
                again.append((number, text))  # One line was cut short, and this is the next.
                break
            for item in brackets.feed(text if '"' in text else plain(text)):
                items.append(item)
                many = many or is_puzzle(item) or _is_overfull(items)
                while many and items:
                    yield from records(items.pop(0), start if bracket == "{" else number)
            if brackets.closed:
                yield from ((start, row) for row in rows_of(items))
                if rest := _AFTER.sub("", brackets.rest, count=1):
                    again.append((number, rest))
                return
        raise PuzzleError(f"the {bracket} is never closed; is the text cut short?")
    except PuzzleError as error:
        if error.source:  # The input itself has failed, not the list.
            raise
        yield Record(start, [], error.reason)


def _is_overfull(items: list[Any]) -> bool:
    """Whether a list has more items than a puzzle has rows or cells, so that each must be one."""
    if len(items) <= MAX_PUZZLE_LINES:
        return False
    if not isinstance(items[0], list) and len(items[0] or "") < 4:
        raise PuzzleError(f"the list has over {MAX_PUZZLE_LINES:,} cells, more than any puzzle")
    return True


def _json_object(text: str) -> Any:
    """A line of strict JSON goes to the faster parser."""
    if text[0] != "{" or text.count("[") + text.count("{") > MAX_NESTING:
        return None
    import json

    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except ValueError:
        return None


def _column_names(text: str) -> list[str] | None:
    """The names in a header, if one of its columns holds whole puzzles."""
    if not _HEADER.fullmatch(text):
        return None
    names = [unquoted(name).lower() for name in text.split(delimiter_of(text))]
    return names if {"puzzle", "board"}.intersection(names) and names[1][:1].isalpha() else None


def _table(
    header: Line, names: list[str], lines: Iterator[Line], again: list[Line]
) -> Iterator[Line | Record]:
    import csv

    delimiter = delimiter_of(header[1])
    first = next(lines, None)
    if first is None or delimiter not in first[1]:  # It was only a title.
        yield header
        again += [first] if first else []
        return
    rows = csv.reader((text + "\n" for _, text in chain([first], lines)), delimiter=delimiter)
    while True:
        line = first[0] + rows.line_num
        try:
            cells = next(rows, None)
        except csv.Error as error:
            yield Record(line, [], f"this is no row of CSV: {error}")
            continue
        if cells is None:
            return
        if any(map(str.strip, cells)) and [cell.strip().lower() for cell in cells] != names:
            row = dict.fromkeys(names) | dict(zip(names, map(unguarded, cells), strict=False))
            yield from (record._replace(under_header=True) for record in records(row, line))
