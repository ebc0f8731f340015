"""Judge whether a grid is the whole board, or the board goes on past one of its sides."""

from itertools import pairwise
from statistics import median

from rushsolve.families.rushhour.rules import Side
from rushsolve.screenshots.cells import FAINT, Cell, Cells, Seam
from rushsolve.screenshots.colour import chroma
from rushsolve.screenshots.doubt import SAME_PAINT
from rushsolve.screenshots.lattice import USUAL_CELLS
from rushsolve.screenshots.pieces import Layout
from rushsolve.screenshots.target import find_target, marked_exit


def doubts_on_extent(layout: Layout, is_sized: bool) -> list[str]:
    """A size that was given settles what the picture leaves open, but not what it denies."""
    cells, sides = layout.cells, _sides(layout.cells)
    height, width = cells.height, cells.width
    roomy = {side: pairs for side, pairs in sides.items() if cells.room(side) > 0.75}
    if cut := [side for side, pairs in roomy.items() if _goes_on(layout, pairs)]:
        return [f"the board seems to go on at the {side}" for side in cut]
    if is_sized:
        return []
    if height != width and not _is_framed(layout):
        return [f"the board seems to be cut off; if it is whole, say --size {height}x{width}"]
    unclear = [side for side, pairs in roomy.items() if _may_go_on(layout, pairs)]
    # A larger square would go on in both directions.
    if not ({"top", "bottom"} & set(unclear) and {"left", "right"} & set(unclear)):
        unclear = [side for side in unclear if _is_more_floor(layout, sides[side])]
    return [
        f"it is not clear where the board ends at the {side}, so give its --size"
        for side in unclear or _margins(layout, sides)
    ]


def _margins(layout: Layout, sides: dict[Side, list[Seam]]) -> list[Side]:
    """The sides at which the cells may be the page round the board, or a ring of walls."""
    cells, floor = layout.cells, layout.floor
    edges = {side: [inner for inner, _ in pairs] for side, pairs in sides.items()}
    empty = {side for side, edge in edges.items() if floor.cells.issuperset(edge)}
    if cells.width > USUAL_CELLS and (empty >= {"top", "bottom"} or empty >= {"left", "right"}):
        return sorted(empty)
    inside = set(layout.taken).difference(*edges.values())
    return [
        side
        for side, (first, *others) in edges.items()
        if first not in floor.cells
        and layout.is_grey(first)
        and all(cells.contrast(first, cell) < 12 for cell in others)
        and all(cells.contrast(first, cell) > 12 for cell in inside)
    ]


def _is_more_floor(layout: Layout, pairs: list[Seam]) -> bool:
    """Whether what lies past a side is mostly like the floor, and ruled if that is."""
    cells, floor = layout.cells, layout.floor
    empty = [outer for _, outer in pairs if floor.shows_in(cells.middle(outer))]
    ruled = [cells.line_between(a, b) > FAINT for a, b in pairwise(empty)]
    is_alike = floor.usual_line(cells) < 2 * FAINT or 2 * sum(ruled) > len(ruled)
    return 2 * len(empty) >= len(pairs) and is_alike


def _sides(cells: Cells) -> dict[Side, list[Seam]]:
    """The cells along each side, each with its neighbour outside."""
    rows, cols = range(cells.height), range(cells.width)
    return {
        "top": [((0, col), (-1, col)) for col in cols],
        "bottom": [((cells.height - 1, col), (cells.height, col)) for col in cols],
        "left": [((row, 0), (row, -1)) for row in rows],
        "right": [((row, cells.width - 1), (row, cells.width)) for row in rows],
    }


def _is_framed(layout: Layout) -> bool:
    """Whether lines mark all the cells, and a plain margin with an exit lies round them."""
    cells = layout.cells
    for side, pairs in _sides(cells).items():
        steps = sum(cells.contrast(a, b) > 2 * FAINT for (_, a), (_, b) in pairwise(pairs))
        if cells.room(side) < 0.15 or steps > 2:  # An exit makes two.
            return False
    target = find_target(layout)
    has_exit = target is not None and marked_exit(layout, target.run) is not None
    return has_exit and not layout.walls and layout.floor.usual_line(cells) >= FAINT


def _goes_on(layout: Layout, pairs: list[Seam]) -> bool:
    cells, floor = layout.cells, layout.floor
    joined = (layout.usual + layout.limit) / 2
    for a, b in pairs:
        # Where each cell is a tile, lines cross the vehicles too, and only the colour tells.
        has_ended = cells.contrast(a, b) > 2 * SAME_PAINT and floor.shows_in(cells.middle(b))
        if (
            a not in floor.cells
            and not has_ended
            and cells.parting((min(a, b), max(a, b))) < joined
        ):
            return True  # A vehicle reaches over.
    taken = [b for _, b in pairs if not floor.shows_in(cells.middle(b))]
    painted = [b for b in taken if any(cells.contrast(b, run[0]) < 12 for run in layout.vehicles)]
    return len(painted) > 1 and len(taken) < len(pairs) - 1  # More vehicles, and more floor.


def _may_go_on(layout: Layout, pairs: list[Seam]) -> bool:
    cells, floor = layout.cells, layout.floor
    lines = {pair: cells.seams[min(pair), max(pair)] for pair in pairs}
    beyond = [outer for _, outer in pairs]
    empty = [outer for outer in beyond if floor.shows_in(cells.middle(outer))]
    across_floor = [lines[a, b] for a, b in pairs if a in floor.cells and b in empty]
    farther = [cells.line_between(a, b, 0.35) for a, b in pairs if a in floor.cells and b in empty]
    if farther and median(farther) > floor.clearest_line(cells):
        return False  # A frame.
    if len(farther) > 1 and min(farther) > 1.5 * floor.usual_line(cells) + 2 * FAINT:
        return False  # A faint one.
    others = [outer for outer in beyond if outer not in empty]
    is_usual = cells.height == cells.width == USUAL_CELLS
    if len(others) == 1 and is_usual and chroma(cells.colour(others[0])) > 30:
        return False  # A sign for the exit.
    divided = sum(cells.line_between(a, b) > FAINT * 1.5 for a, b in pairwise(beyond))
    if divided >= 2 and empty:
        return True  # More cells.
    if others[1:] or (across_floor and min(across_floor) > FAINT):
        return False
    # Nothing but floor follows, so only the pieces tell where the board ends.
    is_reached = any(inner not in floor.cells for inner, _ in pairs)
    is_closed = median(cells.line_between(b, _past(a, b)) for a, b in pairs) > FAINT
    is_open = bool(across_floor) or is_closed
    return is_open and (
        is_closed or not is_reached or cells.height != cells.width or cells.width < 6
    )


def _past(inner: Cell, outer: Cell) -> Cell:
    return 2 * outer[0] - inner[0], 2 * outer[1] - inner[1]
