"""From the values of a list, an object or a table's row to the lines that a person would type."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rushsolve.reading.fields import KEYS, SETTINGS
from rushsolve.reading.lines import plain

_PUZZLE_KEYS = [key for key, meant in KEYS.items() if meant == "start"]


class Record(NamedTuple):
    """Lines that are one puzzle, whatever stands before and after them."""

    line: int
    texts: list[str]
    fault: str | None = None
    under_header: bool = False


def is_puzzle(item: Any) -> bool:
    """Whether an item of a list is a puzzle by itself, rather than a cell or a row."""
    if isinstance(item, str):
        return len(item) > 16 and (" " not in item or "/" in item or len(item) > 32)
    return isinstance(item, dict)


def records(value: Any, line: int) -> Iterator[Record]:
    """The puzzle that a value is, or those that an object such as `{"puzzles": [...]}` holds."""
    if not isinstance(value, dict):
        yield Record(line, rows_of(value))
        return
    record = {key.strip().lower(): item for key, item in value.items()}
    name = next((name for name in _PUZZLE_KEYS if name in record), None)
    lists = [item for item in record.values() if isinstance(item, list) and item]
    if name is None and len(lists) == 1 and any(map(is_puzzle, lists[0])):
        for item in lists[0]:
            yield from records(item, line)
    elif name is None:
        yield Record(line, [], "the object holds no puzzle; give it a `puzzle` key")
    elif not (texts := rows_of(record[name])):
        yield Record(line, [], f"the record holds no puzzle: its `{name}` is empty")
    else:
        for key in SETTINGS:
            if rows := rows_of(record.get(key)):
                texts += [f"{key}: {rows[0]}", *rows[1:]]
        yield Record(line, texts)


def rows_of(value: Any) -> list[str]:
    """A string, a list of cells or a list of rows as lines. Empty lines part several grids."""
    if not isinstance(value, list):
        return [] if value is None else [plain(row) for row in str(value).splitlines()]
    if any(isinstance(item, list) for item in value):
        parts = map(rows_of, value)
        return [row for rows in parts for row in ([*rows, ""] if len(rows) > 1 else rows)]
    cells = ["" if item is None else str(item) for item in value]
    sizes = list(map(len, cells))
    are_floats = all(cell.endswith(".0") for cell in cells)
    if not cells or (min(sizes) > 2 and not are_floats) or sizes[:4] == [1, 2, 3, 4]:
        return [row for cell in cells for row in rows_of(cell)]
    return [plain(",".join(cell.strip() or "." for cell in cells))]
