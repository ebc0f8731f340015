"""Decides which lines and paragraphs are one puzzle, by trying how they read."""

from collections.abc import Callable, Sequence
from itertools import chain

from rushsolve.errors import PuzzleError
from rushsolve.reading import telling
from rushsolve.reading.format import Fit
from rushsolve.reading.lines import Line
from rushsolve.reading.sheet import Sheet

Block = list[Line]

_TALLEST = 40  # Lines of a grid with its title, its header and a rule under every row.


def joined(blocks: Sequence[Block]) -> Block:
    return list(chain.from_iterable(blocks))


class Grouper:
    def __init__(self, sheet: Callable[[Sequence[Line]], Sheet]) -> None:
        self.sheet = sheet

    def fit(self, block: Block) -> Fit:
        return telling.fit(self.sheet(block))

    def is_whole(self, block: Block) -> bool:
        sheet = self.sheet(block)
        awaits_goal = sheet.labelled and not sheet.fields.get("goal")
        return not awaits_goal and telling.fit(sheet) is Fit.WHOLE

    def reads(self, block: Block, cleanly: bool = False) -> bool:
        """Whether the lines are a valid puzzle; `cleanly`, with nothing assumed."""
        sheet = self.sheet(block)
        try:
            telling.read(sheet)
        except PuzzleError:
            return False
        return not (cleanly and sheet.notes)

    def better_apart(self, blocks: Sequence[Block]) -> bool:
        """Whether some blocks are a puzzle each, rather than one together."""
        return all(map(self.reads, blocks)) and not self.reads(joined(blocks), cleanly=True)

    def group(self, paragraphs: Sequence[Block]) -> list[Block]:
        """The puzzles in some paragraphs, none of which was whole by itself."""
        if len(paragraphs) > 1:
            together = joined(paragraphs)
            if self.reads(together) and not self.better_apart(paragraphs):
                return [together]
        return [block for paragraph in paragraphs for block in self.divide(paragraph)]

    def divide(self, block: Block) -> list[Block]:
        """The puzzles in lines that have no empty line between them."""
        sheet = self.sheet(block)
        rows = [line for line in sheet.lines if line[1].strip()]
        if sheet.labelled or len(rows) + len(sheet.titles) < 2:
            return [block]
        is_list = len(rows) > 2 or telling.fit(sheet) is not Fit.WHOLE
        if is_list and rows and sum(self.reads([row]) for row in rows) * 2 >= len(rows):
            if len(rows) == 1 and sheet.fields or len(rows) > 1 and self.reads(block, True):
                return [block]
            return [[line] for line in sheet.titles + rows]
        if telling.fit(sheet) is Fit.WHOLE:
            return [block]
        stack = self._stack(block)
        several = sum(map(self.is_whole, stack)) > 1
        return stack if several and (not self.reads(block) or self.better_apart(stack)) else [block]

    def _stack(self, block: Block) -> list[Block]:
        """Grids that follow one another directly, and what is left over."""
        stack = []
        while block:
            heights = range(2, min(len(block), _TALLEST))
            height = next((h for h in heights if self.is_whole(block[:h])), len(block))
            stack.append(block[:height])
            block = block[height:]
        return [part for part in stack if any(text.strip() for _, text in part)]
