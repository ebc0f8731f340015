"""Finds JSON, Python and NumPy lists among the lines of an input, and hands on CSV tables."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from rushsolve.errors import PuzzleError
from rushsolve.reading.block import Block
from rushsolve.reading.cells import split_cells
from rushsolve.reading.csv_tables import may_be_header, read_puzzle_table
from rushsolve.reading.grids import touching_fraction
from rushsolve.reading.limits import (
    MAX_LINE,
    MAX_NESTING,
    MAX_PUZZLE_TEXT,
    MAX_PYTHON_LIST,
)
from rushsolve.reading.lines import Line, is_words, plain
from rushsolve.reading.memory import (
    ITEM_BYTES,
    JSON_MARKS,
    PYTHON_ITEM_BYTES,
    check_memory,
    parsed_size,
)
from rushsolve.reading.names import MAX_NAME, Names
from rushsolve.reading.records import read_value
from rushsolve.reading.settings import read_fields
from rushsolve.reading.signs import Signs
from rushsolve.regex import regex

_OPENING = regex(
    r"""\s*+ (?:([\w ]{1,40}+) [:=] \s*+)?   # board =
    (?:(?:np\.|numpy\.)?array\()?
    (?=[\[{] | \((?:[(\['"]|\d++,|$))        # Any other round bracket may open a title.""",
    re.X,
)
_SECTION = regex(r"\[([A-Za-z][a-z]{2,}+(?:[ _-]?\w++)?)\] *")  # As in an INI file.
_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
_TOKEN = regex(rf"{_STRING}|(?://|\# [^\W\d]{{2}}).*|[\[\](){{}},]|[^\s\[\](){{}},]++")
_WORD = regex(rf"{_STRING}|(\w++)(?=\s*+:)|\w++")
_TRAILER = regex(r"(?:[\s,;)]|dtype=[\w.<'\"]++)*+")
_PUZZLE_LINE = regex(r"""[^\s,'"\[\](){}]{16}[^,'"\[\](){}]*+""")
_INNERMOST = regex(r"[\[(]([^\[\]()]*+)[\])]")
_CONTINUATION = regex(r"""[\]})]|\s++[\[\](){}'"]""")
_DIGITS_AND_SPACES = regex("[1-9 ]{0,9}+ *+")
_LINES_PER_CHECK = 256  # Measuring the memory after each line would be slow.
_TOO_DEEP = f"the brackets are nested more than {MAX_NESTING} deep"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs) and (key := next((k for k, v in pairs if values[k] != v), None)):
        raise PuzzleError(f"the JSON gives `{key[:40]}` twice; keep one")
    return values


_DECODER = json.JSONDecoder(
    object_pairs_hook=_without_repeats, parse_int=str, parse_float=str, parse_constant=str
)


def _decode(text: str) -> Any:
    if len(text) > MAX_PUZZLE_TEXT:
        _check_memory(parsed_size(text, JSON_MARKS))
    return _DECODER.decode(text)


def _check_memory(size: int) -> None:
    advice = "write JSON lines: one record on each line, with no list around them"
    check_memory(size, "the list", advice)


def unwrap(
    texts: Iterable[str | None], signs: Signs, names: Names, done: int
) -> Iterator[Line | Block | None]:
    """Numbers the lines. A list becomes lines with cells, and each record becomes a block."""
    lines = _with_spaces_as_cells(_numbered(texts, names, done))
    pending: list[Line | None] = []  # Lines that were read ahead and must be looked at again.
    broken = ""  # The opening bracket of a broken list, whose remaining lines are skipped.
    for line in lines:
        pending.append(line)
        while pending:
            line = pending.pop()
            text = line.text if line else ""
            if not line:
                yield None
            elif (signs.current or ":" in text) and not broken and signs.claims(text):
                yield line
            elif broken and _CONTINUATION.match(text) and not text.lstrip()[0] == broken == "{":
                continue
            elif text[:1] == "[" and (section := _SECTION.fullmatch(text)) and is_words(section[1]):
                yield Line(line.number, section[1] + ":" * bool(read_fields(f"{section[1]}:")))
            elif ("[" in text or "{" in text or "(" in text) and (opening := _OPENING.match(text)):
                if read_fields(f"{opening[1]}:"):
                    yield Line(line.number, f"{opening[1]}:")
                first, broken = Line(line.number, text[opening.end() :]), ""
                try:
                    yield from _read_document(first, filter(None, lines), pending, signs)
                except PuzzleError as error:
                    if error.source:  # The input itself has failed, not the list.
                        raise
                    if error.code == "too-large" and not first.text.rstrip().endswith(("]", "}")):
                        error.line = line.number  # The rest of the list can't be read without it.
                        raise
                    broken = first.text[0]
                    yield Block(line.number, error=error.reason)
            elif may_be_header(text):
                yield from read_puzzle_table(line, lines, pending, signs)
            else:
                broken = ""
                yield line


def _numbered(texts: Iterable[str | None], names: Names, number: int) -> Iterator[Line | None]:
    for text in texts:
        number += text is not None
        if text and (text[0] == "#" or text[:2] == "//"):
            names.comments.append(Line(number, text[: 2 * MAX_NAME]))
        yield None if text is None else Line(number, text)


def _with_spaces_as_cells(lines: Iterator[Line | None]) -> Iterator[Line | None]:
    """Gives cells to just nine lines of digits and spaces: a sudoku, whose rows may look like
    sizes or empty lines once an editor has stripped their ends."""
    run: list[Line] = []
    is_too_long = False
    for line in lines:
        fits = line is not None and _DIGITS_AND_SPACES.fullmatch(line.text)
        is_too_long = bool(line and fits and line.text.strip()) and (is_too_long or len(run) == 9)
        if line and fits and (run or line.text) and len(run) < 9 and not is_too_long:
            run.append(line)
            continue
        if run:
            yield from run if is_too_long else _as_sudoku(run)
            run = []
        yield line
    yield from _as_sudoku(run)


def _as_sudoku(lines: list[Line]) -> list[Line]:
    text = "\n".join([line.text[:9] for line in lines])
    if len(lines) < 9 or " " not in text or not re.search("(?m)^(?=.*[1-9]{2}|.*  ).{8}", text):
        return lines
    grid = [list(line.text[:9].ljust(9).replace(" ", ".")) for line in lines]
    rows = [Line(line.number, ",".join(row), row) for line, row in zip(lines, grid, strict=True)]
    return lines if touching_fraction(grid) > 0.6 else rows


def _read_document(
    first: Line, lines: Iterator[Line], pending: list[Line | None], signs: Signs
) -> Iterator[Line | Block]:
    """Reads one list or object. Nothing is yielded until all of it has been parsed."""
    ends: list[int] = []
    try:
        try:
            value = _decode(first.text)  # Usually it is one line of JSON.
        except json.JSONDecodeError:
            text, ends = _read_to_close(first, lines, pending)
            value = _parse(text, first.number)
        yield from read_value(value, first.number, ends, signs)
    except RecursionError:
        raise PuzzleError(_TOO_DEEP) from None


def _read_to_close(
    first: Line, lines: Iterator[Line], pending: list[Line | None]
) -> tuple[str, list[int]]:
    """The text up to the closing bracket, and the line on which each outermost item ends."""
    texts: list[str] = []
    ends, depth, length, size, before = [], 0, 0, 0, first.number
    for line in chain([first], lines):
        text = line.text if '"' in line.text else plain(line.text)
        is_next = text[:1] == "{" == first.text[0] or _PUZZLE_LINE.fullmatch(text)
        if line is not first and is_next:
            pending.append(line)  # The record above was cut short, and a new one starts here.
            break
        for token in _TOKEN.finditer(text):
            mark = token[0]
            if mark.startswith(("//", "# ")):
                text = text[: token.start()]
                break
            if depth == 1 and mark in (",", "]", ")"):
                ends.append(before)
            depth += (mark in ("[", "(", "{")) - (mark in ("]", ")", "}"))
            before = line.number
            if depth > MAX_NESTING:
                raise PuzzleError(_TOO_DEEP)
            if not depth:
                rest = _TRAILER.sub("", text[token.end() :], count=1)
                if rest.startswith(("'", '"', "]", "}")):  # The bracket was closed too early.
                    return "\n".join([*texts, text]), ends
                if rest:
                    pending.append(Line(line.number, rest))
                return "\n".join([*texts, text[: token.end()]]), ends
        texts.append(text)
        if (length := length + len(text) + 1) > MAX_LINE:
            reason = f"the JSON is longer than {MAX_LINE:,} characters; use JSON lines"
            raise PuzzleError(reason, code="too-large")
        if len(texts) % _LINES_PER_CHECK == 0:
            size += parsed_size("".join(texts[-_LINES_PER_CHECK:]), JSON_MARKS)
            _check_memory(size + ITEM_BYTES * len(texts))
    try:
        _decode("\n".join(texts))
    except json.JSONDecodeError as error:
        reason = _describe_error(error, first.number)
        raise PuzzleError(f"the {first.text[0]} is never closed: {reason}") from None
    raise AssertionError("JSON that parses is closed")


def _parse(text: str, line: int) -> Any:
    try:
        return _decode(text)
    except json.JSONDecodeError as error:
        reason = _describe_error(error, line)
    if len(text) > MAX_PYTHON_LIST:
        raise PuzzleError(reason)
    _check_memory(parsed_size(text, JSON_MARKS, PYTHON_ITEM_BYTES))
    bare = re.sub(_STRING, "'", text)
    if re.search(r"{\s*+\w++\s*+:", bare) and not re.search(r"'\s*+:", bare):
        text = _WORD.sub(_as_python, text)  # JavaScript, whose keys have no quotes.
    is_numpy = "," not in bare and "{" not in bare  # As NumPy prints an array.
    # Python would join two strings that have lost the comma between them.
    if not is_numpy and not re.search(r"'\s*'", bare):
        import ast
        import warnings

        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(text)
        except (ValueError, SyntaxError, TypeError, MemoryError) as error:
            if '"' not in text:
                reason = "the list is not valid JSON or Python"
                if where := getattr(error, "lineno", None):
                    reason += f", at line {line + where - 1}"
    is_rows = (is_numpy and '"' not in text) or not set(bare) & set("'{")
    if is_rows and not _INNERMOST.sub("", text).strip("[]() ,\n\t"):
        return _bracketed_rows(text)
    raise PuzzleError(reason)


def _as_python(word: re.Match[str]) -> str:
    constants = {"true": "True", "false": "False", "null": "None"}
    return repr(word[1]) if word[1] else constants.get(word[0], word[0])


def _bracketed_rows(text: str) -> Any:
    """Reads bracketed rows that are not valid JSON or Python. An empty line separates grids."""
    parts = re.split(r"(?<=\]\])\n\s*\n", text)
    grids = [[_cells(row) for row in _INNERMOST.findall(part)] for part in parts]
    return grids if len(grids) > 1 else grids[0] if text.count("[") > 1 else grids[0][0]


def _cells(row: str) -> list[str]:
    if "'" in row:
        return [cell[1:-1] if cell[0] == "'" else cell for cell in re.findall(r"'[^']*'|\S+", row)]
    if "," in row or ";" in row:
        grid = split_cells([" ".join(row.split())])
        return grid[0] if len(grid) == 1 else list(map(" ".join, grid))
    return row.split()


def _describe_error(error: json.JSONDecodeError, line: int) -> str:
    place = f"line {line + error.lineno - 1}, column {error.colno}"
    reason = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return f"the JSON is broken at {place} ({reason})"
