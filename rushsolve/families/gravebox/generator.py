"""Makes grave boxes like the lock: a row with one gap, and sometimes two identical tiles."""

from collections.abc import Hashable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

from rushsolve.engine.bfs import LayeredBFS
from rushsolve.engine.bidirectional import Bidirectional
from rushsolve.errors import OptionError
from rushsolve.families.gravebox.family import GRAVE_BOX
from rushsolve.families.gravebox.rules import HEIGHT, WIDTHS, BoxCells, BoxRules, in_middle_row
from rushsolve.families.gravebox.space import BoxSpace
from rushsolve.generating.climbing import climb, random_walk
from rushsolve.generating.effort import Effort
from rushsolve.generating.maker import Attempts, Generated, Maker, Missed, Supply, choose_aim
from rushsolve.reading.grids import Size

MAX_EXPANDED = 1_500_000  # For one proof.
SHUFFLE_CHOICES = 12  # Choose among this many shuffles that are nearest to the wanted length.


class Shuffle(NamedTuple):
    """A rearrangement of the middle row, and the number of moves that it takes."""

    moves: int
    order: BoxCells  # Each tile's former place, counted from 1, and 0 for the gap.


class BoxMaker(Maker):
    family = GRAVE_BOX
    noun = "grave boxes"
    default_size = HEIGHT, 6
    sides = WIDTHS

    def check_size(self, size: Size) -> Size:
        if size[0] not in (HEIGHT, size[1]) or size[1] not in WIDTHS:
            raise OptionError(
                f"a grave box has {HEIGHT} rows, and --size is its width; give a width from "
                f"{WIDTHS[0]} to {WIDTHS[-1]}"
            )
        return HEIGHT, size[1]

    def usual_moves(self) -> tuple[int, int]:
        return {4: (1, 3), 5: (6, 10)}.get(self.size[1], (10, 16))

    def sources(self, lengths: range, random: Random, effort: Effort) -> Iterator[Supply]:
        """Some lengths have few one-row starts, or none. Mid-game positions make up for that."""
        width = self.size[1]
        work_limit = 2_000_000 if width < 7 else 20_000_000
        _shuffles(width)  # Listed once, before any worker starts.
        yield Attempts(self.in_one_row, work_limit if lengths[-1] > 6 else work_limit // 10)
        yield Attempts(self.in_mid_game, work_limit)

    def in_one_row(self, lengths: range, random: Random, effort: Effort) -> Generated | Missed:
        aim, width = choose_aim(lengths, 2 * self.size[1] + 2, random), self.size[1]
        shuffled = partial(_shuffled, random, _shuffles(width))
        solved = self._solved(random)
        found = climb(solved, shuffled, partial(_prove, effort), aim, lengths)
        if isinstance(found, Missed) or random.random() < 0.5:
            return found
        box = _renamed(found.rules.start[::-1], solved.goal[::-1])  # The gap may then be anywhere.
        return Generated(box, solution) if (solution := _prove(effort, box)) else Missed()

    def in_mid_game(self, lengths: range, random: Random, effort: Effort) -> Generated | Missed:
        aim, shuffled = (
            choose_aim(lengths, 2 * self.size[1], random),
            partial(random_walk, random=random),
        )
        return climb(self._solved(random), shuffled, partial(_prove, effort), aim, lengths)

    def _solved(self, random: Random) -> BoxRules:
        """A random goal. Tiles slide in pairs, so the gap is an even distance from the end."""
        row = list(range(1, self.size[1]))
        if random.random() < 0.5:
            one, other = random.sample(range(len(row)), 2)
            row[one] = row[other]
        row.insert(random.randrange(len(row), -1, -2), 0)
        return _renamed(in_middle_row(row), in_middle_row(row))

    @staticmethod
    def unlabelled(puzzle: BoxRules) -> Hashable:
        box = _renamed(puzzle.start, puzzle.goal)
        return bytes(box.start + box.goal)


def _renamed(start: BoxCells, goal: BoxCells) -> BoxRules:
    """Renumbers the tiles in their order in the goal."""
    names = {tile: name for name, tile in enumerate(dict.fromkeys((0, *goal)))}
    return BoxRules([names[tile] for tile in start], [names[tile] for tile in goal])


@lru_cache(maxsize=1)
def _shuffles(width: int) -> list[Shuffle]:
    """The shortest shuffles of a row that has its gap at the right end."""
    row, effort = in_middle_row((*range(1, width), 0)), Effort()
    space = BoxSpace(BoxRules(row, row), True)
    bfs = LayeredBFS(space, effort.budget, [space.start])
    while bfs.depth < 7 or bfs.stored() < 20_000:  # It takes six moves to change the order.
        if effort.run(bfs, 1000):
            break
    outer = ((1 << width) - 1) * (1 | 1 << 2 * width)  # The bits of the top and bottom rows.
    return [
        Shuffle(moves, space.unpack(state)[width : 2 * width])
        for moves, layer in enumerate(pairwise(bfs.layers))
        for state in map(bfs.store.state, range(*layer))
        if moves and not state & outer
    ]


def _shuffled(random: Random, shuffles: list[Shuffle], box: BoxRules, moves: int) -> BoxRules:
    nearest = sorted(shuffles, key=lambda each: abs(each.moves - moves) + random.random())
    tiles = [0, *filter(None, box.start)]
    return box.at(
        in_middle_row([tiles[at] for at in random.choice(nearest[:SHUFFLE_CHOICES]).order])
    )


def _prove(effort: Effort, box: BoxRules) -> list[str] | None:
    return effort.solve(Bidirectional(BoxSpace(box, True), effort.budget), MAX_EXPANDED)
