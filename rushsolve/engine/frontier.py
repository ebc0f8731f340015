"""The nodes that wait to be expanded: a bucket queue, lowest score first."""

from array import array
from heapq import heappop, heappush
from typing import Any


class Frontier:
    """Among equal scores the oldest node comes first, unless `newest_first`.

    A bucket is a queue made of two stacks: nodes go into one, and come out of the other.
    """

    def __init__(self, newest_first: bool) -> None:
        self.newest_first = newest_first
        self.buckets: dict[Any, list[array[int]]] = {}
        self.scores: list[Any] = []  # A heap of the buckets' scores.
        self.score: Any = None  # Of the node popped last.

    def push(self, score: Any, node: int) -> None:
        bucket = self.buckets.get(score)
        if bucket is None:
            bucket = self.buckets[score] = [array("I"), array("I")]
            heappush(self.scores, score)
        bucket[self.newest_first].append(node)

    def pop(self) -> int:
        """The best node, or 0 if none is left."""
        if not self.scores:
            return 0
        self.score = self.scores[0]
        bucket = self.buckets[self.score]
        if not bucket[1]:
            bucket[0].reverse()
            bucket.reverse()
        node = bucket[1].pop()
        if not bucket[1] and not bucket[0]:
            del self.buckets[heappop(self.scores)]
        return node
