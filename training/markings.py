"""Arrows, paint and cursors on a board, which must not be taken for vehicles or walls."""

from random import choice, sample, uniform

from training.blocks import along
from training.boards import Board
from training.pen import (
    BLACK,
    WHITE,
    Colour,
    Pen,
    any_colour,
    chance,
    faded,
    offset,
    weighted,
    word,
)


def _draw_route(pen: Pen, board: Board, colour: Colour) -> None:
    """An arrow from the target to the exit."""
    y, end = board.lane + 0.5, board.cols + uniform(-0.4, 1.2)
    pen.line([(board.pieces[0].col + 2, y), (end, y)], colour, uniform(0.03, 0.09))
    pen.arrow(end, y, 0.25, colour)
    board.shows_exit = True


def draw_overlay(pen: Pen, board: Board) -> None:
    """Something that is drawn over the vehicles."""
    colour = choice([BLACK, WHITE, any_colour()])
    kind = weighted(route=1, cursor=1.5, word=1.5, moves=1.5, pointers=1)
    if kind == "route":
        _draw_route(pen, board, colour)
    elif kind == "cursor":
        row, col = choice(choice(board.pieces).cells if chance(0.7) else board.cells)
        pen.box(col, row, col + 1, row + 1, None, 0, colour, uniform(0.04, 0.16))
    elif kind == "word":
        x, text = board.cols - uniform(0.2, 0.6), choice(["EXIT", "FINISH", "Goal", ">>"])
        pen.text(x, board.lane + uniform(0.3, 0.7), text, uniform(0.25, 0.45), colour, "figbo")
        board.shows_exit = True
    elif kind == "moves":
        _draw_moves(pen, board, colour)
    else:  # Lines from a caption to a vehicle.
        for row, col, _, _ in sample(board.pieces, min(len(board.pieces), 2)):
            pen.line([(col + 0.7, row + 0.4), (col + uniform(-1, 2), -1)], colour, 0.06)


def _draw_moves(pen: Pen, board: Board, colour: Colour) -> None:
    """Arrows from some vehicles to where they go."""
    head = choice([colour, colour, any_colour()])
    for piece in sample(board.pieces, min(len(board.pieces), choice([1, 2, 5]))):
        lane = along(pen, piece, is_reversed=chance(0.5))
        tip = piece.length + uniform(0.3, 1.6)
        lane.line([(piece.length - 0.6, 0.5), (tip, 0.5)], colour, uniform(0.02, 0.1))
        lane.arrow(tip, 0.5, uniform(0.08, 0.25), head)


def draw_decoys(pen: Pen, board: Board, floor: Colour) -> None:
    """Marks on the floor that are neither vehicles nor walls."""
    colour = choice([any_colour(), offset(floor, uniform(0.1, 0.9))])
    kind = weighted(
        hints=2, crossing=1, road=1, route=1.2, tints=0.7, numbers=1, cracks=1, move=1.5, signs=1
    )
    if kind == "hints":  # Arrows that show where a vehicle can move.
        size, share = uniform(0.12, 0.38), uniform(0.3, 1) ** 3
        for row, col in board.empty:
            if chance(share):
                cell = pen.moved(col + 0.5, row + 0.5, choice([1, -1]), transposed=chance(0.5))
                cell.arrow(uniform(-0.2, 0), 0, size, colour)
    elif kind == "move":
        _draw_moves(pen, board, colour)
    elif kind == "signs":  # Drains, oil stains and painted letters.
        for row, col in board.empty:
            if chance(0.12):
                x, y, size = col + uniform(0.1, 0.9), row + uniform(0.1, 0.9), uniform(0.06, 0.25)
                pen.oval(x, y, size, size, faded(offset(floor, 0.6), uniform(0.15, 0.6)))
            elif chance(0.08):
                pen.text(col + 0.5, row + 0.5, word()[:1], uniform(0.3, 0.7), colour)
    elif kind == "crossing":
        stripes = pen.moved(0, 0, transposed=chance(0.5))
        step, width, paint = uniform(0.2, 0.5), uniform(0.3, 1), faded(colour, uniform(0.2, 0.7))
        for x in [uniform(0, 4) for _ in range(choice([1, 2]))]:
            for at in range(int(min(board.rows, board.cols) / step)):
                stripes.box(x, at * step, x + width, (at + 0.5) * step, paint)
    elif kind == "road" and chance(0.4):
        for col in range(board.cols):
            pen.arrow(col + uniform(0.2, 0.8), board.lane + 0.5, 0.33, colour)
        board.shows_exit = True
    elif kind == "road":
        y, dash = board.lane + choice([0, 0.5, 1]), uniform(0.3, 1)
        for col in range(board.cols):
            pen.line([(col, y), (col + dash, y)], colour, 0.06)
    elif kind == "route":
        _draw_route(pen, board, colour)
    elif kind == "tints":
        for row, col in board.cells:
            pen.box(col, row, col + 1, row + 1, faded(colour, uniform(0, 0.04)))
    elif kind == "numbers":
        for row, col in board.cells:
            pen.text(col + 0.5, row + 0.5, f"{row}{col}", 0.25, offset(floor, 0.5))
    else:
        for _ in range(12):
            x, y = uniform(0.5, board.cols - 0.5), uniform(0.5, board.rows - 0.5)
            crack = [(x + uniform(-0.4, 0.4), y + uniform(-0.4, 0.4)) for _ in range(3)]
            pen.line(crack, offset(floor, 0.3))
