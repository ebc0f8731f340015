"""Makes Rush Hour boards: by annealing, and then by taking away the vehicles that play no part."""

from collections.abc import Hashable, Iterator
from functools import partial
from math import inf
from random import Random

from rushsolve.errors import OptionError
from rushsolve.families.rushhour.family import RUSH_HOUR
from rushsolve.families.rushhour.forms import database_line
from rushsolve.families.rushhour.lanes import Lanes
from rushsolve.families.rushhour.mutation import BoardSampler, Mutations, spots_of
from rushsolve.families.rushhour.narrow import MAX_PLACES
from rushsolve.families.rushhour.rules import EMPTY, WALL, RushHourRules
from rushsolve.generating.annealing import Annealer, Schedule
from rushsolve.generating.effort import UNLIMITED, Effort
from rushsolve.generating.maker import Attempts, Generated, Maker, Missed, Supply, choose_aim
from rushsolve.reading.grids import Size

# The longest 6x6 puzzles in Michael Fogleman's enumeration, which allows up to two walls.
MAX_MOVES, MAX_MOVES_WITH_WALLS = 51, 60

MUTATIONS = (0, 1), (1, 1), (1, 1), (1, 1), (1, 2), (2, 2), (2, 1), (2, 3)
MAX_STATES = 20_000  # In a cluster, while annealing.
MAX_COUNTED = 300_000  # In the cluster of the finished board.
NARROW_CELLS = 49  # Up to this size, a crowded board fits the much faster narrow space.


class RushHourMaker(Maker):
    family = RUSH_HOUR
    noun = "Rush Hour boards"
    default_size = 6, 6
    sides = range(4, 9)
    max_walls = 6
    mutations: Mutations = MUTATIONS

    def __init__(
        self, size: Size | None, walls: int, minimal: bool = False, toy: bool = False
    ) -> None:
        super().__init__(size, walls)
        self.minimal, self.toy = minimal, toy
        self.boards = BoardSampler(*self.size, self.mutations, toy)

    def restricted(self, minimal: bool, toy: bool) -> Maker:
        if toy and (self.walls or self.size != (6, 6)):
            option = "--walls" if self.walls else "--size"
            raise OptionError(
                f"the toy's board is 6x6 and has no walls; leave out {option} or --toy"
            )
        return RushHourMaker(self.size, self.walls, minimal, toy)

    def for_a_count(self) -> Maker:
        is_as_in_version_1 = self.size == (6, 6) and not (self.minimal or self.toy)
        return LegacyMaker(self.size, self.walls) if is_as_in_version_1 else self

    def usual_moves(self) -> tuple[int, int]:
        return (15, 25) if self.cells >= 36 else (8, 15) if self.cells >= 25 else (4, 7)

    def too_long(self, moves: int) -> str | None:
        if self.size == (6, 6) and not self.walls and moves > MAX_MOVES:
            return (
                f"no 6x6 board without walls needs more than {MAX_MOVES} moves; "
                f"ask for fewer{'' if self.toy else ', or allow --walls'}"
            )
        if self.size == (6, 6) and moves > MAX_MOVES_WITH_WALLS:
            known = MAX_MOVES_WITH_WALLS
            return f"no 6x6 board is known to need more than {known} moves; ask for fewer"
        return None

    def sources(self, lengths: range, random: Random, effort: Effort) -> Iterator[Supply]:
        work_limit = 1_000_000 * (20 if self.cells < 25 else 100 if self.cells < 36 else 600)
        yield Attempts(self.attempt, work_limit // 4 if self.cells > NARROW_CELLS else work_limit)

    def attempt(self, lengths: range, random: Random, effort: Effort) -> Generated | Missed:
        common = self.usual_moves()[1]
        aim = choose_aim(lengths, common, random)
        is_small = self.cells <= 36
        # Harder boards need escapes from deeper local optima, so the temperature rises too.
        schedule = Schedule(
            aim,
            max_moves=aim if aim < common else lengths[-1],
            temperature=max(1, min(aim / 14, 2.2) if is_small else min(aim / 30, 3)),
            tries=self.cells**2 * (1 if is_small else 2),
            max_states=MAX_STATES * (2 if self.cells <= NARROW_CELLS else 1),
            min_share=0.7 if is_small else 0.5,
            max_work=60_000_000 if self.cells <= NARROW_CELLS else 10_000_000,
        )
        vehicles = self.cells // 3 if is_small else self.cells  # Otherwise the clusters are huge.
        first = self.boards.solved(random, vehicles, self.walls)
        annealer = Annealer(self.family, effort)
        # A wall that is needed stays needed when vehicles are pruned, but not in another position.
        needs_walls = self.minimal and self.walls > 0
        flaws = partial(self._count_idle_walls, annealer) if needs_walls else None
        board, moves = annealer.anneal(first, self._mutated, schedule, random, flaws)
        if moves not in lengths:
            return Missed(board, moves)
        if not needs_walls:
            board = annealer.random_position(board, moves, random)
        limits = (1, MAX_COUNTED) if self.minimal else (min(self.size), MAX_COUNTED // 3)
        board, is_sure = self.pruned(board, moves, annealer, *limits)
        if self.minimal and not is_sure:
            return Missed(board, moves)
        return annealer.finish(board, MAX_COUNTED)

    def tidied(self, rules: RushHourRules, moves: int) -> RushHourRules:
        return self.pruned(rules, moves, Annealer(self.family, Effort()), 1, MAX_COUNTED // 3)[0]

    def _count_idle_walls(self, annealer: Annealer, board: RushHourRules, moves: int) -> int:
        spots, walls = spots_of(board), tuple(board.walls)
        others = (walls[:at] + walls[at + 1 :] for at in range(len(walls)))
        return sum(not _is_shorter(self.boards.board(spots, it), moves, annealer) for it in others)

    def _mutated(self, board: RushHourRules, random: Random) -> RushHourRules:
        """Prefers boards that fit the narrow space, or at least come closer to fitting it."""
        if self.minimal and self.walls and random.random() < 0.5:
            return self.boards.with_wall_moved(board, random)
        if not 36 < self.cells <= NARROW_CELLS:
            return self.boards.mutated(board, random)
        max_places = max(MAX_PLACES, Lanes(board).count_places() - 1)
        others = (self.boards.mutated(board, random) for _ in range(30))
        return next((each for each in others if Lanes(each).count_places() <= max_places), board)

    def pruned(
        self, board: RushHourRules, moves: int, annealer: Annealer, min_vehicles: int, limit: int
    ) -> tuple[RushHourRules, bool]:
        """Removes the vehicles that don't affect the solution's length, and relabels the rest. One
        pass is enough: a vehicle that is needed stays needed when others are removed.

        A vehicle is also kept if the search without it passes the `limit`. The flag is then False.
        """
        is_sure = True
        for at in range(len(board.vehicles) - 1, 0, -1):
            if len(spots := spots_of(board)) <= min_vehicles:
                break
            without = self.boards.board(spots[:at] + spots[at + 1 :], board.walls)
            if (solution := annealer.shortest(without, limit)) is None:
                is_sure = False
            elif len(solution) == moves:
                board = without
        return self.boards.relabelled(board), is_sure

    @staticmethod
    def unlabelled(puzzle: RushHourRules) -> Hashable:
        order = dict.fromkeys([EMPTY, WALL, puzzle.target + 1, *puzzle.start])
        cells = puzzle.start.translate(bytes.maketrans(bytes(order), bytes(range(len(order)))))
        return puzzle.width, puzzle.exit, cells

    def line(self, made: Generated) -> str:
        """Writes a square board in the format of Michael Fogleman's database."""
        board, start = self.puzzle(made), made.rules.start
        if self.toy:  # In that format, A would be the red car.
            return super().line(made)
        if self.size[0] != self.size[1]:  # No comment can follow a wall, which is `#` too.
            return board.forms.line(start) if self.walls else super().line(made)
        return database_line(board, len(made.solution), made.states)


def _is_shorter(board: RushHourRules, moves: int, annealer: Annealer) -> bool:
    solution = annealer.shortest(board, MAX_COUNTED)
    return solution is not None and len(solution) < moves


class LegacyMaker(RushHourMaker):
    """Makes the 6x6 boards of version 1.0. A seed must keep giving the same boards, so nothing that
    draws a random number may change, here or in the code that this calls."""

    mutations = (0, 1), (0, 1), (0, 2), (1, 0), (1, 1), (1, 1), (2, 2), (1, 2)
    max_puzzles = inf  # Version 1.0 took any count.

    def sources(self, lengths: range, random: Random, effort: Effort) -> Iterator[Supply]:
        yield Attempts(self.attempt, 5_000_000_000, as_version_1=True)

    def attempt(self, lengths: range, random: Random, effort: Effort) -> Generated | Missed:
        aim = choose_aim(lengths, 24, random)
        schedule = Schedule(aim, lengths[-1], max(1, lengths[0] / 22), 3000, 10_000)
        first = self.boards.solved(random, 11, self.walls)
        annealer = Annealer(self.family, effort)
        board, moves = annealer.anneal(first, self.boards.mutated, schedule, random)
        if moves not in lengths:
            return Missed(board, moves)
        return annealer.finish(self.pruned(board, moves, annealer, 1, UNLIMITED)[0])
