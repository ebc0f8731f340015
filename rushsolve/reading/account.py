"""Makes sure that everything in a block ends up in the puzzle, in a setting or in a note.

A family's reader says which text it has used. Whatever is left over gets a note here.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from rushsolve.errors import quoted
from rushsolve.notes import Note
from rushsolve.reading.block import Block
from rushsolve.reading.lines import TOKEN, Line, is_underline, is_words
from rushsolve.reading.margins import SIZE_LINE
from rushsolve.regex import regex
from rushsolve.wording import listed

MAX_NAMED = 8  # In one note.

_LAYOUT = dict.fromkeys(map(ord, " \t,;:|/!+=-<>()[]\"'`"))  # Separators, frames and arrows.
_RULE_KEY = regex(r"goal|target|exit|wall|obstacle|fuel|final|finish|^end|dest|^red", re.I)
ANSWER_KEYS = frozenset(
    re.findall(
        r"\w+",
        """source line status moves steps optimal lower_bound metric solution solutions final words
        algorithm scorer expanded stored seconds error notes cost assumed states goal_states move
        distances shortest_solutions hardest reached verdict best at solution_source reason why
        remaining extra admissible consistent worst accuracy generated search depth score
        heuristic branching spread parent""",
    )
)
"""What our own records hold beside a puzzle. These are answers, and say nothing about it."""


class Account(list[str]):
    """The notes on one attempt to read a block, and the text that it has used."""

    def __init__(self, block: Block) -> None:
        super().__init__(block.notes)
        self.block, self.titles, self.unused = block, list(block.titles), dict(block.unused)
        self._used: list[str] = []

    def use(self, cells: Iterable[str]) -> None:
        self._used.append("".join(cells))

    def close(self) -> list[str]:
        """Returns all the notes, after adding notes on the unused lines, cells and keys."""
        block = self.block
        if self.titles:
            self.append(_skipped_lines(self.titles, "as a title", "as titles", harmless=True))
        if block.given is not block.lines and (lines := list(_lines_left(block))):
            self.append(_skipped_lines(lines, "as a comment", "as comments", harmless=False))
        if self._used and (cells := _cells_left(block, "".join(self._used))):
            sentence = f"the text beside the puzzle was skipped: {_few(list(map(quoted, cells)))}"
            self.append(Note("skipped", sentence, harmless=all(map(str.isdigit, cells))))
        unused = {key: value for key, value in self.unused.items() if key not in ANSWER_KEYS}
        for harmless in (False, True) if unused else ():
            if keys := [key for key in unused if _is_remark(key, unused[key]) == harmless]:
                names = _few([f"`{key[:40]}`" for key in keys])
                sentence = f"the keys {names} were" if keys[1:] else f"the key {names} was"
                self.append(Note("skipped", f"{sentence} not used", keys=keys, harmless=harmless))
        return self


def _skipped_lines(lines: Sequence[Line], as_one: str, as_several: str, harmless: bool) -> Note:
    numbers = list(dict.fromkeys(str(line.number) for line in lines))
    where = f"lines {_few(numbers)} were" if numbers[1:] else f"line {numbers[0]} was"
    texts = [line.text.strip() for line in lines]
    how = as_several if lines[1:] else as_one
    sentence = f"{where} skipped {how}: {_few(list(map(quoted, texts)))}"
    return Note("skipped", sentence, harmless=harmless)


def _lines_left(block: Block) -> Iterator[Line]:
    """The lines that are in neither the rows nor the titles, except frames, sizes and comments."""
    kept = {line.number for line in chain(block.lines, block.titles)}
    for line in block.given:
        text = line.text.strip()
        if line.number in kept or not text.translate(_LAYOUT) or is_underline(text):
            continue
        is_comment = text[0] == "#" and (text[1:2] in " #" or is_words(text) or len(text) < 4)
        if not (is_comment or SIZE_LINE.fullmatch(text)):
            yield line


def _cells_left(block: Block, used: str) -> list[str]:
    given = "".join(map("".join, block.grid))
    if given == used:
        return []
    left = Counter(given.translate(_LAYOUT)) - Counter(used)
    # What is left is named by the words that hold it. The shortest come first, since a long word
    # such as a whole board may hold the same signs. Of two alike, the later is the addition.
    words = list(enumerate(TOKEN.findall("\n".join(block.rows))))
    named = []
    for at, word in sorted(words, key=lambda each: (len(each[1]), -each[0])) if left else ():
        if (signs := Counter(word.translate(_LAYOUT))) and signs <= left:
            named.append((at, word))
            left -= signs
    names = list(dict.fromkeys(word for _, word in sorted(named)))
    return [*names, "".join(left.elements())] if left else names


def _is_remark(key: str, value: object) -> bool:
    """Whether a key is like `name` or `student`, rather than one that may state a rule."""
    return not (isinstance(value, list | tuple | dict) or _RULE_KEY.search(key))


def _few(names: list[str]) -> str:
    more = len(names) - MAX_NAMED
    return listed([*names[:MAX_NAMED], f"{more:,} more"] if more > 1 else names)
