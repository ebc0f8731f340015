"""The answers of a class to one puzzle, each with the verdict that it deserves."""

import random
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any

import rushsolve

VERDICTS = "optimal", "solved", "illegal", "unfinished"


def answers(puzzle: rushsolve.Puzzle[Any], count: int) -> Iterator[tuple[str, list[str]]]:
    """Right ones, long ones, and failures that each stop at a position of their own."""
    chance = random.Random(1)
    best = rushsolve.solve(puzzle).solution or []
    for verdict in islice(cycle(VERDICTS), count):
        if verdict == "optimal":
            yield verdict, best
            continue
        moves = best[: chance.randrange(len(best) // 2)]
        now = puzzle.after(*moves)
        for _ in range(chance.randrange(20, 200)):
            moves.append(chance.choice(now.legal_moves()))
            now = now.after(moves[-1])
        if verdict == "solved":
            moves += rushsolve.solve(now).solution or []
        elif verdict == "illegal":
            moves += [f"{now.position.target}-5", *best[-10:]]
        yield verdict, moves
