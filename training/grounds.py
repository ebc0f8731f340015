"""The floor, frame, exit and walls of a flat board."""

from itertools import product
from random import choice, randint, uniform

from PIL import Image

from training.boards import Board
from training.pen import (
    BLACK,
    FONTS,
    WHITE,
    Colour,
    Pen,
    any_colour,
    chance,
    difference,
    faded,
    hsv,
    line_width,
    mix,
    offset,
    quiet_colour,
    shade,
    vary,
    weighted,
)


def draw_frame(pen: Pen, board: Board, floor: Colour, page: Colour) -> float:
    """Draw what lies round the cells, and return how far it reaches."""
    rows, cols = board.rows, board.cols
    if chance(0.08):
        return _draw_exit_column(pen, board, floor, page)
    kind = weighted(none=2.2, line=3, rim=4, thick=1.2, ring=0.9)
    colour = choice([BLACK, offset(floor, uniform(0.2, 0.8)), quiet_colour(), any_colour()])
    padding = uniform(0, 0.16) * chance(0.35) * (kind != "ring")
    width = {"none": 0, "line": uniform(0.02, 0.08), "rim": uniform(0.08, 0.35), "ring": 1}
    reach = padding + width.get(kind, uniform(0.35, 1.1))
    if kind in ("ring", "thick") and difference(colour, floor) < 40:
        colour = offset(floor, 0.5)
    radius = uniform(0, 0.4) * chance(0.4)
    outer = -reach, -reach, cols + reach, rows + reach
    if chance(0.15):
        pen.moved(0.08, 0.1).box(*outer, faded(BLACK, 0.3), radius)
    pen.box(*outer, colour, radius)
    if reach > 0.2 and chance(0.35):
        pen.texture(*outer, uniform(0.1, 0.5))
    if reach > 0.15 and chance(0.3):
        pen.bevel(*outer, reach * uniform(0.2, 0.6), uniform(0.1, 0.5))
    if kind == "ring" and chance(0.7):
        line = choice([offset(colour, 0.3), floor, BLACK])
        for at in range(max(rows, cols) + 1):
            pen.line([(min(at, cols), -1), (min(at, cols), rows + 1)], line)
            pen.line([(-1, min(at, rows)), (cols + 1, min(at, rows))], line)
    elif kind in ("ring", "thick") and chance(0.35):  # Kerb stones, bushes or bollards.
        other, step = any_colour(), choice([1, uniform(0.3, 1)])
        if chance(0.3):
            pen.box(*outer, colour := floor)
        for at in (number - 0.5 for number in range(int(cols / step) + 2)):
            for y in -reach / 2, rows + reach / 2:
                pen.oval(at * step, y, step / 3, reach / 3, other)
            for x in -reach / 2, cols + reach / 2:
                pen.oval(x, at * step * rows / cols, reach / 3, step / 3, other)
    pen.box(-padding, -padding, cols + padding, rows + padding, floor, radius * (padding > 0.05))

    gap = choice([floor, floor, page])
    board.shows_exit = reach - padding > 0 and difference(gap, colour) > 30 and chance(0.7)
    if board.shows_exit:
        inset = uniform(-0.04, 0.08)
        pen.box(cols, board.lane + inset, cols + reach + 0.02, board.lane + 1 - inset, gap)
    return reach


def _draw_exit_column(pen: Pen, board: Board, floor: Colour, page: Colour) -> float:
    """No frame, but one more column of cells, of which one is the exit."""
    pen.box(0, 0, board.cols, board.rows, floor)
    filler = choice([page, offset(floor, uniform(0.05, 0.8)), any_colour()])
    way_out = choice([hsv(uniform(95, 150), uniform(0.5, 1), uniform(0.5, 1))] * 3 + [any_colour()])
    inset, edge = uniform(0, 0.06) * chance(0.7), choice([None, BLACK, offset(floor, 0.2)])
    for row in range(board.rows):
        cell = pen.moved(board.cols, row)
        fill = way_out if row == board.lane else filler
        cell.box(inset, inset, 1 - inset, 1 - inset, fill, 0, edge, 0.015)
        if row == board.lane and chance(0.7):
            cell.text(0.5, 0.5, "K", uniform(0.3, 0.6), choice([BLACK, WHITE]), choice(FONTS))
    return 0


def draw_exit_sign(pen: Pen, board: Board, reach: float, floor: Colour) -> None:
    if not chance(0.3 if board.shows_exit else 0.45):
        return
    board.shows_exit = True
    pen = pen.moved(board.cols, board.lane)
    red, green = hsv(uniform(-8, 8), 0.85, 0.9), hsv(uniform(95, 160), 0.8, uniform(0.6, 0.95))
    colour = choice([red, red, green, green, hsv(52, 0.9, 1), offset(floor, 0.8), any_colour()])
    kind = weighted(bar=3, arrow=3, cell=1.5, word=1.2, road=0.6)
    if kind == "bar":
        start = uniform(-0.1, 0.03)
        pen.box(start, 0.03, start + max(uniform(0.08, 0.3), reach * chance(0.5)), 0.97, colour)
    elif kind == "arrow":
        pen.arrow(uniform(0.1, 0.6), 0.5, uniform(0.15, 0.35), colour)
    elif kind == "cell":
        pen.box(0.04, 0.04, 0.96, 0.96, colour, uniform(0, 0.15))
        pen.text(0.5, 0.5, choice(["K", "", ">"]), 0.45, offset(colour, 0.9), choice(FONTS))
    elif kind == "word":
        pen.text(uniform(0.45, 0.6), 0.5, choice(["EXIT", "Exit", "OUT"]), 0.35, colour, "figbo")
    else:
        pen.box(0, 0, uniform(1, 3), 1, floor, 0, colour)


def draw_grid(pen: Pen, board: Board, ink: Colour, width: float) -> None:
    for row in range(board.rows + 1):
        pen.line([(0, row), (board.cols, row)], ink, width)
    for col in range(board.cols + 1):
        pen.line([(col, 0), (col, board.rows)], ink, width)


def _draw_pattern(pen: Pen, board: Board, floor: Colour, ink: Colour) -> None:
    """Paving, rivets or parking bays: one motif again and again, and not always once in a cell."""
    side, repeats = 40, choice([1, 1, 1, 2, uniform(0.6, 2.5)])
    motif = Pen(Image.new("RGB", (side, side), floor), (0, 0), (side, 0), (0, side))
    for _ in range(randint(1, 4)):
        x, y, size = choice([0, uniform(0, 0.5)]), choice([0, uniform(0, 0.5)]), uniform(0.02, 0.12)
        colour, kind = faded(ink, uniform(0.2, 1)), weighted(spot=1, line=1, frame=1)
        for quarter in (motif.moved(a, b, 1 - 2 * a, 1 - 2 * b) for a in (0, 1) for b in (0, 1)):
            if kind == "spot":
                quarter.oval(x, y, size, size, colour)
            elif kind == "line":
                quarter.line([(x, 0), (x, 0.5 - y)], colour, size / 2)
        if kind == "frame":
            motif.box(x / 2, x / 2, 1 - x / 2, 1 - x / 2, None, y, colour, size / 2)
    paving = Image.new(
        "RGBA", (round(board.cols * repeats * side), round(board.rows * repeats * side))
    )
    for corner in product(range(0, paving.width, side), range(0, paving.height, side)):
        paving.paste(motif.image, corner)
    pen.paste(0, 0, board.cols, board.rows, paving)


def draw_floor(pen: Pen, board: Board, floor: Colour) -> Colour:
    """Return the colour that an empty cell has."""
    rows, cols = board.rows, board.cols
    kind = weighted(
        plain=2.5, lines=5, tiles=3.5, chequers=0.6, dashes=0.6, dots=0.3, studs=0.8, pattern=1.2
    )
    ink = choice([offset(floor, uniform(0.07, 0.4)), offset(floor, uniform(0.3, 1))])
    ink = choice([ink] * 6 + [shade(floor, -0.5), shade(floor, 0.7), any_colour()])
    width = line_width()
    if chance(0.05):  # A picture shows through.
        for grain in 2, 0.7, 0.2:
            pen.stain(0, 0, cols, rows, choice([any_colour(), BLACK]), 0.3, (grain, grain))
    if kind == "lines":
        draw_grid(pen, board, ink, width)
    elif kind == "pattern":
        _draw_pattern(pen, board, floor, ink)
    inset, radius = uniform(0.02, 0.1), uniform(0, 0.2) * chance(0.6)
    tile = shade(floor, choice([-1, 1]) * uniform(0.05, 0.3))
    edge, relief = choice([None, None, ink]), uniform(0.1, 0.5) * chance(0.25)
    stud, spread, is_round = uniform(0.1, 0.3), 4 * chance(0.15), chance(0.2)
    has_rows, has_cols = choice([(True, True), (True, False), (False, True)])
    for row, col in board.cells:
        cell = pen.moved(col, row)
        if kind == "tiles":
            cell.box(inset, inset, 1 - inset, 1 - inset, vary(tile, spread), radius, edge, 0.02)
            if relief:
                cell.bevel(inset, inset, 1 - inset, 1 - inset, 0.06, relief)
        elif kind == "chequers" and (row + col) % 2:
            cell.box(0, 0, 1, 1, tile)
        elif kind == "dashes":
            if has_rows:
                cell.line([(stud, 0), (1 - stud, 0)], ink, width)
            if has_cols:
                cell.line([(0, stud), (0, 1 - stud)], ink, width)
        elif kind == "dots" and row and col:
            cell.oval(0, 0, inset, inset, ink)
        elif kind == "studs":
            cell.box(0, 0, 1, 1, None, 0, edge or floor, 0.02)
            cell.box(stud, stud, 1 - stud, 1 - stud, tile, is_round * 0.5, ink, 0.02)
    if chance(0.3):
        pen.texture(0, 0, cols, rows, uniform(0.05, 0.35))
    if chance(0.15):  # Light that falls off towards the sides, or lies in patches.
        x, y, light = (
            uniform(1, 5),
            uniform(1, 5),
            faded(choice([BLACK, WHITE]), uniform(0.01, 0.04)),
        )
        for reach in 0.5, 1, 1.5, 2, 2.5, 3, 3.5:
            box = max(x - reach, 0), max(y - reach, 0), min(x + reach, cols), min(y + reach, rows)
            pen.box(min(box[0], box[2]), min(box[1], box[3]), *box[2:], light, reach / 2)
    tint = faded(choice([any_colour(), BLACK, WHITE, (255, 0, 0)]), uniform(0.06, 0.25))
    if chance(0.08):
        pen.box(0, board.lane, cols, board.lane + 1, tint)
    elif chance(0.07):  # A sign on the last cell, and not on the frame.
        board.shows_exit |= (board.lane, cols - 1) in board.empty
        pen.box(cols - 1, board.lane, cols, board.lane + 1, tint)
        if chance(0.6):
            pen.arrow(cols - 0.5, board.lane + 0.5, uniform(0.12, 0.3), choice([ink, tint[:3]]))
    if chance(0.1):
        mark, size = choice([".", ".", "·", "0", "-", "_", "o", "000", "+"]), uniform(0.25, 0.5)
        for row, col in board.empty:
            pen.text(col + 0.5, row + 0.5, mark, size, offset(floor, 0.6))
    if chance(0.05):  # A logo or a number painted on the floor.
        text = choice(["P", "RUSH", "12", "SLOW"])
        pen.text(uniform(1, 5), uniform(1, 5), text, uniform(0.5, 1.6), offset(floor, 0.15))
    return tile if kind in ("tiles", "studs") else floor


def draw_walls(pen: Pen, board: Board, floor: Colour) -> None:
    kind = weighted(plain=5, bricks=1, hatched=1, cross=1, bolts=1, round=0.9, icon=1)
    colour = choice(
        [hsv(220, uniform(0, 0.2), uniform(0, 0.65))] * 4 + [quiet_colour(), any_colour()]
    )
    if difference(colour, floor) < 45:
        colour = offset(floor, uniform(0.3, 0.7))
    if board.is_tricky and kind in ("cross", "bricks", "bolts", "icon") and chance(0.4):
        colour = offset(floor, uniform(0.08, 0.2))
    low, radius = uniform(0, 0.12) * chance(0.8), uniform(0, 0.15) * chance(0.5)
    high, ink, edge = 1 - low, offset(colour, uniform(0.3, 0.8)), chance(0.5)
    for row, col in board.walls:
        cell = pen.moved(col, row)
        fill = mix(floor, colour, 0.15) if kind == "hatched" else colour
        cell.box(low, low, high, high, fill, 0.5 if kind == "round" else radius)
        if edge or kind == "hatched":
            cell.box(low, low, high, high, None, radius, shade(colour, -0.6))
        if kind == "bricks":
            for y, x in (0, 0.5), (0.33, 0.3), (0.33, 0.7), (0.66, 0.5):
                cell.line([(low, y), (high, y)], floor)
                cell.line([(x, y), (x, y + 0.33)], floor)
        elif kind == "hatched":
            for at in 0.3, 0.5, 0.7, high:
                cell.line([(low, at), (at, low)], colour)
                cell.line([(high, 1 - at), (1 - at, high)], colour)
        elif kind == "cross":
            cell.line([(0.2, 0.2), (0.8, 0.8)], ink, 0.06)
            cell.line([(0.2, 0.8), (0.8, 0.2)], ink, 0.06)
        elif kind == "icon":
            cell.icon(0.5, 0.5, 0.3)
        elif kind == "bolts":
            for x in 0.25, 0.75:
                for y in 0.25, 0.75:
                    cell.oval(x, y, 0.05, 0.05, choice([ink, mix(ink, WHITE, 0.2)]))
