"""The space for boards of any size, with the scorer terms and the `chain` bound."""

from itertools import pairwise

from rushsolve.engine.buffers import table
from rushsolve.engine.space import Space
from rushsolve.engine.store import Store
from rushsolve.families.rushhour.chain import Chain
from rushsolve.families.rushhour.lanes import Lanes
from rushsolve.families.rushhour.rules import Grid
from rushsolve.families.rushhour.traffic import Traffic

ONE = 1
SPARE = 1000  # No chain costs as much, so there is no point in asking whether one does.


class WideSpace(Space):
    def __init__(self, lanes: Lanes, steps: bool, reduced: bool) -> None:
        self.lanes = lanes
        self.steps = steps
        self.reduced = reduced
        self.traffic = Traffic(lanes)
        self.chain = Chain(self.traffic, steps)
        self.swept = table(256)  # Holds `stamp` in the cells of the last move.
        self.stamp = 0
        Space.__init__(self, self.traffic.packed(), (lanes.count + 15) // 16, lanes.count_places())

    def expand(self, store: Store, node: int, at: int) -> int:
        self.traffic.load(store, node)
        return self._expand(store, node, at, False)

    def expand_within(self, store: Store, node: int, at: int, moves: int) -> int:
        self.traffic.load(store, node)
        tight = moves < SPARE and self.chain.is_tight(moves)
        self._count_chain()
        return self._expand(store, node, at, tight)

    def _expand(self, store: Store, node: int, at: int, tight: bool) -> int:
        traffic, first = self.traffic, at
        last = self._mark_last_move(store, node) if self.reduced else -1
        for way in range(2 * self.lanes.count):
            v, least = way >> 1, self.chain.useful[way] if tight else 1
            if least > 16 or (v == last >> 1 and not (self.steps and way == last)):
                continue
            # If a move of an earlier vehicle stays clear of the last move, the two could have
            # been made in the other order.
            needed = v >= last >> 1
            cell, step, room = traffic.front[way], traffic.step[way], traffic.room[way]
            for squares in range(1, (min(room, 1) if self.steps else room) + 1):
                cell += step
                if traffic.owner[cell] >= 0:
                    break
                needed = needed or self.swept[cell] == self.stamp
                if needed and squares >= least:
                    store.copy(store, node, at, node)
                    word, change = at * self.width + (v >> 4), ONE * squares << 4 * (v & 15)
                    if way & 1:
                        store.keys[word] += change
                    else:
                        store.keys[word] -= change
                    at += 1
        self.work += self.lanes.count // 4 + at - first
        return at

    def _mark_last_move(self, store: Store, node: int) -> int:
        """Mark the cells that the move to a node swept. Returns its way, or -1 at the root."""
        parent = store.parents[node]
        if not parent:
            return -1
        v = 0
        while (
            store.keys[node * self.width + (v >> 4)] == store.keys[parent * self.width + (v >> 4)]
        ):
            v += 16
        while self._place(store, parent, v) == self.traffic.place[v]:
            v += 1
        old, new = self._place(store, parent, v), self.traffic.place[v]
        self.stamp += 1
        for index in range(min(old, new), max(old, new) + self.lanes.length[v]):
            self.swept[self.lanes.base[v] + index * self.lanes.stride[v]] = self.stamp
        return 2 * v + (new > old)

    def _place(self, store: Store, node: int, v: int) -> int:
        return store.keys[node * self.width + (v >> 4)] >> 4 * (v & 15) & 15

    def is_goal(self, store: Store, node: int) -> bool:
        return self._place(store, node, self.lanes.target) == self.lanes.exit_place

    def estimate(self, store: Store, node: int, enough: int) -> int:
        self.traffic.load(store, node)
        bound = self.chain.bound(enough)
        self._count_chain()
        return bound

    def _count_chain(self) -> None:
        self.work += self.chain.work
        self.chain.work = 0

    def term(self, index: int, store: Store, node: int) -> int:
        """`blockers`: the vehicles between the target and the exit."""
        traffic, target = self.traffic, self.lanes.target
        traffic.load(store, node)
        way = 2 * target + self.lanes.outward
        cell, step = traffic.front[way], traffic.step[way]
        blockers = 0
        for _ in range(abs(self.lanes.exit_place - traffic.place[target])):
            cell += step
            owner = traffic.owner[cell]
            blockers += owner >= 0 and owner != traffic.owner[cell - step]
        return blockers

    def unpack(self, state: int) -> Grid:
        return self.lanes.grid([state >> 4 * v & 15 for v in range(self.lanes.count)])

    def moves_along(self, path: list[int]) -> list[str]:
        slides = []
        for before, after in pairwise(path):
            v = ((before ^ after).bit_length() - 1) // 4
            slides.append((v, (after - before) >> 4 * v))
        return self.lanes.name(slides)


def place_in(state: int, v: int) -> int:
    return state >> 4 * v & 15


def after_slide(state: int, slide: tuple[int, int]) -> int:
    """A packed state with one vehicle at another place."""
    v, place = slide
    return state + ((place - place_in(state, v)) << 4 * v)
