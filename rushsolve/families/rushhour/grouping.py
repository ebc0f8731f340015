"""Reorders a solution so that the slides of one vehicle come together, at the same steps."""

from rushsolve.families.rushhour.notation import read_slide
from rushsolve.families.rushhour.rules import RushHourRules

Slide = tuple[str, int, frozenset[int]]  # A label, a distance, and the cells that it sweeps.

FARTHEST = 200  # Slides that lie farther apart are left so; only a wandering solution has them.


def regroup(board: RushHourRules, solution: list[str]) -> list[str]:
    """Join two slides of a vehicle in one direction wherever the moves between them allow it."""
    slides = _sweeps(board, solution)
    joined = True
    while joined:
        joined, last = False, 1
        while last < len(slides):
            if _join(slides, last):
                joined = True
            else:
                last += 1
    return [f"{label}{distance:+}" for label, distance, _ in slides]


def _join(slides: list[Slide], last: int) -> bool:
    """Join a slide to its vehicle's one before, unless a chain of moves must come in between."""
    label, distance, cells = slides[last]
    before = range(last - 1, max(last - FARTHEST, 0) - 1, -1)
    first = next((index for index in before if slides[index][0] == label), None)
    if first is None or slides[first][1] * distance < 0:
        return False
    # Moves that sweep no cell in common may change places. Those that wait for the first slide,
    # or for one that does, go after the joined one; the others go before it.
    swept = set(slides[first][2])
    early, late = [], []
    for slide in slides[first + 1 : last]:
        if swept.isdisjoint(slide[2]):
            early.append(slide)
        elif cells.isdisjoint(slide[2]):
            late.append(slide)
            swept |= slide[2]
        else:
            return False
    whole = label, slides[first][1] + distance, slides[first][2] | cells
    slides[first : last + 1] = [*early, whole, *late]
    return True


def _sweeps(board: RushHourRules, solution: list[str]) -> list[Slide]:
    vehicles = {vehicle.label: vehicle for vehicle in board.vehicles}
    firsts = {label: row * board.width + col for label, row, col, _, _ in board.vehicles}
    slides = []
    for label, distance in map(read_slide, solution):
        stride = 1 if vehicles[label].horizontal else board.width
        low, high = sorted((firsts[label], firsts[label] + distance * stride))
        cells = range(low, high + vehicles[label].length * stride, stride)
        slides.append((label, distance, frozenset(cells)))
        firsts[label] += distance * stride
    return slides
