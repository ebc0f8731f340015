"""The nodes that wait to be expanded: a bucket queue, lowest score first."""

from array import array
from heapq import heappop, heappush
from typing import Any


class Frontier:
    """Among equal scores the newest node comes first, which follows one lead to its end."""

    def __init__(self) -> None:
        self.buckets: dict[Any, array[int]] = {}
        self.scores: list[Any] = []  # A heap of the buckets' scores.
        self.score: Any = None  # Of the node popped last.

    def push(self, score: Any, node: int) -> None:
        bucket = self.buckets.get(score)
        if bucket is None:
            bucket = self.buckets[score] = array("I")
            heappush(self.scores, score)
        bucket.append(node)

    def pop(self) -> int:
        """The best node, or 0 if none is left."""
        if not self.scores:
            return 0
        self.score = self.scores[0]
        bucket = self.buckets[self.score]
        node = bucket.pop()
        if not bucket:
            del self.buckets[heappop(self.scores)]
        return node
