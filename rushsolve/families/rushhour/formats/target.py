"""Which vehicle is to be freed, and by which side."""

from collections.abc import Sequence
from typing import NamedTuple

from rushsolve.errors import PuzzleError, quoted, unknown
from rushsolve.families.rushhour.formats.labels import unescaped
from rushsolve.families.rushhour.rules import Side, Vehicle
from rushsolve.reading.sheet import Sheet

CONVENTIONAL = "XARP1xarp"
THIRD_ROW = 2

_SIDES: dict[str, Side] = {
    "right": "right",
    "left": "left",
    "top": "top",
    "bottom": "bottom",
    "up": "top",
    "down": "bottom",
}


class Exit(NamedTuple):
    side: Side
    lane: int | None = None  # The row or column, from 0, where the file marks it.
    label: str | None = None  # Of the target, where the mark comes with a custom.

    def serves(self, vehicle: Vehicle) -> bool:
        lane = vehicle.row if vehicle.horizontal else vehicle.col
        return vehicle.horizontal == (self.side in ("left", "right")) and self.lane in (None, lane)

    def describe(self) -> str:
        lane = "row" if self.side in ("left", "right") else "column"
        return f"the {self.side}" + ("" if self.lane is None else f" of {lane} {self.lane + 1}")


RIGHT = Exit("right")


def find_exit(sheet: Sheet, marked: Exit | None = None) -> Exit:
    name = sheet.take("exit")
    if name is None:
        return marked or RIGHT
    if name.lower() not in _SIDES:
        raise PuzzleError(unknown("exit", name, _SIDES))
    if marked and marked.side != _SIDES[name.lower()]:
        raise PuzzleError(f"`exit:` says {name}, but it is marked at the {marked.side}; keep one")
    return marked or Exit(_SIDES[name.lower()])


def find_target(
    sheet: Sheet, vehicles: Sequence[Vehicle], exit: Exit, standard: bool, fixed: str | None = None
) -> int:
    """The target's index. `standard` is a 6x6 board, `fixed` the format's own label for it."""
    labels = [vehicle.label for vehicle in vehicles]
    name = sheet.take("target")
    if name is not None or (fixed or exit.label) in labels:
        target = _named(sheet, labels, name if name is not None else fixed or exit.label or "")
        if exit.lane is not None and not exit.serves(vehicles[target]):
            _, row, col, _, _ = vehicles[target]
            raise PuzzleError(
                f"the target {labels[target]} at row {row + 1}, column {col + 1} is not in line "
                f"with the exit at {exit.describe()}; move the mark, or name another with --target"
            )
        return target

    if standard and exit == RIGHT:
        third = [at for at, car in enumerate(vehicles) if car.row == THIRD_ROW and car.horizontal]
        if len(third) == 1:
            return third[0]
        if (found := _conventional(labels, third)) is not None:
            return found
    able = [at for at, vehicle in enumerate(vehicles) if exit.serves(vehicle)]
    if exit.lane is not None and len(able) == 1:
        return able[0]
    found = _conventional(labels, able)
    if found is not None and f"{labels[found]}_2" not in (labels[at] for at in able):
        return found
    if not able:
        raise PuzzleError(
            f"there is no target: no vehicle can slide to an exit at {exit.describe()}"
        )
    raise PuzzleError(
        f"can't tell the target among {', '.join(labels[at] for at in able)}; "
        "name it with --target or a `target:` line"
    )


def _named(sheet: Sheet, labels: list[str], name: str) -> int:
    for spelling in (name, unescaped(name), name.replace(" ", "_")):
        if spelling in labels:
            return labels.index(spelling)
    alike = [label for label in labels if label.lower() == name.lower()]
    if len(alike) != 1:
        raise PuzzleError(
            f"there is no vehicle {quoted(name)} to be the target; "
            f"choose from {', '.join(labels) or 'none'} with --target"
        )
    sheet.notes.append(f"the target {name} was taken to be {alike[0]}")
    return labels.index(alike[0])


def _conventional(labels: list[str], candidates: list[int]) -> int | None:
    by_label = {labels[at]: at for at in candidates}
    for label in CONVENTIONAL:
        if label in by_label:
            return by_label[label]
    return None
