"""The name that a file gives a puzzle: a record's key, or a title or a comment above the board."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain

from rushsolve.reading.block import Block
from rushsolve.reading.lines import Line, has_lowercase_word, is_words
from rushsolve.regex import regex

NAME_KEYS = ("name", "title", "id", "level")
MAX_NAME = 80  # Characters.
MAX_COMMENTS = 10_000  # The reader is never this many comments ahead of its puzzles.

_MARKS = regex(r"(?:#+|//+)?\s*(?:(?:name|title) ?[:=]\s*)?", re.I)


class Names:
    """The rest of the reader drops comments, so they are listed here as the lines are numbered."""

    def __init__(self) -> None:
        self.comments: deque[Line] = deque(maxlen=MAX_COMMENTS)

    def of(self, block: Block) -> str | None:
        """Blocks must come in order."""
        if not (self.comments or block.titles or block.unused):
            return None
        for key in NAME_KEYS:
            if isinstance(value := block.unused.get(key), str | int) and str(value).strip():
                return str(value).strip()[:MAX_NAME]
        titles = [line.text for line in reversed(block.titles)]
        return next(filter(None, map(_as_name, chain(titles, self._comments_above(block)))), None)

    def _comments_above(self, block: Block) -> Iterator[str]:
        """The last run of comments, if at most an empty line and a size separate it from the
        block."""
        first, run = block.line or 0, list[Line]()
        while self.comments and self.comments[0].number < first:
            line = self.comments.popleft()
            if run and line.number > run[-1].number + 1:
                run.clear()
            run.append(line)
        is_near = run and run[-1].number >= first - 2 - bool(block.stated_size)
        texts = (line.text for line in run if is_near)
        return (text for text in texts if has_lowercase_word(text) or is_words(text))


def _as_name(text: str) -> str | None:
    """The text as a name. A sentence is not a name, and nor is a heading such as `goal`."""
    name = _MARKS.sub("", text.strip(), count=1).strip(' \t,;:#=-*"')
    is_name = len(name) <= MAX_NAME and not name.endswith(".")
    return name if is_name and name.lower() not in ("start", "goal") else None
