"""A booklet's pages: puzzles over their rules, then the answers. Lengths are in points."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import BinaryIO

from rushsolve.drawing.answer_key import columns
from rushsolve.drawing.exercise import PAPERS, Design, Exercise
from rushsolve.drawing.fonts import notes_on, width
from rushsolve.drawing.pdf import Page, write_pages
from rushsolve.drawing.shapes import Box, Label, Shape, labels_of, placed
from rushsolve.drawing.text import printable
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

MARGIN = 42
GUTTER = 16
HEADING = 28  # Above each board.
RULES_SIZE = 8.5
LEGIBLE = 4  # The smallest size of a label that can be read.


def write_booklet(file: BinaryIO, exercises: Sequence[Exercise], design: Design) -> list[str]:
    """Returns notes on what could not be drawn well."""
    booklet = Booklet(design)
    pages = booklet.pages(exercises)
    write_pages(file, pages, PAPERS[design.paper], printable(booklet.title) or "Puzzles")
    labels = [label for page in pages for label in labels_of(page)]
    notes = notes_on(dict.fromkeys(label.text for label in labels))
    if design.per_page > 1 and any(label.size < LEGIBLE for label in labels):
        notes.append("some labels are very small; put fewer puzzles on a page")
    return notes


class Booklet:
    def __init__(self, design: Design) -> None:
        self.design, self.title = design, " ".join(design.title.split())
        self.width, self.height = (side - 2 * MARGIN for side in PAPERS[design.paper])

    def pages(self, exercises: Sequence[Exercise]) -> list[Page]:
        each = self.design.per_page
        bodies = [
            self._puzzles(exercises[first : first + each], first + 1)
            for first in range(0, len(exercises), each)
        ]
        if self.design.solutions:
            bodies += self._answers(exercises)
        return [
            placed([*body.shapes, self._footer(number, len(bodies))], MARGIN, MARGIN, 1)
            for number, body in enumerate(bodies, 1)
        ]

    def _header(self, text: str) -> Strip:
        if not text:
            return Strip(0, [])
        line = shortened(text, self.width / 10, bold=True)  # It shrinks to that size, then is cut.
        return Strip(34, [Label(0, 10, 18, line, INK, "start", room=self.width)])

    def _footer(self, number: int, total: int) -> Label:
        text = f"Page {number} of {total}"
        return Label(self.width / 2, self.height + 14, 8, text, FAINT, bold=False)

    def _guides(self, exercises: Iterable[Exercise], with_rules: bool) -> Strip:
        """Every page has its own, so that it can be handed out alone."""
        target = "grey" if self.design.theme.outlined else "red"
        strips = []
        for guide in dict.fromkeys(exercise.guide for exercise in exercises):
            rules = guide.rules.replace("{target}", target) if with_rules else ""
            text = f"{rules} {guide.notation}"
            strips += paragraph(text, RULES_SIZE, self.width, lead=f"{guide.name}. ")
        rule = Strip(10, [Box(0, 4, self.width, 0.4, 0, RULE)])
        return stacked([rule, *strips] if strips else [])

    def _puzzles(self, exercises: Sequence[Exercise], first: int) -> Strip:
        header, guides = self._header(self.title), self._guides(exercises, with_rules=True)
        height = self.height - header.height - guides.height
        count = self.design.per_page
        abreast = math.isqrt(count + 1) if count > 3 else 1
        across, down = self.width / abreast, height / math.ceil(count / abreast)
        shapes = []
        for at, exercise in enumerate(exercises):
            row, col = divmod(at, abreast)
            slot = self._slot(exercise, first + at, across - GUTTER / 2, down - GUTTER / 2)
            shapes += placed(slot, col * across, row * down, 1)
        return stacked([header, Strip(height, shapes), guides])

    def _slot(self, exercise: Exercise, number: int, across: float, down: float) -> list[Shape]:
        guide, down = exercise.guide, down - HEADING
        if exercise.scene is None:
            lines = paragraph(exercise.verdict, 9, across)[: int(down / 9 / LEADING)]
            reason = placed(stacked(lines).shapes, 0, HEADING, 1)
            return [*_heading(number, guide.name, "", across), *reason]
        figure = Figure(exercise.scene, self.design.theme, across, down)
        is_alone = across > self.width / 2  # In its row. Else boards line up on the left.
        left = (across - figure.width) / 2 if is_alone else 0
        indent = left + figure.left / 2
        heading = _heading(number, guide.name, exercise.verdict, across - indent)
        board = figure.shapes(guide.numbered)
        return [*placed(heading, indent, 0, 1), *placed(board, left, HEADING, 1)]

    def _answers(self, exercises: Sequence[Exercise]) -> Iterator[Strip]:
        header = self._header(f"Answers: {self.title}" if self.title else "Answers")
        guides = self._guides(exercises, with_rules=False)
        height = self.height - header.height - guides.height
        room = self.width / 2 - GUTTER / 2
        flow = columns(exercises, self.design.theme, room, height)
        for left, right in zip_longest(flow, flow, fillvalue=Strip(0, [])):
            both = [*left.shapes, *placed(right.shapes, room + GUTTER, 0, 1)]
            yield stacked([header, Strip(height, both), guides])


def _heading(number: int, name: str, par: str, room: float) -> list[Shape]:
    left = 22 * width(str(number), True) + 7
    return [
        Label(0, 14, 22, str(number), INK, "start"),
        Label(left, 9 if par else 18, 9.5, name, INK, "start", room=room - left),
        Label(left, 20, 9, par, INK, "start", bold=False, room=room - left),
    ]
