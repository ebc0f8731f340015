"""Grids that are no Rush Hour board. Each function draws one, after `Board` has sized it."""

from collections.abc import Callable
from random import choice, randint, randrange, shuffle, uniform

from training.boards import Board
from training.palettes import red
from training.pen import (
    BLACK,
    FONTS,
    WHITE,
    Colour,
    Pen,
    any_colour,
    chance,
    mix,
    offset,
    vary,
    weighted,
    wood_colour,
    word,
)

DrawGame = Callable[[Pen, Board, Colour], None]


def other_game(is_tricky: bool) -> tuple[DrawGame, tuple[int, int]]:
    """A function that draws a game, and the game's rows and columns."""
    if is_tricky and chance(0.4):
        return choice([draw_buttons, draw_klotski, draw_klotski, draw_bars]), (
            randint(5, 7),
            randint(4, 7),
        )
    side = randint(4, 9)
    return choice(
        [
            (draw_klotski, choice([(5, 4), (5, 4), (6, 6), (6, 5), (5, 5), (7, 7)])),
            (draw_klotski, (6, 6)),
            (draw_numbered_tiles, (randint(3, 7),) * 2),
            (draw_writing, choice([(9, 9), (6, 6), (side, side), (side, randint(4, 9))])),
            (draw_counters, choice([(8, 8), (6, 7), (side, side)])),
            (draw_mosaic, (side, side)),
            (choice([draw_maze, draw_maze, draw_nothing]), choice([(6, 6), (side, side)])),
        ]
    )


def draw_klotski(pen: Pen, board: Board, floor: Colour) -> None:
    """Sliding blocks, of which some are two cells wide and two or three long."""
    shapes = [(2, 2)] + [(1, 1), (1, 1), (1, 2), (2, 1), (2, 1)] * 3 + [(2, 2), (2, 3), (1, 3)]
    colours = {shape: choice([any_colour(), wood_colour(0.8)]) for shape in shapes}
    colours[2, 2] = choice([red(), any_colour()])
    inset, radius, edge = uniform(0.02, 0.08), uniform(0, 0.2), choice([None, BLACK])
    free, spare, has_labels = set(board.cells), randint(2, 6), chance(0.4)
    for number in range(200):
        rows, cols = choice(shapes) if number else (2, 2)
        top, left = randrange(board.rows - rows + 1), randrange(board.cols - cols + 1)
        cells = {(top + row, left + col) for row in range(rows) for col in range(cols)}
        if cells <= free and len(free) > spare:
            free -= cells
            box = left + inset, top + inset, left + cols - inset, top + rows - inset
            pen.box(*box, colours[rows, cols], radius, edge)
            if has_labels:
                pen.text(left + cols / 2, top + rows / 2, word()[:2], 0.45, BLACK)


def draw_numbered_tiles(pen: Pen, board: Board, floor: Colour) -> None:
    cells, colour, spread = board.cells, offset(any_colour(), 0.2), choice([0, 0, 15, 60])
    shuffle(cells)
    inset, radius, size, font = (
        uniform(0.02, 0.1),
        uniform(0, 0.2),
        uniform(0.3, 0.6),
        choice(FONTS),
    )
    for number, (row, col) in enumerate(cells[choice([1, 1, 1, 6]) :], 1):
        box = col + inset, row + inset, col + 1 - inset, row + 1 - inset
        pen.box(*box, vary(colour, spread), radius)
        pen.text(col + 0.5, row + 0.5, str(number), size, offset(colour, 0.9), font)


def draw_writing(pen: Pen, board: Board, floor: Colour) -> None:
    """A sudoku, a crossword or a table."""
    share, size, font = uniform(0.3, 1.2), uniform(0.3, 0.7), choice(FONTS)
    letters, ink, blocks = choice([1, 1, 1, 3]), offset(floor, 0.9), choice([0, 0, 0.1, 0.25])
    block = choice([ink, mix(floor, any_colour(), 0.4)])
    for row, col in board.cells:
        if chance(blocks):
            pen.box(col, row, col + 1, row + 1, block)
        if chance(share):
            pen.text(col + 0.5, row + 0.5, word()[:letters], size / letters**0.5, ink, font)
    if chance(0.5):
        for col in range(0, board.cols + 1, 3):
            pen.line([(col, 0), (col, board.rows)], ink, 0.07)
        for row in range(0, board.rows + 1, 2 if board.rows == 6 else 3):
            pen.line([(0, row), (board.cols, row)], ink, 0.07)


def draw_counters(pen: Pen, board: Board, floor: Colour) -> None:
    """Chess, draughts, or sweets to match."""
    colours = choice([[BLACK, WHITE], [red(), *(any_colour() for _ in range(randint(1, 5)))]])
    square, share, radius = choice([None, any_colour()]), uniform(0, 1.2), uniform(0.25, 0.45)
    kind = weighted(disc=2, figure=1)
    for row, col in board.cells:
        if square and (row + col) % 2:
            pen.box(col, row, col + 1, row + 1, square)
        if chance(share):
            cell, colour = pen.moved(col, row), choice(colours)
            if kind == "disc":
                cell.oval(0.5, 0.5, radius, radius, colour, offset(colour, 0.5))
            else:
                cell.polygon([(0.2, 0.88), (0.5, 0.3), (0.8, 0.88)], colour)
                cell.oval(0.5, 0.3, uniform(0.1, 0.25), 0.17, colour, offset(colour, 0.7))


def draw_mosaic(pen: Pen, board: Board, floor: Colour) -> None:
    """A heat map, or squares of a few colours."""
    ends = any_colour(), any_colour()
    palette = choice(
        [[mix(*ends, at / 9) for at in range(10)], [any_colour() for _ in range(randint(2, 30))]]
    )
    inset, share = uniform(0, 0.08) * chance(0.5), uniform(0.5, 1.6)
    for row, col in board.cells:
        if chance(share):
            pen.box(col + inset, row + inset, col + 1 - inset, row + 1 - inset, choice(palette))


def draw_maze(pen: Pen, board: Board, floor: Colour) -> None:
    ink, width, has_blocks = (
        choice([offset(floor, 0.8), any_colour()]),
        uniform(0.05, 0.3),
        chance(0.5),
    )
    for row, col in board.cells:
        if has_blocks and chance(0.4):
            pen.box(col, row, col + 1, row + 1, ink)
        elif not has_blocks:
            pen.line([(col, row), choice([(col + 1, row), (col, row + 1)])], ink, width)
        if chance(0.06):
            pen.oval(col + 0.5, row + 0.5, 0.3, 0.3, any_colour())


def draw_buttons(pen: Pen, board: Board, floor: Colour) -> None:
    """A menu, whose buttons all lie the same way and line up."""
    colour, width, radius = any_colour(), randint(2, 4), uniform(0, 0.4)
    first = randrange(board.cols - width + 1)
    columns = choice([[first], range(0, board.cols - width + 1, width)])
    for row in range(randint(0, 2), board.rows - randint(0, 1)):
        for col in columns:
            pen.box(col + 0.06, row + 0.12, col + width - 0.06, row + 0.88, colour, radius)
            pen.text(col + width / 2, row + 0.5, word()[: 3 * width], 0.42, offset(colour, 0.9))


def draw_bars(pen: Pen, board: Board, floor: Colour) -> None:
    """A bar chart, whose bars don't end where cells do."""
    colours, gap = [any_colour() for _ in range(choice([1, 2, 9]))], uniform(0, 0.2)
    for col in range(board.cols):
        top = uniform(0, board.rows)
        pen.box(col + gap, top, col + 1 - gap, board.rows, colours[col % len(colours)])


def draw_nothing(pen: Pen, board: Board, floor: Colour) -> None:
    """An empty grid."""
