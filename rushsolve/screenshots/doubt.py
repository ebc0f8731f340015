"""Judge the doubt: all that a true board would show, and this reading of the picture does not."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from rushsolve.families.rushhour.rules import Side
from rushsolve.screenshots.cells import Cell, Seam
from rushsolve.screenshots.colour import chroma
from rushsolve.screenshots.pieces import Layout, border, is_horizontal

CLEAR_LEAD = 0.45  # Over the second cheapest cover.
SAME_PAINT = 36  # How much the colour may change along a vehicle.
FAINT = 7  # A line that is fainter is none.


def is_plausible(layout: Layout) -> bool:
    """Any picture can be covered with pieces. On a board, they have one colour and an outline."""
    cells, driven = layout.cells, {cell for run in layout.vehicles for cell in run}
    if len(layout.vehicles) < max(len(layout.walls), 1):
        return False
    joins = {seam for run in layout.vehicles for seam in pairwise(run)}
    outlines = [seam for seam in cells.changes if seam not in joins and driven.intersection(seam)]
    inside, around = (
        median(border(cells.seams[seam], cells.changes[seam]) for seam in seams)
        for seams in (joins, outlines or joins)
    )
    if len(layout.vehicles) < 4 and max(layout.borders[seam] for seam in joins) > border(50, 10):
        return False  # A few letters of a logo would pass, so a few vehicles must be plain.
    is_stretched = not 1 / 1.1 < cells.aspect < 1.1
    # Dark cars on asphalt have faint outlines, but the floor shows all round them.
    stand_apart = not is_stretched and layout.gaps.issuperset(outlines) and not layout.gaps & joins
    return (
        median(cells.changes[seam] for seam in joins) < SAME_PAINT
        and (stand_apart or around > inside + 0.9 + is_stretched)
        and not _is_outside(layout)
    )


def _is_outside(layout: Layout) -> bool:
    """Whether the floor is only whole rows or columns at the rim, and so the page round a board."""
    cells, empty = layout.cells, layout.floor.cells
    rows = [{(row, col) for col in range(cells.width)} for row in (0, cells.height - 1)]
    cols = [{(row, col) for row in range(cells.height)} for col in (0, cells.width - 1)]
    return empty == set().union(*(line for line in rows + cols if line <= empty))


def doubts_on_pieces(layout: Layout) -> list[str]:
    return [*_walls(layout), *_vehicles(layout), *_outlines(layout), *_floor(layout)]


def named(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def _walls(layout: Layout) -> Iterator[str]:
    """Walls are grey, like each other, and unlike the vehicles."""
    cells, driven = layout.cells, [cell for run in layout.vehicles for cell in run]
    for wall in layout.walls:
        odd = cells.contrast(wall, layout.walls[0]) > 16
        if odd or not layout.is_grey(wall) or any(cells.contrast(wall, c) < 16 for c in driven):
            yield f"what stands at {named(wall)} is neither a vehicle nor clearly a wall"


def _vehicles(layout: Layout) -> Iterator[str]:
    if layout.lead < CLEAR_LEAD:
        yield f"the vehicles at {named(layout.disputed)} could be divided in another way"
    for run in layout.vehicles:
        # A windscreen may make a clear line, but it shows no floor and keeps the colour.
        clear = [seam for seam in pairwise(run) if layout.borders[seam] > layout.limit + 1.3]
        if any(seam in layout.gaps or layout.cells.changes[seam] > SAME_PAINT for seam in clear):
            yield f"the vehicle at {named(run[0])} may be two pieces"
    owner = {cell: run for run in layout.vehicles for cell in run}
    for (a, b), strength in layout.borders.items():
        if a in owner and b in owner and owner[a] != owner[b] and strength < layout.usual + 0.3:
            in_line = is_horizontal(owner[a]) == is_horizontal(owner[b]) == (a[0] == b[0])
            if in_line or layout.cells.seams[a, b] < FAINT:
                yield f"the vehicles at {named(a)} and {named(b)} may be one piece"


def _outlines(layout: Layout) -> Iterator[str]:
    """A vehicle ends where its cells do."""
    driven = {cell for run in layout.vehicles for cell in run}
    for seam, line in layout.cells.seams.items():
        for cell, other in seam, seam[::-1]:
            is_missing = cell in driven and other in layout.floor.cells and line < FAINT
            if is_missing and layout.cells.line_between(cell, other, reach=0.33) < FAINT:
                yield f"the vehicle at {named(cell)} doesn't line up with the cells"


def _floor(layout: Layout) -> Iterator[str]:
    limit, lines = layout.floor.clearest_line(layout.cells), layout.floor.lines(layout.cells)
    for seam, line in lines.items():
        if line > limit:
            yield f"something is drawn on the empty cell at {named(seam[0])}"


def doubts_on_extent(layout: Layout) -> list[str]:
    """Whether the board may go on past a side of the grid."""
    height, width = layout.cells.height, layout.cells.width
    sides: dict[Side, list[Seam]] = {
        "top": [((0, col), (-1, col)) for col in range(width)],
        "bottom": [((height - 1, col), (height, col)) for col in range(width)],
        "left": [((row, 0), (row, -1)) for row in range(height)],
        "right": [((row, width - 1), (row, width)) for row in range(height)],
    }
    if height != width and (layout.walls or layout.floor.usual_line(layout.cells) < FAINT):
        return [f"the board seems not to be square; if that is right, say --size {height}x{width}"]
    return [
        f"it is not clear where the board ends at the {side}, so give its --size"
        for side, pairs in sides.items()
        if layout.cells.room(side) > 0.75 and _may_go_on(layout, pairs)
    ]


def _may_go_on(layout: Layout, pairs: list[Seam]) -> bool:
    """`pairs` are the cells along a side, each with its neighbour outside."""
    cells, floor = layout.cells, layout.floor
    lines = {pair: cells.seams[min(pair), max(pair)] for pair in pairs}
    beyond = [outer for _, outer in pairs]
    for (a, b), line in lines.items():
        if a not in floor.cells and border(line, cells.contrast(a, b)) < layout.usual + 0.3:
            return True  # A vehicle reaches over.
    empty = [outer for outer in beyond if floor.shows_in(cells.middle(outer))]
    across_floor = [lines[a, b] for a, b in pairs if a in floor.cells and b in empty]
    if across_floor and median(across_floor) > floor.clearest_line(cells):
        return False  # A frame.
    others = [outer for outer in beyond if outer not in empty]
    is_usual = cells.height == cells.width == 6
    if len(others) == 1 and is_usual and chroma(cells.colour(others[0])) > 50:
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
