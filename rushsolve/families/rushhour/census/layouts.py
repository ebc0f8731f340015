"""Tables of all the ways in which vehicles can stand in one line of a board."""

from itertools import combinations_with_replacement, product

from rushsolve.engine.buffers import COMPILED, table

LENGTHS = 2, 3
MAX_SIDE = 7  # Up to this, a line has at most 8 groups, and a group at most 8 places.

Group = tuple[int, ...]


def groups_of(cells: int) -> list[Group]:
    """The groups that leave a line of so many cells with room to move. The empty one is first."""
    groups = (each for count in range(cells // 2 + 1) for each in product(LENGTHS, repeat=count))
    return [group for group in groups if sum(group) < cells]


class Layouts:
    """The groups of rows are numbered from 0, and those of columns from 8.

    Sets of cells are given for the first row or column, and are shifted for the others.
    """

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        if not COMPILED:
            self.first_layout, self.stop_layout = table(16), table(16)  # By group.
            self.all_places, self.firsts, self.lasts = table(16), table(16), table(16)
            self.covering = table(16)  # A byte for each cell of the line: the places over it.
            self.field = table(16 * 8)  # By group and place: all the places of that vehicle.
            self.start, self.length = table(16 * 8), table(16 * 8)
            self.layout_of = table(16 * 256)  # By group and places, where some may be missing.
            self.group, self.places, self.excluded = table(96), table(96), table(96)  # By layout.
            self.cells, self.behind, self.crossed = table(96), table(96), table(96)
        numbers: dict[tuple[int, ...], int] = {}
        for side, cells in enumerate((width, height)):
            for group, lengths in enumerate(groups_of(cells), 8 * side):
                count = cells - sum(lengths) + 1  # Of the places of each vehicle.
                self._add_places(group, lengths, count)
                self.first_layout[group] = len(numbers)
                for offsets in combinations_with_replacement(range(count), len(lengths)):
                    places = [vehicle * count + offset for vehicle, offset in enumerate(offsets)]
                    self._add_layout(group, places, numbers)
                self.stop_layout[group] = len(numbers)

    def _add_places(self, group: int, lengths: Group, count: int) -> None:
        for vehicle, length in enumerate(lengths):
            first = vehicle * count
            self.firsts[group] |= 1 << first
            self.lasts[group] |= 1 << first + count - 1
            for place in range(first, first + count):
                start = sum(lengths[:vehicle]) + place - first
                self.all_places[group] |= 1 << place
                self.field[group * 8 + place] = (1 << count) - 1 << first
                self.start[group * 8 + place], self.length[group * 8 + place] = start, length
                for cell in range(start, start + length):
                    self.covering[group] |= 1 << 8 * cell + place

    def _add_layout(
        self, group: int, places: list[int], numbers: dict[tuple[int, ...], int]
    ) -> None:
        layout, stride = len(numbers), 1 if group < 8 else 8
        numbers[self._name(group, places)] = layout
        self.group[layout] = group
        for place in places:
            start, length = self.start[group * 8 + place], self.length[group * 8 + place]
            self.places[layout] |= 1 << place
            if start:
                self.behind[layout] |= 1 << (start - 1) * stride
            for cell in range(start, start + length):
                self.cells[layout] |= 1 << cell * stride
                self.crossed[layout] |= 255 << 8 * cell
                # The places of the line's other vehicles that this one overlaps.
                others = ~self.field[group * 8 + place] & 255
                self.excluded[layout] |= self.covering[group] >> 8 * cell & others
        for kept in product((False, True), repeat=len(places)):
            left = [place for place, is_kept in zip(places, kept, strict=True) if is_kept]
            byte = sum([1 << place for place in left])
            self.layout_of[group * 256 + byte] = numbers[self._name(group, left)]

    def _name(self, group: int, places: list[int]) -> tuple[int, ...]:
        """A name that depends only on the vehicles and their cells, and not on their group."""
        spots = [self.start[group * 8 + at] * 8 + self.length[group * 8 + at] for at in places]
        return group // 8, *spots
