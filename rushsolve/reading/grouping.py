"""Decides which lines and paragraphs are one puzzle, by trying how they read."""

from collections.abc import Sequence
from itertools import chain

from rushsolve.reading.context import Block, Context
from rushsolve.reading.format import Fit

_TALLEST = 40  # Lines of a grid with its title, its header and a rule under every row.


def joined(blocks: Sequence[Block]) -> Block:
    return list(chain.from_iterable(blocks))


def better_apart(context: Context, blocks: Sequence[Block]) -> bool:
    """Whether some blocks are a puzzle each, rather than one together."""
    return all(map(context.reads, blocks)) and not context.reads(joined(blocks), cleanly=True)


def group(context: Context, paragraphs: Sequence[Block]) -> list[Block]:
    """The puzzles in some paragraphs, none of which was whole by itself."""
    together = joined(paragraphs)
    if len(paragraphs) > 1 and context.reads(together) and not better_apart(context, paragraphs):
        return [together]
    return [block for paragraph in paragraphs for block in divide(context, paragraph)]


def divide(context: Context, block: Block) -> list[Block]:
    """The puzzles in lines that have no empty line between them."""
    sheet = context.sheet(block)
    rows = [line for line in sheet.lines if line[1].strip()]
    if sheet.labelled or not rows or len(rows) + len(sheet.titles) < 2:
        return [block]
    fit = context.fit(block)
    if fit is Fit.WHOLE and (len(sheet.grid) <= 2 or context.reads(block)):
        return [block]
    mistyped = context.listing and fit < Fit.LIKELY and not context.reads(block)
    if mistyped or _is_list(context, rows):
        # Nothing is a title here: a line that is no puzzle may be one that was mistyped.
        others = [line for line in block if line not in rows and line not in sheet.titles]
        return [others, *([line] for line in sheet.titles + rows)]
    if fit is Fit.WHOLE:
        return [block]
    stack = _stack(context, block)
    several = sum(map(context.is_whole, stack)) > 1
    if several and (not context.reads(block) or better_apart(context, stack)):
        return stack
    return [block]


def _is_list(context: Context, rows: Block) -> bool:
    """Whether half of the rows or more are puzzles by themselves."""
    rows = rows[:_TALLEST]
    return sum(context.reads([row], cleanly=True, bare=True) for row in rows) * 2 >= len(rows)


def _stack(context: Context, block: Block) -> list[Block]:
    """Grids that follow one another directly, and what is left over."""
    stack = []
    while any(text.strip() for _, text in block):
        heights = range(2, min(len(block), _TALLEST) + 1)
        height = next((h for h in heights if context.is_whole(block[:h])), len(block))
        stack.append(block[:height])
        block = block[height:]
    return stack
