"""Solves a board of any size the way people do: line by line. Quick, and far from shortest."""

from collections import deque
from collections.abc import Sequence

from rushsolve.families.tiles.rules import BLANK, TileRules, neighbours


class LineByLine:
    """Solves an outer row or column that the blank doesn't end in, and repeats on the rest."""

    def __init__(self, puzzle: TileRules) -> None:
        self.width, self.goal = puzzle.width, puzzle.goal
        self.cells = list(puzzle.start)
        self.unsolved = set(range(len(self.cells)))
        self.around = [neighbours(cell, puzzle.height, puzzle.width) for cell in self.unsolved]
        self.moves: list[str] = []

        starts = range(0, len(self.cells), self.width)
        grid = [list(range(start, start + self.width)) for start in starts]
        while len(self.unsolved) > 4:
            if len(grid) < len(grid[0]):
                grid = [list(column) for column in zip(*grid, strict=True)]
            if self.goal.index(BLANK) in grid[0]:
                grid.reverse()
            self._finish_line(grid)
            del grid[0]
        self._arrange({self.goal[cell]: cell for cell in self.unsolved}, self.unsolved)

    def _finish_line(self, grid: list[list[int]]) -> None:
        *first_cells, left, right = grid[0]
        for cell in first_cells:
            self._bring(self.goal[cell], cell, self.unsolved)
            self.unsolved.remove(cell)
        # The last two can't go in one after the other. Gather them and the blank in the corner.
        corner = {cell for row in grid[:3] for cell in row[-2:]}
        pair = self.goal[left], self.goal[right]
        self._bring(pair[0], right, self.unsolved)
        if self.cells.index(pair[1]) not in corner:
            self._bring(pair[1], grid[2][-1], self.unsolved - {right})
        if self.cells.index(BLANK) not in corner:
            free = self.unsolved - {self.cells.index(tile) for tile in pair}
            self._arrange({BLANK: grid[2][-2] if grid[2][-2] in free else grid[2][-1]}, free)
        self._arrange(dict(zip(pair, (left, right), strict=True)), corner)
        self.unsolved -= {left, right}

    def _bring(self, tile: int, to: int, area: set[int]) -> None:
        """Moves a tile one cell at a time, so that each search stays small."""
        while (cell := self.cells.index(tile)) != to:
            nearer = min(area.intersection(self.around[cell]), key=lambda c: self._distance(c, to))
            self._arrange({tile: nearer}, area)

    def _distance(self, cell: int, other: int) -> int:
        width = self.width
        return abs(cell // width - other // width) + abs(cell % width - other % width)

    def _arrange(self, wanted: dict[int, int], area: set[int]) -> None:
        """Puts the `wanted` tiles on their cells by a BFS within `area`, ignoring other tiles."""
        start = (self.cells.index(BLANK), *map(self.cells.index, wanted))
        end = tuple(wanted.values())
        routes: dict[tuple[int, ...], Sequence[int]] = {start: ()}
        queue = deque([start])
        while (state := queue.popleft())[1:] != end:
            blank, places = state[0], state[1:]
            for cell in self.around[blank]:
                if cell not in area:
                    continue
                after = (cell, *places)
                if cell in places or blank in places:
                    swap = {cell: blank, blank: cell}
                    after = tuple([swap.get(place, place) for place in state])
                if after not in routes:
                    routes[after] = (*routes[state], cell)
                    queue.append(after)
        for cell in routes[state]:
            self._slide(cell)

    def _slide(self, cell: int) -> None:
        tile = self.cells[cell]
        self.cells[self.cells.index(BLANK)], self.cells[cell] = tile, BLANK
        if self.moves[-1:] == [str(tile)]:
            self.moves.pop()
        else:
            self.moves.append(str(tile))
