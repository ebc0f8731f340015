"""Vehicles that are drawn as plain blocks, or as coloured cells."""

from random import choice, uniform

from training.boards import Board, Piece
from training.grounds import draw_grid
from training.palettes import choose_colours
from training.pen import (
    BLACK,
    FONTS,
    WHITE,
    Colour,
    Pen,
    any_colour,
    chance,
    faded,
    line_width,
    mix,
    offset,
    shade,
    weighted,
    word,
)


def along(pen: Pen, piece: Piece, is_reversed: bool = False) -> Pen:
    """A pen whose x axis runs along the piece, from 0 to its length. Its y runs from 0 to 1."""
    pen = pen.moved(piece.col, piece.row, transposed=not piece.horizontal)
    return pen.moved(piece.length, 0, -1, 1) if is_reversed else pen


def draw_labels(
    pen: Pen,
    board: Board,
    colours: list[Colour],
    in_each_cell: bool = False,
    are_needed: bool = False,
) -> None:
    size, font = uniform(0.4 if are_needed else 0.2, 0.62), choice(FONTS)
    ink, at_start = None if are_needed else choice([BLACK, WHITE, None]), chance(0.15)
    for piece, label, colour in zip(board.pieces, board.labels, colours, strict=True):
        left, top, right, bottom = piece.box
        spots = [(col + 0.5, row + 0.5) for row, col in piece.cells]
        if not in_each_cell:
            spots = spots[:1] if at_start else [((left + right) / 2, (top + bottom) / 2)]
        for spot in spots:
            pen.text(*spot, label, size, ink or offset(colour, 0.9), font)


def draw_blocks(pen: Pen, board: Board, floor: Colour, is_wood: bool = False) -> None:
    scheme = (
        "wood"
        if is_wood
        else weighted(one=3, by_shape=2, few=1.5, hues=2, bright=1.5, any=3, named=2, toy=0.7)
    )
    colours = choose_colours(board, floor, scheme)
    inset = choice([0, uniform(0.015, 0.06), uniform(0.03, 0.08), uniform(0.05, 0.18)])
    radius = choice([0, uniform(0.03, 0.15), uniform(0.05, 0.25), uniform(0.05, 0.5)])
    edge = weighted(none=4, black=2.5, dark=3, light=1.2)
    if inset == 0 and edge == "none" and scheme not in ("any", "hues", "toy") and chance(0.85):
        edge = choice(["black", "dark"])
    if not is_wood and chance(0.07):  # Only hairlines part the vehicles.
        inset, radius, edge = 0, 0, choice(["black", "dark", "light"])
    if not is_wood and chance(0.06):  # Outlines, as in a printed diagram.
        edge, fill, inset = "ink", choice([floor, offset(floor, 0.15)]), uniform(0.05, 0.15)
        colours = [choice([colours[0], offset(floor, 0.4)])] + [fill] * len(board.pieces[1:])
    elif edge in ("black", "dark") and sum(floor) > 300 and chance(0.25):
        colours[-1] = floor if len(colours) > 1 else colours[-1]  # Only its outline shows.
    width = max(line_width(), 0.02 * (edge == "ink" or colours[-1] == floor))
    slimming = uniform(0, 0.14) * chance(0.15)  # Some are narrower than their lanes.
    glow, is_neon = uniform(0.2, 0.6) * chance(0.12), sum(floor) < 250 and chance(0.15)
    if chance(0.2):  # The gap is on two sides only.
        pen = pen.moved(*[choice([-1, 1]) * min(inset, 0.07)] * 2)
    shadow = uniform(0.2, 0.6) * chance(0.3)
    drop = uniform(-0.02, 0.08), uniform(0.02, 0.1)
    finishes = {
        name: uniform(0.1, 0.45) * chance(often + 0.4 * (is_wood and name in ("bevel", "grain")))
        for name, often in {
            "bevel": 0.15,
            "grain": 0.1,
            "gloss": 0.15,
            "panel": 0.12,
            "slope": 0.15,
        }.items()
    }
    mark = weighted(
        none=14,
        arrows=0.7,
        stripe=0.6,
        dots=0.6,
        windows=1.5,
        seams=0.9,
        icon=1.3,
        wheels=0.7,
        name=0.7,
    )
    for piece, colour in zip(board.pieces, colours, strict=False):
        left, top, right, bottom = piece.box
        dx, dy = inset + slimming * (not piece.horizontal), inset + slimming * piece.horizontal
        x0, y0, x1, y1 = body = left + dx, top + dy, right - dx, bottom - dy
        if glow and inset:
            pen.glow(*body, colour if sum(floor) < 250 else BLACK, glow, inset * 2)
        if shadow:
            pen.moved(*drop).box(*body, faded(BLACK, shadow), radius)
        pen.box(*body, mix(floor, colour, 0.35) if is_neon else colour, radius)
        inner = x0 + radius / 4, y0 + radius / 4, x1 - radius / 4, y1 - radius / 4
        if strength := finishes["grain"]:
            grain = (1.5, 0.06) if piece.horizontal else (0.06, 1.5)
            pen.stain(*inner, shade(colour, -0.7), strength, grain)
        if strength := finishes["slope"]:
            pen.stain(*inner, choice([BLACK, WHITE]), strength * 1.4, (3, 3))
        if strength := finishes["bevel"]:
            pen.bevel(*inner, 0.04 + width, strength)
        if strength := finishes["gloss"]:
            shine = x0 + 0.05, y0 + 0.05, x1 - 0.05, y0 + (y1 - y0) * (0.2 + strength * 0.7)
            pen.box(*shine, faded(WHITE, strength), radius)
        if strength := finishes["panel"]:
            pen.box(x0 + 0.14, y0 + 0.14, x1 - 0.14, y1 - 0.14, offset(colour, strength), radius)
        edges = {"black": BLACK, "dark": shade(colour, -0.45), "light": shade(colour, 0.75)}
        if is_neon:
            pen.box(*body, None, radius, colour, max(width, 0.025))
        elif edge != "none":
            pen.box(*body, None, radius, edges.get(edge, offset(floor, 0.9)), width)
        _mark_block(along(pen, piece), piece.length, mark, offset(colour, 0.45), inset)
    if chance(0.12 if is_wood else 0.5):
        draw_labels(pen, board, colours, in_each_cell=chance(0.15))
    if chance(0.04):  # Every cell has its number, whatever stands on it.
        size, ink = uniform(0.12, 0.25), choice([BLACK, offset(floor, 0.6)])
        for row, col in board.cells:
            pen.text(col + 0.5, row + 0.5, f"{row},{col}", size, ink)
    if chance(0.1):  # The one that is selected, or was moved last.
        left, top, right, bottom = choice(board.pieces).box
        ink = choice([WHITE, BLACK, (255, 220, 0), any_colour()])
        pen.box(left + inset, top + inset, right - inset, bottom - inset, None, radius, ink, 0.06)
    if chance(0.1):
        row, col = board.pieces[0][:2]
        along(pen, board.pieces[0]).arrow(1, 0.5, 0.25, offset(colours[0], 0.8))
        if chance(0.5):
            pen.box(col + inset, row + inset, col + 2 - inset, row + 1 - inset, None, radius, WHITE)


def _mark_block(pen: Pen, length: int, mark: str, ink: Colour, inset: float) -> None:
    if mark == "arrows":
        for tip, base in (0.25, 0.45), (length - 0.25, length - 0.45):
            pen.polygon([(tip, 0.5), (base, 0.35), (base, 0.65)], ink)
    elif mark == "stripe":
        pen.line([(0.35, 0.5), (length - 0.35, 0.5)], ink, 0.08)
    elif mark == "dots":
        for at in range(length):
            pen.oval(at + 0.5, 0.5, 0.13, 0.13, ink)
    elif mark == "windows":
        for at in 0.35, length - 0.6:
            pen.box(at, 0.25, at + 0.25, 0.75, ink, 0.05)
    elif mark == "icon":
        pen.icon(length / 2, 0.5, 0.3)
    elif mark == "name":
        pen.text(length / 2, 0.5, word()[:5], 0.26, shade(ink, choice([-0.8, 0.8])))
    elif mark == "wheels":
        for x in 0.4, length - 0.4:
            for y in inset + 0.05, 0.95 - inset:
                pen.oval(x, y, 0.13, 0.08, (30, 30, 30))
    elif mark == "seams":
        for at in range(1, length):
            pen.line([(at, inset), (at, 1 - inset)], faded(ink, 0.35), 0.02)


def _draw_letters(pen: Pen, board: Board, colours: list[Colour]) -> None:
    """Coloured letters and nothing else, as in a terminal."""
    size, font = uniform(0.55, 0.9), choice(FONTS)
    for piece, label, colour in zip(board.pieces, board.labels, colours, strict=True):
        for row, col in piece.cells:
            pen.text(col + 0.5, row + 0.5, label, size / len(label) ** 0.5, colour, font)


def draw_tiles(pen: Pen, board: Board, floor: Colour) -> None:
    """Each cell is coloured alone, so only colours and letters tell the vehicles apart."""
    scheme = weighted(hues=4, any=5, named=3, toy=1, one=2.5)
    colours = choose_colours(board, floor, scheme)
    if chance(0.06):
        _draw_letters(pen, board, colours)
        return
    inset, radius = uniform(0.01, 0.08) * chance(0.6), uniform(0, 0.2) * chance(0.4)
    edge = choice([None, None, BLACK, WHITE, offset(floor, 0.3), floor])
    relief, width, is_round = uniform(0.1, 0.4) * chance(0.1), line_width(), chance(0.04)
    for piece, colour in zip(board.pieces, colours, strict=True):
        for row, col in piece.cells:
            box = col + inset, row + inset, col + 1 - inset, row + 1 - inset
            pen.box(*box, colour, 0.5 if is_round else radius * (inset > 0), edge, width)
            if relief:
                pen.bevel(*box, 0.07, relief)
    if not inset and chance(0.4):  # The grid is drawn last, as in a plot.
        draw_grid(pen, board, choice([BLACK, WHITE, (150, 150, 150)]), width)
    if scheme == "one" or chance(0.55):
        draw_labels(
            pen, board, colours, scheme == "one" or chance(0.85), are_needed=scheme == "one"
        )
