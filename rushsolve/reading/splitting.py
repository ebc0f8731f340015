"""Cuts a stream of lines into blocks, each as soon as it is known to be complete."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from rushsolve.reading.block import Block
from rushsolve.reading.gaps import continues, is_complete
from rushsolve.reading.gathering import Gatherer
from rushsolve.reading.lines import Line, has_lowercase_word
from rushsolve.reading.lists import unwrap
from rushsolve.reading.names import Names
from rushsolve.reading.paragraph import Paragraph
from rushsolve.reading.settings import PuzzleSettings, merge
from rushsolve.reading.signs import Signs
from rushsolve.reading.writing import check_signs
from rushsolve.regex import regex

_WALLED_ROW = regex(r"#(?:[\w.#]{2,15}|(?:[ ,;\t]+[\w.#]{1,2}){3,15}) *")
_MAX_HEADING_LINES = 100


def split(
    texts: Iterable[str | None],
    options: Mapping[str, str],
    source: str | None,
    listed_kinds: Collection[str] = (),
    *,
    signs: Mapping[str, str] = {},
    spaced_kinds: Collection[str] = (),
    names: Names | None = None,
    done: int = 0,
) -> Iterator[Block | None]:
    """Yields the blocks, and a pause wherever the input has one. `done` lines came before these.

    `signs` has the characters that a cell can be, for each kind whose family states them.
    """
    for each in signs.values():
        check_signs(each)
    known = Signs(signs, options.get("kind"), spaced_kinds=spaced_kinds)
    splitter = _Splitter(options, source)
    for item in Gatherer(known, listed_kinds).gather(unwrap(texts, known, names or Names(), done)):
        if item is None:
            splitter.pause()
        elif isinstance(item, Block):
            splitter.add_single(item)
        else:
            splitter.add(item)
        yield from splitter.ready
        splitter.ready.clear()
    splitter.finish()
    yield from splitter.ready


class _Splitter:
    """Joins the paragraphs of one grid, and gives each setting to the puzzles it is meant for."""

    def __init__(self, options: Mapping[str, str], source: str | None) -> None:
        self.source = source
        self.settings = PuzzleSettings(options)  # For a puzzle that has none of its own.
        self.ready: list[Block | None] = []
        self.open: tuple[Paragraph, Block] | None = None  # The next paragraph may continue it.
        self.last: Block | None = None  # Held back, in case its settings come after it.
        self.awaits_goal = False  # Whether `last` has `start:` and no `goal:`.
        self.answered = False  # Whether `last` was handed on early, because of a pause.
        self.unused: Paragraph | None = None  # Settings that no puzzle has followed yet.
        self.after_list = 0  # The number of the line after the last one-line puzzle.

    def add(self, paragraph: Paragraph) -> None:
        texts = [line.text for line in paragraph.lines if line.text.strip(" ,;\t")]
        # A lone line that begins with `#` may be a row of a double-spaced grid.
        is_lone = len(texts) == 1 and texts[0][0] == "#" and not paragraph.key_line
        is_row = is_lone and _WALLED_ROW.fullmatch(texts[0]) and not has_lowercase_word(texts[0])
        if is_lone and not (is_row or paragraph.has_sign_rows):
            return
        block = paragraph.block()
        if not (block.rows or block.titles or paragraph.key_line or is_lone):
            return
        if self.open and self._continues(*self.open, paragraph, block):
            paragraph, self.open = self.open[0].joined(paragraph), None
            block = paragraph.block()
        self._close()
        self.open = paragraph, block
        keys_only = paragraph.key_line and not (block.rows or block.titles or paragraph.start_line)
        if keys_only or (block.rows and (is_complete(block) or "goal" in paragraph.fields)):
            self._close()

    def add_single(self, block: Block) -> None:
        """Adds a one-line puzzle or a record."""
        titles: Sequence[Line] = ()
        if self.open and not self.open[1].rows and not block.error:
            heading, held = self.open
            # A line right above a one-line puzzle may be another that was mistyped.
            if block.is_record or (heading.lines and not heading.lines[-1].text.strip()):
                titles, self.open = held.titles, (replace(heading, start_line=0), Block(None))
        self._close(in_list=True)
        own, settings = block.settings.own, self.settings
        settings = settings._replace(own=own) if own else settings
        titles = [*titles, *block.titles]
        self._emit(block.with_context(source=self.source, settings=settings, titles=titles))
        self.after_list = (block.line or 0) + 1

    def pause(self) -> None:
        if self.last and not self.unused and not self.awaits_goal:
            self.ready.append(self.last)
            self.last, self.answered = None, True
        self.ready.append(None)

    def finish(self) -> None:
        self._close()
        if self.unused:
            self._give_to_last(self.unused)
        if self.last:
            self.ready.append(self.last)

    def _continues(self, before: Paragraph, held: Block, after: Paragraph, block: Block) -> bool:
        if held.rows:
            keys_follow = not after.start_line and _rows_come_first(after, block)
            return (keys_follow or not after.key_line) and continues(held, block, after.lines)
        if not (held.titles or before.key_line):
            may_be_rows = bool(block.rows) or len(before.lines) < 8
            return may_be_rows and not after.key_line and not is_complete(block)
        repeated = before.fields.keys() & after.fields.keys()
        two_starts = before.start_line and after.start_line
        return not (repeated or two_starts) and len(before.lines) < _MAX_HEADING_LINES

    def _close(self, in_list: bool = False) -> None:
        if not self.open:
            return
        (paragraph, block), self.open = self.open, None
        lines = [*block.titles, *(line for line in block.lines if line.text.strip())]
        in_list = in_list or any(line.number == self.after_list for line in lines[:1])
        is_certain = paragraph.start_line or block.is_table or block.signs
        if is_certain or (block.rows and (not in_list or _is_grid(block))):
            first = min(filter(None, (block.line, paragraph.key_line)))
            settings = self.settings._replace(own=paragraph.fields)
            keys_come_first = paragraph.key_line and not _rows_come_first(paragraph, block)
            if keys_come_first and not paragraph.start_line:
                self.settings = self.settings._replace(inherited=paragraph.fields)
            if first != block.line or paragraph.error:
                block = replace(block, line=first, error=paragraph.error)
            self._emit(
                block.with_context(source=self.source, settings=settings, given=paragraph.lines)
            )
            self.awaits_goal = bool(paragraph.start_line) and "goal" not in paragraph.fields
            return
        if paragraph.fields:
            self._add_settings(paragraph)
        for line in lines if in_list else lines[:1]:
            self._emit(Block(line.number, [line], self.settings, self.source, is_single=True))

    def _add_settings(self, paragraph: Paragraph) -> None:
        """Settings without rows apply to later puzzles, but a goal grid is for the one above."""
        goal = paragraph.fields.get("goal", "a")
        is_typed = not goal[:1].isalpha() or "\n" in goal
        lacks_goal = self.answered or (self.last and "goal" not in self.last.settings.own)
        if is_typed and lacks_goal and "goal" not in self.settings.inherited:
            self._give_to_last(paragraph)
            return
        if self.unused and not self.unused.fields.keys() & paragraph.fields.keys():
            paragraph = self.unused.joined(paragraph)
        self.unused = paragraph
        self.settings = self.settings._replace(inherited=paragraph.fields)

    def _give_to_last(self, paragraph: Paragraph) -> None:
        fields, last = paragraph.fields, self.last
        if last is None:
            what = (
                "arrived after its puzzle had already been answered"
                if self.answered
                else "has no puzzle"
            )
            reason = f"`{next(iter(fields))}:` {what}; put it above the puzzle that it is for"
            self._emit(Block(paragraph.key_line, source=self.source, error=reason))
            return
        own = dict(last.settings.own)
        conflict = merge(own, fields)
        error = last.error or paragraph.error or conflict
        settings = last.settings._replace(own=own | fields)
        self.last, self.awaits_goal = replace(last, settings=settings, error=error), False

    def _emit(self, block: Block) -> None:
        if self.last:
            self.ready.append(self.last)
        self.last, self.unused = block, None
        self.answered = self.awaits_goal = False


def _is_grid(block: Block) -> bool:
    """Whether lines next to a one-line puzzle form a grid, rather than a puzzle each."""
    grid = block.grid
    return len(grid) > 2 or (len(grid) == 2 and len(grid[0]) == len(grid[1]))


def _rows_come_first(paragraph: Paragraph, block: Block) -> bool:
    return block.line is not None and block.line < (paragraph.key_line or 0)
