"""The space of any sliding-block puzzle. The cells of a board are the bits of two words."""

from rushsolve.engine import bitwise
from rushsolve.engine.buffers import COMPILED, table, zeros
from rushsolve.engine.space import Space
from rushsolve.engine.store import Store
from rushsolve.families.blocks.places import Layout
from rushsolve.families.blocks.rules import Placement

WORD = (1 << 64) - 1
MAX_WORDS = 64  # In a state. A board of 100 cells never needs even half as many.
DIRECTIONS = "UDLR"


class BlockSpace(Space):
    """A `reduced` space keeps the smaller of a state and its mirror image. It skips moves that only
    continue the last move, and tries moves that commute in one order only."""

    def __init__(self, layout: Layout, metric: str, reduced: bool) -> None:
        self.layout = layout
        places = layout.places
        self.can_turn, self.long_moves = metric == "moves", metric != "steps"
        self.skips_moves = reduced
        self.mirrored = reduced and places.images is not None
        if places.images is not None:
            self.image = places.images
        self.low, self.high, self.beside = places.low, places.high, places.beside
        self.word, self.bits, self.span = places.word, places.bits, places.span
        self.rank = places.rank
        self.seen, self.visit = zeros("Q", len(places.all)), 0
        self.floor_low, self.floor_high = places.board.floor & WORD, places.board.floor >> 64
        self.pieces = len(layout.start)
        if not COMPILED:  # C arrays start as zeros.
            self.key = table(2 * MAX_WORDS)  # The loaded state, followed by its mirror image.
            self.place_of = table(128)  # The place of each of its pieces.
            self.queue, self.came_from = table(128), table(128)  # `came_from` indexes `queue`.
            self.flags, self.wanted, self.goal_mask = table(64), table(64), table(64)
            self.flag_place = table(64 * MAX_WORDS)  # A flag's place, by word and `hash_bit`.
            self.field_bit, self.field_mask, self.field_first = table(128), table(128), table(128)
        branching = self.pieces * places.max_per_kind + 1
        Space.__init__(self, self.pack(layout.start), places.width, branching)
        if len(places.goals) == self.pieces:
            self.goals = [self.pack(places.goals)]
        self._tabulate_packing()

    def _tabulate_packing(self) -> None:
        places = self.layout.places
        for bit, place in places.flags.items():
            self.flags[bit // 64] |= self.bits[place]
            self.flag_place[bit // 64 * 64 + bitwise.hash_bit(self.bits[place])] = place
        self.fields = len(places.fields)
        for at, (bit, size, first) in enumerate(places.fields):
            self.field_bit[at], self.field_first[at] = bit, first
            self.field_mask[at] = (1 << size) - 1
        for place in places.goals:
            self.wanted[self.word[place]] |= self.bits[place]
            self.goal_mask[self.word[place]] |= self.span[place]

    def pack(self, taken: list[int]) -> int:
        places = self.layout.places
        state = places.pack(taken)
        return min(state, places.pack_image(taken)) if self.mirrored else state

    def load(self, store: Store, node: int) -> None:
        """Finds where a node's pieces stand, and which cells they leave empty."""
        width, count = self.width, self.fields
        for word in range(width):
            self.key[word], self.key[MAX_WORDS + word] = store.keys[node * width + word], 0
            flags = self.key[word] & self.flags[word]
            while flags:
                self.place_of[count] = self.flag_place[word * 64 + bitwise.hash_bit(flags & -flags)]
                flags &= flags - 1
                count += 1
        for at in range(self.fields):
            bit = self.field_bit[at]
            number = self.key[bit >> 6] >> (bit & 63) & self.field_mask[at]
            self.place_of[at] = self.field_first[at] + number
        self._find_empty()

    def _find_empty(self) -> None:
        low, high = self.floor_low, self.floor_high
        for at in range(self.pieces):
            low ^= self.low[self.place_of[at]]
            high ^= self.high[self.place_of[at]]
        self.empty_low, self.empty_high = low, high

    def _can_move(self, place: int) -> bool:
        low, high = ~(self.empty_low | self.low[place]), ~(self.empty_high | self.high[place])
        can = False
        for direction in range(4):
            near = self.beside[4 * place + direction]
            can |= (self.low[near] & low | self.high[near] & high) == 0
        return can

    def _reach(self, place: int) -> int:
        """Queues a piece's place and every place it can move to. Returns the queue's length."""
        low, high = ~(self.empty_low | self.low[place]), ~(self.empty_high | self.high[place])
        self.visit += 1
        self.queue[0], self.seen[place] = place, self.visit
        head, end = 0, 1
        if not self.can_turn:
            for direction in range(4):
                head, near = 0, self.beside[4 * place + direction]
                while not self.low[near] & low | self.high[near] & high:
                    self.queue[end], self.came_from[end] = near, head
                    head, end = end, end + 1
                    near = self.beside[4 * near + direction] * self.long_moves
            return end
        while head < end:
            place = self.queue[head]
            for direction in range(4):  # No `if` here: it would often be mispredicted.
                near = self.beside[4 * place + direction]
                self.queue[end], self.came_from[end] = near, head
                fits = (self.low[near] & low | self.high[near] & high) == 0
                end += fits & (self.seen[near] != self.visit)
                self.seen[near] = self.visit
            head += 1
        return end

    def _toggle(self, place: int) -> None:
        """Adds a piece to the loaded state and its mirror image, or removes it."""
        self.key[self.word[place]] ^= self.bits[place]
        if self.mirrored:
            image = self.image[place]
            self.key[MAX_WORDS + self.word[image]] ^= self.bits[image]

    def _stage(self, store: Store, at: int) -> None:
        width, side = self.width, 0
        if self.mirrored:
            word = width - 1
            while word and self.key[word] == self.key[MAX_WORDS + word]:
                word -= 1
            side = MAX_WORDS * (self.key[MAX_WORDS + word] < self.key[word])
        for word in range(width):
            store.keys[at * width + word] = self.key[side + word]

    def expand(self, store: Store, node: int, at: int) -> int:
        self.load(store, node)
        last = self._last_moved(store, store.parents[node])
        last_low = last_high = 0
        if last:
            self._sweep(self._reach(last))
            last_low, last_high = self.swept_low, self.swept_high
        first, movers = at, 0
        for piece in range(self.pieces):
            place = self.place_of[piece]
            if self.mirrored:
                image = self.image[place]
                self.key[MAX_WORDS + self.word[image]] ^= self.bits[image]
            self.place_of[movers] = place
            movers += self._can_move(place) & ((place != last) | (not self.can_turn))
        for piece in range(movers):
            place = self.place_of[piece]
            end = self._reach(place)
            self._sweep(end)
            # A move that touches no cell of the last move commutes with it, so one order is enough.
            is_clear = not self.swept_low & last_low | self.swept_high & last_high
            min_rank = self.rank[last] * is_clear
            self._toggle(place)
            for index in range(1, end):
                near = self.queue[index]
                self._toggle(near)
                self._stage(store, at)
                self._toggle(near)
                store.parents[at] = node
                at += self.rank[near] >= min_rank
            self._toggle(place)
        self.work += at - first
        return at

    def _last_moved(self, store: Store, parent: int) -> int:
        """The place where the last move ended, or 0 if it is ambiguous or nothing is skipped."""
        if not (self.skips_moves and parent):
            return 0
        first = parent * self.width
        changes = last = image_changes = last_of_image = 0
        for piece in range(self.pieces):
            place = self.place_of[piece]
            is_new = store.keys[first + self.word[place]] & self.span[place] != self.bits[place]
            changes, last = changes + is_new, last + place * is_new
            if self.mirrored:
                image = self.image[place]
                is_new = store.keys[first + self.word[image]] & self.span[image] != self.bits[image]
                image_changes += is_new
                last_of_image += place * is_new
        if changes != 1:
            return last_of_image
        return last if image_changes != 1 else 0

    def _sweep(self, end: int) -> None:
        """Sets `swept_low` and `swept_high` to the cells that the queued places cover."""
        low = high = 0
        for index in range(end):
            low |= self.low[self.queue[index]]
            high |= self.high[self.queue[index]]
        self.swept_low, self.swept_high = low, high

    def is_goal(self, store: Store, node: int) -> bool:
        for word in range(self.width):
            if store.keys[node * self.width + word] & self.goal_mask[word] != self.wanted[word]:
                return False
        return True

    def unpack(self, state: int) -> Placement:
        """Pieces of a kind get their labels in the order in which they stood at the start."""
        places, _, start = self.layout
        now = dict(zip(sorted(start), places.unpack(state), strict=True))
        return tuple([places.all[now[place]][1] for place in start])

    def moves_along(self, path: list[int]) -> list[str]:
        """Replays the path with the real pieces, since its states may be mirror images."""
        places, labels, start = self.layout
        for piece in range(self.pieces):
            self.place_of[piece] = start[piece]
        state = places.pack(start)
        image = places.pack_image(start) if self.mirrored else 0
        moves: list[str] = []
        last = -1
        for wanted in path[1:]:
            piece, index = self._find_move(state ^ wanted, image ^ wanted)
            old, new = self.place_of[piece], self.queue[index]
            self.place_of[piece] = new
            state ^= places.codes[old] ^ places.codes[new]
            if self.mirrored:
                image ^= places.codes[self.image[old]] ^ places.codes[self.image[new]]
            if piece != last or self.long_moves:  # Single steps of a piece are joined.
                moves.append(labels[piece] + ":")
            moves[len(moves) - 1] += self._route(index)
            last = piece
        return moves

    def move_between(self, state: int, child: int) -> str:
        places, labels, start = self.layout
        now = dict(zip(sorted(start), places.unpack(state), strict=True))  # As in `unpack`.
        for piece in range(self.pieces):
            self.place_of[piece] = now[start[piece]]
        piece, index = self._find_move(state ^ child, 0)
        return f"{labels[piece]}:{self._route(index)}"

    def follow(self, state: Placement, before: int, after: int) -> tuple[str, Placement]:
        places, labels, start = self.layout
        taken = [
            places.number[places.all[at][0], cells] for at, cells in zip(start, state, strict=True)
        ]
        for piece in range(self.pieces):
            self.place_of[piece] = taken[piece]
        image = places.pack_image(taken) if self.mirrored else 0
        piece, index = self._find_move(places.pack(taken) ^ after, image ^ after)
        child = (*state[:piece], places.all[self.queue[index]][1], *state[piece + 1 :])
        return f"{labels[piece]}:{self._route(index)}", child

    def _find_move(self, change: int, change_of_image: int) -> tuple[int, int]:
        """Finds the move that flips these bits. Returns its piece and its index in the queue."""
        codes = self.layout.places.codes
        self._find_empty()
        for piece in range(self.pieces):
            old = self.place_of[piece]
            for index in range(1, self._reach(old)):
                new = self.queue[index]
                if codes[old] ^ codes[new] == change or (
                    self.mirrored
                    and codes[self.image[old]] ^ codes[self.image[new]] == change_of_image
                ):
                    return piece, index
        raise RuntimeError("no move leads from one state of the path to the next")

    def _route(self, index: int) -> str:
        route = ""
        while index:
            came_from, direction = self.queue[self.came_from[index]], 0
            while self.beside[4 * came_from + direction] != self.queue[index]:
                direction += 1
            route, index = DIRECTIONS[direction] + route, self.came_from[index]
        return route
