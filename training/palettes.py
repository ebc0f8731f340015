"""The colours of a board's vehicles."""

from collections.abc import Callable
from random import choice, randint, sample, uniform

from PIL import ImageColor

from training.boards import Board
from training.pen import (
    Colour,
    any_colour,
    chance,
    difference,
    hsv,
    mix,
    offset,
    quiet_colour,
    shade,
    vary,
    wood_colour,
)

# Roughly the colours of the toy's cars and trucks.
TOY_CARS = (
    *((130, 210, 140), (245, 140, 40), (40, 175, 230), (240, 130, 165), (100, 80, 170)),
    *((20, 135, 95), (95, 98, 102), (205, 180, 145), (248, 235, 90), (125, 80, 60)),
    (135, 140, 40),
)
TOY_TRUCKS = (250, 195, 30), (175, 140, 205), (30, 90, 190), (20, 165, 140)


# What a programmer takes from a list of named colours.
NAMES = """
    blue green lime yellow cyan magenta orange pink purple brown grey lightgrey black white gold
    navy teal olive violet skyblue lightblue lightgreen salmon coral tan khaki beige maroon
    turquoise chocolate hotpink indigo darkorange steelblue dimgrey saddlebrown
"""
NAMED = [ImageColor.getrgb(name) for name in NAMES.split()]


def red() -> Colour:
    return (255, 0, 0) if chance(0.2) else hsv(uniform(-14, 9), uniform(0.55, 1), uniform(0.62, 1))


def is_reddish(colour: Colour) -> bool:
    red, green, blue = colour
    return red > 1.9 * max(green, blue)


def toy_colours(board: Board) -> list[Colour]:
    cars, trucks = sample(TOY_CARS, 11) * 4, sample(TOY_TRUCKS, 4) * 8
    others = [vary((cars if piece.length == 2 else trucks).pop(), 12) for piece in board.pieces[1:]]
    return [hsv(uniform(-8, 6), uniform(0.75, 0.95), uniform(0.7, 0.95)), *others]


def choose_colours(board: Board, floor: Colour, scheme: str) -> list[Colour]:
    colours = _colours_of_scheme(board, floor, scheme)
    if board.is_tricky and scheme not in ("wood", "one", "by_shape"):
        for at in range(1, len(colours)):  # Some are grey or pale, as a floor is, or dark.
            other = choice([hsv(0, 0, uniform(0, 1)), shade(colours[at], uniform(-0.5, 0.6))])
            if chance(0.25) and difference(other, floor) > 25 and not is_reddish(other):
                colours[at] = other
        if len(colours) > 1 and scheme != "toy" and chance(0.3):
            # One is hard to tell from the floor, as cream is from white.
            faint = choice([vary(floor, 22), mix(floor, any_colour(), uniform(0.1, 0.3))])
            colours[-1] = faint if difference(faint, floor) > 13 else colours[-1]
    return colours


def _colours_of_scheme(board: Board, floor: Colour, scheme: str) -> list[Colour]:
    def colour(make: Callable[[], Colour], least: int = 35) -> Colour:
        for _ in range(30):
            if difference(made := make(), floor) > least and not is_reddish(made):
                return made
        return offset(floor, 0.5)

    pieces = board.pieces[1:]
    saturation, value = uniform(0.25, 1), uniform(0.6, 1)
    pair = [colour(choice([any_colour, any_colour, quiet_colour])), colour(any_colour)]
    if scheme == "toy":
        return toy_colours(board)
    if scheme == "wood":
        others = [colour(lambda: wood_colour(uniform(0.65, 1)))] * len(pieces)
    elif scheme == "one":
        others = pair[:1] * len(pieces)
    elif scheme == "by_shape":
        by_length = chance(0.5)
        others = [pair[piece.length > 2 if by_length else piece.horizontal] for piece in pieces]
    elif scheme == "few":
        palette = [colour(any_colour) for _ in range(randint(3, 6))]
        others = [choice(palette) for _ in pieces]
    elif scheme == "named":
        names = [each for each in NAMED if difference(each, floor) > 20]
        others = sample(names, len(names))[: choice([5, 10, 40, 40])] * 8
        return [red(), *others[: len(pieces)]]
    elif scheme == "bright":
        others = [hsv(uniform(16, 345), uniform(0.35, 0.95), uniform(0.6, 1)) for _ in pieces]
        return [hsv(uniform(-6, 6), uniform(0.75, 0.95), uniform(0.7, 0.95)), *others]
    elif scheme == "hues":
        others = [colour(lambda: hsv(uniform(22, 335), saturation, value)) for _ in pieces]
    else:
        others = [colour(any_colour, 25) for _ in pieces]

    target = red()
    if scheme in ("wood", "one", "by_shape"):
        if chance(0.25):
            target = choice([colour(any_colour), colour(any_colour), hsv(uniform(10, 25), 1, 0.9)])
            board.shows_target = min(difference(target, other) for other in [floor, *others]) > 45
    elif chance(0.12):
        target, board.shows_target = colour(any_colour), False
    elif others and chance(0.12):
        others[-1] = hsv(uniform(-25, 20), uniform(0.5, 1), uniform(0.4, 1))
    return [target, *others]
