"""The record of one puzzle, and the formats that machines read."""

import json
from collections.abc import Iterable
from typing import Any

from rushsolve.drawing.text import printable

Record = dict[str, Any]

COMMON_KEYS = ("source", "line", "kind", "puzzle")
LAST_KEYS = ("error", "notes")

_encode = json.JSONEncoder(check_circular=False).encode


def as_json(record: Record) -> str:
    return _encode(record) + "\n"


def as_csv(record: Record) -> str:
    return csv_row("; ".join(value) if key == "notes" else value for key, value in record.items())


def csv_row(values: Iterable[Any]) -> str:
    return ",".join(map(_cell, values)) + "\n"


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float):
        return _encode(value)
    if isinstance(value, list):
        value = " ".join(map(str, value))
    text = printable(_encode(value) if isinstance(value, dict) else value)
    # A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
    if text.lstrip().startswith(("=", "+", "-", "@", "'")):
        text = "'" + text
    if any(mark in text for mark in ',;"'):
        return '"' + text.replace('"', '""') + '"'
    return text
