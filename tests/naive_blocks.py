"""Sliding blocks in the plainest way, to check the search against, and random boards for it."""

from collections import Counter

STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)
SHAPES = [[(0, 0)], [(0, 0), (0, 1)], [(0, 0), (1, 0)]] * 3 + [
    [(0, 0), (0, 1), (1, 0), (1, 1)],
    [(0, 0), (1, 0), (1, 1)],
    [(0, 1), (1, 0), (1, 1)],
    [(0, 0), (0, 1), (0, 2), (1, 1)],
    [(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)],
]


def cells_by_sign(rows):
    signs = {}
    for r, row in enumerate(rows):
        for c, sign in enumerate(row):
            signs[sign] = signs.get(sign, frozenset()) | {(r, c)}
    return signs


class Naive:
    """A state is a set of pairs: a label, or None for a piece that the goal omits, and cells."""

    def __init__(self, start, goal, metric):
        signs, wanted = cells_by_sign(start), cells_by_sign(goal)
        self.metric = metric
        self.floor = frozenset().union(*(cells for k, cells in signs.items() if k != "#"))
        self.goal = {pair for pair in wanted.items() if pair[0] not in ".#"}
        self.start = frozenset(
            (k if k in wanted else None, cells) for k, cells in signs.items() if k not in ".#"
        )

    def children(self, state):
        empty = self.floor.difference(*(cells for _, cells in state))
        for label, cells in state:
            for place in self.places(cells, empty | cells):
                yield state - {(label, cells)} | {(label, place)}

    def places(self, cells, free):
        seen, queue = {cells}, [(cells, STEPS)]
        for place, steps in queue:
            for down, right in steps:
                near = frozenset((r + down, c + right) for r, c in place)
                if near <= free and near not in seen:
                    seen.add(near)
                    onward = {"moves": STEPS, "slides": [(down, right)], "steps": []}
                    queue.append((near, onward[self.metric]))
        return seen - {cells}

    def survey(self, most=10**9):
        """The states, the goals, the fewest moves and the shortest solutions. None if too many."""
        layer, seen = {self.start: 1}, {self.start}
        depth, fewest, solutions = 0, None, 0
        while layer:
            if fewest is None and (solutions := sum(layer[s] for s in layer if self.goal <= s)):
                fewest = depth
            following = Counter()
            for state, ways in layer.items():
                following.update({c: ways for c in self.children(state) if c not in seen})
                if len(seen) + len(following) > most:
                    return None
            seen.update(following)
            layer, depth = following, depth + 1
        return len(seen), sum(self.goal <= state for state in seen), fewest, solutions


def random_board(rng, height, width, empty, labels="ABCDEFGHIJKLMNOPQRSTUVWXYZ", mirror=None):
    """Rows of signs. With `mirror`, the board is its own image, but for the labels."""
    rows = [["."] * width for _ in range(height)]
    free = {(r, c) for r in range(height) for c in range(width)}
    signs = ["#"] * rng.choice([0, 0, 1, 2]) + rng.sample(labels, len(labels))
    for _ in range(20 * len(free)):
        top, left = rng.randrange(height), rng.randrange(width)
        shape = [(0, 0)] if signs[:1] == ["#"] else rng.choice(SHAPES)
        cells = frozenset((top + r, left + c) for r, c in shape)
        parts = list(dict.fromkeys([cells, frozenset(map(mirror or tuple, cells))]))
        both = frozenset().union(*parts)
        fits = both <= free and len(both) == sum(map(len, parts))
        if fits and len(free - both) >= empty and len(signs) > 1:
            free -= both
            for part in parts:
                sign = "#" if signs[0] == "#" else signs.pop()
                for r, c in part:
                    rows[r][c] = sign
            signs = signs[signs[:1] == ["#"] :]
    return rows


def shuffled(rng, rows, steps):
    """After so many random steps."""
    signs = cells_by_sign(rows)
    empty = signs.pop(".")
    for _ in range(steps * 10):
        label, (down, right) = rng.choice(sorted(signs)), rng.choice(STEPS)
        near = frozenset((r + down, c + right) for r, c in signs[label])
        if label != "#" and near <= empty | signs[label]:
            empty, signs[label] = (empty | signs[label]) - near, near
    at = {cell: sign for sign, cells in signs.items() for cell in cells}
    return [[at.get((r, c), ".") for c in range(len(rows[0]))] for r in range(len(rows))]


def only(rows, labels):
    return [[sign if sign in labels else "." for sign in row] for row in rows]


def as_text(start, goal, between=""):
    start, goal = ("\n".join(map(between.join, rows)) for rows in (start, goal))
    return f"kind: blocks\nstart:\n{start}\ngoal:\n{goal}\n"
