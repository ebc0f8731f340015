"""Writes a board in the plainest form that reads back as the same board."""

from collections.abc import Callable, Iterator

from rushsolve.errors import OptionError
from rushsolve.families.rushhour.formats.labels import escaped
from rushsolve.families.rushhour.formats.target import THIRD_ROW
from rushsolve.families.rushhour.rules import WALL, Grid, RushHourRules
from rushsolve.reading.writing import Rows, as_grid, as_line, on_one_line


def reads_back(text: str, puzzle: RushHourRules) -> bool:
    from rushsolve import PuzzleError, parse

    try:
        return parse(text) == [puzzle]
    except PuzzleError:
        return False


def write_line(puzzle: RushHourRules, state: Grid) -> str:
    line = _usual_line(puzzle, state)
    target = puzzle.vehicles[puzzle.target]
    # The commonest boards are sure to read back: no rival in the third row has a better label.
    if line and target.row == THIRD_ROW and target.label == ("X" if "X" in line[12:18] else "A"):
        return line
    moved = puzzle.at(state)
    if line and reads_back(line, moved):
        return line
    if packed := _packed(moved):
        line = "".join(packed)
        if len(packed) == puzzle.width == 6 and line[0] != "#" and reads_back(line, moved):
            return line
        line = as_line(_settings(puzzle, str) | {"board": "/".join(packed)})
        if reads_back(line, moved):
            return line
    return as_line(_settings(puzzle, escaped) | {"board": on_one_line(_escaped(moved), ",")})


def write_grid(puzzle: RushHourRules) -> str:
    return next((text for text in _grids(puzzle) if reads_back(text, puzzle)), None) or write_line(
        puzzle, puzzle.start
    )


def write_csv(puzzle: RushHourRules) -> str:
    if puzzle.walls:
        raise OptionError("CSV can't hold the board's walls; use --as grid or --as line")
    rows = [
        [label, "H" if horizontal else "V", str(col + 1), str(row + 1), str(length)]
        for label, row, col, length, horizontal in puzzle.vehicles
    ]
    settings = _settings(puzzle, str)
    del settings["kind"]
    for more in ({}, settings):
        table = [
            ["car", "orientation", "col", "row", "length", *more],
            *([*row, *more.values()] for row in rows),
        ]
        text = "\n".join(",".join(map(_csv_cell, row)) for row in table)
        if reads_back(text, puzzle):
            return text
    raise OptionError("CSV can't hold the board's labels; use --as line")


def _usual_line(puzzle: RushHourRules, state: Grid) -> str | None:
    """The 36 characters of a 6x6 board whose labels are capitals, with `x` for a wall."""
    labels = "".join([vehicle[0] for vehicle in puzzle.vehicles])
    capitals = labels.isascii() and labels.isalpha() and labels.isupper()
    if not (puzzle.height == puzzle.width == 6 and puzzle.exit == "right" and capitals):
        return None
    if len(labels) != len(puzzle.vehicles):
        return None
    return state.translate(f".{labels}".ljust(WALL + 1, "x").encode()).decode()


def _grids(puzzle: RushHourRules) -> Iterator[str]:
    packed = _packed(puzzle)
    drawn = "\n".join(packed) if packed else as_grid(puzzle.rows(puzzle.start))
    if puzzle.height == puzzle.width:
        yield drawn
    for spell, grid in ((str, drawn), (escaped, as_grid(_escaped(puzzle)))):
        settings = [f"{key}: {value}" for key, value in _settings(puzzle, spell).items()]
        yield "\n".join([*settings, "board:", grid])


def _packed(puzzle: RushHourRules) -> list[str] | None:
    """The rows with nothing between the cells, if each label is one letter or digit."""
    if not all(len(vehicle.label) == 1 and vehicle.label.isalnum() for vehicle in puzzle.vehicles):
        return None
    return ["".join(row) for row in puzzle.rows(puzzle.start)]


def _escaped(puzzle: RushHourRules) -> Rows:
    labels = {vehicle.label: escaped(vehicle.label) for vehicle in puzzle.vehicles}
    vehicles = [vehicle._replace(label=labels[vehicle.label]) for vehicle in puzzle.vehicles]
    safe = RushHourRules(
        puzzle.height, puzzle.width, vehicles, puzzle.target, puzzle.exit, puzzle.walls
    )
    return safe.rows(safe.start)


def _settings(puzzle: RushHourRules, spell: Callable[[str], str]) -> dict[str, str]:
    return {
        "kind": puzzle.kind,
        "size": f"{puzzle.height}x{puzzle.width}",
        "target": spell(puzzle.vehicles[puzzle.target].label),
        "exit": puzzle.exit,
    }


def _csv_cell(text: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    if text.isalnum():
        return text
    guard = "'" if text[0] in "=+-@'" else ""
    return '"' + guard + text.replace('"', '""') + '"'
