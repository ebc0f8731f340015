"""Turns parsed lists, objects and table rows into lines, settings and blocks."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any

from rushsolve.errors import PuzzleError
from rushsolve.reading import limits
from rushsolve.reading.block import Block
from rushsolve.reading.cells import split_setting, whole_number
from rushsolve.reading.gathering import Gatherer
from rushsolve.reading.grids import flat
from rushsolve.reading.lines import Line, plain
from rushsolve.reading.margins import block_of_signs, make_block
from rushsolve.reading.oneline import STANDARD_LINE, is_whole_puzzle
from rushsolve.reading.paragraph import Paragraph
from rushsolve.reading.settings import KEYS, SETTINGS, PuzzleSettings, merge, read_fields, real_key
from rushsolve.reading.signs import Signs
from rushsolve.regex import regex

_PIECES_KEY = regex(r".*(?:car|truck|vehicle|piece)s")
_DIRECTION_KEY = regex(r"orientation|dir(?:ection)?|(?:is_?)?(?:horizontal|vertical)", re.I)
_PUZZLE_KEYS = [key for key in KEYS if KEYS[key] == "start"] + ["quizzes", "quiz"]
_LONG_KEY = regex(r"(start|initial|goal|end|final|target)[ _]?(?:state|board|grid|car)")
_GOAL_KEY = regex(r"(?:end|final|finish|solved|desired)(?:[_ ]?state)?|goal[_ ]?config[a-z]*")
_NUMBERS = regex(r"[\d_.]++(?:[\s,/]++[\d_.]++){3,}+")
_SIZE_KEYS: list[tuple[str, ...]] = [("gridsize",), ("boardsize",), ("side",), ("dimension",)]
_SIZE_KEYS += product(("height", "rows"), ("width", "cols", "columns"))


def read_value(value: Any, line: int, ends: Sequence[int], signs: Signs) -> Iterator[Line | Block]:
    """Yields a list's rows, or a block for each puzzle. `ends` has each item's last line number."""
    if isinstance(value, dict) or _lists_pieces(value):
        yield from _records(value, line, {}, signs)
    elif not isinstance(value, list | tuple):
        raise PuzzleError("the JSON is broken: an object needs a colon after each key")
    elif _lists_puzzles(value):
        for at, item in enumerate(value):
            yield from _records(item, ends[at] if at < len(ends) else line, {}, signs)
    elif _is_too_long(value):
        raise PuzzleError(limits.TOO_LONG)
    elif 1 < sum(not isinstance(item, list | tuple) for item in value) < len(value):
        raise PuzzleError("the list mixes rows and cells; check the brackets of the JSON")
    else:
        yield from _lines_of(value, line, signs.current)


def _records(
    value: Any, line: int, outer: Mapping[str, str], signs: Signs, depth: int = 0
) -> Iterator[Block]:
    """Yields the value as one puzzle, or the puzzles in an object such as `{"puzzles": [...]}`."""
    if depth > limits.MAX_NESTING:
        raise RecursionError
    if not isinstance(value, dict):
        yield record(value, line, outer, signs)
        return
    fields = {str(key): item for key, item in value.items() if not _is_piece(item)}
    settings = {**outer, **take_settings(fields)}
    name = next((key for name in _PUZZLE_KEYS for key in fields if key_of(key) == name), None)
    pieces, piece_keys = _pieces(value)
    lists = piece_keys[:1] or [key for key in fields if _lists_puzzles(fields[key])]
    blocks: Iterable[Block]
    if name and not (lists and isinstance(fields[name], dict | int)):
        blocks = _records(fields.pop(name), line, settings, signs, depth + 1)
    elif len(lists) != 1:
        reason = "the object contains no puzzle; give it a `puzzle` key"
        blocks = [Block(line, error=reason)]
    elif not pieces:
        items = fields.pop(lists[0])
        blocks = (
            each for item in items for each in _records(item, line, settings, signs, depth + 1)
        )
    elif any(key_of(key) in ("walls", "obstacles") and fields[key] for key in fields):
        reason = "a list of vehicles can't have walls; draw a grid instead, with # for each wall"
        blocks = [Block(line, error=reason)]
    else:
        fields = {key: fields[key] for key in fields if key not in piece_keys}
        blocks = [record(pieces, line, settings, signs)]
    unused = {key: item for key, item in fields.items() if item not in (None, "", [], {})}
    yield from (block.with_unused(unused) for block in blocks)


def _pieces(value: Mapping[str, Any]) -> tuple[list[Any], list[str]]:
    """The pieces in an object's lists, and their keys. One outside any list is the target."""
    lists = {}
    for key, item in value.items():
        if isinstance(item, dict) and all(map(_is_piece, item.values())):
            item = [{"id": name, **piece} for name, piece in item.items()]
        if _lists_pieces(item):
            lists[str(key)] = item
    keys = [key for key in lists if _PIECES_KEY.fullmatch(key.lower())]
    keys = keys or (list(lists) if len(lists) == 1 else [])
    targets = [{**item, "istarget": True} for item in value.values() if _is_piece(item)]
    return (targets if keys else []) + flat([lists[key] for key in keys]), keys


def record(value: Any, line: int, settings: Mapping[str, str], signs: Signs) -> Block:
    """The block for a value that is exactly one puzzle."""
    own = PuzzleSettings(own=dict(settings))
    if _is_too_long(value):
        return Block(line, error=limits.TOO_LONG)
    if _lists_pieces(value):
        pieces = [_flattened(piece) for piece in value]
        names = list(dict.fromkeys(name for piece in pieces for name in piece))
        rows = [names, *([piece.get(name, "") for name in names] for piece in pieces)]
        lines = [Line(line, ",".join(row), row) for row in rows]
        return Block(line, lines, own, is_table=True, is_single=True, is_record=True)
    signs = Signs(signs.by_kind, signs.kind_option, signs.of(settings.get("kind")))
    lines = _lines_of(value, line, signs.current)
    length = sum(len(each.text) for each in lines)
    if len(lines) > limits.MAX_PUZZLE_LINES or length > limits.MAX_PUZZLE_TEXT:
        return Block(line, error=limits.TOO_LONG)
    if not any(each.text.strip() for each in lines):
        return Block(line, error="the record contains no puzzle: its `puzzle` is empty")
    if len(lines) == 1 and not signs.current and STANDARD_LINE.fullmatch(lines[0].text):
        return Block(line, lines, own, is_single=True, is_record=True)
    return _from_text(lines, line, dict(settings), signs)


def _from_text(lines: list[Line], line: int, own: dict[str, str], signs: Signs) -> Block:
    """Reads a record's string like a small file, which may have its own titles and settings."""
    numbered = [each._replace(number=at) for at, each in enumerate(lines, 1)]
    lines, error = [], None
    for part in filter(None, Gatherer(signs).gather(numbered)):
        lines += part.lines
        fields = part.fields if isinstance(part, Paragraph) else part.settings.own
        error = merge(own, fields) or error or part.error
    goal_rows = own.get("goal", "").split("\n")  # If the goal has their shape, all lines are rows.
    sure = lines if [len(each.text) for each in lines] == list(map(len, goal_rows)) else ()
    height = Paragraph(fields=own).height()
    block = block_of_signs(lines, signs.of(own.get("kind")))
    block = block or (make_block(lines, height, sure) if lines[1:] else Block(line, lines))
    return replace(
        block,
        line=line,
        lines=[each._replace(number=line) for each in block.lines],
        titles=[each._replace(number=line) for each in block.titles],
        settings=PuzzleSettings(own=own),
        is_single=True,
        is_record=True,
        error=error,
    )


def _lists_puzzles(value: Any) -> bool:
    """Whether the items of a list are puzzles, rather than the cells or the rows of one."""
    if not isinstance(value, list | tuple) or not value:
        return False
    max_rows = 2 * limits.MAX_SIDE
    if len(value) > max_rows and (isinstance(value[0], list | tuple) or len(str(value[0])) > 3):
        return True
    if len(value) > limits.MAX_PUZZLE_TEXT:
        return any(map(_is_puzzle, value[:max_rows]))
    grids = [item for item in value if item and isinstance(item, list | tuple)]
    if grids and isinstance(grids[0][0], list | tuple):
        return list(map(len, grids)) != [3, 3]  # Two grids of three rows may be start and goal.
    return all(map(_lists_rows, value)) or any(map(_is_puzzle, value[:max_rows]))


def _lists_rows(item: Any) -> bool:
    """Whether the item is a list of strings that are whole rows, rather than labels."""
    if not (isinstance(item, list | tuple) and item and all(isinstance(row, str) for row in item)):
        return False
    widths, counts = set(map(len, item)), {len(row.split()) for row in item}
    is_packed = len(widths) == 1 and min(widths) > 2
    is_spaced = len(counts) == 1 and min(counts) > 2
    return is_spaced or (is_packed and (len(item) in widths or ".." in "".join(item)))


def _is_puzzle(item: Any) -> bool:
    if isinstance(item, str):
        return "\n" in item or bool(read_fields(item)) or is_whole_puzzle(item)
    is_long_list = isinstance(item, list | tuple) and len(item) > limits.MAX_SIDE
    return is_long_list or isinstance(item, dict)


def _lists_pieces(value: Any) -> bool:
    is_list = isinstance(value, list) and any(map(_is_piece, value[:2]))
    return is_list and all(isinstance(item, dict) for item in value)


def _is_piece(value: Any) -> bool:
    """Whether the value is an object with a direction, or with a shape and a position."""
    keys = set(map(str, value)) if isinstance(value, dict) else set()
    return {"shape", "position"} <= keys or any(map(_DIRECTION_KEY.fullmatch, keys))


def _flattened(piece: Mapping[str, Any]) -> dict[str, str]:
    """A piece as flat cells: `"position": {"x": 1, "y": 2}` gives two, and `[1, 2]` gives one."""
    cells = {}
    for key, value in piece.items():
        for name, item in value.items() if isinstance(value, dict) else [(key, value)]:
            cells[str(name)] = _text_of(item).strip()
    return cells


@lru_cache(maxsize=256)  # Each record of a file has the same keys.
def key_of(name: str) -> str:
    """Normalises a key or a column name, so that `goalState` becomes `goal`."""
    name = name.strip().lower()
    longer = _LONG_KEY.fullmatch(name)
    return KEYS[longer[1]] if longer else "goal" if name == "escapepoint" else name


def take_settings(fields: dict[str, Any]) -> dict[str, str]:
    """Removes the keys that hold settings. Of two for one setting, the second stays unused."""
    settings: dict[str, str] = {}
    for key in sorted(filter(_may_be_setting, fields), key=lambda key: key_of(key) not in SETTINGS):
        name, text = key_of(key), _text_of(fields[key])
        is_goal = _NUMBERS.fullmatch(text) or (name == "end" and isinstance(fields[key], list))
        name = real_key(name, text) if name in SETTINGS else "goal" if is_goal else ""
        if not text or (name and settings.setdefault(name, text) == text):
            del fields[key]
    keys = {key.lower().replace("_", ""): key for key in fields}
    for names in (names for names in _SIZE_KEYS if all(map(keys.get, names))):
        size = "x".join(_text_of(fields.get(keys[name])) for name in names).replace(",", "x")
        if re.fullmatch("[0-9]+(x[0-9]+)?", size) and settings.setdefault("size", size) == size:
            for name in names:
                del fields[keys[name]]
    return settings


@lru_cache(maxsize=256)
def _may_be_setting(key: str) -> bool:
    return key_of(key) in SETTINGS or bool(_GOAL_KEY.fullmatch(key_of(key)))


def cells_in(value: Any) -> list[str]:
    """The cells of a key's value, as if it were a grid."""
    lines = [] if isinstance(value, dict) else _lines_of(value, 0)[: limits.MAX_SIDE + 1]
    texts = [line.text for line in lines if len(line.text) < limits.MAX_PUZZLE_TEXT]
    return flat(split_setting("\n".join(texts))) if "".join(texts).strip(" [](),") else []


def _lines_of(value: Any, line: int, signs: str = "", depth: int = 0) -> list[Line]:
    """Turns a string, a list of cells or a list of rows into lines."""
    if depth > limits.MAX_NESTING:
        raise RecursionError
    if not depth and _is_too_long(value):  # One line that is too long stands for all of it.
        return [Line(line, "." * (limits.MAX_PUZZLE_TEXT + 1))]
    if not isinstance(value, list | tuple):
        texts = [] if value is None else str(value).splitlines()
        return [Line(line, plain(text)) for text in texts]
    if any(isinstance(item, list | tuple) for item in value):
        return [row for item in value for row in _lines_of(item, line, signs, depth + 1)]
    cells = ["" if item is None else whole_number(plain(str(item))) for item in value]
    sizes = list(map(len, cells))
    if not cells or (min(sizes) > 2 and not depth) or sizes[:4] == [1, 2, 3, 4]:
        return [Line(line, cell) for cell in cells]  # They are rows, not cells.
    if len(cells) == 1 and sizes[0] > 2:
        return [Line(line, cells[0])]
    cells = [cell.strip() or (" " if " " in signs else ".") for cell in cells]
    return [Line(line, ",".join(cells), cells)]


def _is_too_long(value: Any) -> bool:
    """Whether a value is far larger than any puzzle. It looks at no more than it must."""
    if isinstance(value, str):
        return len(value) > 2 * limits.MAX_PUZZLE_TEXT
    values = [value]
    for each in values:
        if isinstance(each, list | tuple):
            if len(values) + len(each) > limits.MAX_PUZZLE_TEXT:
                return True
            values += each
    return False


def _text_of(value: Any) -> str:
    return "\n".join(line.text for line in _lines_of(value, 0))
