"""Decides which vehicle is the target, and on which side the exit is."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from rushsolve.errors import PuzzleError, quoted, unknown
from rushsolve.families.labels import unescaped
from rushsolve.families.rushhour.rules import Side, Vehicle
from rushsolve.notes import Note
from rushsolve.reading.grids import Size
from rushsolve.reading.settings import PuzzleSettings

CONVENTIONAL = (*"XARP1xarp", "red", "Red", "RED", "target", "main")  # The likeliest first.
THIRD_ROW = 2

SIDES: dict[str, Side] = {side: side for side in get_args(Side)} | {"up": "top", "down": "bottom"}


class Exit(NamedTuple):
    side: Side
    lane: int | None = None  # The row or column, from 0, if the file marks it.
    label: str | None = None  # The target's label, if the format fixes it.

    def suits(self, vehicle: Vehicle) -> bool:
        lane = vehicle.row if vehicle.horizontal else vehicle.col
        return vehicle.horizontal == (self.side in ("left", "right")) and self.lane in (None, lane)

    def describe(self) -> str:
        lane = "row" if self.side in ("left", "right") else "column"
        return f"the {self.side}" + ("" if self.lane is None else f" of {lane} {self.lane + 1}")


RIGHT = Exit("right")


def find_exit(settings: PuzzleSettings, marked: Exit = RIGHT) -> Exit:
    name = settings.get("exit")
    if name is None:
        return marked
    if name.lower() not in SIDES:
        raise PuzzleError(unknown("exit", name, SIDES))
    if marked.lane is not None and marked.side != SIDES[name.lower()]:
        said = "--exit" if "exit" in settings.options else "`exit:`"
        raise PuzzleError(
            f"{said} says {name}, but the board shows the exit at the {marked.side}; keep only "
            "one of them"
        )
    return marked._replace(side=SIDES[name.lower()])


def find_target(
    name: str | None, vehicles: Sequence[Vehicle], exit: Exit, size: Size, notes: list[str]
) -> int:
    """The target's index: the vehicle named by the user or the format, or else the likeliest."""
    labels = [vehicle.label for vehicle in vehicles]
    if name is not None or exit.label in labels:
        target = _named(labels, name if name is not None else exit.label or "", notes)
        if exit.lane is not None and not exit.suits(vehicles[target]):
            _, row, col, _, _ = vehicles[target]
            raise PuzzleError(
                f"the target {labels[target]} at row {row + 1}, column {col + 1} is not in line "
                f"with the exit at {exit.describe()}; move the exit mark, or name another target "
                "with --target"
            )
        return target

    likely = likely_targets(vehicles, exit, size)
    if likely[1:]:
        advice = f"if you meant {' or '.join(likely[1:])}, say so with --target"
        notes.append(Note("target", f"{likely[0]} was taken as the target; {advice}"))
    if likely:
        return labels.index(likely[0])
    if candidates := [vehicle.label for vehicle in vehicles if exit.suits(vehicle)]:
        advice = "name it with --target or a `target:` line"
        raise PuzzleError(f"can't tell which of {', '.join(candidates)} is the target; {advice}")
    raise PuzzleError(f"there is no target: no vehicle can slide to an exit at {exit.describe()}")


def likely_targets(vehicles: Sequence[Vehicle], exit: Exit, size: Size) -> list[str]:
    """The labels that could be the target by convention, the likeliest first."""
    is_horizontal = exit.side in ("left", "right")
    candidates = [car for car in vehicles if car.horizontal == is_horizontal]
    if exit.lane is not None:
        candidates = [car for car in candidates if exit.suits(car)]
    labels = [car.label for car in candidates]
    if size == (6, 6) and exit.lane is None and exit.side == "right":
        third = [car.label for car in candidates if car.row == THIRD_ROW]
        if third == ["X"] or (third == ["A"] and "X" not in labels):
            return third
        if chosen := _conventional(third) or (third if len(third) == 1 else []):
            # Outside the third row, A or R is just another letter, but X may still be the target.
            others = ["X"] if chosen[0] in CONVENTIONAL else _conventional(labels)
            return chosen + [label for label in others if label in labels and label not in chosen]
    if exit.lane is not None and len(candidates) == 1:
        return labels
    chosen = _conventional(labels)
    if not chosen or f"{chosen[0]}_2" in labels:
        return []
    # The exit is most often halfway along its side.
    side = size[0] if is_horizontal else size[1]
    lanes = (side - 1) // 2, side // 2
    middle = [car.label for car in candidates if (car.row if is_horizontal else car.col) in lanes]
    return chosen if chosen[0] in middle else list(dict.fromkeys(chosen + middle))


def _named(labels: list[str], name: str, notes: list[str]) -> int:
    for spelling in (unescaped(name), name, name.replace(" ", "_")):
        if spelling in labels:
            return labels.index(spelling)
    alike = [label for label in labels if label.lower() == name.lower()]
    if len(alike) != 1:
        advice = f"choose from {', '.join(labels) or 'none'} with --target"
        raise PuzzleError(f"there is no vehicle {quoted(name)} to be the target; {advice}")
    notes.append(Note("target", f"the target {name} was assumed to mean {alike[0]}"))
    return labels.index(alike[0])


def _conventional(labels: list[str]) -> list[str]:
    return [label for label in CONVENTIONAL if label in labels]
