"""Holds the lines of a puzzle that takes several, until it is known where it ends.

An empty line need not be that end: it may follow a title, or part a start from its goal.
"""

from rushsolve.errors import PuzzleError
from rushsolve.reading.context import Block, Context
from rushsolve.reading.fields import read_fields
from rushsolve.reading.format import Fit
from rushsolve.reading.grouping import better_apart, divide, group, joined
from rushsolve.reading.limits import MAX_PUZZLE_LINES, MAX_PUZZLE_TEXT
from rushsolve.reading.lines import Line, is_decoration
from rushsolve.reading.margins import is_title

_MOST_PARAGRAPHS = 16  # A grid may have an empty line after every row.
_STRETCH = 64  # Lines without a break are searched for whole puzzles this often.


class Paragraphs:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.waiting: list[Block] = []  # Paragraphs with rows, which the next may continue.
        self.block: Block = []  # The paragraph being read, after any titles and settings.

    def last(self) -> str:
        return self.block[-1][1] if self.block else ""

    def expects_rows(self) -> bool:
        """Whether the last line is a key such as `start:`, with nothing after it."""
        return [value for _, value in read_fields(self.last())] == [""]

    def add_row(self, line: Line) -> None:
        text, last = line[1], self.last()
        if last.strip() and len(text) != len(last) and is_title(text, last):
            self._end_if_whole()
        self.block.append(line)
        if text.strip() == "." or (is_decoration(text) and text.strip()[0] not in "#" + last):
            self._end_if_whole()
        elif len(self.block) == 3 and all(self.context.reads([row], True) for row in self.block):
            self.flush()
        self._keep_short()

    def add_fields(self, line: Line, fields: dict[str, str]) -> None:
        sheet = self.context.sheet(self.block)
        if self.waiting and not sheet.rows:
            # After an empty line, only a typed goal still belongs to the puzzle above.
            if "goal" not in fields or fields["goal"][:1].isalpha():
                self.flush()
            else:
                self.block = self.waiting.pop() + self.block
            sheet = self.context.sheet(self.block)
        starts_anew = "start" in fields and (sheet.rows or sheet.labelled)
        if starts_anew or fields.keys() & sheet.fields.keys():
            self.flush()
        self.block.append(line)
        self._keep_short()

    def add_empty(self, line: Line) -> None:
        if len(self.block) > _MOST_PARAGRAPHS and not self.last().strip():
            return
        if line[1] and self.waiting and not self.block and len(self.waiting[-1]) < _STRETCH:
            self.waiting[-1].append(line)  # Spaces may be a last row of empty cells.
            return
        sheet = self.context.sheet(self.block)
        self.block.append(line)
        if sheet.rows:
            self._settle()
        elif sheet.fields and all(sheet.fields.values()) and not (sheet.labelled or sheet.titles):
            self.flush()
        else:
            self._keep_short()

    def take_titles(self) -> Block:
        """Gives up the puzzles held, and returns the rest, for the heading of a table."""
        held = [*self.waiting, self.block]
        if any(
            self.context.fit(block) >= Fit.LIKELY or self.context.reads(block) for block in held
        ):
            titles = [] if self.context.sheet(self.block).rows else self.block
            self.block = self.block[len(titles) :]
            self.flush()
            return titles
        self.waiting, self.block = [], []
        return joined(held)

    def flush(self) -> None:
        """Gives up what is held: nothing that follows can belong to it."""
        waiting, block, self.waiting, self.block = self.waiting, self.block, [], []
        if self.context.sheet(block).rows:
            waiting, block = [*waiting, block], []
        self._emit([*group(self.context, waiting), block])

    def _emit(self, blocks: list[Block]) -> None:
        for block in filter(None, blocks):
            self.context.emit(block)

    def _end_if_whole(self) -> None:
        if self.context.is_whole(self.block):
            self._settle()

    def _settle(self) -> None:
        """Takes the paragraph just read, and gives up the puzzles that it completes."""
        context, held = self.context, [*self.waiting, self.block]
        self.waiting, self.block = held, []
        for at in range(len(held)):
            rest, alone = held[at:], at == len(held) - 1
            if context.is_whole(joined(rest)) and (alone or not better_apart(context, rest)):
                self.waiting = []
                self._emit(group(context, held[:at]))
                self._emit(divide(context, rest[0]) if alone else [joined(rest)])
                return
        too_long = sum(len(text) for _, text in joined(held)) > MAX_PUZZLE_TEXT
        while held and (too_long or len(held) > _MOST_PARAGRAPHS):
            self._emit(divide(context, held.pop(0)))
        if len(held) > 1 and better_apart(context, held[:2]):
            self._emit(divide(context, held.pop(0)))

    def _keep_short(self) -> None:
        """Keeps the memory bounded where no empty line comes."""
        if not self.block or len(self.block) % _STRETCH:
            return
        sheet = self.context.sheet(self.block)
        if not (sheet.rows or sheet.fields or sheet.labelled):
            self.flush()
            return
        *done, rest = divide(self.context, self.block)
        if done:
            self.block = []
            self.flush()
            self._emit(done)
            self.block = rest
        check_length(self.block)


def check_length(block: Block) -> None:
    if len(block) > MAX_PUZZLE_LINES or sum(len(text) for _, text in block) > MAX_PUZZLE_TEXT:
        line = block[0][0]
        block.clear()
        raise PuzzleError(
            f"no puzzle ends within {MAX_PUZZLE_LINES:,} lines or {MAX_PUZZLE_TEXT:,} characters "
            "of here, so reading stops; put an empty line between puzzles",
            line=line,
        )
