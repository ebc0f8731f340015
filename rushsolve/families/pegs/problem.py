"""Peg solitaire on the five parameters: a model for a puzzle of your own."""

from collections.abc import Iterator

from rushsolve.families.pegs.rules import Pegs
from rushsolve.search.problem import FiveParameters, Problem


def pegs_problem(puzzle: Pegs, metric: str) -> Problem:
    # A state has a bit for each hole with a peg. A jump flips three, of which two must be set.
    jumps = {
        f"{origin}-{to}": (1 << origin | 1 << over | 1 << to, 1 << origin | 1 << over)
        for (origin, to), over in puzzle.jumps.items()
    }

    def moves(pegs: int) -> Iterator[str]:
        return (name for name, (holes, needed) in jumps.items() if pegs & holes == needed)

    def apply(pegs: int, move: str) -> int:
        return pegs ^ jumps[move][0]

    def is_goal(pegs: int) -> bool:
        return pegs.bit_count() == 1

    def plain(pegs: int) -> frozenset[int]:
        return frozenset(hole for hole in range(pegs.bit_length()) if pegs >> hole & 1)

    initial = sum(1 << hole for hole in puzzle.start)
    # Every jump takes one peg, so all solutions are equally long.
    return FiveParameters(initial, moves, apply, int, is_goal, equally_long=True, plain=plain)
