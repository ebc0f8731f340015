"""Lists, JSON objects and tables of puzzles, turned into the lines that a person would type."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from rushsolve.errors import PuzzleError
from rushsolve.reading.brackets import Brackets
from rushsolve.reading.cells import DELIMITERS, unquoted
from rushsolve.reading.fields import KEYS, SETTINGS
from rushsolve.reading.limits import MAX_NESTING, MAX_PUZZLE_LINES
from rushsolve.reading.lines import Line, plain, unguarded

PUZZLE_KEYS = [key for key, meant in KEYS.items() if meant == "start"]

_OPENING = re.compile(
    r"""\s*+(?:([\w ]{1,40}+)[:=]\s*+)?(?:(?:np\.|numpy\.)?array\()?(?=[\[{]|\((?:[(\['"]|\d+,|$))"""
)
_HEADER = re.compile(r"""[A-Za-z_" ]*+([\t;,])[\w" \t;,]*+""")


class Record(NamedTuple):
    """Lines that are one puzzle, whatever stands before and after them."""

    line: int
    texts: list[str]
    fault: str | None = None


def unwrap(texts: Iterable[str]) -> Iterator[Line | Record]:
    lines: Iterator[Line] = enumerate(texts, 1)
    for line in lines:
        again: list[Line] = [line]
        while again:
            number, text = line = again.pop()
            if opening := ("[" in text or "{" in text or "(" in text) and _OPENING.match(text):
                if opening[1] and opening[1].lower().replace("_", " ").partition(" ")[0] in KEYS:
                    yield number, f"{opening[1]}:"
                yield from _bracketed((number, text[opening.end() :]), lines, again)
            elif ("," in text or ";" in text or "\t" in text) and (names := _column_names(text)):
                yield from _table(line, names, lines, again)
            else:
                yield line


def _bracketed(first: Line, lines: Iterator[Line], again: list[Line]) -> Iterator[Line | Record]:
    """Reads to the closing bracket. What is read beyond it goes into `again`."""
    start = first[0]
    if (record := _json_object(first[1])) is not None:
        yield from _puzzles(record, start)
        return
    brackets, items, many = Brackets(), [], False
    try:
        for number, text in chain([first], lines):
            if number > start and text[:1] == "{" == first[1][0]:
                again.append((number, text))  # One JSON line was cut short; the next is whole.
                break
            for item in brackets.feed(text if '"' in text else plain(text)):
                items.append(item)
                many = many or _is_puzzle(item) or len(items) > MAX_PUZZLE_LINES
                if many:
                    for item in items:
                        yield from _puzzles(
                            item, start if isinstance(item, dict) and first[1][0] == "{" else number
                        )
                    items.clear()
            if brackets.closed:
                yield from ((start, row) for row in _rows(items))
                if rest := re.sub(r"^(?:[\s,;)]|dtype=\w+)*+", "", brackets.rest):
                    again.append((number, rest))
                return
        raise PuzzleError(f"the {first[1][0]} is never closed; is the text cut short?")
    except PuzzleError as error:
        yield Record(start, [], error.reason)


def _json_object(text: str) -> Any:
    """A line of strict JSON is read by the faster parser."""
    if text[0] != "{" or text.count("[") + text.count("{") > MAX_NESTING:
        return None
    import json

    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except ValueError:
        return None


def _is_puzzle(item: Any) -> bool:
    """Whether an item of the outermost list is more than a cell or a row."""
    if isinstance(item, str):
        return len(item) > 16 and " " not in item
    return isinstance(item, dict)


def _puzzles(value: Any, line: int) -> Iterator[Record]:
    if not isinstance(value, dict):
        yield Record(line, _rows([value] if isinstance(value, str) else value, whole=True))
        return
    record = {key.strip().lower(): item for key, item in value.items()}
    name = next((name for name in PUZZLE_KEYS if name in record), None)
    lists = [item for item in record.values() if isinstance(item, list) and item]
    if name is None and len(lists) == 1 and all(map(_is_puzzle, lists[0])):
        for item in lists[0]:
            yield from _puzzles(item, line)
    elif name is None:
        yield Record(line, [], "the object holds no puzzle; give it a `puzzle` key")
    elif not record[name]:
        yield Record(line, [], f"the record's `{name}` is empty")
    else:
        texts = _rows(record[name])
        for key in SETTINGS:
            if rows := record.get(key) and _rows(record[key]):
                texts += [f"{key}: {rows[0]}", *rows[1:]]
        yield Record(line, texts)


def _rows(value: Any, whole: bool = False) -> list[str]:
    """A string, a list of cells or a list of rows as lines. Empty lines part several grids."""
    if not isinstance(value, list):
        return [] if value is None else plain(str(value)).splitlines()
    if any(isinstance(item, list) for item in value):
        parts = [_rows(item) for item in value]
        return [row for rows in parts for row in ([*rows, ""] if len(rows) > 1 else rows)]
    cells = ["" if item is None else plain(str(item)) for item in value]
    sizes = list(map(len, cells))
    if not cells or whole and len(cells) == 1 or min(sizes) > 2 or sizes[:4] == [1, 2, 3, 4]:
        return [row for cell in cells for row in cell.splitlines()]
    return [",".join(cell.strip() or "." for cell in cells)]


def _column_names(text: str) -> list[str] | None:
    """The names in a header, if one of its columns holds whole puzzles."""
    header = _HEADER.fullmatch(text)
    names = [unquoted(name).lower() for name in text.split(header[1])] if header else []
    has_puzzles = any(name in names for name in ("puzzle", "board"))
    return names if has_puzzles and all(name[:1].isalpha() for name in names[1:2]) else None


def _table(
    header: Line, names: list[str], lines: Iterator[Line], again: list[Line]
) -> Iterator[Line | Record]:
    import csv

    delimiter = max(DELIMITERS, key=header[1].count)
    first = next(lines, None)
    if first is None or first[1].count(delimiter) < len(names) - 1:  # It was only a title.
        yield header
        again += [first] if first else []
        return
    rows = csv.reader((text + "\n" for _, text in chain([first], lines)), delimiter=delimiter)
    while True:
        line = first[0] + rows.line_num
        try:
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            yield Record(line, [], f"this is no row of CSV: {error}")
            continue
        if any(map(str.strip, cells)) and [cell.strip().lower() for cell in cells] != names:
            row = dict.fromkeys(names) | dict(zip(names, map(unguarded, cells), strict=False))
            yield from _puzzles(row, line)
