"""Reads answers that come as records: JSON lines, a JSON list, or the rows of a spreadsheet."""

import csv
import json
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from rushsolve.errors import PuzzleError, quoted
from rushsolve.reading.cells import DELIMITERS, csv_cells, delimiter_of
from rushsolve.reading.limits import MAX_PUZZLE_TEXT, MAX_SOLUTION
from rushsolve.reading.lines import is_fence, join_lines
from rushsolve.reading.memory import JSON_MARKS, check_memory, parsed_size
from rushsolve.reading.solution import MAX_TITLE_LINES, split_moves, useful_lines
from rushsolve.reading.writing import unguarded

NumberedTexts = Iterator[tuple[int, str]]

_OUR_COLUMNS = ("puzzle", "solution", "metric", "kind", "target", "size", "goal")
_COLUMN_NAME = re.compile(r"[^\W\d][\w ]+")
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*+")


def read_record(text: str) -> dict[str, Any] | None:
    """Parses the text as a JSON object, or returns None."""
    if not text.lstrip().startswith("{"):
        return None
    try:
        record: dict[str, Any] = json.loads(text, parse_float=_number, parse_constant=str)
    except (ValueError, RecursionError):
        return None
    return record


def json_error(text: str) -> str | None:
    """The JSON error in a text that looks like a record, if it has one."""
    if text.lstrip().startswith("{") and '"solution"' in text:
        try:
            json.loads(text)
        except (ValueError, RecursionError) as error:
            return _describe_error(error)
    return None


def table_error(text: str) -> str | None:
    """What is wrong with a text that looks like a table, but has no column of answers."""
    header, row, *_ = [*useful_lines(text[:MAX_PUZZLE_TEXT]), "", ""]
    delimiter = delimiter_of(header)
    names = [name.strip('"') for name in header.split(delimiter)]
    is_table = delimiter != " " and delimiter in row and all(map(_COLUMN_NAME.fullmatch, names))
    if not is_table or _is_header(header) or len(split_moves(f"{header}\n{row}")) < 2:
        return None  # A `car,move` table is a single answer, with one move in each row.
    return (
        f"{quoted(header)} looks like a header, but a table of answers needs a column named "
        "`solution` or `answer`"
    )


def _describe_error(error: Exception) -> str:
    return f"this is not valid JSON: {getattr(error, 'msg', 'a value is too large').lower()}"


def _number(text: str) -> float | str:
    """Keeps a number as text if it overflows, since JSON could not write it back."""
    return number if math.isfinite(number := float(text)) else text


def split_records(lines: Iterable[str], headings: list[str] | None = None) -> NumberedTexts:
    """Yields each record as JSON, with its line number. Other text is yielded line by line.

    A record leaves out a table's empty cells, so the names of all columns are added to `headings`.
    """
    numbered = _numbered(lines)
    first_lines: list[tuple[int, str]] = []
    for at, text in numbered:
        if not _is_content(text):
            continue
        bare = text.strip()
        if not first_lines and (bare == "{" or re.match(r"\[\s*(?:\{|$)", bare)):
            yield from _objects(chain([(at, text)], numbered), at)
            return
        header = first_lines[-1][1] if first_lines else ""
        if _is_header(header) and (delimiter_of(header) in text or bare.startswith('"')):
            rows = chain([text], (text for _, text in numbered))
            yield from _rows(header, rows, at, [] if headings is None else headings)
            return
        first_lines.append((at, text))
        if bare.startswith("{") or len(first_lines) > MAX_TITLE_LINES + 1:
            break
    yield from ((at, text) for at, text in chain(first_lines, numbered) if _is_content(text))


def _numbered(lines: Iterable[str]) -> NumberedTexts:
    for at, text in enumerate(lines, 1):
        if len(text) > MAX_SOLUTION:
            reason = f"the record is longer than {MAX_SOLUTION:,} characters, so reading stops here"
            raise PuzzleError(reason, line=at)
        check_answer_fits(text, at)
        yield at, text


def check_answer_fits(text: str, line: int | None = None) -> None:
    if len(text) > MAX_PUZZLE_TEXT:
        check_memory(parsed_size(text, JSON_MARKS + " \n"), "the answer", line=line)


def _is_content(text: str) -> bool:
    is_comment = text.startswith(("# ", "// "))
    return bool(text.strip(DELIMITERS + " ")) and not is_fence(text) and not is_comment


def _objects(lines: NumberedTexts, first: int) -> NumberedTexts:
    """The objects of a JSON list, or a series of multi-line objects such as `jq` prints."""
    too_long = PuzzleError(
        f"the JSON is longer than {MAX_SOLUTION:,} characters; use JSON lines, with one record on "
        "each line"
    )
    text = join_lines(("" if is_fence(text) else text for _, text in lines), MAX_SOLUTION, too_long)
    check_memory(parsed_size(text, JSON_MARKS), "the list", "write JSON lines")
    line, counted, end = first, 0, 0
    while (gap := _BETWEEN_OBJECTS.match(text, end)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            _, end = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            at = first + error.lineno - 1 if isinstance(error, json.JSONDecodeError) else line
            raise PuzzleError(_describe_error(error), line=at) from None
        yield line, text[start:end]


def _is_header(text: str) -> bool:
    names = {name.strip(' "').lower() for name in text.split(delimiter_of(text))} - {""}
    return delimiter_of(text) != " " and len(names) > 1 and bool(names & {"solution", "answer"})


def _rows(heading: str, lines: Iterable[str], first: int, headings: list[str]) -> NumberedTexts:
    delimiter = delimiter_of(heading)
    header = _trimmed_cells(csv_cells(heading, delimiter))
    names = [name.lower() if name.lower() in _OUR_COLUMNS else name for name in header]
    if "solution" not in names:
        names = ["solution" if name.lower() == "answer" else name for name in names]
    headings += filter(None, names)
    table = csv.reader((text + "\n" for text in lines), delimiter=delimiter, skipinitialspace=True)
    line = first
    try:
        for cells in map(_trimmed_cells, table):
            if cells and cells != header and (cells[1:] or not is_fence(cells[0])):
                yield line, json.dumps(_record_of(names, cells))
            line = first + table.line_num
    except csv.Error as error:
        raise PuzzleError(f"this is not a valid CSV row: {error}", line=line) from None


def _trimmed_cells(row: list[str]) -> list[str]:
    cells = [unguarded(cell.strip()) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _record_of(names: list[str], cells: list[str]) -> dict[str, str]:
    """Surplus cells are joined to the solution: they come from unquoted commas between moves."""
    if (surplus := len(cells) - len(names)) > 0 and "solution" in names:
        moves = slice(names.index("solution"), names.index("solution") + surplus + 1)
        cells[moves] = [", ".join(cells[moves])]
    filled = {name: cell for name, cell in zip(names, cells, strict=False) if name and cell}
    return {"solution": ""} | filled
