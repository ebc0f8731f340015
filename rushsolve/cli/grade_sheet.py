"""The CSV of `verify` as a sheet for people: columns for their own keys, and readable accents."""

import json
from codecs import BOM_UTF8
from collections.abc import Collection, Iterable
from itertools import islice
from typing import Any

from rushsolve.atomic import replacing
from rushsolve.cli.records import Record
from rushsolve.errors import shortened

MAX_OWN_COLUMNS = 200
SOLVE_KEYS = ("source", "line", "generated", "heuristic")  # `solve` has written these.


def own_columns(keys: Iterable[str], ours: Collection[str]) -> dict[str, str]:
    """The heading for each key. One that we use too, such as `verdict`, is `extra.verdict`."""
    own = (key for key in dict.fromkeys(keys) if key not in SOLVE_KEYS)
    return {key: f"extra.{key}" if key in ours else key for key in islice(own, MAX_OWN_COLUMNS)}


def own_cells(record: Record, columns: dict[str, str]) -> Record:
    return {heading: _as_cell(record["extra"].get(key)) for key, heading in columns.items()}


def own_label(record: Record) -> str:
    """The first value of the user's own, such as a student's name, to show beside a place."""
    own = (value for key, value in record["extra"].items() if key not in SOLVE_KEYS)
    value = next(own, None)
    text = " ".join(str(value).split()) if isinstance(value, (str, int)) else ""
    return f" ({shortened(text)})" if text else ""


def _as_cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value


def mark_as_utf8(path: str) -> None:
    """Excel misreads the accents in a CSV file unless it begins with a byte order mark.

    Some programs trip over the mark, so only a grade sheet that is not plain ASCII gets one.
    """
    with open(path, "rb") as sheet:
        if all(map(bytes.isascii, sheet)):
            return
    with replacing(path) as marked, open(path, "rb") as sheet:
        marked.write(BOM_UTF8)
        marked.writelines(sheet)
