"""A position as a scorer function sees it."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from rushsolve.reading.writing import Rows


class Vehicle(NamedTuple):
    label: str
    row: int  # Of the top left cell, from 0.
    col: int
    length: int
    horizontal: bool


class _Grids(NamedTuple):
    rows: Rows
    goal: Rows | None


class Position(_Grids):
    """The pair `(rows, goal)`: grids of labels, as strings. Rush Hour has a few more members."""

    target: str | None = None  # The label of the vehicle to free.
    exit: str | None = None  # `right`, `left`, `top` or `bottom`.
    _list_vehicles: Callable[[], list[Vehicle]] | None = None

    @cached_property
    def vehicles(self) -> dict[str, Vehicle]:
        """By label. They are listed only when asked for, as many scorers never do."""
        return {car.label: car for car in self._list_vehicles()} if self._list_vehicles else {}

    def with_vehicles(
        self, target: str, exit: str, list_vehicles: Callable[[], list[Vehicle]]
    ) -> "Position":
        self.target, self.exit, self._list_vehicles = target, exit, list_vehicles
        return self


def copy_of(position: Position) -> Position:
    """A copy whose `vehicles` may be changed safely. It is far quicker than making a new
    position."""
    copy = Position(*position)
    vars(copy).update(vars(position), vehicles=position.vehicles.copy())
    return copy
