"""What lies round a board: an app's buttons and text, or the things on a table."""

from itertools import pairwise
from random import choice, randint, randrange, uniform

from training.blocks import along
from training.boards import Board, Piece
from training.cars import CarModel
from training.pen import (
    BLACK,
    FONTS,
    Box,
    Colour,
    Pen,
    Point,
    any_colour,
    chance,
    faded,
    offset,
    quiet_colour,
    shade,
    weighted,
    word,
)


def _spot(box: Box) -> Point:
    return uniform(box[0] - 1, box[2]), uniform(box[1] - 1, box[3])


def draw_interface(pen: Pen, box: Box, page: Colour) -> None:
    """Fill a box with panels, rows of buttons, and lines of text."""
    left, top, right, bottom = box
    for _ in range(round(uniform(0, 1) * ((right - left) * (bottom - top)) ** 0.5)):
        x, y = _spot(box)
        colour = choice([offset(page, uniform(0.05, 0.4)), quiet_colour(), any_colour()])
        kind = weighted(bar=1, panel=2, buttons=3, text=3, title=1.5)
        if kind == "bar":
            pen.box(left, y, right, y + uniform(0.05, 1.5), colour)
        elif kind == "panel":
            edge = choice([None, offset(colour, 0.4)])
            pen.box(x, y, x + uniform(2, 8), y + uniform(1, 8), colour, uniform(0, 0.3), edge)
        elif kind == "buttons":
            width, height, radius = uniform(0.6, 2.5), uniform(0.4, 1.1), uniform(0, 0.5)
            dx, dy = choice([(width + uniform(0.1, 0.5), 0), (0, height + uniform(0.1, 0.4))])
            for at in range(randint(1, 5)):
                button, text = pen.moved(x + at * dx, y + at * dy), word()[: round(width * 3)]
                button.box(0, 0, width, height, colour, radius, offset(colour, 0.4))
                button.text(width / 2, height / 2, text, 0.35, offset(colour, 0.9))
        elif kind == "text":
            size, font = choice([0.2, 0.3, 0.45]), choice(FONTS[:3])
            for at in range(randint(1, 4)):
                line = f"{word()} {word()}"
                pen.text(x, y + at * size * 1.4, line, size, offset(page, 0.8), font, False)
        else:
            pen.text(x, y, word(), choice([0.6, 1, 1.4]), any_colour(), "figbo")


def draw_clutter(pen: Pen, box: Box, count: int) -> None:
    """Shapes of all sizes, as on a table or in a game's scenery."""
    for _ in range(count):
        (x, y), size = _spot(box), uniform(0.5, 2.2) ** 2
        colour = faded(choice([any_colour(), quiet_colour()]), min(uniform(0.4, 2), 1))
        kind = weighted(oval=2, polygon=3, stick=2, box=1.5, car=1, keys=0.3)
        if kind == "oval":
            pen.oval(x, y, size / 2, size * uniform(0.3, 0.6), colour, choice([None, BLACK]))
        elif kind == "polygon":
            points = [(x + uniform(0, size * 2), y + uniform(0, size * 2)) for _ in range(4)]
            pen.polygon(points[: randint(3, 4)], colour)
        elif kind == "stick":
            pen.line([(x, y), _spot(box)], colour, uniform(0.02, 0.5))
        elif kind == "box":
            pen.box(x, y, x + size, y + uniform(0.5, 4), colour, uniform(0, 0.3))
        elif kind == "car":
            piece = Piece(y, x, randint(2, 3), chance(0.5))
            CarModel().draw(along(pen, piece), piece.length, any_colour())
        else:
            for key in range(randrange(8, 30)):
                row, col = divmod(key, 8)
                pen.moved(x + col + row / 3, y + row).box(0, 0, 0.85, 0.85, colour, 0.1)


def draw_captions(pen: Pen, board: Board, reach: float, page: Colour) -> None:
    """Text and buttons that line up with the board, and so could be taken for more of it."""
    ink, font, rows, cols = offset(page, 0.8), choice(FONTS), board.rows, board.cols
    if chance(0.12):  # The axes of a plot.
        gap, y = reach + uniform(0.2, 0.5), choice([-1, 1])
        for at in range(max(rows, cols)):
            pen.text(-gap, min(at, rows - 1) + 0.5, str(at), 0.3, ink, font)
            pen.text(min(at, cols - 1) + 0.5, rows / 2 + y * (rows / 2 + gap), str(at), 0.3, ink)
    if chance(0.35):
        size = uniform(0.3, 0.8)
        pen.text(cols / 2, -reach - uniform(0.4, 1), f"{word()} {word()[:3]}", size, ink, font)
    if chance(0.25):
        count, colour = randint(1, 5), choice([any_colour(), offset(page, 0.3)])
        y = choice([rows + reach + uniform(0.05, 0.6), -reach - uniform(1.05, 1.6)])
        width, height = cols / count, uniform(0.5, 1)
        for at in range(count):
            pen.box(at * width + 0.1, y, (at + 1) * width - 0.1, y + height, colour, 0.12)
            pen.text((at + 0.5) * width, y + height / 2, word()[:4], 0.35, offset(colour, 0.9))


def draw_panels(pen: Pen, board: Board, reach: float, colour: Colour) -> None:
    """Rows of large buttons hard by the board, about the size of vehicles."""
    ink, edge, radius = offset(colour, 0.85), choice([None, shade(colour, -0.4)]), uniform(0, 0.25)
    for is_above in True, False:
        count, height, gap = (
            randint(1, 5),
            uniform(0.6, 1.9 if is_above else 1.1),
            uniform(0.05, 0.4),
        )
        top = -reach - gap - height if is_above else board.rows + reach + gap
        ends = [
            board.cols * (at + uniform(-0.3, 0.3) * (is_above and 0 < at < count)) / count
            for at in range(count + 1)
        ]
        for left, right in pairwise(ends if chance(0.85) else []):
            pen.box(left + 0.08, top, right - 0.08, top + height, colour, radius, edge)
            middle = (left + right) / 2, top + height / 2
            if chance(0.5):
                pen.oval(*middle, 0.25, 0.25, None, ink, 0.07)
            else:
                pen.text(*middle, word()[: round((right - left) * 2)], 0.5, ink, "figbo")
