"""Novelty search: a BFS that keeps a state only if it has two vehicles in a new pair of places.

A crowded board has astronomically many states, as vehicles that have nothing to do with each other
can be combined in every way. But it has few pairs of places, and what frees a jam is usually that
two vehicles are in the right places at once. So this search gets twenty or thirty moves deep within
some ten thousand states. It may miss a solution, or find a long one, and so it proves nothing.

It is IW(2), from Lipovetzky and Geffner, "Width and Serialization of Classical Planning Problems",
2012.
"""

from rushsolve.engine.algorithm import Algorithm
from rushsolve.engine.budget import Budget
from rushsolve.engine.buffers import zeros
from rushsolve.engine.store import Store
from rushsolve.families.rushhour.lanes import Lanes
from rushsolve.families.rushhour.wide import WideSpace, place_in

ONE = 1
ALL_PLACES = 0xFFFF


class NoveltySearch(Algorithm):
    """Looks for a path from `start` to any state in which the target is nearer to the exit."""

    def __init__(self, lanes: Lanes, budget: Budget, start: int) -> None:
        self.wide = WideSpace(lanes, False, False)
        Algorithm.__init__(self, self.wide)
        self.exhaustive = False
        self.lanes = lanes
        self.budget = budget
        self.has_state_limit = budget.max_states is not None
        self.distance = abs(lanes.exit_place - place_in(start, lanes.target))
        # A set of places has sixteen bits for each vehicle, so four vehicles share a word.
        self.words = (lanes.count + 3) // 4
        self.taken = zeros("Q", self.words)  # The places of the state that is being expanded.
        # For each place of each vehicle, the set of places that it has been seen with.
        self.seen = zeros("Q", 16 * lanes.count * self.words)
        self.store = Store(self.space.width, budget)
        self.store.stage(start, 1)
        self.store.keep(self.store, 1)
        self.head = 1  # The next node to expand.
        self.wide.occupancy.load(self.store, 1)
        for vehicle in range(lanes.count):
            self._record_pairs(vehicle, self.wide.occupancy.place[vehicle])
            for place in range(16 * vehicle, 16 * vehicle + 16):  # It makes no pair with itself.
                self.seen[place * self.words + vehicle // 4] |= ALL_PLACES << 16 * (vehicle % 4)

    def step(self) -> None:
        store, first = self.store, self.store.count
        self.expanded += 1
        if self.has_state_limit:
            self.budget.note_expansion(None, 0, None)
        end = self.wide.expand_all(store, self.head, self.head + 1, first)
        self.generated += end - first
        self._find_taken_places()
        for child in range(first, end):
            vehicle = self.wide.moved_vehicle(store, child)
            place = self.wide.place(store, child, vehicle)
            if vehicle == self.lanes.target and abs(self.lanes.exit_place - place) < self.distance:
                self.path, self.finished = store.path(child), True
                return
            if self._makes_new_pair(vehicle, place):
                self._record_pairs(vehicle, place)
                store.keep(store, child)
        self.head += 1
        self.finished = self.head == store.count

    def _find_taken_places(self) -> None:
        for word in range(self.words):
            self.taken[word] = 0
        for vehicle in range(self.lanes.count):
            bit = 16 * vehicle + self.wide.occupancy.place[vehicle]
            self.taken[bit // 64] |= ONE << bit % 64

    def _makes_new_pair(self, vehicle: int, place: int) -> bool:
        row, new = (16 * vehicle + place) * self.words, 0
        for word in range(self.words):
            new |= self.taken[word] & ~self.seen[row + word]
        return new != 0

    def _record_pairs(self, vehicle: int, place: int) -> None:
        """Pairs a place with those of all the vehicles in the state that is being expanded."""
        bit = 16 * vehicle + place
        for other in range(self.lanes.count):
            other_bit = 16 * other + self.wide.occupancy.place[other]
            self.seen[bit * self.words + other_bit // 64] |= ONE << other_bit % 64
            self.seen[other_bit * self.words + bit // 64] |= ONE << bit % 64

    def stored(self) -> int:
        return self.store.count - 1
