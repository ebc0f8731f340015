"""Judge the doubt: all that a true board would show, and this reading of the picture does not."""

from collections.abc import Iterator
from itertools import pairwise
from math import isqrt
from statistics import median

from rushsolve.screenshots.cells import FAINT, FLANK, Cell, Seam
from rushsolve.screenshots.colour import TINT, chroma, distance
from rushsolve.screenshots.floor import joins_of
from rushsolve.screenshots.outlines import is_hatched
from rushsolve.screenshots.pieces import Layout, is_horizontal
from rushsolve.screenshots.seams import border

CLEAR_LEAD = 0.45  # Over the second cheapest cover.
SAME_PAINT = 28  # How much the colour may change along a vehicle.


def is_plausible(layout: Layout) -> bool:
    """Any picture can be covered with pieces. On a board, they have one colour and an outline."""
    cells, driven = layout.cells, {cell for run in layout.vehicles for cell in run}
    if len(layout.vehicles) < max(len(layout.walls), 1):
        return False
    if len(layout.walls) > 1 and _is_half_chequered(layout):
        return False
    joins = joins_of(layout.vehicles)
    outlines = [seam for seam in cells.changes if seam not in joins and driven.intersection(seam)]
    inside, around = (median(map(cells.border, seams)) for seams in (joins, outlines or joins))
    if len(layout.vehicles) < 4 and max(map(cells.border, joins)) > border(50, 10):
        return False  # A few letters of a logo would pass, so a few vehicles must be plain.
    is_stretched = not 1 / 1.1 < cells.aspect < 1.1
    # Dark cars on asphalt have faint outlines, but the floor shows all round them.
    stand_apart = not is_stretched and layout.gaps.issuperset(outlines) and not layout.gaps & joins
    shaped = median(map(cells.parting, outlines or joins)) - median(map(cells.parting, joins))
    stand_out = around > inside + 0.9 + 0.5 * is_stretched or shaped > 2 + is_stretched
    return (
        _keep_their_colours(layout)
        and (stand_apart or stand_out)
        and not _is_outside(layout)
        and not _are_tiles(layout, joins)
    )


def _is_half_chequered(layout: Layout) -> bool:
    """Whether the walls may be just the other squares of a chequered floor."""
    floor, walls = ({sum(cell) % 2 for cell in each} for each in (layout.floor.cells, layout.walls))
    return len(layout.floor.cells) > 2 and floor.isdisjoint(walls)


def _keep_their_colours(layout: Layout) -> bool:
    """Light that falls from one side may change the vehicles that lie one way, but not all."""
    paints: dict[bool, list[float]] = {True: [], False: []}
    for run in layout.vehicles:
        paints[is_horizontal(run)] += [layout.cells.paints[seam] for seam in pairwise(run)]
    is_one_way_even = any(len(way) > 2 and median(way) < SAME_PAINT / 4 for way in paints.values())
    return median(paints[True] + paints[False]) < SAME_PAINT * (2.5 if is_one_way_even else 1)


def _are_tiles(layout: Layout, joins: frozenset[Seam]) -> bool:
    """Whether like cells were joined here and parted there, though the same line runs between."""
    cells = layout.cells
    for first, *_ in layout.vehicles:
        like = {cell for cell in layout.taken if cells.contrast(cell, first) < 12}
        seams = [seam for seam in layout.borders if like.issuperset(seam)]
        joined = [cells.seams[seam] for seam in seams if seam in joins]
        parted = [cells.seams[s] for s in seams if s not in joins and s not in layout.gaps]
        if min(len(joined), len(parted)) > 2 and median(parted) < 1.5 * median(joined) + 3:
            return True
    return False


def _is_outside(layout: Layout) -> bool:
    """Whether the floor is only whole rows or columns at the rim, and so the page round a board."""
    empty = layout.floor.cells
    return empty == set().union(*(edge for edge in layout.cells.edges if edge <= empty))


def doubts_on_pieces(layout: Layout) -> list[str]:
    return [
        *_walls(layout),
        *_vehicles(layout),
        *_outlines(layout),
        *_floor(layout),
        *_hidden(layout),
    ]


def named(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def _walls(layout: Layout) -> Iterator[str]:
    """Walls are grey, like each other, and unlike the vehicles. Among outlines, hatched too."""
    cells, driven = layout.cells, [cell for run in layout.vehicles for cell in run]
    for wall in layout.walls:
        odd = cells.contrast(wall, layout.walls[0]) > 32
        is_like = any(cells.contrast(wall, cell) < 16 for cell in [*driven, *layout.floor.cells])
        is_like = is_like or _may_be_paint(layout, wall)
        is_drawn = bool(layout.floor.covered) and is_hatched(cells, wall)
        if not layout.is_grey(wall) or ((odd or is_like) and not is_drawn):
            yield f"what stands at {named(wall)} is neither a vehicle nor clearly a wall"


def _may_be_paint(layout: Layout, cell: Cell) -> bool:
    """Among drawn cars, a lone cell may hold just a small manhole or a faint tint."""
    cells, floor = layout.cells, layout.floor
    spots = cells.middle(cell)
    side = isqrt(len(spots))
    corners = distance(spots[[0, side - 1, -side, -1], None], floor.colours).min(axis=1)
    is_small = bool((corners < floor.tolerance).sum() > 2)
    is_tint = cell in floor.blank(cells) and _is_faint(layout, cell)
    return floor.has_drawn_cars(cells) and (is_small or is_tint)


def _vehicles(layout: Layout) -> Iterator[str]:
    if layout.lead < CLEAR_LEAD:
        yield f"the vehicles at {named(layout.disputed)} could be divided in another way"
    is_drawn = layout.floor.has_drawn_cars(layout.cells)
    for run in layout.vehicles:
        if any(_is_cut(layout, seam) for seam in pairwise(run)):
            yield f"the vehicle at {named(run[0])} may be two pieces"
        elif is_drawn and any(_is_blank(layout, seam) for seam in pairwise(run)):
            yield f"what stands at {named(run[0])} is not drawn like the other vehicles"
    owner = {cell: run for run in layout.vehicles for cell in run}
    for (a, b), strength in layout.borders.items():
        if a in owner and b in owner and owner[a] != owner[b] and strength < layout.usual + 0.3:
            in_line = is_horizontal(owner[a]) == is_horizontal(owner[b]) == (a[0] == b[0])
            if in_line or layout.cells.seams[a, b] < FAINT:
                yield f"the vehicles at {named(a)} and {named(b)} may be one piece"


def _is_blank(layout: Layout, seam: Seam) -> bool:
    """Whether a part of a drawn car has no sides and no detail, and so may be a tint or a wall."""
    cells = layout.cells
    blank = layout.floor.blank(cells).intersection(seam)
    if len(blank) == 1 and cells.paints[seam] < SAME_PAINT:
        return False  # The middle of a lorry.
    is_grey = len(blank) == 2 and all(map(layout.is_grey, blank))
    return cells.flanks[seam] < FAINT and (is_grey or any(_is_faint(layout, c) for c in blank))


def _is_faint(layout: Layout, cell: Cell) -> bool:
    return bool(distance(layout.cells.colour(cell), layout.floor.colours).min() < 1.25 * TINT)


def _is_cut(layout: Layout, seam: Seam) -> bool:
    """A windscreen may make a clear line, but it shows no floor and keeps the colour."""
    cells, excess = layout.cells, layout.borders[seam] - layout.limit
    if seam in layout.gaps:
        return excess > 0.8 or (excess > 0 and layout.borders[seam] > layout.usual + 2)
    return excess > 0.8 and (cells.paints[seam] > SAME_PAINT or cells.notches[seam] > 2 * FLANK)


def _outlines(layout: Layout) -> Iterator[str]:
    """A vehicle ends where its cells do."""
    driven = {cell for run in layout.vehicles for cell in run}
    for seam, line in layout.cells.seams.items():
        for cell, other in seam, seam[::-1]:
            is_missing = cell in driven and other in layout.floor.cells and line < FAINT
            if is_missing and layout.cells.line_between(cell, other, reach=0.33) < FAINT:
                yield f"the vehicle at {named(cell)} doesn't line up with the cells"


def _floor(layout: Layout) -> Iterator[str]:
    if layout.floor.may_be_lined(layout.cells):
        return
    limit, lines = layout.floor.clearest_line(layout.cells), layout.floor.lines(layout.cells)
    for seam, line in lines.items():
        if line > limit:
            yield f"something is drawn on the empty cell at {named(seam[0])}"
        elif line < FAINT and sum(other > 3 * FAINT for other in lines.values()) > 0.8 * len(lines):
            yield f"a vehicle of the floor's colour may stand at {named(seam[0])}"


def _hidden(layout: Layout) -> Iterator[str]:
    """What has nearly the floor's colour may show by its pattern alone."""
    cells, empty = layout.cells, layout.floor.cells
    blank = empty & layout.floor.blank(cells)
    bricks = [c for c in sorted(empty - blank) if all(cells.contrast(c, b) > 20 for b in blank)]
    if len(bricks) > 1:  # One may be the exit's sign.
        yield f"what stands at {named(bricks[0])} may be a wall"
    if chroma(cells.colours[1:-1, 1:-1]).max() < FAINT:
        details = {cell: cells.detail(cell) for cell in sorted(empty)}
        for cell, detail in details.items():
            if detail > 2 * (min(details.values()) + FAINT):
                yield f"something is drawn on the empty cell at {named(cell)}"
