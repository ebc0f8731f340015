"""Try the likely grids and floors of a picture, and keep a reading that leaves no doubt."""

from collections.abc import Iterator
from typing import NamedTuple

from rushsolve.reading.grids import Size
from rushsolve.screenshots.cells import Cells
from rushsolve.screenshots.doubt import doubts_on_pieces, is_plausible
from rushsolve.screenshots.extent import doubts_on_extent
from rushsolve.screenshots.floor import possible_floors
from rushsolve.screenshots.grid import find_grids
from rushsolve.screenshots.load import Picture
from rushsolve.screenshots.pieces import Layout
from rushsolve.screenshots.target import Choice, exit_sign, find_target, marked_exit

MOST_VEHICLES = 48
CLEAR = 0.8  # A clarity that needs no second opinion.
SLIGHT_DOUBT = 0.2
MOST_DOUBT = 0.34  # For each vehicle. With more, a reading is not even a guess.


class Reading(NamedTuple):
    layout: Layout
    doubts: list[str]
    target: Choice | None

    @property
    def weakness(self) -> float:
        return (len(self.doubts) + (self.target is None)) / len(self.layout.vehicles)

    @property
    def size(self) -> Size:
        return self.layout.cells.height, self.layout.cells.width

    @property
    def is_square(self) -> bool:
        return self.size[0] == self.size[1]

    @property
    def unlikeliness(self) -> float:
        """Of a guess. A wrong one often fills the board, or takes in what lies round it."""
        empty = len(self.layout.floor.cells) / len(self.layout.cells.all)
        return self.weakness + 0.2 * (empty < 0.12) + 0.2 * (not self.is_square)

    @property
    def marks(self) -> int:
        """How many empty cells have something on them."""
        return len(self.layout.floor.cells - self.layout.floor.blank(self.layout.cells))

    @property
    def has_odd_target(self) -> bool:
        return self.target is None or self.target.reason is not None

    @property
    def has_marked_exit(self) -> bool:
        return self.target is not None and marked_exit(self.layout, self.target.run) is not None

    @property
    def is_sure(self) -> bool:
        """Of its pieces, at least. Many clear pieces make a board even if none is the target."""
        return not self.doubts and (self.target is not None or len(self.layout.vehicles) > 5)

    def agrees_with(self, other: "Reading") -> bool:
        return (self.size, self.layout.vehicles) == (other.size, other.layout.vehicles)

    def outweighs(self, other: "Reading") -> bool:
        """Whether the other may be just a part of this board."""
        cells, other_cells = self.layout.cells, other.layout.cells
        is_larger = cells.height == cells.width > min(other_cells.height, other_cells.width)
        has_more = len(self.layout.vehicles) > len(other.layout.vehicles)
        keeps_floor = len(self.layout.floor.cells) >= len(other.layout.floor.cells)
        is_rival = is_larger and has_more and keeps_floor and self.weakness < 0.15
        # An exit shows where a board ends, though a vehicle in one last row may pass for its sign.
        is_much_larger = cells.height > other_cells.height + 1
        return is_rival and not (is_much_larger and other.has_marked_exit)

    def contradicts(self, other: "Reading") -> bool:
        """Whether the other may be this board on a grid that is a little off."""
        is_clearer = self.layout.clarity > other.layout.clarity + CLEAR / 2
        is_firm = self.weakness <= SLIGHT_DOUBT and self.layout.cells.grid.matches(
            other.layout.cells.grid, within=0.5
        )
        return is_firm and is_clearer and not self.agrees_with(other)


def best_reading(picture: Picture, size: Size | None) -> Reading | None:
    """A size is a hint for an unclear picture. It doesn't overrule a clear one."""
    guesses: list[Reading] = []
    for tried in dict.fromkeys([None, size]):
        sure: list[Reading] = []
        for reading in _readings(picture, tried):
            if reading.is_sure and not any(
                guess.outweighs(reading) or guess.contradicts(reading) for guess in guesses
            ):
                sure.append(reading)
                # An oblong may be a square board with a caption.
                if (tried or reading.is_square) and _is_confirmed(reading, sure):
                    break
            guesses.append(reading)
        if sure:
            return _clearest([each for each in sure if each.is_square] or sure)
    guesses = [
        guess
        for guess in guesses
        if not guess.is_sure and guess.weakness <= MOST_DOUBT and size in (None, guess.size)
    ]
    return min(guesses, key=lambda guess: guess.unlikeliness, default=None)


def _is_confirmed(reading: Reading, sure: list[Reading]) -> bool:
    """A grid that is a little off may leave no doubt, and yet cut a lorry in two."""
    is_clear = reading.layout.clarity > CLEAR and reading.target is not None
    return is_clear or sum(map(reading.agrees_with, sure)) > 1


def _clearest(sure: list[Reading]) -> Reading:
    """With a doubt, if it is unclear and stands alone, or another as clear says otherwise."""
    best = max(sure, key=lambda each: (each.target is not None, each.layout.clarity))
    if best.layout.clarity < 0 and best.has_odd_target and not _is_confirmed(best, sure):
        return best._replace(doubts=["the borders between the vehicles are too faint"])
    rivals = [each for each in sure if each.target and not each.agrees_with(best)]
    if any(each.layout.clarity > best.layout.clarity - CLEAR for each in rivals):
        return best._replace(doubts=["the board could be read in two ways"])
    return best


def _readings(picture: Picture, size: Size | None) -> Iterator[Reading]:
    for grid in find_grids(picture, size):
        if reading := read_grid(Cells(picture, grid), is_sized=size is not None):
            yield reading


def read_grid(cells: Cells, is_sized: bool) -> Reading | None:
    readings = []
    for floor in possible_floors(cells):
        layout = Layout(cells, floor)
        if len(layout.vehicles) <= MOST_VEHICLES and is_plausible(layout):
            if sign := exit_sign(layout):
                layout = Layout(cells, floor._replace(cells=floor.cells | {sign}))
            doubts = doubts_on_pieces(layout) + doubts_on_extent(layout, is_sized)
            if len(doubts) <= MOST_DOUBT * len(layout.vehicles):
                readings.append(Reading(layout, doubts, find_target(layout)))
    likely = [reading for reading in readings if reading.target or not reading.doubts]
    # Empty cells may pass for vehicles, so a doubt on a likelier floor is no cause to take another.
    firm = [reading.layout.floor.cells for reading in likely if reading.weakness <= SLIGHT_DOUBT]
    likely = [each for each in likely if not firm or each.layout.floor.cells & firm[0]]
    # A floor that swallows the red vehicle leaves a target that needs a reason.
    return min(
        likely,
        key=lambda each: (each.weakness, each.has_odd_target, each.marks, -each.layout.clarity),
        default=None,
    )
