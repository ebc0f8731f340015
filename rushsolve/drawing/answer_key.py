"""The answers at the back of a booklet, in columns. Lengths are in points."""

from collections.abc import Iterator, Sequence

from rushsolve.drawing.exercise import Exercise
from rushsolve.drawing.fonts import width
from rushsolve.drawing.scene import Scene
from rushsolve.drawing.shapes import Box, Label, Shape, placed
from rushsolve.drawing.themes import Theme
from rushsolve.drawing.typesetting import (
    FAINT,
    INK,
    LEADING,
    RULE,
    Figure,
    Strip,
    paragraph,
    shortened,
    stacked,
)

MOVE_SIZE, COUNT_SIZE, SMALL = 10, 7, 8
MOST_LINES = 10  # For one move.
GRID = 135  # The side of a filled grid.
SPACE = Strip(9, [])


def columns(
    exercises: Sequence[Exercise], theme: Theme, room: float, height: float
) -> Iterator[Strip]:
    """An answer is split between two columns only if it is long."""
    column: list[Strip] = []
    used = 0.0
    for number, exercise in enumerate(exercises, 1):
        words = exercise.verdict if exercise.scene else ""
        heading = _heading(number, words or exercise.guide.name, room)
        strips = [heading, *_answer(exercise, theme, room)]
        whole = sum(strip.height for strip in strips)
        together = whole if whole < height / 3 else sum(strip.height for strip in strips[:5])
        for strip in strips:
            if used + (together if strip is heading else strip.height) > height:
                yield stacked(column)
                column = [] if strip is heading else [_heading(number, "continued", room)]
                used = sum(each.height for each in column)
            column.append(strip)
            used += strip.height
        column.append(SPACE)
        used += SPACE.height
    yield stacked(column)


def _heading(number: int, words: str, room: float) -> Strip:
    left = 11 * width(f"{number}  ", True)
    return Strip(
        18,
        [
            Box(0, 0, room, 0.4, 0, RULE),
            Label(0, 10, 11, str(number), INK, "start"),
            Label(left, 10.7, 9, words, INK, "start", bold=False, room=room - left),
        ],
    )


def _answer(exercise: Exercise, theme: Theme, room: float) -> Iterator[Strip]:
    if exercise.scene is None:
        yield from paragraph(exercise.verdict, SMALL, room)
    elif exercise.source:
        yield from paragraph(shortened(exercise.source, room / SMALL), SMALL, room, FAINT)
    for remark in exercise.remarks:
        yield from paragraph(remark, SMALL, room)
    if isinstance(exercise.answer, Scene):
        figure = Figure(exercise.answer, theme, room, GRID)
        yield Strip(figure.height, figure.shapes())
    elif exercise.answer:
        yield from _moves(exercise.answer, room)


def _moves(moves: Sequence[str], room: float) -> Iterator[Strip]:
    """A table that is read across. A row begins with the number of its first move."""
    counts = COUNT_SIZE * width("0" * max(2, len(str(len(moves)))) + ".", False)
    left, room = counts + 8, room - counts - 8
    widest = MOVE_SIZE * max(width(move, False) for move in set(moves))
    abreast = next((n for n in (10, 5, 4, 3, 2) if n * (widest + 6) <= room), 1)
    for first in range(0, len(moves), abreast):
        y = MOVE_SIZE * LEADING / 2 + 0.9
        shapes: list[Shape] = [Label(counts, y, COUNT_SIZE, f"{first + 1}.", FAINT, "end", False)]
        for at, move in enumerate(moves[first : first + abreast]):
            lines = stacked(paragraph(move, MOVE_SIZE, room)[:MOST_LINES])
            shapes += placed(lines.shapes, left + at * room / abreast, 0, 1)
        yield Strip(max(lines.height, MOVE_SIZE * LEADING), shapes)
