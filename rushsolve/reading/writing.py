"""Writes rows and settings in each of the forms that are read."""

import csv
import io
from collections.abc import Iterable, Mapping

Rows = tuple[tuple[str, ...], ...]

FORMULA = ("=", "+", "-", "@", "'")  # A spreadsheet runs such a cell, unless `'` comes first.


def as_line(fields: Mapping[str, str]) -> str:
    return "; ".join(f"{key}: {value}" for key, value in fields.items())


def on_one_line(rows: Rows, between: str = " ") -> str:
    return "/".join(between.join(row) for row in rows)


def as_grid(rows: Rows) -> str:
    """Rows of cells that are separated by spaces and stand in columns."""
    width = max((len(cell) for row in rows for cell in row), default=0)
    return "\n".join(" ".join(cell.rjust(width) for cell in row) for row in rows)


def as_csv(rows: Iterable[Iterable[str | int]], quote_all: bool = False) -> str:
    """With no line ending after the last row."""
    text = io.StringIO()
    # With `;` as the line ending a cell that holds one is quoted, as some spreadsheets need.
    writer = csv.writer(text, lineterminator=";\n", quoting=csv.QUOTE_ALL if quote_all else 0)
    lines = []
    for row in rows:
        writer.writerow(map(_guarded, row))
        lines.append(text.getvalue()[:-2])
        text.truncate(text.seek(0))
    return "\n".join(lines)


def under_keys(settings: Mapping[str, str], start: str, goal: str = "", key: str = "start") -> str:
    """Settings a line each, and then one grid or two, each under its key."""
    lines = [f"{name}: {value}" for name, value in settings.items()]
    return "\n".join([*lines, f"{key}:", start, *(["goal:", goal] if goal else [])])


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(FORMULA) else cell


def _guarded(cell: str | int) -> str | int:
    return "'" + cell if isinstance(cell, str) and cell.lstrip().startswith(FORMULA) else cell
