"""Turns a rectangle of cells into a board: finds its empty cells, walls and vehicles."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from rushsolve.errors import PuzzleError, first_few, quoted, wrong_size
from rushsolve.families.labels import unescaped, unique_labels
from rushsolve.families.rushhour.cells import scan
from rushsolve.families.rushhour.rules import MAX_SIDE, RushHourRules, Vehicle
from rushsolve.families.rushhour.target import CONVENTIONAL, THIRD_ROW, Exit, find_exit, find_target
from rushsolve.notes import Note
from rushsolve.reading.account import Account
from rushsolve.reading.block import Block
from rushsolve.reading.grids import EMPTY_MARKS
from rushsolve.wording import cell_name

CellsBySign = dict[str, list[int]]  # The cells that hold each sign, in reading order.

_EMPTY = EMPTY_MARKS | {"", " ", "-1"}
_RARELY_EMPTY = ("O", "x", "X", "*")


def read_board(
    block: Block, cells: Sequence[str], width: int, mark: Exit, notes: Account
) -> RushHourRules:
    height = len(cells) // width
    if max(height, width) > MAX_SIDE:
        advice = "If it is several boards, put an empty line between them"
        raise wrong_size(height, width, f"it can be at most {MAX_SIDE} by {MAX_SIDE}. {advice}")
    signs = cells if isinstance(cells, str) else "".join(cells)
    is_packed = len(signs) == len(cells) and signs.isascii() and all(cells)
    named = block.settings.get("target")
    notes.use(signs)
    is_quick = named is None and is_packed and ("xx" not in signs or "o" in signs)
    scanned = is_quick and scan(signs.encode(), width)
    vehicles, walls = scanned or _classify(block, cells, width, named, notes)
    exit = find_exit(block.settings, mark)
    labels = "".join([vehicle.label for vehicle in vehicles]) if not scanned else ""
    if "x" in labels and labels.replace("x", "", 1).isupper() and not exit.label:
        exit = exit._replace(label="x")  # Among capitals, it would otherwise be walls.
    target = find_target(named, vehicles, exit, (height, width), notes)
    return RushHourRules(height, width, vehicles, target, exit.side, walls)


def _classify(
    block: Block, cells: Sequence[str], width: int, named: str | None, notes: list[str]
) -> tuple[list[Vehicle], list[int]]:
    """The vehicles and the walls, for any board that the compiled `scan` can't read."""
    places: CellsBySign = {}
    for cell, sign in enumerate(cells):
        places.setdefault(sign, []).append(cell)
    empty = _take_empty(places, width, named, notes)
    walls = places.pop("#", []) if named != "#" else []
    cross = "X" if empty == "O" else "x"
    if cross in places and cross != named and _x_is_wall(places, width, empty, named, notes):
        walls += places.pop(cross)

    if "|" in places:
        where = cell_name(places["|"][0], width)
        raise PuzzleError(f"the frame is broken: there is a `|` among the cells, at {where}")
    vehicles = [car for sign in places if (car := _vehicle(sign, width, *places[sign]))]
    signs = "".join(places)
    if not (len(vehicles) == len(signs) == len(places) and signs.isalnum()):
        vehicles = with_unique_labels(_split_vehicles(places, width, block.kind), notes)
    for label, row, col, length, _ in vehicles:
        if length > 3 and (not block.kind or label[0] in "HVhv"):
            what = f"the {length} cells of {label} from row {row + 1}, column {col + 1}"
            advice = "if they are two vehicles, give each a label of its own"
            notes.append(Note("pieces", f"{what} were read as one vehicle; {advice}"))
    return vehicles, sorted(walls)


def _take_empty(places: CellsBySign, width: int, named: str | None, notes: list[str]) -> str | None:
    """Removes the empty cells. Returns the letter that stood for them, if one did."""
    marks = _EMPTY.intersection(places)
    for mark in marks:
        del places[mark]
    if "0" in places and named != "0":
        if not (marks and _vehicle("0", width, *places["0"])):
            del places["0"]
            return None
        notes.append(
            Note(
                "pieces", "0 was read as a vehicle, because another character marks the empty cells"
            )
        )
    if marks:
        return None
    if "o" in places and named != "o":
        del places["o"]
        return "o"
    for sign in _RARELY_EMPTY:
        if sign in places and named != sign and not _vehicle(sign, width, *places[sign]):
            notes.append(
                Note(
                    "pieces",
                    f"{sign} was read as an empty cell, because nothing else marks the empty cells",
                )
            )
            del places[sign]
            return sign
    if "#" in places and named != "#":
        notes.append(Note("pieces", "the board has no empty cell: # is a wall, and . is empty"))
    return None


def _x_is_wall(
    places: CellsBySign, width: int, empty: str | None, named: str | None, notes: list[str]
) -> bool:
    """Whether `x` stands for walls here, rather than for the red car or another vehicle."""
    x = "X" if empty == "O" else "x"
    if not (car := _vehicle(x, width, *places[x])):
        return True
    others = [_vehicle(sign, width, *cells) for sign, cells in places.items() if sign != x]
    among_capitals = not any(sign.islower() for sign in places if sign != x)
    if not among_capitals and not empty:
        return False
    horizontal = [other for other in others if other and other.horizontal]
    lanes = {THIRD_ROW} if width == 6 else {(width - 1) // 2, width // 2}
    rivals = [other.label for other in horizontal if other.row in lanes]
    if car.row not in lanes or (empty == "o" and width != 6):
        target_labels = CONVENTIONAL if among_capitals else ["a"]
        rivals = rivals * (width == 6) + [k.label for k in horizontal if k.label in target_labels]
    if car.horizontal and not rivals and named is None:
        if among_capitals:
            notes.append(Note("target", f"{x} was read as the target, and not as two walls"))
        return False
    # In a database, or beside a target in the usual row, walls side by side leave no doubt.
    is_clear = named or empty == "o" or (width == 6 and (car.row not in lanes or "A" in rivals))
    if not among_capitals or x == "X" or (car.horizontal and not is_clear):
        notes.append(Note("pieces", f"{x} was read as walls; if it is the target, use --target"))
    return True


@lru_cache(maxsize=4096)
def _vehicle(sign: str, width: int, *cells: int) -> Vehicle | None:
    """The vehicle that covers just these cells, if they lie in one unbroken line."""
    row, col = divmod(cells[0], width)
    length = len(cells)
    horizontal = cells[-1] == cells[0] + length - 1 and col + length <= width
    vertical = cells == tuple(range(cells[0], cells[0] + length * width, width))
    if length < 2 or not (horizontal or vertical):
        return None
    return Vehicle(unescaped(sign), row, col, length, horizontal)


def _split_vehicles(places: CellsBySign, width: int, kind: str | None) -> list[Vehicle]:
    """The vehicles, if one sign may stand for several. Any other shape is an error."""
    groups = sorted((group, sign) for sign in places for group in _groups(places[sign], width))
    vehicles, errors = [], []
    for cells, sign in groups:
        if vehicle := _vehicle(sign, width, *cells):
            vehicles.append(vehicle)
        else:
            label = sign if sign.isprintable() else repr(sign)
            problem = "is bent" if len(cells) > 1 else "has only one cell"
            where = " and ".join(cell_name(cell, width) for cell in cells[:4])
            errors.append(f"vehicle {label[:20]} {problem}, at {where}")
    if errors and {"H", "V"} <= set(map(str.upper, places)) and len(places) <= 3:
        reason = "H and V show only directions, so vehicles that touch can't be told apart"
        raise PuzzleError(f"{reason}; give each vehicle a label of its own")
    bent = sum(len(cells) > 1 for cells, _ in groups) - len(vehicles)
    if not kind and (len(errors) > max(len(vehicles), 2) or bent > max(len(vehicles) / 3, 1)):
        raise PuzzleError(
            "many pieces here are bent or have one cell, so these look like sliding blocks, "
            "which need a goal; add a `goal:` line, followed by a grid that shows where the "
            "piece must end up",
            is_foreign=True,
            kind="blocks",
        )
    if errors:
        rule = "A vehicle is a straight line of two cells or more"
        advice = "write . for an empty cell and # for a wall"
        if not kind:
            advice += ", or for sliding blocks add `kind: blocks` and a `goal:`"
        raise PuzzleError(f"{first_few(errors, 6)}. {rule}; {advice}")
    return vehicles


def _groups(cells: list[int], width: int) -> list[list[int]]:
    """The connected groups among some cells, which must be in reading order."""
    groups: list[list[int]] = []
    for cell in cells:
        neighbours = {cell - width, cell - 1} if cell % width else {cell - width}
        touching = [group for group in groups if not neighbours.isdisjoint(group)]
        groups = [group for group in groups if group not in touching]
        groups.append(sorted(chain([cell], *touching)))
    return groups


def with_unique_labels(vehicles: Sequence[Vehicle], notes: list[str]) -> list[Vehicle]:
    labels, changes = unique_labels([vehicle.label for vehicle in vehicles]), []
    for (old, row, col, _, _), label in zip(vehicles, labels, strict=True):
        where = f"at row {row + 1}, column {col + 1}"
        if not (old.strip() and label.isprintable()):
            raise PuzzleError(f"the label {quoted(old)} {where} is not visible text")
        if label != old:
            which = "another " if old in labels else ""
            changes.append(f"{which}vehicle {quoted(old)}, {where}, was renamed {label}")
    if changes:
        notes.append(Note("pieces", first_few(changes, 2)))
    return [car._replace(label=label) for car, label in zip(vehicles, labels, strict=True)]
