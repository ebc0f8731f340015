"""Writes a state graph as CSV, JSON Lines or GraphML."""

import json
from collections.abc import Iterator
from html import escape
from itertools import islice
from typing import Any, NamedTuple

from rushsolve.drawing.pictures import FilePath, check_file, saving, suffix_of
from rushsolve.drawing.text import printable
from rushsolve.reading.writing import as_csv

KEYS = "id", "puzzle", "depth", "distance", "best"
CHUNK = 1000  # Rows that are written at once.


class Table(NamedTuple):
    states: Iterator[dict[str, Any]]  # With the `KEYS`.
    edges: Iterator[tuple[int, int, dict[str, Any]]]  # Two states, and a `move` and a `weight`.
    has_fractions: bool


def check_table(path: FilePath) -> None:
    check_file(path, WRITERS, "a state graph")


def save_table(table: Table, path: FilePath) -> None:
    check_table(path)
    with saving(path) as file:
        file.writelines(text.encode() for text in WRITERS[suffix_of(path)](table))


def _json_lines(table: Table) -> Iterator[str]:
    return (json.dumps(row) + "\n" for row in table.states)


def _csv(table: Table) -> Iterator[str]:
    yield as_csv([KEYS]) + "\n"
    while chunk := list(islice(table.states, CHUNK)):
        yield as_csv([map(_cell, row.values()) for row in chunk]) + "\n"


def _graphml(table: Table) -> Iterator[str]:
    number = "double" if table.has_fractions else "long"
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for key in *KEYS[1:], "move", "weight":
        owner = "node" if key in KEYS else "edge"
        type = number if key in ("depth", "distance", "weight") else "string"
        yield f'<key id="{key}" for="{owner}" attr.name="{key}" attr.type="{type}"/>\n'
    yield '<graph edgedefault="directed">\n'
    for row in table.states:
        yield f'<node id="{row.pop("id")}">{_data(row)}</node>\n'
    for source, target, row in table.edges:
        yield f'<edge source="{source}" target="{target}">{_data(row)}</edge>\n'
    yield "</graph>\n</graphml>\n"


def _data(row: dict[str, Any]) -> str:
    texts = [(key, escape(str(_cell(value)), quote=False)) for key, value in row.items()]
    return "".join([f'<data key="{key}">{text}</data>' for key, text in texts if text])


def _cell(value: Any) -> Any:
    """Moves are separated by spaces. If that would be ambiguous, they are a JSON list."""
    if isinstance(value, list):
        text = " ".join(value)
        is_clear = text.split() == value and not text.startswith("[")
        value = text if is_clear else json.dumps(value, ensure_ascii=False)
    return "" if value is None else printable(value) if isinstance(value, str) else value


WRITERS = {".csv": _csv, ".jsonl": _json_lines, ".graphml": _graphml}
