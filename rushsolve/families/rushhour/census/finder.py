"""Finds the minimal puzzles of all the fleets that begin with given groups."""

from typing import NamedTuple

from rushsolve.engine.budget import Budget
from rushsolve.engine.buffers import COMPILED, grown, table, zeros
from rushsolve.families.rushhour.census.layouts import Layouts, groups_of
from rushsolve.families.rushhour.census.search import FleetSearch

WORD = (1 << 64) - 1
FIRST_COLUMN = 0x0101010101010101
TARGET_GROUP = 1  # One car, in a row.
MAX_LAYOUTS = 10  # Of one group.
# The four words of a placing. It needs the cell behind each vehicle to be taken.
ROWS, COLUMNS, TAKEN, NEEDED = range(4)


class ClusterPuzzle(NamedTuple):
    vehicles: list[tuple[int, int, int, bool]]  # Row, column, length, and whether horizontal.
    path: list[int]  # The positions of a shortest solution, with the columns above bit 64.
    states: int


class PuzzleFinder:
    """Finds minimal puzzles. One finder can do many searches, which saves setting up its memory."""

    def __init__(self, height: int, width: int) -> None:
        self.layouts = Layouts(height, width)
        self.search, self.trial = FleetSearch(self.layouts), FleetSearch(self.layouts)
        if not COMPILED:
            self.lines, self.first_group, self.stop_group = table(16), table(16), table(16)
            self.rest = table(2)
        self.target_row = (height - 1) // 2
        self.target_places = self.layouts.all_places[TARGET_GROUP] << 8 * self.target_row
        self.goal = self.layouts.lasts[TARGET_GROUP] << 8 * self.target_row
        self.placings, self.farthest = zeros("Q", 4), zeros("I", 1)

    def find(self, groups: list[int], walls: int, budget: Budget) -> list[ClusterPuzzle]:
        """`groups` are for the first lines: the rows but the target's, and then the columns. Each
        is an index into `groups_of` its line. All groups are tried in the other lines."""
        layouts, self.walls = self.layouts, walls
        self.budget = self.search.budget = self.trial.budget = budget
        self.found: list[ClusterPuzzle] = []
        rows = [row for row in range(layouts.height) if row != self.target_row]
        lines = [*rows, *range(8, 8 + layouts.width)]
        for depth, line in enumerate(lines):
            first, count = line & 8, len(groups_of(layouts.height if line & 8 else layouts.width))
            if depth < len(groups):
                first, count = first + groups[depth], 1
            self.lines[depth] = line
            self.first_group[depth], self.stop_group[depth] = first, first + count
        self.line_count = len(lines)
        self.search.groups[self.target_row] = TARGET_GROUP
        at_exit = layouts.cells[layouts.stop_layout[TARGET_GROUP] - 1] << 8 * self.target_row
        self.placings[ROWS], self.placings[TAKEN] = self.goal, at_exit | self.walls
        self._choose_groups(0, 0, 4)
        return self.found

    def _choose_groups(self, depth: int, first: int, stop: int) -> None:
        """Tries each group in the next line. The `placings` from `first` to `stop` are the ways
        in which the lines so far can begin a seed."""
        if depth == self.line_count:
            self._search_fleet(first, stop)
            return
        line = self.lines[depth]
        for group in range(self.first_group[depth], self.stop_group[depth]):
            self.search.groups[line] = group
            end = self._extend_placings(line, group, first, stop)
            if end > stop:
                self._choose_groups(depth + 1, stop, end)

    def _extend_placings(self, line: int, group: int, first: int, stop: int) -> int:
        """A *seed* is a solved position in which only the target can slide up or left. Every
        solvable cluster has one, since such slides can't go on for ever."""
        layouts, side, end = self.layouts, line >> 3, stop
        shift = line & 7 if side else 8 * line
        settled = FIRST_COLUMN << shift if side else 0  # No later line can fill these cells.
        room = stop + MAX_LAYOUTS * (stop - first)
        if len(self.placings) < room:
            self.placings = grown(memoryview(self.placings), "Q", 2 * room, self.budget)
        for at in range(first, stop, 4):
            for layout in range(layouts.first_layout[group], layouts.stop_layout[group]):
                cells = layouts.cells[layout] << shift
                taken = self.placings[at + TAKEN] | cells
                needed = self.placings[at + NEEDED] | layouts.behind[layout] << shift
                if not (self.placings[at + TAKEN] & cells or needed & settled & ~taken):
                    self.placings[end + ROWS] = self.placings[at + ROWS]
                    self.placings[end + COLUMNS] = self.placings[at + COLUMNS]
                    self.placings[end + side] |= layouts.places[layout] << 8 * (line & 7)
                    self.placings[end + TAKEN], self.placings[end + NEEDED] = taken, needed
                    end += 4
        return end

    def _search_fleet(self, first: int, stop: int) -> None:
        """One search lists all the solvable clusters of the fleet, by their distance to a goal."""
        search = self.search
        search.begin(self.walls)
        for at in range(first, stop, 4):
            search.add_start(self.placings[at + ROWS], self.placings[at + COLUMNS])
        done = 1
        while done < search.count:  # First all solved positions, so the target must not move.
            first, done = done, search.count
            search.expand(first, done, WORD ^ self.target_places, WORD)
        for node in range(1, done):
            search.known[2 * node] = 0  # The target's moves are not tried yet.
        search.expand(1, done, self.target_places, 0)
        layers = [1, done]  # The first node at each distance.
        while done < search.count:
            first, done = done, search.count
            layers.append(done)
            search.expand(first, done, WORD, WORD)
        self._evaluate_clusters(layers)

    def _evaluate_clusters(self, layers: list[int]) -> None:
        """Goes back through the layers. The first in which a cluster is met holds its puzzle."""
        search, clusters_left = self.search, 0
        if len(self.farthest) <= search.start_count:
            self.farthest = zeros("I", 2 * search.start_count)
        for cluster in range(1, search.start_count + 1):
            self.farthest[cluster] = 0
            clusters_left += search.clusters[cluster] == cluster
        moves = len(layers) - 2
        while clusters_left and moves:
            first, stop = layers[moves], layers[moves + 1]
            for node in range(first, stop):
                cluster = search.clusters[search.starts[node]]
                best = self.farthest[cluster]
                if not best or (best < stop and self._comes_before(node, best)):
                    self.farthest[cluster] = node
            for cluster in range(1, search.start_count + 1):
                node = self.farthest[cluster]
                if first <= node < stop:
                    clusters_left -= 1
                    if self._is_minimal(node, moves):
                        self._record(node, moves, cluster)
            moves -= 1

    def _comes_before(self, node: int, other: int) -> bool:
        """Compares the cells of the horizontal vehicles, and then those of the vertical ones."""
        side = self.search.positions[2 * node] == self.search.positions[2 * other]
        return self._cells(node, side) < self._cells(other, side)

    def _cells(self, node: int, side: int) -> int:
        cells, places = 0, self.search.positions[2 * node + side]
        for line in range(7):
            layout = self._layout(8 * side + line, places)
            cells |= self.layouts.cells[layout] << (line if side else 8 * line)
        return cells

    def _layout(self, line: int, places: int) -> int:
        byte = places >> 8 * (line & 7) & 255
        return self.layouts.layout_of[256 * self.search.groups[line] + byte]

    def _is_minimal(self, node: int, moves: int) -> bool:
        """A vehicle that moves in a shortest solution is needed, so only idle ones are tried."""
        rows, columns = self.search.positions[2 * node], self.search.positions[2 * node + 1]
        idle_rows, idle_columns, walls = rows, columns, self.walls
        for _ in range(moves):
            node = self.search.parents[node] >> 1
            idle_rows &= self.search.positions[2 * node]
            idle_columns &= self.search.positions[2 * node + 1]
        # Usually all of them can go at once, and with few vehicles that search is a small one.
        if (idle_rows or idle_columns) and not self._is_shorter(
            rows ^ idle_rows, columns ^ idle_columns, walls, moves
        ):
            return False
        while idle_rows or idle_columns or walls:
            row = idle_rows & -idle_rows
            column = 0 if row else idle_columns & -idle_columns
            wall = 0 if row or column else walls & -walls
            if not self._is_shorter(rows ^ row, columns ^ column, self.walls ^ wall, moves):
                return False
            idle_rows, idle_columns, walls = idle_rows ^ row, idle_columns ^ column, walls ^ wall
        return True

    def _is_shorter(self, rows: int, columns: int, walls: int, moves: int) -> bool:
        """Whether what is left of a position can be solved in fewer than `moves`."""
        trial = self.trial
        for side in range(2):
            self.rest[side] = 0
            for line in range(8 * side, 8 * side + 7):
                layout = self._layout(line, columns if side else rows)
                trial.groups[line] = self.layouts.group[layout]
                self.rest[side] |= self.layouts.places[layout] << 8 * (line & 7)
        trial.begin(walls)
        trial.add_start(self.rest[0], self.rest[1])
        done = 1
        for left in range(moves - 1, 0, -1):
            # The last move is the target's, and the one before it clears the target's way.
            first, done = done, trial.count
            trial.expand(first, done, WORD if left > 2 else self.goal, WORD if left > 1 else 0)
            for node in range(done, trial.count):
                if trial.positions[2 * node] & self.goal:
                    return True
        return False

    def _record(self, node: int, moves: int, cluster: int) -> None:
        search, states, vehicles, path = self.search, 0, [], []
        for other in range(1, search.count):
            states += search.clusters[search.starts[other]] == cluster
        for bit in range(128):
            if search.positions[2 * node + (bit >> 6)] >> (bit & 63) & 1:
                line, place = bit >> 3, 8 * search.groups[bit >> 3] + (bit & 7)
                start, length = self.layouts.start[place], self.layouts.length[place]
                row, column = (line, start) if line < 8 else (start, line & 7)
                vehicles.append((row, column, length, line < 8))
        for _ in range(moves + 1):
            rows, columns = search.positions[2 * node], search.positions[2 * node + 1]
            path.append(rows | columns << 64)
            node = search.parents[node] >> 1
        self.found.append(ClusterPuzzle(vehicles, path, states))
