"""The space for boards of any size, with the scorer terms and the `chain` bound."""

from itertools import pairwise

from rushsolve.engine.buffers import table
from rushsolve.engine.space import Space
from rushsolve.engine.store import Store
from rushsolve.families.rushhour.chain import Chain
from rushsolve.families.rushhour.lanes import Lanes, Occupancy
from rushsolve.families.rushhour.rules import Grid

ONE = 1
NO_SLIDE = 17  # Longer than any slide.
MAX_CHAIN_COST = 1000  # No chain costs this much, so no such bound can be tight.


class WideSpace(Space):
    def __init__(self, lanes: Lanes, steps: bool, reduced: bool) -> None:
        self.lanes = lanes
        self.steps = steps
        self.reduced = reduced
        self.occupancy = Occupancy(lanes)
        self.chain = Chain(self.occupancy, steps)
        self.swept = table(256)  # Holds `stamp` in the cells of the last move.
        self.stamp = 0
        Space.__init__(
            self, self.occupancy.packed(), (lanes.count + 15) // 16, lanes.count_places()
        )

    def expand(self, store: Store, node: int, at: int) -> int:
        self.occupancy.load(store, node)
        return self._expand(store, node, at, False)

    def expand_within(self, store: Store, node: int, at: int, moves: int) -> int:
        self.occupancy.load(store, node)
        if moves >= MAX_CHAIN_COST:
            return self._expand(store, node, at, False)
        tight = self.chain.is_tight(moves)
        self.work += self.chain.work
        return self._expand(store, node, at, tight)

    def _expand(self, store: Store, node: int, at: int, tight: bool) -> int:
        occupancy, first = self.occupancy, at
        last = self._mark_last_move(store, node) if self.reduced else -1
        for direction in range(2 * self.lanes.count):
            vehicle, min_slide = direction >> 1, self.chain.min_slide[direction] if tight else 1
            if vehicle == last >> 1 and not (self.steps and direction == last):
                min_slide = NO_SLIDE  # It has just moved.
            if min_slide >= NO_SLIDE and not self.counts_skipped:
                continue
            # Skip a move of an earlier vehicle that touches no cell of the last move: the two
            # commute, and the search tries them in the other order.
            needed = vehicle >= last >> 1
            cell, step = occupancy.front[direction], occupancy.step[direction]
            room = occupancy.room[direction]
            for squares in range(1, (min(room, 1) if self.steps else room) + 1):
                cell += step
                if occupancy.owner[cell] >= 0:
                    break
                needed = needed or self.swept[cell] == self.stamp
                if needed and squares >= min_slide:
                    store.copy(store, node, at, node)
                    word = at * self.width + (vehicle >> 4)
                    change = ONE * squares << 4 * (vehicle & 15)
                    store.keys[word] += change if direction & 1 else -change
                    at += 1
                elif self.counts_skipped:
                    self.skipped += 1
        self.work += self.lanes.count // 4 + at - first
        return at

    def _mark_last_move(self, store: Store, node: int) -> int:
        """Marks the cells that the last move swept. Returns its direction, or -1 at the root."""
        parent = store.parents[node]
        if not parent:
            return -1
        vehicle = self.moved_vehicle(store, node)
        old, new = self.place(store, parent, vehicle), self.occupancy.place[vehicle]
        self.stamp += 1
        for index in range(min(old, new), max(old, new) + self.lanes.length[vehicle]):
            self.swept[self.lanes.base[vehicle] + index * self.lanes.stride[vehicle]] = self.stamp
        return 2 * vehicle + (new > old)

    def moved_vehicle(self, store: Store, node: int) -> int:
        """The vehicle whose move led to a node from its parent."""
        parent, word = store.parents[node], 0
        while store.keys[node * self.width + word] == store.keys[parent * self.width + word]:
            word += 1
        vehicle = 16 * word
        changes = store.keys[node * self.width + word] ^ store.keys[parent * self.width + word]
        while not changes & 15:
            changes >>= 4
            vehicle += 1
        return vehicle

    def place(self, store: Store, node: int, vehicle: int) -> int:
        return store.keys[node * self.width + (vehicle >> 4)] >> 4 * (vehicle & 15) & 15

    def is_goal(self, store: Store, node: int) -> bool:
        return self.place(store, node, self.lanes.target) == self.lanes.exit_place

    def estimate(self, store: Store, node: int, enough: int) -> int:
        self.occupancy.load(store, node)
        bound = self.chain.bound(enough)
        self.work += self.chain.work
        return bound

    def term(self, index: int, store: Store, node: int) -> int:
        """`blockers`: the vehicles between the target and the exit."""
        occupancy, target = self.occupancy, self.lanes.target
        occupancy.load(store, node)
        direction = 2 * target + self.lanes.exit_is_forth
        cell, step = occupancy.front[direction], occupancy.step[direction]
        blockers = 0
        for _ in range(abs(self.lanes.exit_place - occupancy.place[target])):
            cell += step
            owner = occupancy.owner[cell]
            blockers += owner >= 0 and owner != occupancy.owner[cell - step]
        return blockers

    def unpack(self, state: int) -> Grid:
        return self.lanes.grid([place_in(state, vehicle) for vehicle in range(self.lanes.count)])

    def moves_along(self, path: list[int]) -> list[str]:
        slides = []
        for before, after in pairwise(path):
            vehicle = ((before ^ after).bit_length() - 1) // 4
            slides.append((vehicle, (after - before) >> 4 * vehicle))
        return self.lanes.write_moves(slides)


def place_in(state: int, vehicle: int) -> int:
    return state >> 4 * vehicle & 15


def after_slide(state: int, slide: tuple[int, int]) -> int:
    """The packed state after a vehicle has slid to a new place."""
    vehicle, place = slide
    return state + ((place - place_in(state, vehicle)) << 4 * vehicle)
