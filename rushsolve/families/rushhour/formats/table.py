"""A list of vehicles, as in Amsterdam's CSV: `car,orientation,col,row,length`, from 1."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from rushsolve.errors import PuzzleError, quoted
from rushsolve.families.rushhour.formats.board import with_unique_labels
from rushsolve.families.rushhour.rules import MAX_SIDE, RushHourRules, Vehicle, side_needed
from rushsolve.families.rushhour.target import Exit, find_exit, find_target
from rushsolve.notes import Note
from rushsolve.reading.account import Account
from rushsolve.reading.block import Block
from rushsolve.reading.cells import DELIMITERS, csv_cells, delimiter_of, is_number, number
from rushsolve.reading.grids import TextGrid, flat
from rushsolve.reading.lines import Line
from rushsolve.reading.margins import stated_size
from rushsolve.regex import regex

COLUMNS = ("car", "orientation", "col", "row", "length")
_SETTING_COLUMNS = ("size", "target", "exit")  # Optional extra columns.
HORIZONTAL = {"h": True, "horizontal": True, "v": False, "vertical": False}
POSITION = "position"  # Two numbers, in an order that the file does not state.
_READ_COLUMNS = (*COLUMNS, *_SETTING_COLUMNS, "istarget", "horizontal", "vertical")

_HEADER = ",".join(COLUMNS)
_PACKED = regex(r"\w(?:[0-9]{2,3}[HV][0-9]?|[HV][0-9]{2,3})")  # As in X02H2.
_SYNONYMS = {
    **dict.fromkeys(("id", "vehicle", "label", "name", "letter", "color", "colour"), "car"),
    **dict.fromkeys(("direction", "dir"), "orientation"),
    **dict.fromkeys(("column", "x", "startcol", "startx"), "col"),
    **dict.fromkeys(("y", "startrow", "starty"), "row"),
    **dict.fromkeys(("len", "size"), "length"),
    **dict.fromkeys(("pos", "coordinates", "coords", "location", "start"), POSITION),
    "ishorizontal": "horizontal",
    "isvertical": "vertical",
    **dict.fromkeys(("ismain", "isred", "isprimary", "isplayer"), "istarget"),
    **dict.fromkeys(("main", "primary", "player"), "istarget"),
}
_PAIR = regex(r"[(\[]? ?([0-9]+) ?[,; ] ?([0-9]+) ?[)\]]?")


def is_header(text: str) -> bool:
    words = {_SYNONYMS.get(w, w) for w in re.findall("[a-z]+", text.lower().replace("_", ""))}
    count = len(words.intersection(COLUMNS)) + 2 * (POSITION in words)
    return count >= 4 and (len(words) < 8 or any(mark in text for mark in ",;\t"))


def _named_columns(header: list[str], needs_labels: bool) -> list[str]:
    """Translates a header into our column names. Of several synonyms, the first listed is used."""
    names = [re.sub("[ _-]", "", cell.lower()) for cell in header]
    for synonym, name in _SYNONYMS.items():
        if synonym in names and name not in names:
            names[names.index(synonym)] = name
    optional = {"car": not needs_labels, "col": POSITION in names, "row": POSITION in names}
    optional["orientation"] = "horizontal" in names or "vertical" in names
    for name in COLUMNS:
        if names.count(name) > 1 or not (name in names or optional.get(name)):
            count = "more than one" if name in names else "no"
            raise PuzzleError(f"the header has {count} column `{name}`; it needs {_HEADER}")
    return names


def _guess_columns(rows: TextGrid) -> list[str]:
    """Names the columns of a table that has no header, by looking at their values."""
    columns = [column for column in zip(*rows, strict=False) if any(column)]

    def mostly(test: Callable[[str], bool]) -> list[int]:
        return [at for at, cells in enumerate(columns) if sum(map(test, cells)) * 2 > len(cells)]

    directions, numbers = mostly(lambda cell: cell.lower() in HORIZONTAL), mostly(is_number)
    labels = [at for at in range(len(columns)) if at not in numbers and at not in directions[-1:]]
    if not labels and len(numbers) == 4 and len(set(columns[numbers[0]])) == len(rows):
        labels = [numbers.pop(0)]
    if len(numbers) == 2:
        raise PuzzleError("the list gives each vehicle's place but not its length; add a column")
    if not directions or len(labels) > 1 or len(numbers) != 3:
        reason = (
            f"can't tell what the columns mean; begin the table with a header such as {_HEADER}"
        )
        raise PuzzleError(reason, is_foreign=True)
    # A length is 2 or 3, and stands after the position or before it.
    ends = [at for at in (numbers[-1], numbers[0]) if set(columns[at]) <= {"2", "3"}]
    length = (ends or numbers[-1:])[0]
    names = dict.fromkeys(labels, "car") | {directions[-1]: "orientation", length: "length"}
    names |= dict(zip((at for at in numbers if at != length), ("col", "row"), strict=True))
    return [names[at] for at in range(len(columns))]


def read_table(block: Block, notes: Account) -> RushHourRules | list[Block] | None:
    is_title_header = block.titles and is_header(block.titles[-1].text)
    is_table = block.is_table or is_title_header or all(map(_PACKED.fullmatch, block.rows))
    if not is_table and not (len(block.rows[0]) > 11 and is_header(block.rows[0])):
        return None
    lines = [line for line in block.lines if line.text.strip(DELIMITERS + ' "')]
    if is_title_header:
        lines.insert(0, block.titles[-1])
        notes.titles.pop()  # It is not a title after all.
    try:
        return _read(*_without_size(block, lines), notes)
    except PuzzleError as error:
        raise error.suggest("X,H,1,3,2") from None


def _without_size(block: Block, lines: list[Line]) -> tuple[Block, list[Line]]:
    """Takes off the lines above the table that give the size and the count of vehicles."""
    if not (lines[1:] and (size := stated_size(lines[0].text.strip(DELIMITERS)))):
        return block, lines
    lines = lines[1:]
    if lines[1:] and re.fullmatch("[0-9]{1,3}", count := lines[0].text.strip(DELIMITERS + " ")):
        lines = lines[1:]
        if int(count) != len(lines):
            raise PuzzleError(f"the list says it has {count} vehicles, but it has {len(lines)}")
    return replace(block, stated_size=size), lines


def _read(block: Block, lines: list[Line], notes: Account) -> RushHourRules | list[Block]:
    delimiter = delimiter_of(lines[0].text)
    rows = [_cells(line, delimiter) for line in lines]
    has_header = not any(map(str.isdigit, lines[0].text)) or is_header(lines[0].text)
    if has_header:
        names = _named_columns(rows.pop(0), needs_labels=not block.is_record)
    elif len({row[0] for row in rows}) < len(rows) and (parts := block.split_paragraphs()):
        return parts
    is_ordered = has_header and "col" in names
    if not is_ordered:
        rows = [[part for cell in row for part in _split_position(cell)] for row in rows]
        if has_header and rows and all(len(row) == len(names) for row in rows):
            raise PuzzleError(
                "each position is a single number; use the two columns `row` and `col` instead"
            )
        names = names if has_header else _guess_columns(rows)
        names = flat([["col", "row"] if name == POSITION else [name] for name in names])
    if not rows:
        raise PuzzleError("the table has a header but no vehicles")

    for at, name in enumerate(names):
        if name not in _READ_COLUMNS and (name or any(any(row[at : at + 1]) for row in rows)):
            notes.unused[name or f"column {at + 1}"] = None
    vehicles: list[Vehicle] = []
    own = dict(block.settings.own)
    for line, cells in zip(lines[-len(rows) :], rows, strict=True):
        try:
            if any(cells[len(names) :]):
                raise PuzzleError(
                    f"the row has {len(cells)} cells, but the others have {len(names)}"
                )
            row = dict(zip(names, cells, strict=False))
            if "car" not in row or (block.is_record and not row["car"]):
                row["car"] = str(len(vehicles) + 1)
            vehicles.append(_vehicle(row))
            for key, value in _settings(row).items():
                if own.setdefault(key, value) != value:
                    raise PuzzleError(f"the {key} is given as both {own[key]} and {value}")
        except PuzzleError as error:
            raise PuzzleError(error.reason, line=line.number) from None
    block = replace(block, settings=block.settings._replace(own=own))
    vehicles = with_unique_labels(_counted_from_zero(block, vehicles, notes), notes)
    if not is_ordered:
        return _in_either_order(block, vehicles, notes)
    try:
        return _board(block, vehicles, notes)
    except PuzzleError as error:
        with suppress(PuzzleError):
            _board(block, _swapped(vehicles), [])
            error.reason += (
                ". With rows and columns swapped it would be a valid board; check the header"
            )
        raise


def _swapped(vehicles: list[Vehicle]) -> list[Vehicle]:
    return [vehicle._replace(row=vehicle.col, col=vehicle.row) for vehicle in vehicles]


def _cells(line: Line, delimiter: str) -> list[str]:
    if line.cells is not None:
        return line.cells
    if _PACKED.fullmatch(line.text):
        return list(line.text)
    return csv_cells(re.sub(r'(?<!")[(\[]([0-9]+, ?[0-9]+)[)\]]', r'"\1"', line.text), delimiter)


def _split_position(cell: str) -> list[str]:
    pair = _PAIR.fullmatch(cell)
    return list(pair.groups()) if pair else [cell]


def _vehicle(row: dict[str, str]) -> Vehicle:
    """A vehicle with its row and column as the file counts them."""
    label, orientation = row["car"], row.get("orientation", "")
    if not label:
        raise PuzzleError("the row has no label in the column `car`; add one, or remove the row")
    for name, letters in ("horizontal", "hv"), ("vertical", "vh"):
        if not orientation and name in row:
            orientation = letters[row[name].lower() not in ("true", "1")]
    name = f"vehicle {quoted(label)}"
    if orientation.lower() not in HORIZONTAL:
        raise PuzzleError(f"the orientation of {name} is {quoted(orientation)}; write H or V")
    col, top, length = (number(row.get(key, ""), f"the {key} of {name}") for key in COLUMNS[2:])
    return Vehicle(label, top, col, length, HORIZONTAL[orientation.lower()])


def _settings(row: dict[str, str]) -> dict[str, str]:
    """A column may name the target, or say of each vehicle whether it is."""
    settings = {key: row[key] for key in _SETTING_COLUMNS if row.get(key)}
    flag = (row.get("istarget") or settings.get("target", "")).lower()
    if flag in ("true", "false"):
        settings.pop("target", None)
    if flag == "true" or row.get("istarget") == "1":
        settings["target"] = row["car"]
    return settings


def _counted_from_zero(block: Block, vehicles: list[Vehicle], notes: list[str]) -> list[Vehicle]:
    if any(0 in (vehicle.row, vehicle.col) for vehicle in vehicles):
        notes.append(Note("axes", "rows and columns were counted from 0, because one of them is 0"))
        return vehicles
    if block.is_record:  # Programs mostly count from 0.
        notes.append(
            Note("axes", "rows and columns were counted from 1, because none of them is 0")
        )
    return [vehicle._replace(row=vehicle.row - 1, col=vehicle.col - 1) for vehicle in vehicles]


def _in_either_order(block: Block, vehicles: list[Vehicle], notes: list[str]) -> RushHourRules:
    """Tries the positions both as column, row and as row, column. Only one may give a board."""
    swapped = _swapped(vehicles)
    found: list[tuple[RushHourRules, list[str]]] = []
    for order, placed in ("column, row", vehicles), ("row, column", swapped):
        guess = (
            f"each position was read as ({order}); to be sure of the order, use columns named col "
            "and row"
        )
        more: list[str] = [Note("axes", guess)]
        with suppress(PuzzleError):
            found.append((_board(block, placed, more), more))
    if not found:
        return _board(block, vehicles, notes)  # This raises the error for the more usual order.
    standard = [(board, more) for board, more in found if board.height == board.width == 6]
    (board, more), *others = standard or found
    if others and swapped != vehicles:
        reason = "the positions give a valid board both as (column, row) and as (row, column)"
        raise PuzzleError(f"{reason}; say which with a header", example=_HEADER)
    notes += more
    return board


def _board(block: Block, vehicles: list[Vehicle], notes: list[str]) -> RushHourRules:
    size = block.size() or (_side(block, vehicles, notes),) * 2
    labels = [vehicle.label for vehicle in vehicles]
    fixed = "X" if "X" in labels or not "".join(labels).islower() else "x"
    exit = find_exit(block.settings, Exit("right", label=fixed))
    target = find_target(block.settings.get("target"), vehicles, exit, size, notes)
    return RushHourRules(*size, vehicles, target, exit.side)


def _side(block: Block, vehicles: list[Vehicle], notes: list[str]) -> int:
    """The side of the board: from the file's name, or else large enough for all vehicles."""
    label, row, col, length, _ = farthest = max(vehicles, key=side_needed)
    where = f"vehicle {label} of length {length} is at row {row + 1}, column {col + 1}"
    needed = side_needed(farthest)
    name = os.path.basename(block.source or "")
    if named := re.search(r"(?<![0-9])([0-9]{1,2})[xX]\1(?![0-9])", name):
        if needed < int(named[1]):
            notes.append(
                Note("size", f"the board's size, {named[1]}, was taken from the file's name")
            )
        if needed <= int(named[1]):
            return int(named[1])
        reason = f"the file's name says {named[0]}, but {where}; fix the row, or give a --size"
        raise PuzzleError(reason, code="needs-option")
    if needed > MAX_SIDE:
        raise PuzzleError(f"{where}; a board is at most {MAX_SIDE} by {MAX_SIDE}")
    notes.append(
        Note(
            "size", f"the board's size was assumed to be {max(needed, 6)}; use --size to change it"
        )
    )
    return max(needed, 6)
