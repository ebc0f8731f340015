"""Boards and pieces as shapes, measured in cells."""

import math
from itertools import pairwise
from unicodedata import east_asian_width

from rushsolve.drawing.colours import BLACK, RED, WHITE, mix, text_on
from rushsolve.drawing.scene import Board, Exit, Piece
from rushsolve.drawing.shapes import Box, Label, Polygon, Shape, centred, disc, placed
from rushsolve.drawing.text import printable

TABLE = BLACK.rgb
RIM = "#566178"
FLOOR = "#222936"
CELL = "#2e3747"
FAINT = "#a3adbf"

EDGE = 0.24  # From the cells to the outside of the rim.
GAP = 0.06  # Around a piece.
LONGEST_LABEL = 8


def board_shapes(board: Board) -> list[Shape]:
    """With the origin at the top left of the first cell."""
    if board.holes:
        return _triangle(board)
    tray = Box(0, 0, board.width, board.height, 0.1, FLOOR)
    shapes: list[Shape] = [tray.inset(-EDGE, RIM), tray.inset(-GAP, FLOOR)]
    for row, col, _, mark in board.cells:
        square = Box(col, row, 1, 1, 0.14, CELL)
        if mark:  # It is wider than a piece, and so shows round one that stands on it.
            shapes += [square.inset(0, mark.rgb), square.inset(0.035, mix(mark.rgb, FLOOR, 0.72))]
        else:
            shapes.append(square.inset(0.04, CELL))
    if board.box:
        for line in range(board.box, board.width, board.box):
            shapes.append(centred(line, board.height / 2, 0.06, board.height + 2 * GAP, 0, FAINT))
            shapes.append(centred(board.width / 2, line, board.width + 2 * GAP, 0.06, 0, FAINT))
    return [*shapes, *_exit(board.exit)] if board.exit else shapes


def piece_shapes(piece: Piece) -> list[Shape]:
    """With the origin at the piece's centre."""
    colour = piece.colour.rgb
    shade, shine = mix(colour, TABLE, 0.4), mix(colour, WHITE.rgb, 0.55)
    body = centred(0, -0.025, piece.width - 2 * GAP, piece.height - 2 * GAP - 0.05, 0.14, colour)
    ink = text_on(piece.colour).rgb
    match piece.shape:
        case "clue":
            return [Box(-0.46, -0.46, 0.92, 0.92, 0.1, "#465168"), _label(piece, 0.56, colour)]
        case "digit":
            return [_label(piece, 0.56, shine)]
        case "peg":
            ball = [disc(0, 0.01, 0.28, shade), disc(0, -0.03, 0.27, colour)]
            return [*ball, disc(-0.08, -0.12, 0.08, shine)]
        case "wall":
            return _bricks(shade)
        case "tile":
            return [body._replace(y=body.y + 0.05, fill=shade), body, _label(piece, 0.46, ink)]
        case "block":
            return _block(piece, shade, ink)
        case "vehicle" | "target":
            body = body._replace(radius=0.24)
            shapes: list[Shape] = [body._replace(y=body.y + 0.05, fill=shade), body]
            if piece.shape == "target":  # Outlined, for those to whom red doesn't stand out.
                shapes[1:] = [body._replace(fill=WHITE.rgb), body.inset(0.045, colour)]
            return [*shapes, *_cabin(piece), _label(piece, 0.4, ink)]


def _block(piece: Piece, shade: str, ink: str) -> list[Shape]:
    left, top = -piece.width / 2, -piece.height / 2
    tops = [
        Box(left + col, top + row, width, height - 0.05, 0.2, "").inset(GAP, piece.colour.rgb)
        for row, col, height, width in piece.rectangles()
    ]
    row, col, height, width = piece.heart()
    label = _label(piece._replace(width=width), 0.46 if min(height, width) == 1 else 0.7, ink)
    return [
        *(box._replace(y=box.y + 0.05, fill=shade) for box in tops),
        *tops,
        *placed([label], left + col + width / 2, top + row + height / 2, 1),
    ]


def _label(piece: Piece, size: float, fill: str) -> Label:
    text = printable(piece.label)
    if len(text) > LONGEST_LABEL:
        text = text[: LONGEST_LABEL - 2] + ".."
    ems = sum(1 if char in "MWmw@" or east_asian_width(char) == "W" else 0.68 for char in text)
    room = 0.68 if piece.width == 1 else piece.width - 1.15
    return Label(0, -0.02, min(size, room / max(ems, 1)), text, fill)


def _cabin(piece: Piece) -> list[Shape]:
    """A roof between two windows, as seen from above."""
    half = max(piece.width, piece.height) / 2
    glass = mix(piece.colour.rgb, TABLE, 0.62)

    def window(near: float, far: float) -> Polygon:
        corners = (near, -0.25), (far, -0.32), (far * 1.06, 0), (far, 0.32), (near, 0.25)
        turned = corners if piece.width > 1 else ((y, x) for x, y in corners)
        return Polygon(tuple((x, y - 0.025) for x, y in turned), glass)

    return [window(half - 0.56, half - 0.37), window(0.52 - half, 0.39 - half)]


def _bricks(colour: str) -> list[Shape]:
    courses = (-0.45, 0, 0.45), (-0.45, -0.22, 0.22, 0.45), (-0.45, 0, 0.45)
    return [
        Box(left, 0.3 * course - 0.45, right - left, 0.3, 0.05, colour).inset(0.018, colour)
        for course, joints in enumerate(courses)
        for left, right in pairwise(joints)
    ]


def _exit(exit: Exit) -> list[Polygon]:
    """A gap in the rim, and chevrons that point out of it."""

    def point(out: float, aside: float) -> tuple[float, float]:
        out -= 0.5
        x, y = (out * exit.right, aside) if exit.right else (aside, out * exit.down)
        return exit.col + 0.5 + x, exit.row + 0.5 + y

    gap = (0, -0.5), (EDGE + 0.02, -0.5), (EDGE + 0.02, 0.5), (0, 0.5)
    chevron = (0, -0.25), (0.12, -0.25), (0.3, 0), (0.12, 0.25), (0, 0.25), (0.18, 0)
    red = mix(RED.rgb, WHITE.rgb, 0.2)
    return [Polygon(tuple(point(*corner) for corner in gap), FLOOR)] + [
        Polygon(tuple(point(start + out, aside) for out, aside in chevron), red)
        for start in (0.1, 0.36)
    ]


def _triangle(board: Board) -> list[Shape]:
    """A triangle with round corners, and numbered holes."""
    side = board.width
    corners = (side / 2, 0.5), (side - 0.5, side - 0.42), (0.5, side - 0.42)
    slope = math.degrees(math.atan2(1, 2))
    arcs = (slope - 180, -slope), (-slope, 90), (90, 180 + slope)

    def outline(radius: float, fill: str) -> Polygon:
        points = (
            (x + radius * math.cos(angle), y + radius * math.sin(angle))
            for (x, y), (start, end) in zip(corners, arcs, strict=True)
            for angle in (math.radians(start + (end - start) * step / 16) for step in range(17))
        )
        return Polygon(tuple(points), fill)

    shapes: list[Shape] = [outline(0.56 + EDGE, RIM), outline(0.56 + GAP, CELL)]
    for row, col, label, _ in board.cells:
        shapes.append(disc(col + 0.5, row + 0.5, 0.17, TABLE))
        shapes.append(Label(col + 0.5, row + 0.93, 0.19, label, FAINT))
    return shapes
